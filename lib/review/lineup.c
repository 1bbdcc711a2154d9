#include "review/lineup.h"

#include "base/table.h"

tbki_item *tbki_lineup_add(tbki_lineup *lineup, tbki_arena *arena, tbki_side side,
                           const tbki_item *parent, tbki_list list)
{
    tbki_item *items = list.count ? tbki_arena_alloc(arena, list.count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < list.count; i++) {
        items[i] = (tbki_item){list.items[i], parent, i};
        *(lineup->last[side] ? &lineup->last[side]->next : &lineup->first[side]) = &items[i];
        lineup->last[side] = &items[i];
    }
    return items;
}

// Items with one key wait in a ring, which is held by its last.
typedef struct waiting {
    tbki_item *item;
    struct waiting *next;
} waiting;

static bool enqueue(tbki_table *queues, uint64_t key, tbki_item *item)
{
    tbki_entry *entry = tbki_table_put(queues, &key, sizeof key);
    waiting *added = tbki_arena_alloc(queues->arena, 1, sizeof *added);
    if (!entry || !added) {
        return false;
    }
    waiting *last = entry->pointer ? entry->pointer : added;
    *added = (waiting){item, entry->pointer ? last->next : added};
    last->next = added;
    entry->pointer = added;
    return true;
}

static void dequeue(tbki_entry *entry)
{
    waiting *last = entry->pointer;
    entry->pointer = last->next == last ? NULL : last;
    last->next = last->next->next;
}

typedef struct round {
    tbki_lineup *lineup;
    const tbki_pairing *rule;
    tbki_side known, side; // `known` has its matches already
} pairing_round;

static bool is_single(const pairing_round *round, const tbki_item *known)
{
    return !known->match->in[round->side] &&
           (round->known == TBKI_BASE || !known->match->in[TBKI_BASE]);
}

static bool has_singles(const pairing_round *round)
{
    const tbki_item *item = round->lineup->first[round->side];
    while (item && item->match) {
        item = item->next;
    }
    return item != NULL;
}

static void run_pass(const pairing_round *round, tbki_arena *scratch, int pass)
{
    const tbki_pairing *rule = round->rule;
    tbki_table queues = {.arena = scratch};
    for (tbki_item *item = round->lineup->first[round->known]; item; item = item->next) {
        uint64_t key = is_single(round, item) ? rule->key(scratch, item, pass) : 0;
        if (key && !enqueue(&queues, key, item)) {
            return;
        }
    }
    tbki_item *item = queues.count ? round->lineup->first[round->side] : NULL;
    for (; item; item = item->next) {
        uint64_t key = item->match ? 0 : rule->key(scratch, item, pass);
        tbki_entry *queue = key ? tbki_table_find(&queues, &key, sizeof key) : NULL;
        const tbki_item *known =
            queue && queue->pointer ? ((waiting *)queue->pointer)->next->item : NULL;
        if (known && (!rule->accept || rule->accept(scratch, known, item, pass))) {
            dequeue(queue);
            tbki_match_join(known->match, round->side, item);
        }
    }
}

static void run_passes(const pairing_round *round, tbki_arena *arena, int first, int end)
{
    for (int pass = first; pass < end && has_singles(round); pass++) {
        tbki_arena scratch = {.allocator = arena->allocator};
        run_pass(round, &scratch, pass);
        arena->failed |= scratch.failed;
        tbki_arena_free(&scratch);
    }
}

static bool match_singles(tbki_lineup *lineup, tbki_arena *arena, tbki_side side)
{
    for (tbki_item *item = lineup->first[side]; item; item = item->next) {
        if (item->match) {
            continue;
        }
        item->match = tbki_arena_alloc(arena, 1, sizeof *item->match);
        if (!item->match) {
            return false;
        }
        tbki_match_join(item->match, side, item);
        *(lineup->last_match ? &lineup->last_match->next : &lineup->matches) = item->match;
        lineup->last_match = item->match;
    }
    return true;
}

static size_t base_index(const tbki_item *item)
{
    return item->match->in[TBKI_BASE]->index;
}

// The most siblings that are still in the base's order have stayed, and the others have moved.
// `ends[n]` ends the best such run of n + 1 so far. Returns the item after the siblings.
static tbki_item *mark_reordered(tbki_item *first, tbki_item **ends, tbki_item **before)
{
    size_t longest = 0;
    tbki_item *item = first;
    for (; item && item->parent == first->parent; item = item->next) {
        if (!item->match->in[TBKI_BASE] || tbki_is_rehomed(item)) {
            continue;
        }
        size_t low = 0;
        for (size_t high = longest; low < high;) {
            size_t middle = low + (high - low) / 2;
            if (base_index(ends[middle]) < base_index(item)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        before[item->index] = low ? ends[low - 1] : NULL;
        ends[low] = item;
        longest += low == longest;
        item->reordered = true;
    }
    for (tbki_item *kept = longest ? ends[longest - 1] : NULL; kept; kept = before[kept->index]) {
        kept->reordered = false;
    }
    return item;
}

static void find_reordered(tbki_item *first, tbki_arena *arena)
{
    size_t most = 1;
    for (const tbki_item *item = first; item; item = item->next) {
        most = item->index < most ? most : item->index + 1;
    }
    tbki_item **room = tbki_arena_alloc(arena, 2 * most, sizeof *room);
    for (tbki_item *item = first; room && item;) {
        item = mark_reordered(item, room, room + most);
    }
}

bool tbki_lineup_pair(tbki_lineup *lineup, tbki_arena *arena, const tbki_pairing *rule,
                      bool has_base)
{
    if (!match_singles(lineup, arena, TBKI_BASE)) {
        return false;
    }
    run_passes(&(pairing_round){lineup, rule, TBKI_BASE, TBKI_OURS}, arena, 0, rule->passes);
    run_passes(&(pairing_round){lineup, rule, TBKI_BASE, TBKI_THEIRS}, arena, 0, rule->passes);
    if (!match_singles(lineup, arena, TBKI_OURS)) {
        return false;
    }
    run_passes(&(pairing_round){lineup, rule, TBKI_OURS, TBKI_THEIRS}, arena,
               has_base ? rule->first_twin : 0, has_base ? rule->end_twin : rule->passes);
    if (!match_singles(lineup, arena, TBKI_THEIRS)) {
        return false;
    }
    find_reordered(lineup->first[TBKI_OURS], arena);
    find_reordered(lineup->first[TBKI_THEIRS], arena);
    return !arena->failed;
}
