#include "harness/reference/visibility.h"

#include <assert.h>

SamplePattern sample_pattern_standard(uint32_t count) {
    assert(count == 1 || count == MAX_SAMPLES);
    if (count == 1)
        return (SamplePattern){1, {{0.5F, 0.5F}}};
    return (SamplePattern){4, {{0.375F, 0.125F}, {0.875F, 0.375F}, {0.125F, 0.625F}, {0.625F, 0.875F}}};
}
