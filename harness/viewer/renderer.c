#include "harness/viewer/renderer.h"

#include <string.h>

// A burst's first frame is left out of the reading: it finds the GPU idle, and on llvmpipe's GL its stamps
// can miss nearly all of its work.
enum { BURST_FRAMES = 2 };

bool renderer_open(Renderer *renderer, bool validate, Error *error) {
    return backend_of(renderer->device->backend)
        ->open(renderer->device, renderer->cache->assets, validate, &renderer->gpu, error);
}

static void release_setup(Renderer *renderer) {
    runner_release(&renderer->runner);
    arena_free(&renderer->arena);
    renderer->refusal.kind = ERROR_NONE;
    renderer->reading_count = 0;
}

void renderer_close(Renderer *renderer) {
    release_setup(renderer);
    backend_of(renderer->device->backend)->close(renderer->gpu);
}

static bool prepare(Renderer *renderer, Error *error) {
    const Setup *setup = &renderer->setup;
    Arena *arena = &renderer->arena;
    Task task;
    scene_cache_set_view(renderer->cache, setup->size, 0);
    if (!scene_cache_task(arena, renderer->cache, renderer->device,
                          (PipelineRequest){setup->variant, .show = setup->mode.show, .timed = true,
                                            .inspection = setup->mode.inspection},
                          &task, error))
        return false;
    const PipelineSet *pipeline_set = task.pipeline_set;
    scene_cache_add_bvh(renderer->cache, &task);
    Runner *runner = &renderer->runner;
    *runner = (Runner){backend_of(renderer->device->backend), NULL, renderer->cache->assets, pipeline_set,
                       task.view};
    return runner->backend->prepare(renderer->gpu, pipeline_set, &runner->prepared, error);
}

static void change_setup(Renderer *renderer, Setup setup) {
    const Setup *old = &renderer->setup;
    if (setup.variant == old->variant && string_equal(setup.mode.name, old->mode.name) &&
        setup.size.width == old->size.width && setup.size.height == old->size.height)
        return;
    release_setup(renderer);
    renderer->setup = setup;
    renderer->image = image_new(&renderer->arena, setup.size.width, setup.size.height);
    Error error;
    if (!prepare(renderer, &error))
        renderer->refusal = error;
}

static bool draw_timed(Renderer *renderer, Error *error) {
    Runner *runner = &renderer->runner;
    BurstResult unused;
    Reading *reading = &renderer->readings[renderer->reading_count % RECENT_READINGS];
    // Some drivers compile shaders during the first frame.
    if (!runner_load(runner, error) ||
        (renderer->reading_count == 0 && !runner_run(runner, BURST_FRAME_TIMES, 1, &unused, error)) ||
        !timing_read(runner, renderer->timer, true, BURST_FRAMES, reading, error))
        return false;
    renderer->reading_count++;
    return runner->backend->read_back(runner->prepared, &renderer->image, error) &&
           runner->backend->validated(renderer->gpu, error);
}

bool renderer_draw(Renderer *renderer, Setup setup, const Camera *camera, double seconds, Error *error) {
    change_setup(renderer, setup);
    renderer->runner.view.camera = *camera;
    renderer->runner.view.seconds = seconds;
    if (renderer->refusal.kind != ERROR_NONE)
        *error = renderer->refusal;
    else if (draw_timed(renderer, error))
        return true;
    memset(renderer->image.rgba, 0, (size_t)4 * setup.size.width * setup.size.height);
    return false;
}

static double recent_ms(const Renderer *renderer, size_t render_pass) {
    double times[RECENT_READINGS];
    const size_t count = MIN(renderer->reading_count, RECENT_READINGS);
    for (size_t i = 0; i < count; i++)
        times[i] = render_pass == WHOLE_FRAME ? renderer->readings[i].frame_ms
                                              : renderer->readings[i].pass_ms[render_pass];
    return middle_mean(times, count);
}

void renderer_describe(const Renderer *renderer, Text *text) {
    const DrawList *draw_list = &renderer->runner.draw_list;
    const Plan *plan = &renderer->runner.pipeline_set->plan;
    text_add(text, "%u decals drawn, of %u in view\n", draw_list->decals_drawn, draw_list->decals_in_view);
    if (draw_list->note[0])
        text_add(text, "%s\n", draw_list->note);
    const bool cpu_bound = renderer->readings[(renderer->reading_count - 1) % RECENT_READINGS].cpu_bound;
    text_add(text, "ms, %s timer%s%s\n", renderer->timer == TIMER_GPU ? "gpu" : "cpu",
             cpu_bound ? ", CPU-bound" : "",
             string_equal(renderer->setup.mode.name, "color") ? "" : ", of this view and not the technique");
    for (size_t i = 0; i < plan->render_pass_count; i++)
        text_add(text, "%.3f\t%s\n", recent_ms(renderer, i), plan->render_passes[i].name);
    text_add(text, "%.3f\tframe\n", recent_ms(renderer, WHOLE_FRAME));
}
