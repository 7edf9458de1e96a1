#include "scenes/motion/instant.h"

#include "scenes/camera.h"
#include "scenes/geometry/space.h"
#include "scenes/limits.h"
#include "scenes/motion/keyframes.h"

#include <assert.h>

// Times that are equal in decimals, such as 0.1 + 0.2 and 0.3, count as equal.
#define SAME_TIME 1e-9

double timeline_seconds(const Timeline *timeline, uint32_t frame) {
    assert(frame < timeline->frames);
    return frame / timeline->fps;
}

Camera camera_on_path(const Keyframe *keys, const Channel path[CAMERA_CHANNEL_COUNT], double seconds) {
    float values[CAMERA_CHANNEL_COUNT][4];
    for (int i = 0; i < CAMERA_CHANNEL_COUNT; i++)
        channel_value(keys, &path[i], false, seconds, values[i]);
    const float *lens = values[CAMERA_LENS];
    Camera camera = {vec3_from(values[CAMERA_POSITION]), .fov_y = lens[0], .ortho_height = lens[1],
                     .near = lens[2], .far = lens[3]};
    camera_aim(&camera, glms_vec3_sub(vec3_from(values[CAMERA_TARGET]), camera.position),
               vec3_unit_or(vec3_from(values[CAMERA_UP]), WORLD_UP));
    return camera;
}

Camera scene_camera_at(const Scene *scene, double seconds) {
    const Motion *motion = &scene->motion;
    return motion->camera[0].key_count == 0 || scene->start
               ? scene->camera
               : camera_on_path(motion->keys, motion->camera, seconds);
}

bool scene_moves(const Scene *scene) {
    return scene->motion.camera[0].key_count > 0 || scene->motion.joint_count > 0 || scene->motion.spans;
}

// A decal with none of the keys also exists before time 0.
static LifeSpan span_of(const Life *life) {
    const bool always = life->spawn == 0 && life->lifetime == 0 && life->fade_in == 0;
    return (LifeSpan){always ? -INFINITY : life->spawn - SAME_TIME,
                      life->lifetime > 0 ? life->spawn + life->lifetime - SAME_TIME : INFINITY};
}

static bool span_holds(LifeSpan span, double seconds) {
    return seconds >= span.from && seconds < span.until;
}

float life_share(const Life *life, double seconds) {
    if (!span_holds(span_of(life), seconds))
        return -1;
    const double age = MAX(seconds - life->spawn, 0);
    const double in = life->fade_in > 0 ? MIN(1, age / life->fade_in) : 1;
    const bool ends = life->fade_out > 0 && life->lifetime > 0;
    return (float)(in * (ends ? MIN(1, (life->lifetime - age) / life->fade_out) : 1));
}

LifeSpan *life_spans_make(Arena *arena, const Scene *scene) {
    bool changes = false;
    for (const Decal *decal = scene->decals; decal < scene->decals + scene->decal_count; decal++)
        changes |= isfinite(span_of(&decal->life).from) || (decal->parent && scene->motion.joint_count > 0);
    if (!changes)
        return NULL;
    LifeSpan *spans = ARENA_NEW(arena, LifeSpan, scene->decal_count / DECALS_A_SPAN + 1);
    for (size_t i = 0; i < scene->decal_count; i++) {
        const LifeSpan own = span_of(&scene->decals[i].life);
        LifeSpan *span = &spans[i / DECALS_A_SPAN];
        *span = i % DECALS_A_SPAN ? (LifeSpan){MIN(span->from, own.from), MAX(span->until, own.until)} : own;
    }
    return spans;
}

void decal_follow(Decal *decal, const Transform *transform) {
    const float handedness = transform_volume(&(Transform){{decal->axes[0], decal->axes[1], decal->axes[2]}});
    vec3s axes[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = transform_vector(transform, decal->axes[i]);
        decal->size.raw[i] = MAX(decal->size.raw[i] * glms_vec3_norm(axes[i]), (float)MIN_LENGTH);
    }
    decal->position = transform_point(transform, decal->position);
    decal->axes[1] = vec3_unit_or(axes[1], WORLD_UP);
    decal->axes[0] = vec3_across(decal->axes[1], axes[0]);
    decal->axes[2] =
        glms_vec3_scale(glms_vec3_cross(decal->axes[0], decal->axes[1]), handedness < 0 ? -1 : 1);
}

static void pose_objects(Arena *arena, Scene *now, double seconds) {
    const Motion *motion = &now->motion;
    const Transform *world_from_node = nodes_at(arena, motion, seconds);
    Transform *joints = ARENA_NEW(arena, Transform, motion->joint_count);
    for (size_t i = 0; i < motion->joint_count; i++)
        joints[i] =
            transform_compose(&world_from_node[motion->joints[i].node], &motion->joints[i].node_from_mesh);
    now->joint_transforms = joints;
    now->objects = arena_copy(arena, now->objects, now->object_count, sizeof *now->objects);
    for (Object *object = now->objects; object < now->objects + now->object_count; object++) {
        if (!object_moves(object))
            continue;
        object->has_transform = !object->skinned;
        if (object->has_transform)
            object->world_from_mesh = joints[object->first_joint];
        // A blend of joints lies between the places where each would put the vertex.
        const Bounds at_start = object->bounds;
        object->bounds = EMPTY_BOUNDS;
        for (uint32_t i = object->first_joint; i < object->first_joint + object->joint_count; i++) {
            const Bounds moved =
                transform_bounds(&joints[i], object->skinned ? &motion->joints[i].bounds : &at_start);
            bounds_add(&object->bounds, &moved);
        }
    }
}

// One that has a velocity may reach any part of its parent.
static Bounds reach_of(const Scene *now, const Decal *decal, bool slides) {
    const Parent *parent = &now->motion.parents[decal->parent - 1];
    Bounds bounds = EMPTY_BOUNDS;
    for (uint32_t i = 0; slides && i < parent->object_count; i++)
        bounds_add(&bounds, &now->objects[parent->first_object + i].bounds);
    for (uint32_t i = 0; i < decal->reach_count; i++) {
        const Reach *reach = &now->motion.reaches[decal->first_reach + i];
        const Bounds moved = reach->joint
                                 ? transform_bounds(&now->joint_transforms[reach->joint - 1], &reach->bounds)
                                 : reach->bounds;
        bounds_add(&bounds, &moved);
    }
    return bounds.min.x <= bounds.max.x ? bounds : (Bounds){decal->position, decal->position};
}

Decal decal_reach(const Scene *instant, size_t decal) {
    Decal box = instant->decals[decal];
    if (!decal_sticks(instant, &box))
        return box;
    const Bounds *reach = &instant->stuck[decal].reach;
    box.position = bounds_center(reach);
    for (int i = 0; i < 3; i++) {
        box.axes[i] = IDENTITY.axes[i];
        box.size.raw[i] = MAX(bounds_size(reach).raw[i], (float)MIN_LENGTH);
    }
    return box;
}

static void add_decal(Arena *arena, Scene *now, Decal decal, double seconds) {
    const bool slides = glms_vec3_norm2(decal.velocity) > 0;
    decal.position = decal_position_at(&decal, seconds);
    decal.velocity = VEC3(0, 0, 0);
    decal.life = (Life){0};
    if (decal_sticks(now, &decal)) {
        now->stuck = arena_reserve(arena, now->stuck, now->decal_count + 1, sizeof *now->stuck);
        now->stuck[now->decal_count] = (StuckDecal){decal, reach_of(now, &decal, slides)};
    }
    const uint32_t joint = decal.parent ? now->motion.parents[decal.parent - 1].joint : 0;
    if (joint)
        decal_follow(&decal, &now->joint_transforms[joint - 1]);
    ARENA_PUSH(arena, now->decals, now->decal_count, decal);
}

static void find_living_decals(Arena *arena, Scene *now, double seconds) {
    const Scene *start = now->start;
    now->decals = arena_reserve(arena, NULL, 1, sizeof *now->decals);
    now->decal_count = 0;
    for (size_t first = 0; first < start->decal_count; first += DECALS_A_SPAN) {
        if (!span_holds(start->motion.spans[first / DECALS_A_SPAN], seconds))
            continue;
        for (size_t i = first; i < MIN(first + DECALS_A_SPAN, start->decal_count); i++) {
            const float share = life_share(&start->decals[i].life, seconds);
            if (share < 0)
                continue;
            Decal decal = start->decals[i];
            decal.opacity *= share;
            now->decal_indices =
                arena_reserve(arena, now->decal_indices, now->decal_count + 1, sizeof(uint32_t));
            now->decal_indices[now->decal_count] = (uint32_t)i;
            add_decal(arena, now, decal, seconds);
        }
    }
}

static Scene *pose_geometry(Arena *arena, const Scene *scene, double seconds) {
    Scene *now = arena_copy(arena, scene, 1, sizeof *scene);
    now->start = scene;
    now->camera = scene_camera_at(scene, seconds);
    if (scene->motion.joint_count > 0)
        pose_objects(arena, now, seconds);
    return now;
}

const Scene *scene_geometry_at(Arena *arena, const Scene *scene, double seconds) {
    assert(!scene->start);
    Scene *now = pose_geometry(arena, scene, seconds);
    now->decal_count = 0;
    return now;
}

const Scene *scene_at(Arena *arena, const Scene *scene, double seconds) {
    if (scene->start || !scene_moves(scene))
        return scene;
    Scene *now = pose_geometry(arena, scene, seconds);
    if (scene->motion.spans)
        find_living_decals(arena, now, seconds);
    return now;
}
