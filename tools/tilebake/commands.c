#include "commands.h"

const cli_command *const tilebake_commands[] = {
    NULL,
};
