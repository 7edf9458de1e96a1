#include "harness/render/faults.h"

const FaultInfo fault_info[FAULT_COUNT] = {
    [FAULT_DROP_DECAL] = {"drop-decal", "leaves out the smallest decal that is clearly visible"},
    [FAULT_REVERSE_ORDER] = {"reverse-order", "applies decals from last to first"},
    [FAULT_FLIP_V] = {"flip-v", "turns decal textures upside down"},
    [FAULT_NO_SRGB] = {"no-srgb", "samples decal colours as if they were linear"},
    [FAULT_WRONG_BLEND] = {"wrong-blend", "blends premultiplied colour as if it were straight"},
    [FAULT_SHIFT_PIXEL] = {"shift-pixel", "moves the picture one pixel to the right"},
    [FAULT_NO_ANGLE_FADE] = {"no-angle-fade", "keeps decals at every angle"},
    [FAULT_FLIP_NORMAL] = {"flip-normal", "takes decal normal maps as green down"},
    [FAULT_MIP_BIAS] = {"mip-bias", "samples decals two mip levels too coarse"},
    [FAULT_DISCARD_NEEDED] = {"discard-needed", "stores the first needed attachment with don't-care"},
    [FAULT_STALE_DECALS] = {"stale-decals",
                            "draws each frame of a timeline with the decals of the one before"},
    [FAULT_SLOW] = {"slow", "as slow=PERCENT: adds that much real GPU time, and changes no exact metric"},
};

bool faults_add(Arena *arena, const char *text, Faults *faults, Error *error) {
    const char *names[FAULT_COUNT];
    for (size_t i = 0; i < FAULT_COUNT; i++)
        names[i] = fault_info[i].name;
    Strings sides = {0};
    string_split(arena, text, '=', &sides);
    size_t fault = 0;
    if (!name_find("fault", sides.items[0], names, FAULT_COUNT, &fault, error))
        return false;
    faults->on[fault] = true;
    if (fault != FAULT_SLOW)
        return sides.count == 1 || FAIL(error, "the fault '%s' takes no value", names[fault]);
    if (sides.count != 2)
        return FAIL(error, "'%s' should be slow=PERCENT, such as slow=1", text);
    return string_to_number(sides.items[1], 0.01, 1000, &faults->slow_percent, error) ||
           FAIL_IN(error, "slow");
}
