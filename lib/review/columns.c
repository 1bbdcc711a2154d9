// One side may have widened a sheet and renumbered its tiles, while the other went on using the old
// ids. Before a merge, all versions get the same columns.
#include "review/retile.h"
#include "review/versions.h"

#include <string.h>

enum { SAMPLES_PER_LAYER = 512, FEWEST_MOVED = 3, MOST_COLUMNS = 4096 };

// The columns that each version counts a tileset's ids by; 0 where they are the base's.
typedef struct columns {
    uint32_t of[TBKI_SIDES];
} columns;

// ---- A tileset that is itself being merged says so.

// Tiles keep their places when a sheet gains or loses columns, but not when it is laid out anew.
static uint32_t stated_columns(const tbk_tileset *base, const tbk_tileset *side)
{
    bool is_laid_out_anew = side->columns > base->columns ? side->image.height < base->image.height
                                                          : side->image.height > base->image.height;
    bool counts = base->columns > 0 && side->columns > 0 && side->columns != base->columns &&
                  base->image.source[0] && strcmp(base->image.source, side->image.source) == 0 &&
                  side->tile_width == base->tile_width;
    return counts && !is_laid_out_anew ? (uint32_t)side->columns : 0;
}

static columns columns_stated_by(const tbki_match *match)
{
    const tbk_tileset *base = (const tbk_tileset *)tbki_node_in(match, TBKI_BASE);
    return (columns){{(uint32_t)base->columns,
                      stated_columns(base, (const tbk_tileset *)tbki_node_in(match, TBKI_OURS)),
                      stated_columns(base, (const tbk_tileset *)tbki_node_in(match, TBKI_THEIRS))}};
}

// ---- Of an external one only a single version is at hand, so the map's cells have to tell.

// Notes, for each of the base's tilesets, which pairs of an old and a new id share a cell.
static void sample_layer(tbki_versions *versions, const tbk_layer *base, const tbk_layer *side,
                         tbki_table *pairs)
{
    size_t blocks = tbk_layer_block_count(base);
    for (size_t i = 0; blocks && i < SAMPLES_PER_LAYER; i++) {
        uint64_t chance = tbki_hash(&i, sizeof i);
        tbk_block block = tbk_layer_block(base, i % blocks);
        size_t count = tbki_cell_count(block.width, block.height);
        if (i / blocks >= count) {
            return;
        }
        size_t cell = count * blocks <= SAMPLES_PER_LAYER ? i / blocks : chance % count;
        uint32_t old = block.cells[cell] & ~TBK_GID_FLAGS;
        uint32_t now = tbk_layer_cell(side, block.x + (int32_t)(cell % (size_t)block.width),
                                      block.y + (int32_t)(cell / (size_t)block.width)) &
                       ~TBK_GID_FLAGS;
        const tbki_gid_range *range = tbki_gid_index_find(&versions->gids[TBKI_BASE], old);
        if (range && range == tbki_gid_index_find(&versions->gids[TBKI_BASE], now)) {
            const uint32_t pair[] = {old - range->first_gid, now - range->first_gid};
            tbki_table_put(&pairs[range->index], pair, sizeof pair);
        }
    }
}

// How many pairs a change of columns explains, or 0 unless it is by far the likeliest story.
static size_t support(const tbki_table *pairs, uint32_t old, uint32_t now)
{
    size_t moved = 0;
    size_t against = 0;
    for (const tbki_entry *entry = pairs->first; entry; entry = entry->next) {
        const uint32_t *ids = (const uint32_t *)entry->key;
        bool fits = ids[0] % old < now && (uint64_t)ids[0] / old * now + ids[0] % old == ids[1];
        moved += fits && ids[0] != ids[1];
        against += !fits && ids[0] == ids[1];
    }
    return moved >= FEWEST_MOVED && moved > 8 * against && 3 * moved >= pairs->count ? moved : 0;
}

static size_t count_moved(const tbki_table *pairs)
{
    size_t moved = 0;
    for (const tbki_entry *entry = pairs->first; entry; entry = entry->next) {
        moved += ((const uint32_t *)entry->key)[0] != ((const uint32_t *)entry->key)[1];
    }
    return moved;
}

// The file at hand has either the old columns or the new.
static void infer_columns(const tbki_table *pairs, uint32_t at_hand, tbki_side side, columns *found)
{
    size_t best = 0;
    size_t moved = count_moved(pairs);
    for (uint32_t other = 1; 3 * moved >= pairs->count && best < moved && other <= MOST_COLUMNS;
         other++) {
        const uint32_t guesses[2][2] = {{at_hand, other}, {other, at_hand}};
        for (size_t i = 0; i < 2; i++) {
            size_t score = support(pairs, guesses[i][0], guesses[i][1]);
            if (score > best) {
                best = score;
                found->of[TBKI_BASE] = guesses[i][0];
                found->of[side] = guesses[i][1];
            }
        }
    }
}

static tbki_table *sample_pairs(tbki_versions *versions, tbki_side side)
{
    size_t count = versions->gids[TBKI_BASE].count;
    tbki_table *pairs = tbki_arena_alloc(&versions->arena, count, sizeof *pairs);
    for (size_t i = 0; pairs && i < count; i++) {
        pairs[i].arena = &versions->arena;
    }
    for (const tbki_item *item = versions->layers.first[TBKI_BASE]; pairs && item;
         item = item->next) {
        const tbk_layer *counterpart = (const tbk_layer *)tbki_node_in(item->match, side);
        if (counterpart) {
            sample_layer(versions, (const tbk_layer *)item->node, counterpart, pairs);
        }
    }
    return pairs;
}

static columns columns_of(const tbki_match *match, tbki_table *const pairs[TBKI_SIDES])
{
    columns found = {{0}};
    size_t embedded = 0;
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        if (!match->in[side]) {
            return found;
        }
        embedded += !((const tbk_tileset_ref *)match->in[side]->node)->source[0];
    }
    const tbk_tileset *at_hand = ((const tbk_tileset_ref *)match->in[TBKI_OURS]->node)->tileset;
    for (tbki_side side = TBKI_OURS;
         !embedded && at_hand && at_hand->columns > 0 && side < TBKI_SIDES; side++) {
        infer_columns(&pairs[side][match->in[TBKI_BASE]->index], (uint32_t)at_hand->columns, side,
                      &found);
    }
    return embedded == TBKI_SIDES ? columns_stated_by(match) : found;
}

// ---- Renumbering

// Renumbers a version's own records of the tileset, and tells what becomes of its gids.
static bool follow(const columns *found, const tbki_item *item, tbki_side side,
                   tbki_retiling *change, tbk_error *error)
{
    uint32_t wanted = found->of[found->of[TBKI_OURS] ? TBKI_OURS : TBKI_THEIRS];
    size_t changed = 0;
    if (wanted) {
        *change = (tbki_retiling){found->of[found->of[side] ? side : TBKI_BASE], wanted};
    }
    return !tbki_moves_tiles(change) ||
           tbki_retile_tileset((tbk_tileset *)item->node, change, &changed, error);
}

static bool unify_in_maps(tbki_versions *versions)
{
    tbki_table *pairs[] = {NULL, sample_pairs(versions, TBKI_OURS),
                           sample_pairs(versions, TBKI_THEIRS)};
    tbki_retiling *changes[TBKI_SIDES];
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        changes[side] =
            tbki_arena_alloc(&versions->arena, versions->gids[side].count, sizeof **changes);
    }
    if (!pairs[TBKI_OURS] || !pairs[TBKI_THEIRS] || versions->arena.failed) {
        return tbki_fail_memory(versions->error);
    }
    bool ok = true;
    bool any = false;
    for (const tbki_match *match = versions->tilesets.matches; ok && match; match = match->next) {
        columns found = columns_of(match, pairs);
        for (tbki_side side = 0;
             ok && (found.of[TBKI_OURS] || found.of[TBKI_THEIRS]) && side < TBKI_SIDES; side++) {
            const tbki_item *item = match->in[side];
            ok = follow(&found, item, side, &changes[side][item->index], versions->error);
            any = true;
        }
    }
    size_t changed = 0;
    for (tbki_side side = 0; ok && any && side < TBKI_SIDES; side++) {
        ok = tbki_retile_gids(versions->documents[side], changes[side], &changed, versions->error);
    }
    return ok && (!any || tbki_unify_gids(versions));
}

bool tbki_unify_columns(tbki_versions *versions)
{
    const tbk_document *base = versions->documents[TBKI_BASE];
    if (!base || base->object_template || !tbki_is_merge(versions)) {
        return true;
    }
    if (base->map) {
        return unify_in_maps(versions);
    }
    columns found = columns_stated_by(&versions->root);
    bool ok = true;
    for (tbki_side side = 0; ok && side < TBKI_SIDES; side++) {
        ok = follow(&found, &versions->roots[side], side, &(tbki_retiling){0}, versions->error);
    }
    return ok;
}
