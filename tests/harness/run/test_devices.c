// Choosing among made-up devices.
#include "support/test.h"

#include "harness/run/devices.h"

#include <stdio.h>
#include <string.h>

enum { VULKAN = 1 << BACKEND_VULKAN, GL = 1 << BACKEND_GL, GLES = 1 << BACKEND_GLES };

#define SOFT "llvmpipe (LLVM 15.0.6, 256 bits)"
#define UUID_OF_2 "02020202020202020202020202020202"

// Its UUID is 16 bytes of `serial`, or absent for 0.
typedef struct Listed {
    BackendId backend;
    const char *name;
    uint8_t serial;
} Listed;

static Adapters machine(Fixture *f, const Listed *listed) {
    DeviceList *lists = ARENA_NEW(&f->arena, DeviceList, BACKEND_COUNT);
    for (; listed->name; listed++) {
        DeviceInfo *info = &lists[listed->backend].devices[lists[listed->backend].count++];
        uint8_t uuid[16];
        memset(uuid, listed->serial, sizeof uuid);
        *info = (DeviceInfo){listed->backend, listed->serial, .software = string_equal(listed->name, SOFT)};
        snprintf(info->name, sizeof info->name, "%s", listed->name);
        snprintf(info->driver, sizeof info->driver, "%s", info->software ? "Mesa 22" : "Maker 570");
        device_identify(info, listed->serial ? uuid : NULL);
    }
    Adapters adapters = {0};
    for (BackendId id = 0; id < BACKEND_COUNT; id++)
        adapters_add(&f->arena, &lists[id], &adapters);
    return adapters;
}

// The devices as "backend:id:serial", or the exit status and the message. Backends are named unless 0.
static const char *chosen(Fixture *f, const Listed *listed, const char *selector, unsigned backends) {
    const Adapters adapters = machine(f, listed);
    Devices devices = {0};
    if (!devices_choose(&f->arena, &adapters, (Strings){&selector, selector != NULL},
                        backends ? backends : VULKAN | GL, backends != 0, &devices, &f->error))
        return string_format(&f->arena, "exit %d: %s", error_exit_status(&f->error), f->error.message);
    Text text = {.arena = &f->arena};
    for (const Device *device = devices.items; device < devices.items + devices.count; device++)
        text_add_item(&text, " ", "%s:%s:%u", backend_names[device->info.backend], device->info.id,
                      device->info.api_index);
    return text_string(&text);
}

static const Listed software[] = {{BACKEND_VULKAN, SOFT, 9}, {BACKEND_GL, SOFT}, {0}};
static const Listed desktop[] = {{BACKEND_VULKAN, SOFT, 9},
                                 {BACKEND_VULKAN, "Big GPU", 1},
                                 {BACKEND_VULKAN, "Small GPU", 2},
                                 {BACKEND_GL, "Big GPU/PCIe/SSE2", 1},
                                 {BACKEND_GL, SOFT},
                                 {0}};
// The backends list them in different orders.
static const Listed twins[] = {{BACKEND_VULKAN, "Big GPU", 1},
                               {BACKEND_VULKAN, "Big GPU", 2},
                               {BACKEND_GL, "Big GPU/PCIe/SSE2", 2},
                               {BACKEND_GL, "Big GPU/PCIe/SSE2", 1},
                               {0}};

static void the_default_is_the_first_hardware_and_never_a_mix(void **state) {
    Fixture *f = *state;
    const Listed no_gl[] = {{BACKEND_VULKAN, "Small GPU", 2}, {BACKEND_GL, SOFT}, {0}};
    assert_string_equal(chosen(f, desktop, NULL, 0), "vulkan:big-gpu:1 gl:big-gpu:1");
    assert_string_equal(chosen(f, software, NULL, 0), "vulkan:llvmpipe:9 gl:llvmpipe:0");
    assert_string_equal(chosen(f, no_gl, NULL, 0), "vulkan:small-gpu:2");
    assert_contains(chosen(f, no_gl, NULL, VULKAN | GL), "exit 3: no usable device. gl");
    assert_contains(chosen(f, desktop, NULL, GLES), "exit 3: no usable device. gles");
    assert_contains(chosen(f, (Listed[]){{0}}, NULL, 0), "exit 3");
}

static void hardware_never_falls_back(void **state) {
    Fixture *f = *state;
    assert_string_equal(chosen(f, desktop, "hardware", VULKAN), "vulkan:big-gpu:1");
    assert_contains(chosen(f, software, "hardware", 0), "exit 3");
    assert_contains(chosen(f, (Listed[]){{0}}, "hardware", 0), "exit 3");
}

static void devices_are_found_by_index_uuid_name_or_driver(void **state) {
    Fixture *f = *state;
    assert_string_equal(chosen(f, desktop, "index:0", 0), "vulkan:llvmpipe:9 gl:llvmpipe:0");
    assert_string_equal(chosen(f, desktop, "uuid:" UUID_OF_2, VULKAN), "vulkan:small-gpu:2");
    assert_string_equal(chosen(f, desktop, "uuid:02020202-0202-0202-0202-020202020202", VULKAN),
                        "vulkan:small-gpu:2");
    assert_string_equal(chosen(f, desktop, "SMALL", VULKAN), "vulkan:small-gpu:2");
    assert_string_equal(chosen(f, desktop, "mesa", GL), "gl:llvmpipe:0");
    assert_string_equal(chosen(f, desktop, "all", GL), "gl:llvmpipe:0 gl:big-gpu:1");
    assert_contains(chosen(f, desktop, "index:3", 0), "exit 3");
    assert_contains(chosen(f, desktop, "uuid:0202", 0), "exit 3");
    assert_contains(chosen(f, desktop, "small", GL), "exit 3");
    assert_string_equal(chosen(f, desktop, "gpu", 0),
                        "exit 2: --device 'gpu' is ambiguous: index:1 is Big GPU "
                        "(Maker 570); index:2 is Small GPU (Maker 570)");
}

static void two_of_one_model_are_kept_apart(void **state) {
    Fixture *f = *state;
    assert_string_equal(chosen(f, twins, "all", 0),
                        "vulkan:big-gpu:1 gl:big-gpu:1 vulkan:big-gpu#2:2 gl:big-gpu#2:2");
    // Alone, either one can be held against a baseline from the other.
    assert_string_equal(chosen(f, twins, "index:1", 0), "vulkan:big-gpu:2 gl:big-gpu:2");
    assert_contains(chosen(f, twins, "big", 0), "exit 2");
}

static void a_twin_that_one_backend_hides_is_not_taken_for_the_other(void **state) {
    Fixture *f = *state;
    const Listed one_vulkan[] = {twins[0], twins[2], twins[3], {0}};
    assert_string_equal(chosen(f, one_vulkan, NULL, 0), "vulkan:big-gpu:1 gl:big-gpu:1");
    const Listed one_gl[] = {twins[0], twins[1], twins[2], {0}};
    assert_string_equal(chosen(f, one_gl, "all", 0), "vulkan:big-gpu:1 vulkan:big-gpu#2:2 gl:big-gpu#2:2");
}

static void an_id_names_the_model_whatever_the_driver_adds(void **state) {
    static const char *const names[][2] = {
        {"NVIDIA H100 80GB HBM3", "nvidia-h100-80gb-hbm3"},
        {"NVIDIA H100 80GB HBM3/PCIe/SSE2", "nvidia-h100-80gb-hbm3"},
        {SOFT, "llvmpipe"},
        {"llvmpipe (LLVM 21.1.0, 128 bits)", "llvmpipe"},
        {"Intel(R) UHD Graphics 620 (KBL GT2)", "intel-uhd-graphics-620"},
        {"Mesa Intel(R) UHD Graphics 620 (KBL GT2)", "intel-uhd-graphics-620"},
        {"AMD Radeon RX 6800 (RADV NAVI21)", "amd-radeon-rx-6800"},
        {"AMD Radeon RX 6800 (navi21, LLVM 15.0.6, DRM 3.49, 6.1.0)", "amd-radeon-rx-6800"},
        {"Adreno (TM) 650", "adreno-650"},
        {"zink (" SOFT ")", "zink-llvmpipe"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        DeviceInfo info = {0};
        snprintf(info.name, sizeof info.name, "%s", names[i][0]);
        device_identify(&info, NULL);
        assert_string_equal(info.id, names[i][1]);
        assert_string_equal(info.uuid, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_default_is_the_first_hardware_and_never_a_mix),
        TEST(hardware_never_falls_back),
        TEST(devices_are_found_by_index_uuid_name_or_driver),
        TEST(two_of_one_model_are_kept_apart),
        TEST(a_twin_that_one_backend_hides_is_not_taken_for_the_other),
        TEST(an_id_names_the_model_whatever_the_driver_adds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
