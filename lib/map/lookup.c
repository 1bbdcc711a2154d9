#include "map/lookup.h"

tbki_lookup tbki_lookup_start(const tbk_map *map, tbki_arena *arena)
{
    return (tbki_lookup){map, .refs = {.arena = arena}, .tiles = {.arena = arena}};
}

tbk_tileset_ref *tbki_lookup_tileset(tbki_lookup *lookup, uint32_t gid)
{
    if (!lookup->map || (!lookup->gids.ranges &&
                         !tbki_gid_index_build(&lookup->gids, lookup->refs.arena, lookup->map))) {
        return NULL;
    }
    const tbki_gid_range *range = tbki_gid_index_find(&lookup->gids, gid);
    return range ? lookup->map->tilesets.items[range->index] : NULL;
}

// Of several with one key, the first counts.
static void remember(tbki_table *table, const void *key, size_t size, void *element)
{
    tbki_entry *entry = tbki_table_put(table, key, size);
    if (entry && !entry->pointer) {
        entry->pointer = element;
    }
}

static const void *recall(const tbki_table *table, const void *key, size_t size)
{
    const tbki_entry *entry = tbki_table_find(table, key, size);
    return entry ? entry->pointer : NULL;
}

const tbk_tile *tbki_lookup_tile(tbki_lookup *lookup, uint32_t gid)
{
    const tbk_tileset_ref *ref = tbki_lookup_tileset(lookup, gid);
    if (!ref || !ref->tileset || ref->tileset->tiles.count == 0) {
        return NULL;
    }
    tbk_tile **tiles = ref->tileset->tiles.items;
    uintptr_t key[2] = {(uintptr_t)ref->tileset, tiles[0]->id};
    size_t unlisted = recall(&lookup->tiles, key, sizeof key) ? 0 : ref->tileset->tiles.count;
    for (size_t i = 0; i < unlisted; i++) {
        key[1] = tiles[i]->id;
        remember(&lookup->tiles, key, sizeof key, tiles[i]);
    }
    key[1] = (gid & ~TBK_GID_FLAGS) - ref->first_gid;
    return recall(&lookup->tiles, key, sizeof key);
}

const tbk_tileset_ref *tbki_lookup_reference(tbki_lookup *lookup, const tbk_tileset *tileset)
{
    while (lookup->map && lookup->refs_seen < lookup->map->tilesets.count) {
        tbk_tileset_ref *ref = lookup->map->tilesets.items[lookup->refs_seen++];
        remember(&lookup->refs, &ref->tileset, sizeof ref->tileset, ref);
    }
    return recall(&lookup->refs, &tileset, sizeof tileset);
}
