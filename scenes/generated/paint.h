// A generated image is a function of uv. These are the functions, and the tools that they share.
#pragma once

#include "scenes/geometry/space.h"

typedef struct Paint {
    vec3s color; // sRGB, 0 to 1
    float alpha;
    float height; // in widths of the image; its slopes make the normal map
} Paint;

typedef Paint Painter(float u, float v);

// Smoothly from 0 at `from` to 1 at `to`, either of which may be the larger.
float ramp(float from, float to, float value);
float length2(float x, float y);
// A fixed random number from 0 to 1 for each cell of a grid.
float cell_share(int x, int y, uint32_t seed);
// Value noise from 0 to 1 that repeats with uv. Each further octave has twice the cells.
float noise(float u, float v, int cells, int octaves, uint32_t seed);
vec3s grey(float level);

float distance_to_segment(vec3s point, vec3s from, vec3s to);

enum { LETTER_ROWS = 5, LETTER_PITCH = 4 };
// Whether a word of capitals has ink at a dot.
bool word_has_dot(const char *word, int column, int row);

Painter paint_asphalt, paint_paving, paint_brick, paint_plaster;
Painter paint_splat, paint_crack, paint_puddle, paint_stain, paint_streaks, paint_bullet_hole, paint_patch,
    paint_leaves, paint_film, paint_shadow;
Painter paint_road_line, paint_arrow, paint_slow, paint_manhole, paint_target, paint_poster_jazz,
    paint_poster_vote, paint_poster_sale, paint_graffiti;
