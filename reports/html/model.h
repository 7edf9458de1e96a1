// The runs of a report, arranged by device, workload and technique.
#pragma once

#include "reports/advice/advice.h"
#include "reports/played_frames.h"

#include <jansson.h>

// One case of one run.
typedef struct Entry {
    size_t id; // its place among all entries
    Case item;
    const Row *row;                  // the frame row
    size_t target, setting, variant; // places in the report's lists
    const char *folder;              // of its run
    const json_t *run;               // its run's run.json, or null
    const json_t *details;           // its object in that, or null
    FrameRows frames;                // its part of frames.csv
} Entry;

typedef struct Entries {
    const Entry **items;
    size_t count;
} Entries;

// A device under one backend, driver and label: a column when devices stand side by side.
typedef struct Target {
    const Row *row;
    const char *device; // its name without the backend
    const char *name;
    bool timed;
    bool cpu_timer;
} Target;

// A scene at one size and decal count, with one workload hash.
typedef struct Setting {
    const Row *row;
    const char *name;
} Setting;

// The techniques that ran on one target in one setting; of several runs, the latest.
typedef struct Panel {
    size_t target, setting;
    Entries entries;
} Panel;

typedef struct Report {
    Arena *arena;
    json_t *documents; // keeps every run.json alive
    size_t run_count;
    Strings gaps; // unfinished runs and absent shards
    Entry *entries;
    size_t entry_count;
    Entries current; // those in panels
    Target *targets;
    size_t target_count;
    Setting *settings;
    size_t setting_count;
    Strings variants;
    Panel *panels;         // target by target, with a panel for every setting; many are empty
    size_t reference;      // the target that ratios are taken against
    const Panel *headline; // the panel that the page opens on
} Report;

// The report must be closed whether or not this succeeds.
bool report_load(Arena *arena, Strings runs, const char *relative_to, Report *report, Error *error);
void report_close(Report *report);

const Panel *report_panel(const Report *report, size_t target, size_t setting);
// Null if the panel lacks it.
const Entry *panel_entry(const Panel *panel, size_t variant);
// The panel that holds this one's on-tile plans: a Vulkan one of its setting, on its device if possible.
// Null if there is none.
const Panel *panel_on_tile(const Report *report, const Panel *panel);

bool panel_has_times(const Panel *panel);
// With no candidate if the panel holds only baselines.
Advice panel_advice(Arena *arena, const Panel *panel, const AdviceLimits *limits);
const Entry *panel_candidate(const Panel *panel, const Candidate *candidate);

// Whether it has a valid time. The entry may be null.
bool entry_is_timed(const Entry *entry);
// A string from run.json, or null.
const char *entry_detail(const Entry *entry, const char *key);
