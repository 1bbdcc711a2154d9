#include "commands.h"
#include "sheet_options.h"

static int run(cli_call *call)
{
    tbk_split_options split = {.skip_empty = cli_has(call, "skip-empty"),
                               .tileset = cli_text(call, "tileset")};
    size_t written = 0;
    if (!cli_require(call, "output") || !read_sheet_options(call, &split.sheet, &split.border) ||
        !tbk_split_file(call->operands[0], cli_text(call, "output"), &split, &written,
                        &call->options, &call->error)) {
        return CLI_FAILED;
    }
    cli_print_line("%zu tile%s", written, written == 1 ? "" : "s");
    return CLI_OK;
}

static const cli_option options[] = {
    {"output", 'o', "DIR", "the folder for the tiles"},
    SHEET_OPTIONS,
    {"extrude", 0, "N", "repeat each tile's edge pixels N times (default: 0)"},
    {"skip-empty", 0, NULL, "leave out tiles that are fully transparent"},
    {"tileset", 0, "NAME", "also write DIR/NAME, a .tsx or .tsj collection of the tiles"},
    CLI_JOBS_OPTION,
    {0},
};

const cli_command split_command = {
    .name = "split",
    .usage = "SHEET -o DIR --tile WxH\nTILESET -o DIR",
    .summary = "write each tile of a sheet as a PNG",
    .description =
        "Writes DIR/0.png, DIR/1.png and so on, named by tile id. Pixels left over at "
        "the right and bottom are ignored, as Tiled ignores them. A tileset's colour key "
        "becomes transparency, and its properties, shapes and animations go into the "
        "collection that --tileset writes.",
    .examples = "tilebake split tiles.png -o tiles --tile 16x16 --spacing 1\n"
                "tilebake split tiles.tsx -o tiles --skip-empty --tileset tiles.tsx",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
