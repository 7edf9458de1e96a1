#include "harness/viewer/viewer.h"

#include "base/file.h"
#include "base/system.h"
#include "base/watchdog.h"
#include "harness/viewer/clock.h"
#include "harness/viewer/flight.h"
#include "harness/viewer/overlay.h"
#include "harness/viewer/renderer.h"
#include "scenes/motion/instant.h"
#include "scenes/placed.h"
#include "scenes/save.h"

#include <stdio.h>

// A slow frame must not throw the camera across the scene.
#define MAX_STEP_SECONDS 0.25
#define NOTICE_SECONDS 8.0

static const char key_help[] = "WASD QE fly, drag or arrows turn, wheel speed, R reset\n"
                               "T technique, V view, Space time, P save, H hide, Esc quit\n"
                               "[ ] scrub, comma and period step, click places a decal\n";

typedef struct Viewer {
    const ViewerOptions *options;
    SceneCache cache;
    Renderer renderer;
    Flight flight;
    size_t variant;
    ViewMode mode;
    Clock clock;
    size_t placed_count; // the scene's last decals
    bool text_hidden, quits;
    Error notice; // the outcome of the last save or click, good or bad
    double notice_ends;
    Watchdog *watchdog; // the driver runs in this process
} Viewer;

static const Variant *current_variant(const Viewer *viewer) {
    return &viewer->options->variants[viewer->variant];
}

// A step of 0 keeps the view if the technique has it.
static void step_view(Arena *scratch, Viewer *viewer, int step) {
    const SceneTraits traits = scene_traits(&viewer->cache.scene);
    Plan *plan = ARENA_NEW(scratch, Plan, 1);
    Error unused; // drawing meets it again, and reports it
    variant_plan(scratch, &(PlanRequest){current_variant(viewer), viewer->options->device->platform, 1, 1},
                 &traits, plan, &unused);
    viewer->mode = view_mode_step(viewer->mode.name, &plan->frame, step);
}

static const char *fresh_path(Arena *arena, const char *source) {
    for (unsigned number = 1;; number++) {
        const char *path = string_format(arena, "%s-view-%u.json", path_stem(arena, source), number);
        if (!file_exists(path))
            return path;
    }
}

// The options that bring back what a scene file has no place for.
static const char *unsaved_options(Arena *arena, const Viewer *viewer) {
    const SceneRequest *request = viewer->options->scene;
    Text options = {.arena = arena};
    request_add_sweep_options(request, &options);
    if (viewer->clock.seconds != 0)
        text_add(&options, " --time %.9g", viewer->clock.seconds);
    return options.length > 0 ? string_format(arena, "; render it with%s", options.bytes) : "";
}

static void save(Arena *scratch, Viewer *viewer) {
    const char *path = fresh_path(scratch, viewer->options->scene->source);
    const Scene *scene = &viewer->cache.scene;
    const SavedView view = {viewer->flight.camera, scene->decals + scene->decal_count - viewer->placed_count,
                            viewer->placed_count};
    if (scene_save_view(viewer->options->scene, &view, path, &viewer->notice)) {
        error_set(&viewer->notice, ERROR_NONE, "saved %s%s", path, unsaved_options(scratch, viewer));
        puts(viewer->notice.message);
        fflush(stdout);
    } else {
        log_warning("%s", viewer->notice.message);
    }
    viewer->notice_ends = system_seconds() + NOTICE_SECONDS;
}

// Fails only if the device cannot be opened again.
static bool place_decal(Viewer *viewer, const Input *input, Error *error) {
    SceneCache *cache = &viewer->cache;
    Scene *scene = &cache->scene;
    if (!cache->bvh)
        cache->bvh = bvh_build(&cache->arena, scene);
    // The scene's arrays lie in its snapshot, where they cannot grow.
    if (viewer->placed_count == 0) {
        scene->decals = arena_copy(&cache->arena, scene->decals, scene->decal_count, sizeof *scene->decals);
        scene->textures =
            arena_copy(&cache->arena, scene->textures, scene->texture_count, sizeof *scene->textures);
    }
    const Scene *now = scene_geometry_at(&cache->arena, scene, viewer->clock.seconds);
    const SceneView view = view_make_sized(now, bvh_at(&cache->arena, cache->bvh, now),
                                           &viewer->flight.camera, input->width, input->height);
    viewer->notice_ends = viewer->text_hidden ? 0 : system_seconds() + NOTICE_SECONDS;
    if (!scene_place_decal(&cache->arena, scene, &view, 2 * input->click[0] - 1, 1 - 2 * input->click[1],
                           &viewer->notice))
        return true;
    const vec3s at = scene->decals[scene->decal_count - 1].position;
    error_set(&viewer->notice, ERROR_NONE, "placed a decal at [%.7g, %.7g, %.7g]", at.x, at.y, at.z);
    puts(viewer->notice.message);
    fflush(stdout);
    // Pipelines are made for the scene's decals, and the first one placed brings a texture.
    renderer_close(&viewer->renderer);
    if (viewer->placed_count++ == 0)
        cache->assets = assets_make(&cache->arena, scene);
    viewer->renderer = (Renderer){cache, viewer->options->device, viewer->options->timer};
    return renderer_open(&viewer->renderer, viewer->options->validate, error);
}

static void act(Arena *scratch, Viewer *viewer, Action action) {
    const size_t count = viewer->options->variant_count;
    switch (action) {
    case ACTION_NEXT_TECHNIQUE:
    case ACTION_PREVIOUS_TECHNIQUE:
        viewer->variant = (viewer->variant + (action == ACTION_NEXT_TECHNIQUE ? 1 : count - 1)) % count;
        step_view(scratch, viewer, 0);
        break;
    case ACTION_NEXT_VIEW:
    case ACTION_PREVIOUS_VIEW:
        step_view(scratch, viewer, action == ACTION_NEXT_VIEW ? 1 : -1);
        break;
    case ACTION_TOGGLE_TIME:
        viewer->clock.runs = !viewer->clock.runs;
        break;
    case ACTION_NEXT_FRAME:
    case ACTION_PREVIOUS_FRAME:
        clock_step(&viewer->clock, action == ACTION_NEXT_FRAME ? 1 : -1);
        break;
    case ACTION_TOGGLE_TEXT:
        viewer->text_hidden = !viewer->text_hidden;
        viewer->notice_ends = 0;
        break;
    case ACTION_RESET:
        viewer->flight = flight_start(&viewer->cache.scene);
        viewer->clock.seconds = 0;
        break;
    case ACTION_SAVE:
        save(scratch, viewer);
        break;
    case ACTION_QUIT:
        viewer->quits = true;
        break;
    }
}

static void describe(const Viewer *viewer, bool drawn, Text *text) {
    const DeviceInfo *device = viewer->options->device;
    const Image *image = &viewer->renderer.image;
    text_add(text, "%s: %s, %ux%u, ", current_variant(viewer)->name, viewer->mode.name, image->width,
             image->height);
    clock_describe(&viewer->clock, text);
    text_add(text, "%s: %s%s\n", backend_names[device->backend], device->name,
             device->software ? ", software" : "");
    if (drawn)
        renderer_describe(&viewer->renderer, text);
    text_add(text, "%s", key_help);
}

static bool show_frame(Arena *scratch, Viewer *viewer, Window *window, Size size, Error *error) {
    const Setup setup = {current_variant(viewer), viewer->mode, size};
    watchdog_arm(viewer->watchdog);
    const bool drawn =
        renderer_draw(&viewer->renderer, setup, &viewer->flight.camera, viewer->clock.seconds, error);
    watchdog_disarm(viewer->watchdog);
    if (!drawn && error->kind != ERROR_UNSUPPORTED)
        return FAIL_IN(error, "%s on %s", setup.variant->name, viewer->options->device->name);
    Text text = {.arena = scratch};
    if (!viewer->text_hidden)
        describe(viewer, drawn, &text);
    if (!drawn)
        text_add(&text, "not drawn: %s\n", error->message);
    if (system_seconds() < viewer->notice_ends)
        text_add(&text, "%s\n", viewer->notice.message);
    overlay_text(&viewer->renderer.image, text_string(&text));
    window_show(window, &viewer->renderer.image,
                string_format(scratch, "decalbench: %s: %s%s", setup.variant->name, setup.mode.name,
                              drawn ? "" : " (not drawn)"));
    return true;
}

static bool run_frames(Viewer *viewer, Window *window, Error *error) {
    viewer->flight = flight_start(&viewer->cache.scene);
    const Scene *scene = &viewer->cache.scene;
    viewer->clock = (Clock){scene->timeline, .runs = scene->timeline.frames > 0};
    bool shown = true;
    for (double before = system_seconds(); shown && !viewer->quits;) {
        Arena scratch = {0};
        const Input input = window_poll(window);
        const double now = system_seconds();
        flight_steer(&viewer->flight, &input.steering, (float)MIN(now - before, MAX_STEP_SECONDS));
        shown = !input.clicked || place_decal(viewer, &input, error);
        for (size_t i = 0; i < input.action_count; i++)
            act(&scratch, viewer, input.actions[i]);
        clock_advance(&viewer->clock, now - before, input.steering.scrub);
        before = now;
        if (!viewer->flight.left_path)
            viewer->flight.camera = scene_camera_at(scene, viewer->clock.seconds);
        shown = shown && (viewer->quits ||
                          show_frame(&scratch, viewer, window, (Size){input.width, input.height}, error));
        arena_free(&scratch);
    }
    return shown;
}

bool viewer_run(Arena *arena, const ViewerOptions *options, Error *error) {
    Window *window = NULL;
    if (!window_open(arena, options->size.width, options->size.height, &window, error))
        return false;
    Viewer viewer = {options, .renderer = {&viewer.cache, options->device, options->timer},
                     .mode = VIEW_MODE_COLOR};
    bool ran = scene_cache_load(&viewer.cache, options->scene, &(Faults){0}, error);
    if (ran) {
        viewer.watchdog = watchdog_start(arena, options->timeout_seconds,
                                         "the driver made no progress within the time-out");
        ran = renderer_open(&viewer.renderer, options->validate, error) && run_frames(&viewer, window, error);
        watchdog_arm(viewer.watchdog);
        renderer_close(&viewer.renderer);
        watchdog_stop(viewer.watchdog);
    }
    scene_cache_free(&viewer.cache);
    window_close(window);
    return ran;
}
