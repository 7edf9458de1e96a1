// Rows in the formats of trackers.
#pragma once

#include "reports/row.h"

typedef enum ExportFormat { EXPORT_CSV, EXPORT_GITHUB, EXPORT_BENCHER, EXPORT_FORMAT_COUNT } ExportFormat;

// CSV holds every row. The trackers get each valid time, named DEVICE_ID/CASE/PASS; where several runs have
// one name, the latest. Where different GPUs share a DEVICE_ID, each one's chip is added to it.
void export_rows(Rows rows, ExportFormat format, Text *out);
