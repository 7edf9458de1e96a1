#include "harness/cli/overdraw_legend.h"

#include "harness/viewer/overlay.h"

#include <string.h>

// In the font's pixels.
enum { SWATCH_WIDTH = 30, STRIP_HEIGHT = 24 };

// The last is where blue saturates, and the picture is white.
static const unsigned counts[] = {0, 1, 2, 4, 8, 16, 32, 64, 125};

// OVERDRAW_STEP in lighting.glsl, for each decal.
static void color_of(unsigned count, uint8_t *rgba) {
    static const float step[] = {0.12F, 0.03F, 0.008F};
    for (size_t channel = 0; channel < COUNT_OF(step); channel++)
        rgba[channel] = srgb8_from_linear(step[channel] * (float)count);
    rgba[3] = UINT8_MAX;
}

static const char *label_of(Arena *arena, size_t place) {
    return string_format(arena, "%u%s", counts[place], place + 1 == COUNT_OF(counts) ? "+" : "");
}

const char *overdraw_legend_text(Arena *arena) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        uint8_t rgba[4];
        color_of(counts[i], rgba);
        text_add_item(&text, ", ", "%s #%02x%02x%02x", label_of(arena, i), rgba[0], rgba[1], rgba[2]);
    }
    return text.bytes;
}

static Image swatch_of(Arena *arena, size_t place) {
    const Image swatch = image_new(arena, SWATCH_WIDTH, STRIP_HEIGHT);
    for (size_t pixel = 0; pixel < (size_t)SWATCH_WIDTH * STRIP_HEIGHT; pixel++)
        color_of(pixel < (size_t)SWATCH_WIDTH * STRIP_HEIGHT / 2 ? 0 : counts[place],
                 &swatch.rgba[4 * pixel]);
    overlay_text(&swatch, label_of(arena, place));
    return swatch;
}

Image overdraw_add_legend(Arena *arena, const Image *picture) {
    const uint32_t strip_width = SWATCH_WIDTH * COUNT_OF(counts);
    const uint32_t scale = MAX(picture->width / 2 / strip_width, 1);
    const Image whole =
        image_new(arena, MAX(picture->width, strip_width), picture->height + scale * STRIP_HEIGHT);
    for (size_t pixel = 0; pixel < (size_t)whole.width * whole.height; pixel++)
        whole.rgba[4 * pixel + 3] = UINT8_MAX;
    for (size_t y = 0; y < picture->height; y++)
        memcpy(&whole.rgba[4 * y * whole.width], &picture->rgba[4 * y * picture->width],
               4 * (size_t)picture->width);
    for (size_t place = 0; place < COUNT_OF(counts); place++) {
        const Image swatch = swatch_of(arena, place);
        uint8_t *corner =
            &whole.rgba[4 * ((size_t)picture->height * whole.width + place * scale * SWATCH_WIDTH)];
        for (size_t y = 0; y < (size_t)scale * STRIP_HEIGHT; y++)
            for (size_t x = 0; x < (size_t)scale * SWATCH_WIDTH; x++)
                memcpy(&corner[4 * (y * whole.width + x)],
                       &swatch.rgba[4 * (y / scale * SWATCH_WIDTH + x / scale)], 4);
    }
    return whole;
}
