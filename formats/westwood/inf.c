// Level descriptions: the files that a level uses, its walls, doors, monsters and triggers.
#include "westwood/codec.h"
#include "westwood/dec.h"

#include <string.h>

enum { PRESENT = 0xEC, DOOR_PRESENT = 0xEA, WALL = 0xFB, ABSENT = 0xFF };

// The first game has its doors' rectangles in the program. x and width count 8 pixels each.
static const struct {
    uint8_t leaves[3][4];
    uint8_t buttons[3][6]; // a rectangle, and where it goes
} first_game_doors[] = {
    {{{0, 0, 10, 72}, {17, 152, 7, 47}, {25, 72, 4, 29}},
     {{37, 120, 1, 7, 130, 36}, {37, 136, 1, 3, 116, 39}, {37, 144, 1, 1, 0, 0}}},
    {{{10, 0, 10, 72}, {29, 72, 7, 47}, {25, 104, 4, 29}},
     {{37, 120, 1, 7, 130, 36}, {37, 136, 1, 3, 116, 39}, {37, 144, 1, 1, 0, 0}}},
    {{{20, 0, 6, 72}, {36, 72, 4, 47}, {30, 120, 3, 29}},
     {{38, 120, 1, 11, 91, 54}, {38, 136, 1, 6, 90, 51}, {38, 144, 1, 4, 90, 45}}},
    {{{26, 0, 12, 72}, {0, 144, 7, 41}, {33, 120, 4, 27}},
     {{39, 120, 1, 14, 136, 38}, {39, 136, 1, 8, 116, 41}, {37, 144, 1, 1, 0, 0}}},
    {{{0, 188, 10, 12}, {10, 188, 6, 8}, {10, 196, 4, 2}},
     {{37, 120, 1, 7, 0, 0}, {37, 136, 1, 3, 0, 0}, {37, 144, 1, 1, 0, 0}}},
    {{{7, 74, 9, 55}, {0, 74, 7, 37}, {7, 160, 5, 23}},
     {{37, 152, 1, 11, 126, 36}, {37, 168, 1, 6, 115, 38}, {37, 176, 1, 4, 0, 0}}},
    {{{7, 130, 9, 28}, {0, 112, 7, 19}, {12, 160, 5, 11}},
     {{37, 152, 1, 11, 0, 0}, {37, 168, 1, 5, 0, 0}, {37, 176, 1, 4, 0, 0}}},
    {{{16, 72, 9, 75}, {24, 152, 7, 46}, {31, 152, 4, 29}},
     {{38, 152, 1, 10, 128, 43}, {38, 168, 1, 4, 116, 43}, {37, 144, 1, 1, 0, 0}}}};

// Pixels, for each layout of a monster's sheet.
// clang-format off
static const tbk_rect monster_frames[][TBK_MONSTER_FRAMES] = {
    {{0, 0, 56, 96}, {56, 40, 96, 56}, {152, 40, 96, 56},
     {248, 0, 56, 96}, {0, 96, 56, 96}, {56, 96, 56, 96}},
    {{0, 0, 56, 96}, {56, 0, 56, 96}, {112, 0, 56, 96},
     {168, 0, 56, 96}, {224, 0, 56, 96}, {0, 96, 56, 96}},
    {{0, 0, 80, 88}, {80, 0, 80, 88}, {160, 0, 80, 88},
     {240, 0, 80, 88}, {0, 88, 80, 88}, {80, 88, 80, 88}}};
// clang-format on

// Reading goes on after a fault, with zeros, and the first fault is reported at the end.
typedef struct reader {
    tbki_cursor in;
    tbk_inf *inf;
    tbki_arena *arena;
    const char *fault; // null if the data merely ended
} reader;

static void refuse(reader *r, const char *fault)
{
    r->fault = r->in.failed ? r->fault : fault;
    r->in.failed = true;
}

static uint8_t read_byte(reader *r)
{
    return tbki_cursor_u8(&r->in);
}

// Reads the first byte of a list's next item, unless the list has ended.
static bool list_goes_on(reader *r)
{
    return read_byte(r) != ABSENT && !r->in.failed;
}

static const char *read_name(reader *r)
{
    size_t width = r->inf->first_game ? 12 : 13;
    const char *field = (const char *)tbki_cursor_take(&r->in, width);
    const char *name = field ? tbki_arena_slice(r->arena, field, strnlen(field, width)) : NULL;
    return name ? name : "";
}

// Room for `count` items, if the data can hold that many of `least_size` bytes.
static void *make_room(reader *r, size_t count, size_t least_size, size_t size)
{
    void *items = count * least_size <= tbki_cursor_left(&r->in)
                      ? tbki_arena_alloc(r->arena, count, size)
                      : NULL;
    r->in.failed |= !items;
    return items;
}

static void read_walls(reader *r, tbk_inf_sub_level *level)
{
    size_t count = tbki_cursor_u16(&r->in);
    level->walls = make_room(r, count, 6, sizeof *level->walls);
    tbk_inf_wall wall = {.sheet = "", .decorations = ""};
    for (size_t i = 0; i < count && !r->in.failed; i++) {
        uint8_t command = read_byte(r);
        if (command == PRESENT) {
            wall.sheet = read_name(r);
            wall.decorations = read_name(r);
        } else if (command == WALL) {
            wall.id = read_byte(r);
            wall.type = read_byte(r);
            wall.decoration = read_byte(r);
            wall.action = read_byte(r);
            wall.flags = read_byte(r);
            level->walls[level->wall_count++] = wall;
        } else {
            refuse(r, "a wall command is neither EC nor FB");
        }
    }
}

static void read_monsters(reader *r)
{
    while (list_goes_on(r)) {
        read_byte(r); // a timer's interval
    }
    for (size_t i = 0; i < TBKI_COUNT(r->inf->monsters); i++) {
        tbk_inf_monster *monster = &r->inf->monsters[r->inf->monster_count];
        monster->index = read_byte(r);
        monster->timer = read_byte(r);
        monster->cell = tbki_cursor_u16(&r->in);
        monster->position = read_byte(r);
        monster->facing = read_byte(r);
        monster->type = read_byte(r);
        monster->sheet = read_byte(r);
        monster->mode = read_byte(r);
        monster->state = read_byte(r);
        monster->items[0] = tbki_cursor_u16(&r->in);
        monster->items[1] = tbki_cursor_u16(&r->in);
        r->inf->monster_count += monster->index != ABSENT;
    }
}

// The script runs from here to the triggers.
static void read_script_and_triggers(reader *r, size_t triggers_at)
{
    tbk_inf *inf = r->inf;
    inf->script.size = triggers_at > r->in.at ? triggers_at - r->in.at : 0;
    inf->script.data = tbki_cursor_take(&r->in, inf->script.size);
    tbki_cursor_seek(&r->in, triggers_at);
    size_t count = tbki_cursor_u16(&r->in);
    if (count > (size_t)TBK_MAZ_SIDE * TBK_MAZ_SIDE) {
        refuse(r, "there are more triggers than a maze has cells");
    }
    inf->triggers = make_room(r, count, 5, sizeof *inf->triggers);
    while (inf->trigger_count < count && !r->in.failed) {
        tbk_inf_trigger *trigger = &inf->triggers[inf->trigger_count++];
        trigger->cell = tbki_cursor_u16(&r->in);
        trigger->flags = inf->first_game ? read_byte(r) : tbki_cursor_u16(&r->in);
        trigger->script = tbki_cursor_u16(&r->in);
    }
}

static tbk_inf_monster_sheet monster_sheet(const char *sheet, size_t layout)
{
    return (tbk_inf_monster_sheet){
        sheet, layout < TBKI_COUNT(monster_frames) ? monster_frames[layout] : NULL};
}

static void start_sub_level(reader *r, tbk_inf_sub_level *level)
{
    for (size_t slot = 0; slot < 2; slot++) {
        level->doors[slot].sheet = level->monster_sheets[slot].sheet = "";
    }
    level->maze = read_name(r);
    level->wall_set = level->palette = read_name(r);
}

// ---- The first game

static tbk_rect table_shape(const uint8_t *values)
{
    return (tbk_rect){values[0] * 8, values[1], values[2] * 8, values[3]};
}

static void read_first_game_door(reader *r, tbk_inf_sub_level *level)
{
    size_t art = read_byte(r);
    tbk_inf_door *slot = &level->doors[read_byte(r) != 0];
    if (art >= TBKI_COUNT(first_game_doors)) {
        return;
    }
    slot->sheet = "DOOR";
    for (size_t depth = 0; depth < 3; depth++) {
        const uint8_t *button = first_game_doors[art].buttons[depth];
        slot->door.leaves[depth] = table_shape(first_game_doors[art].leaves[depth]);
        slot->door.buttons[depth] = (tbk_door_button){table_shape(button), button[4], button[5]};
    }
}

static void read_first_game(reader *r)
{
    size_t triggers_at = tbki_cursor_u16(&r->in);
    tbk_inf_sub_level *level = r->inf->sub_levels = make_room(r, 1, 0, sizeof *level);
    if (!level) {
        return;
    }
    r->inf->sub_level_count = 1;
    start_sub_level(r, level);
    read_name(r); // a palette, in place of which the wall set's is loaded
    read_first_game_door(r, level);
    read_first_game_door(r, level);
    tbki_cursor_take(&r->in, 5); // the script's timer
    for (size_t slot = 0; slot < 2; slot++) {
        size_t layout = read_byte(r);
        const char *sheet = read_name(r);
        level->monster_sheets[slot] = monster_sheet(layout == ABSENT ? "" : sheet, layout);
    }
    read_monsters(r);
    read_walls(r, level);
    read_script_and_triggers(r, triggers_at);
}

// ---- The second game

static void read_door(reader *r, tbk_inf_sub_level *level)
{
    uint8_t mark = read_byte(r);
    if (mark != PRESENT && mark != DOOR_PRESENT) {
        return;
    }
    tbk_inf_door door = {.sheet = read_name(r)};
    size_t slot = read_byte(r);
    size_t motion = read_byte(r);
    bool has_button = !read_byte(r);
    if (slot > 1 || motion > TBK_DOOR_PARTS) {
        refuse(r, "a door has an unknown slot or kind");
        return;
    }
    door.door.motion = (tbk_door_motion)motion;
    for (size_t depth = 0; depth < 3; depth++) {
        door.door.leaves[depth] = tbki_read_shape(&r->in);
    }
    for (size_t depth = 0; depth < 2; depth++) {
        tbk_door_button button = {.shape = tbki_read_shape(&r->in)};
        button.x = tbki_cursor_u16(&r->in);
        button.y = tbki_cursor_u16(&r->in);
        door.door.buttons[depth] = has_button ? button : (tbk_door_button){0};
    }
    level->doors[slot] = door;
}

static void skip_monster_types(reader *r)
{
    while (list_goes_on(r)) {
        tbki_cursor_take(&r->in, 28);
        if (list_goes_on(r)) { // it has ranged attacks
            read_byte(r);
            tbki_cursor_take(&r->in, 2 * (size_t)read_byte(r));
        }
        tbki_cursor_take(&r->in, 5);
    }
}

static void read_sub_level(reader *r, tbk_inf_sub_level *level)
{
    if (read_byte(r) != PRESENT) {
        refuse(r, "a sub-level does not start with EC");
    }
    start_sub_level(r, level);
    if (read_byte(r) != ABSENT) {
        level->palette = read_name(r);
    }
    read_name(r); // the sounds
    read_door(r, level);
    read_door(r, level);
    tbki_cursor_u16(&r->in); // steps between calls of the script
    for (size_t slot = 0; slot < 2; slot++) {
        if (read_byte(r) == PRESENT) {
            size_t layout = read_byte(r);
            read_byte(r); // where the game keeps the frames
            level->monster_sheets[slot] = monster_sheet(read_name(r), layout);
            read_byte(r); // whether it has overlays
        }
    }
    skip_monster_types(r);
    if (read_byte(r) == PRESENT) {
        read_walls(r, level);
    }
}

static void read_second_game(reader *r)
{
    tbk_inf *inf = r->inf;
    size_t script_at = tbki_cursor_u16(&r->in);
    tbki_buffer levels = {.allocator = r->arena->allocator};
    do {
        size_t next = tbki_cursor_u16(&r->in) + 2U;
        tbk_inf_sub_level level = {0};
        read_sub_level(r, &level);
        tbki_buffer_append(&levels, &level, sizeof level);
        if (next < r->in.at) {
            refuse(r, "a sub-level runs into the next");
        }
        tbki_cursor_seek(&r->in, TBKI_MIN(next, script_at));
    } while (r->in.at < script_at && !r->in.failed);
    inf->sub_levels = tbki_arena_copy(r->arena, levels.data, levels.size, 1);
    inf->sub_level_count = levels.size / sizeof *inf->sub_levels;
    r->arena->failed |= levels.failed;
    tbki_buffer_free(&levels);

    size_t triggers_at = tbki_cursor_u16(&r->in);
    if (read_byte(r) == PRESENT) {
        read_monsters(r);
    }
    read_script_and_triggers(r, triggers_at);
}

bool tbki_inf_is_packed(tbk_bytes bytes)
{
    // Where a container names its method, bare data has a name or a large offset.
    tbki_container_header header;
    return bytes.size < 10 || tbki_container_header_read(bytes, NULL, &header, NULL);
}

tbk_inf *tbk_inf_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                      tbk_error *error)
{
    tbk_inf *inf = tbki_result_create(sizeof *inf, options, error);
    const tbk_container *container =
        inf ? tbki_result_adopt(inf, tbki_container_read_if(tbki_inf_is_packed(bytes), bytes, path,
                                                            options, error))
            : NULL;
    if (!container) {
        return tbki_result_finish(inf, false);
    }
    reader r = {.in = {.bytes = container->data}, .inf = inf, .arena = tbki_result_arena(inf)};
    inf->first_game = container->data.size <= 4 || container->data.data[4] != PRESENT;
    if (container->data.size > UINT16_MAX) {
        refuse(&r, "the level's description is longer than its offsets of 16 bits can reach");
    } else if (inf->first_game) {
        read_first_game(&r);
    } else {
        read_second_game(&r);
    }
    if (r.arena->failed) {
        tbki_fail_memory(error);
    } else if (r.in.failed) {
        tbki_fail(error, TBK_ERROR_INVALID, tbki_at_offset(path, r.in.at),
                  "in the unpacked data, %s",
                  r.fault ? r.fault : "the level's description ends early");
    }
    return tbki_result_finish(inf, !r.arena->failed && !r.in.failed);
}
