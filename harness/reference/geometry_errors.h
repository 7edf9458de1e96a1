// How far a conforming device's geometry may be from the exact one. For one lane.
#pragma once

#include "harness/reference/receiver_sample.h"

// How far a device may move the triangle on screen near the sample, in pixels.
double snap_tolerance(const ShadingContext *context, const ScreenTriangle *triangle);
// The relative error of barycentric_quad_steps.
double quad_step_error(const ShadingContext *context, const ScreenTriangle *triangle, Real x, Real y);
// An interpolated uv, under the deviation.
UV deviating_uv(ShadingContext *context, const ScreenTriangle *triangle, UV uv);
// How far a device's depth for a triangle may be from the exact one.
double depth_error(const ShadingContext *context, const ScreenTriangle *triangle, double depth);

void receiver_sample_add_errors(const ShadingContext *context, ReceiverSample *receiver);
// A pixel's depth, under the deviation.
DepthTap deviating_tap(ShadingContext *context, int32_t x, int32_t y);
// How often the decal covers the sample, under the deviation.
uint32_t deviating_coverage(ShadingContext *context, uint32_t decal, const ReceiverSample *receiver);
