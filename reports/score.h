// One number for a device and backend: the geometric mean of the frames a second of a fixed list of cases.
#pragma once

#include "reports/row.h"

// It rises with any change to the list, or to a scene or shader in it. tests/reports/test_score.c holds it
// to that.
enum { SCORE_VERSION = 1 };

enum { SCORE_WIDTH = 1920, SCORE_HEIGHT = 1080, SCORE_PART_COUNT = 4, SCORE_PART_TECHNIQUES = 2 };

// The list is every technique of every part, on every scene.
typedef struct ScorePart {
    const char *name;
    const char *techniques[SCORE_PART_TECHNIQUES];
} ScorePart;

extern const ScorePart score_parts[SCORE_PART_COUNT];
extern const char *const score_scenes[]; // null-terminated

typedef struct Score {
    const Row *row;                 // one of its rows, for the device; null if there is none
    double value;                   // NAN if a case is wrong or missing
    double parts[SCORE_PART_COUNT]; // likewise
    Strings problems;               // it is valid if there are none
    double *loops;                  // each loop's value, from the first, which is `value`
    size_t loop_count;
} Score;

// From the rows of one run of the list, on one device and backend.
Score score_of_rows(Arena *arena, Rows rows);
// Adds a later run of the list. Its problems become the score's.
void score_add_loop(Arena *arena, Score *score, const Score *loop);
// The worst loop over the best; NAN with one loop.
double score_stability(const Score *score);

void score_print(const Score *score, Text *out);
void score_print_json(const Score *score, Text *out);
