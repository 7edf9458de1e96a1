// How a run treats its cases.
#pragma once

#include "harness/run/cases.h"
#include "harness/tiler/tiler.h"
#include "reports/expectations.h"

typedef enum TimerChoice { TIMER_BY_AUDIT, TIMER_ALWAYS_CPU } TimerChoice;

typedef struct Settings {
    bool timed; // `run`, not `check`
    bool quiet; // prints no summary, and leaves failed cases to the caller
    const char *folder;
    bool resume, overwrite;
    bool keeps_all_images;
    bool warns_of_scenes; // the conformance scenes are odd on purpose
    const char *label;
    Strings command_line;

    bool validate;
    Faults faults;
    Strings fault_names;
    bool tries_faults; // see fault_trial.h
    Expectations expectations;
    Strings expectation_paths;
    double timeout_seconds;
    bool timeout_given;
    Tiler tiler;

    TimerChoice timer;
    bool times_passes;
    bool floors;
    uint32_t fixed_rounds;
    uint32_t processes; // 0 for the device's default
    double seconds_per_case;
} Settings;
