#include "commands.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>
#include <tilebake/tilebake.h>

// Reads a number and the comma after it, and returns what follows, or null.
static const char *scan_cell(const char *text, int32_t *cell)
{
    int64_t value = 0;
    text = text ? tbki_scan_int(text, &value) : NULL;
    *cell = (int32_t)value;
    return text && *text == ',' && *cell == value ? text + 1 + strspn(text + 1, " ") : NULL;
}

static bool parse_party(cli_call *call, const char *text, tbk_party *party)
{
    static const char *const names[] = {"north", "east", "south", "west"};
    const char *word = scan_cell(scan_cell(text, &party->x), &party->y);
    for (party->facing = TBK_NORTH; word && party->facing <= TBK_WEST; party->facing++) {
        const char *name = names[party->facing];
        if (tbki_equal_nocase(word, name) || (tbki_lower(word[0]) == name[0] && !word[1])) {
            return true;
        }
    }
    return cli_misuse(call, "--at takes X,Y,FACING with FACING one of N, E, S and W, not \"%s\"",
                      text);
}

static tbk_map *load_map(cli_call *call, const char *path)
{
    if (tbki_path_has_extension(path, ".csv")) {
        return tbk_csv_load(path, NULL, &call->options, &call->error);
    }
    tbk_options options = call->options;
    options.references = TBK_REFERENCES_SKIPPED; // tile ids are all that counts
    return tbk_map_load(path, &options, &call->error);
}

static tbk_dungeon *load_dungeon(cli_call *call, const tbk_eob_game *game)
{
    tbk_eob_level_options level = {.wall_set = cli_text(call, "walls"),
                                   .ega = cli_has(call, "ega")};
    int32_t sub_level = 0;
    const char *map_path = cli_text(call, "map");
    if (!cli_int(call, "level", 1, 9999, &level.level) ||
        !cli_int(call, "sub-level", 0, 9999, &sub_level)) {
        return NULL;
    }
    tbk_map *map = map_path ? load_map(call, map_path) : NULL;
    level.sub_level = (size_t)sub_level;
    level.map = map;
    tbk_dungeon *dungeon =
        map || !map_path ? tbk_eob_level_load(game, &level, &call->options, &call->error) : NULL;
    tbk_map_free(map);
    return dungeon;
}

static int run(cli_call *call)
{
    const char *at = cli_text(call, "at");
    const char *palette = cli_text(call, "palette");
    tbk_party party = {0};
    if (!tbki_path_has_extension(call->operands[1], ".png")) {
        return cli_status(cli_misuse(call, "the output's name must end in .png"));
    }
    tbk_eob_game *game = !at || parse_party(call, at, &party)
                             ? tbk_eob_open(call->operands[0], &call->options, &call->error)
                             : NULL;
    tbk_dungeon *dungeon = game ? load_dungeon(call, game) : NULL;
    tbk_image *view = NULL;
    if (dungeon && (!palette || tbk_eob_palette_load(game, palette, &dungeon->palette,
                                                     &call->options, &call->error))) {
        view = tbk_dungeon_view(dungeon, at ? party : tbk_party_start(dungeon),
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
        (const cli_option[]){
            {"level", 0, "N", "the level (default: the first, or the first that uses --walls)"},
            {"at", 0, "X,Y,FACING", "the party's cell, and N, E, S or W (default: an open spot)"},
            {"frame", 0, NULL, "set the view inside the game's PLAYFLD.CPS"},
            {"map", 0, "FILE", "draw this map in place of the level's maze"},
            {"walls", 0, "NAME", "use this wall set, such as BRICK"},
            {"sub-level", 0, "N", "use a level's other decorations and doors (default: 0)"},
            {"palette", 0, "NAME", "use this member, or PAL, COL or GPL file"},
            {"ega", 0, NULL, "use the first game's EGA art"},
            {NULL}},
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
