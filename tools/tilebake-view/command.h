#ifndef VIEW_COMMAND_H
#define VIEW_COMMAND_H

#include "cli/cli.h"

// It has no `run`, so that the manual can be made from it without SDL.
extern const cli_command view_command;

#endif
