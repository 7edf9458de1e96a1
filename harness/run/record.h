// A run's folder. It is saved as the run goes, each file whole or not at all, so that a run which is killed
// can be read and resumed.
#pragma once

#include "harness/measure/timing.h"
#include "harness/run/settings.h"
#include "reports/samples.h"

#include <jansson.h>

typedef struct Record {
    Arena *arena;
    const Settings *settings;
    const char *started;
    Rows rows;
    Samples samples;
    json_t *run; // run.json
    double saved_at;
} Record;

// Reads the folder if the run is resumed, and refuses to overwrite one unasked. Writes nothing.
// The record must be closed, even after a failure.
bool record_open(Arena *arena, const Settings *settings, const Selection *selection, Batches batches,
                 Record *record, Error *error);
void record_close(Record *record);

bool record_has_case(const Record *record, const Device *device, const char *name);
// Notes the device in run.json; `audit` is null if nothing is timed.
void record_device(Record *record, const Device *device, const Audit *audit);
// What an earlier part of this run found of the device's timer.
bool record_earlier_audit(const Record *record, const Device *device, Audit *audit);

// The first save makes the folder. Later ones are skipped while the last is fresh.
bool record_save(Record *record, Error *error);
// Saves, and writes what is made from the results: JUnit, suggested expectations and the report.
bool record_finish(Record *record, Error *error);
