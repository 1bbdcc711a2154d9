// A map's grid with its measures worked out, and its cells as lines in drawing order.
#ifndef TBKI_SCENE_GRID_H
#define TBKI_SCENE_GRID_H

#include "scene/box.h"

// Wide enough for a cell's position plus that of its layer.
typedef struct tbki_cell_rect {
    int64_t x, y, width, height;
} tbki_cell_rect;

// A union passes over a rectangle without width. An intersection may have a negative size.
tbki_cell_rect tbki_cell_rect_union(tbki_cell_rect a, tbki_cell_rect b);
tbki_cell_rect tbki_cell_rect_intersection(tbki_cell_rect a, tbki_cell_rect b);

typedef enum tbki_layout {
    TBKI_ROWS, // orthogonal and oblique
    TBKI_DIAMONDS,
    TBKI_STAGGERED_ROWS, // staggered and hexagonal
    TBKI_STAGGERED_COLUMNS
} tbki_layout;

typedef struct tbki_grid {
    tbki_layout layout;
    double width, height; // of a cell
    // Where the grid is staggered: the steps between neighbours, and which lines are shifted.
    double column_width, row_height;
    bool stagger_even, hexagonal;
    // Where it is not: from cell coordinates to pixels.
    tbk_transform to_pixels;
} tbki_grid;

tbki_grid tbki_grid_of(const tbk_map *map);

// The pixel on which the bottom left corner of a cell's tile stands.
tbk_point tbki_grid_anchor(const tbki_grid *grid, int64_t x, int64_t y);

// Holds the anchors of a rectangle of cells.
tbk_box tbki_grid_anchors(const tbki_grid *grid, tbki_cell_rect cells);

// Holds the cells whose anchors lie in a box.
tbki_cell_rect tbki_grid_cells_near(const tbki_grid *grid, tbk_box box);

tbk_box tbki_grid_pixels(const tbki_grid *grid, tbki_cell_rect cells);

// From objects' coordinates to pixels.
tbk_transform tbki_object_space(const tbk_map *map);

// Cells that are drawn one after the other, from left to right.
typedef struct tbki_line {
    int64_t x, y, count;
    int step_x, step_y;
} tbki_line;

// Lines are numbered from the top. This gives the first and the last that cross some cells.
void tbki_grid_line_range(const tbki_grid *grid, tbki_cell_rect cells, int64_t *first,
                          int64_t *last);

// The part of a line that lies among `cells`, and whose anchors lie in `box`. It may be empty.
tbki_line tbki_grid_line(const tbki_grid *grid, int64_t number, tbki_cell_rect cells, tbk_box box);

#endif
