// Tells a side that renumbered a tileset from one that only put other tiles in some places.
#include "review/census.h"
#include "review/retile.h"

#include <string.h>

// So many tiles are not edited to fit a pattern by chance.
enum { FEWEST_MOVED = 3, FEWEST_SHUFFLED = 6 };

// A few tiles may seem to have stayed because they were painted afterwards.
enum { MOVED_PER_STAYED = 8 };

// ---- What no renumbering explains

// Of the tiles that went to one id, one that stayed there keeps it, or else the most used.
static size_t claim_of(const tbki_trace *tile, tbki_side side)
{
    return !tile ? 0 : tbki_has_moved(tile, side) ? 1 + tile->fates[side].lead : SIZE_MAX;
}

static void drop_clashing_moves(tbki_census *census, tbki_side side)
{
    for (tbki_trace *tile = census->first; tile; tile = tile->next) {
        tbki_trace *to = tile->fates[side].to;
        if (to && claim_of(tile, side) > claim_of(to->fates[side].from, side)) {
            to->fates[side].from = tile;
        }
    }
    for (tbki_trace *tile = census->first; tile; tile = tile->next) {
        tbki_fate *fate = &tile->fates[side];
        fate->to = fate->to && fate->to->fates[side].from == tile ? fate->to : NULL;
    }
}

// When a building is moved by a cell, each of its tiles takes the place of the next, and the last
// one's place is cleared. All are still used as often as before.
static void drop_shifted_tiles(tbki_census *census, tbki_side side)
{
    for (tbki_trace *end = census->first; end; end = end->next) {
        tbki_trace *tile = !end->fates[side].to && end->places[TBKI_BASE] ? end : NULL;
        while (tile && (tile = tile->fates[side].from) && tile->fates[side].to &&
               tile->fates[side].lead && tile->places[side] == tile->places[TBKI_BASE]) {
            tile->fates[side].to = NULL;
        }
    }
}

// ---- Other columns. Each tile keeps its row and column.

// How the tiles bear out a change of columns.
typedef struct fit {
    tbki_retiling change;
    size_t moved, stayed_against, moved_against;
    bool in_several_rows;
} fit;

static bool record_went_to(const tbki_trace *tile, tbki_side side, const tbki_trace *target)
{
    return tile->fates[side].is_displaced && tile->records[TBKI_BASE] && target &&
           target->records[side] == tile->records[TBKI_BASE];
}

static fit fit_columns(const tbki_census *census, tbki_side side, uint32_t old, uint32_t now)
{
    fit found = {{old, now}};
    uint32_t last_row = 0;
    for (const tbki_trace *tile = census->first; tile; tile = tile->next) {
        const tbki_trace *to = tile->fates[side].to;
        tbki_tile_move move = {tile->id};
        bool is_left = tbki_move_tile(&found.change, &move);
        const tbki_trace *expected = is_left ? tbki_find_trace(census, move.id) : NULL;
        if (to ? to != expected : !record_went_to(tile, side, expected)) {
            found.stayed_against += to == tile;
            found.moved_against += tbki_has_moved(tile, side);
        } else if (expected != tile) {
            found.in_several_rows |= found.moved++ && tile->id / old != last_row;
            last_row = tile->id / old;
        }
    }
    return found;
}

static tbki_verdict adopt_columns(tbki_census *census, tbki_side side, tbki_retiling change)
{
    const tbki_trace *last = census->last; // the traces that this adds need no fate
    for (tbki_trace *tile = census->first; tile; tile = tile == last ? NULL : tile->next) {
        tbki_tile_move move = {tile->id};
        tile->fates[side].to =
            tbki_move_tile(&change, &move) ? tbki_trace_of(census, move.id) : NULL;
    }
    return TBKI_RENUMBERED;
}

// Lower ids are safe, unless they were seen to move.
static tbki_verdict suspect_from(tbki_census *census, tbki_side side, uint32_t id)
{
    for (tbki_trace *tile = census->first; tile; tile = tile->next) {
        tbki_fate *fate = &tile->fates[side];
        fate->to = !fate->to && tile->id < id ? tile : fate->to;
    }
    return TBKI_MAYBE_RENUMBERED;
}

// 0 where that is not known, and for a collection.
static uint32_t sheet_size(const tbk_tileset *tileset)
{
    return tileset && tbk_image_ref_is_set(&tileset->image) && tileset->image.height
               ? tbk_tileset_id_limit(tileset)
               : 0;
}

// A tileset that is itself being merged states its columns. Tiles keep their places when the sheet
// gains or loses some, but not when it is laid out anew.
static tbki_verdict judge_stated_columns(tbki_census *census, tbki_side side)
{
    const tbk_tileset *old = tbki_own_tileset(census, TBKI_BASE);
    const tbk_tileset *now = tbki_own_tileset(census, side);
    if (old->columns <= 0 || now->columns <= 0 || now->columns == old->columns) {
        return TBKI_NOT_RENUMBERED;
    }
    bool is_laid_out_anew = now->columns > old->columns ? now->image.height < old->image.height
                                                        : now->image.height > old->image.height;
    bool is_resized = old->image.source[0] && strcmp(old->image.source, now->image.source) == 0 &&
                      now->tile_width == old->tile_width && !is_laid_out_anew;
    fit found = fit_columns(census, side, (uint32_t)old->columns, (uint32_t)now->columns);
    found.change.count = sheet_size(now);
    size_t against = found.stayed_against + found.moved_against;
    return found.moved > against || (is_resized && !against)
               ? adopt_columns(census, side, found.change)
               : TBKI_NOT_RENUMBERED;
}

// Of an external tileset, one version is at hand: the old or the new. Given the columns of one
// version, each tile that moved tells those of the other. Returns what most of them say, or 0.
static uint32_t other_columns(const tbki_census *census, tbki_side side, uint32_t columns,
                              bool are_new)
{
    tbki_table votes = {.arena = census->traces.arena};
    uint32_t winner = 0;
    size_t most = 0;
    for (const tbki_trace *tile = census->first; tile; tile = tile->next) {
        const tbki_trace *to = tbki_has_moved(tile, side) ? tile->fates[side].to : tile;
        uint32_t known = (are_new ? to : tile)->id, other = (are_new ? tile : to)->id;
        uint32_t row = known / columns, column = known % columns;
        if (to == tile || row == 0 || other <= column || (other - column) % row != 0) {
            continue;
        }
        uint32_t told = (other - column) / row;
        tbki_entry *entry = tbki_table_put(&votes, &told, sizeof told);
        if (entry && ++entry->number > most) {
            most = entry->number;
            winner = told;
        }
    }
    return winner;
}

// Tiled starts a tileset where the one before it ends, so the room up to the next is the number of
// tiles that a version had. Returns that of the version which is not at hand, or 0 if unknown.
static uint32_t other_tile_count(const tbki_versions *versions, const tbki_census *census,
                                 tbki_side side, uint32_t count, bool is_new)
{
    uint32_t old = versions->rooms[TBKI_BASE][census->tileset->in[TBKI_BASE]->index];
    uint32_t now = versions->rooms[side][census->tileset->in[side]->index];
    return (is_new ? now : old) != count ? 0 : is_new ? old : now;
}

static bool stayed_from(const tbki_census *census, tbki_side side, uint32_t id)
{
    const tbki_trace *tile = census->first;
    while (tile && (tile->id < id || tile->fates[side].to != tile)) {
        tile = tile->next;
    }
    return tile != NULL;
}

// What speaks for the file at hand having the new columns, or the old.
typedef struct guess {
    tbki_verdict verdict;
    fit found;
    uint32_t fewest_columns; // so many ids lie in the first row of both
} guess;

static guess guess_columns(const tbki_versions *versions, const tbki_census *census, tbki_side side,
                           const tbk_tileset *at_hand, bool is_new)
{
    uint32_t columns = (uint32_t)at_hand->columns, count = tbk_tileset_id_limit(at_hand);
    uint32_t rows = TBKI_MAX(count / columns, 1);
    uint32_t other_count = other_tile_count(versions, census, side, count, is_new);
    uint32_t other = other_columns(census, side, columns, is_new);
    fit found = other
                    ? fit_columns(census, side, is_new ? other : columns, is_new ? columns : other)
                    : (fit){0};
    bool was_resized = other_count && other_count != count;
    if (found.moved > MOVED_PER_STAYED * found.stayed_against &&
        2 * found.moved > found.moved_against) {
        bool has_proof = (found.moved >= FEWEST_MOVED && found.in_several_rows) ||
                         (was_resized && other_count == (uint64_t)other * rows);
        if (has_proof || other_count != count) {
            return (guess){has_proof ? TBKI_RENUMBERED : TBKI_MAYBE_RENUMBERED, found,
                           TBKI_MIN(columns, other)};
        }
    }
    if (was_resized && !stayed_from(census, side, columns)) {
        return (guess){TBKI_MAYBE_RENUMBERED, found, TBKI_MIN(columns, other_count / rows)};
    }
    return (guess){TBKI_NOT_RENUMBERED};
}

static tbki_verdict judge_external_columns(const tbki_versions *versions, tbki_census *census,
                                           tbki_side side)
{
    const tbk_tileset *at_hand = ((tbk_tileset_ref *)tbki_node_in(census->tileset, side))->tileset;
    if (!at_hand || at_hand->columns <= 0) {
        return TBKI_NOT_RENUMBERED;
    }
    guess best = guess_columns(versions, census, side, at_hand, false);
    guess second = guess_columns(versions, census, side, at_hand, true);
    if (second.verdict == TBKI_MAYBE_RENUMBERED && best.verdict == second.verdict) {
        best.fewest_columns = TBKI_MIN(best.fewest_columns, second.fewest_columns);
    } else if (second.verdict > best.verdict ||
               (second.verdict == best.verdict && second.found.moved > best.found.moved)) {
        best = second;
    }
    return best.verdict == TBKI_RENUMBERED ? adopt_columns(census, side, best.found.change)
           : best.verdict                  ? suspect_from(census, side, best.fewest_columns)
                                           : TBKI_NOT_RENUMBERED;
}

// ---- Any other renumbering

typedef struct tally {
    size_t stayed, moved, displaced;
    size_t repeated; // moves that show in more than one place
    size_t chained;  // moves to the id of another tile that moved
    size_t shuffled; // both, and it is not that the two have traded places
    size_t recorded; // moves of records
    bool has_proof, was_painted;
    bool is_scattered; // not all went by one step, as they do to another look of the same tiles
} tally;

static tally take_tally(const tbki_census *census, tbki_side side)
{
    tally all = {0};
    uint32_t step = 0;
    for (const tbki_trace *tile = census->first; tile; tile = tile->next) {
        const tbki_fate *fate = &tile->fates[side];
        all.stayed += fate->to == tile;
        all.displaced += fate->is_displaced && fate->to != tile;
        all.was_painted |= fate->changed > (tbki_has_moved(tile, side) ? fate->lead : 0);
        if (tbki_has_moved(tile, side)) {
            bool is_chained = tbki_has_moved(fate->to, side);
            all.is_scattered |= all.moved++ && fate->to->id - tile->id != step;
            step = fate->to->id - tile->id;
            all.repeated += fate->lead > 1;
            all.chained += is_chained;
            all.shuffled += is_chained && fate->lead > 1 &&
                            fate->to->places[TBKI_BASE] != tile->places[TBKI_BASE];
            all.recorded += !fate->lead;
            all.has_proof |= fate->has_proof;
        }
    }
    return all;
}

static tbki_verdict adopt_moves(tbki_census *census, tbki_side side, bool was_painted)
{
    for (tbki_trace *tile = census->first; tile; tile = tile->next) {
        tbki_fate *fate = &tile->fates[side];
        // A single place may be one of those that were painted.
        fate->to = was_painted && fate->lead == 1 && !fate->has_proof ? NULL : fate->to;
    }
    return TBKI_RENUMBERED;
}

// Only the tiles that took part are in doubt.
static tbki_verdict suspect_moves(tbki_census *census, tbki_side side)
{
    for (tbki_trace *tile = census->first; tile; tile = tile->next) {
        tbki_fate *fate = &tile->fates[side];
        fate->to = fate->to || fate->from || fate->is_displaced ? fate->to : tile;
    }
    return TBKI_MAYBE_RENUMBERED;
}

// One tile that was replaced wherever it stood is an ordinary edit, and so are some that stood in
// one place each.
static tbki_verdict judge_moves(tbki_census *census, tbki_side side)
{
    tally all = take_tally(census, side);
    bool is_total = all.repeated >= FEWEST_SHUFFLED && all.repeated > MOVED_PER_STAYED * all.stayed;
    if (all.has_proof || all.shuffled >= FEWEST_SHUFFLED || (is_total && all.is_scattered) ||
        all.recorded >= (tbki_is_collection(census) ? 1 : FEWEST_MOVED)) {
        return adopt_moves(census, side, all.was_painted);
    }
    if (all.chained > 1 || (all.moved > 1 && all.moved > all.stayed)) {
        return TBKI_MAYBE_RENUMBERED;
    }
    bool is_suspect =
        all.repeated > 1 || all.displaced > 1 || (all.moved >= FEWEST_MOVED && !all.was_painted);
    return is_suspect ? suspect_moves(census, side) : TBKI_NOT_RENUMBERED;
}

tbki_verdict tbki_judge_side(const tbki_versions *versions, tbki_census *census, tbki_side side)
{
    drop_clashing_moves(census, side);
    drop_shifted_tiles(census, side);
    const tbki_trace *tile = census->first;
    while (tile && !tbki_has_moved(tile, side)) {
        tile = tile->next;
    }
    census->example[side][0] = tile ? tile->id : 0;
    census->example[side][1] = tile ? tile->fates[side].to->id : 0;
    tbki_verdict verdict = tbki_own_tileset(census, TBKI_BASE) && tbki_own_tileset(census, side)
                               ? judge_stated_columns(census, side)
                               : judge_external_columns(versions, census, side);
    verdict = verdict ? verdict : judge_moves(census, side);
    uint32_t size = sheet_size(tbki_own_tileset(census, side));
    if (!verdict && size && size < sheet_size(tbki_own_tileset(census, TBKI_BASE))) {
        verdict = suspect_from(census, side, size); // its last rows were cut off
    }
    return verdict;
}
