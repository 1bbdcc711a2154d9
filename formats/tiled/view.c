#include "tiled/view.h"

#include "map/template.h"

uint8_t tbki_group_of(const tbki_schema *schema, const tbki_field *field, tbk_syntax syntax)
{
    for (unsigned depth = field->depth; depth > 0;) {
        field--;
        if (field->depth < depth && (syntax == TBK_SYNTAX_XML || field->json)) {
            return (uint8_t)(field - schema->fields);
        }
        depth = field->depth < depth ? field->depth : depth;
    }
    return TBKI_NO_GROUP;
}

// Tiled writes XML in the order of the tables, and JSON in that of its keys.
static bool comes_before(const tbki_schema *schema, tbk_syntax syntax, uint8_t a, uint8_t b)
{
    const tbki_field *first = &schema->fields[a];
    const tbki_field *second = &schema->fields[b];
    if (tbki_group_of(schema, first, syntax) != tbki_group_of(schema, second, syntax)) {
        return false;
    }
    if (syntax == TBK_SYNTAX_JSON) {
        return first->json && second->json && strcmp(first->json, second->json) < 0;
    }
    return a < b;
}

// The file's own order, with each new field before the first that should follow it.
static void arrange(struct tbki_last_order *result, const tbki_schema *schema, tbk_syntax syntax)
{
    uint64_t left = result->shown;
    result->count = 0;
    for (size_t i = 0; result->spelling && i < result->spelling->count; i++) {
        uint8_t index = result->spelling->order[i];
        if (left & tbki_bit(index)) {
            left &= ~tbki_bit(index);
            result->order[result->count++] = index;
        }
    }
    for (uint8_t index = 0; index < schema->count; index++) {
        size_t at = 0;
        if (!(left & tbki_bit(index))) {
            continue;
        }
        while (at < result->count && !comes_before(schema, syntax, index, result->order[at])) {
            at++;
        }
        memmove(result->order + at + 1, result->order + at, result->count++ - at);
        result->order[at] = index;
    }
}

void tbki_view_start(tbki_view *view, tbki_saver *saver, const tbk_node *node, uint64_t hidden)
{
    view->node = node;
    view->schema = tbki_schema_of(node);
    view->native = node->spelling && node->spelling->syntax == saver->syntax;
    view->shown = tbki_choose_fields(view, saver) & ~hidden;

    struct tbki_last_order *last = &saver->last[node->kind];
    const tbk_spelling *spelling = view->native ? node->spelling : NULL;
    if (last->shown != view->shown || last->spelling != spelling) {
        last->shown = view->shown;
        last->spelling = spelling;
        arrange(last, view->schema, saver->syntax);
    }
    view->count = last->count;
    memcpy(view->order, last->order, sizeof view->order);
}

const tbki_extra *tbki_view_respelling(const tbki_view *view, const tbki_field *field,
                                       const char *usual)
{
    for (const tbki_extra *extra = tbki_extras(view->node); extra; extra = extra->next) {
        if (extra->kind >= TBKI_RESPELLED &&
            &view->schema->fields[extra->field] == tbki_spelled_field(field) &&
            (view->native || extra->kind == TBKI_FOREIGN) && strcmp(extra->name, usual) == 0) {
            return extra;
        }
    }
    return NULL;
}

const char *tbki_view_text(const tbki_view *view, tbki_saver *saver, const tbki_field *field,
                           tbki_type type, char room[TBKI_SCALAR_SIZE], bool *bare)
{
    const void *member = tbki_member(field, view->node);
    if (field->flags & TBKI_XML_HINT) {
        member = (const char *)&view->bounds + (field->offset - offsetof(tbk_layer, stated_bounds));
    }
    const char *text = tbki_scalar_format(field, type, saver->syntax, member, room);
    const tbki_extra *own = tbki_view_respelling(view, field, text);
    if (own) {
        *bare = own->bare && view->native;
        return own->text;
    }
    if (type == TBKI_PATH) {
        text = tbki_rebase_path(&saver->rebase, &saver->scratch, text);
        text = text ? text : ""; // the failed arena fails the save
    }
    *bare = tbki_scalar_is_bare(type, text);
    return text;
}

typedef struct usage {
    tbki_saver *saver;
    uint32_t lowest_implied; // gid
} usage;

static bool note_implied_uses(void *user, uint32_t *gids, size_t count, tbk_node *owner)
{
    const usage *search = user;
    tbki_saver *saver = search->saver;
    const tbk_object *object = owner->kind == TBK_ELEMENT_OBJECT ? (tbk_object *)owner : NULL;
    if (object && object->object_template && !tbk_element_states(owner, "gid") &&
        object->gid == tbki_template_gid(&saver->lookup, object->object_template)) {
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if ((gids[i] & ~TBK_GID_FLAGS) >= search->lowest_implied) {
            const tbk_tileset_ref *ref = tbki_lookup_tileset(&saver->lookup, gids[i]);
            tbki_table_put(&saver->needed_tilesets, &ref, sizeof ref);
        }
    }
    return true;
}

void tbki_find_needed_tilesets(tbki_saver *saver)
{
    tbk_map *map = saver->document->map;
    usage search = {saver, UINT32_MAX};
    for (size_t i = 0; map && i < map->tilesets.count; i++) {
        const tbk_tileset_ref *ref = map->tilesets.items[i];
        search.lowest_implied =
            TBKI_MIN(search.lowest_implied, ref->implied ? ref->first_gid : UINT32_MAX);
    }
    if (search.lowest_implied < UINT32_MAX) {
        tbk_each_gids(&map->node, note_implied_uses, &search);
    }
}

bool tbki_is_saved(const tbki_saver *saver, const tbk_node *node)
{
    return node->kind != TBK_ELEMENT_TILESET_REF || !((const tbk_tileset_ref *)node)->implied ||
           !saver->document->map || tbki_table_find(&saver->needed_tilesets, &node, sizeof node);
}
