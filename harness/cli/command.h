// A subcommand as data: its flags drive both parsing and help.
#pragma once

#include "base/text.h"

typedef enum FlagKind {
    FLAG_SWITCH,   // takes no value
    FLAG_VALUE,    // the last one counts
    FLAG_REPEATED, // may be repeated
    FLAG_LIST,     // may be repeated, and each value is split at commas
} FlagKind;

typedef struct Flag {
    const char *name; // without the dashes; null ends a table
    FlagKind kind;
    const char *placeholder;
    const char *help;
    char letter; // optional short form
} Flag;

typedef struct Arguments {
    Strings operands;
    Strings command_line; // as typed
    Strings names;        // of the flags given, in order
    Strings values;       // one for each name
} Arguments;

typedef struct Command {
    const char *name;
    const char *operands; // for the usage line
    size_t min_operands;
    size_t max_operands;
    const char *summary;
    const char *example;  // the words after "decalbench"; may be null
    const Flag *flags[6]; // tables, so that commands can share some
    // A false return exits by the error's kind, and prints its message unless that is empty.
    bool (*run)(Arena *arena, const Arguments *arguments, Error *error);
} Command;

// `words` begin with the command's name. Every command also takes --help.
bool command_parse(Arena *arena, const Command *command, Strings words, Arguments *arguments, Error *error);
void command_help(const Command *command, Text *help);

// As if the flag had been given last.
void argument_add(Arena *arena, Arguments *arguments, const char *name, const char *value);
bool argument_given(const Arguments *arguments, const char *name);
const char *argument_value(const Arguments *arguments, const char *name, const char *fallback);
Strings argument_values(Arena *arena, const Arguments *arguments, const char *name);

// These leave the result as it is when the flag is absent.
bool argument_number(const Arguments *arguments, const char *name, double low, double high, double *number,
                     Error *error);
bool argument_count(const Arguments *arguments, const char *name, uint32_t low, uint32_t high,
                    uint32_t *count, Error *error);
bool argument_choice(const Arguments *arguments, const char *name, const char *const *choices, size_t count,
                     size_t *index, Error *error);
