#include "base/system.h"
#include "harness/cli/commands.h"
#include "harness/run/roles.h"

#include <stdio.h>

static void print_overview(FILE *stream) {
    fputs("Usage: decalbench COMMAND [OPTIONS]\n\n"
          "Times decal techniques on a GPU and checks their images.\n\nCommands:\n",
          stream);
    for (const Command *const *command = all_commands; *command; command++)
        fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'decalbench COMMAND --help' lists a command's options; --version prints the version.\n"
          "Exit status: 0 fine; 1 a wrong image, crash, time-out, regression or missing case;\n"
          "2 bad usage or input; 3 no usable device.\n",
          stream);
}

static bool dispatch(Arena *arena, Strings words, Error *error) {
    if (words.count < 2) {
        print_overview(stderr);
        return FAIL(error, "no command was given");
    }
    const char *name = words.items[1];
    if (string_equal(name, "--help") || string_equal(name, "-h") || string_equal(name, "help")) {
        print_overview(stdout);
        return true;
    }
    if (string_equal(name, "--version")) {
        puts("decalbench " DECALBENCH_VERSION);
        return true;
    }
    Strings names = {0};
    for (const Command *const *command = all_commands; *command; command++)
        ARENA_PUSH(arena, names.items, names.count, (*command)->name);
    size_t index = 0;
    if (!name_find("command", name, names.items, names.count, &index, error))
        return false;
    const Command *command = all_commands[index];
    Arguments arguments = {.command_line = words};
    if (!command_parse(arena, command, (Strings){words.items + 1, words.count - 1}, &arguments, error))
        return false;
    if (!argument_given(&arguments, "help"))
        return command->run(arena, &arguments, error);
    Text help = {.arena = arena};
    command_help(command, &help);
    fputs(text_string(&help), stdout);
    return true;
}

// `git bisect run` skips a commit on this status. The words are searched, since they may not have parsed.
static int exit_status(Strings words, const Error *error) {
    enum { EXIT_CANNOT_TELL = 125 };
    const ExitStatus status = error_exit_status(error);
    for (size_t i = 0; i < words.count && status > EXIT_FAILED; i++)
        if (string_equal(words.items[i], "--bisect"))
            return EXIT_CANNOT_TELL;
    return (int)status;
}

int main(int argc, char **argv) {
    Arena arena = {0};
    Error error = {0};
    system_start();
    roles_serve();
    const Strings words = {(const char **)argv, (size_t)argc};
    if (dispatch(&arena, words, &error)) {
        error = (Error){ERROR_NONE};
        if (fflush(stdout) != 0 || ferror(stdout))
            error_set(&error, ERROR_INPUT, "cannot write to standard output");
    }
    if (error.message[0]) {
        fflush(stdout);
        fprintf(stderr, "decalbench: %s\n", error.message);
    }
    arena_free(&arena);
    return exit_status(words, &error);
}
