#include "harness/measure/budget_search.h"

#include <math.h>

// Narrower than the 5% that is promised, to leave room for noise.
static const double CLOSE_ENOUGH = 1.03;
// A trial far past the budget takes long, and says little.
static const double MOST_GROWTH = 16;
enum { FIRST_COUNT = 100, TRIALS_BEFORE_HALVING = 5, MOST_TRIALS = 32 };

void budget_search_add(BudgetSearch *search, CountTrial trial) {
    if (trial.decals == 0)
        return;
    *(trial.ms <= search->budget_ms ? &search->fits : &search->fails) = trial;
    search->before = search->last;
    search->last = trial;
    search->trials++;
}

bool budget_search_is_closed(const BudgetSearch *search) {
    return search->fails.decals > 0 &&
           search->fails.decals <= fmax(search->fits.decals * CLOSE_ENOUGH, search->fits.decals + 1);
}

// The secant method. Until there are two trials, `before` is the origin.
static double straight_line_guess(const BudgetSearch *search) {
    const CountTrial a = search->before;
    const CountTrial b = search->last;
    const double ms_each = (b.ms - a.ms) / ((double)b.decals - a.decals);
    return ms_each > 0 && isfinite(ms_each) ? b.decals + (search->budget_ms - b.ms) / ms_each : NAN;
}

uint32_t budget_search_next(const BudgetSearch *search) {
    const double low = search->fits.decals;
    const double high = search->fails.decals;
    if (budget_search_is_closed(search) || low >= search->most || search->trials >= MOST_TRIALS)
        return 0;
    if (search->trials == 0)
        return (uint32_t)fmin(FIRST_COUNT, search->most);
    double guess = straight_line_guess(search);
    // Steps in the cost can stall the secant, so in the end every other trial halves the range.
    const bool halves = search->trials >= TRIALS_BEFORE_HALVING && search->trials % 2 == 1;
    // The least step from either end closes the range if the guess is good.
    const double least = fmax(floor(low * CLOSE_ENOUGH), low + 1);
    if (high == 0)
        return (uint32_t)fmin(fmax(fmin(guess, low * MOST_GROWTH), halves ? 2 * low : least), search->most);
    if (halves || !(guess > low && guess < high))
        guess = low > 0 ? sqrt(low * high) : high / MOST_GROWTH;
    return (uint32_t)fmax(fmin(guess, fmin(ceil(high / CLOSE_ENOUGH), high - 1)), least);
}
