// A scene as it stands at one instant.
#pragma once

#include "scenes/scene.h"

double timeline_seconds(const Timeline *timeline, uint32_t frame);

// The path has keys.
Camera camera_on_path(const Keyframe *keys, const Channel path[CAMERA_CHANNEL_COUNT], double seconds);
Camera scene_camera_at(const Scene *scene, double seconds);

// A Scene that shares its meshes, textures and light with `scene`, and has the camera, the objects'
// transforms and bounds, the joints, and only the decals that exist, moved and faded. What does not change is
// not copied: a still scene, or an instant, is returned as it is. A decal's velocity may be left to
// decal_position_at. The cost goes with the objects, joints and living decals, and not with the length of the
// timeline.
const Scene *scene_at(Arena *arena, const Scene *scene, double seconds);
// The same, with no decals. It also takes a scene that is still being loaded.
const Scene *scene_geometry_at(Arena *arena, const Scene *scene, double seconds);

static inline const Object *object_at(const Scene *instant, const Object *at_start) {
    return &instant->objects[at_start - instant->start->objects];
}

// A box that holds all that one of an instant's decals touches: its own, unless it sticks.
Decal decal_reach(const Scene *instant, size_t decal);

// Whether any camera, object or decal has a path, an animation or a life. Velocity does not count.
bool scene_moves(const Scene *scene);

// What a decal's opacity is multiplied by; negative while it does not exist.
float life_share(const Life *life, double seconds);
// For Motion.spans, once the decals are in order, and again whenever they change.
LifeSpan *life_spans_make(Arena *arena, const Scene *scene);

// Moves a decal's box as an engine's scene graph would: it scales along its own axes, and does not shear.
void decal_follow(Decal *decal, const Transform *transform);
