#include "tilebake-view/command.h"

#include "cli/csv_options.h"
#include "cli/dungeon_options.h"

const cli_command view_command = {
    .name = "",
    .usage = "FILE [OPTIONS]",
    .summary = "preview a map, tileset, sheet or dungeon in a window",
    .description =
        "Shows a map in any format that tilebake reads, a tileset, a bare sheet, or the folder or "
        "a PAK file of Eye of the Beholder. The view reloads when a file that it uses changes, and "
        "opens a file that is dropped on it. Press H for the keys. --tile, --margin and --spacing "
        "also cut a bare sheet, and --level also counts the levels of an LDtk project, from 1.\n\n"
        "Press Space on a map to walk it. Without a --solid option, collision shapes are solid, "
        "and so is whatever has a property or lies in a layer called solid, collides, collision or "
        "collisions. In a map without art, tile ids from 1 are solid too.",
    .examples =
        "tilebake-view samples/meadow/meadow.tmx --zoom 2\n"
        "tilebake-view samples/maze/maze.csv --tileset samples/maze/maze.tsx --walk --wrap\n"
        "tilebake-view samples/meadow/meadow.png --tile 16x16\n"
        "tilebake-view samples/meadow/meadow.tmx --size 320x200 --screenshot out/frame.png\n"
        "tilebake-view samples/dungeon\n"
        "tilebake-view samples/grid.csv --game samples/dungeon",
    .options =
        (const cli_option[]){
            {"zoom", 0, "Z", "start at this zoom"},
            {"zoom-limits", 0, "MIN,MAX", "how far to zoom out and in (default: 0.5,4)"},
            {"center", 0, "X,Y", "the map's pixel in the middle of the window, fractions allowed"},
            {"clamp", 0, NULL, "keep the camera inside the map"},
            {"filter", 0, "nearest|linear", "how to scale the art (default: nearest)"},
            {"unpadded", 0, NULL, "draw from the sheets as they are, which may show seams"},
            {"size", 0, "WxH", "the size of the window or screenshot (default: 960x640)"},
            {"time", 0, "MS", "start the animations this far in"},
            {"screenshot", 0, "OUT.png", "save one frame of the art alone, and exit"},
            {"walk", 0, NULL, "start by walking, at the free cell nearest to the centre"},
            {"wrap", 0, NULL, "walk out of one edge of the map and in at the opposite one"},
            {"speed", 0, "CELLS", "how far to walk in a second (default: 6)"},
            {"solid-property", 0, "NAME", "what has this property is solid, unless it is false"},
            {"solid-layer", 0, "NAME", "all that this layer or group holds is solid"},
            {"solid-shapes", 0, NULL, "tiles' collision shapes are solid"},
            {"solid-ids", 0, "ID,...", "these tile ids are solid"},
            {"solid-from", 0, "ID", "this tile id and all above it are solid"},
            CLI_CSV_OPTIONS,
            {"game", 0, "SRC", "walk the map in first person, with the walls of this game"},
            CLI_DUNGEON_OPTIONS,
            {"picture", 0, "NAME", "for a game: start at this picture"},
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
};
