// Finds out which elements of two or three versions are the same one.
#ifndef TBKI_REVIEW_LINEUP_H
#define TBKI_REVIEW_LINEUP_H

#include "base/memory.h"
#include "map/schema.h"

// A diff has the first two: before and after.
typedef enum tbki_side { TBKI_BASE, TBKI_OURS, TBKI_THEIRS, TBKI_SIDES } tbki_side;

// An element of one version.
typedef struct tbki_item {
    tbk_node *node;
    const struct tbki_item *parent; // null for the root
    size_t index;                   // in its parent's list
    bool reordered;                 // it has the base's parent, but left its place there
    struct tbki_match *match;
    struct tbki_item *next; // of its version; siblings follow each other
} tbki_item;

// An element through all versions.
typedef struct tbki_match {
    tbki_item *in[TBKI_SIDES]; // null where a version lacks it
    tbki_item *newest;         // ours, or else theirs, or else the base's
    struct tbki_match *next;

    // What a merge makes of it.
    tbk_node *result;        // null if it is dropped
    bool rescued;            // one side removed it, and it is kept all the same
    bool placed_by_theirs;   // their version decides where it stands
    struct tbki_match *home; // its parent
    struct tbki_match *first_child, *last_child, *next_sibling;
} tbki_match;

// Start one as `{0}`.
typedef struct tbki_lineup {
    tbki_item *first[TBKI_SIDES], *last[TBKI_SIDES];
    tbki_match *matches, *last_match;
} tbki_lineup;

// How to recognise the elements of a kind. Each pass pairs those that are still single and have
// one key, which is 0 for none.
typedef struct tbki_pairing {
    uint64_t (*key)(tbki_arena *arena, const tbki_item *item, int pass);
    bool (*accept)(tbki_arena *arena, const tbki_item *a, const tbki_item *b, int pass); // or null
    int passes;               // between the base and a side
    int first_twin, end_twin; // the passes that find what both sides added alike
} tbki_pairing;

// Adds the elements of `list`, which belongs to `parent`, and returns the first of them or null.
tbki_item *tbki_lineup_add(tbki_lineup *lineup, tbki_arena *arena, tbki_side side,
                           const tbki_item *parent, tbki_list list);

// Gives every item its match. Without a base, the two sides are paired as base and side would be.
bool tbki_lineup_pair(tbki_lineup *lineup, tbki_arena *arena, const tbki_pairing *rule,
                      bool has_base);

// Versions join in the order of their sides.
static inline void tbki_match_join(tbki_match *match, tbki_side side, tbki_item *item)
{
    item->match = match;
    match->in[side] = item;
    match->newest = match->in[TBKI_OURS] ? match->in[TBKI_OURS] : item;
}

// The side of `newest`, for an element that one of the two has.
static inline tbki_side tbki_newest_side(const tbki_match *match)
{
    return match->in[TBKI_OURS] ? TBKI_OURS : TBKI_THEIRS;
}

// Whether it is the layer that holds a tile's shapes, and not one of a map.
static inline bool tbki_is_collision(const tbki_item *item)
{
    return item->node->kind == TBK_ELEMENT_LAYER && item->parent &&
           item->parent->node->kind == TBK_ELEMENT_TILE;
}

// Whether a side's item has another parent than the base's.
static inline bool tbki_is_rehomed(const tbki_item *item)
{
    const tbki_item *base = item->match->in[TBKI_BASE];
    return base && base->parent->match != item->parent->match;
}

static inline tbk_node *tbki_node_in(const tbki_match *match, tbki_side side)
{
    return match->in[side] ? match->in[side]->node : NULL;
}

// The gid of an object, or 0 where the version lacks it.
static inline uint32_t tbki_gid_in(const tbki_match *object, tbki_side side)
{
    return object->in[side] ? ((const tbk_object *)object->in[side]->node)->gid : 0;
}

#endif
