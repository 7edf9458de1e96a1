// Which technique to ship. The terminal, the JSON and the report all take their answer from here;
// docs/advise.md gives the rule.
#pragma once

#include "reports/row.h"

#include <math.h>

typedef enum GameRenderer { GAME_FORWARD, GAME_DEFERRED, GAME_MOBILE, GAME_ANY_RENDERER } GameRenderer;

extern const char *const game_renderer_names[GAME_ANY_RENDERER];

typedef struct AdviceLimits {
    GameRenderer renderer;
    double max_flip;   // mean FLIP on decals
    double max_cpu_ms; // INFINITY for no limit
} AdviceLimits;

#define DEFAULT_ADVICE_LIMITS ((AdviceLimits){GAME_ANY_RENDERER, 0.05, INFINITY})

// How many decals fit in a budget.
typedef enum FitKind {
    FIT_UNKNOWN,
    FIT_MEASURED,
    FIT_INTERPOLATED,
    FIT_AT_LEAST,   // the largest count that was measured still fits
    FIT_FEWER_THAN, // the smallest does not
    FIT_DROPS,      // with more, the technique drops decals before it runs out of time
} FitKind;

typedef struct Fit {
    FitKind kind;
    double decals;
} Fit;

typedef struct Candidate {
    const Row *row;      // its frame row
    const char *why_not; // null if it is eligible
    bool suits_renderer;
    bool tied; // eligible, and within noise of the best, which is not tied with itself
    Fit fit;   // left for a budget to fill in
} Candidate;

// For one workload on one device and backend. Each winner is null if nothing is eligible.
typedef struct Advice {
    Candidate *candidates; // never empty; the eligible first, each part by rising cost
    size_t count;
    const Candidate *best;     // the least time_ms + cpu_ms
    const Candidate *closest;  // the least FLIP on decals
    const Candidate *leanest;  // the fewest vertices
    const Candidate *lightest; // the fewest modelled bytes on a tiler
} Advice;

typedef struct AdviceList {
    Advice *items;
    size_t count;
} AdviceList;

// From the frame rows of one workload, baselines included. False if they are all baselines.
bool advise_workload(Arena *arena, const Row *const *frames, size_t count, const AdviceLimits *limits,
                     Advice *advice);
// For every workload, device and backend, in the rows' order. Of a case that ran twice, the later counts.
AdviceList advise_rows(Arena *arena, Rows rows, const AdviceLimits *limits);
// Fails if the rows hold no technique, or lack the figures that advice needs.
bool advice_check_figures(AdviceList list, Error *error);

// time_ms + cpu_ms.
double candidate_cost_ms(const Candidate *candidate);
bool row_is_baseline(const Row *row);
// The renderer that a technique's frame row belongs to, by its baseline.
GameRenderer row_game_renderer(const Row *row);
