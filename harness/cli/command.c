#include "harness/cli/command.h"

#include <assert.h>
#include <getopt.h>
#include <string.h>

enum {
    MAX_FLAGS = 64,
    OPERAND = 1,          // what getopt_long returns for one
    FIRST_LONG_CODE = 256 // past every letter
};

typedef struct FlagSet {
    const Flag *flags[MAX_FLAGS];
    size_t count;
} FlagSet;

static FlagSet flags_of(const Command *command) {
    static const Flag help = {"help", FLAG_SWITCH, NULL, "print this help", 'h'};
    FlagSet set = {0};
    for (size_t i = 0; i < COUNT_OF(command->flags); i++)
        for (const Flag *flag = command->flags[i]; flag && flag->name; flag++) {
            assert(set.count + 1 < MAX_FLAGS);
            set.flags[set.count++] = flag;
        }
    set.flags[set.count++] = &help;
    return set;
}

// Null if getopt_long knew no such flag.
static const Flag *flag_of_code(const FlagSet *set, int code) {
    for (size_t i = 0; i < set->count; i++)
        if (code == FIRST_LONG_CODE + (int)i || (code != 0 && code == set->flags[i]->letter))
            return set->flags[i];
    return NULL;
}

// getopt_long also takes abbreviations, which a new flag would later make ambiguous in someone's script.
static bool check_spelling(Arena *arena, const FlagSet *set, const Flag *flag, const char *word,
                           Error *error) {
    if (flag && word[1] == flag->letter && word[2] == '\0')
        return true;
    const char *spellings[MAX_FLAGS] = {0};
    for (size_t i = 0; i < set->count; i++)
        spellings[i] = string_format(arena, "--%s", set->flags[i]->name);
    const char *spelling = string_format(arena, "%.*s", (int)strcspn(word, "="), word);
    return name_find("option", spelling, spellings, set->count, NULL, error);
}

static void record(Arena *arena, const Flag *flag, const char *value, Arguments *arguments) {
    if (flag->kind == FLAG_LIST)
        string_split(arena, value, ',', &arguments->values);
    else
        ARENA_PUSH(arena, arguments->values.items, arguments->values.count, value);
    while (arguments->names.count < arguments->values.count)
        ARENA_PUSH(arena, arguments->names.items, arguments->names.count, flag->name);
}

static bool check_operands(const Command *command, const Arguments *arguments, Error *error) {
    if (argument_given(arguments, "help"))
        return true;
    if (arguments->operands.count > command->max_operands)
        return FAIL(error, "unexpected argument '%s'; see 'decalbench %s --help'",
                    arguments->operands.items[command->max_operands], command->name);
    return arguments->operands.count >= command->min_operands ||
           FAIL(error, "missing argument; usage: decalbench %s %s", command->name, command->operands);
}

bool command_parse(Arena *arena, const Command *command, Strings words, Arguments *arguments, Error *error) {
    const FlagSet set = flags_of(command);
    struct option options[MAX_FLAGS + 1] = {0};
    Text letters = {.arena = arena};
    text_add(&letters, "-:"); // operands come in their order, and getopt_long prints no messages
    for (size_t i = 0; i < set.count; i++) {
        const Flag *flag = set.flags[i];
        const bool takes_value = flag->kind != FLAG_SWITCH;
        options[i] = (struct option){flag->name, takes_value ? required_argument : no_argument, NULL,
                                     FIRST_LONG_CODE + (int)i};
        if (flag->letter)
            text_add(&letters, "%c%s", flag->letter, takes_value ? ":" : "");
    }
    optind = 0; // starts afresh
    for (;;) {
        const int first = MAX(optind, 1);
        const int code =
            getopt_long((int)words.count, (char *const *)words.items, letters.bytes, options, NULL);
        if (code == -1)
            break;
        if (code == OPERAND) {
            ARENA_PUSH(arena, arguments->operands.items, arguments->operands.count, optarg);
            continue;
        }
        const bool refused = code == '?' || code == ':'; // glibc and MinGW differ on which means what
        const Flag *flag = flag_of_code(&set, refused ? optopt : code);
        if (!check_spelling(arena, &set, flag, words.items[first], error))
            return false;
        assert(flag);
        if (refused && flag->kind == FLAG_SWITCH)
            return FAIL(error, "--%s takes no value", flag->name);
        if (refused)
            return FAIL(error, "--%s needs a value: %s", flag->name, flag->placeholder);
        record(arena, flag, flag->kind == FLAG_SWITCH ? "" : optarg, arguments);
    }
    // Those after "--".
    for (size_t i = (size_t)optind; i < words.count; i++)
        ARENA_PUSH(arena, arguments->operands.items, arguments->operands.count, words.items[i]);
    return check_operands(command, arguments, error);
}

void command_help(const Command *command, Text *help) {
    text_add(help, "Usage: decalbench %s [OPTIONS] %s\n\n%s\n\nOptions:\n", command->name,
             command->operands ? command->operands : "", command->summary);
    const FlagSet set = flags_of(command);
    for (size_t i = 0; i < set.count; i++) {
        const Flag *flag = set.flags[i];
        Text spelling = {.arena = help->arena};
        if (flag->letter)
            text_add(&spelling, "-%c, ", flag->letter);
        text_add(&spelling, "--%s %s", flag->name, flag->placeholder ? flag->placeholder : "");
        text_add(help, "  %-26s %s\n", spelling.bytes, flag->help);
    }
    if (command->example)
        text_add(help, "\nExample:\n  decalbench %s\n", command->example);
}

const char *argument_value(const Arguments *arguments, const char *name, const char *fallback) {
    for (size_t i = arguments->names.count; i-- > 0;)
        if (string_equal(arguments->names.items[i], name))
            return arguments->values.items[i];
    return fallback;
}

void argument_add(Arena *arena, Arguments *arguments, const char *name, const char *value) {
    record(arena, &(Flag){name, FLAG_VALUE}, value, arguments);
}

bool argument_given(const Arguments *arguments, const char *name) {
    return argument_value(arguments, name, NULL) != NULL;
}

Strings argument_values(Arena *arena, const Arguments *arguments, const char *name) {
    Strings values = {0};
    for (size_t i = 0; i < arguments->names.count; i++)
        if (string_equal(arguments->names.items[i], name))
            ARENA_PUSH(arena, values.items, values.count, arguments->values.items[i]);
    return values;
}

bool argument_number(const Arguments *arguments, const char *name, double low, double high, double *number,
                     Error *error) {
    const char *value = argument_value(arguments, name, NULL);
    return !value || string_to_number(value, low, high, number, error) || FAIL_IN(error, "--%s", name);
}

bool argument_count(const Arguments *arguments, const char *name, uint32_t low, uint32_t high,
                    uint32_t *count, Error *error) {
    const char *value = argument_value(arguments, name, NULL);
    return !value || string_to_count(value, low, high, count, error) || FAIL_IN(error, "--%s", name);
}

bool argument_choice(const Arguments *arguments, const char *name, const char *const *choices, size_t count,
                     size_t *index, Error *error) {
    const char *value = argument_value(arguments, name, NULL);
    return !value || name_find("value", value, choices, count, index, error) || FAIL_IN(error, "--%s", name);
}
