// Walls as obstacles: what their ids mean, doors that open, and the party that walks among them.
#include "base/macros.h"
#include "dungeon/sight.h"

enum { DOOR_FRAME_TYPE = 3, STAIRS_UP_TYPE = 4, STAIRS_DOWN_TYPE = 5 };

static const int32_t step_x[] = {0, 1, 0, -1};
static const int32_t step_y[] = {-1, 0, 1, 0};

static tbk_maze_cell *find_cell(const tbk_maze *maze, int32_t x, int32_t y)
{
    int64_t count = (int64_t)maze->width * maze->height;
    int64_t at = (int64_t)y * maze->width + x;
    if (maze->wraps && count > 0) {
        return &maze->cells[(at % count + count) % count];
    }
    return x >= 0 && x < maze->width && y >= 0 && y < maze->height ? &maze->cells[at] : NULL;
}

tbk_maze_cell tbk_maze_at(const tbk_maze *maze, int32_t x, int32_t y)
{
    enum { ROCK = TBK_WALL_ID_SOLID };
    const tbk_maze_cell *cell = find_cell(maze, x, y);
    return cell ? *cell : (tbk_maze_cell){{ROCK, ROCK, ROCK, ROCK}};
}

tbk_wall tbk_wall_default(uint8_t id)
{
    int32_t step = tbki_door_step(id);
    if (step >= 0) {
        int passage = step == TBK_DOOR_STEPS - 1 ? TBK_WALL_LETS_PASS : 0;
        return (tbk_wall){.type = DOOR_FRAME_TYPE, .flags = (uint8_t)(TBK_WALL_IS_DOOR | passage)};
    }
    switch (id) {
    case TBK_WALL_ID_OPEN:
        return (tbk_wall){.flags = TBK_WALL_LETS_PASS};
    case TBK_WALL_ID_SOLID:
    case TBK_WALL_ID_SOLID + 1:
        return (tbk_wall){.type = id};
    case TBK_WALL_ID_STAIRS_UP:
        return (tbk_wall){.type = STAIRS_UP_TYPE, .flags = TBK_WALL_LETS_PASS};
    case TBK_WALL_ID_STAIRS_DOWN:
        return (tbk_wall){.type = STAIRS_DOWN_TYPE, .flags = TBK_WALL_LETS_PASS};
    default:
        return (tbk_wall){0};
    }
}

tbk_wall_kind tbk_wall_kind_of(const tbk_wall *wall)
{
    bool passable = wall->flags & TBK_WALL_LETS_PASS;
    if (wall->flags & TBK_WALL_IS_DOOR) {
        return passable ? TBK_WALL_OPEN_DOOR : TBK_WALL_DOOR;
    }
    switch (wall->type) {
    case 0:
        return passable && !wall->decorations ? TBK_WALL_OPEN : TBK_WALL_FEATURE;
    case STAIRS_UP_TYPE:
        return TBK_WALL_STAIRS_UP;
    case STAIRS_DOWN_TYPE:
        return TBK_WALL_STAIRS_DOWN;
    default:
        if (passable) {
            return TBK_WALL_ILLUSION;
        }
        return wall->decorations ? TBK_WALL_DECORATED : TBK_WALL_SOLID;
    }
}

tbk_rgba tbk_wall_kind_color(tbk_wall_kind kind)
{
    static const tbk_rgba colors[] = {
        [TBK_WALL_OPEN] = {232, 224, 204, 255},     [TBK_WALL_SOLID] = {72, 76, 88, 255},
        [TBK_WALL_DECORATED] = {84, 116, 168, 255}, [TBK_WALL_FEATURE] = {168, 148, 108, 255},
        [TBK_WALL_ILLUSION] = {148, 100, 176, 255}, [TBK_WALL_OPEN_DOOR] = {216, 156, 72, 255},
        [TBK_WALL_DOOR] = {176, 92, 32, 255},       [TBK_WALL_STAIRS_UP] = {56, 148, 84, 255},
        [TBK_WALL_STAIRS_DOWN] = {188, 60, 60, 255}};
    return colors[kind];
}

tbk_wall_kind tbk_dungeon_cell_kind(const tbk_dungeon *dungeon, int32_t x, int32_t y)
{
    tbk_maze_cell cell = tbk_maze_at(&dungeon->maze, x, y);
    tbk_wall_kind highest = TBK_WALL_OPEN;
    for (size_t face = 0; face < 4; face++) {
        tbk_wall_kind kind = tbk_wall_kind_of(&dungeon->walls[cell.faces[face]]);
        highest = TBKI_MAX(highest, kind);
    }
    return highest;
}

bool tbk_dungeon_step_door(tbk_dungeon *dungeon, int32_t x, int32_t y, bool opening)
{
    tbk_maze_cell *cell = find_cell(&dungeon->maze, x, y);
    int32_t last_step = opening ? TBK_DOOR_STEPS - 1 : 0;
    bool moved = false;
    for (size_t face = 0; cell && face < 4; face++) {
        uint8_t id = cell->faces[face];
        int32_t step = tbki_door_step(id);
        if (tbki_is_door(dungeon, id) && step >= 0 && step != last_step) {
            cell->faces[face] = (uint8_t)(opening ? id + 1 : id - 1);
            moved = true;
        }
    }
    return moved;
}

void tbk_party_turn(tbk_party *party, int quarters)
{
    party->facing = (tbk_facing)((party->facing + (unsigned)quarters) % 4);
}

tbk_party tbk_party_after(tbk_party party, const tbk_maze *maze, tbk_step step)
{
    party.x += step_x[(party.facing + (unsigned)step) % 4];
    party.y += step_y[(party.facing + (unsigned)step) % 4];
    const tbk_maze_cell *cell = find_cell(maze, party.x, party.y);
    if (cell) {
        party.x = (int32_t)((cell - maze->cells) % maze->width);
        party.y = (int32_t)((cell - maze->cells) / maze->width);
    }
    return party;
}

bool tbk_party_step(tbk_party *party, const tbk_dungeon *dungeon, tbk_step step)
{
    tbk_party next = tbk_party_after(*party, &dungeon->maze, step);
    const tbk_maze_cell *cell = find_cell(&dungeon->maze, next.x, next.y);
    size_t face = (party->facing + (unsigned)step + 2) % 4;
    if (!cell || !(dungeon->walls[cell->faces[face]].flags & TBK_WALL_LETS_PASS)) {
        return false;
    }
    *party = next;
    return true;
}

// Counts the open cells from the party's own on, and a door or decoration that ends them in sight.
static int32_t rate_outlook(const tbk_dungeon *dungeon, tbk_party party)
{
    enum { CELLS_IN_SIGHT = 3 };
    int32_t open = 0;
    while (open < CELLS_IN_SIGHT &&
           tbk_dungeon_cell_kind(dungeon, party.x, party.y) == TBK_WALL_OPEN) {
        party = tbk_party_after(party, &dungeon->maze, TBK_STEP_FORWARD);
        open++;
    }
    return open + (tbk_dungeon_cell_kind(dungeon, party.x, party.y) > TBK_WALL_SOLID);
}

tbk_party tbk_party_start(const tbk_dungeon *dungeon)
{
    // Two chunks far apart make a grid of millions of open cells, of which any will do.
    enum { MOST_TRIED = 1 << 16 };
    tbk_party best = {0};
    int32_t best_rating = 0;
    size_t tried = 0;
    for (int32_t y = 0; y < dungeon->maze.height && tried < MOST_TRIED; y++) {
        for (int32_t x = 0; x < dungeon->maze.width && tried < MOST_TRIED; x++) {
            if (tbk_dungeon_cell_kind(dungeon, x, y) != TBK_WALL_OPEN) {
                continue;
            }
            tried++;
            for (tbk_facing facing = TBK_NORTH; facing <= TBK_WEST; facing++) {
                tbk_party party = {x, y, facing};
                int32_t rating = rate_outlook(dungeon, party);
                if (rating > best_rating) {
                    best = party;
                    best_rating = rating;
                }
            }
        }
    }
    return best;
}
