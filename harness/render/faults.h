// Deliberate mistakes on the GPU side, with which anyone can test the checker and the gate.
#pragma once

#include "base/text.h"

typedef enum Fault {
    FAULT_NONE,
    FAULT_DROP_DECAL,
    FAULT_REVERSE_ORDER,
    FAULT_FLIP_V,
    FAULT_NO_SRGB,
    FAULT_WRONG_BLEND,
    FAULT_SHIFT_PIXEL,
    FAULT_NO_ANGLE_FADE,
    FAULT_FLIP_NORMAL,
    FAULT_MIP_BIAS,
    FAULT_DISCARD_NEEDED,
    FAULT_STALE_DECALS,
    FAULT_SLOW,
    FAULT_COUNT,
} Fault;

typedef struct FaultInfo {
    const char *name;
    const char *summary;
} FaultInfo;

extern const FaultInfo fault_info[FAULT_COUNT];

typedef struct Faults {
    bool on[FAULT_COUNT];
    double slow_percent;
} Faults;

// Adds one fault, such as "flip-v" or "slow=1".
bool faults_add(Arena *arena, const char *text, Faults *faults, Error *error);
