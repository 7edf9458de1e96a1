// The options that the renderer or the reference knows by name. Each one's first value is its default.
#pragma once

#include "base/text.h"

typedef enum Option {
    OPTION_ACTIONS,
    OPTION_BATCH,
    OPTION_BINNING,
    OPTION_BOUNDS,
    OPTION_CLIP,
    OPTION_ENCODING,
    OPTION_MIPS,
    OPTION_MSAA,
    OPTION_NORMALS,
    OPTION_PREPASS,
    OPTION_READS,
    OPTION_REJECT,
    OPTION_STAGE,
    OPTION_TARGETS,
    OPTION_COUNT,
} Option;

enum { ACTIONS_TUNED, ACTIONS_NAIVE };
enum { BATCH_INSTANCED, BATCH_PER_DECAL };
enum { BOUNDS_BOX, BOUNDS_TIGHT };
enum { CLIP_CACHED, CLIP_EVERY_FRAME };
enum { ENCODING_XYZ, ENCODING_OCT };
enum { MIPS_IMPLICIT, MIPS_CORRECTED };
enum { MSAA_1, MSAA_4 };
enum { NORMALS_DDX, NORMALS_5_TAP, NORMALS_9_TAP };
enum { REJECT_DEPTH, REJECT_STENCIL, REJECT_NONE };
enum { TARGETS_AUTO }; // the other values are the counts themselves

enum { MAX_OPTION_VALUES = 8, MAX_TECHNIQUE_OPTIONS = 24 };

typedef struct OptionInfo {
    const char *name;
    const char *values[MAX_OPTION_VALUES];
} OptionInfo;

extern const OptionInfo option_info[OPTION_COUNT];
// OPTION_COUNT for any other name.
Option option_find(const char *name);
