#include "commands.h"

#include <tilebake/eob.h>

static void print_change(void *user, const tbk_eob_member *member)
{
    (void)user;
    cli_print_line("changed %s%s%s", member->name, member->archive[0] ? " in " : "",
                   member->archive);
}

static int run(cli_call *call)
{
    tbk_eob_game *base = cli_require(call, "base") && cli_require(call, "output")
                             ? tbk_eob_open(cli_text(call, "base"), &call->options, &call->error)
                             : NULL;
    tbk_eob_build_options build = {.changed = print_change};
    bool ok = base && tbk_eob_build(base, call->operands[0], cli_text(call, "output"), &build,
                                    &call->options, &call->error);
    tbk_eob_close(base);
    return cli_status(ok);
}

const cli_command eob_build_command = {
    .name = "eob build",
    .usage = "DIR --base SRC -o OUTDIR",
    .summary = "rebuild a game with the edits in an extracted folder",
    .description =
        "Writes a playable copy of the game SRC in which the pictures, wall tiles, palettes and "
        "mazes that were edited in DIR are encoded again, and lists them. Every other member and "
        "archive is identical to the original, which is never written to.\n"
        "A PNG may be saved as true colour or with its palette reordered, as long as its size and "
        "colours stay the game's.",
    .examples = "tilebake eob build out/dungeon --base samples/dungeon -o out/my-game",
    .options = (const cli_option[]){{"base", 0, "SRC", "the game that DIR was extracted from"},
                                    {"output", 'o', "OUTDIR", "the folder to write to"},
                                    CLI_JOBS_OPTION,
                                    {NULL}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
