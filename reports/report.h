// One HTML page over any number of runs, which needs no other file.
#pragma once

#include "base/text.h"

// Each run is a folder or a bare results.csv. `relative_to` is the label of the run that ratios are taken
// against, or null. Whole or not at all. The page names unfinished runs and absent shards, and
// `warns` puts them on standard error too.
bool report_write(const char *path, Strings runs, const char *relative_to, bool warns, Error *error);
