#include "reports/html/model.h"

#include "base/file.h"
#include "reports/gaps.h"
#include "reports/gate/explain.h"
#include "reports/gpu_model.h"
#include "reports/index.h"
#include "reports/results.h"

#include <string.h>

enum { MAX_PANELS = 4000000 };

// A run without a readable run.json still has its figures, so this only warns.
static const json_t *read_details(Report *report, const char *run) {
    Json details;
    Error error;
    if (!run_details_read(report->arena, run, &details, &error)) {
        log_warning("%s; its pictures and plans are left out", error.message);
        return NULL;
    }
    json_array_append_new(report->documents, details.value);
    return details.value;
}

// The frames of each case, which `cases` numbers.
static const FrameRows *read_timelines(const char *folder, Index *cases) {
    FrameRows all = {0};
    Error error;
    if (!frame_rows_read(cases->arena, path_join(cases->arena, folder, "frames.csv"), &all, &error)) {
        log_warning("%s; its timelines are left out", error.message);
        return NULL;
    }
    FrameRows *timelines = ARENA_NEW(cases->arena, FrameRows, all.count);
    for (size_t i = 0; i < all.count; i++) {
        FrameRows *timeline =
            &timelines[index_add(cases, KEY(all.items[i].device_id, all.items[i].case_name))];
        ARENA_PUSH(cases->arena, timeline->items, timeline->count, all.items[i]);
    }
    return timelines;
}

static void add_run(Report *report, const char *run, Rows rows) {
    const char *folder = file_is_folder(run) ? run : path_folder(report->arena, run);
    const json_t *document = read_details(report, run);
    Index played = {.arena = report->arena};
    const FrameRows *timelines = document ? read_timelines(folder, &played) : NULL;
    const json_t *details = json_object_get(document, "cases");
    Index index = {.arena = report->arena};
    const json_t **objects = ARENA_NEW(report->arena, const json_t *, json_array_size(details));
    for (size_t i = 0; i < json_array_size(details); i++) {
        const json_t *object = json_array_get(details, i);
        const char *name = json_string_value(json_object_get(object, "case"));
        const char *device = json_string_value(json_object_get(object, "device_id"));
        if (name && device)
            objects[index_add(&index, KEY(device, name))] = object;
    }
    const Cases cases = cases_from_rows(report->arena, rows);
    for (size_t i = 0; i < cases.count; i++) {
        const Row *row = cases.items[i].frame;
        const size_t at = index_find(&index, KEY(row->device_id, row->case_name));
        const size_t timeline = index_find(&played, KEY(row->device_id, row->case_name));
        const Entry entry = {report->entry_count,
                             cases.items[i],
                             row,
                             .folder = folder,
                             .run = document,
                             .details = at == INDEX_ABSENT ? NULL : objects[at],
                             .frames = !timelines || timeline == INDEX_ABSENT ? (FrameRows){0}
                                                                              : timelines[timeline]};
        ARENA_PUSH(report->arena, report->entries, report->entry_count, entry);
    }
}

static bool read_runs(Report *report, Strings runs, Error *error) {
    Rows all = {0};
    size_t *ends = ARENA_NEW(report->arena, size_t, runs.count);
    for (size_t i = 0; i < runs.count; i++) {
        if (!results_read(report->arena, runs.items[i], &all, error))
            return false;
        ends[i] = all.count;
    }
    rows_name_gpus(report->arena, &all, 1);
    report->gaps = rows_find_gaps(report->arena, all);
    for (size_t i = 0, start = 0; i < runs.count; start = ends[i++])
        if (ends[i] > start)
            add_run(report, runs.items[i], (Rows){all.items + start, ends[i] - start});
    return true;
}

static void classify(Report *report) {
    Arena *arena = report->arena;
    Index targets = {.arena = arena};
    Index settings = {.arena = arena};
    Index contents = {.arena = arena};
    const char **workloads = ARENA_NEW(arena, const char *, report->entry_count); // for each of those
    Index variants = {.arena = arena};
    for (size_t place = 0; place < report->entry_count; place++) {
        Entry *entry = &report->entries[place];
        const Row *row = entry->row;
        const char *setting = row_setting(arena, row);
        entry->target = index_add(&targets, KEY(row->label, row->gpu, row->driver, row->backend));
        // A scene that was only reformatted goes by the workload that it had first.
        const size_t content =
            index_add(&contents, KEY(setting, row->scene_hash, row->scene_hash[0] ? "" : row->workload));
        if (!workloads[content])
            workloads[content] = row->workload;
        entry->setting = index_add(&settings, KEY(setting, workloads[content]));
        entry->variant = index_add(&variants, KEY(row_variant(row)));
        if (entry->target == report->target_count)
            ARENA_PUSH(arena, report->targets, report->target_count, (Target){row});
        if (entry->setting == report->setting_count)
            ARENA_PUSH(arena, report->settings, report->setting_count, (Setting){row, setting});
        if (entry->variant == report->variants.count)
            ARENA_PUSH(arena, report->variants.items, report->variants.count, row_variant(row));
    }
}

// A name says only as much as it takes to tell the target from the others.
static void name_targets(Report *report) {
    for (size_t place = 0; place < report->target_count; place++) {
        Target *target = &report->targets[place];
        const Row *row = target->row;
        bool needs_label = false;
        bool needs_driver = false;
        const char *device = row->device;
        for (size_t i = 0; i < report->target_count; i++) {
            const Row *other = report->targets[i].row;
            // GL adds its bus to a device's name, as in "/PCIe/SSE2".
            if (string_equal(other->gpu, row->gpu) && other->device[0] &&
                strlen(other->device) < strlen(device))
                device = other->device;
            needs_label |= row->label[0] && !string_equal(other->label, row->label);
            needs_driver |= string_equal(other->gpu, row->gpu) &&
                            string_equal(other->backend, row->backend) &&
                            !string_equal(other->driver, row->driver);
        }
        Text name = {.arena = report->arena};
        text_add(&name, "%s", device[0] && string_equal(row->gpu, row->device_id) ? device : row->gpu);
        if (needs_driver)
            text_add(&name, ", %s", row->driver);
        if (needs_label)
            text_add(&name, " [%s]", row->label);
        target->device = text_string(&name);
        target->name = string_format(report->arena, "%s, %s", target->device, row->backend);
    }
}

static void name_settings(Report *report) {
    Index names = {.arena = report->arena};
    size_t *uses = ARENA_NEW(report->arena, size_t, report->setting_count);
    for (size_t i = 0; i < report->setting_count; i++)
        uses[index_add(&names, KEY(report->settings[i].name))]++;
    for (size_t i = 0; i < report->setting_count; i++) {
        Setting *setting = &report->settings[i];
        if (uses[index_add(&names, KEY(setting->name))] > 1)
            setting->name =
                string_format(report->arena, "%s (workload %s)", setting->name, setting->row->workload);
    }
}

// The later run wins. Between two copies from one run, a failure does.
static bool supersedes(const Entry *entry, const Entry *held) {
    const int order = strcmp(entry->row->started, held->row->started);
    return order > 0 || (order == 0 && !status_fails_run(held->row->status));
}

static void fill_panels(Report *report) {
    const size_t count = report->target_count * report->setting_count;
    report->panels = ARENA_NEW(report->arena, Panel, count);
    for (size_t i = 0; i < count; i++)
        report->panels[i] = (Panel){i / report->setting_count, i % report->setting_count};
    for (size_t place = 0; place < report->entry_count; place++) {
        const Entry *entry = &report->entries[place];
        Entries *held = &report->panels[entry->target * report->setting_count + entry->setting].entries;
        size_t at = 0;
        while (at < held->count && held->items[at]->variant != entry->variant)
            at++;
        if (at == held->count)
            ARENA_PUSH(report->arena, held->items, held->count, entry);
        else if (supersedes(entry, held->items[at]))
            held->items[at] = entry;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < report->panels[i].entries.count; j++) {
            const Entry *entry = report->panels[i].entries.items[j];
            ARENA_PUSH(report->arena, report->current.items, report->current.count, entry);
            report->targets[entry->target].timed |= entry_is_timed(entry);
            report->targets[entry->target].cpu_timer |= string_equal(entry->row->timer, "cpu");
        }
    }
}

// Times before none, then hardware before software.
static int reference_rank(const Target *target) {
    return 1 + 2 * target->timed + !row_is_software(target->row);
}

static bool choose_reference(Report *report, const char *wanted, Error *error) {
    Strings labels = {0};
    Index seen = {.arena = report->arena};
    int best = 0;
    for (size_t i = 0; i < report->target_count; i++) {
        const Target *target = &report->targets[i];
        const char *const names[] = {target->row->label, target->row->device_id, target->row->backend,
                                     target->name};
        for (size_t j = 0; j < COUNT_OF(names); j++) {
            if (names[j][0] && index_add(&seen, KEY(names[j])) == labels.count)
                ARENA_PUSH(report->arena, labels.items, labels.count, names[j]);
            if ((!wanted || string_equal(names[j], wanted)) && reference_rank(target) > best) {
                best = reference_rank(target);
                report->reference = i;
            }
        }
    }
    return best > 0 || name_find("label", wanted, labels.items, labels.count, NULL, error) ||
           FAIL_IN(error, "--relative-to");
}

// Of the reference's panels with decals: `street`, which is the most like a game, if it was timed; and then
// the first with the most timed techniques.
static void choose_headline(Report *report) {
    size_t most = 0;
    for (size_t setting = 0; setting < report->setting_count; setting++) {
        const Panel *panel = report_panel(report, report->reference, setting);
        size_t score = panel->entries.count > 0;
        for (size_t i = 0; i < panel->entries.count; i++)
            score +=
                !row_is_baseline(panel->entries.items[i]->row) && entry_is_timed(panel->entries.items[i]);
        if (score > 1 && string_starts_with(report->settings[setting].name, "street/"))
            score += report->variants.count;
        if (report->settings[setting].row->decals == 0)
            score = MIN(score, 1);
        if (score > most) {
            most = score;
            report->headline = panel;
        }
    }
}

bool report_load(Arena *arena, Strings runs, const char *relative_to, Report *report, Error *error) {
    *report = (Report){.arena = arena, .documents = json_array(), .run_count = runs.count};
    if (!read_runs(report, runs, error))
        return false;
    classify(report);
    if (report->target_count * report->setting_count > MAX_PANELS)
        return FAIL(error, "%zu devices by %zu scenes is more than the limit of %d in one report",
                    report->target_count, report->setting_count, MAX_PANELS);
    name_targets(report);
    name_settings(report);
    fill_panels(report);
    if (report->entry_count == 0)
        return true;
    if (!choose_reference(report, relative_to, error))
        return false;
    choose_headline(report);
    return true;
}

void report_close(Report *report) {
    json_decref(report->documents);
}

const Panel *report_panel(const Report *report, size_t target, size_t setting) {
    return &report->panels[target * report->setting_count + setting];
}

const Entry *panel_entry(const Panel *panel, size_t variant) {
    for (size_t i = 0; i < panel->entries.count; i++)
        if (panel->entries.items[i]->variant == variant)
            return panel->entries.items[i];
    return NULL;
}

const Panel *panel_on_tile(const Report *report, const Panel *panel) {
    const Panel *best = NULL;
    int best_rank = 0;
    for (size_t target = 0; target < report->target_count; target++) {
        const Row *row = report->targets[target].row;
        const Panel *other = report_panel(report, target, panel->setting);
        const int rank =
            1 + (other == panel) + string_equal(row->gpu, report->targets[panel->target].row->gpu);
        if (string_equal(row->backend, "vulkan") && other->entries.count > 0 && rank > best_rank) {
            best = other;
            best_rank = rank;
        }
    }
    return best;
}

bool panel_has_times(const Panel *panel) {
    for (size_t i = 0; i < panel->entries.count; i++)
        if (entry_is_timed(panel->entries.items[i]))
            return true;
    return false;
}

Advice panel_advice(Arena *arena, const Panel *panel, const AdviceLimits *limits) {
    const Row **frames = ARENA_NEW(arena, const Row *, panel->entries.count);
    for (size_t i = 0; i < panel->entries.count; i++)
        frames[i] = panel->entries.items[i]->row;
    Advice advice;
    advise_workload(arena, frames, panel->entries.count, limits, &advice);
    return advice;
}

const Entry *panel_candidate(const Panel *panel, const Candidate *candidate) {
    size_t at = 0;
    while (panel->entries.items[at]->row != candidate->row)
        at++;
    return panel->entries.items[at];
}

bool entry_is_timed(const Entry *entry) {
    return entry && entry->row->time_ms > 0 && status_is_valid(entry->row->status);
}

const char *entry_detail(const Entry *entry, const char *key) {
    return json_string_value(json_object_get(entry->details, key));
}
