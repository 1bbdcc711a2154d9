// Writes the `tilebake` key, with what only XML can say. hints.c reads it.
#include "tiled/hints.h"
#include "tiled/json_write.h"

#include <math.h>

static bool is_xml(const tbki_extra *extra)
{
    return extra->kind == TBKI_XML_ATTRIBUTE || extra->kind == TBKI_XML_MARKUP;
}

static bool has_xml(const tbk_node *node)
{
    const tbki_extra *extra = tbki_extras(node);
    while (extra && !is_xml(extra)) {
        extra = extra->next;
    }
    return extra != NULL;
}

static void write_xml(tbki_json_emitter *json, const tbk_node *node)
{
    if (!has_xml(node)) {
        return;
    }
    tbki_json_begin_array(tbki_json_key(json, "xml"));
    for (const tbki_extra *extra = tbki_extras(node); extra; extra = extra->next) {
        if (!is_xml(extra)) {
            continue;
        }
        const char *group = tbki_group_name(tbki_schema_of(node), extra->field);
        tbki_json_begin_object(json);
        if (group) {
            tbki_json_string(tbki_json_key(json, "in"), group);
        }
        if (extra->kind == TBKI_XML_ATTRIBUTE) {
            tbki_json_string(tbki_json_key(json, "attribute"), extra->name);
            tbki_json_string(tbki_json_key(json, "value"), extra->text);
        } else {
            tbki_json_int(tbki_json_key(json, "at"), extra->position);
            tbki_json_string(tbki_json_key(json, "markup"), extra->text);
        }
        tbki_json_end_object(json);
    }
    tbki_json_end_array(json);
}

const char *tbki_json_type_name(tbki_json_writer *to, const tbk_property *property)
{
    const tbki_field *field = tbki_field_at(TBK_ELEMENT_PROPERTY, offsetof(tbk_property, type));
    tbki_view view = {&property->node, tbki_schema_of(&property->node)};
    char room[TBKI_SCALAR_SIZE];
    bool bare;
    return tbki_view_text(&view, to->saver, field, TBKI_ENUM, room, &bare);
}

// The text of a value that its type cannot read, or null.
static const char *foreign_value(const tbk_property *member)
{
    const tbki_field *fields = tbki_schema_of(&member->node)->fields;
    for (const tbki_extra *extra = tbki_extras(&member->node); extra; extra = extra->next) {
        if (extra->kind == TBKI_FOREIGN && fields[extra->field].type == TBKI_VALUE) {
            return extra->text;
        }
    }
    return NULL;
}

// Whether a reader would guess another type from the member's bare value.
static bool needs_type(tbki_json_writer *to, const tbk_property *member)
{
    const tbk_node *node = &member->node;
    if (node->spelling && node->spelling->syntax == TBK_SYNTAX_JSON &&
        !(node->present & TBKI_BIT(PROPERTY, tbk_property, type))) {
        return false; // its file did without
    }
    if (foreign_value(member)) {
        return true;
    }
    switch (member->type) {
    case TBK_PROPERTY_FLOAT:
        return member->custom_type[0] || member->number == floor(member->number);
    case TBK_PROPERTY_COLOR:
    case TBK_PROPERTY_FILE:
    case TBK_PROPERTY_OBJECT:
        return true;
    default:
        return member->custom_type[0] ||
               tbki_json_type_name(to, member) != tbki_property_type_names[member->type];
    }
}

static bool members_need_hints(tbki_json_writer *to, const tbk_property *parent);

static bool member_needs_hint(tbki_json_writer *to, const tbk_property *parent,
                              const tbk_property *member)
{
    return (parent->type == TBK_PROPERTY_CLASS && needs_type(to, member)) ||
           has_xml(&member->node) || members_need_hints(to, member);
}

static bool members_need_hints(tbki_json_writer *to, const tbk_property *parent)
{
    bool has_members = tbki_property_variant(parent->type) != TBKI_SINGLE_VALUE;
    for (size_t i = 0; has_members && i < parent->members.count; i++) {
        if (member_needs_hint(to, parent, parent->members.items[i])) {
            return true;
        }
    }
    return false;
}

// By name for a class, and by index for a list.
static void write_members(tbki_json_writer *to, const tbk_property *parent)
{
    tbki_json_emitter *json = &to->json;
    if (!members_need_hints(to, parent)) {
        return;
    }
    bool is_class = parent->type == TBK_PROPERTY_CLASS;
    tbki_json_begin_object(tbki_json_key(json, "members"));
    for (size_t i = 0; i < parent->members.count; i++) {
        const tbk_property *member = parent->members.items[i];
        if (!member_needs_hint(to, parent, member)) {
            continue;
        }
        char index[TBKI_NUMBER_SIZE];
        tbki_format_int(index, (int64_t)i);
        tbki_json_begin_object(tbki_json_key(json, is_class ? member->name : index));
        write_members(to, member);
        if (is_class && needs_type(to, member)) {
            if (member->custom_type[0]) {
                tbki_json_string(tbki_json_key(json, "propertytype"), member->custom_type);
            }
            tbki_json_string(tbki_json_key(json, "type"), tbki_json_type_name(to, member));
            if (foreign_value(member)) {
                tbki_json_string(tbki_json_key(json, "value"), foreign_value(member));
            }
        }
        write_xml(json, &member->node);
        tbki_json_end_object(json);
    }
    tbki_json_end_object(json);
}

bool tbki_json_needs_hint(tbki_json_writer *to, const tbki_view *view)
{
    if (to->saver->omit_hints || to->value_depth > 0) {
        return false;
    }
    for (size_t i = 0; i < view->count; i++) {
        if (view->schema->fields[view->order[i]].flags & TBKI_JSON_HINT) {
            return true;
        }
    }
    return has_xml(view->node) || (view->node->kind == TBK_ELEMENT_PROPERTY &&
                                   members_need_hints(to, (const tbk_property *)view->node));
}

void tbki_json_write_hint(tbki_json_writer *to, const tbki_view *view)
{
    tbki_json_begin_object(tbki_json_key(&to->json, TBKI_HINT));
    for (size_t i = 0; i < view->count; i++) {
        const tbki_field *field = &view->schema->fields[view->order[i]];
        if (field->flags & TBKI_JSON_HINT) {
            tbki_json_key(&to->json, field->json);
            tbki_json_write_value(to, view, field);
        }
    }
    if (view->node->kind == TBK_ELEMENT_PROPERTY) {
        write_members(to, (const tbk_property *)view->node);
    }
    write_xml(&to->json, view->node);
    tbki_json_end_object(&to->json);
}
