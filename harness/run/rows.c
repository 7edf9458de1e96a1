#include "harness/measure/floor.h"
#include "harness/measure/process_spread.h"
#include "harness/measure/statistics.h"
#include "harness/measure/work.h"
#include "harness/render/technique/losses.h"
#include "harness/run/case_result.h"
#include "harness/tiler/bandwidth.h"

#include <string.h>
#include <xxhash.h>

// An interval wider than this share of its median, either way, is flagged.
#define NOISY 0.02
// So is a spread between processes of more than this share.
#define UNREPEATABLE 0.01

static const char *hex(Arena *arena, uint64_t hash) {
    return string_format(arena, "%016llx", (unsigned long long)hash);
}

Row identity_row(const Record *record, const Batch *batch, const BatchCase *which,
                 const PipelineSet *pipeline_set) {
    Arena *arena = record->arena;
    const DeviceInfo *device = &batch->device->info;
    const Scene *scene = pipeline_set->scene;
    const char *workload = string_format(arena, "%s %u %u %zu", hex(arena, scene->source_hash),
                                         batch->size.width, batch->size.height, scene->decal_count);
    Row row = record->common;
    row.layers = record_layers(record, batch->device);
    row.vendor = device->vendor;
    row.device = device->name;
    row.device_id = device->id;
    row.pci_id = device->pci_id;
    row.driver = device->driver;
    row.backend = backend_names[device->backend];
    row.device_type = device->software ? "software" : "hardware";
    row.case_name = which->name;
    row.scene = batch->choice->summary.name;
    row.technique = which->variant.technique->name;
    row.options = variant_resolved_options(arena, &which->variant, &pipeline_set->traits);
    row.pass = "frame";
    row.baseline = which->baseline == NO_BASELINE ? "" : batch->cases[which->baseline].name;
    row.width = batch->size.width;
    row.height = batch->size.height;
    row.decals = (double)scene->decal_count;
    row.coverage = batch->choice->request.coverage > 0 ? batch->choice->request.coverage : NAN;
    row.triangles = (double)scene->triangle_count;
    row.lights = (double)scene->light_count;
    row.workload = hex(arena, XXH3_64bits(workload, strlen(workload)));
    row.scene_hash = hex(arena, scene->content_hash);
    row.revision = hex(arena, pipeline_set_revision(pipeline_set));
    return row;
}

// A case with a wrong image has no valid time.
static bool has_times(const CaseResult *judged) {
    return judged && judged->task->result.round_count > 0 &&
           (judged->status == STATUS_PASS || judged->status == STATUS_UNCHECKED);
}

static double tick_ms(const CaseResult *judged) {
    return judged->timer == TIMER_GPU ? judged->batch->device->info.tick_ms : 0;
}

static const char *timing_flags(Arena *arena, const CaseResult *judged, const double *times,
                                Estimate estimate) {
    const size_t count = judged->task->result.round_count;
    size_t cpu_bound = 0;
    for (size_t i = 0; i < count; i++)
        cpu_bound += judged->task->rounds[i].cpu_bound;
    const struct {
        bool raised;
        const char *name;
    } flags[] = {{estimate_relative_error(estimate) > NOISY, "noisy"},
                 {rounds_drift(times, count), "drift"},
                 {rounds_throttled(times, count), "throttled"},
                 {2 * cpu_bound > count && !judged->batch->device->info.software, "cpu-bound"},
                 {!judged->task->result.settled, "unsettled"},
                 {process_spread(judged->task->rounds, times, count) >
                      UNREPEATABLE * estimate.median + tick_ms(judged),
                  "unrepeatable"}};
    Text text = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].raised)
            text_add_item(&text, " ", "%s", flags[i].name);
    return text_string(&text);
}

static void add_times(Record *record, const CaseResult *judged, size_t render_pass, Row *row) {
    const size_t count = judged->task->result.round_count;
    const double *times = task_times(record->arena, judged->task, render_pass);
    if (!has_times(judged) || isnan(times[0]))
        return;
    const Estimate estimate = estimate_median(times, count, tick_ms(judged));
    row->timer = judged->timer == TIMER_GPU ? "gpu" : "cpu";
    row->samples = (double)count;
    row->processes = judged->task->rounds[count - 1].process + 1;
    if (row->processes > 1)
        row->spread_ms =
            fmax(process_spread(judged->task->rounds, times, count), judged->least_spread * estimate.median);
    row->time_ms = estimate.median;
    row->time_low_ms = estimate.low;
    row->time_high_ms = estimate.high;
    row->timing_flags = timing_flags(record->arena, judged, times, estimate);
    for (size_t i = 0; i < count; i++)
        ARENA_PUSH(record->arena, record->samples.items, record->samples.count,
                   (Sample){row->device_id, row->case_name, row->pass, (uint32_t)i + 1, times[i]});
}

// Each frame's time is its median over the plays, and the row's is the mean of those. The interval stays as
// wide as that of the plays' own means.
static void add_timeline(Record *record, const Task *task, Row *row) {
    const uint32_t frames = task->result.frames;
    Arena scratch = {0};
    const FrameTimes *play = typical_play(&scratch, task->plays, task->result.round_count, frames);
    double *times = ARENA_NEW(&scratch, double, frames);
    double mean_ms = 0;
    row->cpu_ms = row->cpu_max_ms = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        times[frame] = play[frame].gpu_ms;
        mean_ms += times[frame] / frames;
        row->cpu_ms += (double)play[frame].cpu_ms / frames;
        row->cpu_max_ms = fmax(row->cpu_max_ms, play[frame].cpu_ms);
        ARENA_PUSH(record->arena, record->frames.items, record->frames.count,
                   (FrameRow){row->device_id, row->case_name, frame, times[frame], play[frame].cpu_ms,
                              isnan(row->decals_in_view) ? NAN : (double)play[frame].decals_in_view});
    }
    row->time_low_ms += mean_ms - row->time_ms;
    row->time_high_ms += mean_ms - row->time_ms;
    row->time_ms = mean_ms;
    row->time_p99_ms = percentile(times, frames, 99);
    row->time_max_ms = percentile(times, frames, 100);
    arena_free(&scratch);
}

static void add_frame_times(Record *record, const CaseResult *judged, const CaseResult *baseline, Row *row) {
    add_times(record, judged, WHOLE_FRAME, row);
    if (!has_times(judged))
        return;
    const Task *task = judged->task;
    double *submissions = ARENA_NEW(record->arena, double, task->result.round_count);
    for (size_t i = 0; i < task->result.round_count; i++)
        submissions[i] = task->rounds[i].submit_ms;
    row->decal_build_ms = task->result.build_ms;
    row->cpu_ms = task->result.prepare_ms + middle_mean(submissions, task->result.round_count);
    if (task->result.frames > 0)
        add_timeline(record, task, row);
    if (!has_times(baseline))
        return;
    const Estimate cost = estimate_difference(
        task_times(record->arena, task, WHOLE_FRAME), task_times(record->arena, baseline->task, WHOLE_FRAME),
        MIN(task->result.round_count, baseline->task->result.round_count), 0);
    row->decal_ms = cost.median;
    row->decal_low_ms = cost.low;
    row->decal_high_ms = cost.high;
}

static void add_costs(const Record *record, const CaseResult *judged, const RenderPassTraffic *traffic,
                      size_t index, Row *row) {
    const PipelineSet *pipeline_set = judged->task->pipeline_set;
    const TaskResult *result = &judged->task->result;
    const RenderPass *render_pass = &pipeline_set->plan.render_passes[index];
    const Tiler *tiler = &record->settings->tiler;
    const Picture *picture = &judged->ideal->picture;
    row->vertices = row->geometry_bytes = row->texture_bytes = 0;
    for (size_t pass = render_pass->first_pass; pass < render_pass->first_pass + render_pass->pass_count;
         pass++) {
        const PassWork work = pass_work(pipeline_set, pass, result->geometry[pass], &picture->counts);
        row->vertices += (double)work.geometry.vertices;
        row->geometry_bytes += (double)geometry_traffic(tiler, &work.geometry);
        row->texture_bytes += (double)texture_traffic(tiler, work.texture_fetches);
    }
    if (judged->batch->device->info.counters) {
        row->vs_invocations = (double)result->vs_invocations[index];
        row->fs_invocations = (double)result->fs_invocations[index];
    }
    if (judged->rates && has_times(judged)) {
        const WorkCounts *counts = &(judged->reference ? judged->reference : judged->ideal)->picture.counts;
        const Floor least = floor_of(pipeline_set, render_pass, counts, judged->rates);
        row->floor_ms = least.milliseconds;
        row->bound_by = floor_bound_by(least, row->time_ms);
    }
    row->tiler = tiler->name;
    row->tile_model = TILE_MODEL_VERSION;
    row->load_bytes = (double)traffic->traffic.load;
    row->store_bytes = (double)traffic->traffic.store;
    row->sampled_bytes = (double)traffic->traffic.sampled;
}

static void add_to_total(const Row *row, bool first, Row *total) {
    static const size_t summed[] = {
        offsetof(Row, floor_ms),       offsetof(Row, vertices),       offsetof(Row, vs_invocations),
        offsetof(Row, fs_invocations), offsetof(Row, load_bytes),     offsetof(Row, store_bytes),
        offsetof(Row, sampled_bytes),  offsetof(Row, geometry_bytes), offsetof(Row, texture_bytes)};
    for (size_t i = 0; i < COUNT_OF(summed); i++) {
        double *sum = (void *)((char *)total + summed[i]);
        *sum = (first ? 0 : *sum) + *(const double *)(const void *)((const char *)row + summed[i]);
    }
    total->tiler = row->tiler;
    total->tile_model = row->tile_model;
}

static void add_findings(const CaseResult *judged, Row *row) {
    const Task *task = judged->task;
    row->memory_bytes = (double)plan_memory_bytes(&task->pipeline_set->plan);
    if (judged->which->variant.technique->baseline) {
        row->decals_in_view = task->result.decals_in_view;
        row->decals_drawn = task->result.decals_drawn;
        row->decal_cache_bytes = task->result.cache_bytes;
    }
    if (task->result.frames > 0) {
        row->frames = task->result.frames;
        row->upload_bytes = task->result.upload_bytes;
    }
    row->flip = judged->flip;
    row->flip_decals = judged->flip_decals;
    if (!judged->reference)
        return;
    row->bad_pixels = (double)judged->verdict.bad_pixels;
    row->doubt_pixels = (double)judged->verdict.doubt_pixels;
    row->decal_pixels = (double)judged->reference->picture.counts.decal_pixels;
    row->decal_doubt_pixels = (double)judged->verdict.decal_doubt_pixels;
}

static const char *note_of(const Record *record, const CaseResult *judged) {
    const PipelineSet *pipeline_set = judged->task->pipeline_set;
    Text note = {.arena = record->arena};
    const char *const parts[] = {judged->reason, judged->task->result.note};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i][0])
            text_add_item(&note, "; ", "%s", parts[i]);
    for (size_t i = 0; i < record->settings->fault_names.count; i++)
        text_add_item(&note, "; ", "injected %s", record->settings->fault_names.items[i]);
    if (judged->image)
        variant_note_losses(&judged->which->variant, pipeline_set->scene, pipeline_set->request.platform,
                            &note);
    return text_string(&note);
}

// docs/performance.md has the rates behind the caveat.
static void describe_compute_pass(const CaseResult *judged, Row *row) {
    const DeviceInfo *device = &judged->batch->device->info;
    const bool few_graphics_units = string_contains_nocase(device->name, "NVIDIA H100") ||
                                    string_contains_nocase(device->name, "NVIDIA H200");
    row->floor_ms = NAN;
    row->bound_by = "";
    row->note = few_graphics_units ? COMPUTE_PASS_NOTE "; on this GPU it gets all 132 SMs and a fragment "
                                                       "pass about 4, so it looks some 30 times too cheap"
                                   : COMPUTE_PASS_NOTE;
}

void record_rows(Record *record, const CaseResult *judged, const CaseResult *baseline) {
    const Plan *plan = &judged->task->pipeline_set->plan;
    const size_t first_row = record->rows.count;
    Row identity = identity_row(record, judged->batch, judged->which, judged->task->pipeline_set);
    identity.status = judged->status;
    Row frame = identity;
    if (judged->image) {
        Arena scratch = {0};
        const Bandwidth bandwidth = bandwidth_of_plan(&scratch, plan, &record->settings->tiler);
        for (size_t index = 0; index < plan->render_pass_count; index++) {
            Row row = identity;
            row.pass = string_format(record->arena, "%s", plan->render_passes[index].name);
            add_times(record, judged, index, &row);
            add_costs(record, judged, &bandwidth.render_passes[index], index, &row);
            add_to_total(&row, index == 0, &frame);
            if (plan->frame.passes[plan->render_passes[index].first_pass].dispatch)
                describe_compute_pass(judged, &row);
            ARENA_PUSH(record->arena, record->rows.items, record->rows.count, row);
        }
        arena_free(&scratch);
        add_findings(judged, &frame);
        add_frame_times(record, judged, baseline, &frame);
    }
    frame.note = note_of(record, judged);
    ARENA_PUSH(record->arena, record->rows.items, record->rows.count, frame);
    expectations_apply(record->arena, record->settings->expectations,
                       (Rows){record->rows.items + first_row, record->rows.count - first_row});
}
