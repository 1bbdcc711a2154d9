#include "commands.h"
#include "sheet_options.h"

static int run(cli_call *call)
{
    tbk_sheet sheet = {0};
    int32_t border = 1;
    if (!read_sheet_options(call, &sheet, &border) ||
        !tbk_extrude_file(call->operands[0], call->operands[1], border, &sheet, &call->options,
                          &call->error)) {
        return CLI_FAILED;
    }
    if (is_bare_sheet(call)) {
        cli_print_line("margin %d, spacing %d", sheet.margin, sheet.spacing);
    }
    return CLI_OK;
}

static const cli_option options[] = {
    SHEET_OPTIONS,
    {"extrude", 0, "N", "repeat each tile's edge pixels N times (default: 1)"},
    CLI_JOBS_OPTION,
    {0},
};

const cli_command extrude_command = {
    .name = "extrude",
    .usage = "SHEET OUT.png --tile WxH\nTILESET OUT\nMAP OUT",
    .summary = "pad tiles so that no seams show",
    .description =
        "Repeats each tile's edge and corner pixels, so that filtering never blends in a "
        "neighbour. The margin grows by N and the spacing by twice N, as with tile-extruder.\n"
        "For a bare sheet it prints the new margin and spacing. For a tileset or a map it writes "
        "one that draws exactly as before, with the same tile ids, and puts the new sheets, "
        "tilesets and templates beside OUT. A tileset that is padded already is not padded twice.",
    .examples = "tilebake extrude tiles.png padded.png --tile 16x16\n"
                "tilebake extrude level.tmx build/level.tmx --extrude 2",
    .options = options,
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
