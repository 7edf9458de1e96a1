// 8-bit RGBA pictures, top row first, and their sRGB encoding.
#pragma once

#include "base/text.h"

enum { IMAGE_MAX_SIDE = 16384 };

typedef struct Image {
    uint32_t width;
    uint32_t height;
    uint8_t *rgba;
} Image;

// Reads "1920x1080".
bool image_parse_size(Arena *arena, const char *text, uint32_t *width, uint32_t *height, Error *error);

Image image_new(Arena *arena, uint32_t width, uint32_t height);
bool image_is_webp(const void *bytes, size_t length);
bool image_decode(Arena *arena, const void *bytes, size_t length, Image *image, Error *error);
bool image_read(Arena *arena, const char *path, Image *image, Error *error);
// Appends a PNG file to `png`.
void image_encode_png(const Image *image, Text *png);
bool image_write_png(const Image *image, const char *path, Error *error);

float linear_from_srgb(float encoded);
// Clamps to 0..1 first; NaN gives 0.
float srgb_from_linear(float linear);
uint8_t srgb8_from_linear(float linear);

// The same encoding without a power, for whole pictures. A cell is narrower than the narrowest level.
enum { SRGB_TABLE_CELLS = 4096 };
typedef struct SrgbTable {
    uint8_t first_level[SRGB_TABLE_CELLS + 1];
    float level_end[256];
} SrgbTable;

SrgbTable srgb_table(void);

// `linear` is from 0 to 1.
static inline uint8_t srgb_table_level(const SrgbTable *table, float linear) {
    const uint8_t level = table->first_level[(int)(linear * SRGB_TABLE_CELLS)];
    return (uint8_t)(level + (linear > table->level_end[level]));
}

// Appends a JPEG of the image, shrunk to at most `max_side` pixels a side.
void image_encode_thumbnail(const Image *image, uint32_t max_side, Text *jpeg);
