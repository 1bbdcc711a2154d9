#include "commands.h"

#include "base/path.h"
#include "cli/dungeon_options.h"

#include <tilebake/tilebake.h>

static tbk_map *load_map(cli_call *call, const char *path)
{
    if (tbk_path_is_csv(path)) {
        return tbk_csv_load(path, NULL, &call->options, &call->error);
    }
    tbk_options options = call->options;
    options.references = TBK_REFERENCES_SKIPPED; // tile ids are all that counts
    return tbk_map_load(path, &options, &call->error);
}

static tbk_dungeon *load_dungeon(cli_call *call, const tbk_eob_game *game,
                                 tbk_eob_level_options level)
{
    const char *map_path = cli_text(call, "map");
    tbk_map *map = map_path ? load_map(call, map_path) : NULL;
    level.map = map;
    tbk_dungeon *dungeon =
        map || !map_path ? tbk_eob_level_load(game, &level, &call->options, &call->error) : NULL;
    tbk_map_free(map);
    return dungeon;
}

static int run(cli_call *call)
{
    const char *palette = cli_text(call, "palette");
    tbk_eob_level_options level;
    tbk_party party = {0};
    if (!tbki_path_has_extension(call->operands[1], ".png")) {
        return cli_status(cli_misuse(call, "the output's name must end in .png"));
    }
    tbk_eob_game *game = cli_dungeon(call, &level, &party)
                             ? tbk_eob_open(call->operands[0], &call->options, &call->error)
                             : NULL;
    tbk_dungeon *dungeon = game ? load_dungeon(call, game, level) : NULL;
    tbk_image *view = NULL;
    if (dungeon && (!palette || tbk_eob_palette_load(game, palette, &dungeon->palette,
                                                     &call->options, &call->error))) {
        view = tbk_dungeon_view(dungeon, cli_has(call, "at") ? party : tbk_party_start(dungeon),
                                cli_has(call, "frame"), &call->options, &call->error);
    }
    bool ok = view && tbk_image_save(view, call->operands[1], &call->options, &call->error);
    tbk_image_free(view);
    tbk_eob_level_free(dungeon);
    tbk_eob_close(game);
    return cli_status(ok);
}

const cli_command eob_view_command = {
    .name = "eob view",
    .usage = "SRC OUT.png --level N --at X,Y,FACING\n"
             "SRC OUT.png --map FILE [--walls NAME] --at X,Y,FACING",
    .summary = "draw a level's first-person view",
    .description =
        "Draws the 176x120 view of walls, decorations and doors as an indexed PNG. Cells count "
        "from 0,0 in the north-west.\n"
        "With --map it draws your own dungeon in the game's art: an extracted NAME.MAZ.tmx, or "
        "any CSV, TMX or JSON grid whose tile ids are wall types. 0 and empty cells are open, 1 "
        "and 2 are solid, 3 is a door, and 4 and 5 are stairs up and down.",
    .examples = "tilebake eob view samples/dungeon out/view.png --level 1 --at 4,6,N --frame\n"
                "tilebake eob view samples/dungeon out/own.png --map samples/cellar.csv --at 2,4,N",
    .options =
        (const cli_option[]){CLI_DUNGEON_OPTIONS,
                             {"frame", 0, NULL, "set the view inside the game's PLAYFLD.CPS"},
                             {"map", 0, "FILE", "draw this map in place of the level's maze"},
                             {"palette", 0, "NAME", "use this member, or PAL, COL or GPL file"},
                             {NULL}},
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
