// For tests of real runs, on Mesa's software devices.
#pragma once

#include "support/scenes.h"

#include "base/image.h"
#include "reports/results.h"

// Writes tiny.json: 32x24 pixels, and a floor of two triangles under two overlapping decals.
void write_tiny_scene(Fixture *f);
// The start of a command, with the driver limited in the `ways` of tests/limited_driver.
const char *limited_decalbench(Fixture *f, const char *ways);
// Of a folder or a file in the scratch folder.
Rows read_rows(Fixture *f, const char *run);
Image read_image(Fixture *f, const char *name);
// Exactly one row must match.
const Row *find_row(Rows rows, const char *case_glob, const char *pass);
size_t count_cases(Rows rows, Status status);
// Equal in every column but the start time.
void assert_same_rows(Fixture *f, Rows actual, Rows expected);
