#pragma once

#include "base/process.h"
#include "harness/measure/timing.h"

// Which timer a device deserves. Opens it in a process of its own.
bool audit_device(const DeviceInfo *device, Audit *audit, Error *error);

extern const Query audit_query;
