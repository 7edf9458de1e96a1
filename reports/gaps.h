// What results lack of the cases that their runs set out to record.
#pragma once

#include "reports/row.h"

// A phrase for each unfinished run and each set of shards with some absent. Rows that do not give
// `planned_cases` or `shard_count` cannot show either.
Strings rows_find_gaps(Arena *arena, Rows rows);
