#include "support/fake_gpu.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

static bool suffer(Mishap mishap, Error *error) {
    if (mishap == MISHAP_CRASH)
        raise(FAKE_CRASH_SIGNAL);
    if (mishap == MISHAP_HANG)
        uv_sleep(UINT32_MAX - 1);
    if (mishap == MISHAP_UNSUPPORTED)
        return UNSUPPORTED(error, "it lacks fakeFeature");
    if (mishap == MISHAP_LOST)
        return FAIL_AS(error, ERROR_DEVICE_LOST, "the GPU is gone");
    return mishap == MISHAP_NONE || GPU_FAILED(error, "a made-up error, not that the device was lost");
}

static bool open_device(const DeviceInfo *info, const Assets *assets, bool validate, Gpu **gpu,
                        Error *error) {
    Arena arena = {0}; // lasts as long as the worker
    Text file = {.arena = &arena};
    if (!file_read(info->name, sizeof(FakeDevice), &file, error))
        return false;
    FakeDevice *device = (void *)file.bytes;
    *gpu = device->cases;
    return suffer(device->opening, error);
}

static void forget(void *object) {
}

static bool prepare(Gpu *gpu, const PipelineSet *pipeline_set, GpuCase **prepared, Error *error) {
    FakeCase *fake = (FakeCase *)gpu + (pipeline_set->request.width - FAKE_FIRST_WIDTH);
    fake->pipeline_set = pipeline_set;
    *prepared = fake;
    return true;
}

static bool upload(GpuCase *prepared, const DrawList *draw_list, Error *error) {
    return true;
}

static bool run(GpuCase *prepared, const DrawList *draw_list, const Burst *burst, BurstResult *result,
                Error *error) {
    FakeCase *fake = prepared;
    if (fake->log)
        text_append(fake->log, &fake->letter, 1);
    if (fake->bursts++ >= fake->good_bursts && !suffer(fake->mishap, error))
        return false;
    if (fake->timed_after[0] && fake->bursts > 1 && access(fake->timed_after, F_OK) != 0)
        return GPU_FAILED(error, "it was timed too early");
    *result = (BurstResult){0};
    fake->checked |= burst->kind == BURST_CHECKED;
    size_t stamps = 1;
    for (uint32_t frame = 0; frame < burst->frames; frame++) {
        for (size_t pass = burst->first_render_pass; pass < burst->end_render_pass; pass++) {
            result->wall_ms += fake->pass_ms * (1 + fake->wobble * (double)(fake->bursts % 2) +
                                                fake->checked_penalty * fake->checked);
            if (fake->view && pass + 1 == fake->pipeline_set->plan.render_pass_count)
                result->wall_ms += fake->view->synthetic_load * FAKE_SYNTHETIC_LOAD_MS;
            if (!burst_stamps(burst, frame, pass))
                continue;
            result->wall_ms += fake->stamp_ms;
            result->stamps_ms[stamps++] = result->wall_ms * fake->stamp_share;
        }
    }
    return true;
}

static bool read_back(GpuCase *prepared, const Image *image, Error *error) {
    memset(image->rgba, ((const FakeCase *)prepared)->letter, (size_t)4 * image->width * image->height);
    return true;
}

static bool validated(Gpu *gpu, Error *error) {
    return true;
}

const Backend fake_backend = {.open = open_device,
                              .close = forget,
                              .prepare = prepare,
                              .release = forget,
                              .upload = upload,
                              .run = run,
                              .read_back = read_back,
                              .validated = validated};

void fake_runner(Fixture *f, FakeCase *fake, Runner *runner) {
    const Scene *scene = floor_with_decals(f, "");
    fake->pipeline_set = pipeline_set_named(f, scene, "none-deferred");
    fake->view = &runner->view;
    const Assets *assets = assets_make(&f->arena, scene);
    *runner = (Runner){&fake_backend, fake, assets, fake->pipeline_set, .view = view_of(f, scene)};
    assert_ok(f, runner_load(runner, &f->error));
}
