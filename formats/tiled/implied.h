// Values that old or sparse files imply without stating them. Readers fill them in, and writers
// leave them out again.
#ifndef TBKI_TILED_IMPLIED_H
#define TBKI_TILED_IMPLIED_H

#include "map/lookup.h"

// Before Tiled had animations, games gave them as the properties animation-frameN and
// animation-delayN, and its XML reader still does so. Returns false past the last frame.
bool tbki_frame_from_properties(const tbk_tile *tile, size_t index, tbk_frame *frame);

// The size of a tile object that states none, if the map itself records it; else 0 by 0. Tiled's
// JSON reader cannot work this out, as it opens an embedded tileset's image too late.
tbk_point tbki_embedded_tile_size(tbki_lookup *lookup, const tbk_object *object);

// What Tiled's JSON gives as the bounds of an infinite layer.
tbk_rect tbki_json_layer_bounds(const tbk_layer *layer);

// After how many items Tiled's JSON breaks each array of a map; 0 for never.
size_t tbki_json_line_length(const tbk_map *map);

#endif
