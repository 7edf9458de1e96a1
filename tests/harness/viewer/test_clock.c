#include "support/test.h"

#include "harness/viewer/clock.h"

static void it_goes_round_a_timeline_and_on_for_ever_without_one(void **state) {
    Clock looping = {{2, 10, 20}, .runs = true};
    Clock endless = {.runs = true};
    clock_advance(&looping, 2.5, 0);
    clock_advance(&endless, 2.5, 0);
    assert_near(looping.seconds, 0.5, 1e-9);
    assert_near(endless.seconds, 2.5, 1e-9);
}

static void scrubbing_pauses_and_stops_at_the_ends(void **state) {
    Clock clock = {{2, 10, 20}, 1, true};
    clock_advance(&clock, 0.25, -1);
    clock_advance(&clock, 0.5, 0);
    assert_near(clock.seconds, 0.75, 1e-9);
    clock_advance(&clock, 5, 1);
    assert_near(clock.seconds, 1.9, 1e-9);
    clock_advance(&clock, 5, -1);
    assert_near(clock.seconds, 0, 0);
}

static void a_step_lands_on_a_frame(void **state) {
    Fixture *f = *state;
    Clock clock = {{2, 10, 20}, 0.52, true};
    Text text = {.arena = &f->arena};
    clock_step(&clock, 1);
    assert_near(clock.seconds, 6 / 10.0, 0);
    clock_describe(&clock, &text);
    assert_contains(text_string(&text), "frame 6 of 20, paused");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_goes_round_a_timeline_and_on_for_ever_without_one),
        TEST(scrubbing_pauses_and_stops_at_the_ends),
        TEST(a_step_lands_on_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
