// Giving a map other bounds, with its objects and images moving along with its cells.
#ifndef TBKI_MAP_FRAME_H
#define TBKI_MAP_FRAME_H

#include <tilebake/map.h>

// The smallest rectangle around the cells that are not empty.
tbk_rect tbki_map_used_bounds(const tbk_map *map);

// Moves a map's content by some cells. That leaves every tile layer in chunks.
bool tbki_map_shift(tbk_map *map, int32_t x, int32_t y);

// Makes a map finite, with `area` of its present cells.
bool tbki_map_crop(tbk_map *map, tbk_rect area, tbk_error *error);

// Makes one layer finite, with its cells from 0, 0 on.
bool tbki_layer_resize(tbk_document *document, tbk_layer *layer, int32_t width, int32_t height);

#endif
