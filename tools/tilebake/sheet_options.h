// The options that say how a bare picture is cut into tiles.
#ifndef TILEBAKE_SHEET_OPTIONS_H
#define TILEBAKE_SHEET_OPTIONS_H

#include "cli/cli.h"

#include <tilebake/files.h>
#include <tilebake/ldtk.h>
#include <tilebake/sheets.h>

// clang-format off
#define SHEET_OPTIONS \
    {"tile", 0, "WxH", "the size of a bare sheet's tiles"}, \
    {"margin", 0, "N", "the pixels above and left of a bare sheet's tiles (default: 0)"}, \
    {"spacing", 0, "N", "the pixels between a bare sheet's tiles (default: 0)"}
// clang-format on

static inline bool is_bare_sheet(const cli_call *call)
{
    return tbk_path_syntax(call->operands[0]) == TBK_SYNTAX_NONE;
}

static inline bool read_sheet_options(cli_call *call, tbk_sheet *sheet, int32_t *border)
{
    if (tbk_file_is_ldtk(call->operands[0], &call->options)) {
        return cli_misuse(call, "convert an LDtk project first");
    }
    return (!is_bare_sheet(call) || cli_require(call, "tile")) &&
           cli_size(call, "tile", &sheet->tile_width, &sheet->tile_height) &&
           cli_int(call, "margin", 0, INT32_MAX, &sheet->margin) &&
           cli_int(call, "spacing", 0, INT32_MAX, &sheet->spacing) &&
           cli_int(call, "extrude", 0, TBK_MAX_BORDER, border);
}

#endif
