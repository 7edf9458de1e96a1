#include "harness/measure/process_spread.h"

#include "harness/measure/statistics.h"

#include <math.h>

double process_spread(const Reading *rounds, const double *times, size_t count) {
    if (count == 0 || rounds[0].process == rounds[count - 1].process)
        return NAN;
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && rounds[end].process == rounds[first].process)
            end++;
        const double median = estimate_median(times + first, end - first, 0).median;
        lowest = fmin(lowest, median);
        highest = fmax(highest, median);
    }
    return highest - lowest;
}

double process_spread_floor(double *shares, size_t count) {
    sort_ascending(shares, count);
    return count > 0 ? shares[3 * count / 4] : 0;
}
