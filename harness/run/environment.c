#include "harness/run/environment.h"

#include "base/system.h"

#include <stdlib.h>
#include <string.h>

#define VALIDATION_LAYER "VK_LAYER_KHRONOS_validation"

// From the documents of the Vulkan loader, libglvnd, Mesa and NVIDIA's driver. Short prefixes such as VK_,
// FD_ or LP_ belong to other programs too, so most names are spelled out.
static const char override_globs[] =
    "VK_DRIVER_FILES VK_ADD_DRIVER_FILES VK_ICD_FILENAMES VK_INSTANCE_LAYERS VK_LAYER_PATH VK_ADD_LAYER_PATH "
    "VK_IMPLICIT_LAYER_PATH VK_ADD_IMPLICIT_LAYER_PATH VK_LAYER_ENABLES VK_LAYER_DISABLES VK_LOADER_* "
    "__EGL_* __GLX_* __GL_* __NV_* __VK_* DRI_PRIME LIBGL_* GALLIUM_* "
    "MESA_DEBUG MESA_NO_ERROR MESA_EXTENSION_* MESA_GL* MESA_LOADER_* MESA_SHADER_* MESA_VK_* mesa_* "
    "NIR_DEBUG "
    "LP_DEBUG LP_PERF LP_NUM_THREADS LP_NATIVE_VECTOR_WIDTH GALLIVM_* ZINK_* "
    "RADV_* ACO_DEBUG AMD_DEBUG AMD_VULKAN_ICD R600_DEBUG radeonsi_* INTEL_DEBUG INTEL_SIMD_DEBUG "
    "INTEL_NO_HW "
    "ANV_DEBUG ANV_QUEUE_OVERRIDE TU_DEBUG FD_MESA_DEBUG IR3_SHADER_DEBUG PAN_MESA_DEBUG PANVK_* "
    "BIFROST_MESA_DEBUG V3D_DEBUG NVK_DEBUG NAK_DEBUG ASAHI_MESA_DEBUG AGX_MESA_DEBUG HK_PERFTEST";

static int alphabetical(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// A value may hold any bytes, and results must stay UTF-8.
static const char *printable(Arena *arena, const char *string) {
    Text text = {.arena = arena};
    for (const unsigned char *c = (const unsigned char *)string; *c; c++)
        text_add(&text, *c >= ' ' && *c <= '~' ? "%c" : "\\x%02x", *c);
    return text_string(&text);
}

Strings environment_overrides(Arena *arena) {
    Arena scratch = {0};
    Strings globs = {0};
    string_split(&scratch, override_globs, ' ', &globs);
    const Strings variables = system_environment(&scratch);
    Strings overrides = {ARENA_NEW(arena, const char *, variables.count)};
    for (size_t i = 0; i < variables.count; i++) {
        const char *variable = variables.items[i];
        const char *name = string_format(&scratch, "%.*s", (int)strcspn(variable, "="), variable);
        bool known = false;
        for (size_t glob = 0; glob < globs.count; glob++)
            known |= string_matches_glob(name, globs.items[glob]);
        if (known)
            overrides.items[overrides.count++] = printable(arena, variable);
    }
    qsort(overrides.items, overrides.count, sizeof *overrides.items, alphabetical);
    arena_free(&scratch);
    return overrides;
}

Strings environment_layers(Arena *arena, const DeviceInfo *device, bool validate) {
    Strings layers = {0};
    if (device->layers[0])
        string_split(arena, printable(arena, device->layers), ' ', &layers);
    if (validate && device->backend == BACKEND_VULKAN && !strstr(device->layers, VALIDATION_LAYER))
        ARENA_PUSH(arena, layers.items, layers.count, VALIDATION_LAYER);
    return layers;
}
