// The ways in which a conforming device may depart from exact arithmetic. The models take each as a number
// from -1 to 1: the share of the allowed error, which is 0 for the reference image. docs/conformance.md gives
// the source of every size.
#pragma once

#include "harness/reference/coverage.h"

typedef enum Tolerance {
    // Vertices snap to the sub-pixel grid, which moves everything that is interpolated between them.
    TOLERANCE_SNAP_X,
    TOLERANCE_SNAP_Y,
    TOLERANCE_CUT_U, // interpolation over a sliver that clipping left
    TOLERANCE_CUT_V,
    TOLERANCE_DEPTH,        // of the whole neighbourhood
    TOLERANCE_DEPTH_STEP_X, // between neighbouring columns
    TOLERANCE_DEPTH_STEP_Y,
    TOLERANCE_SIDE_X, // which neighbour wins a near tie
    TOLERANCE_SIDE_Y,
    TOLERANCE_NORMAL_X, // arithmetic, in the receiver's normal
    TOLERANCE_NORMAL_Y,
    TOLERANCE_NORMAL_Z,
    // These can differ from one decal to the next.
    TOLERANCE_BOX,         // either side of a box's face
    TOLERANCE_ANGLE,       // either side of a hard angle clip
    TOLERANCE_SEAM,        // a clipped decal covers a sample on its edge never or twice
    TOLERANCE_BLEND_ALPHA, // a blend into a fixed-point target may round its factor
    TOLERANCE_MIP_DECAL_COLOR,
    TOLERANCE_MIP_DECAL_NORMAL,
    TOLERANCE_MIP_DECAL_MATERIAL,
    TOLERANCE_FILTER_X, // the rounding of a filtered normal, which each decal turns its own way
    TOLERANCE_FILTER_Y,
    TOLERANCE_FILTER_Z,
    TOLERANCE_TEXEL_U, // filter weights have few bits
    TOLERANCE_TEXEL_V,
    // These cannot, or one direction is the worst for all.
    TOLERANCE_TEXEL_W,
    TOLERANCE_MIP_COLOR,
    TOLERANCE_MIP_NORMAL,
    TOLERANCE_MIP_MATERIAL, // and of the emissive map
    TOLERANCE_FILTER_COLOR, // the rounding of a filtered value
    TOLERANCE_FILTER_ALPHA,
    TOLERANCE_STORE_BASE, // the rounding of each write to an attachment
    TOLERANCE_STORE_SHARE,
    TOLERANCE_STORE_NORMAL_X,
    TOLERANCE_STORE_NORMAL_Y,
    TOLERANCE_STORE_NORMAL_Z,
    TOLERANCE_STORE_METALLIC,
    TOLERANCE_STORE_SPECULAR,
    TOLERANCE_STORE_ROUGHNESS,
    TOLERANCE_STORE_LIGHT,
    TOLERANCE_ARITHMETIC, // in lighting
    TOLERANCE_COUNT,
    FIRST_DECAL_TOLERANCE = TOLERANCE_BOX,
    LAST_DECAL_TOLERANCE = TOLERANCE_TEXEL_V,
} Tolerance;

// No more bits of a filter weight are counted on, whatever a device claims.
enum { MAX_WEIGHT_BITS = 8 };

// What the device says of itself, up to SUBPIXEL_BITS and MAX_WEIGHT_BITS.
typedef struct Precision {
    uint32_t subpixel_bits, subtexel_bits;
} Precision;

#define NO_DECAL UINT32_MAX

typedef struct Deviation {
    float shares[TOLERANCE_COUNT];
    // One decal may depart from the others in one tolerance.
    uint32_t lone_decal;
    Tolerance lone_tolerance;
    float lone_share;
    bool lone_onward; // and so do all that apply after it
    bool whole_mips;  // a moved mip level goes to the nearest whole one, where filtering has its corners
} Deviation;

// Relative error of a depth or position after the transform, clipping and interpolation in floats.
#define FLOAT_ERROR 0x1p-20
// Absolute error of a unit vector's component or of a cosine.
#define DIRECTION_ERROR 0x1p-13
// Relative error of a light's contribution.
#define LIGHTING_ERROR 0x1p-10
// One step of a half float, relative to its value.
#define HALF_STEP 0x1p-10
// One step of a mip level's fraction. The Vulkan CTS allows 4 bits, whatever a device claims.
#define MIP_STEP 0x1p-4
#define BYTE_STEP (1.0 / 255)

// The errors of one evaluation, and which of them it met. All zero for the reference image.
typedef struct DeviceErrors {
    const Precision *precision;
    const Deviation *deviation; // null for none
    uint64_t consulted;         // a bit for each tolerance that was read
    uint64_t branches;          // a hash of the discontinuous choices that were made
} DeviceErrors;

_Static_assert(TOLERANCE_COUNT <= 64, "a set of tolerances is one word");

static inline bool deviates(const DeviceErrors *errors) {
    return ONE_LANE && errors->deviation;
}

static inline double error_share(DeviceErrors *errors, Tolerance tolerance) {
    if (!deviates(errors))
        return 0;
    errors->consulted |= 1ULL << tolerance;
    return errors->deviation->shares[tolerance];
}

// For the tolerances of one decal; `decal` is NO_DECAL for a receiver's textures.
static inline double decal_error_share(DeviceErrors *errors, Tolerance tolerance, uint32_t decal) {
    const double share = error_share(errors, tolerance);
    const Deviation *deviation = errors->deviation;
    if (!deviates(errors) || decal == NO_DECAL || deviation->lone_tolerance != tolerance)
        return share;
    return decal == deviation->lone_decal || (deviation->lone_onward && decal > deviation->lone_decal)
               ? deviation->lone_share
               : share;
}

// Three tolerances that follow one another.
static inline V3 error_shares(DeviceErrors *errors, Tolerance first) {
    return v3_of((Uniform3){error_share(errors, first), error_share(errors, first + 1),
                            error_share(errors, first + 2)});
}

static inline void trace_branch(DeviceErrors *errors, uint64_t choice) {
    // The multiplier is 2^64 over the golden ratio (Fibonacci hashing).
    if (deviates(errors))
        errors->branches = (errors->branches + choice + 1) * 0x9E3779B97F4A7C15ULL;
}

// One step of the sub-pixel grid, in pixels.
static inline double subpixel_step(const DeviceErrors *errors) {
    return errors->precision ? 1.0 / (1U << errors->precision->subpixel_bits) : 0;
}
