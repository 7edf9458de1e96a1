#include "scenes/file/decals.h"

#include "base/embedded.h"

extern const EmbeddedFolder scene_files;

const char *const decal_blend_names[] = {[DECAL_TRANSLUCENT] = "translucent",
                                         [DECAL_STAIN] = "stain",
                                         [DECAL_NORMAL] = "normal",
                                         [DECAL_EMISSIVE] = "emissive"};

static bool read_maps(const Reader *reader, const Json *owner, DecalSource *source) {
    static const char *const filters[] = {"linear", "nearest"};
    const Json region = json_member(owner, "region");
    size_t filter = 0;
    if (!read_path(reader, json_member(owner, "texture"), &source->texture) ||
        !read_path(reader, json_member(owner, "normal_map"), &source->normal_map) ||
        !read_path(reader, json_member(owner, "material_map"), &source->material_map) ||
        !json_to_floats(region, 4, 0, 1, source->region, reader->error) ||
        !json_to_choice(json_member(owner, "filter"), "filter", filters, COUNT_OF(filters), &filter,
                        reader->error))
        return false;
    source->nearest = filter == 1;
    return (source->region[0] < source->region[2] && source->region[1] < source->region[3]) ||
           JSON_FAIL(
               region, reader->error,
               "a region is [u0, v0, u1, v1], with u0 below u1 and v0 below v1; a negative scale mirrors");
}

static bool read_fade_distance(const Reader *reader, Json json, float range[2]) {
    return read_range(reader, json, 0, MAX_COORDINATE, range) &&
           (!json.value || range[1] > 0 || JSON_FAIL(json, reader->error, "the end must be above 0"));
}

// Reads DECAL_LOOK_KEYS. `life` is for those of its keys that are absent.
static bool read_decal_look(const Reader *reader, const Json *owner, Life life, DecalSource *source) {
    *source = (DecalSource){.decal = DEFAULT_DECAL, .region = WHOLE_REGION};
    Decal *decal = &source->decal;
    decal->life = life;
    Error *error = reader->error;
    size_t blend = DECAL_TRANSLUCENT;
    double order = 0;
    MaterialParams material;
    if (!read_point(reader, json_member(owner, "velocity"), &decal->velocity) ||
        !read_color(reader, json_member(owner, "color"), 1, &decal->color) ||
        !json_to_float(json_member(owner, "opacity"), 0, 1, &decal->opacity, error) ||
        !read_color(reader, json_member(owner, "emissive"), MAX_BRIGHTNESS, &decal->emissive) ||
        !json_to_choice(json_member(owner, "blend"), "blend mode", decal_blend_names,
                        COUNT_OF(decal_blend_names), &blend, error) ||
        !read_material_params(reader, owner, &material) ||
        !read_range(reader, json_member(owner, "angle_fade"), 0, 180, decal->angle_fade) ||
        !json_to_float(json_member(owner, "depth_fade"), 0, MAX_COORDINATE, &decal->depth_fade, error) ||
        !json_to_whole(json_member(owner, "order"), INT32_MIN, INT32_MAX, &order, error) ||
        !read_layers(reader, json_member(owner, "layers"), &decal->layers) ||
        !read_fade_distance(reader, json_member(owner, "fade_distance"), decal->fade_distance) ||
        !read_maps(reader, owner, source) || !read_life(reader, owner, &decal->life) ||
        !json_to_string(reader->arena, json_member(owner, "parent"), &source->parent, error))
        return false;
    decal->blend = (DecalBlend)blend;
    decal->has_material = material.metallic != UNSET_PARAM || material.specular != UNSET_PARAM ||
                          material.roughness != UNSET_PARAM || source->material_map;
    decal->material = material_params_override(DEFAULT_MATERIAL_PARAMS, material);
    source->order = (int32_t)order;
    return true;
}

static bool read_aim(const Reader *reader, const Json *owner, Aim *aim) {
    static const char *const keys[] = {"screen", "from", "toward", "roll"};
    const Json json = json_member(owner, "aim");
    if (!json.value)
        return true;
    Error *error = reader->error;
    const Json screen = json_member(&json, "screen");
    const Json from = json_member(&json, "from");
    const Json toward = json_member(&json, "toward");
    if (!json_expect_object(json, keys, COUNT_OF(keys), error) ||
        !json_to_floats(screen, 2, 0, 1, aim->screen, error) || !read_point(reader, from, &aim->from) ||
        !read_point(reader, toward, &aim->toward) ||
        !json_to_float(json_member(&json, "roll"), -MAX_COORDINATE, MAX_COORDINATE, &aim->roll, error))
        return false;
    if (json_member(owner, "position").value || json_member(owner, "rotation").value)
        return JSON_FAIL(json, error, "it sets the position and the rotation, so give neither beside it");
    if (screen.value ? from.value || toward.value : !from.value || !toward.value)
        return JSON_FAIL(json, error, "give either 'screen', or 'from' and 'toward'");
    aim->kind = screen.value ? AIM_SCREEN : AIM_RAY;
    return screen.value || !glms_vec3_eqv(aim->from, aim->toward) ||
           JSON_FAIL(json, error, "'from' and 'toward' are the same point");
}

bool read_decal(const Reader *reader, Json json, DecalSource *source) {
    static const char *const keys[] = {"position", "rotation", "scale", "aim", DECAL_LOOK_KEYS};
    Placement placement;
    if (!json_expect_object(json, keys, COUNT_OF(keys), reader->error) ||
        !read_placement(reader, &json, &placement) || !read_decal_look(reader, &json, (Life){0}, source) ||
        !read_aim(reader, &json, &source->aim))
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

bool read_camera_or_auto(const Reader *reader, Json json, CameraSource *camera) {
    return is_auto(json) || read_camera(reader, json, camera);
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

// What the block gives a kind that has none of its own.
typedef struct KindDefaults {
    float size[2];
    Life life;
} KindDefaults;

static bool read_kind(const Reader *reader, Json json, const KindDefaults *defaults, ScatterKind *kind) {
    static const char *const keys[] = {"weight",  "size",   "aspect",   "upright",
                                       "surface", "within", "used_for", DECAL_LOOK_KEYS};
    static const char *const surfaces[] = {
        [SURFACE_ANY] = "any", [SURFACE_FLOOR] = "floor", [SURFACE_WALL] = "wall"};
    static const char *const uses[] = {
        [USED_FOR_BOTH] = "both", [USED_FOR_COUNT] = "count", [USED_FOR_RATE] = "rate"};
    size_t use = USED_FOR_BOTH;
    *kind = (ScatterKind){.weight = 1, .size = {defaults->size[0], defaults->size[1]}, .aspect = 1};
    Error *error = reader->error;
    size_t surface = SURFACE_ANY;
    const bool read =
        json_expect_object(json, keys, COUNT_OF(keys), error) &&
        read_decal_look(reader, &json, defaults->life, &kind->look) &&
        json_to_float(json_member(&json, "weight"), 1e-6, 1e6, &kind->weight, error) &&
        read_size(reader, json_member(&json, "size"), kind->size) &&
        json_to_float(json_member(&json, "aspect"), 0.01, 100, &kind->aspect, error) &&
        json_to_bool(json_member(&json, "upright"), &kind->upright, error) &&
        json_to_choice(json_member(&json, "surface"), "surface", surfaces, COUNT_OF(surfaces), &surface,
                       error) &&
        read_within(reader, json_member(&json, "within"), &kind->within) &&
        json_to_choice(json_member(&json, "used_for"), "use", uses, COUNT_OF(uses), &use, error);
    kind->used_for = (KindUse)use;
    kind->surface = (Surface)surface;
    return read;
}

static bool read_kinds(const Reader *reader, Json json, const KindDefaults *defaults,
                       ScatterSource *scatter) {
    if (!json_expect_array(json, 0, MAX_SCATTER_KINDS, reader->error))
        return false;
    scatter->kind_count = json_array_size(json.value);
    scatter->kinds = ARENA_NEW(reader->arena, ScatterKind, scatter->kind_count);
    for (size_t i = 0; i < scatter->kind_count; i++)
        if (!read_kind(reader, json_item(&json, i), defaults, &scatter->kinds[i]))
            return false;
    return true;
}

static bool read_default_kinds(const Reader *reader, const KindDefaults *defaults, ScatterSource *scatter) {
    const EmbeddedFile *file = embedded_find(&scene_files, "file/default-scatter.json");
    Json kinds;
    const bool read = json_parse(file->name, file->bytes, file->length, &kinds, reader->error) &&
                      read_kinds(reader, kinds, defaults, scatter);
    json_release(&kinds);
    return read;
}

static bool read_rate(const Reader *reader, Json json, const Timeline *timeline, ScatterSource *scatter) {
    if (!json_to_number(json, 0, DBL_MAX, &scatter->rate, reader->error))
        return false;
    if (scatter->rate > 0 && timeline->frames == 0)
        return JSON_FAIL(json, reader->error, "it needs a 'timeline', which says for how long decals spawn");
    const double spawned = round(scatter->rate * timeline->seconds);
    if (spawned > MAX_DECALS)
        return JSON_FAIL(json, reader->error, "over %g seconds it spawns %.9g decals, past the limit of %d",
                         timeline->seconds, spawned, MAX_DECALS);
    scatter->spawned = (uint32_t)spawned;
    return true;
}

bool read_scatter(const Reader *reader, Json json, const Timeline *timeline, ScatterSource *scatter) {
    static const char *const keys[] = {"count",  "seed",     "size", "visible",
                                       "camera", "textures", "rate", LIFE_KEYS};
    const Json camera = json_member(&json, "camera");
    *scatter = (ScatterSource){
        .count = json.value ? 1000 : 0, .seed = 1, .visible = 1, .has_own_camera = camera.value != NULL};
    KindDefaults defaults = {{json.value ? 0.2F : 0, json.value ? 0.6F : 0}};
    Error *error = reader->error;
    return json_expect_object(json, keys, COUNT_OF(keys), error) &&
           json_to_count(json_member(&json, "count"), 0, MAX_DECALS, &scatter->count, error) &&
           json_to_count(json_member(&json, "seed"), 0, UINT32_MAX, &scatter->seed, error) &&
           read_size(reader, json_member(&json, "size"), defaults.size) &&
           read_life(reader, &json, &defaults.life) &&
           read_rate(reader, json_member(&json, "rate"), timeline, scatter) &&
           json_to_number(json_member(&json, "visible"), 0, 1, &scatter->visible, error) &&
           read_camera_or_auto(reader, camera, &scatter->camera) &&
           read_kinds(reader, json_member(&json, "textures"), &defaults, scatter) &&
           (scatter->kind_count > 0 || read_default_kinds(reader, &defaults, scatter));
}
