#pragma once

#include "base/process.h"
#include "harness/measure/timing.h"

#define AUDIT_TIMEOUT_SECONDS 120.0

// Which timer a device deserves. Opens it in a process of its own.
bool audit_device(const DeviceInfo *device, double timeout_seconds, Audit *audit, Error *error);

extern const Query audit_query;
