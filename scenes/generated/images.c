#include "scenes/generated/images.h"

#include "base/parallel.h"
#include "scenes/generated/paint.h"
#include "scenes/paths.h"
#include "scenes/test_patterns.h"

#include <string.h>

#define TEST_PREFIX BUILTIN_PREFIX "test/"

typedef struct Recipe {
    const char *name;
    Painter *painter;
    uint32_t side;
} Recipe;

static const Recipe recipes[] = {
    {"asphalt", paint_asphalt, 512},
    {"paving", paint_paving, 512},
    {"brick", paint_brick, 512},
    {"plaster", paint_plaster, 512},
    {"splat", paint_splat, 256},
    {"crack", paint_crack, 256},
    {"puddle", paint_puddle, 256},
    {"stain", paint_stain, 256},
    {"streaks", paint_streaks, 256},
    {"bullet-hole", paint_bullet_hole, 256},
    {"patch", paint_patch, 256},
    {"leaves", paint_leaves, 256},
    {"film", paint_film, 512},
    {"shadow", paint_shadow, 256},
    {"road-line", paint_road_line, 256},
    {"arrow", paint_arrow, 256},
    {"slow", paint_slow, 256},
    {"manhole", paint_manhole, 256},
    {"target", paint_target, 256},
    {"poster-jazz", paint_poster_jazz, 256},
    {"poster-vote", paint_poster_vote, 256},
    {"poster-sale", paint_poster_sale, 256},
    {"graffiti", paint_graffiti, 256},
};

typedef struct Canvas {
    const Recipe *recipe;
    Paint *paints;
} Canvas;

static void paint_row(void *context, size_t y) {
    const Canvas *canvas = context;
    const uint32_t side = canvas->recipe->side;
    for (uint32_t x = 0; x < side; x++)
        canvas->paints[y * side + x] =
            canvas->recipe->painter(((float)x + 0.5F) / (float)side, ((float)y + 0.5F) / (float)side);
}

static float height_at(const Canvas *canvas, uint32_t x, uint32_t y) {
    const uint32_t side = canvas->recipe->side;
    return canvas->paints[y % side * side + x % side].height;
}

// Green is up in the image, where v falls.
static Paint normal_at(const Canvas *canvas, uint32_t x, uint32_t y) {
    const uint32_t side = canvas->recipe->side;
    const vec3s normal =
        VEC3(height_at(canvas, x + side - 1, y) - height_at(canvas, x + 1, y),
             height_at(canvas, x, y + 1) - height_at(canvas, x, y + side - 1), 2 / (float)side);
    return (Paint){vec3_along(grey(0.5F), vec3_unit_or(normal, VEC3(0, 0, 1)), 0.5F), .alpha = 1};
}

static Image paint_image(Arena *arena, const Recipe *recipe, bool normals) {
    const uint32_t side = recipe->side;
    Arena scratch = {0};
    Canvas canvas = {recipe, ARENA_NEW(&scratch, Paint, (size_t)side * side)};
    parallel_for(side, paint_row, &canvas);
    const Image image = image_new(arena, side, side);
    for (uint32_t i = 0; i < side * side; i++) {
        const Paint paint = normals ? normal_at(&canvas, i % side, i / side) : canvas.paints[i];
        for (size_t c = 0; c < 4; c++)
            image.rgba[4 * (size_t)i + c] =
                (uint8_t)lrintf(clamp01(c < 3 ? paint.color.raw[c] : paint.alpha) * 255);
    }
    arena_free(&scratch);
    return image;
}

bool generated_image(Arena *arena, const char *name, Image *image, Error *error) {
    if (string_starts_with(name, TEST_PREFIX))
        return test_pattern_make(arena, name + strlen(TEST_PREFIX), image, error);
    const char *names[2 * COUNT_OF(recipes)];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        names[i] = string_format(arena, "%s%s", recipes[i / 2].name, i % 2 ? "-normal" : "");
    size_t index = 0;
    if (!name_find("built-in image", name + strlen(BUILTIN_PREFIX), names, COUNT_OF(names), &index, error))
        return false;
    *image = paint_image(arena, &recipes[index / 2], index % 2);
    return true;
}
