// Comparing elements by their values.
#include "map/document.h"

#include "base/table.h"
#include "base/text.h"

#include <string.h>

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return size == 0 || memcmp(a, b, size) == 0;
}

static const char *name_at(tbki_list properties, size_t index)
{
    return ((const tbk_property *)properties.items[index])->name;
}

static void index_names(tbki_table *names, tbki_list properties)
{
    for (size_t i = 0; i < properties.count && !names->arena->failed; i++) {
        tbki_entry *entry = tbki_table_put_text(names, name_at(properties, i));
        if (entry) {
            entry->pointer = properties.items[i];
        }
    }
}

// The last property of a name. Comparing cannot fail, so without memory for an index it searches.
static const tbk_node *last_named(const tbki_table *names, tbki_list properties, const char *name)
{
    if (names->arena->failed) {
        tbk_properties list = {(tbk_property **)properties.items, properties.count};
        return (const tbk_node *)tbk_property_find(&list, name);
    }
    const tbki_entry *entry = tbki_table_find_text(names, name);
    return entry ? entry->pointer : NULL;
}

// For lists of one length whose names stand in different orders. No name may then repeat.
static bool same_by_name(tbki_list a, tbki_list b)
{
    tbki_arena arena = tbki_arena_start(NULL);
    tbki_table a_names = {.arena = &arena};
    tbki_table b_names = {.arena = &arena};
    index_names(&a_names, a);
    index_names(&b_names, b);
    bool same = true;
    for (size_t i = 0; same && i < a.count; i++) {
        const tbk_node *twin = last_named(&b_names, b, name_at(a, i));
        same = twin && last_named(&a_names, a, name_at(a, i)) == a.items[i] &&
               tbk_element_equal(a.items[i], twin);
    }
    tbki_arena_free(&arena);
    return same;
}

static bool same_children(tbki_list a, tbki_list b)
{
    if (a.count != b.count) {
        return false;
    }
    for (size_t i = 0; i < a.count; i++) {
        if (a.items[i]->kind == TBK_ELEMENT_PROPERTY && strcmp(name_at(a, i), name_at(b, i)) != 0) {
            return same_by_name((tbki_list){a.items + i, a.count - i},
                                (tbki_list){b.items + i, b.count - i});
        }
        if (!tbk_element_equal(a.items[i], b.items[i])) {
            return false;
        }
    }
    return true;
}

static bool same_cells(tbki_cells a, tbki_cells b)
{
    return *a.gids && *b.gids && a.width == b.width && a.height == b.height &&
           same_bytes(*a.gids, *b.gids, tbki_cell_count(a.width, a.height) * sizeof(uint32_t));
}

bool tbki_field_equal(const tbki_field *field, const tbk_node *a, const tbk_node *b)
{
    const void *left = tbki_member(field, a);
    const void *right = tbki_member(field, b);
    tbki_type type = tbki_type_of(field, a);
    if (type != tbki_type_of(field, b)) {
        return false;
    }
    switch (type) {
    case TBKI_REAL:
        return *(const double *)left == *(const double *)right ||
               same_bytes(left, right, sizeof(double));
    case TBKI_TEXT:
    case TBKI_VERSION:
    case TBKI_PATH:
        return strcmp(*(const char *const *)left, *(const char *const *)right) == 0;
    case TBKI_POINTS: {
        const tbk_points *p = left;
        const tbk_points *q = right;
        return p->count == q->count && same_bytes(p->items, q->items, p->count * sizeof *p->items);
    }
    case TBKI_BYTES: {
        const tbk_bytes *p = left;
        const tbk_bytes *q = right;
        return p->size == q->size && same_bytes(p->data, q->data, p->size);
    }
    case TBKI_CELLS:
        return same_cells(tbki_cells_of(a), tbki_cells_of(b));
    case TBKI_CHILD:
    case TBKI_LIST:
        return same_children(tbki_children(field, a), tbki_children(field, b));
    default:
        return same_bytes(left, right, tbki_plain_size(type));
    }
}

uint64_t tbki_extra_digest(const tbki_extra *extra)
{
    uint64_t digest =
        extra->kind == TBKI_FOREIGN ? extra->field : tbki_hash(extra->name, strlen(extra->name));
    for (const char *at = extra->text; *at; at++) {
        digest = tbki_is_space(*at) ? digest : (digest ^ (uint8_t)*at) * 0x100000001B3U;
    }
    return digest;
}

// A digest of what tilebake does not know, whatever its order.
static uint64_t unknown_content(const tbk_node *node)
{
    uint64_t sum = 0;
    for (const tbki_extra *extra = tbki_extras(node); extra; extra = extra->next) {
        sum += tbki_is_unknown_content(extra) ? tbki_extra_digest(extra) : 0;
    }
    return sum;
}

bool tbk_element_equal(const tbk_node *a, const tbk_node *b)
{
    const tbki_schema *schema = tbki_schema_of(a);
    unsigned variant = a->kind == b->kind ? tbki_variant(a) : TBKI_TILESET_FILE;
    if (schema->fields != tbki_schema_of(b)->fields ||
        (a->kind == b->kind && variant != tbki_variant(b))) {
        return false;
    }
    for (size_t i = 0; i < schema->count; i++) {
        const tbki_field *field = &schema->fields[i];
        // An infinite layer's stated bounds follow from its cells.
        bool compared = !(field->flags & (TBKI_ALIAS | TBKI_XML_HINT));
        if (compared && tbki_field_applies(field, variant) && !tbki_field_equal(field, a, b)) {
            return false;
        }
    }
    return unknown_content(a) == unknown_content(b);
}
