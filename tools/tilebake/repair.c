#include "commands.h"

#include <tilebake/repair.h>

static void print_change(void *user, const char *path, const char *change)
{
    ++*(size_t *)user;
    cli_print_line("%s: %s", path, change);
}

static int run(cli_call *call)
{
    size_t files = 0;
    tbk_repair_options repair = {.write = cli_has(call, "in-place"),
                                 .tileset = cli_text(call, "tileset"),
                                 .table = cli_text(call, "table"),
                                 .report = print_change,
                                 .user = &files};
    if (!cli_int(call, "columns", 1, INT32_MAX, &repair.columns) ||
        !tbk_repair(call->operands, call->operand_count, &repair, &call->options, &call->error)) {
        return CLI_FAILED;
    }
    if (files == 0) {
        cli_print_line("nothing needs repair");
    } else if (!repair.write) {
        cli_print_line("nothing was written; add --in-place to make these changes");
    }
    return CLI_OK;
}

const cli_command repair_command = {
    .name = "repair",
    .usage = "PATH... [--in-place] [OPTION]...",
    .summary = "renumber tilesets and maps after a sheet was resized",
    .description =
        "Widening or narrowing a sheet gives its tiles other ids, and scrambles the maps that use "
        "it. This renumbers tilesets, maps and templates from the recorded number of columns to "
        "the real one, or by a table of old and new ids, so that they draw as before.\n\n"
        "Name a folder that holds the tileset and all that uses it. Without --in-place, the "
        "changes are only listed.",
    .examples = "tilebake repair assets --in-place\n"
                "tilebake repair forgotten.tmx --tileset tiles.tsx --columns 8 --in-place\n"
                "tilebake repair assets --tileset tiles.tsx --table moves.csv --in-place",
    .options =
        (const cli_option[]){
            {"in-place", 'i', NULL, "replace the files"},
            {"tileset", 0, "FILE", "repair only this tileset; an embedded one goes by its name"},
            {"columns", 0, "N", "how many columns it had, if its file no longer says so"},
            {"table", 0, "FILE", "apply these old and new ids: two columns, or a table from pack"},
            CLI_JOBS_OPTION,
            {NULL}},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run};
