#include "map/gids.h"

#include <stdlib.h>

static int compare_ranges(const void *left, const void *right)
{
    const tbki_gid_range *a = left;
    const tbki_gid_range *b = right;
    if (a->first_gid != b->first_gid) {
        return TBKI_COMPARE(a->first_gid, b->first_gid);
    }
    return TBKI_COMPARE(a->index, b->index);
}

bool tbki_gid_index_build(tbki_gid_index *index, tbki_arena *arena, const tbk_map *map)
{
    index->count = map->tilesets.count;
    index->ranges = tbki_arena_alloc(arena, index->count, sizeof *index->ranges);
    if (!index->ranges) {
        return false;
    }
    for (size_t i = 0; i < index->count; i++) {
        index->ranges[i] = (tbki_gid_range){map->tilesets.items[i]->first_gid, i};
    }
    qsort(index->ranges, index->count, sizeof *index->ranges, compare_ranges);
    return true;
}
