// The formats of attachments.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum Format {
    FORMAT_NONE,
    FORMAT_R8,
    FORMAT_RG8,
    FORMAT_RGBA8,
    FORMAT_RGBA8_SRGB,
    FORMAT_RGB10A2,
    FORMAT_R16F,
    FORMAT_RG16,
    FORMAT_RG16F,
    FORMAT_RG16UI,
    FORMAT_R32F,
    FORMAT_R11G11B10F,
    FORMAT_RGBA16F,
    FORMAT_RGBA32F,
    FORMAT_D16,
    FORMAT_D24S8,
    FORMAT_D32,
    FORMAT_D32S8,
    FORMAT_COUNT,
} Format;

typedef struct FormatInfo {
    const char *name;
    uint32_t bytes; // for one sample
    bool depth;
    bool stencil;
} FormatInfo;

extern const FormatInfo format_info[FORMAT_COUNT];
