#include "support/test.h"

#include "harness/cli/commands.h"

static const char *generated(Fixture *f, const char *name) {
    return string_format(&f->arena, "%s/packaging/%s", path_folder(&f->arena, DECALBENCH_BINARY), name);
}

// What bash offers for the last of `words`, one a line.
static const char *complete(Fixture *f, const char *words) {
    fixture_write(
        f, "try.bash",
        string_format(&f->arena,
                      "source %s; COMP_WORDS=(decalbench %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                      "_decalbench %s \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"\n"
                      "printf '%%s\\n' \"${COMPREPLY[@]}\"\n",
                      string_shell_quote(&f->arena, generated(f, "decalbench.bash")), words,
                      string_shell_quote(&f->arena, DECALBENCH_BINARY)));
    const Outcome outcome = fixture_run(f, "bash try.bash");
    assert_exit(outcome, 0);
    return outcome.out;
}

static void bash_completes_commands_flags_and_values(void **state) {
    Fixture *f = *state;
    assert_string_equal(complete(f, "band"), "bandwidth\n");
    assert_string_equal(complete(f, "bandwidth --til"), "--tiler\n");
    assert_string_equal(complete(f, "bandwidth --format ''"), "text\ncsv\njson\n");
    assert_string_equal(complete(f, "advise --renderer m"), "mobile\n");
    assert_string_equal(complete(f, "compare --allow devices,b"), "devices,backends\n");
    assert_string_equal(complete(f, "diff some"), "\n");
}

static void bash_offers_technique_files_beside_the_names(void **state) {
    Fixture *f = *state;
    assert_exit(fixture_run(f, "mkdir forge && touch forge/technique.json forge/decal.frag 'for me.json'"),
                0);
    assert_string_equal(complete(f, "run --technique forge/"), "forge/technique.json\n");
    assert_string_equal(complete(f, "run --technique mesh,forg"), "mesh,forge/\n");
    assert_string_equal(complete(f, "run --technique for"), "forward\nfor me.json\nforge/\n");
}

static void the_man_page_has_every_command(void **state) {
    Fixture *f = *state;
    const char *page = fixture_read(f, generated(f, "decalbench.1"));
    for (const Command *const *command = all_commands; *command; command++)
        assert_contains(page, string_format(&f->arena, "\n.SS decalbench %s ", (*command)->name));
    assert_contains(page, "Example:\n.B decalbench score \\-\\-device");
    assert_contains(page, "\\fB\\-\\-tiler\\fR \\fIPROFILE\\fR");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(bash_completes_commands_flags_and_values),
        TEST(bash_offers_technique_files_beside_the_names),
        TEST(the_man_page_has_every_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
