// One row of results.csv: a render pass of a case, or the whole case when `pass` is "frame".
#pragma once

#include "base/text.h"

enum { RESULTS_FORMAT = 1 };

typedef enum Status {
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_SKIP,
    STATUS_XFAIL,
    STATUS_XPASS,
    STATUS_CRASH,
    STATUS_TIMEOUT,
    STATUS_UNCHECKED,
    STATUS_COUNT,
} Status;

// Fields are named for their columns (docs/results.md). Strings are never null, and a number that was not
// measured is NAN.
typedef struct Row {
    const char *version, *started, *label;
    double shard, shard_count; // --shard's two numbers
    double planned_cases;      // how many cases the run, or this shard of it, set out to record
    const char *processor, *layers,
        *overrides; // the last two say "none"; "" is a run that did not record them
    const char *vendor, *device, *device_id, *driver, *backend;
    const char *pci_id;      // "0xVENDOR:0xDEVICE", where the API tells
    const char *device_type; // "hardware" or "software"
    const char *case_name, *scene, *technique, *options, *pass;
    const char *baseline; // the name of the case that decal_ms is taken against
    double width, height, decals;
    double coverage;  // the sweep's value, if one was asked for
    double triangles; // in the scene
    double lights;    // its point lights
    const char *workload, *scene_hash, *revision;
    Status status;
    const char *timer;
    double samples, time_ms, time_low_ms, time_high_ms;
    double processes;         // how many the rounds came from
    double spread_ms;         // by how much separate processes differ, if there were several
    const char *timing_flags; // any of "noisy drift throttled cpu-bound unsettled unrepeatable"
    double decal_ms, decal_low_ms, decal_high_ms;
    double decals_in_view, decals_drawn;
    double cpu_ms;
    double frames, time_p99_ms, time_max_ms, cpu_max_ms, upload_bytes; // of a timeline
    double decal_build_ms, decal_cache_bytes; // of meshes or hulls: to make one, and to hold them all
    double clock_mhz, memory_clock_mhz, temperature_c, power_w; // from the device's sensors
    double floor_ms;
    const char *bound_by;
    double vertices, vs_invocations, fs_invocations;
    double load_bytes, store_bytes, sampled_bytes;
    const char *tiler;
    double tile_model; // the version of the formulas behind geometry_bytes and texture_bytes
    double geometry_bytes, texture_bytes, memory_bytes;
    double bad_pixels, doubt_pixels, decal_pixels, decal_doubt_pixels;
    double flip, flip_decals;
    const char *note;
    const char *gpu; // no column: see rows_name_gpus. It is device_id, with the chip if two GPUs share that
} Row;

typedef struct Rows {
    Row *items;
    size_t count;
} Rows;

// Empty strings and NAN throughout.
Row row_blank(void);
const char *status_name(Status status);
// Whether it makes a run exit 1: fail, xpass, crash and timeout.
bool status_fails_run(Status status);
// Whether the case ran and its image was not found wrong, so that its figures count.
bool status_is_valid(Status status);
bool row_is_frame(const Row *row);
bool row_is_software(const Row *row);
// Whether the technique kept fewer decals than were in view. Ask a frame row.
bool row_dropped_decals(const Row *row);

// Whether it has this word among its timing flags.
bool row_is_flagged(const Row *row, const char *flag);
// Whether two rows of one case drew the same scene: from the same bytes, or from files that mean the same.
bool rows_share_workload(const Row *a, const Row *b);
// Whether their geometry_bytes and texture_bytes come from the same formulas.
bool rows_share_tile_model(const Row *a, const Row *b);

// The rows of one case on one device.
// How the note of a compute pass's row begins.
#define COMPUTE_PASS_NOTE "a compute pass"

typedef struct Case {
    const Row *frame;
    const Row **passes; // without the frame row, in the order in which they ran
    size_t pass_count;
} Case;

typedef struct Cases {
    Case *items;
    size_t count;
} Cases;

// Groups rows by label, start, device, driver and case, in the order in which they begin. Pass rows that have
// no frame row are left out.
Cases cases_from_rows(Arena *arena, Rows rows);
// Null if the case has no such pass.
const Row *case_pass(const Case *item, const char *pass);
// NAN if it has no depth prepass of its own.
double case_prepass_vertices(const Case *item);

// Modelled bytes of a frame on a tiler: attachments, geometry and textures together. NAN if not modelled.
double row_tile_bytes(const Row *row);
// The technique as the case's name has it, with the options that were asked for.
const char *row_variant(const Row *row);
// The case's name without its backend and technique: "SCENE/WxH/DECALS".
const char *row_setting(Arena *arena, const Row *row);
