// Puts each decal where it is at the frame's time, and lists it in the screen tiles that its box may touch.
#pragma once

#include "harness/reference/grid.h"
#include "harness/reference/texel.h"

enum { TILE_SIZE = 16, DECALS_PER_OBJECT = 8 };

// A decal at the frame's time, relative to the eye.
typedef struct DecalBox {
    const Decal *decal;
    Uniform3 center;
    double distance; // of the centre
    double opacity;  // with the fade by that distance
    Uniform3 axes[3];
    Uniform3 box_from_world[3]; // rows, for offsets from the centre
    Uniform3 origin;            // where `center` is in the box: 0, but for a stuck decal on one triangle
    double cos_start, cos_end;
    bool in_view; // some of what it reaches may be
} DecalBox;

typedef struct DecalBoxes {
    DecalBox *boxes;    // one a decal
    DecalBox *at_start; // for a decal that sticks, its box as the scene stood at time 0; null if none does
    Grid tiles;
    uint32_t *last_paired; // for each object, the last decal among its first DECALS_PER_OBJECT
} DecalBoxes;

DecalBoxes decal_boxes_make(Arena *arena, const Scene *scene, const Projection *projection, uint32_t width,
                            uint32_t height, double seconds);

static inline V3 to_box(const DecalBox *box, V3 point) {
    const V3 offset = v3_sub(point, v3_of(box->center));
    return v3_add((V3){v3_dot(v3_of(box->box_from_world[0]), offset),
                       v3_dot(v3_of(box->box_from_world[1]), offset),
                       v3_dot(v3_of(box->box_from_world[2]), offset)},
                  v3_of(box->origin));
}

// How a decal's uv changes over a step in the world.
static inline UV uv_step(const DecalBox *box, V3 step) {
    return (UV){v3_dot(v3_of(box->box_from_world[0]), step), v3_dot(v3_of(box->box_from_world[2]), step)};
}
