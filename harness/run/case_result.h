// A finished case on its way into the record: judged, costed, and turned into rows.
#pragma once

#include "harness/conformance/reference_cache.h"
#include "harness/conformance/verdict.h"
#include "harness/measure/rates.h"
#include "harness/run/record.h"
#include "harness/run/worker.h"

// The longest side of the pictures that every case keeps.
enum { THUMBNAIL_SIDE = 640 };

typedef struct CaseResult {
    const Batch *batch;
    const BatchCase *which;
    const Task *task;
    Timer timer;
    const Rates *rates; // null if there are to be no floors

    // Set by judge_case.
    Status status;
    const char *reason;
    const CachedReference *reference; // null if it has no model, or did not run
    const CachedReference *ideal;     // null if it did not run
    const Image *image;               // the one that failed, if any did
    Verdict verdict;
    double flip, flip_decals;
    Image flip_map; // at a thumbnail's size

    double least_spread; // as a share of a time; from process_spread_floor
} CaseResult;

// Checks its images and scores their fidelity.
bool judge_case(Arena *arena, ReferenceCache *references, CaseResult *judged, Error *error);

// The columns that say which case it is and where it ran.
Row identity_row(const Record *record, const Batch *batch, const BatchCase *which,
                 const PipelineSet *pipeline_set);
// Adds its rows and samples. `baseline` may be null.
void record_rows(Record *record, const CaseResult *judged, const CaseResult *baseline);
// Writes the images of a batch's listed cases, and adds their entries to run.json.
bool record_artifacts(Record *record, const CaseResult *judged, size_t count, Error *error);
// The command that checks this one case again, on this machine.
const char *repeat_command(Arena *arena, const Settings *settings, const Batch *batch,
                           const BatchCase *which);
