#include "harness/conformance/random_scene.h"

#include "scenes/geometry/space.h"

#include <inttypes.h>
#include <string.h>

// What is legal, but strains the check. Half of the scenes have one or two of these.
typedef enum Extreme {
    EXTREME_FAR_ORTHOGRAPHIC,
    EXTREME_DEPTH_RANGE, // in perspective
    EXTREME_EMISSIVE,
    EXTREME_SUN, // on dark colours
    EXTREME_STACK,
    EXTREME_GLOSS,
    EXTREME_FLOOR, // of two huge triangles
    EXTREME_COUNT,
} Extreme;

// Numbers are drawn as whole thousandths, so no rounding can differ between machines. C leaves the order of a
// call's arguments open, so no call here draws twice in its arguments.
typedef struct Writer {
    Random random;
    Text text;
    int origin[3]; // of the whole scene
    bool extremes[EXTREME_COUNT];
    bool rich_decals; // they may have regions, material maps, the nearest filter and a distance fade
    bool moves;       // it has a timeline, and may have paths, a skin, glass, parents and lives
    int object_count;
} Writer;

typedef struct Range {
    int low, high;
} Range;

static int draw(Writer *w, int low, int high) {
    return low + (int)random_below(&w->random, (uint32_t)(high - low + 1));
}

static bool one_in(Writer *w, int count) {
    return draw(w, 1, count) == 1;
}

// Each power of ten above `low` is as likely.
static int draw_magnitude(Writer *w, int low, int decades) {
    for (int i = draw(w, 1, decades); i > 1; i--)
        low *= 10;
    return draw(w, low, 10 * low);
}

static void add_key(Writer *w, const char *key) {
    text_add(&w->text, "%s\"%s\": ", w->text.bytes[w->text.length - 1] == '{' ? "" : ", ", key);
}

static void add_values(Writer *w, const char *key, const int *thousandths, size_t count) {
    add_key(w, key);
    for (size_t i = 0; i < count; i++)
        text_add(&w->text, "%s%.10g", i > 0 ? ", " : count > 1 ? "[" : "", thousandths[i] / 1000.0);
    text_add(&w->text, "%s", count > 1 ? "]" : "");
}

static void add_number(Writer *w, const char *key, int low, int high) {
    add_values(w, key, (int[]){draw(w, low, high)}, 1);
}

static void add_whole(Writer *w, const char *key, int low, int high) {
    add_values(w, key, (int[]){1000 * draw(w, low, high)}, 1);
}

static void add_offset_vector(Writer *w, const char *key, const int offset[3], Range x, Range y, Range z) {
    const Range ranges[3] = {x, y, z};
    int values[3];
    for (size_t i = 0; i < 3; i++)
        values[i] = offset[i] + draw(w, ranges[i].low, ranges[i].high);
    add_values(w, key, values, 3);
}

static void add_vector(Writer *w, const char *key, Range x, Range y, Range z) {
    add_offset_vector(w, key, (int[3]){0}, x, y, z);
}

static void add_uniform_vector(Writer *w, const char *key, int low, int high) {
    add_vector(w, key, (Range){low, high}, (Range){low, high}, (Range){low, high});
}

static void add_point(Writer *w, const char *key, int reach, int lowest, int highest) {
    add_offset_vector(w, key, w->origin, (Range){-reach, reach}, (Range){lowest, highest},
                      (Range){-reach, reach});
}

static void add_choice(Writer *w, const char *key, const char *const *choices, size_t count) {
    add_key(w, key);
    text_add(&w->text, "\"%s\"", choices[draw(w, 0, (int)count - 1)]);
}

static void add_color(Writer *w) {
    if (w->extremes[EXTREME_SUN] && !one_in(w, 4)) {
        add_uniform_vector(w, "color", 0, 30);
    } else if (one_in(w, 4)) {
        add_key(w, "color");
        text_add(&w->text, "\"#%06x\"", (unsigned)draw(w, 0, 0xFFFFFF) | 0x606060);
    } else {
        add_uniform_vector(w, "color", 150, 950);
    }
}

static void add_pattern(Writer *w, const char *key, const char *pattern) {
    const int width = draw(w, 1, 24);
    add_key(w, key);
    text_add(&w->text, "\"builtin:test/%s-%dx%d\"", pattern, width, draw(w, 1, 24));
}

static void add_maps(Writer *w, int rarity) {
    static const char *const patterns[] = {"flag", "corners", "ramp", "spot", "cutout"};
    if (draw(w, 0, rarity) < 2)
        add_pattern(w, "texture", patterns[draw(w, 0, COUNT_OF(patterns) - 1)]);
    if (one_in(w, rarity + 1))
        add_pattern(w, "normal_map", "bumps");
}

static void add_material(Writer *w) {
    if (one_in(w, 4))
        add_number(w, "metallic", 0, 1000);
    if (one_in(w, 4))
        add_number(w, "specular", 0, 1000);
    if (w->extremes[EXTREME_GLOSS])
        add_number(w, "roughness", 0, 200);
    else if (one_in(w, 4))
        add_number(w, "roughness", 400, 1000);
}

static void add_rotation(Writer *w, int tilt) {
    if (one_in(w, 5)) {
        int quaternion[4] = {0, 0, 0, 700};
        for (size_t i = 0; i < 3; i++)
            quaternion[i] = i == 1 ? draw(w, -1000, 1000) : draw(w, -tilt, tilt) / 150;
        add_values(w, "rotation", quaternion, 4);
    } else {
        add_vector(w, "rotation", (Range){-tilt, tilt}, (Range){-180000, 180000}, (Range){-tilt, tilt});
    }
}

static void add_scale(Writer *w, int low, int high) {
    int scale[3];
    for (size_t i = 0; i < 3; i++) {
        scale[i] = draw(w, low, high);
        scale[i] *= one_in(w, 10) ? -1 : 1;
    }
    add_values(w, "scale", scale, 3);
}

// Two keys, at any times about the timeline. The first leaves its values to the owner.
static void open_path(Writer *w) {
    add_key(w, "path");
    text_add(&w->text, "[{");
    add_number(w, "time", 0, 300);
    text_add(&w->text, "}, {");
    add_number(w, "time", 400, 1500);
}

static void add_object_motion(Writer *w, int index) {
    add_key(w, "name");
    text_add(&w->text, "\"object-%d\"", index);
    if (index > 0 && one_in(w, 3))
        add_number(w, "opacity", 200, 900);
    if (index == 0 || one_in(w, 3))
        return;
    open_path(w);
    add_point(w, "position", 1800, 100, 600);
    if (one_in(w, 2))
        add_rotation(w, 50000);
    text_add(&w->text, "}]");
}

static void add_figure(Writer *w, int index) {
    text_add(&w->text, "\"model\": \"builtin:figure\", \"animation\": \"Walk\"");
    add_point(w, "position", 1000, -600, 0);
    add_rotation(w, 50000);
    add_object_motion(w, index);
}

static void add_life(Writer *w) {
    if (one_in(w, 2))
        add_number(w, "lifetime", 200, 1000);
    if (one_in(w, 3))
        add_number(w, "fade_in", 0, 500);
    if (one_in(w, 3))
        add_number(w, "fade_out", 0, 500);
}

static void add_decal_motion(Writer *w, bool has_velocity) {
    if (one_in(w, 2))
        add_number(w, "spawn", 0, 600);
    add_life(w);
    if (!has_velocity && one_in(w, 2)) {
        add_key(w, "parent");
        text_add(&w->text, "\"object-%d\"", draw(w, 0, w->object_count - 1));
    }
}

// The first is a floor, so that most decals land on something.
static void add_object(Writer *w, int index) {
    static const char *const shapes[] = {"plane", "box", "box", "sphere", "cylinder"};
    if (w->moves && index == 2 && one_in(w, 2)) {
        add_figure(w, index);
        return;
    }
    add_choice(w, "shape", shapes, index == 0 ? 1 : COUNT_OF(shapes));
    add_point(w, "position", index == 0 ? 300 : 1800, index == 0 ? -50 : 100, index == 0 ? 0 : 600);
    add_rotation(w, index == 0 ? 4000 : 50000);
    if (index == 0 && w->extremes[EXTREME_FLOOR])
        add_uniform_vector(w, "scale", 50000, draw_magnitude(w, 50000, 2));
    else if (index == 0)
        add_uniform_vector(w, "scale", 4000, 9000);
    else
        add_scale(w, 400, 1800);
    add_color(w);
    add_material(w);
    add_maps(w, 5);
    if (one_in(w, 5))
        add_pattern(w, "lightmap", "shadow");
    if (one_in(w, 5))
        add_whole(w, "layers", index == 0, 7);
    if (w->moves)
        add_object_motion(w, index);
}

static void add_fades(Writer *w) {
    if (one_in(w, 2)) {
        const int start = one_in(w, 6) ? 180000 : draw(w, 10000, 100000);
        const int width = start == 180000 || one_in(w, 5) ? 0 : draw(w, 10000, 70000);
        add_values(w, "angle_fade", (int[]){start, start + width}, 2);
    }
    if (one_in(w, 3))
        add_number(w, "depth_fade", 100, 1000);
    if (one_in(w, 2))
        add_number(w, "opacity", 200, 1000);
}

static void add_rich_keys(Writer *w, int index) {
    static const char *const filters[] = {"nearest"};
    if (one_in(w, 3)) {
        const int u = draw(w, 0, 600);
        const int v = draw(w, 0, 600);
        const int right = draw(w, u + 100, 1000);
        add_values(w, "region", (int[]){u, v, right, draw(w, v + 100, 1000)}, 4);
    }
    if (one_in(w, 3))
        add_pattern(w, "material_map", "flag");
    if (one_in(w, 6))
        add_choice(w, "filter", filters, COUNT_OF(filters));
    if (index > 0 && one_in(w, 3)) {
        const int start = draw(w, 1000, 5000);
        add_values(w, "fade_distance", (int[]){start, start + draw(w, 0, 5000)}, 2);
    }
}

static void add_decal(Writer *w, int index) {
    static const char *const blends[] = {"translucent", "stain", "normal", "emissive"};
    add_point(w, "position", index == 0 ? 300 : 1800, -200, 400);
    add_rotation(w, index > 0 && one_in(w, 5) ? 180000 : 25000);
    add_scale(w, 700, one_in(w, 8) ? 12000 : 2500);
    add_color(w);
    add_maps(w, 2);
    add_material(w);
    add_fades(w);
    if (index > 0 && one_in(w, 2))
        add_choice(w, "blend", blends, COUNT_OF(blends));
    if (w->extremes[EXTREME_EMISSIVE] && one_in(w, 2))
        add_uniform_vector(w, "emissive", 0, draw_magnitude(w, 1000, 3));
    else if (one_in(w, 4))
        add_uniform_vector(w, "emissive", 0, 400);
    if (one_in(w, 3))
        add_whole(w, "order", -3, 3);
    if (index > 0 && one_in(w, 6))
        add_whole(w, "layers", 0, 7);
    const bool has_velocity = one_in(w, 6);
    if (has_velocity)
        add_uniform_vector(w, "velocity", -300, 300);
    if (w->moves && index > 0)
        add_decal_motion(w, has_velocity);
    if (w->rich_decals)
        add_rich_keys(w, index);
}

static void add_faint_layer(Writer *w, int index) {
    add_point(w, "position", 300, 0, 100);
    add_uniform_vector(w, "scale", 2000, 4000);
    add_color(w);
    add_number(w, "opacity", 5, 60);
    if (index % 8 == 0)
        add_maps(w, 2);
}

static void add_light(Writer *w, int index) {
    add_point(w, "position", 2000, 1500 + 100 * index, 2500);
    add_uniform_vector(w, "color", 200, 1200);
    add_number(w, "range", 2000, 6000);
}

static void add_list(Writer *w, const char *key, int count, void (*add_item)(Writer *w, int index)) {
    text_add(&w->text, ",\n \"%s\": [", key);
    for (int i = 0; i < count; i++) {
        text_add(&w->text, "%s\n  {", i > 0 ? "," : "");
        add_item(w, i);
        text_add(&w->text, "}");
    }
    text_add(&w->text, "]");
}

static void open_block(Writer *w, const char *key) {
    text_add(&w->text, ",\n \"%s\": {", key);
}

static void add_camera(Writer *w) {
    open_block(w, "camera");
    const bool along_up = one_in(w, 8);
    add_point(w, "position", along_up ? 0 : 3500, 1800, 5000);
    add_point(w, "target", along_up ? 0 : 500, -200, 300);
    if (!along_up && one_in(w, 4))
        add_vector(w, "up", (Range){-1000, 1000}, (Range){200, 1000}, (Range){-1000, 1000});
    if (w->extremes[EXTREME_FAR_ORTHOGRAPHIC] || one_in(w, 4))
        add_number(w, "ortho_height", 2000, 6000);
    else
        add_number(w, "fov_y", 25000, 90000);
    if (w->extremes[EXTREME_FAR_ORTHOGRAPHIC] || w->extremes[EXTREME_DEPTH_RANGE]) {
        add_number(w, "near", 1, 100);
        add_values(w, "far", (int[]){draw_magnitude(w, 1000000, 3)}, 1);
    } else {
        add_number(w, "near", 50, one_in(w, 5) ? 1800 : 500);
        add_number(w, "far", 7000, one_in(w, 5) ? 9000 : 300000);
    }
    if (w->moves && one_in(w, 2)) {
        open_path(w);
        add_point(w, "position", 3500, 1800, 5000);
        text_add(&w->text, "}]");
    }
    text_add(&w->text, "}");
}

static void add_lighting(Writer *w) {
    open_block(w, "sun");
    add_vector(w, "direction", (Range){-800, 800}, (Range){-1000, -500}, (Range){-800, 800});
    add_uniform_vector(w, "color", 450, w->extremes[EXTREME_SUN] ? draw_magnitude(w, 3000, 2) : 850);
    text_add(&w->text, "}");
    add_uniform_vector(w, "ambient", 100, 300);
    add_uniform_vector(w, "background", 0, 400);
    if (one_in(w, 3))
        add_list(w, "lights", draw(w, 1, 3), add_light);
    if (one_in(w, 12)) {
        open_block(w, "bake");
        add_uniform_vector(w, "sky", 200, 600);
        text_add(&w->text, "}");
    }
}

static void add_scatter_maps(Writer *w, int index) {
    add_pattern(w, "texture", index == 0 ? "spot" : "flag");
    if (index > 0)
        add_pattern(w, "normal_map", "bumps");
}

static void add_scatter(Writer *w) {
    open_block(w, "scatter");
    add_whole(w, "count", 1, 40);
    add_whole(w, "seed", 0, 100000);
    add_values(w, "size", (int[]){400, draw(w, 400, 1200)}, 2);
    // Only a solid is sure to have a side that the camera cannot see. Beside a huge floor, no pick finds it.
    const char *so_far = text_string(&w->text);
    const bool has_solid =
        strstr(so_far, "\"box\"") || strstr(so_far, "\"sphere\"") || strstr(so_far, "\"cylinder\"");
    add_number(w, "visible", has_solid && !w->extremes[EXTREME_FLOOR] ? 300 : 1000, 1000);
    if (w->moves) {
        add_whole(w, "rate", 1, 30);
        add_life(w);
    }
    add_list(w, "textures", draw(w, 1, 2), add_scatter_maps);
    text_add(&w->text, "}");
}

const char *random_scene_json(Arena *arena, uint64_t seed) {
    Writer writer = {.random = random_stream(seed, 0), .text = {.arena = arena}};
    Writer *w = &writer;
    // From a stream of their own, so that a new kind of extreme leaves the other half of the scenes as they
    // are.
    Random choice = random_stream(seed, 1);
    const uint32_t extremes[] = {0, 0, 1, 2};
    for (uint32_t left = extremes[random_below(&choice, COUNT_OF(extremes))]; left > 0; left--)
        w->extremes[random_below(&choice, EXTREME_COUNT)] = true;
    w->rich_decals = random_below(&choice, 3) == 0;
    w->moves = random_below(&choice, 4) == 0;
    if (one_in(w, 8))
        for (size_t i = 0; i < 3; i++)
            w->origin[i] = draw(w, -200000, 200000);
    const int width = draw(w, 64, 200);
    text_add(&w->text, "{\"version\": 1, \"name\": \"random-%" PRIu64 "\", \"size\": [%d, %d]", seed, width,
             draw(w, 48, 150));
    if (w->moves) {
        open_block(w, "timeline");
        add_number(w, "seconds", 600, 1200);
        add_whole(w, "fps", 3, 6);
        text_add(&w->text, "}");
    }
    if (!one_in(w, 12))
        add_camera(w);
    add_lighting(w);
    w->object_count = draw(w, 1, 5);
    add_list(w, "objects", w->object_count, add_object);
    if (w->extremes[EXTREME_STACK])
        add_list(w, "decals", draw(w, 12, 130), add_faint_layer);
    else
        add_list(w, "decals", draw(w, 1, 12), add_decal);
    if (one_in(w, 4))
        add_scatter(w);
    text_add(&w->text, "}\n");
    return text_string(&w->text);
}
