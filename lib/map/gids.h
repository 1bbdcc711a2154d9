// Finds the tileset of many gids, where tbk_map_find_tileset would search the whole list for each.
#ifndef TBKI_MAP_GIDS_H
#define TBKI_MAP_GIDS_H

#include "base/memory.h"

#include <tilebake/map.h>

typedef struct tbki_gid_range {
    uint32_t first_gid;
    size_t index; // in the map's list
} tbki_gid_range;

typedef struct tbki_gid_index {
    tbki_gid_range *ranges; // in order of their first gid
    size_t count;
} tbki_gid_index;

bool tbki_gid_index_build(tbki_gid_index *index, tbki_arena *arena, const tbk_map *map);

// The range that a gid, with or without flags, lies in; null for 0 and for one below all.
static inline const tbki_gid_range *tbki_gid_index_find(const tbki_gid_index *index, uint32_t gid)
{
    gid &= ~TBK_GID_FLAGS;
    const tbki_gid_range *range = index->ranges;
    for (size_t left = index->count; left > 1; left -= left / 2) {
        range += range[left / 2].first_gid <= gid ? left / 2 : 0;
    }
    return gid && index->count && range->first_gid <= gid ? range : NULL;
}

#endif
