#include "base/image.h"

#include "base/file.h"

#include <limits.h>
#include <math.h>
#include <png.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>
#include <string.h>
#include <webp/decode.h>

bool image_parse_size(Arena *arena, const char *text, uint32_t *width, uint32_t *height, Error *error) {
    Strings sides = {0};
    string_split(arena, text, 'x', &sides);
    if (sides.count != 2)
        return FAIL(error, "'%s' is not a size such as 1920x1080", text);
    return string_to_count(sides.items[0], 1, IMAGE_MAX_SIDE, width, error) &&
           string_to_count(sides.items[1], 1, IMAGE_MAX_SIDE, height, error);
}

Image image_new(Arena *arena, uint32_t width, uint32_t height) {
    return (Image){width, height, arena_alloc(arena, (size_t)width * height, 4)};
}

bool image_is_webp(const void *bytes, size_t length) {
    return length >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp((const char *)bytes + 8, "WEBP", 4) == 0;
}

// The format's own limit is 16,384 pixels a side, but for animations, which are not decoded.
static bool decode_webp(Arena *arena, const void *bytes, size_t length, Image *image, Error *error) {
    int width = 0;
    int height = 0;
    uint8_t *rgba = WebPDecodeRGBA(bytes, length, &width, &height);
    if (!rgba)
        return FAIL(error, "the WebP image is truncated, damaged or animated");
    *image = (Image){(uint32_t)width, (uint32_t)height,
                     arena_copy(arena, rgba, (size_t)width * (size_t)height, 4)};
    WebPFree(rgba);
    return true;
}

bool image_decode(Arena *arena, const void *bytes, size_t length, Image *image, Error *error) {
    int width = 0;
    int height = 0;
    if (image_is_webp(bytes, length))
        return decode_webp(arena, bytes, length, image, error);
    if (length > INT_MAX || !stbi_info_from_memory(bytes, (int)length, &width, &height, NULL))
        return FAIL(error, "not a PNG, JPEG, WebP, TGA, BMP or HDR image, or its header is damaged");
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE)
        return FAIL(error, "%dx%d is past the limit of %d pixels a side", width, height, IMAGE_MAX_SIDE);
    uint8_t *rgba = stbi_load_from_memory(bytes, (int)length, &width, &height, NULL, 4);
    if (!rgba)
        return FAIL(error, "the image is truncated or damaged");
    *image = (Image){(uint32_t)width, (uint32_t)height,
                     arena_copy(arena, rgba, (size_t)width * (size_t)height, 4)};
    stbi_image_free(rgba);
    return true;
}

bool image_read(Arena *arena, const char *path, Image *image, Error *error) {
    Arena scratch = {0};
    Text file = {.arena = &scratch};
    const bool read =
        file_read(path, INT_MAX, &file, error) &&
        (image_decode(arena, file.bytes, file.length, image, error) || FAIL_IN(error, "%s", path));
    arena_free(&scratch);
    return read;
}

static void append_bytes(void *text, void *bytes, int length) {
    text_append(text, bytes, (size_t)length);
}

void image_encode_png(const Image *image, Text *png) {
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = image->width,
                        .height = image->height,
                        .format = PNG_FORMAT_RGBA,
                        .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(header);
    Arena scratch = {0};
    char *bytes = arena_alloc(&scratch, length, 1);
    if (png_image_write_to_memory(&header, bytes, &length, 0, image->rgba, 0, NULL))
        text_append(png, bytes, length);
    arena_free(&scratch);
}

void image_encode_thumbnail(const Image *image, uint32_t max_side, Text *jpeg) {
    enum { QUALITY = 85 };
    const uint32_t longest = MAX(MAX(image->width, image->height), max_side);
    const Image small = image_new(jpeg->arena, MAX(image->width * max_side / longest, 1),
                                  MAX(image->height * max_side / longest, 1));
    stbir_resize_uint8(image->rgba, (int)image->width, (int)image->height, 0, small.rgba, (int)small.width,
                       (int)small.height, 0, 4);
    stbi_write_jpg_to_func(append_bytes, jpeg, (int)small.width, (int)small.height, 4, small.rgba, QUALITY);
}

bool image_write_png(const Image *image, const char *path, Error *error) {
    Arena scratch = {0};
    Text png = {.arena = &scratch};
    image_encode_png(image, &png);
    const bool written = png.length > 0 ? file_write(path, png.bytes, png.length, error)
                                        : FAIL(error, "%s: out of memory while encoding", path);
    arena_free(&scratch);
    return written;
}

float linear_from_srgb(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

float srgb_from_linear(float linear) {
    if (!(linear > 0))
        return 0;
    if (linear >= 1)
        return 1;
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

uint8_t srgb8_from_linear(float linear) {
    return (uint8_t)lrintf(srgb_from_linear(linear) * 255);
}

SrgbTable srgb_table(void) {
    SrgbTable table;
    for (int level = 0; level < 256; level++)
        table.level_end[level] = linear_from_srgb(((float)level + 0.5F) / 255);
    uint8_t level = 0;
    for (int cell = 0; cell <= SRGB_TABLE_CELLS; cell++) {
        if ((float)cell / SRGB_TABLE_CELLS > table.level_end[level])
            level++;
        table.first_level[cell] = level;
    }
    return table;
}
