// The options of every command that shows a dungeon.
#ifndef CLI_DUNGEON_OPTIONS_H
#define CLI_DUNGEON_OPTIONS_H

#include "cli/cli.h"

#include <tilebake/eob.h>

// clang-format off
#define CLI_DUNGEON_OPTIONS \
    {"level", 0, "N", "the level (default: the first, or the first that uses --walls)"}, \
    {"at", 0, "X,Y,FACING", "the party's cell, and N, E, S or W (default: an open spot)"}, \
    {"walls", 0, "NAME", "use this wall set, such as BRICK"}, \
    {"sub-level", 0, "N", "use a level's other decorations and doors (default: 0)"}, \
    {"ega", 0, NULL, "use the first game's EGA art"}
// clang-format on

// Without --at, `party` stays as it is.
bool cli_dungeon(cli_call *call, tbk_eob_level_options *level, tbk_party *party);

#endif
