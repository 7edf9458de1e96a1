// Every subcommand, in the order of the help.
#pragma once

#include "harness/cli/command.h"

extern const Command command_list;
extern const Command command_run;
extern const Command command_advise;
extern const Command command_score;
extern const Command command_check;
extern const Command command_reduce;
extern const Command command_render;
extern const Command command_plan;
extern const Command command_shaders;
extern const Command command_rates;
extern const Command command_bandwidth;
extern const Command command_compare;
extern const Command command_report;
extern const Command command_export;
extern const Command command_diff;
extern const Command command_view;
extern const Command command_init;

// Null-terminated.
extern const Command *const all_commands[];
