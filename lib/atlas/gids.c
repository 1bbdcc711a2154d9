// Two walks over a map's gids: one finds the tiles that it needs, and one gives it the new gids.
#include "atlas/packing.h"
#include "base/options.h"

#include <stdlib.h>

enum { RECENT_GIDS = 2048 };

// A walk over a map's gids. Most cells repeat a recent one, and need no search.
typedef struct gid_walk {
    tbki_packing *packing;
    const tbk_map *map;
    bool renumbers;
    tbki_buffer pages; // that the new gids lie on
    tbk_error *error;
    struct recent_gid {
        uint32_t before, after;
    } recent[RECENT_GIDS];
} gid_walk;

static bool use_page(gid_walk *walk, const tbki_piece *piece)
{
    tbki_page *page = piece->kept->home->page;
    if (page->last_user == walk->map) {
        return true;
    }
    page->last_user = walk->map;
    return tbki_items_add(&walk->pages, page, walk->error);
}

static bool visit_gid(gid_walk *walk, uint32_t gid, uint32_t *after)
{
    // A gid below every tileset must not come to name a tile.
    *after = walk->renumbers && walk->map->tilesets.count > 0 ? 0 : gid;
    const tbk_tileset_ref *ref = gid ? tbk_map_find_tileset(walk->map, gid) : NULL;
    if (!ref) {
        return true;
    }
    if (!ref->tileset) {
        return tbki_fail_with(walk->error, ref->error);
    }
    tbki_source *source = tbki_packing_source(walk->packing, ref->tileset);
    uint32_t id = gid - ref->first_gid;
    if (!walk->renumbers) {
        return tbki_packing_need(walk->packing, source, id, walk->error);
    }
    const tbki_piece *piece = tbki_table_find(&source->pieces, &id, sizeof id)->pointer;
    *after = tbki_piece_gid(piece);
    return use_page(walk, piece);
}

static bool visit_gids(void *user, uint32_t *gids, size_t count, tbk_node *owner)
{
    (void)owner;
    gid_walk *walk = user;
    for (size_t i = 0; i < count; i++) {
        uint32_t gid = gids[i] & ~TBK_GID_FLAGS;
        struct recent_gid *recent = &walk->recent[gid % RECENT_GIDS];
        if (recent->before != gid) {
            recent->before = gid;
            if (!visit_gid(walk, gid, &recent->after)) {
                return false;
            }
        }
        gids[i] = recent->after | (gids[i] & TBK_GID_FLAGS);
    }
    return tbki_keep_going(walk->packing->options, walk->error);
}

static bool walk_layers(gid_walk *walk)
{
    bool ok = true;
    for (size_t i = 0; ok && i < walk->map->layers.count; i++) {
        ok = tbk_each_gids(&walk->map->layers.items[i]->node, visit_gids, walk);
    }
    return ok;
}

bool tbki_packing_gather(tbki_packing *packing, tbk_map *map, tbk_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < map->tilesets.count; i++) {
        const tbk_tileset *tileset = map->tilesets.items[i]->tileset;
        ok = !tileset || tbki_packing_add_source(packing, tileset, error);
    }
    gid_walk walk = {packing, map, .error = error};
    return ok && walk_layers(&walk);
}

static int by_first_gid(const void *first, const void *second)
{
    const tbki_page *a = *(tbki_page *const *)first, *b = *(tbki_page *const *)second;
    return TBKI_COMPARE(a->first_gid, b->first_gid);
}

static bool link_pages(tbk_map *map, tbki_buffer *pages, tbk_error *error)
{
    while (map->tilesets.count > 0) {
        tbk_list_remove(&map->tilesets, map->tilesets.count - 1);
    }
    if (pages->size > 0) {
        qsort(pages->data, TBKI_ITEM_COUNT(*pages), sizeof(tbki_page *), by_first_gid);
    }
    for (size_t i = 0; i < TBKI_ITEM_COUNT(*pages); i++) {
        const tbki_page *page = TBKI_ITEMS(tbki_page, *pages)[i];
        tbk_tileset_ref *ref = tbk_element_create(map->document, TBK_ELEMENT_TILESET_REF);
        if (!tbk_list_append(map->document, &map->tilesets, ref) ||
            !tbk_tileset_ref_link(map->document, ref, page->tileset)) {
            return tbki_fail_memory(error);
        }
        ref->first_gid = page->first_gid;
    }
    return true;
}

bool tbki_packing_renumber(tbki_packing *packing, tbk_map *map, tbk_error *error)
{
    gid_walk walk = {packing, map, true, tbki_buffer_start(packing->options), error};
    bool ok = walk_layers(&walk);
    for (size_t i = 0; ok && i < map->tilesets.count; i++) {
        const tbki_source *source = tbki_packing_source(packing, map->tilesets.items[i]->tileset);
        for (size_t k = 0; ok && source && k < TBKI_ITEM_COUNT(source->always); k++) {
            ok = use_page(&walk, TBKI_ITEMS(tbki_piece, source->always)[k]);
        }
    }
    ok = ok && link_pages(map, &walk.pages, error);
    tbki_buffer_free(&walk.pages);
    return ok;
}
