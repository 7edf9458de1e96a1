// A run's folder. It is saved as the run goes, each file whole or not at all, so that a run which is killed
// can be read and resumed.
#pragma once

#include "harness/measure/rates.h"
#include "harness/run/settings.h"
#include "reports/played_frames.h"
#include "reports/samples.h"

#include <jansson.h>

typedef struct Record {
    Arena *arena;
    const Settings *settings;
    Row common;        // the columns that every row of the run shares
    size_t case_count; // when it is finished
    Rows rows;
    Samples samples;
    FrameRows frames;
    json_t *run; // run.json
    double saved_at;
} Record;

// Reads the folder if the run is resumed, and refuses to overwrite one unasked. Writes nothing.
// The record must be closed, even after a failure.
bool record_open(Arena *arena, const Settings *settings, const Selection *selection, Batches batches,
                 Record *record, Error *error);
void record_close(Record *record);

// The case's frame row from an earlier part of a resumed run, or null.
const Row *record_earlier_row(const Record *record, const Device *device, const char *name);
// Takes out all that it holds of the batch's cases, so that they can be recorded again.
void record_forget(Record *record, const Batch *batch);
// The column `layers`.
const char *record_layers(const Record *record, const Device *device);
// Notes the device in run.json; `audit` is null if nothing is timed.
void record_device(Record *record, const Device *device, const Audit *audit);
// Adds them to the device's entry.
void record_rates(Record *record, const Device *device, const Rates *rates);
// What an earlier part of this run found of the device's timer.
bool record_earlier_audit(const Record *record, const Device *device, Audit *audit);

// All but the first save are skipped while the last is fresh.
bool record_save(Record *record, Error *error);
// Saves, and writes what is made from the results: JUnit, suggested expectations and the report.
bool record_finish(Record *record, Error *error);
