// What the parts of the first-person view share: the cells in sight, and drawing into the view.
#ifndef TBKI_DUNGEON_SIGHT_H
#define TBKI_DUNGEON_SIGHT_H

#include <tilebake/dungeon.h>

enum { TBKI_TILE = 8, TBKI_VIEW_COLUMNS = 22, TBKI_VIEW_ROWS = 15 };

// The cells in sight are numbered so, with the party at 16:
//
//     0  1  2  3  4  5  6
//        7  8  9 10 11
//          12 13 14
//          15 16 17
enum { TBKI_SIGHT_CELLS = 18, TBKI_PARTY_CELL = 16 };

typedef struct tbki_seen_cell {
    int32_t ahead, right; // steps from the party
    uint8_t front, side;  // wall ids; the side is the one that faces the middle of the view
} tbki_seen_cell;

typedef struct tbki_sight {
    const tbk_dungeon *dungeon;
    tbki_seen_cell cells[TBKI_SIGHT_CELLS];
    bool mirrored; // the backdrop alternates, so that a step looks like one
    uint8_t *indices;
    size_t stride;
} tbki_sight;

// Pixels of the view; the right and the bottom are outside.
typedef struct tbki_clip {
    int32_t left, top, right, bottom;
} tbki_clip;

// A shape of a screen, placed in the view.
typedef struct tbki_stamp {
    const uint8_t *screen;
    tbk_rect shape;
    int32_t x, y;
    bool mirrored;
} tbki_stamp;

static inline bool tbki_is_door(const tbk_dungeon *dungeon, uint8_t id)
{
    return dungeon->walls[id].flags & TBK_WALL_IS_DOOR;
}

// How many steps a wall id's door has opened, or -1 if it is none of the doors that move.
static inline int32_t tbki_door_step(uint8_t id)
{
    bool moves = id >= TBK_WALL_ID_BUTTON_DOOR && id < TBK_WALL_ID_STAIRS_UP;
    return moves ? (id - TBK_WALL_ID_BUTTON_DOOR) % TBK_DOOR_STEPS : -1;
}

// How far the middle of a cell lies from that of the view, in pixels.
static inline int32_t tbki_floor_shift(const tbki_seen_cell *cell)
{
    static const int32_t cell_widths[] = {0, 98, 59, 40};
    return cell->right * cell_widths[cell->ahead];
}

// What lies inside both.
tbki_clip tbki_clip_to(tbki_clip a, tbki_clip b);

void tbki_draw_walls(const tbki_sight *sight);
void tbki_draw_stamp(const tbki_sight *sight, tbki_stamp stamp, tbki_clip clip);
void tbki_draw_door(const tbki_sight *sight, size_t cell, tbki_clip clip);

#endif
