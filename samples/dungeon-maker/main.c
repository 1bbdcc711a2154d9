// Writes the sample dungeon, DUNGEON.PAK, with the library's own encoders.
//
//     dungeon-maker samples/dungeon
#include "describe.h"
#include "perspective.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebake/westwood.h>

// Walls are # and, with moss, %. T is a torch, B a banner, + a door, and < and > are stairs.
static const char *const floor_plan[] = {"####B####%%%%#", //
                                         "##T...T#%...>%", //
                                         "##.....+..%..%", //
                                         "##T...T#%%%.%%", //
                                         "###%+%####%.%#", //
                                         "###T.B####T.%#", //
                                         "##%#.#####%.%#", //
                                         "#%.....B###+##", //
                                         "#<..T........T", //
                                         "#%.....B#%%#B#", //
                                         "##%%B#########"};

static tbk_error error;

static void require(bool ok)
{
    if (!ok) {
        char text[sizeof error];
        fprintf(stderr, "%s\n", tbk_error_format(&error, "error", text, sizeof text));
        exit(EXIT_FAILURE);
    }
}

static tbk_pak_entry entries[9];
static tbk_bytes *encoded[9];
static size_t entry_count;

static void add(const char *name, tbk_bytes *bytes)
{
    require(bytes);
    encoded[entry_count] = bytes;
    entries[entry_count++] = (tbk_pak_entry){name, *bytes};
}

static void add_data(const char *name, tbk_codec codec, const uint8_t *data, size_t size)
{
    add(name, tbk_container_write(&(tbk_container){codec, .data = {data, size}}, NULL, &error));
}

static void add_maze(void)
{
    static const char symbols[] = ".#%+<>TB";
    static const uint8_t ids[] = {TBK_WALL_ID_OPEN,
                                  TBK_WALL_ID_SOLID,
                                  TBK_WALL_ID_SOLID + 1,
                                  TBK_WALL_ID_BUTTON_DOOR,
                                  TBK_WALL_ID_STAIRS_UP,
                                  TBK_WALL_ID_STAIRS_DOWN,
                                  TORCH_ID,
                                  BANNER_ID};
    tbk_maze_cell cells[TBK_MAZ_SIDE * TBK_MAZ_SIDE];
    memset(cells, TBK_WALL_ID_SOLID, sizeof cells);
    for (size_t y = 0; y < sizeof floor_plan / sizeof *floor_plan; y++) {
        for (size_t x = 0; floor_plan[y][x]; x++) {
            memset(&cells[y * TBK_MAZ_SIDE + x], ids[strchr(symbols, floor_plan[y][x]) - symbols],
                   sizeof *cells);
        }
    }
    add("LEVEL1.MAZ",
        tbk_maz_write(&(tbk_maze){TBK_MAZ_SIDE, TBK_MAZ_SIDE, true, cells}, NULL, &error));
}

static void add_door_and_level(void)
{
    static uint8_t screen[TBK_SCREEN_SIZE];
    shape_sheet sheet = {screen};
    tbk_door door = {.buttons = {{.x = 128, .y = 44}, {.x = 112, .y = 43}}};
    door.leaves[0] = add_flat_shape(&sheet, door_leaf, 80, 70, 1);
    door.leaves[1] = add_flat_shape(&sheet, door_leaf, 48, 47, 1.8);
    door.leaves[2] = add_flat_shape(&sheet, door_leaf, 32, 29, 3);
    door.buttons[0].shape = add_flat_shape(&sheet, door_button, 8, 6, 1);
    door.buttons[1].shape = add_flat_shape(&sheet, door_button, 8, 4, 2);
    add_data("DOOR.CPS", TBK_CODEC_LCW, screen, sizeof screen);
    record level = {0};
    describe_level(&level, &door);
    add_data("LEVEL1.INF", TBK_CODEC_LCW, level.bytes, level.size);
}

static void add_decorations(void)
{
    static uint8_t screen[TBK_SCREEN_SIZE];
    tbk_decoration items[2] = {0};
    tbk_rect shapes[2 * TBK_DECORATION_SLOTS];
    tbk_decorations decorations = {.items = items, .shapes = shapes};
    shape_sheet sheet = {screen};
    add_decoration(&sheet, torch, &decorations);
    add_decoration(&sheet, banner, &decorations);
    add_data("KEEP.CPS", TBK_CODEC_LCW, screen, sizeof screen);
    record file = {0};
    describe_decorations(&file, &decorations);
    add_data("KEEP.DEC", TBK_CODEC_NONE, file.bytes, file.size);
}

static void add_wall_set(void)
{
    static tbk_wall_tile tiles[ALL_CODES + 1];
    static uint16_t codes[ALL_CODES];
    tbk_wall_set set = {.tiles.items = tiles, .codes.items = codes};
    make_wall_set(&set);
    add("KEEP.VCN", tbk_vcn_write(&(tbk_vcn){TBK_CODEC_LCW, .tiles = set.tiles}, NULL, &error));
    add("KEEP.VMP", tbk_vmp_write(&set.codes, NULL, &error));
    tbk_palette palette = make_palette();
    uint8_t bytes[TBK_PAL_SIZE];
    tbk_pal_write(&palette, bytes);
    add_data("KEEP.PAL", TBK_CODEC_NONE, bytes, sizeof bytes);
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("usage: dungeon-maker FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    static uint8_t frame[TBK_SCREEN_SIZE];
    draw_frame(frame);
    add_data("PLAYFLD.CPS", TBK_CODEC_LCW, frame, sizeof frame);
    add_wall_set();
    add_decorations();
    add_door_and_level();
    add_maze();

    tbk_pak pak = {entries, entry_count, .closes_with_size = true};
    tbk_bytes *archive = tbk_pak_write(&pak, NULL, &error);
    tbk_outputs *outputs = archive ? tbk_outputs_in_folder(arguments[1], NULL, &error) : NULL;
    require(outputs && tbk_outputs_add_bytes(outputs, "DUNGEON.PAK", *archive, &error) &&
            tbk_outputs_commit(outputs, &error));
    tbk_outputs_free(outputs);
    tbk_westwood_free(archive);
    for (size_t i = 0; i < entry_count; i++) {
        tbk_westwood_free(encoded[i]);
    }
    return EXIT_SUCCESS;
}
