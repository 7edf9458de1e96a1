#include "harness/cli/choices.h"
#include "harness/cli/commands.h"
#include "harness/run/audit.h"
#include "harness/run/scene_cache.h"
#include "harness/viewer/viewer.h"

#define HARDWARE_WINDOW ((Size){1280, 720})
#define SOFTWARE_WINDOW ((Size){640, 360})

static Timer audited_timer(const DeviceInfo *device, double timeout_seconds) {
    Audit audit;
    Error error;
    if (audit_device(device, timeout_seconds, &audit, &error))
        return audit.timer;
    log_warning("the timer audit failed, so the CPU's clock is used: %s", error.message);
    return TIMER_CPU;
}

static bool view(Arena *arena, const Arguments *arguments, Error *error) {
    SceneChoice choice;
    Selection selection = {0};
    Device device;
    double timeout_seconds = 0;
    if (!choose_timeout(arguments, &timeout_seconds, error) ||
        !choose_one_scene(arena, arguments, "street", &choice, error) ||
        !choose_variants(arena, arguments, &selection, error) ||
        !scene_summarize(arena, &choice.request, &choice.summary, error) ||
        !choose_one_device(arena, arguments, &device, error))
        return false;
    const ViewerOptions options = {
        .scene = &choice.request,
        .variants = selection.variants,
        .variant_count = selection.variant_count,
        .device = &device.info,
        .timer = audited_timer(&device.info, timeout_seconds),
        .size = size_or_default(choice.sizes[0], (Size){choice.summary.width, choice.summary.height},
                                device.info.software ? SOFTWARE_WINDOW : HARDWARE_WINDOW),
        .validate = argument_given(arguments, "validate"),
        .timeout_seconds = timeout_seconds,
    };
    return viewer_run(arena, &options, error);
}

static const Flag flags[] = {
    {"timeout", FLAG_VALUE, "SECONDS", "how long the driver may take over a frame (default 120)"},
    {0},
};

const Command command_view = {
    .name = "view",
    .summary = "Fly through a scene in a window, with live pass times",
    .flags = {scene_flags, device_flags, flags},
    .run = view,
};
