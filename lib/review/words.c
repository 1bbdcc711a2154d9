#include "review/words.h"

#include "base/path.h"
#include "map/template.h"

#include <stdio.h>
#include <string.h>

// Ends a text that was built in a buffer.
static const char *keep(tbki_arena *arena, tbki_buffer *text)
{
    const char *kept = tbki_arena_text(arena, tbki_buffer_text(text));
    arena->failed |= !kept;
    tbki_buffer_free(text);
    return kept ? kept : "";
}

static void add_quoted(tbki_buffer *out, const char *text)
{
    static const char special[] = "\"\\\n\r\t";
    tbki_buffer_append_text(out, "\"");
    while (*text) {
        size_t plain = strcspn(text, special);
        tbki_buffer_append(out, text, plain);
        text += plain;
        if (*text) {
            const char escape[] = {'\\', "\"\\nrt"[strchr(special, *text++) - special]};
            tbki_buffer_append(out, escape, sizeof escape);
        }
    }
    tbki_buffer_append_text(out, "\"");
}

static void add_number(tbki_buffer *out, uint64_t number)
{
    char text[32];
    snprintf(text, sizeof text, " %llu", (unsigned long long)number);
    tbki_buffer_append_text(out, text);
}

const char *tbki_tileset_name(const tbk_tileset_ref *ref)
{
    return ref->tileset ? ref->tileset->name : tbki_path_name(ref->source);
}

// ---- Places

static void add_layer_path(tbki_buffer *out, const tbki_item *item)
{
    if (item->parent->node->kind == TBK_ELEMENT_LAYER) {
        add_layer_path(out, item->parent);
        tbki_buffer_append_text(out, "/");
    }
    tbki_buffer_append_text(out, ((const tbk_layer *)item->node)->name);
}

const char *tbki_layer_path(tbki_arena *arena, const tbki_item *layer)
{
    tbki_buffer text = {.allocator = arena->allocator};
    add_layer_path(&text, layer);
    return keep(arena, &text);
}

// An element's own part of its place: its kind, and its first id and name, whichever it has.
static void add_label(tbki_buffer *out, const tbki_item *item)
{
    const tbk_node *node = item->node;
    const tbki_schema *schema = tbki_schema_of(node);
    if (tbki_is_collision(item)) {
        tbki_buffer_append_text(out, "collision");
        return;
    }
    tbki_buffer_append_text(out, schema->name);
    if (!item->parent) {
        return;
    }
    tbki_buffer name = {.allocator = out->allocator};
    if (node->kind == TBK_ELEMENT_LAYER) {
        add_layer_path(&name, item);
    } else if (node->kind == TBK_ELEMENT_TILESET_REF) {
        tbki_buffer_append_text(&name, tbki_tileset_name((const tbk_tileset_ref *)node));
    } else {
        for (const tbki_field *field = schema->fields; field < schema->fields + schema->count;
             field++) {
            bool is_id = field->type == TBKI_ID && !field->only;
            // An object's id is 0 in a file that has none.
            if (is_id && (node->kind != TBK_ELEMENT_OBJECT || ((tbk_object *)node)->id)) {
                add_number(out, *(const uint32_t *)tbki_member(field, node));
            } else if (field->json && strcmp(field->json, "name") == 0) {
                tbki_buffer_append_text(&name, *(const char *const *)tbki_member(field, node));
            }
        }
    }
    if (name.size > 0 && tbki_buffer_text(&name)) {
        tbki_buffer_append_text(out, " ");
        add_quoted(out, tbki_buffer_text(&name));
    }
    out->failed |= name.failed;
    tbki_buffer_free(&name);
}

static void add_place(tbki_buffer *out, const tbki_item *item)
{
    const tbki_item *parent = item->parent;
    bool in_group =
        parent && item->node->kind == TBK_ELEMENT_LAYER && parent->node->kind == TBK_ELEMENT_LAYER;
    if (parent && parent->parent && !in_group) {
        add_place(out, parent);
        tbki_buffer_append_text(out, ", ");
    }
    add_label(out, item);
}

const char *tbki_place_words(tbki_arena *arena, const tbki_item *item)
{
    tbki_buffer text = {.allocator = arena->allocator};
    add_place(&text, item);
    return keep(arena, &text);
}

const char *tbki_region_words(tbki_arena *arena, const tbki_item *layer, tbk_rect bounds)
{
    const char *place = tbki_place_words(arena, layer);
    if (bounds.width == 1 && bounds.height == 1) {
        return tbki_words(arena, "%s, cell %d,%d", place, bounds.x, bounds.y);
    }
    return tbki_words(arena, "%s, cells %d,%d to %d,%d", place, bounds.x, bounds.y,
                      bounds.x + bounds.width - 1, bounds.y + bounds.height - 1);
}

const char *tbki_position_words(tbki_arena *arena, const tbki_item *item)
{
    tbki_buffer text = {.allocator = arena->allocator};
    tbki_buffer_append_text(&text, item->index ? "above " : "the bottom of ");
    if (item->index) {
        add_label(&text, item - 1);
        tbki_buffer_append_text(&text, " in ");
    }
    tbki_buffer_append_text(&text, item->parent->parent ? "" : "the ");
    add_label(&text, item->parent);
    return keep(arena, &text);
}

// ---- Values

const char *tbki_field_name(tbki_arena *arena, const tbki_field *field)
{
    if (field->type == TBKI_SHAPE || field->type == TBKI_POINTS) {
        return field->type == TBKI_SHAPE ? "shape" : "points";
    }
    const tbki_field *group = field;
    while (group->depth > 0 && group->depth >= field->depth) {
        group--;
    }
    bool is_nested = group != field && group->json && strcmp(group->json, field->json) != 0;
    return is_nested ? tbki_words(arena, "%s.%s", group->json, field->json) : field->json;
}

const char *tbki_extra_name(const tbki_extra *extra, const tbk_node *node)
{
    if (extra->kind == TBKI_FOREIGN) {
        return tbki_schema_of(node)->fields[extra->field].json;
    }
    return extra->name[0] ? extra->name : "markup";
}

const char *tbki_gid_words(tbki_versions *versions, tbki_side side, uint32_t gid)
{
    tbki_arena *arena = &versions->arena;
    const tbki_gid_range *range = tbki_gid_index_find(&versions->gids[side], gid);
    uint32_t id = gid & ~TBK_GID_FLAGS;
    if (!id) {
        return "empty";
    }
    const char *tileset =
        range ? tbki_tileset_name(tbki_map_in(versions, side)->tilesets.items[range->index])
              : "gid";
    return tbki_words(arena, "%s %u%s%s%s%s%s", tileset, range ? id - range->first_gid : id,
                      gid & TBK_GID_FLAGS ? " flipped " : "", gid & TBK_FLIP_HORIZONTAL ? "H" : "",
                      gid & TBK_FLIP_VERTICAL ? "V" : "", gid & TBK_FLIP_DIAGONAL ? "D" : "",
                      gid & TBK_ROTATE_HEX_120 ? "R" : "");
}

typedef struct speaker {
    tbki_versions *versions;
    tbki_side side;
    tbki_buffer out;
} speaker;

static void add_element(speaker *say, const tbk_node *node);

static void add_children(speaker *say, tbki_list children)
{
    tbki_buffer_append_text(&say->out, "[");
    for (size_t i = 0; i < children.count; i++) {
        const tbk_node *child = children.items[i];
        tbki_buffer_append_text(&say->out, i ? ", " : "");
        if (child->kind == TBK_ELEMENT_PROPERTY && ((const tbk_property *)child)->name[0]) {
            tbki_buffer_append_text(&say->out, ((const tbk_property *)child)->name);
            tbki_buffer_append_text(&say->out, " = ");
        }
        add_element(say, child);
    }
    tbki_buffer_append_text(&say->out, "]");
}

static const char *shape_name(const tbki_field *field, const tbk_node *node)
{
    const tbki_schema *schema = tbki_schema_of(node);
    for (const tbki_field *shape = field; shape < schema->fields + schema->count; shape++) {
        if (shape->type == TBKI_SHAPE && shape->constant == ((const tbk_object *)node)->shape) {
            return shape->xml;
        }
    }
    return "rectangle";
}

static void add_value(speaker *say, const tbki_field *field, const tbk_node *node)
{
    const void *member = tbki_member(field, node);
    tbki_arena *arena = &say->versions->arena;
    const char *text;
    switch (tbki_type_of(field, node)) {
    case TBKI_LIST:
    case TBKI_CHILD:
        add_children(say, tbki_children(field, node));
        return;
    case TBKI_TEXT:
    case TBKI_PATH:
        add_quoted(&say->out, *(const char *const *)member);
        return;
    case TBKI_SHAPE:
        text = shape_name(field, node);
        break;
    case TBKI_GID:
        text = tbki_gid_words(say->versions, say->side, *(const uint32_t *)member);
        break;
    default:
        text = say->versions->spell(arena, field, node);
    }
    tbki_buffer_append_text(&say->out, text && text[0] ? text : "none");
}

// A property by its value, and anything else by the fields that are not as by default.
static void add_element(speaker *say, const tbk_node *node)
{
    const tbki_schema *schema = tbki_schema_of(node);
    bool is_property = node->kind == TBK_ELEMENT_PROPERTY;
    const char *joint = "";
    tbki_buffer_append_text(&say->out, is_property ? "" : "{");
    // Below the root, a layer is a tile's collision shapes.
    tbki_item tile = {(tbk_node *)tbki_schemas[TBK_ELEMENT_TILE].defaults};
    tbki_item item = {(tbk_node *)node, &tile};
    for (const tbki_field *field = schema->fields; field < schema->fields + schema->count;
         field++) {
        if (!tbki_is_compared(field, &item) || (field->flags & TBKI_STORAGE)) {
            continue;
        }
        if (is_property && strcmp(field->json, "value") == 0) {
            add_value(say, field, node);
        } else if (!is_property &&
                   (field->type == TBKI_ID ? !field->only
                                           : !tbki_field_equal(field, node, schema->defaults))) {
            tbki_buffer_append_text(&say->out, joint);
            tbki_buffer_append_text(&say->out, tbki_field_name(&say->versions->arena, field));
            tbki_buffer_append_text(&say->out, " ");
            add_value(say, field, node);
            joint = ", ";
        }
    }
    tbki_buffer_append_text(&say->out, is_property ? "" : "}");
}

const char *tbki_value_words(tbki_versions *versions, tbki_side side, const tbki_field *field,
                             const tbk_node *node)
{
    const tbk_object *object = node->kind == TBK_ELEMENT_OBJECT ? (const tbk_object *)node : NULL;
    if (object && object->template_source[0] && !object->object_template &&
        (field->flags & TBKI_INHERITED) && !(node->present & tbki_spellings_of(field, node))) {
        return "the template's";
    }
    speaker say = {versions, side, {.allocator = versions->arena.allocator}};
    add_value(&say, field, node);
    return keep(&versions->arena, &say.out);
}

const char *tbki_element_words(tbki_versions *versions, tbki_side side, const tbk_node *node)
{
    speaker say = {versions, side, {.allocator = versions->arena.allocator}};
    add_element(&say, node);
    return keep(&versions->arena, &say.out);
}
