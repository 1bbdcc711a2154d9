// Decides which elements a merge keeps, under which parent, and in which order.
#include "review/identity.h"
#include "review/merge.h"

// ---- Which are kept

void tbki_rescue(tbki_merger *merger, tbki_match *match, const char *did)
{
    const tbki_item *kept = match->newest;
    bool is_ours = tbki_newest_side(match) == TBKI_OURS;
    match->result = kept->node;
    match->rescued = true;
    tbki_add_conflict(merger, kept,
                      tbki_words(merger->arena, "%s removed it and %s %s, so it is kept",
                                 is_ours ? "theirs" : "ours", is_ours ? "ours" : "theirs", did));
}

// False for any other element.
static bool merge_sheet_tile(tbki_merger *merger, tbki_match *match)
{
    const tbki_item *known = match->newest;
    tbk_tile blank;
    if (!tbki_blank_sheet_tile(known->node, &blank)) {
        return false;
    }
    tbki_match filled = *match;
    tbki_item stand_in = *known;
    stand_in.node = tbki_arena_copy(merger->arena, &blank, 1, sizeof blank);
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        filled.in[side] = match->in[side] ? match->in[side] : &stand_in;
    }
    match->result = stand_in.node ? tbki_merge_element(merger, &filled) : NULL;
    bool was_removed = !match->in[TBKI_OURS] || !match->in[TBKI_THEIRS];
    if (match->result && was_removed && tbk_element_equal(match->result, &blank.node)) {
        match->result = NULL;
    }
    return true;
}

void tbki_merge_match(tbki_merger *merger, tbki_match *match)
{
    const tbki_item *base = match->in[TBKI_BASE];
    const tbki_item *newest = match->newest;
    bool in_both = match->in[TBKI_OURS] && match->in[TBKI_THEIRS];
    if (!base && !in_both) {
        match->result = newest->node;
    } else if (newest == base || merge_sheet_tile(merger, match)) {
        return;
    } else if (in_both) {
        match->result = tbki_merge_element(merger, match);
    } else if (!tbki_compare(&merger->quiet, base, newest)) {
        tbki_rescue(merger, match, "changed it");
    } else if (tbki_is_rehomed(newest)) {
        tbki_rescue(merger, match, "moved it");
    } else if (tbki_table_find(&merger->newly_used[tbki_newest_side(match)], &base->node,
                               sizeof(void *))) {
        tbki_rescue(merger, match, "newly uses it");
    }
}

// ---- Where they stand

static bool lies_within(const tbki_match *match, const tbki_match *group)
{
    while (match && match != group) {
        match = match->home;
    }
    return match != NULL;
}

// The nearest sibling below that the base has too.
static const tbki_match *old_neighbour(const tbki_item *item)
{
    while (item->index > 0) {
        item--;
        if (item->match->in[TBKI_BASE]) {
            return item->match;
        }
    }
    return NULL;
}

// They have moved an element that all versions have.
static void follow_move(tbki_merger *merger, const tbki_item *ours, const tbki_item *theirs)
{
    tbki_match *match = ours->match;
    tbki_match *wanted = theirs->parent->match;
    bool clashes;
    if (tbki_is_rehomed(ours)) {
        clashes = tbki_is_rehomed(theirs) && wanted != match->home;
    } else if (tbki_is_rehomed(theirs) || !ours->reordered) {
        clashes = lies_within(wanted, match);
        match->placed_by_theirs = !clashes;
        match->home = clashes ? match->home : wanted;
    } else {
        clashes = tbki_order_counts(ours->node) && old_neighbour(ours) != old_neighbour(theirs);
    }
    if (clashes) {
        tbki_arena *arena = merger->arena;
        tbki_add_conflict(merger, ours,
                          tbki_words(arena, "place: %s",
                                     tbki_three_ways(arena, NULL, tbki_position_words(arena, ours),
                                                     tbki_position_words(arena, theirs))));
    }
}

void tbki_choose_homes(tbki_merger *merger, const tbki_lineup *lineup)
{
    for (tbki_match *match = lineup->matches; match; match = match->next) {
        match->home = match->newest->parent->match;
        match->placed_by_theirs = !match->in[TBKI_OURS];
    }
    for (const tbki_item *item = lineup->first[TBKI_THEIRS]; item; item = item->next) {
        if (item->match->in[TBKI_OURS] && (item->reordered || tbki_is_rehomed(item))) {
            follow_move(merger, item->match->in[TBKI_OURS], item);
        }
    }
}

// A null `previous` puts it first.
static void link_after(tbki_match *previous, tbki_match *match)
{
    tbki_match **link = previous ? &previous->next_sibling : &match->home->first_child;
    match->next_sibling = *link;
    *link = match;
    match->home->last_child = match->next_sibling ? match->home->last_child : match;
}

static bool is_only_ours(const tbki_match *match)
{
    return match && !match->in[TBKI_BASE] && !match->in[TBKI_THEIRS];
}

// Our order holds. What they placed follows its neighbour of theirs, and what we added there.
void tbki_chain_children(const tbki_lineup *lineup)
{
    for (const tbki_item *item = lineup->first[TBKI_OURS]; item; item = item->next) {
        if (item->match->result && !item->match->placed_by_theirs) {
            link_after(item->match->home->last_child, item->match);
        }
    }
    tbki_match *previous = NULL;
    for (const tbki_item *item = lineup->first[TBKI_THEIRS]; item; item = item->next) {
        tbki_match *match = item->match;
        previous = item->index > 0 ? previous : NULL;
        if (!match->result || match->home != item->parent->match) {
            continue;
        }
        if (match->placed_by_theirs) {
            tbki_match *next = previous ? previous->next_sibling : match->home->first_child;
            for (; is_only_ours(next); next = next->next_sibling) {
                previous = next;
            }
            link_after(previous, match);
        }
        // One that we moved away is no landmark.
        previous = match->placed_by_theirs || !match->in[TBKI_OURS]->reordered ? match : previous;
    }
}

void tbki_fill_list(tbki_merger *merger, void *list, const tbki_match *home)
{
    *(tbki_list *)list = (tbki_list){0};
    for (const tbki_match *child = home->first_child; child; child = child->next_sibling) {
        tbk_list_append(merger->document, list, child->result);
    }
}

void tbki_merge_list(tbki_merger *merger, const tbki_field *field, const tbki_pairing *rule,
                     const tbki_item *const owners[TBKI_SIDES])
{
    const tbk_node *ours = owners[TBKI_OURS]->node;
    tbki_lineup lineup = {0};
    tbki_match *home = tbki_arena_alloc(merger->arena, 1, sizeof *home);
    for (tbki_side side = 0; home && side < TBKI_SIDES; side++) {
        // Each of the lists of an element needs a match of its own to hang from.
        tbki_item *owner =
            owners[side] ? tbki_arena_copy(merger->arena, owners[side], 1, sizeof *owner) : NULL;
        if (owner) {
            owner->match = home;
            tbki_lineup_add(&lineup, merger->arena, side, owner, tbki_children(field, owner->node));
        }
    }
    if (!home || !tbki_lineup_pair(&lineup, merger->arena, rule, true)) {
        return;
    }
    for (tbki_match *match = lineup.matches; match; match = match->next) {
        tbki_merge_match(merger, match);
    }
    tbki_choose_homes(merger, &lineup);
    tbki_chain_children(&lineup);
    void *member = tbki_member(field, ours);
    if (field->type == TBKI_LIST) {
        tbki_fill_list(merger, member, home);
    } else {
        *(tbk_node **)member = home->first_child ? home->first_child->result : NULL;
    }
}
