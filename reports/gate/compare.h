// The CI gate: a verdict on every case of two runs. docs/gate.md gives the rules.
#pragma once

#include "reports/gate/thresholds.h"

// From worst to best, as they are listed.
typedef enum Verdict {
    VERDICT_FAILED, // a wrong image, crash or time-out
    VERDICT_MISSING,
    VERDICT_SLOWER,
    VERDICT_GREW, // in a metric other than a time
    VERDICT_INCONCLUSIVE,
    VERDICT_FASTER,
    VERDICT_NEW,
    VERDICT_LEFT_OUT,
    VERDICT_SAME,
    VERDICT_COUNT,
} Verdict;

// How one row's time moved, in percent of the base time. NAN where unknown.
typedef struct Change {
    const char *pass;
    Verdict verdict;
    double base_ms, new_ms;
    double percent, low, high; // with its 95% interval
    double detectable;         // the smallest change that would have been called slower
} Change;

typedef struct Judgement {
    const Case *base, *next; // either may be null
    Verdict verdict;
    Change frame;
    Change moved; // the pass that explains the verdict; its name is null if none does
    Text notes;
} Judgement;

typedef struct GateOptions {
    Thresholds thresholds;
    bool strict;
    bool allow_devices, allow_backends, allow_workloads;
} GateOptions;

typedef struct Comparison {
    Judgement *items;
    size_t count;
    size_t totals[VERDICT_COUNT];
    Strings causes;   // differences between the runs that may explain a change
    Strings warnings; // what the verdicts do not cover
    bool strict;
} Comparison;

// Fails if the runs cannot be compared, or if no case of them could be.
bool compare_runs(Arena *arena, Rows base, Rows next, const GateOptions *options, Comparison *comparison,
                  Error *error);

const char *verdict_name(Verdict verdict);
bool verdict_fails(Verdict verdict, bool strict);
bool comparison_passes(const Comparison *comparison);
// Whether it shows neither a fault nor that there is none: cases are missing or inconclusive, and none worse.
bool comparison_is_undecided(const Comparison *comparison);
// As in "1 slower, 3 same".
const char *comparison_totals(Arena *arena, const Comparison *comparison);
// The new run's frame row, or else the base's.
const Row *judgement_row(const Judgement *judgement);
