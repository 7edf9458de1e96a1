// What writing to an attachment does to a value: it is clamped to the format's range, and may round to either
// neighbouring level. The reference image itself is not rounded.
#pragma once

#include "harness/reference/tolerance.h"

// The width of the sRGB level at a linear value: the slope of the decoding curve, 2.4 / 1.055 x value^(7/12).
// Square roots give the power 9/16, which is wider by 13% at most, in the darkest levels.
static inline Real srgb_step_at(Real linear) {
    const Real root = real_sqrt(saturate(linear));
    return at_least(2.4 / 1.055 * root * real_sqrt(real_sqrt(real_sqrt(root))), 1 / 12.92) * BYTE_STEP;
}

// Moves a linear colour by a share of one sRGB level.
static inline V3 step_srgb(V3 color, double share) {
    if (share == 0)
        return color;
    const V3 step = {srgb_step_at(color.x), srgb_step_at(color.y), srgb_step_at(color.z)};
    return v3_saturate(v3_add_scaled(color, step, share));
}

static inline V3 store_base(DeviceErrors *errors, V3 base) {
    return step_srgb(v3_saturate(base), error_share(errors, TOLERANCE_STORE_BASE));
}

// Three channels with a tolerance each, from `first`.
static inline V3 store_unorm(DeviceErrors *errors, V3 value, Tolerance first, double step) {
    return v3_saturate(v3_add_scaled(value, error_shares(errors, first), step));
}

// A fixed-point target clamps what is blended into it, too.
static inline V3 light_source(bool fixed_point, V3 light) {
    return fixed_point ? v3_saturate(light) : light;
}

static inline V3 store_light(DeviceErrors *errors, bool fixed_point, V3 light) {
    const double share = error_share(errors, TOLERANCE_STORE_LIGHT);
    return fixed_point ? step_srgb(v3_saturate(light), share) : v3_scale(light, 1 + share * HALF_STEP);
}

// Porter and Duff's "over", premultiplied.
static inline V3 blend_over(V3 under, V3 premultiplied, Real alpha) {
    return v3_add_scaled(premultiplied, under, 1 - alpha);
}

// under x mix(1, colour, alpha)
static inline V3 blend_stain(V3 under, V3 premultiplied, Real alpha) {
    return v3_mul(under, v3_add(premultiplied, v3_all(1 - alpha)));
}
