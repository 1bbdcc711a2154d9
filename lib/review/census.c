#include "review/census.h"

#include "review/cells.h"
#include "review/identity.h"
#include "review/retile.h"

tbki_trace *tbki_find_trace(const tbki_census *census, uint32_t id)
{
    const tbki_entry *entry = tbki_table_find(&census->traces, &id, sizeof id);
    return entry ? entry->pointer : NULL;
}

tbki_trace *tbki_trace_of(tbki_census *census, uint32_t id)
{
    tbki_entry *entry = tbki_table_put(&census->traces, &id, sizeof id);
    if (entry && !entry->pointer) {
        entry->pointer =
            tbki_arena_copy(census->traces.arena, &(tbki_trace){id}, 1, sizeof(tbki_trace));
        if (entry->pointer) {
            *(census->last ? &census->last->next : &census->first) = entry->pointer;
            census->last = entry->pointer;
        }
    }
    return entry ? entry->pointer : NULL;
}

tbk_tileset *tbki_own_tileset(const tbki_census *census, tbki_side side)
{
    tbk_node *node = tbki_node_in(census->tileset, side);
    return tbki_variant(node) == TBKI_EXTERNAL_TILESET ? NULL : (tbk_tileset *)node;
}

tbki_census *tbki_census_of_gid(const tbki_censuses *all, tbki_side side, uint32_t gid,
                                uint32_t *id)
{
    const tbki_gid_range *range = tbki_gid_index_find(&all->versions->gids[side], gid);
    *id = range ? (gid & ~TBK_GID_FLAGS) - range->first_gid : 0;
    return range ? all->by_index[side][range->index] : NULL;
}

// ---- Cells and objects

enum { RECENT_GIDS = 1024 };

typedef struct shown_tile {
    uint32_t gid;
    const tbki_census *census;
    tbki_trace *trace; // null for an empty cell, and for a tileset without a census
} shown_tile;

typedef struct counter {
    const tbki_censuses *all;
    shown_tile recent[RECENT_GIDS]; // spares nearly all cells the search
} counter;

static shown_tile look_up(counter *count, tbki_side side, uint32_t gid)
{
    shown_tile *tile = &count->recent[gid % RECENT_GIDS];
    if (tile->gid != (gid & ~TBK_GID_FLAGS)) {
        uint32_t id;
        tbki_census *census = tbki_census_of_gid(count->all, side, gid, &id);
        *tile =
            (shown_tile){gid & ~TBK_GID_FLAGS, census, census ? tbki_trace_of(census, id) : NULL};
    }
    return *tile;
}

// Boyer and Moore's vote, which a tile with the majority always wins.
static void vote(tbki_fate *fate, tbki_trace *candidate)
{
    fate->changed++;
    fate->to = fate->lead ? fate->to : candidate;
    fate->lead = fate->to == candidate ? fate->lead + 1 : fate->lead - 1;
}

static void count_place(counter *count, const uint32_t gids[TBKI_SIDES])
{
    shown_tile old = look_up(count, TBKI_BASE, gids[TBKI_BASE]);
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        shown_tile now = gids[side] == gids[TBKI_BASE] ? old : look_up(count, side, gids[side]);
        if (!now.trace) {
            continue;
        }
        now.trace->places[side]++;
        if (now.trace == old.trace) {
            now.trace->fates[side].kept++;
        } else if (old.trace && now.census == old.census &&
                   !((gids[side] ^ gids[TBKI_BASE]) & TBK_GID_FLAGS)) {
            vote(&old.trace->fates[side], now.trace);
        }
    }
}

static void count_cells(counter *count, const tbki_match *layer)
{
    tbki_overlay overlay;
    tbki_overlay_start(&overlay, count->all->versions, layer);
    for (const tbki_patch *patch = overlay.first; patch; patch = patch->next) {
        uint32_t *const *cells = patch->cells;
        for (size_t i = 0; i < tbki_patch_size(&overlay); i++) {
            count_place(count, (uint32_t[]){cells[0][i], cells[1][i], cells[2][i]});
        }
    }
    tbki_overlay_free(&overlay);
}

static void count_places(const tbki_censuses *all)
{
    counter count = {all};
    for (const tbki_match *match = all->versions->layers.matches; match; match = match->next) {
        count_cells(&count, match);
    }
    for (const tbki_match *match = all->versions->objects.matches; match; match = match->next) {
        count_place(&count, (uint32_t[]){tbki_gid_in(match, 0), tbki_gid_in(match, 1),
                                         tbki_gid_in(match, 2)});
    }
}

// A side may have painted over some of a tile's places too, and by chance with its old id.
static void settle_by_places(tbki_trace *tile, tbki_fate *fate)
{
    if (8 * fate->kept >= fate->lead || 2 * fate->lead <= fate->changed) {
        fate->to = fate->kept ? tile : NULL;
        fate->lead = 0;
    }
}

// ---- The tileset's own records

typedef struct record_walk {
    tbki_census *census;
    tbki_side side;
} record_walk;

static bool note_record(void *user, uint32_t *id, tbk_node *element)
{
    const record_walk *walk = user;
    tbki_trace *trace = tbki_trace_of(walk->census, *id);
    const tbk_tile *tile = element->kind == TBK_ELEMENT_TILE ? (tbk_tile *)element : NULL;
    if (!trace) {
        return false;
    }
    trace->mentions[walk->side]++;
    trace->base_record = tile && walk->side == TBKI_BASE ? tile : trace->base_record;
    if (tile && tile->image.source[0]) { // its picture tells it, whatever else has changed
        trace->records[walk->side] +=
            tbki_key_text(tbki_hash(&tile->image_rect, sizeof(tbk_rect)), tile->image.source);
    } else if (tile || element->kind == TBK_ELEMENT_WANG_TILE) {
        trace->records[walk->side] += tbki_digest(element, 0);
    }
    return true;
}

// The tiles that have one record, in the base and in a side.
typedef struct holders {
    size_t before, after;
    tbki_trace *last_after;
} holders;

static holders *holders_of(tbki_table *table, uint64_t record)
{
    tbki_entry *entry = tbki_table_put(table, &record, sizeof record);
    if (entry && !entry->pointer) {
        entry->pointer = tbki_arena_alloc(table->arena, 1, sizeof(holders));
    }
    return entry ? entry->pointer : NULL;
}

// A renumbering takes each record along, and leaves as many of each as there were.
static void settle_by_record(tbki_trace *tile, tbki_side side, const holders *old,
                             const holders *now)
{
    tbki_fate *fate = &tile->fates[side];
    uint64_t record = tile->records[TBKI_BASE];
    bool is_unchanged = record == tile->records[side];
    fate->is_displaced = !is_unchanged && ((record && old->before == old->after) ||
                                           (tile->records[side] && now->before == now->after));
    if (fate->lead && is_unchanged && record && fate->to->records[side] != record) {
        *fate = (tbki_fate){.to = tile}; // it was only replaced
    } else if (fate->lead) {
        fate->has_proof = record && !is_unchanged && fate->to->records[side] == record;
    } else if (!fate->to && record && old->before == 1 && old->after == 1) {
        fate->to = old->last_after;
    }
}

static void settle_by_records(tbki_census *census, tbki_side side)
{
    tbki_table table = {.arena = census->traces.arena};
    for (tbki_trace *tile = census->first; tile; tile = tile->next) {
        holders *old = holders_of(&table, tile->records[TBKI_BASE]);
        holders *now = holders_of(&table, tile->records[side]);
        if (!old || !now) {
            return;
        }
        old->before++;
        now->after++;
        now->last_after = tile;
    }
    for (tbki_trace *tile = census->first; tile && !table.arena->failed; tile = tile->next) {
        settle_by_record(tile, side, holders_of(&table, tile->records[TBKI_BASE]),
                         holders_of(&table, tile->records[side]));
    }
}

// ---- The whole

static void settle(tbki_census *census)
{
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        tbk_tileset *own = tbki_own_tileset(census, side);
        if (own) {
            tbki_each_tile_id(own, note_record, &(record_walk){census, side});
        }
    }
    for (tbki_side side = TBKI_OURS; side <= TBKI_THEIRS; side++) {
        for (tbki_trace *tile = census->first; tile; tile = tile->next) {
            settle_by_places(tile, &tile->fates[side]);
        }
        if (tbki_own_tileset(census, TBKI_BASE) && tbki_own_tileset(census, side)) {
            settle_by_records(census, side);
        }
    }
}

bool tbki_take_census(tbki_censuses *all, tbki_versions *versions)
{
    tbki_arena *arena = &versions->arena;
    bool is_map = tbki_map_in(versions, TBKI_OURS);
    *all = (tbki_censuses){versions};
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        all->by_index[side] =
            tbki_arena_alloc(arena, is_map ? versions->gids[side].count : 1, sizeof(tbki_census *));
    }
    tbki_census **link = &all->first;
    for (const tbki_match *match = is_map ? versions->tilesets.matches : &versions->root;
         match && !arena->failed; match = match->next) {
        if (match->in[TBKI_BASE] && match->in[TBKI_OURS] && match->in[TBKI_THEIRS] &&
            (*link = tbki_arena_copy(arena, &(tbki_census){match, {arena}}, 1, sizeof **link))) {
            for (tbki_side side = 0; side < TBKI_SIDES; side++) {
                all->by_index[side][match->in[side]->index] = *link;
            }
            link = &(*link)->next;
        }
    }
    if (all->first && !arena->failed) {
        count_places(all);
    }
    for (tbki_census *census = all->first; census && !arena->failed; census = census->next) {
        settle(census);
    }
    return !arena->failed;
}
