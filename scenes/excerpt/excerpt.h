// Part of a loaded scene at one instant, which can be written as files that need nothing else.
#pragma once

#include "scenes/scene.h"

// Rising indices into one of the scene's arrays.
typedef struct KeptList {
    uint32_t *items;
    size_t count;
} KeptList;

typedef enum ExcerptPart {
    EXCERPT_DECALS,
    EXCERPT_TRIANGLES,
    EXCERPT_LIGHTS,
    EXCERPT_TEXTURES,
    EXCERPT_PARTS
} ExcerptPart;

typedef struct Excerpt {
    const Scene *scene; // as it stands at `seconds`
    double seconds;
    KeptList kept[EXCERPT_PARTS];
    Camera camera;
    uint32_t width, height;
    // A file cannot hold probes, so baked light is either baked again, or replaced by its mean as ambient
    // light.
    bool bakes;
} Excerpt;

// All of the scene at one instant, from its own camera.
Excerpt excerpt_whole(Arena *arena, const Scene *scene, double seconds, uint32_t width, uint32_t height);
// Turns the camera to a point of the picture, in pixels, and narrows it so that pixels keep their size.
Excerpt excerpt_window(Excerpt excerpt, float x, float y, uint32_t width, uint32_t height);
// Without the triangles and decals that lie outside the view, and the textures that the rest do not use.
Excerpt excerpt_in_view(Arena *arena, Excerpt excerpt);
Excerpt excerpt_without_unused_textures(Arena *arena, Excerpt excerpt);
size_t excerpt_object_count(const Excerpt *excerpt);
bool kept_list_has(KeptList list, int32_t index);
