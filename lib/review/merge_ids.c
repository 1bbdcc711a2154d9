// Both sides take new ids from the same counter, so theirs have to give way.
#include "review/identity.h"
#include "review/merge.h"

static size_t number_of(const tbki_table *table, uint32_t id)
{
    const tbki_entry *entry = tbki_table_find(table, &id, sizeof id);
    return entry ? entry->number : 0;
}

static void add_to(tbki_table *table, uint32_t id, size_t amount)
{
    tbki_entry *entry = tbki_table_put(table, &id, sizeof id);
    if (entry) {
        entry->number += amount;
    }
}

// Notes each id that changed in `renumbered`, and returns one that is past all in use.
static uint32_t renumber(tbki_merger *merger, const tbki_lineup *lineup, size_t counter_offset,
                         tbki_table *renumbered)
{
    tbki_table taken = {.arena = merger->arena};
    uint32_t *counters[TBKI_SIDES];
    uint32_t none = 0;
    uint32_t counter = 0;
    uint32_t next = 1;
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        tbk_map *map = tbki_map_in(merger->versions, side);
        counters[side] = map ? (uint32_t *)((char *)map + counter_offset) : &none;
        counter = TBKI_MAX(counter, side == TBKI_BASE ? 0 : *counters[side]);
        for (const tbki_item *item = lineup->first[side]; item; item = item->next) {
            next = TBKI_MAX(next, *tbki_id_of(item->node) + 1);
            // An id that both sides give to one element is theirs to repeat.
            const tbk_node *theirs = tbki_node_in(item->match, TBKI_THEIRS);
            if (side == TBKI_OURS && !(theirs && *tbki_id_of(theirs) == *tbki_id_of(item->node))) {
                add_to(&taken, *tbki_id_of(item->node), 1);
            }
        }
    }
    next = TBKI_MAX(next, counter);
    for (const tbki_item *item = lineup->first[TBKI_THEIRS]; item; item = item->next) {
        const tbk_node *ours = tbki_node_in(item->match, TBKI_OURS);
        uint32_t *id = tbki_id_of(item->node);
        uint32_t old = *id;
        if (ours && *tbki_id_of(ours)) {
            *id = *tbki_id_of(ours);
        } else if (old && number_of(&taken, old)) {
            *id = next++;
            counter = next;
        }
        if (ours) {
            *tbki_id_of(ours) = *id;
        }
        if (old && *id != old && !number_of(renumbered, old)) {
            add_to(renumbered, old, *id);
        }
    }
    *counters[TBKI_BASE] = *counters[TBKI_OURS] = *counters[TBKI_THEIRS] = counter;
    return next;
}

typedef struct reference_walk {
    const tbki_table *renumbered; // or null
    tbki_table *references;
    tbki_table untyped; // the same for numbers that JSON gives no type
} reference_walk;

static bool visit_reference(void *user, tbk_node *element)
{
    reference_walk *walk = user;
    tbk_property *property = (tbk_property *)element;
    bool is_untyped = property->type == TBK_PROPERTY_INT && property->type_guessed;
    if ((property->type != TBK_PROPERTY_OBJECT && !is_untyped) || property->integer <= 0 ||
        property->integer > UINT32_MAX) {
        return true;
    }
    uint32_t id = (uint32_t)property->integer;
    if (!is_untyped && walk->renumbered && number_of(walk->renumbered, id)) {
        property->integer = id = (uint32_t)number_of(walk->renumbered, id);
    }
    add_to(is_untyped ? &walk->untyped : walk->references, id, 1);
    return true;
}

// Without the project, a class member in JSON that refers to an object looks like any number.
static void report_doubts(tbki_merger *merger, const tbki_table *renumbered,
                          const reference_walk walks[TBKI_SIDES])
{
    for (const tbki_entry *entry = renumbered->first; entry; entry = entry->next) {
        uint32_t old = *(const uint32_t *)entry->key;
        if (number_of(&walks[TBKI_THEIRS].untyped, old) >
            number_of(&walks[TBKI_BASE].untyped, old)) {
            tbki_add_conflict(
                merger, &merger->versions->roots[TBKI_OURS],
                tbki_words(merger->arena,
                           "their object %u is now %zu, and a class member of theirs holds %u; "
                           "only the project file tells whether it refers to that object",
                           old, entry->number, old));
        }
    }
}

void tbki_merge_ids(tbki_merger *merger)
{
    tbki_versions *versions = merger->versions;
    tbki_table empty = {.arena = merger->arena};
    tbki_table layers = empty;
    tbki_table objects = empty;
    merger->next_layer_id =
        renumber(merger, &versions->layers, offsetof(tbk_map, next_layer_id), &layers);
    merger->next_object_id =
        renumber(merger, &versions->objects, offsetof(tbk_map, next_object_id), &objects);

    reference_walk walks[TBKI_SIDES];
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        merger->references[side] = empty;
        walks[side] = (reference_walk){side == TBKI_THEIRS ? &objects : NULL,
                                       &merger->references[side], empty};
        if (versions->documents[side]) {
            tbk_each_element(versions->roots[side].node, TBK_ELEMENT_PROPERTY, visit_reference,
                             &walks[side]);
        }
    }
    report_doubts(merger, &objects, walks);
}

bool tbki_gained_references(const tbki_merger *merger, tbki_side side, uint32_t id)
{
    return number_of(&merger->references[side], id) > number_of(&merger->references[TBKI_BASE], id);
}
