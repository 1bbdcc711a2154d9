// Writes .tmj, .tsj and .tj by the field tables.
#include "tiled/json_write.h"

#include "tiled/base64.h"
#include "tiled/digits.h"
#include "tiled/implied.h"

#include <tilebake/project.h>

static void write_element(tbki_json_writer *to, const tbk_node *node, uint64_t hidden);

static void start_item(tbki_json_writer *to, size_t index)
{
    to->json.break_line = to->wrap && index > 0 && index % to->wrap == 0;
}

static void write_base64(tbki_json_writer *to, tbk_bytes bytes)
{
    tbki_json_raw(&to->json, "\"");
    tbki_base64_write(to->json.out, bytes, to->json.style == TBKI_JSON_TILED);
    tbki_write_char(to->json.out, '"');
}

static void write_cells(tbki_json_writer *to, const tbk_node *owner)
{
    if (to->encoding >= TBK_ENCODING_BASE64) {
        write_base64(to, tbki_payload_of(to->saver, owner));
        return;
    }
    tbki_cells cells = tbki_cells_of(owner);
    size_t count = tbki_cell_count(cells.width, cells.height);
    char row_break[TBKI_JSON_BREAK_SIZE];
    tbki_json_begin_array(&to->json);
    tbki_json_array_break(&to->json, row_break);
    tbki_digits_layout layout = {to->wrap ? to->wrap : count, to->saver->minify ? "," : ", ",
                                 row_break};
    tbki_digits_write(to->json.out, *cells.gids, count, &layout, to->saver->options);
    tbki_json_end_array(&to->json);
}

static void write_points(tbki_json_writer *to, const tbk_points *points)
{
    tbki_json_begin_array(&to->json);
    for (size_t i = 0; i < points->count; i++) {
        start_item(to, i);
        tbki_json_begin_object(&to->json);
        tbki_json_real(tbki_json_key(&to->json, "x"), points->items[i].x);
        tbki_json_real(tbki_json_key(&to->json, "y"), points->items[i].y);
        tbki_json_end_object(&to->json);
    }
    tbki_json_end_array(&to->json);
}

static void write_numbers(tbki_json_writer *to, const int32_t *numbers, size_t count)
{
    tbki_json_begin_array(&to->json);
    for (size_t i = 0; i < count; i++) {
        start_item(to, i);
        tbki_json_int(&to->json, numbers[i]);
    }
    tbki_json_end_array(&to->json);
}

static void write_scalar(tbki_json_writer *to, const tbki_view *view, const tbki_field *field,
                         tbki_type type)
{
    char room[TBKI_SCALAR_SIZE];
    bool bare;
    const char *text = tbki_view_text(view, to->saver, field, type, room, &bare);
    (bare ? tbki_json_raw : tbki_json_string)(&to->json, text);
}

static void write_bare_value(tbki_json_writer *to, const tbk_property *property, bool is_defined)
{
    tbki_view view;
    tbki_view_start(&view, to->saver, &property->node, 0);
    const tbki_field *field = view.schema->fields + view.schema->count - 1;
    while (!field->json || !tbki_field_applies(field, tbki_variant(&property->node))) {
        field--;
    }
    // Tiled leaves out an opaque member's alpha unless it knows the class.
    if (property->type == TBK_PROPERTY_COLOR && !is_defined && !view.native) {
        write_scalar(to, &view, field, TBKI_COLOR);
    } else {
        tbki_json_write_value(to, &view, field);
    }
}

void tbki_json_write_bare_values(tbki_json_writer *to, const tbk_properties *properties,
                                 bool is_defined)
{
    tbki_json_begin_object(&to->json);
    for (size_t i = 0; i < properties->count; i++) {
        tbki_json_key(&to->json, properties->items[i]->name);
        write_bare_value(to, properties->items[i], is_defined);
    }
    tbki_json_end_object(&to->json);
}

static void write_list(tbki_json_writer *to, tbki_list list, bool of_values)
{
    tbki_json_begin_array(&to->json);
    for (size_t i = 0; i < list.count && !to->json.out->failed; i++) {
        if (tbki_is_saved(to->saver, list.items[i])) {
            start_item(to, i);
            bool unnamed = of_values && !((const tbk_property *)list.items[i])->name[0];
            write_element(to, list.items[i], unnamed ? TBKI_BIT(PROPERTY, tbk_property, name) : 0);
        }
    }
    tbki_json_end_array(&to->json);
}

static void write_members(tbki_json_writer *to, const tbk_property *parent, const tbki_field *field)
{
    to->value_depth++;
    if (parent->type == TBK_PROPERTY_CLASS) {
        tbki_json_write_bare_values(
            to, &parent->members,
            tbk_project_class(to->saver->options->project, parent->custom_type));
    } else {
        write_list(to, tbki_children(field, &parent->node), true);
    }
    to->value_depth--;
}

void tbki_json_write_value(tbki_json_writer *to, const tbki_view *view, const tbki_field *field)
{
    const void *member = tbki_member(field, view->node);
    tbki_type type = tbki_type_of(field, view->node);
    if (tbki_is_group(type) && field[1].depth > field->depth) {
        tbki_json_write_group(to, view, (uint8_t)(field - view->schema->fields));
    } else if (type == TBKI_SHAPE) {
        tbki_json_bool(&to->json, *(const tbk_shape *)member == field->constant);
    } else if (type == TBKI_POINTS) {
        write_points(to, member);
    } else if (type == TBKI_TERRAIN || type == TBKI_WANG_ID) {
        write_numbers(to, member, tbki_plain_size(type) / sizeof(int32_t));
    } else if (type == TBKI_BYTES) {
        write_base64(to, *(const tbk_bytes *)member);
    } else if (type == TBKI_CELLS) {
        write_cells(to, view->node);
    } else if (type == TBKI_CHILD) {
        write_element(to, *(tbk_node *const *)member, 0);
    } else if (type != TBKI_LIST) {
        write_scalar(to, view, field, type);
    } else if (view->node->kind == TBK_ELEMENT_PROPERTY) {
        write_members(to, (const tbk_property *)view->node, field);
    } else {
        write_list(to, tbki_children(field, view->node), false);
    }
}

// Writes the unknown members from `*next` on that stand before `position`.
static void write_extras(tbki_json_writer *to, const tbki_extra **next, uint32_t position)
{
    for (const tbki_extra *extra; (extra = *next) && extra->position <= position;) {
        tbki_json_raw(tbki_json_key(&to->json, extra->name), "");
        (to->saver->minify ? tbki_write_minified_json : tbki_write_text)(to->json.out, extra->text);
        *next = tbki_next_extra(extra->next, extra->kind, extra->field);
    }
}

void tbki_json_write_group(tbki_json_writer *to, const tbki_view *view, uint8_t group)
{
    const tbki_extra *unknown = tbki_next_extra(tbki_extras(view->node), TBKI_JSON_MEMBER, group);
    uint32_t written = 0;
    tbki_json_begin_object(&to->json);
    for (size_t i = 0; i < view->count; i++) {
        const tbki_field *field = &view->schema->fields[view->order[i]];
        if (!field->json || (field->flags & TBKI_JSON_HINT) ||
            tbki_group_of(view->schema, field, TBK_SYNTAX_JSON) != group) {
            continue;
        }
        write_extras(to, &unknown, written++);
        if (!to->saver->style.keyed || !tbki_json_write_keyed(to, view, field)) {
            tbki_json_key(&to->json, field->json);
            tbki_json_write_value(to, view, field);
        }
    }
    write_extras(to, &unknown, UINT32_MAX);
    if (group == TBKI_NO_GROUP && tbki_json_needs_hint(to, view)) {
        tbki_json_write_hint(to, view);
    }
    tbki_json_end_object(&to->json);
}

static void write_element(tbki_json_writer *to, const tbk_node *node, uint64_t hidden)
{
    if (node->kind == TBK_ELEMENT_LAYER) {
        to->encoding = ((const tbk_layer *)node)->encoding;
    }
    tbki_view view;
    tbki_view_start(&view, to->saver, node, hidden);
    tbki_json_write_group(to, &view, TBKI_NO_GROUP);
}

void tbki_write_json(tbki_saver *saver)
{
    tbki_json_writer to = {saver,
                           {.out = &saver->out,
                            .style = saver->minify ? TBKI_JSON_MINIFIED : TBKI_JSON_TILED,
                            .crlf = saver->style.crlf}};
    const tbk_map *map = saver->document->map;
    if (map && !saver->minify && !saver->style.unwrapped) {
        to.wrap = tbki_json_line_length(map);
    }
    tbk_node *root = tbki_document_root(saver->document);
    saver->style.keyed = saver->style.keyed && tbki_json_can_stay_keyed(root);
    write_element(&to, root, 0);
    if (saver->style.odd_ending) {
        tbki_write_text(&saver->out, saver->style.crlf ? "\r\n" : "\n");
    }
}
