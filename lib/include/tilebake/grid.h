// Where a map's cells and objects lie, in every orientation.
//
// "Pixels" are those of the map as it is drawn at zoom 1, before any layer's offset.
#ifndef TILEBAKE_GRID_H
#define TILEBAKE_GRID_H

#include <tilebake/map.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tbk_cell {
    int32_t x, y;
} tbk_cell;

typedef struct tbk_box {
    double x, y, width, height;
} tbk_box;

// Takes x, y to (xx * x + xy * y + dx, yx * x + yy * y + dy).
typedef struct tbk_transform {
    double xx, xy, dx;
    double yx, yy, dy;
} tbk_transform;

static inline tbk_point tbk_transform_point(const tbk_transform *transform, tbk_point point)
{
    tbk_point result = {transform->xx * point.x + transform->xy * point.y + transform->dx,
                        transform->yx * point.x + transform->yy * point.y + transform->dy};
    return result;
}

// The cell whose shape holds a pixel. It may lie outside the map.
tbk_cell tbk_pixel_to_cell(const tbk_map *map, tbk_point pixel);

// The centre of a cell.
tbk_point tbk_cell_to_pixel(const tbk_map *map, tbk_cell cell);

// A cell's four or six corners, clockwise. Returns their number.
size_t tbk_cell_corners(const tbk_map *map, tbk_cell cell, tbk_point corners[6]);

// The pixels that a rectangle of cells takes up, as Tiled reckons them.
tbk_box tbk_cells_to_pixels(const tbk_map *map, tbk_rect cells);

// Objects' coordinates differ from pixels on isometric and oblique maps.
tbk_point tbk_object_to_pixel(const tbk_map *map, tbk_point position);
tbk_point tbk_pixel_to_object(const tbk_map *map, tbk_point pixel);

#ifdef __cplusplus
}
#endif

#endif
