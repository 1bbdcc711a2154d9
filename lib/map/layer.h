// Rectangles of cells.
#ifndef TBKI_MAP_LAYER_H
#define TBKI_MAP_LAYER_H

#include <tilebake/map.h>

// No cell lies further than this from the origin, so that sums of positions and sizes fit 32 bits.
enum { TBKI_FARTHEST_CELL = (1 << 30) - 16 };

// An empty rectangle counts for nothing.
tbk_rect tbki_rect_union(tbk_rect a, tbk_rect b);
bool tbki_rect_contains(tbk_rect outer, tbk_rect inner);

// The smallest rectangle around the cells that are not empty.
tbk_rect tbki_layer_used_bounds(const tbk_layer *layer);

// Fills `to` with the layer's cells in its area, in one pass over the blocks. It starts out empty.
void tbki_layer_flatten(const tbk_layer *layer, tbk_block to);

// Rounds down to a multiple of `step`.
int32_t tbki_round_down(int32_t value, int32_t step);

#endif
