#include "review/retile.h"

#include "review/sheet.h"
#include "review/words.h"

bool tbki_move_tile(const tbki_retiling *change, tbki_tile_move *tile)
{
    uint64_t id = tile->id;
    const tbki_entry *entry =
        change->moves ? tbki_table_find(change->moves, &tile->id, sizeof tile->id) : NULL;
    if (entry) {
        *tile = *(const tbki_tile_move *)entry->pointer;
        return tile->tileset || !change->count || tile->id < change->count;
    }
    if (change->old_columns != change->new_columns) {
        if (id % change->old_columns >= change->new_columns) {
            return false;
        }
        id = id / change->old_columns * change->new_columns + id % change->old_columns;
    }
    tile->id = (uint32_t)id;
    return id <= ~TBK_GID_FLAGS && (change->moves || !change->count || id < change->count);
}

static bool refuse(const tbk_document *document, const tbk_node *node, const char *tileset,
                   uint32_t id, tbk_error *error)
{
    return tbki_fail(error, TBK_ERROR_INVALID, tbki_place_of(document, node),
                     "this %s has tile %u of \"%s\", which would now lie outside the sheet",
                     tbki_schema_of(node)->name, id, tileset);
}

// ---- Within a tileset

typedef struct id_walk {
    size_t offset; // of the tile's id in the elements that are visited
    tbki_tile_id_fn *visit;
    void *user;
} id_walk;

static bool visit_id(void *user, tbk_node *element)
{
    const id_walk *walk = user;
    uint32_t *id = (uint32_t *)((char *)element + walk->offset);
    return *id == UINT32_MAX || walk->visit(walk->user, id, element); // -1 stands for none
}

bool tbki_each_tile_id(tbk_tileset *tileset, tbki_tile_id_fn *visit, void *user)
{
    static const struct {
        tbk_element_kind kind;
        size_t offset;
    } ids[] = {{TBK_ELEMENT_TILE, offsetof(tbk_tile, id)},
               {TBK_ELEMENT_FRAME, offsetof(tbk_frame, tile_id)},
               {TBK_ELEMENT_TERRAIN, offsetof(tbk_terrain, tile_id)},
               {TBK_ELEMENT_WANG_SET, offsetof(tbk_wang_set, tile_id)},
               {TBK_ELEMENT_WANG_COLOR, offsetof(tbk_wang_color, tile_id)},
               {TBK_ELEMENT_WANG_TILE, offsetof(tbk_wang_tile, tile_id)}};
    bool ok = true;
    for (size_t i = 0; ok && i < TBKI_COUNT(ids); i++) {
        ok = tbk_each_element(&tileset->node, ids[i].kind, visit_id,
                              &(id_walk){ids[i].offset, visit, user});
    }
    return ok;
}

typedef struct tileset_walk {
    tbk_tileset *tileset;
    const tbki_retiling *change;
    size_t *changed;
    tbk_error *error;
} tileset_walk;

static bool renumber_member(void *user, uint32_t *id, tbk_node *element)
{
    const tileset_walk *walk = user;
    tbki_tile_move tile = {*id};
    if (!tbki_move_tile(walk->change, &tile)) {
        return refuse(walk->tileset->document, element, walk->tileset->name, *id, walk->error);
    }
    if (!tile.tileset) {
        *walk->changed += tile.id != *id;
        *id = tile.id;
    }
    return true;
}

static bool sort_tiles(tbk_tileset *tileset, tbk_error *error)
{
    tbk_tile **tiles = tileset->tiles.items;
    tbki_tileset_sort_tiles(tileset);
    for (size_t i = 1; i < tileset->tiles.count; i++) {
        if (tiles[i]->id == tiles[i - 1]->id) {
            return tbki_fail(error, TBK_ERROR_INVALID,
                             tbki_place_of(tileset->document, &tiles[i]->node),
                             "this tile and the one on line %u would both get id %u",
                             tiles[i - 1]->node.line, tiles[i]->id);
        }
    }
    return true;
}

bool tbki_retile_tileset(tbk_tileset *tileset, const tbki_retiling *change, size_t *changed,
                         tbk_error *error)
{
    size_t before = *changed;
    return tbki_each_tile_id(tileset, renumber_member,
                             &(tileset_walk){tileset, change, changed, error}) &&
           (!change->moves || *changed == before || sort_tiles(tileset, error));
}

// ---- Gids. A first pass finds out how many each tileset needs, and a second rewrites them.

typedef struct usage {
    tbk_tileset_ref *ref;
    uint32_t needed; // one more than the highest id in use afterwards
    bool was_used, is_new;
} usage;

typedef struct gid_walk {
    tbk_document *document;
    const tbki_retiling *changes;
    tbki_arena arena;
    tbki_gid_index index;
    usage *usages;         // in the order of the document's list
    tbki_table by_tileset; // a tileset's address to its usage
    bool rewriting;
    size_t *changed;
    tbk_error *error;
} gid_walk;

// Its reference is made, and put in no list, if the document has none.
static usage *usage_of(gid_walk *walk, const tbk_tileset *tileset)
{
    tbki_entry *entry = tbki_table_put(&walk->by_tileset, &tileset, sizeof tileset);
    if (entry && !entry->pointer) {
        usage added = {tbk_element_create(walk->document, TBK_ELEMENT_TILESET_REF), .is_new = true};
        bool has_file = tileset->document->tileset == tileset;
        if (added.ref && (has_file ? tbk_tileset_ref_link
                                   : tbk_tileset_ref_embed)(walk->document, added.ref, tileset)) {
            added.ref->first_gid = 0;
            entry->pointer = tbki_arena_copy(&walk->arena, &added, 1, sizeof added);
        }
    }
    return entry ? entry->pointer : NULL;
}

static bool visit_gids(void *user, uint32_t *gids, size_t count, tbk_node *owner)
{
    gid_walk *walk = user;
    for (size_t i = 0; i < count; i++) {
        const tbki_gid_range *range = tbki_gid_index_find(&walk->index, gids[i]);
        if (!range) {
            continue;
        }
        uint32_t id = (gids[i] & ~TBK_GID_FLAGS) - range->first_gid;
        tbki_tile_move tile = {id};
        usage *from = &walk->usages[range->index];
        if (!tbki_move_tile(&walk->changes[range->index], &tile)) {
            return refuse(walk->document, owner, tbki_tileset_name(from->ref), id, walk->error);
        }
        usage *to = tile.tileset ? usage_of(walk, tile.tileset) : from;
        if (!to) {
            return tbki_fail_memory(walk->error);
        }
        from->was_used = true;
        to->needed = tile.id < to->needed ? to->needed : tile.id + 1;
        if (walk->rewriting) {
            uint32_t gid = (gids[i] & TBK_GID_FLAGS) | (to->ref->first_gid + tile.id);
            *walk->changed += gid != gids[i];
            gids[i] = gid;
        }
    }
    return true;
}

static bool was_replaced(const usage *use)
{
    return use->was_used && !use->needed;
}

// A tileset stays where it is, unless the one before it has grown into it.
static bool place(gid_walk *walk, const usage *use, uint32_t size, uint64_t *next)
{
    tbk_tileset_ref *ref = use->ref;
    if (*next > ref->first_gid) {
        ref->first_gid = (uint32_t)*next;
        ++*walk->changed;
    }
    size = TBKI_MAX(size, use->needed);
    *next = (uint64_t)ref->first_gid + (size ? size : 1);
    return *next <= (uint64_t)~TBK_GID_FLAGS + 1 ||
           tbki_fail(walk->error, TBK_ERROR_LIMIT, tbki_place_of(walk->document, &ref->node),
                     "no gids are left for this tileset");
}

static bool place_all(gid_walk *walk)
{
    uint64_t next = 1;
    bool ok = true;
    for (size_t i = 0; ok && i < walk->index.count; i++) {
        const tbki_gid_range *range = &walk->index.ranges[i];
        const usage *use = &walk->usages[range->index];
        uint32_t size = use->ref->tileset ? tbk_tileset_id_limit(use->ref->tileset) : UINT16_MAX;
        if (i + 1 < walk->index.count && range[1].first_gid - range->first_gid < size) {
            size = range[1].first_gid - range->first_gid;
        }
        size = walk->changes[range->index].count ? walk->changes[range->index].count : size;
        ok = was_replaced(use) || place(walk, use, size, &next);
    }
    for (const tbki_entry *entry = walk->by_tileset.first; ok && entry; entry = entry->next) {
        const usage *use = entry->pointer;
        ok = !use->is_new || place(walk, use, tbk_tileset_id_limit(use->ref->tileset), &next);
    }
    return ok;
}

static bool keep_ref(tbk_document *document, tbk_tileset_ref *ref)
{
    if (document->object_template) {
        document->object_template->tileset = ref;
    }
    return !document->map || tbk_list_append(document, &document->map->tilesets, ref);
}

// Drops the tilesets whose tiles have all gone to others, and adds those.
static bool update_list(gid_walk *walk)
{
    const usage *end = walk->usages + walk->index.count;
    bool ok = true;
    if (walk->document->map) {
        walk->document->map->tilesets.count = 0;
    }
    for (const usage *use = walk->usages; ok && use < end; use++) {
        ok = was_replaced(use) || keep_ref(walk->document, use->ref);
        *walk->changed += was_replaced(use);
    }
    for (const tbki_entry *entry = walk->by_tileset.first; ok && entry; entry = entry->next) {
        const usage *use = entry->pointer;
        ok = !use->is_new || keep_ref(walk->document, use->ref);
    }
    return ok || tbki_fail_memory(walk->error);
}

static bool start(gid_walk *walk)
{
    tbk_map holder = tbki_tilesets_of(walk->document);
    walk->by_tileset.arena = &walk->arena;
    walk->usages = tbki_arena_alloc(&walk->arena, holder.tilesets.count, sizeof *walk->usages);
    for (size_t i = 0; walk->usages && i < holder.tilesets.count; i++) {
        tbk_tileset_ref *ref = walk->usages[i].ref = holder.tilesets.items[i];
        tbki_entry *entry = tbki_table_put(&walk->by_tileset, &ref->tileset, sizeof ref->tileset);
        if (entry) {
            entry->pointer = &walk->usages[i];
        }
    }
    return (!walk->arena.failed && tbki_gid_index_build(&walk->index, &walk->arena, &holder)) ||
           tbki_fail_memory(walk->error);
}

bool tbki_retile_gids(tbk_document *document, const tbki_retiling *changes, size_t *changed,
                      tbk_error *error)
{
    gid_walk walk = {document, changes, tbki_scratch_for(document), .changed = changed,
                     .error = error};
    tbk_node *root = tbki_document_root(document);
    bool ok = start(&walk) && tbk_each_gids(root, visit_gids, &walk) && place_all(&walk);
    walk.rewriting = true;
    ok = ok && tbk_each_gids(root, visit_gids, &walk) && update_list(&walk);
    tbki_arena_free(&walk.arena);
    return ok;
}
