// The search for the most decals within a budget, on made-up costs.
#include "support/test.h"

#include "harness/measure/budget_search.h"

#include <math.h>

typedef double Cost(double decals);

static double straight(double decals) {
    return decals / 7321;
}

static double with_a_prepass(double decals) {
    return 0.7 + decals / 25000;
}

static double paying_for_itself(double decals) {
    return -0.3 + decals / 3000;
}

static double in_steps(double decals) {
    return floor(decals / 37) * 0.11;
}

static double saturating(double decals) {
    return sqrt(decals) / 300;
}

static double dropping(double decals) {
    return decals > 8 ? INFINITY : 0.01;
}

static double too_dear(double decals) {
    return 2 + decals;
}

static double free_of_cost(double decals) {
    return 0;
}

enum { MOST = 1000000 };

static BudgetSearch searched(Cost *cost, uint32_t start) {
    BudgetSearch search = {1, MOST};
    for (uint32_t decals = start; decals > 0; decals = budget_search_next(&search))
        budget_search_add(&search, (CountTrial){decals, cost(decals)});
    return search;
}

static void it_finds_the_most_that_fit_to_three_percent(void **state) {
    Cost *const costs[] = {straight,   with_a_prepass, paying_for_itself, in_steps,
                           saturating, dropping,       too_dear,          free_of_cost};
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        uint32_t truth = 0;
        while (truth < MOST && costs[i](truth + 1) <= 1)
            truth++;
        for (uint32_t start = 1; start <= MOST; start *= 10) {
            const BudgetSearch search = searched(costs[i], start);
            assert_in_range(search.fits.decals, (uint32_t)(truth / 1.03), truth);
            assert_int_equal(budget_search_is_closed(&search), truth < MOST);
        }
    }
}

static void an_even_cost_takes_few_trials(void **state) {
    assert_in_range(searched(straight, 1000).trials, 2, 4);
    assert_in_range(searched(with_a_prepass, 1000).trials, 2, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_finds_the_most_that_fit_to_three_percent),
        TEST(an_even_cost_takes_few_trials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
