// Turns flat textures into what the view shows: a wall set, and shapes on a screen.
#ifndef DUNGEON_MAKER_PERSPECTIVE_H
#define DUNGEON_MAKER_PERSPECTIVE_H

#include "art.h"

enum { WALL_TYPES = 5, ALL_CODES = TBK_BACKDROP_CODES + WALL_TYPES * TBK_WALL_TYPE_CODES };

// `set` must have room for ALL_CODES codes, and for one tile more than that.
void make_wall_set(tbk_wall_set *set);

// A screen that shapes are added to, row by row.
typedef struct shape_sheet {
    uint8_t *screen;
    int x, y, row_height;
} shape_sheet;

// Adds the texture as a flat shape, lit as it is that many steps ahead.
tbk_rect add_flat_shape(shape_sheet *sheet, texture *paint, int width, int height, double ahead);

// Adds a decoration, with a shape for each place where a wall can be seen.
void add_decoration(shape_sheet *sheet, texture *paint, tbk_decorations *decorations);

#endif
