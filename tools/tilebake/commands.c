#include "commands.h"

const cli_command *const tilebake_commands[] = {
    &convert_command,     &info_command,     &render_command,    &split_command,
    &extrude_command,     &pack_command,     &tilify_command,    &check_command,
    &repair_command,      &diff_command,     &merge_command,     &eob_list_command,
    &eob_extract_command, &eob_view_command, &eob_build_command, NULL,
};
