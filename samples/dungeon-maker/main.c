// Writes the sample dungeon, DUNGEON.PAK, with the library's own encoders.
//
//     dungeon-maker samples/dungeon
#include "perspective.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebake/westwood.h>

enum { TORCH_ID = 25, BANNER_ID = 26 };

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

// ---- The two formats that the library only reads

typedef struct record {
    uint8_t bytes[1024];
    size_t size;
} record;

static void put_byte(record *out, size_t value)
{
    out->bytes[out->size++] = (uint8_t)value;
}

static void put_word(record *out, int value)
{
    put_byte(out, (size_t)value);
    put_byte(out, (size_t)value >> 8);
}

// The file is shorter than 256 bytes, so an offset's high byte stays 0.
static void set_offset(record *out, size_t at, size_t offset)
{
    out->bytes[at] = (uint8_t)offset;
}

static void put_bytes(record *out, const void *bytes, size_t size)
{
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void put_name(record *out, const char *name)
{
    memcpy(out->bytes + out->size, name, strlen(name) + 1);
    out->size += 13;
}

static void put_shape(record *out, tbk_rect shape)
{
    put_word(out, shape.x / 8);
    put_word(out, shape.y);
    put_word(out, shape.width / 8);
    put_word(out, shape.height);
}

static void describe_decorations(record *out, const tbk_decorations *decorations)
{
    put_word(out, (int)decorations->count);
    for (size_t i = 0; i < decorations->count; i++) {
        const tbk_decoration *decoration = &decorations->items[i];
        put_bytes(out, decoration->shapes, TBK_DECORATION_SLOTS);
        put_byte(out, decoration->next);
        put_byte(out, decoration->flags);
        for (size_t slot = 0; slot < TBK_DECORATION_SLOTS; slot++) {
            put_word(out, decoration->x[slot]);
        }
        for (size_t slot = 0; slot < TBK_DECORATION_SLOTS; slot++) {
            put_word(out, decoration->y[slot]);
        }
    }
    put_word(out, (int)decorations->shape_count);
    for (size_t i = 0; i < decorations->shape_count; i++) {
        put_shape(out, decorations->shapes[i]);
    }
}

static void describe_door(record *out, const tbk_door *door)
{
    put_byte(out, 0xEC);
    put_name(out, "DOOR");
    put_bytes(out, (uint8_t[]){0, TBK_DOOR_RISES, 0}, 3); // in slot 0, with a button
    for (size_t i = 0; i < 3; i++) {
        put_shape(out, door->leaves[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        put_shape(out, door->buttons[i].shape);
        put_word(out, door->buttons[i].x);
        put_word(out, door->buttons[i].y);
    }
}

// In the second game's form, as docs/formats/eob.md gives it.
static void describe_level(record *out, const tbk_door *door)
{
    out->size = 4; // the offsets of the script and of the next sub-level
    put_byte(out, 0xEC);
    put_name(out, "LEVEL1.MAZ");
    put_name(out, "KEEP");
    put_byte(out, 0xFF); // the wall set's own palette
    put_name(out, "");   // no sounds
    describe_door(out, door);
    put_bytes(out, "\xFF\x00\x00\xFF\xFF\xFF", 6); // no second door, timer or monsters
    put_bytes(out, "\xEC\x03\x00\xEC", 4);         // three wall commands; the first names the art
    put_name(out, "KEEP");
    put_name(out, "KEEP.DEC");
    put_bytes(out, (uint8_t[]){0xFB, TORCH_ID, 1, 0, 0, 0, 0xFB, BANNER_ID, 1, 1, 0, 0}, 12);
    put_bytes(out, "\xFF\xFF\xFF\xFF", 4); // no timers
    set_offset(out, 0, out->size);
    set_offset(out, 2, out->size - 2);
    put_word(out, (int)out->size + 3); // where the triggers are
    put_bytes(out, "\xFF\x00\x00", 3); // no monsters, and no triggers
}

// ---- The members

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
