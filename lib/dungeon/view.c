// The first-person view: walls first, then each cell's decorations and door from far to near.
#include "base/error.h"
#include "dungeon/sight.h"

#include <stdlib.h>
#include <string.h>

// The tile columns that stay visible: from the first up to, and without, the second.
typedef struct columns {
    uint8_t first, end;
} columns;

// What a wall or a door on the front of `blocker` leaves of the shapes in `cell`.
typedef struct occlusion {
    uint8_t cell, blocker;
    columns wall, door;
} occlusion;

// clang-format off
#define FROM(column) {column, TBKI_VIEW_COLUMNS}
#define BEFORE(column) {0, column}
#define NOTHING {0, 0}
#define EITHER(...) __VA_ARGS__, __VA_ARGS__

// The games' own table, which is not symmetric.
static const occlusion occlusions[] = {
    {1, 2, EITHER(BEFORE(2))}, {1, 7, EITHER(FROM(2))}, {1, 8, NOTHING, BEFORE(4)},
    {1, 12, EITHER(NOTHING)}, {1, 13, EITHER(BEFORE(3))}, {1, 15, EITHER(FROM(3))},

    {2, 1, EITHER(FROM(2))}, {2, 3, EITHER(BEFORE(8))}, {2, 7, FROM(2), BEFORE(2)},
    {2, 8, EITHER(NOTHING)}, {2, 9, EITHER(BEFORE(6))}, {2, 12, EITHER(FROM(6))},
    {2, 13, EITHER(BEFORE(3))}, {2, 15, FROM(3), NOTHING},

    {3, 8, EITHER(FROM(6))}, {3, 9, NOTHING, {8, 14}}, {3, 10, EITHER(BEFORE(16))},
    {3, 12, EITHER(FROM(3))}, {3, 13, NOTHING, {6, 16}}, {3, 14, EITHER(BEFORE(19))},

    {4, 3, EITHER(FROM(14))}, {4, 5, EITHER(BEFORE(20))}, {4, 9, EITHER(FROM(16))},
    {4, 10, EITHER(NOTHING)}, {4, 11, EITHER(BEFORE(20))}, {4, 13, EITHER(FROM(19))},
    {4, 14, EITHER(BEFORE(16))}, {4, 17, EITHER(BEFORE(19))},

    {5, 4, EITHER(FROM(20))}, {5, 10, NOTHING, FROM(18)}, {5, 11, BEFORE(20), FROM(20)},
    {5, 13, EITHER(FROM(19))}, {5, 14, EITHER(NOTHING)}, {5, 17, EITHER(BEFORE(19))},

    {8, 9, EITHER(BEFORE(6))}, {8, 12, EITHER(FROM(6))}, {8, 13, EITHER(BEFORE(3))},
    {8, 15, EITHER(FROM(3))},

    {9, 8, EITHER(FROM(6))}, {9, 10, EITHER(BEFORE(16))}, {9, 12, EITHER(FROM(3))},
    {9, 13, NOTHING, {7, 15}}, {9, 14, EITHER(BEFORE(19))}, {9, 15, EITHER(FROM(3))},
    {9, 17, EITHER(BEFORE(19))},

    {10, 9, EITHER(FROM(16))}, {10, 13, EITHER(FROM(19))}, {10, 14, EITHER(BEFORE(16))},
    {10, 17, EITHER(BEFORE(19))},

    {12, 13, EITHER(BEFORE(3))}, {12, 15, EITHER(FROM(3))},

    {13, 12, EITHER(FROM(3))}, {13, 14, EITHER(BEFORE(19))}, {13, 15, EITHER(FROM(3))},
    {13, 17, EITHER(BEFORE(19))},

    {14, 13, EITHER(FROM(19))}, {14, 17, EITHER(BEFORE(19))}};
// clang-format on

static bool blocks(const tbki_sight *sight, size_t cell)
{
    uint8_t id = sight->cells[cell].front;
    return sight->dungeon->walls[id].type || tbki_is_door(sight->dungeon, id);
}

static void find_clips(const tbki_sight *sight, tbki_clip clips[TBKI_SIGHT_CELLS])
{
    for (size_t cell = 0; cell < TBKI_SIGHT_CELLS; cell++) {
        clips[cell] = (tbki_clip){0, 0, TBK_VIEW_WIDTH, TBK_VIEW_HEIGHT};
    }
    for (size_t i = 0; i < TBKI_COUNT(occlusions); i++) {
        const occlusion *rule = &occlusions[i];
        if (blocks(sight, rule->blocker)) {
            bool door = tbki_is_door(sight->dungeon, sight->cells[rule->blocker].front);
            columns kept = door ? rule->door : rule->wall;
            tbki_clip strip = {kept.first * TBKI_TILE, 0, kept.end * TBKI_TILE, TBK_VIEW_HEIGHT};
            clips[rule->cell] = tbki_clip_to(clips[rule->cell], strip);
        }
    }
    // Any wall in sight hides the shapes at the ends of the row two steps ahead.
    for (size_t cell = 0; cell < TBKI_SIGHT_CELLS; cell++) {
        if (cell != TBKI_PARTY_CELL && blocks(sight, cell)) {
            clips[7] = clips[11] = (tbki_clip){0};
        }
    }
}

static void draw_decoration(const tbki_sight *sight, const tbki_seen_cell *cell, bool front,
                            const tbk_wall *wall, const tbk_decoration *decoration, tbki_clip clip)
{
    static const int32_t wall_widths[] = {0, 128, 80, 48};
    int32_t slot = cell->ahead + (front ? 0 : 2 + 2 * abs(cell->right));
    size_t shape = decoration->shapes[slot];
    if (shape == TBK_NO_SHAPE || shape >= wall->decorations->shape_count) {
        return;
    }
    tbki_stamp stamp = {wall->screen, wall->decorations->shapes[shape], decoration->x[slot],
                        decoration->y[slot], cell->right > 0};
    int32_t shift = 0;
    if (front) {
        stamp.mirrored = decoration->flags & TBK_DECORATION_MIRRORED ||
                         (decoration->flags & TBK_DECORATION_ALTERNATES && sight->mirrored);
        shift = decoration->flags & TBK_DECORATION_ON_FLOOR
                    ? tbki_floor_shift(cell)
                    : cell->right * wall_widths[cell->ahead];
    }
    stamp.x = shift + (stamp.mirrored ? TBK_VIEW_WIDTH - stamp.x - stamp.shape.width : stamp.x);
    tbki_draw_stamp(sight, stamp, clip);
}

static void draw_chain(const tbki_sight *sight, const tbki_seen_cell *cell, bool front,
                       tbki_clip clip)
{
    const tbk_wall *wall = &sight->dungeon->walls[front ? cell->front : cell->side];
    bool drawn[256] = {false}; // a damaged chain may be a ring
    size_t number = wall->decoration;
    while (wall->decorations && number < wall->decorations->count && !drawn[number]) {
        const tbk_decoration *decoration = &wall->decorations->items[number];
        draw_decoration(sight, cell, front, wall, decoration, clip);
        drawn[number] = true;
        number = decoration->next ? decoration->next : number;
    }
}

static void draw_shapes(const tbki_sight *sight)
{
    // Cells 0 and 6 show none.
    static const uint8_t order[] = {1, 5, 2, 4, 3, 7, 11, 8, 10, 9, 12, 14, 13, 15, 17, 16};
    tbki_clip clips[TBKI_SIGHT_CELLS];
    find_clips(sight, clips);
    for (size_t i = 0; i < TBKI_COUNT(order); i++) {
        const tbki_seen_cell *cell = &sight->cells[order[i]];
        tbki_clip clip = clips[order[i]];
        if (clip.left >= clip.right) {
            continue;
        }
        if (cell->right != 0) {
            draw_chain(sight, cell, false, clip);
        }
        if (cell->ahead > 0 || cell->right == 0) {
            draw_chain(sight, cell, true, clip);
        }
        if (cell->ahead > 0 && tbki_is_door(sight->dungeon, cell->front)) {
            tbki_draw_door(sight, order[i], clip);
        }
    }
}

static void look(tbki_sight *sight, tbk_party party)
{
    static const int32_t sine[] = {0, 1, 0, -1};
    size_t facing = party.facing % 4;
    int32_t forward_x = sine[facing];
    int32_t forward_y = sine[(facing + 3) % 4];
    tbki_seen_cell *seen = sight->cells;
    for (int32_t ahead = 3; ahead >= 0; ahead--) {
        int32_t reach = ahead ? ahead : 1;
        for (int32_t right = -reach; right <= reach; right++) {
            tbk_maze_cell cell =
                tbk_maze_at(&sight->dungeon->maze, party.x + ahead * forward_x - right * forward_y,
                            party.y + ahead * forward_y + right * forward_x);
            *seen++ = (tbki_seen_cell){ahead, right, cell.faces[(facing + 2) % 4],
                                       cell.faces[(facing + (right < 0 ? 1 : 3)) % 4]};
        }
    }
    sight->mirrored = (party.x ^ party.y ^ (int32_t)facing) & 1;
}

void tbk_dungeon_draw(const tbk_dungeon *dungeon, tbk_party party, uint8_t *indices, size_t stride)
{
    tbki_sight sight = {.dungeon = dungeon, .indices = indices, .stride = stride};
    look(&sight, party);
    tbki_draw_walls(&sight);
    draw_shapes(&sight);
}

tbk_image *tbk_dungeon_view(const tbk_dungeon *dungeon, tbk_party party, bool framed,
                            const tbk_options *options, tbk_error *error)
{
    const tbk_maze *maze = &dungeon->maze;
    if (party.x < 0 || party.x >= maze->width || party.y < 0 || party.y >= maze->height) {
        tbki_fail(error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE,
                  "cell %d,%d is outside the maze, which runs from 0,0 to %d,%d", party.x, party.y,
                  maze->width - 1, maze->height - 1);
        return NULL;
    }
    if (framed && !dungeon->frame) {
        tbki_fail(error, TBK_ERROR_NOT_FOUND, TBKI_NOWHERE,
                  "there is no frame for the view: it needs the game's PLAYFLD.CPS");
        return NULL;
    }
    tbk_image *image = tbk_image_create(framed ? TBK_SCREEN_WIDTH : TBK_VIEW_WIDTH,
                                        framed ? TBK_SCREEN_HEIGHT : TBK_VIEW_HEIGHT,
                                        &dungeon->palette, options, error);
    if (image) {
        if (framed) {
            memcpy(image->indices, dungeon->frame, TBK_SCREEN_SIZE);
        }
        tbk_dungeon_draw(dungeon, party, image->indices, (size_t)image->width);
    }
    return image;
}
