// A backend that draws nothing, and takes the time or has the mishap that a test gives it.
#pragma once

#include "support/techniques.h"

#include "harness/measure/timing.h"

typedef enum Mishap {
    MISHAP_NONE,
    MISHAP_CRASH,
    MISHAP_HANG,
    MISHAP_LOST,
    MISHAP_ERROR,
    MISHAP_UNSUPPORTED
} Mishap;

// The signal of a crash: the test framework catches the usual ones.
#define FAKE_CRASH_SIGNAL SIGTERM

typedef struct FakeCase {
    char letter; // goes into the log for each burst, and into every byte of its image
    Mishap mishap;
    size_t good_bursts; // before the mishap
    double pass_ms;     // for each render pass
    double wobble;      // every other burst takes longer by this share
    double stamp_ms;    // that each timestamp costs
    double stamp_share; // of the true time, that timestamps show
    const PipelineSet *pipeline_set;
    const View *view; // if set, each unit of its load adds FAKE_SYNTHETIC_LOAD_MS to the last render pass
    Text *log;        // may be null
    char timed_after[256];  // if set, every burst but the first fails unless this file exists
    double checked_penalty; // a share by which every frame after a checked one is slower
    bool checked;
    size_t bursts;
} FakeCase;

#define FAKE_SYNTHETIC_LOAD_MS 0.01

enum { MAX_FAKE_CASES = 4, FAKE_FIRST_WIDTH = 16 };

// A worker reads it from the file that its device is named after. It gives case i the pipelines that are
// FAKE_FIRST_WIDTH + i pixels wide.
typedef struct FakeDevice {
    Mishap opening;
    FakeCase cases[MAX_FAKE_CASES]; // with no pointers
} FakeDevice;

extern const Backend fake_backend;

// A loaded runner of a technique with two render passes. Free its arena afterwards.
void fake_runner(Fixture *f, FakeCase *fake, Runner *runner);
