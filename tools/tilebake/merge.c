#include "commands.h"

#include <tilebake/review.h>

static int run(cli_call *call)
{
    if (!cli_require(call, "output")) {
        return CLI_FAILED;
    }
    const char *output = cli_text(call, "output");
    tbk_review_options review = {cli_text(call, "path")};
    tbk_merge *merge = tbk_merge_files(call->operands[0], call->operands[1], call->operands[2],
                                       &review, &call->options, &call->error);
    int status = cli_status(merge && tbk_merge_save(merge, output, &call->options, &call->error));
    for (size_t i = 0; status != CLI_FAILED && i < merge->conflict_count; i++) {
        cli_print_line("%s: conflict: %s", review.path ? review.path : output,
                       merge->conflicts[i].text);
        status = CLI_FOUND;
    }
    tbk_merge_free(merge);
    return status;
}

const cli_command merge_command = {
    .name = "merge",
    .usage = "BASE OURS THEIRS -o OUT [OPTION]...",
    .summary = "combine two people's changes to a map or tileset",
    .description =
        "Applies to OURS what changed from BASE to THEIRS, by cell, object, property, layer and "
        "tileset. New ids and gids that clash are renumbered, along with what refers to them.\n\n"
        "Where both sides changed one thing in different ways, ours stays, the place is listed and "
        "the exit status is 1. OUT still opens in Tiled: its properties list the conflicts, and "
        "the group \"" TBK_CONFLICT_MARK "\" holds their cells and objects.",
    .examples = "tilebake merge base.tmx mine.tmx yours.tmx -o merged.tmx\n"
                "tilebake merge /tmp/base /tmp/ours /tmp/theirs -o level.tmx --path level.tmx",
    .options =
        (const cli_option[]){
            {"output", 'o', "OUT", "the merged file, which may be OURS"},
            {"path", 0, "FILE", "the file that all four are copies of, where relative paths start"},
            CLI_PROJECT_OPTION,
            CLI_JOBS_OPTION,
            {NULL}},
    .min_operands = 3,
    .max_operands = 3,
    .run = run};
