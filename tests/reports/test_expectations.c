#include "support/rows.h"

#include "reports/expectations.h"
#include "support/noise.h"

#include <math.h>
#include <string.h>

static bool parse(Fixture *f, const char *text, Expectations *expectations) {
    return expectations_parse(&f->arena, "e.csv", text, strlen(text), expectations, &f->error);
}

static void the_last_match_wins(void **state) {
    Fixture *f = *state;
    Expectations list = {0};
    assert_ok(f, parse(f,
                       "Case;Device;Driver;Expect;Reason\n*;;;Flaky;any\n*/mesh;Test*;1.*;fail;by name\n"
                       "*/mobile;test-gpu;*;skip;by id\n*/mesh;*;2.*;crash;newer\n",
                       &list));
    Row row = made_up_row(f, "mesh", "frame", 1);
    assert_string_equal(expectations_find(list, &row)->reason, "by name");
    row.driver = "2.1";
    assert_string_equal(expectations_find(list, &row)->reason, "newer");
    row = made_up_row(f, "mobile", "frame", 1);
    assert_string_equal(expectations_find(list, &row)->reason, "by id");
    row.device_id = "other";
    assert_int_equal(expectations_find(list, &row)->expect, EXPECT_FLAKY);
}

static Row failure(Fixture *f, Status status, double bad_pixels, double flip) {
    Row row = made_up_row(f, "mesh", "frame", 1);
    row.status = status;
    row.bad_pixels = bad_pixels;
    row.flip = flip;
    return row;
}

// A pass's row must follow its frame's.
static Status status_under(Fixture *f, Expectations list, Row frame) {
    Row rows[] = {made_up_row(f, "mesh", "base", 1), frame};
    rows[0].status = frame.status;
    expectations_apply(&f->arena, list, (Rows){rows, COUNT_OF(rows)});
    assert_int_equal(rows[0].status, rows[1].status);
    return rows[1].status;
}

static void only_the_expected_failure_is_excused(void **state) {
    Fixture *f = *state;
    static const struct {
        const char *row;
        Status from, to;
    } cases[] = {{"other,fail", STATUS_FAIL, STATUS_FAIL}, {"*,fail", STATUS_FAIL, STATUS_XFAIL},
                 {"*,fail", STATUS_CRASH, STATUS_CRASH},   {"*,fail", STATUS_PASS, STATUS_XPASS},
                 {"*,fail", STATUS_SKIP, STATUS_SKIP},     {"*,flaky", STATUS_PASS, STATUS_PASS},
                 {"*,flaky", STATUS_TIMEOUT, STATUS_XFAIL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Expectations list = {0};
        assert_ok(f, parse(f, string_format(&f->arena, "case,expect\n%s\n", cases[i].row), &list));
        assert_int_equal(status_under(f, list, failure(f, cases[i].from, 1e6, 1)), cases[i].to);
    }
}

static Expectations suggested_for(Fixture *f, Expectations given, Row row) {
    const char *path = fixture_path(f, "suggested.csv");
    Expectations suggested = {0};
    expectations_apply(&f->arena, given, (Rows){&row, 1});
    assert_ok(f, expectations_suggest(path, given, (Rows){&row, 1}, &f->error));
    assert_ok(f, expectations_read(&f->arena, path, &suggested, &f->error));
    return suggested;
}

static void a_suggested_row_excuses_nothing_much_worse(void **state) {
    Fixture *f = *state;
    const Expectations list = suggested_for(f, (Expectations){0}, failure(f, STATUS_FAIL, 30, 0.01));
    assert_int_equal(status_under(f, list, failure(f, STATUS_FAIL, 40, 0.011)), STATUS_XFAIL);
    assert_int_equal(status_under(f, list, failure(f, STATUS_FAIL, 8000, 0.01)), STATUS_FAIL);
    assert_int_equal(status_under(f, list, failure(f, STATUS_FAIL, 30, 0.05)), STATUS_FAIL);
    assert_int_equal(status_under(f, list, failure(f, STATUS_FAIL, NAN, NAN)), STATUS_FAIL);
    const Row worse = failure(f, STATUS_FAIL, 8000, 0.2);
    assert_int_equal(status_under(f, suggested_for(f, list, worse), worse), STATUS_XFAIL);

    const Row imageless = failure(f, STATUS_FAIL, NAN, NAN);
    const Expectations other = suggested_for(f, (Expectations){0}, imageless);
    assert_int_equal(status_under(f, other, imageless), STATUS_XFAIL);
    assert_int_equal(status_under(f, other, worse), STATUS_FAIL);
}

static void mistakes_are_refused(void **state) {
    Fixture *f = *state;
    Expectations list = {0};
    assert_refused(f, parse(f, "case,expect\n*,fial\n", &list),
                   "e.csv: line 2: expect: unknown value 'fial'");
    assert_refused(f, parse(f, "case,devise,expect\n*,a,fail\n", &list), "did you mean 'device'");
    assert_refused(f, parse(f, "case,expect,max_bad_pixels\n*,fail,-1\n", &list),
                   "max_bad_pixels: is negative");
    assert_refused(f, parse(f, "case,expect,max_flip\n*,fail,low\n", &list), "line 2: max_flip");
    assert_refused(f, parse(f, "case,expect\n,fail\n", &list), "line 2: case: is empty");
}

static void the_suggested_file_makes_any_run_pass(void **state) {
    Fixture *f = *state;
    const Status outcomes[] = {STATUS_PASS, STATUS_FAIL, STATUS_CRASH, STATUS_TIMEOUT};
    const char *const names[] = {"a1", "a2", "b[1]", "b1", "c*", "c\\"};
    uint64_t seed = 9;
    for (int trial = 0; trial < 200; trial++) {
        Expectations given = {0};
        assert_ok(f, parse(f, "case,expect\n*/a*,fail\n*/a2,crash\n*/b1,timeout\n", &given));
        Row first[COUNT_OF(names)];
        Row second[COUNT_OF(names)];
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            first[i] = made_up_row(f, names[i], "frame", 1);
            first[i].status = outcomes[noise_bits(&seed) % COUNT_OF(outcomes)];
            second[i] = first[i];
        }
        const char *path = fixture_path(f, "suggested.csv");
        Expectations suggested = {0};
        expectations_apply(&f->arena, given, (Rows){first, COUNT_OF(first)});
        assert_ok(f, expectations_suggest(path, given, (Rows){first, COUNT_OF(first)}, &f->error));
        assert_ok(f, expectations_read(&f->arena, path, &suggested, &f->error));
        expectations_apply(&f->arena, suggested, (Rows){second, COUNT_OF(second)});
        for (size_t i = 0; i < COUNT_OF(names); i++)
            assert_false(status_fails_run(second[i].status));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_last_match_wins),
        TEST(only_the_expected_failure_is_excused),
        TEST(a_suggested_row_excuses_nothing_much_worse),
        TEST(mistakes_are_refused),
        TEST(the_suggested_file_makes_any_run_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
