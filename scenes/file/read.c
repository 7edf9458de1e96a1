#include "scenes/file/read.h"

#include "base/file.h"
#include "scenes/file/decal_table.h"
#include "scenes/file/decals.h"
#include "scenes/file/document.h"
#include "scenes/file/motion.h"

static bool read_version(const Reader *reader, Json json) {
    uint32_t version = SCENE_FORMAT;
    return json_to_count(json, 0, UINT32_MAX, &version, reader->error) &&
           (version == SCENE_FORMAT ||
            JSON_FAIL(json, reader->error, "this decalbench reads version %d, not %u", SCENE_FORMAT,
                      version));
}

static bool read_name(const Reader *reader, Json json, const char **name) {
    return json_to_string(reader->arena, json, name, reader->error) &&
           (**name != '\0' || JSON_FAIL(json, reader->error, "the name is empty"));
}

static bool read_image_size(const Reader *reader, Json json, Scene *scene) {
    return json_expect_array(json, 2, 2, reader->error) &&
           json_to_count(json_item(&json, 0), 1, IMAGE_MAX_SIDE, &scene->width, reader->error) &&
           json_to_count(json_item(&json, 1), 1, IMAGE_MAX_SIDE, &scene->height, reader->error);
}

static bool read_sun(const Reader *reader, Json json, vec3s *direction, vec3s *color) {
    static const char *const keys[] = {"direction", "color"};
    *direction = VEC3(0, -1, 0);
    *color = VEC3(1, 1, 1);
    return json_expect_object(json, keys, COUNT_OF(keys), reader->error) &&
           read_direction(reader, json_member(&json, "direction"), direction) &&
           read_color(reader, json_member(&json, "color"), MAX_BRIGHTNESS, color);
}

static bool read_lights(const Reader *reader, Json json, Scene *scene) {
    static const char *const keys[] = {"position", "color", "range"};
    if (!json_expect_array(json, 0, MAX_POINT_LIGHTS, reader->error))
        return false;
    scene->light_count = json_array_size(json.value);
    scene->lights = ARENA_NEW(reader->arena, PointLight, scene->light_count);
    for (size_t i = 0; i < scene->light_count; i++) {
        const Json item = json_item(&json, i);
        PointLight *light = &scene->lights[i];
        *light = (PointLight){VEC3(0, 2, 0), VEC3(1, 1, 1), 5};
        if (!json_expect_object(item, keys, COUNT_OF(keys), reader->error) ||
            !read_point(reader, json_member(&item, "position"), &light->position) ||
            !read_color(reader, json_member(&item, "color"), MAX_BRIGHTNESS, &light->color) ||
            !json_to_float(json_member(&item, "range"), MIN_LENGTH, MAX_COORDINATE, &light->range,
                           reader->error))
            return false;
    }
    return true;
}

static bool read_bake(const Reader *reader, Json json, BakeSource *bake) {
    static const char *const keys[] = {"sky", "bounce", "sun"};
    *bake = (BakeSource){.given = json.value != NULL, .sky = VEC3(1, 1, 1), .sun_direction = VEC3(0, -1, 0)};
    const Json sun = json_member(&json, "sun");
    return json_expect_object(json, keys, COUNT_OF(keys), reader->error) &&
           read_color(reader, json_member(&json, "sky"), MAX_BRIGHTNESS, &bake->sky) &&
           read_color(reader, json_member(&json, "bounce"), MAX_BRIGHTNESS, &bake->bounce) &&
           (!sun.value || read_sun(reader, sun, &bake->sun_direction, &bake->sun_color));
}

static bool read_object(const Reader *reader, Json json, ObjectSource *object) {
    static const char *const keys[] = {"shape",   "model",      "position", "rotation",      "scale",
                                       "color",   "metallic",   "specular", "roughness",     "layers",
                                       "texture", "normal_map", "lightmap", "default_color", "name",
                                       "opacity", "path",       "animation"};
    static const char *const shapes[] = {[SHAPE_PLANE] = "plane",
                                         [SHAPE_BOX] = "box",
                                         [SHAPE_SPHERE] = "sphere",
                                         [SHAPE_CYLINDER] = "cylinder"};
    *object =
        (ObjectSource){.color = VEC3(1, 1, 1), .default_color = VEC3(1, 1, 1), .layers = 1, .opacity = 1};
    const Json shape_name = json_member(&json, "shape");
    size_t shape = SHAPE_PLANE;
    Placement placement;
    if (!json_expect_object(json, keys, COUNT_OF(keys), reader->error) ||
        !json_to_choice(shape_name, "shape", shapes, COUNT_OF(shapes), &shape, reader->error) ||
        !read_path(reader, json_member(&json, "model"), &object->model) ||
        !read_placement(reader, &json, &placement) ||
        !read_color(reader, json_member(&json, "color"), 1, &object->color) ||
        !read_color(reader, json_member(&json, "default_color"), 1, &object->default_color) ||
        !read_material_params(reader, &json, &object->material) ||
        !read_layers(reader, json_member(&json, "layers"), &object->layers) ||
        !read_path(reader, json_member(&json, "texture"), &object->texture) ||
        !read_path(reader, json_member(&json, "normal_map"), &object->normal_map) ||
        !read_path(reader, json_member(&json, "lightmap"), &object->lightmap) ||
        !json_to_float(json_member(&json, "opacity"), 0, 1, &object->opacity, reader->error))
        return false;
    object->shape = (Shape)shape;
    object->world_from_object = transform_place(placement.rotation, placement.scale, placement.position);
    if (shape_name.value && object->model)
        return JSON_FAIL(json, reader->error, "give 'shape' or 'model', not both");
    return read_object_motion(reader, &json, object);
}

static bool read_objects(const Reader *reader, Json json, SceneSource *source) {
    if (!json_expect_array(json, 0, MAX_OBJECTS, reader->error))
        return false;
    source->object_count = json_array_size(json.value);
    source->objects = ARENA_NEW(reader->arena, ObjectSource, source->object_count);
    for (size_t i = 0; i < source->object_count; i++)
        if (!read_object(reader, json_item(&json, i), &source->objects[i]))
            return false;
    return true;
}

static bool read_decals(const Reader *reader, Json json, SceneSource *source) {
    if (!json_expect_array(json, 0, MAX_DECALS, reader->error))
        return false;
    source->decal_count = json_array_size(json.value);
    source->decals = ARENA_NEW(reader->arena, DecalSource, source->decal_count);
    for (size_t i = 0; i < source->decal_count; i++)
        if (!read_decal(reader, json_item(&json, i), &source->decals[i]))
            return false;
    return true;
}

static bool read_root(const Reader *reader, const Json *root, SceneSource *source) {
    static const char *const keys[] = {"$schema",    "version", "name",    "description", "size",
                                       "camera",     "sun",     "ambient", "background",  "lights",
                                       "bake",       "objects", "decals",  "decal_table", "scatter",
                                       "aim_camera", "timeline"};
    Scene *scene = &source->scene;
    source->has_lights = json_member(root, "lights").value != NULL;
    source->has_aim_camera = json_member(root, "aim_camera").value != NULL;
    // The version comes first, since a later one may have other keys.
    return read_version(reader, json_member(root, "version")) &&
           json_expect_object(*root, keys, COUNT_OF(keys), reader->error) &&
           read_name(reader, json_member(root, "name"), &scene->name) &&
           json_to_string(reader->arena, json_member(root, "description"), &source->description,
                          reader->error) &&
           read_image_size(reader, json_member(root, "size"), scene) &&
           read_timeline(reader, json_member(root, "timeline"), &scene->timeline) &&
           read_camera(reader, json_member(root, "camera"), &source->camera) &&
           read_camera_or_auto(reader, json_member(root, "aim_camera"), &source->aim_camera) &&
           read_sun(reader, json_member(root, "sun"), &scene->sun_direction, &scene->sun_color) &&
           read_color(reader, json_member(root, "ambient"), MAX_BRIGHTNESS, &scene->ambient) &&
           read_color(reader, json_member(root, "background"), MAX_BRIGHTNESS, &scene->background) &&
           read_lights(reader, json_member(root, "lights"), scene) &&
           read_bake(reader, json_member(root, "bake"), &source->bake) &&
           read_objects(reader, json_member(root, "objects"), source) &&
           read_decals(reader, json_member(root, "decals"), source) &&
           read_path(reader, json_member(root, "decal_table"), &source->decal_table) &&
           read_scatter(reader, json_member(root, "scatter"), &scene->timeline, &source->scatter);
}

// Keeps the scene about as bright as it was, and its closed rooms short of black.
static void bake_from_ambient(vec3s ambient, BakeSource *bake) {
    bake->given = true;
    if (glms_vec3_max(ambient) > 0) {
        bake->sky = glms_vec3_scale(ambient, 1.5F);
        bake->bounce = glms_vec3_scale(ambient, 0.5F);
    }
}

bool scene_source_read(Arena *arena, const SceneRequest *request, SceneSource *source, Error *error) {
    SceneDocument document;
    if (!scene_document_open(arena, request, &document, error))
        return false;
    *source =
        (SceneSource){.file = request->source,
                      .description = "",
                      .scene = {.name = path_stem(arena, request->source), .source_hash = document.hash}};
    const Reader reader = {arena, document.folder, error, &source->scene.motion};
    const bool read = read_root(&reader, &document.root, source);
    json_release(&document.root);
    if (!read)
        return false;
    if (source->decal_table && !decal_table_read(arena, source, error))
        return FAIL_IN(error, "%s: decal_table", source->file);
    if (!resolve_parents(source, error))
        return FAIL_IN(error, "%s", source->file);
    if (request->replaces_scatter_count)
        source->scatter.count = request->scatter_count;
    if (request->bake && !source->bake.given)
        bake_from_ambient(source->scene.ambient, &source->bake);
    const size_t decals = source->decal_count + scatter_total(&source->scatter);
    return decals <= MAX_DECALS ||
           FAIL(error, "%s: %zu decals are past the limit of %d", source->file, decals, MAX_DECALS);
}
