#include "commands.h"

#include <tilebake/eob.h>

static void report_failure(void *user, const tbk_error *error)
{
    (void)user;
    cli_report("error", error);
}

static int run(cli_call *call)
{
    tbk_palette palette;
    const char *palette_name = cli_text(call, "palette");
    tbk_eob_extract_options extract = {.raw = cli_has(call, "raw"),
                                       .overwrite = cli_has(call, "overwrite"),
                                       .palette = palette_name ? &palette : NULL,
                                       .failed = report_failure};
    tbk_eob_game *game = cli_require(call, "output")
                             ? tbk_eob_open(call->operands[0], &call->options, &call->error)
                             : NULL;
    bool ok =
        game &&
        (!palette_name ||
         tbk_eob_palette_load(game, palette_name, &palette, &call->options, &call->error)) &&
        tbk_eob_extract(game, cli_text(call, "output"), &extract, &call->options, &call->error);
    tbk_eob_close(game);
    return cli_status(ok);
}

const cli_command eob_extract_command = {
    .name = "eob extract",
    .usage = "SRC -o DIR [--raw]",
    .summary = "extract a game's pictures, palettes and mazes",
    .description =
        "Writes pictures, wall tiles and fonts as indexed NAME.CPS.png in their right palettes, "
        "palettes as NAME.PAL.gpl for GIMP, and mazes as NAME.MAZ.tmx for Tiled. Other members "
        "are copied. DIR/cutouts gets the assembled walls, decorations, doors and monsters, to "
        "look at or to use elsewhere. SRC is a game's folder, a PAK archive or one loose file.\n"
        "A damaged member is reported and the others are still extracted, with exit status 2. "
        "`tilebake eob build` puts edits back.",
    .examples = "tilebake eob extract samples/dungeon -o out/dungeon\n"
                "tilebake eob extract samples/dungeon -o out/raw --raw",
    .options =
        (const cli_option[]){
            {"output", 'o', "DIR", "the folder to write to"},
            {"raw", 0, NULL, "write each member as it is stored"},
            {"palette", 0, "NAME", "use this member, or PAL, COL or GPL file, for all pictures"},
            {"overwrite", 0, NULL, "replace files in DIR that have been edited"},
            CLI_JOBS_OPTION,
            {NULL}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
