// fill_template TEMPLATE OUTPUT: replaces the template's marker line with the command tables, as roff for
// a man page (OUTPUT ends in .1) and otherwise as the cases of a bash function.
#include "base/file.h"
#include "harness/cli/commands.h"

#include <stdio.h>
#include <string.h>

static const char marker[] = "@COMMANDS@\n";

static void add_roff(Text *page, const char *before, const char *words, const char *after) {
    text_add(page, "%s", before);
    for (const char *c = words; c && *c; c++) {
        if (*c == '-' || *c == '\\' || *c == '\'')
            text_add(page, "%s", *c == '-' ? "\\-" : *c == '\\' ? "\\e" : "\\(aq");
        else
            text_append(page, c, 1);
    }
    text_add(page, "%s", after);
}

static void add_man_flag(Text *page, const Flag *flag) {
    text_add(page, ".TP\n");
    if (flag->letter)
        text_add(page, "\\fB\\-%c\\fR, ", flag->letter);
    add_roff(page, "\\fB\\-\\-", flag->name, "\\fR");
    add_roff(page, " \\fI", flag->placeholder, "\\fR\n");
    // \& keeps a line that starts with a dot from being read as a request.
    add_roff(page, "\\&", flag->help, "\n");
}

static void add_man_command(Text *page, const Command *command) {
    add_roff(page, ".SS decalbench ", command->name, " [OPTIONS]");
    add_roff(page, " ", command->operands, "\n");
    add_roff(page, "\\&", command->summary, ".\n");
    for (size_t i = 0; i < COUNT_OF(command->flags); i++)
        for (const Flag *flag = command->flags[i]; flag && flag->name; flag++)
            add_man_flag(page, flag);
    if (command->example)
        add_roff(page, ".PP\nExample:\n.B decalbench ", command->example, "\n");
}

static void add_case(Text *script, const char *command, const char *word, const char *answer) {
    text_add(script, "    '%s%s%s') echo %s ;;\n", command, *word ? " " : "", word,
             string_shell_quote(script->arena, answer));
}

static void add_bash_command(Text *script, const Command *command) {
    Text flags = {.arena = script->arena};
    for (size_t i = 0; i < COUNT_OF(command->flags); i++) {
        for (const Flag *flag = command->flags[i]; flag && flag->name; flag++) {
            const char *spelling = string_format(script->arena, "--%s", flag->name);
            text_add(&flags, "%s ", spelling);
            if (flag->kind != FLAG_SWITCH)
                add_case(script, command->name, spelling, flag->placeholder);
        }
    }
    text_add(&flags, "--help");
    add_case(script, command->name, "", text_string(&flags));
    if (command->operands && strchr(command->operands, '|')) {
        const char *choices = command->operands + strspn(command->operands, "[");
        add_case(script, command->name, "operands",
                 string_format(script->arena, "%.*s", (int)strcspn(choices, "]"), choices));
    }
}

static bool fill(Arena *arena, const char *template_path, const char *output_path, Error *error) {
    Text source = {.arena = arena};
    if (!file_read(template_path, SIZE_MAX, &source, error))
        return false;
    const char *place = strstr(text_string(&source), marker);
    if (!place)
        return FAIL(error, "%s: the marker line is missing", template_path);
    const bool man = string_ends_with_nocase(output_path, ".1");
    Text output = {.arena = arena};
    Text names = {.arena = arena};
    text_append(&output, source.bytes, (size_t)(place - source.bytes));
    for (const Command *const *command = all_commands; *command; command++) {
        (man ? add_man_command : add_bash_command)(&output, *command);
        text_add_item(&names, " ", "%s", (*command)->name);
    }
    if (!man)
        add_case(&output, "", "", text_string(&names));
    text_add(&output, "%s", place + strlen(marker));
    return file_write(output_path, output.bytes, output.length, error);
}

int main(int argc, char **argv) {
    Arena arena = {0};
    Error error = {0};
    const bool filled = argc == 3 ? fill(&arena, argv[1], argv[2], &error)
                                  : FAIL(&error, "usage: fill_template TEMPLATE OUTPUT");
    if (!filled)
        fprintf(stderr, "fill_template: %s\n", error.message);
    arena_free(&arena);
    return filled ? EXIT_FINE : EXIT_BAD_INPUT;
}
