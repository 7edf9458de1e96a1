#include "harness/render/plan/format.h"

const FormatInfo format_info[FORMAT_COUNT] = {
    [FORMAT_R8] = {"r8", 1},
    [FORMAT_RG8] = {"rg8", 2},
    [FORMAT_RGBA8] = {"rgba8", 4},
    [FORMAT_RGBA8_SRGB] = {"rgba8-srgb", 4},
    [FORMAT_RGB10A2] = {"rgb10a2", 4},
    [FORMAT_R16F] = {"r16f", 2},
    [FORMAT_RG16] = {"rg16", 4},
    [FORMAT_RG16F] = {"rg16f", 4},
    [FORMAT_RG16UI] = {"rg16ui", 4},
    [FORMAT_R32F] = {"r32f", 4},
    [FORMAT_R11G11B10F] = {"r11g11b10f", 4},
    [FORMAT_RGBA16F] = {"rgba16f", 8},
    [FORMAT_RGBA32F] = {"rgba32f", 16},
    [FORMAT_D16] = {"d16", 2, .depth = true},
    [FORMAT_D24S8] = {"d24s8", 4, .depth = true, .stencil = true},
    [FORMAT_D32] = {"d32", 4, .depth = true},
    // Tilers keep this format's stencil in a plane of its own, so no padding moves.
    [FORMAT_D32S8] = {"d32s8", 5, .depth = true, .stencil = true},
};
