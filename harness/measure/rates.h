// A device's peak rates, each from a frame that leans on one unit alone.
#pragma once

#include "base/process.h"
#include "harness/measure/timing.h"

// All are per second, and NAN where the device lacks the format.
typedef struct Rates {
    double fill[FORMAT_COUNT], blend[FORMAT_COUNT]; // pixels
    double texture;                                 // bilinear fetches
    double arithmetic;                              // multiply-adds
    double triangles;                               // indexed, depth only, and too small to cover anything
} Rates;

// Opens the device in a process of its own.
bool rates_measure(const DeviceInfo *device, Timer timer, Rates *rates, Error *error);

extern const Query rates_query;
