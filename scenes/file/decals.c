#include "scenes/file/decals.h"

#include "base/embedded.h"

extern const EmbeddedFolder scene_files;

bool read_decal_look(const Reader *reader, const Json *owner, DecalSource *source) {
    static const char *const blends[] = {[DECAL_TRANSLUCENT] = "translucent",
                                         [DECAL_STAIN] = "stain",
                                         [DECAL_NORMAL] = "normal",
                                         [DECAL_EMISSIVE] = "emissive"};
    *source = (DecalSource){
        .decal = {.color = VEC3(1, 1, 1), .opacity = 1, .angle_fade = {60, 80}, .layers = UINT8_MAX}};
    Decal *decal = &source->decal;
    Error *error = reader->error;
    size_t blend = DECAL_TRANSLUCENT;
    double order = 0;
    MaterialParams material;
    if (!read_point(reader, json_member(owner, "velocity"), &decal->velocity) ||
        !read_color(reader, json_member(owner, "color"), 1, &decal->color) ||
        !json_to_float(json_member(owner, "opacity"), 0, 1, &decal->opacity, error) ||
        !read_color(reader, json_member(owner, "emissive"), MAX_BRIGHTNESS, &decal->emissive) ||
        !json_to_choice(json_member(owner, "blend"), "blend mode", blends, COUNT_OF(blends), &blend, error) ||
        !read_material_params(reader, owner, &material) ||
        !read_range(reader, json_member(owner, "angle_fade"), 0, 180, decal->angle_fade) ||
        !json_to_float(json_member(owner, "depth_fade"), 0, MAX_COORDINATE, &decal->depth_fade, error) ||
        !json_to_whole(json_member(owner, "order"), INT32_MIN, INT32_MAX, &order, error) ||
        !read_layers(reader, json_member(owner, "layers"), &decal->layers) ||
        !read_path(reader, json_member(owner, "texture"), &source->texture) ||
        !read_path(reader, json_member(owner, "normal_map"), &source->normal_map))
        return false;
    decal->blend = (DecalBlend)blend;
    decal->has_material = material.metallic != UNSET_PARAM || material.specular != UNSET_PARAM ||
                          material.roughness != UNSET_PARAM;
    decal->material = material_params_override(DEFAULT_MATERIAL_PARAMS, material);
    source->order = (int32_t)order;
    return true;
}

bool read_decal(const Reader *reader, Json json, DecalSource *source) {
    static const char *const keys[] = {"position", "rotation", "scale", DECAL_LOOK_KEYS};
    Placement placement;
    if (!json_expect_object(json, keys, COUNT_OF(keys), reader->error) ||
        !read_placement(reader, &json, &placement) || !read_decal_look(reader, &json, source))
        return false;
    source->decal.position = placement.position;
    for (int i = 0; i < 3; i++) {
        const float scale = placement.scale.raw[i];
        source->decal.axes[i] = glms_vec3_scale(placement.rotation.axes[i], scale < 0 ? -1 : 1);
        source->decal.size.raw[i] = fabsf(scale);
    }
    return true;
}

static bool is_auto(Json json) {
    return json_is_string(json.value) && string_equal(json_string_value(json.value), "auto");
}

static bool read_size(const Reader *reader, Json json, float size[2]) {
    if (!is_auto(json))
        return read_range(reader, json, MIN_LENGTH, MAX_COORDINATE, size);
    size[0] = size[1] = 0;
    return true;
}

static bool read_within(const Reader *reader, Json json, Bounds *within) {
    Bounds corners = {EMPTY_BOUNDS.max, EMPTY_BOUNDS.min};
    if (!json_expect_array(json, 2, 2, reader->error) ||
        !read_point(reader, json_item(&json, 0), &corners.min) ||
        !read_point(reader, json_item(&json, 1), &corners.max))
        return false;
    *within = (Bounds){corners.min, corners.min};
    bounds_add_point(within, corners.max);
    return true;
}

static bool read_kind(const Reader *reader, Json json, const float size[2], ScatterKind *kind) {
    static const char *const keys[] = {"weight",  "size",   "aspect",       "upright",
                                       "surface", "within", DECAL_LOOK_KEYS};
    static const char *const surfaces[] = {
        [SURFACE_ANY] = "any", [SURFACE_FLOOR] = "floor", [SURFACE_WALL] = "wall"};
    *kind = (ScatterKind){.weight = 1, .size = {size[0], size[1]}, .aspect = 1};
    Error *error = reader->error;
    size_t surface = SURFACE_ANY;
    const bool read = json_expect_object(json, keys, COUNT_OF(keys), error) &&
                      read_decal_look(reader, &json, &kind->look) &&
                      json_to_float(json_member(&json, "weight"), 1e-6, 1e6, &kind->weight, error) &&
                      read_size(reader, json_member(&json, "size"), kind->size) &&
                      json_to_float(json_member(&json, "aspect"), 0.01, 100, &kind->aspect, error) &&
                      json_to_bool(json_member(&json, "upright"), &kind->upright, error) &&
                      json_to_choice(json_member(&json, "surface"), "surface", surfaces, COUNT_OF(surfaces),
                                     &surface, error) &&
                      read_within(reader, json_member(&json, "within"), &kind->within);
    kind->surface = (Surface)surface;
    return read;
}

static bool read_kinds(const Reader *reader, Json json, const float size[2], ScatterSource *scatter) {
    if (!json_expect_array(json, 0, MAX_SCATTER_KINDS, reader->error))
        return false;
    scatter->kind_count = json_array_size(json.value);
    scatter->kinds = ARENA_NEW(reader->arena, ScatterKind, scatter->kind_count);
    for (size_t i = 0; i < scatter->kind_count; i++)
        if (!read_kind(reader, json_item(&json, i), size, &scatter->kinds[i]))
            return false;
    return true;
}

static bool read_default_kinds(const Reader *reader, const float size[2], ScatterSource *scatter) {
    const EmbeddedFile *file = embedded_find(&scene_files, "file/default-scatter.json");
    Json kinds;
    const bool read = json_parse(file->name, file->bytes, file->length, &kinds, reader->error) &&
                      read_kinds(reader, kinds, size, scatter);
    json_release(&kinds);
    return read;
}

bool read_scatter(const Reader *reader, Json json, ScatterSource *scatter) {
    static const char *const keys[] = {"count", "seed", "size", "visible", "camera", "textures"};
    const Json camera = json_member(&json, "camera");
    *scatter = (ScatterSource){
        .count = json.value ? 1000 : 0, .seed = 1, .visible = 1, .has_own_camera = camera.value != NULL};
    float size[2] = {json.value ? 0.2F : 0, json.value ? 0.6F : 0};
    Error *error = reader->error;
    return json_expect_object(json, keys, COUNT_OF(keys), error) &&
           json_to_count(json_member(&json, "count"), 0, MAX_DECALS, &scatter->count, error) &&
           json_to_count(json_member(&json, "seed"), 0, UINT32_MAX, &scatter->seed, error) &&
           read_size(reader, json_member(&json, "size"), size) &&
           json_to_number(json_member(&json, "visible"), 0, 1, &scatter->visible, error) &&
           (is_auto(camera) || read_camera(reader, camera, &scatter->camera)) &&
           read_kinds(reader, json_member(&json, "textures"), size, scatter) &&
           (scatter->kind_count > 0 || read_default_kinds(reader, size, scatter));
}
