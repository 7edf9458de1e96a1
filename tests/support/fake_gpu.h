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
    double stamp_share; // of the true time, that timestamps show
    const PipelineSet *pipeline_set;
    const View *view;        // if set, each unit of its ballast adds FAKE_BALLAST_MS to the last render pass
    Text *log;               // may be null
    const char *timed_after; // if set, a timed burst fails unless this file exists
    size_t bursts;
} FakeCase;

#define FAKE_SYNTHETIC_LOAD_MS 0.01

// Pass the address of `info` as the device. Each case needs a program of its own.
typedef struct FakeDevice {
    DeviceInfo info;
    Mishap opening;
    FakeCase *cases;
} FakeDevice;

extern const Backend fake_backend;

// A loaded runner of a technique with two render passes. Free its arena afterwards.
void fake_runner(Fixture *f, FakeCase *fake, Runner *runner);
