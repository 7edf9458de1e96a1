#include "scenes/file/motion.h"

#include "scenes/camera.h"
#include "scenes/motion/instant.h"
#include "scenes/motion/keyframes.h"

#include <stdlib.h>
#include <string.h>

#define MAX_SECONDS 1e6
#define MIN_SECONDS 1e-6

bool read_timeline(const Reader *reader, Json json, Timeline *timeline) {
    static const char *const keys[] = {"seconds", "fps"};
    if (!json.value)
        return true;
    Error *error = reader->error;
    const Json seconds = json_member(&json, "seconds");
    timeline->fps = 60;
    if (!json_expect_object(json, keys, COUNT_OF(keys), error) || !json_require(seconds, error) ||
        !json_to_number(seconds, MIN_SECONDS, MAX_SECONDS, &timeline->seconds, error) ||
        !json_to_number(json_member(&json, "fps"), 0.01, 1e4, &timeline->fps, error))
        return false;
    const double frames = MAX(1, round(timeline->seconds * timeline->fps));
    if (frames > MAX_FRAMES)
        return JSON_FAIL(json, error, "'seconds' times 'fps' is %.0f frames, past the limit of %d", frames,
                         MAX_FRAMES);
    timeline->frames = (uint32_t)frames;
    return true;
}

bool read_life(const Reader *reader, const Json *owner, Life *life) {
    Error *error = reader->error;
    const Json lifetime = json_member(owner, "lifetime");
    if (json_is_null(lifetime.value))
        life->lifetime = 0;
    else if (!json_to_number(lifetime, MIN_SECONDS, MAX_SECONDS, &life->lifetime, error))
        return false;
    return json_to_number(json_member(owner, "spawn"), -MAX_SECONDS, MAX_SECONDS, &life->spawn, error) &&
           json_to_float(json_member(owner, "fade_in"), 0, MAX_SECONDS, &life->fade_in, error) &&
           json_to_float(json_member(owner, "fade_out"), 0, MAX_SECONDS, &life->fade_out, error);
}

// Gives one key's value for each channel. `key` holds the owner's own values too.
typedef bool KeyReader(const Reader *reader, const Json *key, float values[][4]);

typedef struct PathKind {
    const char *const *keys; // "time", then those that the owner may have
    size_t key_count;
    size_t channel_count;
    KeyReader *read;
} PathKind;

static bool read_key(const Reader *reader, const Json *owner, const PathKind *kind, Json key,
                     float values[][4]) {
    const Json written = key;
    key.value = json_copy(key.value);
    for (size_t i = 1; i < kind->key_count; i++) {
        json_t *own = json_object_get(owner->value, kind->keys[i]);
        if (own && !json_object_get(key.value, kind->keys[i]))
            json_object_set(key.value, kind->keys[i], own);
    }
    const bool read = kind->read(reader, &key, values);
    json_decref(key.value);
    // A key that is sound by itself may have inherited the mistake, which is then named where it was written.
    Error ignored = {0};
    Reader quiet = *reader;
    quiet.error = &ignored;
    if (!read && kind->read(&quiet, &written, values))
        (void)kind->read(reader, owner, values);
    return read;
}

static bool read_keyframes(const Reader *reader, const Json *owner, const PathKind *kind, Channel *channels) {
    Motion *motion = reader->motion;
    Error *error = reader->error;
    const Json path = json_member(owner, "path");
    if (!json_expect_array(path, 1, MAX_FRAMES, error))
        return false;
    const uint32_t count = (uint32_t)json_array_size(path.value);
    for (size_t i = 0; i < kind->channel_count; i++, motion->key_count += count)
        channels[i] = (Channel){(uint32_t)motion->key_count, count};
    motion->keys = arena_reserve(reader->arena, motion->keys, motion->key_count, sizeof *motion->keys);
    float before = -INFINITY;
    for (uint32_t k = 0; k < count; k++) {
        const Json key = json_item(&path, k);
        const Json given_time = json_member(&key, "time");
        float time = 0;
        float values[CAMERA_CHANNEL_COUNT][4] = {0};
        if (!json_expect_object(key, kind->keys, kind->key_count, error) ||
            !json_require(given_time, error) ||
            !json_to_float(given_time, -MAX_SECONDS, MAX_SECONDS, &time, error) ||
            !read_key(reader, owner, kind, key, values))
            return false;
        if (time <= before)
            return JSON_FAIL(given_time, error, "a path's times must rise, but %g follows %g", time, before);
        before = time;
        for (size_t i = 0; i < kind->channel_count; i++) {
            Keyframe *keyframe = &motion->keys[channels[i].first_key + k];
            *keyframe = (Keyframe){time};
            memcpy(keyframe->value, values[i], sizeof values[i]);
        }
    }
    return true;
}

static void set_vector(float value[4], vec3s vector) {
    memcpy(value, vector.raw, sizeof vector.raw);
}

static bool read_camera_key(const Reader *reader, const Json *key, float values[][4]) {
    Camera camera;
    vec3s target;
    vec3s up;
    if (!read_camera_values(reader, key, &camera, &target, &up))
        return false;
    set_vector(values[CAMERA_POSITION], camera.position);
    set_vector(values[CAMERA_TARGET], target);
    set_vector(values[CAMERA_UP], up);
    memcpy(values[CAMERA_LENS], (const float[]){camera.fov_y, camera.ortho_height, camera.near, camera.far},
           sizeof values[CAMERA_LENS]);
    return true;
}

static bool read_camera_path(const Reader *reader, const Json *owner, CameraSource *source) {
    static const char *const keys[] = {"time", CAMERA_KEYS};
    const PathKind kind = {keys, COUNT_OF(keys), CAMERA_CHANNEL_COUNT, read_camera_key};
    const Json path = json_member(owner, "path");
    if (!read_keyframes(reader, owner, &kind, source->path))
        return false;
    const Channel *lens = &source->path[CAMERA_LENS];
    const Keyframe *lenses = &reader->motion->keys[lens->first_key];
    for (uint32_t i = 1; i < lens->key_count; i++)
        if ((lenses[i].value[1] > 0) != (lenses[0].value[1] > 0))
            return JSON_FAIL(json_item(&path, i), reader->error,
                             "give 'ortho_height' to the camera or to every key, or to none");
    source->camera = camera_on_path(reader->motion->keys, source->path, 0);
    return true;
}

bool read_camera(const Reader *reader, Json json, CameraSource *source) {
    static const char *const keys[] = {CAMERA_KEYS, "path"};
    *source = (CameraSource){json.value != NULL};
    if (!json_expect_object(json, keys, COUNT_OF(keys), reader->error))
        return false;
    if (json_member(&json, "path").value)
        return read_camera_path(reader, &json, source);
    vec3s target;
    vec3s up;
    if (!read_camera_values(reader, &json, &source->camera, &target, &up))
        return false;
    camera_aim(&source->camera, glms_vec3_sub(target, source->camera.position), up);
    return true;
}

static bool read_object_key(const Reader *reader, const Json *key, float values[][4]) {
    Placement placement;
    if (!read_placement(reader, key, &placement))
        return false;
    set_vector(values[NODE_POSITION], placement.position);
    quaternion_from_rotation(&placement.rotation, values[NODE_ROTATION]);
    set_vector(values[NODE_SCALE], placement.scale);
    return true;
}

static bool read_object_path(const Reader *reader, const Json *owner, ObjectSource *object) {
    const Motion *motion = reader->motion;
    static const char *const keys[] = {"time", "position", "rotation", "scale"};
    const PathKind kind = {keys, COUNT_OF(keys), NODE_CHANNEL_COUNT, read_object_key};
    const Json path = json_member(owner, "path");
    if (!read_keyframes(reader, owner, &kind, object->path.channels))
        return false;
    const Channel *scale = &object->path.channels[NODE_SCALE];
    const Keyframe *scales = &motion->keys[scale->first_key];
    for (uint32_t i = 1; i < scale->key_count; i++) {
        const vec3s growth = glms_vec3_div(vec3_from(scales[i].value), vec3_from(scales[0].value));
        if (glms_vec3_min(growth) < 0)
            return JSON_FAIL(
                json_item(&path, i), reader->error,
                "a 'scale' cannot change its sign along a path, since it would pass through zero");
        object->stretches |= glms_vec3_max(growth) > glms_vec3_min(growth) * (1 + 1e-6F);
    }
    Arena scratch = {0};
    object->world_from_object =
        *nodes_at(&scratch, &(Motion){motion->keys, .nodes = &object->path, .node_count = 1}, 0);
    arena_free(&scratch);
    return true;
}

bool read_object_motion(const Reader *reader, const Json *owner, ObjectSource *object) {
    Error *error = reader->error;
    const Json animation = json_member(owner, "animation");
    object->animation.given = animation.value != NULL;
    if (animation.value && !object->model)
        return JSON_FAIL(animation, error, "only a model can have one; a shape moves by 'path'");
    return json_to_string(reader->arena, json_member(owner, "name"), &object->name, error) &&
           (json_is_number(animation.value)
                ? json_to_count(animation, 0, UINT32_MAX, &object->animation.index, error)
                : json_to_string(reader->arena, animation, &object->animation.name, error)) &&
           (!json_member(owner, "path").value || read_object_path(reader, owner, object));
}

typedef struct NamedObject {
    const char *name;
    ObjectSource *object;
} NamedObject;

static int by_name(const void *a, const void *b) {
    return strcmp(((const NamedObject *)a)->name, ((const NamedObject *)b)->name);
}

typedef struct Names {
    Arena arena;
    NamedObject *items; // sorted
    size_t count;
} Names;

static bool resolve_parent(Names *names, SceneSource *source, DecalSource *decal, Error *error) {
    if (!decal->parent)
        return true;
    if (names->count == 0)
        return FAIL(error, "parent: no object has the 'name' '%s', or any other", decal->parent);
    const NamedObject key = {decal->parent};
    const NamedObject *found = bsearch(&key, names->items, names->count, sizeof key, by_name);
    if (!found) {
        const char **known = ARENA_NEW(&names->arena, const char *, names->count);
        for (size_t i = 0; i < names->count; i++)
            known[i] = names->items[i].name;
        (void)name_find("object", decal->parent, known, names->count, NULL, error);
        return FAIL_IN(error, "parent");
    }
    if ((found > names->items && by_name(found, found - 1) == 0) ||
        (found + 1 < names->items + names->count && by_name(found, found + 1) == 0))
        return FAIL(error, "parent: more than one object is named '%s'", decal->parent);
    if (!found->object->as_parent)
        found->object->as_parent = (uint32_t)++source->scene.motion.parent_count;
    decal->decal.parent = found->object->as_parent;
    return true;
}

bool resolve_parents(SceneSource *source, Error *error) {
    Names names = {0};
    names.items = ARENA_NEW(&names.arena, NamedObject, source->object_count);
    for (size_t i = 0; i < source->object_count; i++)
        if (source->objects[i].name)
            names.items[names.count++] = (NamedObject){source->objects[i].name, &source->objects[i]};
    qsort(names.items, names.count, sizeof *names.items, by_name);
    bool resolved = true;
    for (size_t i = 0; i < source->decal_count && resolved; i++)
        resolved =
            resolve_parent(&names, source, &source->decals[i], error) || decal_locate(source, i, error);
    for (size_t i = 0; i < source->scatter.kind_count && resolved; i++)
        resolved = resolve_parent(&names, source, &source->scatter.kinds[i].look, error) ||
                   FAIL_IN(error, "scatter.textures[%zu]", i);
    arena_free(&names.arena);
    return resolved;
}
