// Door leaves and buttons, as each kind of door places them while it opens.
#include "dungeon/sight.h"

// Pixels, each from one step ahead to three.
typedef struct door_track {
    uint8_t clip_top[3], clip_bottom[3];
    uint8_t rate[3]; // for each step of opening
    uint8_t edge[3]; // where a shut leaf stands or hangs
} door_track;

static const door_track tracks[] = {
    [TBK_DOOR_RISES] = {{16, 24, 30}, {86, 71, 59}, {18, 12, 8}, {86, 71, 59}},
    [TBK_DOOR_RISES_OVER_LEAF] = {{16, 24, 30}, {86, 71, 59}, {18, 12, 8}, {86, 71, 59}},
    [TBK_DOOR_PARTS] = {{16, 24, 30}, {86, 71, 59}, {12, 8, 5}, {15, 24, 31}},
    [TBK_DOOR_LEVELS_1_TO_3] = {{15, 24, 32}, {96, 72, 58}, {18, 12, 8}, {86, 71, 58}},
    [TBK_DOOR_LEVELS_4_TO_6] = {{0, 0, 0}, {120, 120, 120}, {9, 6, 4}, {88, 71, 59}},
    [TBK_DOOR_LEVELS_7_TO_9] = {{24, 32, 32}, {96, 72, 58}, {18, 12, 8}, {24, 32, 32}},
    [TBK_DOOR_LEVELS_10_TO_11] = {{16, 24, 30}, {86, 70, 58}, {14, 11, 7}, {16, 24, 30}},
    [TBK_DOOR_LEVEL_12] = {{15, 24, 31}, {120, 120, 120}, {18, 12, 8}, {90, 69, 58}}};

// One door as the party sees it.
typedef struct seen_door {
    const tbki_sight *sight;
    const tbk_door *door;
    size_t depth;   // 0 is one step ahead
    int32_t middle; // x
    int32_t moved;  // pixels
    tbki_clip clip;
} seen_door;

enum { FIRST_GAME_STUCK_ID = 30, SECOND_GAME_STUCK_ID = 51 }; // of slot 0; slot 1 follows

static size_t door_slot(const tbk_dungeon *dungeon, uint8_t id)
{
    if (tbki_door_step(id) >= 0) {
        return id >= TBK_WALL_ID_PLAIN_DOOR + TBK_DOOR_STEPS;
    }
    return id == (dungeon->first_game ? FIRST_GAME_STUCK_ID : SECOND_GAME_STUCK_ID) + 1;
}

static bool has_button(uint8_t id)
{
    return tbki_door_step(id) >= 0 && (id - TBK_WALL_ID_BUTTON_DOOR) / TBK_DOOR_STEPS % 2 == 0;
}

static int32_t distance_moved(const tbk_dungeon *dungeon, uint8_t id, tbk_door_motion motion,
                              size_t depth)
{
    enum { AJAR_ACTION = 5 };
    static const int32_t stuck[] = {4, 2, 0};
    static const int32_t ajar[] = {5, 3, 1};
    int32_t step = tbki_door_step(id);
    int32_t moved = step > 0 ? step * tracks[motion].rate[depth] : 0;
    if (dungeon->first_game) {
        return step < 0 ? stuck[depth] : moved;
    }
    bool is_ajar = motion != TBK_DOOR_PARTS && dungeon->walls[id].action == AJAR_ACTION;
    return is_ajar ? moved + ajar[depth] : moved;
}

static void draw_leaf(const seen_door *seen, const tbk_door *door, int32_t x, int32_t y,
                      bool mirrored)
{
    tbki_stamp stamp = {door->screen, door->leaves[seen->depth], x, y, mirrored};
    tbki_draw_stamp(seen->sight, stamp, seen->clip);
}

static void draw_leaves(const seen_door *seen)
{
    static const int32_t lower_jaw[] = {59, 52, 48};
    const tbk_door *own = seen->door;
    const tbk_door *other = &seen->sight->dungeon->doors[1];
    const door_track *track = &tracks[own->motion];
    tbk_rect leaf = own->leaves[seen->depth];
    int32_t other_height = other->leaves[seen->depth].height;
    int32_t edge = track->edge[seen->depth];
    int32_t x = seen->middle - leaf.width / 2;
    int32_t moved = seen->moved;
    switch (own->motion) {
    case TBK_DOOR_RISES_OVER_LEAF:
        draw_leaf(seen, own, x, edge - leaf.height, false);
        draw_leaf(seen, other, x, edge - other_height - moved, false);
        break;
    case TBK_DOOR_PARTS:
        draw_leaf(seen, own, x, edge - moved, false);
        draw_leaf(seen, other, x, track->clip_bottom[seen->depth] - other_height + moved / 2 - 1,
                  false);
        break;
    case TBK_DOOR_LEVELS_4_TO_6:
        draw_leaf(seen, own, seen->middle - moved - leaf.width, edge - leaf.height, false);
        draw_leaf(seen, own, seen->middle + moved, edge - leaf.height, true);
        break;
    case TBK_DOOR_LEVELS_7_TO_9:
        draw_leaf(seen, own, x, edge - moved, false);
        break;
    case TBK_DOOR_LEVELS_10_TO_11:
        draw_leaf(seen, own, x, edge - 2 * moved, false);
        draw_leaf(seen, other, x, lower_jaw[seen->depth] + (moved + 7) / 8 + (moved + 3) / 4,
                  false);
        break;
    default:
        draw_leaf(seen, own, x, edge - leaf.height - moved, false);
    }
}

// What the door's frame leaves to be seen.
static tbki_clip doorway(tbk_door_motion motion, size_t cell, size_t depth)
{
    static const uint8_t sliding_columns[TBKI_SIGHT_CELLS][2] = {
        [1] = {0, 2},  [2] = {4, 8},    [3] = {9, 13}, [4] = {14, 18}, [5] = {20, 22}, [8] = {0, 6},
        [9] = {7, 15}, [10] = {16, 22}, [12] = {0, 4}, [13] = {5, 17}, [14] = {18, 22}};
    const door_track *track = &tracks[motion];
    tbki_clip clip = {0, track->clip_top[depth], TBK_VIEW_WIDTH, track->clip_bottom[depth]};
    if (motion == TBK_DOOR_LEVELS_4_TO_6) {
        clip.left = sliding_columns[cell][0] * TBKI_TILE;
        clip.right = sliding_columns[cell][1] * TBKI_TILE;
    }
    return clip;
}

void tbki_draw_door(const tbki_sight *sight, size_t cell, tbki_clip clip)
{
    const tbk_dungeon *dungeon = sight->dungeon;
    uint8_t id = sight->cells[cell].front;
    const tbk_door *door = &dungeon->doors[door_slot(dungeon, id)];
    if (!door->screen) {
        return;
    }
    size_t depth = (size_t)sight->cells[cell].ahead - 1;
    int32_t shift = tbki_floor_shift(&sight->cells[cell]);
    seen_door seen = {.sight = sight,
                      .door = door,
                      .depth = depth,
                      .middle = TBK_VIEW_WIDTH / 2 + shift,
                      .moved = distance_moved(dungeon, id, door->motion, depth),
                      .clip = tbki_clip_to(clip, doorway(door->motion, cell, depth))};
    draw_leaves(&seen);
    if (has_button(id)) {
        const tbk_door_button *button = &door->buttons[depth];
        int32_t x = button->x + shift + (door->motion == TBK_DOOR_LEVELS_4_TO_6 ? seen.moved : 0);
        tbki_draw_stamp(sight, (tbki_stamp){door->screen, button->shape, x, button->y}, seen.clip);
    }
}
