#include "harness/gpu/backend.h"

#include "base/parallel.h"
#include "scenes/geometry/space.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

extern const Backend vulkan_backend;
extern const Backend gl_backend;

const char *const backend_names[BACKEND_COUNT] = {"vulkan", "gl", "gles"};
const float garbage_color[4] = {0.9F, 0.1F, 0.8F, 0.4F};

const Backend *backend_of(BackendId id) {
    return id == BACKEND_VULKAN ? &vulkan_backend : &gl_backend;
}

// Drivers add versions, buses and trade marks to a model's name, nearly always in brackets. An outer pair of
// brackets stays, since a layered driver puts the real device in it.
static void name_model(const char *name, char *id, size_t size) {
    const char *bus = strstr(name, "/PCI");
    const char *end = bus ? bus : name + strlen(name);
    size_t length = 0;
    bool gap = false;
    for (const char *c = name + (string_starts_with(name, "Mesa ") ? 5 : 0); c < end && length + 2 < size;
         c++) {
        const size_t inner = *c == '(' ? strcspn(c + 1, "()") + 1 : 0;
        if (inner > 0 && c[inner] == ')')
            c += inner;
        if (!isalnum((unsigned char)*c)) {
            gap = length > 0;
            continue;
        }
        if (gap)
            id[length++] = '-';
        id[length++] = (char)tolower((unsigned char)*c);
        gap = false;
    }
    id[length] = '\0';
}

void device_identify(DeviceInfo *info, const uint8_t *uuid) {
    name_model(info->name, info->id, sizeof info->id);
    for (size_t i = 0; uuid && i < 16; i++)
        snprintf(info->uuid + 2 * i, 3, "%02x", uuid[i]);
}

void device_list_add_shortfall(DeviceList *list, const char *name, const Error *reason) {
    assert(list->shortfall_count < MAX_BACKEND_DEVICES);
    snprintf(list->shortfalls[list->shortfall_count++], sizeof list->shortfalls[0], "%.400s: %.200s", name,
             reason->message);
    error_set(&list->absence, ERROR_UNSUPPORTED, "no device has what it needs");
}

bool burst_stamps(const Burst *burst, uint32_t frame, size_t render_pass) {
    return (burst->kind == BURST_PASS_TIMES && frame >= burst->plain_frames) ||
           render_pass + 1 == burst->end_render_pass;
}

bool draw_list_fits(const DrawList *draw_list, uint64_t largest_storage_bytes, Error *error) {
    size_t needed = 0;
    for (BufferId id = FIRST_STORAGE_BUFFER; id < BUFFER_COUNT; id++)
        needed = MAX(needed, draw_list->buffers[id].length + draw_list->buffers[id].reserved);
    return needed <= largest_storage_bytes ||
           UNSUPPORTED(error,
                       "the frame needs a storage buffer of %zu bytes, past the device's limit of %llu",
                       needed, (unsigned long long)largest_storage_bytes);
}

static float float_from_half(uint16_t half) {
    const int exponent = half >> 10 & 31;
    const int mantissa = half & 1023;
    const float magnitude = exponent == 0 ? (float)mantissa * 0x1p-24F
                                          : (float)(mantissa + 1024) * 0x1p-25F * (float)(1U << exponent);
    if (exponent == 31 && mantissa != 0)
        return NAN;
    return half >> 15 ? -magnitude : magnitude;
}

typedef struct Conversion {
    const void *pixels;
    PixelType type;
    uint32_t stride;
    const Image *image;
    SrgbTable srgb;
} Conversion;

static void convert_row(void *context, size_t y) {
    const Conversion *job = context;
    uint8_t *row = job->image->rgba + 4 * y * job->image->width;
    for (size_t i = 0; i < 4 * (size_t)job->image->width; i++) {
        const size_t source = 4 * y * job->stride + i;
        if (i % 4 == 3)
            row[i] = 255;
        else if (job->type == PIXELS_SRGB8)
            row[i] = ((const uint8_t *)job->pixels)[source];
        else if (job->type == PIXELS_HALF)
            row[i] = srgb_table_level(&job->srgb,
                                      clamp01(float_from_half(((const uint16_t *)job->pixels)[source])));
        else
            row[i] = srgb_table_level(&job->srgb, clamp01(((const float *)job->pixels)[source]));
    }
}

void image_from_pixels(const void *pixels, PixelType type, uint32_t stride, const Image *image) {
    Conversion job = {pixels, type, stride, image, srgb_table()};
    parallel_for(image->height, convert_row, &job);
}
