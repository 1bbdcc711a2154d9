// The commands of `tilebake`. Each is defined in a file of its own.
#ifndef TILEBAKE_COMMANDS_H
#define TILEBAKE_COMMANDS_H

#include "cli/cli.h"

extern const cli_command convert_command;
extern const cli_command info_command;
extern const cli_command render_command;
extern const cli_command split_command;
extern const cli_command extrude_command;
extern const cli_command pack_command;
extern const cli_command tilify_command;
extern const cli_command check_command;
extern const cli_command repair_command;
extern const cli_command diff_command;
extern const cli_command merge_command;
extern const cli_command eob_list_command;
extern const cli_command eob_extract_command;
extern const cli_command eob_view_command;
extern const cli_command eob_build_command;

// In the order of the help; ends with null.
extern const cli_command *const tilebake_commands[];

#endif
