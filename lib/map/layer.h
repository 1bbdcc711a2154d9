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

// Copies the cells where two blocks overlap, and returns how many they are.
size_t tbki_block_copy(tbk_block to, tbk_block from);

// Fills `to` with the layer's cells in its area, in one pass over the blocks. It starts out empty.
void tbki_layer_flatten(const tbk_layer *layer, tbk_block to);

// In groups too.
size_t tbki_tile_layer_count(const tbk_map *map);

// The width or height of new chunks in a map that asks for this one.
static inline int32_t tbki_chunk_side(int32_t asked)
{
    return asked >= 4 && asked <= 1024 ? asked : 16;
}

// Rounds down to a multiple of `step`.
int32_t tbki_round_down(int32_t value, int32_t step);

#endif
