#include "commands.h"

const cli_command *const tilebake_commands[] = {
    &convert_command,
    &info_command,
    NULL,
};
