// The commands of `tilebake`. Each is defined in a file of its own.
#ifndef TILEBAKE_COMMANDS_H
#define TILEBAKE_COMMANDS_H

#include "cli/cli.h"

extern const cli_command convert_command;
extern const cli_command info_command;

// In the order of the help; ends with null.
extern const cli_command *const tilebake_commands[];

#endif
