// How far a conforming device's geometry may be from the exact one. For one lane.
#pragma once

#include "harness/reference/tolerance.h"
#include "harness/reference/visibility.h"

// A decal mesh's bias, with its own error, in units of its triangle's depth error.
#define DEPTH_BIAS_REACH 4.0

// How far a device may move the triangle on screen near the sample, in pixels.
double snap_tolerance(const SampleLocation *at, const DeviceErrors *errors, const ScreenTriangle *triangle);
// The relative error of barycentric_quad_steps.
double quad_step_error(const DeviceErrors *errors, const ScreenTriangle *triangle, Real x, Real y);
// An interpolated uv, under the deviation.
UV deviating_uv(const SampleLocation *at, DeviceErrors *errors, const ScreenTriangle *triangle, UV uv);
// How far a device's depth for a triangle may be from the exact one.
double depth_error(const SampleLocation *at, const DeviceErrors *errors, const ScreenTriangle *triangle,
                   double depth);
// The part of that which can differ between neighbouring pixels of one triangle, which a device may have cut
// up.
double depth_noise(const SampleLocation *at, const DeviceErrors *errors, const ScreenTriangle *triangle,
                   double depth);

// How far the point under a sample may be off.
typedef struct PositionError {
    V3 along_ray;
    double sideways;
    bool on_edge; // of its triangle, within snapping; or so near the near plane that a biased decal mesh is
                  // cut
} PositionError;

PositionError position_error(const SampleLocation *at, const DeviceErrors *errors,
                             const ScreenTriangle *triangle);
// How often the decal covers the point, under the deviation. Only a `clipped` decal can cover it twice.
uint32_t deviating_coverage(DeviceErrors *errors, const DecalBox *box, uint32_t decal, V3 point,
                            const PositionError *position, bool clipped);
