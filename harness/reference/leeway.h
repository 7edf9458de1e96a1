// The ways in which a conforming device may depart from exact arithmetic. The models take each as a number
// from -1 to 1: the share of the allowed error, which is 0 for the reference image. docs/conformance.md gives
// the source of every size.
#pragma once

#include "harness/reference/vector.h"

typedef enum Leeway {
    // Vertices snap to the sub-pixel grid, which moves everything that is interpolated between them.
    LEEWAY_SNAP_X,
    LEEWAY_SNAP_Y,
    LEEWAY_CUT_U, // interpolation over a sliver that clipping left
    LEEWAY_CUT_V,
    LEEWAY_DEPTH,        // of the whole neighbourhood
    LEEWAY_DEPTH_STEP_X, // between neighbouring columns
    LEEWAY_DEPTH_STEP_Y,
    LEEWAY_SIDE_X, // which neighbour wins a near tie
    LEEWAY_SIDE_Y,
    LEEWAY_NORMAL_X, // arithmetic, in the receiver's normal
    LEEWAY_NORMAL_Y,
    LEEWAY_NORMAL_Z,
    // These can differ from one decal to the next.
    LEEWAY_BOX,         // either side of a box's face
    LEEWAY_ANGLE,       // either side of a hard angle clip
    LEEWAY_SEAM,        // a clipped decal covers a sample on its edge never or twice
    LEEWAY_BLEND_ALPHA, // a blend into a fixed-point target may round its factor
    LEEWAY_MIP_DECAL_COLOR,
    LEEWAY_MIP_DECAL_NORMAL,
    LEEWAY_FILTER_X, // the rounding of a filtered normal, which each decal turns its own way
    LEEWAY_FILTER_Y,
    LEEWAY_FILTER_Z,
    LEEWAY_TEXEL_U, // filter weights have few bits
    LEEWAY_TEXEL_V,
    // These cannot, or one direction is the worst for all.
    LEEWAY_TEXEL_W,
    LEEWAY_MIP_COLOR,
    LEEWAY_MIP_NORMAL,
    LEEWAY_MIP_MATERIAL,
    LEEWAY_FILTER_COLOR, // the rounding of a filtered value
    LEEWAY_FILTER_ALPHA,
    LEEWAY_STORE_BASE, // the rounding of each write to an attachment
    LEEWAY_STORE_SHARE,
    LEEWAY_STORE_NORMAL_X,
    LEEWAY_STORE_NORMAL_Y,
    LEEWAY_STORE_NORMAL_Z,
    LEEWAY_STORE_METALLIC,
    LEEWAY_STORE_SPECULAR,
    LEEWAY_STORE_ROUGHNESS,
    LEEWAY_STORE_LIGHT,
    LEEWAY_ARITHMETIC, // in lighting
    LEEWAY_COUNT,
    FIRST_DECAL_LEEWAY = LEEWAY_BOX,
    LAST_DECAL_LEEWAY = LEEWAY_TEXEL_V,
} Leeway;

// What the device says of itself.
typedef struct Precision {
    uint32_t subpixel_bits, subtexel_bits, mip_bits;
} Precision;

#define NO_DECAL UINT32_MAX

typedef struct Deviation {
    float shares[LEEWAY_COUNT];
    // One decal may depart from the others in one leeway.
    uint32_t odd_decal;
    Leeway odd_leeway;
    float odd_share;
    bool odd_onward; // and so do all that apply after it
    bool whole_mips; // a moved mip level goes to the nearest whole one, where filtering has its corners
} Deviation;

// Relative error of a depth or position after the transform, clipping and interpolation in floats.
#define FLOAT_ERROR 0x1p-20
// Absolute error of a unit vector's component or of a cosine.
#define DIRECTION_ERROR 0x1p-13
// Relative error of a light's contribution.
#define LIGHTING_ERROR 0x1p-10
// One step of a half float, relative to its value.
#define HALF_STEP 0x1p-10
#define BYTE_STEP (1.0 / 255)
