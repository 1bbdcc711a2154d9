// Merges the versions of one element, field by field.
#include "map/document.h"
#include "map/template.h"
#include "review/identity.h"
#include "review/merge.h"

#include <string.h>

typedef const tbki_item *trio[TBKI_SIDES]; // the base may be null

static bool same_field(const tbki_merger *merger, const tbki_field *field, const tbki_item *a,
                       const tbki_item *b)
{
    return a && tbki_compare_field(&merger->quiet, field, a, b);
}

static bool is_instance(const tbk_node *node)
{
    return node->kind == TBK_ELEMENT_OBJECT && ((const tbk_object *)node)->template_source[0];
}

// A field that they no longer state goes, and so do the groups around it.
static void take_presence(const tbki_merger *merger, const tbki_field *field, const trio items)
{
    tbk_node *ours = items[TBKI_OURS]->node;
    const tbk_node *theirs = items[TBKI_THEIRS]->node;
    if (merger->document->syntax != merger->versions->documents[TBKI_THEIRS]->syntax &&
        !is_instance(ours) && !is_instance(theirs)) {
        return;
    }
    uint64_t bits = tbki_spellings_of(field, ours);
    ours->present = (ours->present & ~bits) | (theirs->present & bits);
    for (unsigned depth = field->depth; depth > 0; field--) {
        if (field->depth < depth) {
            depth = field->depth;
            ours->present &=
                theirs->present | ~tbki_bit((size_t)(field - tbki_schema_of(ours)->fields));
        }
    }
}

// What follows from other fields, or only says how the file is stored, needs no decision.
static bool can_conflict(const tbki_field *field, const tbk_node *node)
{
    return !(field->flags & TBKI_STORAGE) &&
           !(tbki_is_tileset(node) && field->offset == offsetof(tbk_tileset, tile_count));
}

static void add_field_conflict(tbki_merger *merger, const tbki_field *field, const trio items)
{
    const char *values[TBKI_SIDES] = {NULL};
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        if (items[side]) {
            values[side] = tbki_value_words(merger->versions, side, field, items[side]->node);
        }
    }
    tbki_arena *arena = merger->arena;
    tbki_add_conflict(merger, items[TBKI_OURS],
                      tbki_words(arena, "%s: %s", tbki_field_name(arena, field),
                                 tbki_three_ways(arena, values[0], values[1], values[2])));
}

// Merges a list, and tells of any other field whether their value is to be taken.
static bool decide_field(tbki_merger *merger, const tbki_field *field, const trio items)
{
    const tbki_item *base = items[TBKI_BASE];
    const tbki_item *ours = items[TBKI_OURS];
    const tbki_item *theirs = items[TBKI_THEIRS];
    bool may_need_tiles = field->type == TBKI_LIST && field->constant == TBK_ELEMENT_TILE &&
                          merger->newly_used[TBKI_THEIRS].count > 0; // that we have removed
    if (!may_need_tiles && same_field(merger, field, base, theirs)) {
        // An object that became an instance stops stating what it inherits.
        return (field->flags & TBKI_INHERITED) && is_instance(theirs->node) &&
               !is_instance(base->node) && same_field(merger, field, base, ours);
    }
    bool has_children = field->type == TBKI_LIST || field->type == TBKI_CHILD;
    const tbki_pairing *rule = has_children ? tbki_pairing_for(field, ours->node) : NULL;
    if (rule) {
        tbki_merge_list(merger, field, rule, items);
        take_presence(merger, field, items);
        return false;
    }
    if (same_field(merger, field, base, ours)) {
        return true;
    }
    if (can_conflict(field, ours->node) && !same_field(merger, field, ours, theirs)) {
        add_field_conflict(merger, field, items);
    }
    return false;
}

// The number of tiles that a tileset states, and that which its sheet or its list of tiles gives.
typedef struct tile_counts {
    int32_t stated, real;
} tile_counts;

static tile_counts counts_of(const tbk_node *node)
{
    tile_counts counts = {0};
    if (tbki_is_tileset(node)) {
        int32_t columns;
        counts.stated = ((const tbk_tileset *)node)->tile_count;
        tbki_tileset_count_tiles((const tbk_tileset *)node, &columns, &counts.real);
    }
    return counts;
}

// The stated number holds as long as it goes with the tiles as one side has them.
static void recount_tiles(tbk_node *merged, tile_counts ours, tile_counts theirs)
{
    tile_counts now = counts_of(merged);
    if (now.real && memcmp(&now, &ours, sizeof now) != 0 &&
        memcmp(&now, &theirs, sizeof now) != 0) {
        ((tbk_tileset *)merged)->tile_count = now.real;
    }
}

static bool changes_shape(const tbki_merger *merger, const tbki_item *base, const tbki_item *side)
{
    const tbki_schema *schema = tbki_schema_of(side->node);
    for (size_t i = 0; i < schema->count; i++) {
        const tbki_field *field = &schema->fields[i];
        if ((tbki_shape_bits() & tbki_bit(i)) && tbki_is_compared(field, side) &&
            !same_field(merger, field, base, side)) {
            return true;
        }
    }
    return false;
}

// One side's points or text would be lost under the other's shape.
static bool shapes_clash(const tbki_merger *merger, const trio items)
{
    const tbki_item *ours = items[TBKI_OURS], *theirs = items[TBKI_THEIRS];
    return ours->node->kind == TBK_ELEMENT_OBJECT &&
           ((const tbk_object *)ours->node)->shape != ((const tbk_object *)theirs->node)->shape &&
           changes_shape(merger, items[TBKI_BASE], ours) &&
           changes_shape(merger, items[TBKI_BASE], theirs);
}

static void merge_fields(tbki_merger *merger, const trio items)
{
    tbk_node *ours = items[TBKI_OURS]->node;
    const tbki_schema *schema = tbki_schema_of(ours);
    tile_counts our_counts = counts_of(ours);
    uint64_t settled = shapes_clash(merger, items) ? tbki_shape_bits() : 0;
    if (settled) {
        add_field_conflict(merger, tbki_field_at(ours->kind, offsetof(tbk_object, shape)), items);
    }
    uint64_t taken = 0; // all is decided first, as one field can bear on how another compares
    for (size_t i = 0; i < schema->count; i++) {
        const tbki_field *field = &schema->fields[i];
        if (!(settled & tbki_bit(i)) && tbki_is_compared(field, items[TBKI_OURS]) &&
            decide_field(merger, field, items)) {
            taken |= tbki_bit(i);
        }
    }
    for (size_t i = 0; i < schema->count; i++) {
        if (taken & tbki_bit(i)) {
            tbki_field_copy(merger->document, &schema->fields[i], ours, items[TBKI_THEIRS]->node);
            take_presence(merger, &schema->fields[i], items);
        }
    }
    recount_tiles(ours, our_counts, counts_of(items[TBKI_THEIRS]->node));
    tbki_merge_extras(merger, items[TBKI_BASE], items[TBKI_OURS], items[TBKI_THEIRS]);
}

// Whether the fields of two versions can be mixed.
static bool can_mix(const tbki_item *a, const tbki_item *b)
{
    switch (a->node->kind) {
    case TBK_ELEMENT_PROPERTY: {
        const tbk_property *p = (const tbk_property *)a->node;
        const tbk_property *q = (const tbk_property *)b->node;
        return p->type == TBK_PROPERTY_CLASS && q->type == p->type &&
               (p->type_guessed || q->type_guessed || strcmp(p->custom_type, q->custom_type) == 0);
    }
    case TBK_ELEMENT_LAYER: // the ids of a tile's collision shapes come from no counter
        return !tbki_is_collision(a);
    case TBK_ELEMENT_WANG_SET: // removing a colour renumbers the others
        return ((const tbk_wang_set *)a->node)->colors.count <=
               ((const tbk_wang_set *)b->node)->colors.count;
    default:
        return tbki_same_sort(a->node, b->node);
    }
}

static tbk_node *choose_whole(tbki_merger *merger, const trio items)
{
    const tbki_item *base = items[TBKI_BASE];
    const tbki_item *ours = items[TBKI_OURS];
    const tbki_item *theirs = items[TBKI_THEIRS];
    if ((base && tbki_compare(&merger->quiet, base, theirs)) ||
        tbki_compare(&merger->quiet, ours, theirs)) {
        return ours->node;
    }
    if (base && tbki_compare(&merger->quiet, base, ours)) {
        return theirs->node;
    }
    const char *values[TBKI_SIDES] = {NULL};
    for (tbki_side side = base ? TBKI_BASE : TBKI_OURS; side < TBKI_SIDES; side++) {
        values[side] = tbki_element_words(merger->versions, side, items[side]->node);
    }
    tbki_add_conflict(merger, ours,
                      tbki_three_ways(merger->arena, values[0], values[1], values[2]));
    return ours->node;
}

tbk_node *tbki_merge_element(tbki_merger *merger, const tbki_match *match)
{
    trio items = {match->in[TBKI_BASE], match->in[TBKI_OURS], match->in[TBKI_THEIRS]};
    const tbki_item *first = items[TBKI_BASE] ? items[TBKI_BASE] : items[TBKI_OURS];
    if (!can_mix(first, items[TBKI_OURS]) || !can_mix(first, items[TBKI_THEIRS])) {
        return choose_whole(merger, items);
    }
    merge_fields(merger, items);
    return items[TBKI_OURS]->node;
}
