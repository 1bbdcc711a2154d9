// Finds tilesets and tiles for a loop over a map's objects, where the public calls would search
// whole lists for each.
#ifndef TBKI_MAP_LOOKUP_H
#define TBKI_MAP_LOOKUP_H

#include "base/table.h"
#include "map/gids.h"

// Indexes are built on first use. If memory runs out, nothing is found and the arena has failed.
typedef struct tbki_lookup {
    const tbk_map *map; // may be null
    tbki_gid_index gids;
    tbki_table refs; // a tileset's address, to the first reference to it
    size_t refs_seen;
    tbki_table tiles; // a tileset's address and an id, to the record
} tbki_lookup;

tbki_lookup tbki_lookup_start(const tbk_map *map, tbki_arena *arena);

// As tbk_map_find_tileset and tbk_map_find_tile, among the tilesets that the first call saw.
tbk_tileset_ref *tbki_lookup_tileset(tbki_lookup *lookup, uint32_t gid);
const tbk_tile *tbki_lookup_tile(tbki_lookup *lookup, uint32_t gid);

// The map's first reference to a tileset, also among those appended since the last call.
const tbk_tileset_ref *tbki_lookup_reference(tbki_lookup *lookup, const tbk_tileset *tileset);

#endif
