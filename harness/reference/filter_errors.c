#include "harness/reference/filter_errors.h"

#include "harness/reference/storage.h"

// Four weights that are each a step off, and still sum to 1, move at most two steps of weight.
enum { WEIGHT_ERROR_STEPS = 2 };

static double weight_step(const DeviceErrors *errors) {
    return 1.0 / (1U << errors->precision->subtexel_bits);
}

double texel_shift(DeviceErrors *errors, Tolerance axis, uint32_t decal) {
    return decal_error_share(errors, axis, decal) * weight_step(errors);
}

// Vulkan, "Scale Factor Operation": each axis's scale may lie between its larger component and sqrt(2) times
// the sum of both. GL's range is inside that.
static double allowed_level(const Texture *texture, const Footprint *footprint, bool highest) {
    const UV *const axes[] = {footprint->along_x, footprint->along_y};
    double scale = 0;
    double largest = 0;
    for (size_t axis = 0; axis < 2; axis++) {
        const UV a = in_texels(texture, axes[axis][0]);
        const UV b = in_texels(texture, axes[axis][1]);
        const double most = sqrt(2) * MAX(a.u + a.v, b.u + b.v);
        largest = MAX(largest, most);
        scale = highest ? largest : fmax(scale, fmin(MAX(a.u, a.v), MAX(b.u, b.v)));
    }
    if (highest)
        return footprint->error < 1 ? log2(scale / (1 - footprint->error)) + MIP_STEP : MAX_TEXTURE_LEVELS;
    return log2(scale / (1 + footprint->error)) - MIP_STEP;
}

double deviating_level(DeviceErrors *errors, const Texture *texture, const Footprint *footprint, double ideal,
                       Tolerance mip, uint32_t decal) {
    const double top = highest_level(texture);
    const double share = decal_error_share(errors, mip, decal);
    if (share == 0)
        return ideal;
    const double limit = clamp(allowed_level(texture, footprint, share > 0), 0, top);
    const double level = ideal + (limit - ideal) * fabs(share);
    return errors->deviation->whole_mips ? clamp(round(level), MIN(ideal, limit), MAX(ideal, limit)) : level;
}

// A device may round each texel's weight, which moves the result in proportion to the contrast under it, and
// may filter at the precision of the texture's own format.
Texel deviating_texel(DeviceErrors *errors, const Texture *texture, Texel texel, const TexelRange *range,
                      uint32_t decal) {
    const Channels moved = (range->high - range->low) * (float)(WEIGHT_ERROR_STEPS * weight_step(errors));
    const V3 rgb_moved = {moved[0], moved[1], moved[2]};
    if (!texture_use_is_srgb(texture->use)) {
        const V3 shares = {decal_error_share(errors, TOLERANCE_FILTER_X, decal),
                           decal_error_share(errors, TOLERANCE_FILTER_Y, decal),
                           decal_error_share(errors, TOLERANCE_FILTER_Z, decal)};
        return (Texel){v3_add(texel.rgb, v3_mul(shares, v3_add(rgb_moved, v3_all(BYTE_STEP)))), texel.alpha};
    }
    const double share = error_share(errors, TOLERANCE_FILTER_COLOR);
    const double alpha = texel.alpha + error_share(errors, TOLERANCE_FILTER_ALPHA) * (moved[3] + BYTE_STEP);
    return (Texel){step_srgb(v3_add_scaled(texel.rgb, rgb_moved, share), share),
                   range->high[3] > 0 ? clamp(alpha, 0, 1) : 0};
}
