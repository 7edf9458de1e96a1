// What a driver's team needs beside the reduced scene: shaders, plan, pictures and a README.
#pragma once

#include "harness/run/case_result.h"
#include "scenes/excerpt/excerpt.h"

typedef struct BugReport {
    const Settings *settings;
    const Excerpt *whole, *reduced;
    const CaseResult *original, *last; // of those two
    ReferenceCache *references;        // of the reduced scene
    const SceneRequest *request;       // the sweeps with which that was loaded
} BugReport;

// Writes into settings->folder, and prints a summary.
bool bug_report_write(Arena *arena, const BugReport *report, Error *error);
// As in "1 decal, 2 triangles in 1 object, 0 point lights and 1 texture, at 8x8".
const char *excerpt_description(Arena *arena, const Excerpt *excerpt);
