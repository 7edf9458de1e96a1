// The options of techniques. Each one's first value is its default.
#pragma once

#include "base/text.h"

// In alphabetical order, which is their order in names.
typedef enum Option {
    OPTION_ACTIONS,
    OPTION_BATCH,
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
enum { ENCODING_XYZ, ENCODING_OCT };
enum { MIPS_IMPLICIT, MIPS_CORRECTED };
enum { MSAA_1, MSAA_4 };
enum { NORMALS_DDX, NORMALS_5_TAP, NORMALS_9_TAP };
enum { PREPASS_OFF, PREPASS_ON };
enum { READS_SAMPLED, READS_ON_TILE };
enum { REJECT_DEPTH, REJECT_STENCIL, REJECT_NONE };
enum { STAGE_BEFORE_LIGHTING, STAGE_AFTER_BASE };
enum { TARGETS_AUTO }; // the other values are the counts themselves

#define OPTION_BIT(option) (1U << (option))

enum {
    FORWARD_OPTIONS = OPTION_BIT(OPTION_ACTIONS) | OPTION_BIT(OPTION_MSAA),
    DEFERRED_OPTIONS = OPTION_BIT(OPTION_ACTIONS) | OPTION_BIT(OPTION_ENCODING),
    BOX_OPTIONS = OPTION_BIT(OPTION_BATCH) | OPTION_BIT(OPTION_MIPS) | OPTION_BIT(OPTION_NORMALS) |
                  OPTION_BIT(OPTION_REJECT),
    MAX_OPTION_VALUES = 4,
};

typedef struct OptionInfo {
    const char *name;
    const char *values[MAX_OPTION_VALUES];
} OptionInfo;

extern const OptionInfo option_info[OPTION_COUNT];
