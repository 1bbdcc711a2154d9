#include "review/compare.h"

#include "base/file.h"
#include "base/path.h"
#include "map/template.h"
#include "review/identity.h"

#include <math.h>
#include <string.h>

static bool report(const tbki_comparison *how, tbki_difference difference)
{
    return how->report && how->report(how->user, &difference);
}

bool tbki_is_compared(const tbki_field *field, const tbki_item *item)
{
    const tbk_node *node = item->node;
    if (field->type == TBKI_GROUP || field->type == TBKI_CONSTANT || field->type == TBKI_CELLS ||
        (field->flags & TBKI_ALIAS) || !tbki_field_applies(field, tbki_variant(node))) {
        return false;
    }
    if (field->type == TBKI_LIST) {
        return field->constant == TBK_ELEMENT_PROPERTY || tbki_is_collision(item) ||
               (node->kind != TBK_ELEMENT_MAP && node->kind != TBK_ELEMENT_LAYER);
    }
    switch (node->kind) {
    case TBK_ELEMENT_LAYER: // its size shows in its cells
        return field->type != TBKI_ID && field->type != TBKI_SIZE;
    case TBK_ELEMENT_OBJECT: // the shapes share one member, and so do their points
        return field->type != TBKI_ID &&
               ((field->type != TBKI_SHAPE && field->type != TBKI_POINTS) ||
                field == tbki_field_at(node->kind, field->offset));
    default:
        return true;
    }
}

bool tbki_same_sort(const tbk_node *a, const tbk_node *b)
{
    return (a->kind != TBK_ELEMENT_PROPERTY && a->kind != TBK_ELEMENT_TILESET_REF) ||
           tbki_variant(a) == tbki_variant(b);
}

uint64_t tbki_spellings_of(const tbki_field *field, const tbk_node *node)
{
    const tbki_schema *schema = tbki_schema_of(node);
    uint64_t bits = 0;
    for (size_t i = 0; i < schema->count; i++) {
        bits |= schema->fields[i].offset == field->offset ? tbki_bit(i) : 0;
    }
    return bits;
}

// ---- Single values

static bool same_content(tbki_versions *versions, const char *a, const char *b)
{
    tbki_entry *known = tbki_table_put_text(&versions->same_files,
                                            tbki_arena_format(&versions->arena, "%s\n%s", a, b));
    if (known && !known->number) {
        tbki_file files[2] = {0};
        tbk_error cause = {0};
        bool same = tbki_file_read(&files[0], a, TBK_FILE_IMAGE, &versions->options, &cause) &&
                    tbki_file_read(&files[1], b, TBK_FILE_IMAGE, &versions->options, &cause) &&
                    files[0].bytes.size == files[1].bytes.size &&
                    memcmp(files[0].bytes.data, files[1].bytes.data, files[0].bytes.size) == 0;
        versions->arena.failed |= cause.kind == TBK_ERROR_MEMORY;
        known->number = 1 + (size_t)same;
        tbki_file_close(&files[0]);
        tbki_file_close(&files[1]);
    }
    return known && known->number == 2;
}

static bool same_text(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

// Paths are the same if they are written alike, as in two checkouts, or lead to one file. A diff
// also sees through what a conversion does: it gives templates another extension and copies images.
static bool same_path(const tbki_comparison *how, tbk_file_kind kind, const char *a, const char *b)
{
    tbki_versions *versions = how->versions;
    bool lenient = !tbki_is_merge(versions);
    tbki_arena scratch = {.allocator = versions->arena.allocator};
    const char *written[] = {a, b};
    const char *whole[2];
    for (size_t i = 0; i < 2; i++) {
        if (lenient && (kind == TBK_FILE_TEMPLATE || kind == TBK_FILE_TILESET)) {
            written[i] = tbki_path_with_extension(&scratch, written[i], "");
        }
        whole[i] =
            tbki_path_absolute(&scratch, tbki_path_resolve(&scratch, how->paths[i], written[i]));
        written[i] = tbki_path_resolve(&scratch, "", written[i]);
    }
    bool same = same_text(written[0], written[1]) || (lenient && same_text(whole[0], whole[1])) ||
                (lenient && !scratch.failed &&
                 same_text(tbki_path_name(whole[0]), tbki_path_name(whole[1])) &&
                 same_content(versions, whole[0], whole[1]));
    versions->arena.failed |= scratch.failed;
    tbki_arena_free(&scratch);
    return same;
}

// Tiled writes six digits, so a position that it moved is no longer exact.
static bool is_rounding(const tbki_versions *versions, const tbki_field *field, const tbk_node *a,
                        const tbk_node *b)
{
    if (!versions->shifted || a->kind != TBK_ELEMENT_OBJECT ||
        (field->offset != offsetof(tbk_object, x) && field->offset != offsetof(tbk_object, y))) {
        return false;
    }
    double left = *(const double *)tbki_member(field, a);
    double right = *(const double *)tbki_member(field, b);
    return fabs(left - right) <= 0.01 + 1e-5 * fabs(left);
}

// JSON does not say what type a class member has, but its text still tells whether it changed.
static bool is_guessed(const tbk_node *a, const tbk_node *b)
{
    return a->kind == TBK_ELEMENT_PROPERTY && tbki_variant(a) == tbki_variant(b) &&
           (((const tbk_property *)a)->type_guessed || ((const tbk_property *)b)->type_guessed);
}

// As JSON spells it in a class value, where an opaque colour has no alpha.
static const char *as_member(tbki_versions *versions, const tbki_field *field, const tbk_node *node)
{
    const char *text = versions->spell(&versions->arena, field, node);
    bool is_opaque = text && strlen(text) == strlen("#ffrrggbb") && strncmp(text, "#ff", 3) == 0;
    return is_opaque ? tbki_arena_format(&versions->arena, "#%s", text + 3) : text;
}

// That a file did not record an image's size says nothing about the image.
static bool is_unrecorded(const tbki_field *field, const tbk_node *a, const tbk_node *b)
{
    return field->type == TBKI_INT && field->json && strncmp(field->json, "image", 5) == 0 &&
           (!*(const int32_t *)tbki_member(field, a) || !*(const int32_t *)tbki_member(field, b));
}

static bool same_value(const tbki_comparison *how, const tbki_field *field, const tbk_node *a,
                       const tbk_node *b)
{
    if (tbki_field_equal(field, a, b) || is_rounding(how->versions, field, a, b) ||
        (!tbki_is_merge(how->versions) && is_unrecorded(field, a, b))) {
        return true;
    }
    if (is_guessed(a, b)) {
        return field->type != TBKI_VALUE ||
               same_text(as_member(how->versions, field, a), as_member(how->versions, field, b));
    }
    if (tbki_type_of(field, a) != TBKI_PATH || tbki_type_of(field, b) != TBKI_PATH) {
        return false;
    }
    const char *left = *(const char *const *)tbki_member(field, a);
    const char *right = *(const char *const *)tbki_member(field, b);
    return left[0] && right[0] && same_path(how, (tbk_file_kind)field->constant, left, right);
}

// Between two instances it also counts whether a value is their own or the template's.
static bool same_in_objects(const tbki_comparison *how, const tbki_field *field,
                            const tbk_object *a, const tbk_object *b)
{
    uint64_t bit = tbki_bit((size_t)(field - tbki_schema_of(&a->node)->fields));
    bool of_shape = bit & tbki_shape_bits();
    if (of_shape || (field->flags & TBKI_INHERITED)) {
        uint64_t bits = of_shape ? tbki_shape_bits() : tbki_spellings_of(field, &a->node);
        bool a_states = a->node.present & bits;
        bool b_states = b->node.present & bits;
        if (!a_states && !b_states && !a->object_template != !b->object_template) {
            return true;
        }
        if (a_states != b_states && (field->flags & TBKI_INHERITED) &&
            !(a->object_template && b->object_template)) {
            return false;
        }
    }
    return same_value(how, field, &a->node, &b->node);
}

// ---- Lists

static bool compare_lone_item(const tbki_comparison *how, const tbki_match *match)
{
    const tbki_item *items[] = {match->in[0], match->in[1]};
    const tbki_item *lone = match->newest;
    tbk_tile blank;
    if (!tbki_blank_sheet_tile(lone->node, &blank)) {
        return report(how, (tbki_difference){items[0] ? TBK_CHANGE_REMOVED : TBK_CHANGE_ADDED,
                                             {items[0], items[1]}});
    }
    tbki_item stand_in = *lone;
    stand_in.node = &blank.node;
    return tbki_compare(how, items[0] ? lone : &stand_in, items[1] ? lone : &stand_in);
}

static bool compare_lists(const tbki_comparison *how, const tbki_field *field,
                          const tbki_pairing *rule, const tbki_item *a, const tbki_item *b)
{
    tbki_arena scratch = {.allocator = how->versions->arena.allocator};
    tbki_lineup lineup = {0};
    tbki_lineup_add(&lineup, &scratch, TBKI_BASE, a, tbki_children(field, a->node));
    tbki_lineup_add(&lineup, &scratch, TBKI_OURS, b, tbki_children(field, b->node));
    bool going = tbki_lineup_pair(&lineup, &scratch, rule, true);
    // Of two that trade places either may count as moved, so the whole list's order counts or none.
    bool is_ordered = false;
    for (const tbki_item *item = lineup.first[TBKI_OURS]; item; item = item->next) {
        is_ordered |= tbki_order_counts(item->node);
    }
    for (const tbki_match *match = lineup.matches; going && match; match = match->next) {
        const tbki_item *old = match->in[0];
        const tbki_item *now = match->in[1];
        going = old && now ? tbki_compare(how, old, now) : compare_lone_item(how, match);
        if (going && now && now->reordered && is_ordered) {
            going = report(how, (tbki_difference){TBK_CHANGE_MOVED, {old, now}});
        }
    }
    how->versions->arena.failed |= scratch.failed;
    tbki_arena_free(&scratch);
    return going;
}

static bool same_in_order(const tbki_comparison *how, const tbki_field *field, const tbki_item *a,
                          const tbki_item *b)
{
    tbki_comparison quiet = {how->versions, {how->paths[0], how->paths[1]}};
    tbki_list left = tbki_children(field, a->node);
    tbki_list right = tbki_children(field, b->node);
    bool same = left.count == right.count;
    for (size_t i = 0; same && i < left.count; i++) {
        same = tbki_compare(&quiet, &(tbki_item){left.items[i], a, i},
                            &(tbki_item){right.items[i], b, i});
    }
    return same;
}

bool tbki_compare_field(const tbki_comparison *how, const tbki_field *field, const tbki_item *a,
                        const tbki_item *b)
{
    bool same;
    if (field->type == TBKI_LIST || field->type == TBKI_CHILD) {
        // An instance's values can stay while what it overrides changes.
        if (field->constant == TBK_ELEMENT_PROPERTY && tbki_field_equal(field, a->node, b->node)) {
            return true;
        }
        const tbki_pairing *rule = tbki_pairing_for(field, a->node);
        if (rule) {
            return compare_lists(how, field, rule, a, b);
        }
        same = same_in_order(how, field, a, b);
    } else if (a->node->kind == TBK_ELEMENT_OBJECT && ((tbk_object *)a->node)->template_source[0] &&
               ((tbk_object *)b->node)->template_source[0]) {
        same = same_in_objects(how, field, (tbk_object *)a->node, (tbk_object *)b->node);
    } else {
        same = same_value(how, field, a->node, b->node);
    }
    return same || report(how, (tbki_difference){TBK_CHANGE_FIELD, {a, b}, field});
}

// ---- What tilebake does not know

bool tbki_index_extras(tbki_table *index, const tbk_node *node)
{
    for (const tbki_extra *extra = node ? tbki_extras(node) : NULL; extra; extra = extra->next) {
        if (!tbki_is_unknown_content(extra)) {
            continue;
        }
        uint64_t key = tbki_key_number(extra->kind, extra->field);
        if (extra->kind != TBKI_FOREIGN) {
            key = extra->name[0] ? tbki_key_text(key, extra->name)
                                 : tbki_key_number(key, tbki_extra_digest(extra));
        }
        // Repeats are told apart by their number.
        tbki_entry *first = tbki_table_put(index, &key, sizeof key);
        key = tbki_key_number(key, first && first->pointer ? extra->position + UINT64_C(1) : 0);
        tbki_entry *entry =
            first && first->pointer ? tbki_table_put(index, &key, sizeof key) : first;
        if (!entry) {
            return false;
        }
        entry->pointer = (void *)extra;
    }
    return true;
}

const tbki_extra *tbki_find_extra(const tbki_table *index, const tbki_entry *entry)
{
    const tbki_entry *found = tbki_table_find(index, entry->key, entry->key_size);
    return found ? found->pointer : NULL;
}

bool tbki_same_extra(const tbki_extra *a, const tbki_extra *b)
{
    if (!a || !b) {
        return a == b;
    }
    return a->kind == TBKI_XML_ATTRIBUTE ? strcmp(a->text, b->text) == 0
                                         : tbki_extra_digest(a) == tbki_extra_digest(b);
}

static bool compare_extras(const tbki_comparison *how, const tbki_item *a, const tbki_item *b)
{
    tbki_arena scratch = {.allocator = how->versions->arena.allocator};
    tbki_table indices[] = {{.arena = &scratch}, {.arena = &scratch}};
    bool going = tbki_index_extras(&indices[0], a->node) && tbki_index_extras(&indices[1], b->node);
    for (size_t side = 0; side < 2; side++) {
        for (const tbki_entry *entry = indices[side].first; going && entry; entry = entry->next) {
            const tbki_extra *old = tbki_find_extra(&indices[0], entry);
            const tbki_extra *now = tbki_find_extra(&indices[1], entry);
            going = (side == 1 && old) || tbki_same_extra(old, now) ||
                    report(how, (tbki_difference){TBK_CHANGE_FIELD, {a, b}, NULL, {old, now}});
        }
    }
    how->versions->arena.failed |= scratch.failed;
    tbki_arena_free(&scratch);
    return going;
}

bool tbki_compare(const tbki_comparison *how, const tbki_item *a, const tbki_item *b)
{
    if (!tbki_same_sort(a->node, b->node)) {
        return report(how, (tbki_difference){TBK_CHANGE_REMOVED, {a, NULL}}) &&
               report(how, (tbki_difference){TBK_CHANGE_ADDED, {NULL, b}});
    }
    const tbki_schema *schema = tbki_schema_of(a->node);
    for (const tbki_field *field = schema->fields; field < schema->fields + schema->count;
         field++) {
        if (!(field->flags & TBKI_STORAGE) && tbki_is_compared(field, a) &&
            !tbki_compare_field(how, field, a, b)) {
            return false;
        }
    }
    return compare_extras(how, a, b);
}
