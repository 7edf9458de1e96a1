#include "support/test.h"

static void a_misspelt_name_suggests_the_nearest(void **state) {
    Fixture *f = *state;
    const char *const names[] = {"forward", NULL, "deferred"};
    size_t index = 0;
    assert_ok(f, name_find("technique", "deferred", names, 3, &index, &f->error));
    assert_int_equal(index, 2);
    assert_refused(f, name_find("technique", "defered", names, 3, NULL, &f->error),
                   "did you mean 'deferred'");
    assert_refused(f, name_find("technique", "xyz", names, 3, NULL, &f->error), "forward, deferred");
}

static void numbers_are_whole_strings_in_range(void **state) {
    Fixture *f = *state;
    uint32_t count = 0;
    assert_ok(f, string_to_count("1e3", 0, 1000, &count, &f->error));
    assert_int_equal(count, 1000);
    assert_refused(f, string_to_count("1001", 0, 1000, &count, &f->error), "outside the range");
    assert_refused(f, string_to_count("1.5", 0, 1000, &count, &f->error), "whole number");
    assert_refused(f, string_to_count("nan", 0, 1000, &count, &f->error), "finite");
    assert_refused(f, string_to_count("3x", 0, 1000, &count, &f->error), "finite");
}

static void quoted_text_survives_the_shell(void **state) {
    Fixture *f = *state;
    const char *text = "it's $(echo a) `b` \"c\" * & %PATH%\\";
    const char *quoted = string_shell_quote(&f->arena, text);
    if (ON_WINDOWS)
        assert_string_equal(quoted, "\"it's $(echo a) `b` \"\"c\"\" * & \"^%\"PATH\"^%\"\\\\\"");
    else
        assert_string_equal(fixture_run(f, "printf %%s %s", quoted).out, text);
}

static void globs_match_alike_on_every_system(void **state) {
    static const struct {
        const char *string, *glob;
        bool matches;
    } cases[] = {{"gl/street/mesh", "*/mesh", true},
                 {"gl/street/mesh", "*/Mesh", false},
                 {"abab", "*ab", true},
                 {"", "**", true},
                 {"", "?", false},
                 {"ab", "a", false},
                 {"b", "[a-c]", true},
                 {"b", "[!a-c]", false},
                 {"-", "[a-]", true},
                 {"]", "[]]", true},
                 {"[", "[", true},
                 {"*", "\\*", true},
                 {"a", "\\*", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (string_matches_glob(cases[i].string, cases[i].glob) != cases[i].matches)
            fail_msg("'%s' against '%s'", cases[i].string, cases[i].glob);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_misspelt_name_suggests_the_nearest),
        TEST(numbers_are_whole_strings_in_range),
        TEST(globs_match_alike_on_every_system),
        TEST(quoted_text_survives_the_shell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
