// Works out how much an edit would copy into a map, so that too much is refused before it is made.
#ifndef TBKI_MAP_GROWTH_H
#define TBKI_MAP_GROWTH_H

#include "base/table.h"
#include "map/document.h"

typedef struct tbki_growth {
    const tbk_map *map;
    const tbk_project *project; // if set, class values count with all the members of their class
    tbki_table sizes;           // the address of a list or tileset, to its size
    double bytes;               // infinite once classes were nested too deep
} tbki_growth;

tbki_growth tbki_growth_start(const tbk_map *map, const tbk_project *project, tbki_arena *arena);

// Each counts one copy. `properties` may be null.
void tbki_growth_add_properties(tbki_growth *growth, const tbk_properties *properties);
void tbki_growth_add_tileset(tbki_growth *growth, const tbk_tileset *tileset);

// Counts only what their classes add to properties that the map already has.
void tbki_growth_add_members(tbki_growth *growth, const tbk_properties *properties);

// Fails if the sum passes the map's `file_size` limit. `what` is plural: "the embedded tilesets".
bool tbki_growth_check(const tbki_growth *growth, const char *what, tbk_error *error);

#endif
