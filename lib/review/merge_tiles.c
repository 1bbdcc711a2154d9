// One side may have renumbered a tileset while the other went on using the old ids. Those are
// renumbered too as far as the new ids are known, and each other new use of them is a conflict.
#include "review/cells.h"
#include "review/census.h"
#include "review/merge.h"
#include "review/retile.h"

static tbki_side opposite(tbki_side side)
{
    return side == TBKI_OURS ? TBKI_THEIRS : TBKI_OURS;
}

// Both sides may have renumbered alike, as after a cherry-pick. Otherwise one can be followed only
// if the other has not renumbered at all.
static void judge(const tbki_versions *versions, tbki_census *census)
{
    tbki_verdict ours = tbki_judge_side(versions, census, TBKI_OURS);
    tbki_verdict theirs = tbki_judge_side(versions, census, TBKI_THEIRS);
    bool moved_alike = false, differ = false;
    for (const tbki_trace *tile = census->first; tile; tile = tile->next) {
        const tbki_trace *our = tile->fates[TBKI_OURS].to, *their = tile->fates[TBKI_THEIRS].to;
        moved_alike |= our == their && tbki_has_moved(tile, TBKI_OURS);
        differ |= our && their && our != their;
    }
    tbki_side leader = theirs > ours ? TBKI_THEIRS : TBKI_OURS;
    census->leader = TBKI_MAX(ours, theirs) == TBKI_RENUMBERED ? leader : TBKI_BASE;
    census->is_shared = !differ && (moved_alike || (ours && theirs));
    if (census->is_shared) {
        return;
    }
    if (ours && theirs && (ours == theirs || moved_alike)) {
        census->leader = TBKI_BASE;
        census->casts_doubt[opposite(leader)] = true;
    }
    census->casts_doubt[leader] = ours || theirs;
}

// ---- Conflicts

// Whether it is unknown what the other side calls a tile that `user` has put to new use.
static bool is_in_doubt(const tbki_census *census, tbki_side user, const tbki_trace *tile)
{
    const tbki_trace *to = tile->fates[opposite(user)].to;
    if (tbki_is_collection(census) && !tile->records[TBKI_BASE]) {
        return false; // it is new to a collection
    }
    return census->casts_doubt[opposite(user)] && (census->leader == TBKI_BASE ? to != tile : !to);
}

static const char *doubt_words(tbki_arena *arena, const tbki_census *census, tbki_side user,
                               uint32_t id)
{
    static const char *const names[] = {NULL, "ours", "theirs"};
    tbki_side mover = opposite(user);
    const tbk_node *node = tbki_node_in(census->tileset, user);
    const char *name = node->kind == TBK_ELEMENT_TILESET
                           ? ((const tbk_tileset *)node)->name
                           : tbki_tileset_name((const tbk_tileset_ref *)node);
    const uint32_t *example = census->example[mover];
    return tbki_words(arena, "%s %s \"%s\" (%s), and %s uses tile %u by its old id", names[mover],
                      census->leader == mover ? "renumbered" : "may have renumbered", name,
                      example[0] != example[1]
                          ? tbki_words(arena, "%u became %u", example[0], example[1])
                          : "its size has changed",
                      names[user], id);
}

// The census of a gid that `user` has newly placed, if it is in doubt.
static const tbki_census *doubted(const tbki_censuses *all, tbki_side user,
                                  const uint32_t gids[TBKI_SIDES], uint32_t *id)
{
    const tbki_census *census = (gids[user] ^ gids[TBKI_BASE]) & ~TBK_GID_FLAGS
                                    ? tbki_census_of_gid(all, user, gids[user], id)
                                    : NULL;
    const tbki_trace *tile = census ? tbki_find_trace(census, *id) : NULL;
    return tile && is_in_doubt(census, user, tile) ? census : NULL;
}

static void report_cells(tbki_merger *merger, const tbki_censuses *all, tbki_side user,
                         const tbki_match *layer)
{
    tbki_overlay overlay;
    uint32_t id;
    tbki_overlay_start(&overlay, merger->versions, layer);
    for (const tbki_patch *patch = overlay.first; patch; patch = patch->next) {
        uint32_t *const *cells = patch->cells;
        for (size_t i = 0; i < tbki_patch_size(&overlay); i++) {
            if (doubted(all, user, (uint32_t[]){cells[0][i], cells[1][i], cells[2][i]}, &id)) {
                tbki_overlay_mark(&overlay, patch, i);
            }
        }
    }
    size_t count;
    const tbk_region *regions = tbki_overlay_regions(&overlay, &count);
    for (size_t i = 0; i < count; i++) {
        uint32_t gid = tbki_overlay_cell(&overlay, user, regions[i].runs->x, regions[i].runs->y);
        const tbki_census *census = tbki_census_of_gid(all, user, gid, &id);
        tbki_add_cell_conflict(merger, layer->in[user], regions[i],
                               doubt_words(merger->arena, census, user, id));
    }
    tbki_overlay_free(&overlay);
}

static void report_doubts(tbki_merger *merger, const tbki_censuses *all, tbki_side user)
{
    const tbki_versions *versions = merger->versions;
    bool any = false;
    for (const tbki_census *census = all->first; census; census = census->next) {
        bool has_records = tbki_own_tileset(census, TBKI_BASE) && tbki_own_tileset(census, user);
        any |= census->casts_doubt[opposite(user)];
        for (const tbki_trace *tile = census->first; has_records && tile; tile = tile->next) {
            if ((tile->records[user] != tile->records[TBKI_BASE] ||
                 tile->mentions[user] > tile->mentions[TBKI_BASE]) &&
                is_in_doubt(census, user, tile)) {
                tbki_add_conflict(merger, census->tileset->in[user],
                                  doubt_words(merger->arena, census, user, tile->id));
            }
        }
    }
    for (const tbki_item *item = versions->layers.first[user]; any && item; item = item->next) {
        report_cells(merger, all, user, item->match);
    }
    for (const tbki_item *item = versions->objects.first[user]; any && item; item = item->next) {
        const tbki_match *match = item->match;
        const uint32_t gids[] = {tbki_gid_in(match, 0), tbki_gid_in(match, 1),
                                 tbki_gid_in(match, 2)};
        uint32_t id;
        const tbki_census *census = doubted(all, user, gids, &id);
        if (census) {
            tbki_add_conflict(merger, item, doubt_words(merger->arena, census, user, id));
        }
    }
}

// So that the tile stays in its collection if the other side has removed it.
static void note_new_uses(tbki_merger *merger, const tbki_censuses *all, tbki_side user)
{
    for (const tbki_census *census = all->first; census; census = census->next) {
        for (const tbki_trace *tile = census->first; tile && tbki_is_collection(census);
             tile = tile->next) {
            if (tile->base_record && (tile->places[user] > tile->fates[user].kept ||
                                      tile->mentions[user] > tile->mentions[TBKI_BASE])) {
                tbki_table_put(&merger->newly_used[user], &tile->base_record, sizeof(void *));
            }
        }
    }
}

// ---- Following

static void add_move(tbki_table *moves, uint32_t old, uint32_t now)
{
    tbki_entry *entry = tbki_table_put(moves, &old, sizeof old);
    if (entry) {
        entry->pointer =
            tbki_arena_copy(moves->arena, &(tbki_tile_move){now}, 1, sizeof(tbki_tile_move));
    }
}

// So that tiles stay distinct, one with no known id keeps its own, or where that is taken gets the
// one that the moves have left free.
static const tbki_table *moves_of(tbki_arena *arena, tbki_census *census)
{
    tbki_side leader = census->leader;
    tbki_table *moves = tbki_arena_copy(arena, &(tbki_table){arena}, 1, sizeof *moves);
    for (tbki_trace *tile = census->first; tile; tile = tile->next) {
        tile->fates[leader].from = NULL;
    }
    for (tbki_trace *tile = census->first; moves && tile; tile = tile->next) {
        if (tbki_has_moved(tile, leader)) {
            tile->fates[leader].to->fates[leader].from = tile;
            add_move(moves, tile->id, tile->fates[leader].to->id);
        }
    }
    for (const tbki_trace *tile = census->first; moves && tile; tile = tile->next) {
        const tbki_trace *vacant = tile;
        while (!tile->fates[leader].to && vacant->fates[leader].from) {
            vacant = vacant->fates[leader].from;
        }
        if (vacant != tile) {
            add_move(moves, tile->id, vacant->id);
        }
    }
    return moves;
}

// Gives a version the new ids of those tilesets where it still has the old.
static bool follow(const tbki_censuses *all, tbki_side side)
{
    tbki_versions *versions = all->versions;
    tbk_document *document = versions->documents[side];
    tbki_retiling *changes = tbki_arena_alloc(
        &versions->arena, document->map ? document->map->tilesets.count : 1, sizeof *changes);
    size_t changed = 0;
    bool any = false;
    for (tbki_census *census = all->first; changes && census; census = census->next) {
        if (census->leader == TBKI_BASE || census->leader == side ||
            (census->is_shared && side != TBKI_BASE)) {
            continue;
        }
        tbk_tileset *own = tbki_own_tileset(census, side);
        tbki_retiling *change = &changes[census->tileset->in[side]->index];
        change->moves = moves_of(&versions->arena, census);
        if (versions->arena.failed) {
            return tbki_fail_memory(versions->error);
        }
        if (own && !tbki_retile_tileset(own, change, &changed, versions->error)) {
            return false;
        }
        any = true;
    }
    return !any || !document->map || tbki_retile_gids(document, changes, &changed, versions->error);
}

bool tbki_merge_numberings(tbki_merger *merger)
{
    tbki_versions *versions = merger->versions;
    tbki_censuses all;
    if (!tbki_take_census(&all, versions)) {
        return tbki_fail_memory(versions->error);
    }
    bool any = false;
    for (tbki_census *census = all.first; census; census = census->next) {
        judge(versions, census);
        any |= census->leader != TBKI_BASE;
    }
    for (tbki_side user = TBKI_OURS; user <= TBKI_THEIRS; user++) {
        merger->newly_used[user].arena = merger->arena;
        note_new_uses(merger, &all, user);
        report_doubts(merger, &all, user);
    }
    return !any ||
           (follow(&all, TBKI_BASE) && follow(&all, TBKI_OURS) && follow(&all, TBKI_THEIRS) &&
            (!merger->document->map || tbki_unify_gids(versions)));
}
