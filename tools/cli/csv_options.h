// The options of every command that can open a CSV.
#ifndef CLI_CSV_OPTIONS_H
#define CLI_CSV_OPTIONS_H

#include "cli/cli.h"

#include <tilebake/convert.h>

// clang-format off
#define CLI_CSV_OPTIONS \
    {"tileset", 0, "FILE", "for a CSV: its tileset, or its sheet together with --tile"}, \
    {"tile", 0, "WxH", "for a CSV: the size of a tile"}, \
    {"margin", 0, "N", "for a CSV: the pixels before the sheet's first tile"}, \
    {"spacing", 0, "N", "for a CSV: the pixels between the sheet's tiles"}
// clang-format on

static inline bool cli_csv_context(cli_call *call, tbk_csv_context *csv)
{
    csv->tileset = cli_text(call, "tileset");
    return cli_size(call, "tile", &csv->tile_width, &csv->tile_height) &&
           cli_int(call, "margin", 0, INT16_MAX, &csv->margin) &&
           cli_int(call, "spacing", 0, INT16_MAX, &csv->spacing);
}

#endif
