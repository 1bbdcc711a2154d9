// What the command line asked for. Keys change it, and so it carries a view's place over a reload.
#ifndef VIEW_SETTINGS_H
#define VIEW_SETTINGS_H

#include "base/memory.h"
#include "cli/cli.h"

#include <tilebake/tilebake.h>

typedef struct view_settings {
    int32_t width, height;
    double zoom; // or 0
    double min_zoom, max_zoom;
    bool has_center;
    tbk_point center;
    int32_t time;
    bool clamp, linear, unpadded;

    bool walk, wrap;
    double speed; // cells a second
    tbk_solid_rule solid;
    tbk_csv_context csv; // also how a bare sheet is cut

    const char *game;
    tbk_eob_level_options level;
    bool has_party;
    tbk_party party;
    bool pictures;       // in place of the levels
    const char *picture; // the one to start at, or null
} view_settings;

view_settings settings_default(void);

// The list of solid ids lives in `arena`.
bool settings_read(view_settings *settings, cli_call *call, tbki_arena *arena);

#endif
