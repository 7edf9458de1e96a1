#include "harness/cli/commands.h"

const Command *const all_commands[] = {
    &command_list,   &command_run,       &command_advise,  &command_score, &command_check,   &command_reduce,
    &command_render, &command_plan,      &command_shaders, &command_rates, &command_compare, &command_report,
    &command_export, &command_bandwidth, &command_diff,    &command_view,  &command_init,    NULL,
};
