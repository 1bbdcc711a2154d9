#include "commands.h"

#include <tilebake/sheets.h>

static int run(cli_call *call)
{
    tbk_tilify_options tilify = {.no_flips = cli_has(call, "no-flips")};
    size_t count = 0;
    if (!cli_require(call, "tile") ||
        !cli_size(call, "tile", &tilify.tile_width, &tilify.tile_height) ||
        !cli_int(call, "extrude", 0, TBK_MAX_BORDER, &tilify.border) ||
        !tbk_tilify_file(call->operands[0], call->operands[1], &tilify, &count, &call->options,
                         &call->error)) {
        return CLI_FAILED;
    }
    cli_print_line("%zu distinct tile%s", count, count == 1 ? "" : "s");
    return CLI_OK;
}

static const cli_option options[] = {
    {"tile", 0, "WxH", "the size of the tiles"},
    {"no-flips", 0, NULL, "keep mirrored and turned copies as tiles of their own"},
    {"extrude", 0, "N", "repeat each tile's edge pixels N times (default: 0)"},
    CLI_JOBS_OPTION,
    {0},
};

const cli_command tilify_command = {
    .name = "tilify",
    .usage = "PICTURE OUT --tile WxH",
    .summary = "turn a picture of a level into a map",
    .description = "Writes a map that draws the picture, and beside it NAME-tiles.png with the "
                   "distinct tiles. A mirrored or turned copy of a tile becomes a flipped cell, "
                   "and a fully transparent tile an empty one.",
    .examples = "tilebake tilify mockup.png level.tmx --tile 16x16",
    .options = options,
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
