// Writes .tmx, .tsx and .tx by the field tables.
#include "tiled/base64.h"
#include "tiled/digits.h"
#include "tiled/hints.h"
#include "tiled/view.h"
#include "tiled/xml_emit.h"
#include "json/emit.h"

#include <stdio.h>

typedef struct xml_writer {
    tbki_saver *saver;
    tbki_xml_emitter xml;
    tbk_encoding encoding; // of the layer that is being written
    bool packs_wang_ids;   // the Wang set that is being written is from before Tiled 1.5
} xml_writer;

static void write_element(xml_writer *to, const tbk_node *node, const char *tag, uint64_t hidden);

static void write_cell_elements(xml_writer *to, const uint32_t *gids, size_t count)
{
    for (size_t i = 0; i < count && !to->xml.out->failed; i++) {
        tbki_xml_open(&to->xml, "tile");
        if (gids[i] || to->saver->style.zero_gids) {
            char number[TBKI_NUMBER_SIZE];
            tbki_format_int(number, gids[i]);
            tbki_xml_attribute(&to->xml, "gid", number);
        }
        tbki_xml_close(&to->xml, "tile");
    }
}

static void write_cells(xml_writer *to, const tbk_node *owner)
{
    tbki_cells cells = tbki_cells_of(owner);
    size_t count = tbki_cell_count(cells.width, cells.height);
    if (to->encoding == TBK_ENCODING_XML) {
        write_cell_elements(to, *cells.gids, count);
        return;
    }
    // Tiled indents base64 alike at every depth, and CSV not at all.
    bool is_csv = to->encoding == TBK_ENCODING_CSV;
    bool indents = to->xml.indents;
    tbki_xml_text(&to->xml, !indents ? "" : is_csv ? "\n" : "\n   ");
    if (is_csv) {
        char row_break[4];
        snprintf(row_break, sizeof row_break, ",%s", indents ? to->xml.line_end : "");
        tbki_digits_write(to->xml.out, *cells.gids, count,
                          &(tbki_digits_layout){(size_t)cells.width, ",", row_break},
                          to->saver->options);
    } else {
        tbki_base64_write(to->xml.out, tbki_payload_of(to->saver, owner), false);
    }
    tbki_xml_text(&to->xml, !indents ? "" : is_csv ? "\n" : "\n  ");
}

static const char *packed_wang_id(const int32_t colors[8], char *room)
{
    uint32_t packed = 0;
    for (size_t i = 0; i < 8; i++) {
        if (colors[i] < 0 || colors[i] > 15) {
            return NULL;
        }
        packed |= (uint32_t)colors[i] << 4 * i;
    }
    snprintf(room, TBKI_SCALAR_SIZE, "0x%x", packed);
    return room;
}

static const char *text_of(xml_writer *to, const tbki_view *view, const tbki_field *field,
                           char room[TBKI_SCALAR_SIZE])
{
    const void *member = tbki_member(field, view->node);
    const char *text = NULL;
    if (field->type == TBKI_POINTS) {
        text = tbki_format_points(&to->saver->scratch, *(const tbk_points *)member);
        const tbki_extra *own = tbki_view_respelling(view, field, text);
        text = own ? own->text : text;
    } else if (field->type == TBKI_WANG_ID && to->packs_wang_ids && !view->native) {
        text = packed_wang_id(member, room);
    }
    bool bare;
    return text ? text
                : tbki_view_text(view, to->saver, field, tbki_type_of(field, view->node), room,
                                 &bare);
}

// The JSON members that tilebake does not know, as one attribute.
static void write_hint(xml_writer *to, const tbki_extra *extra, uint8_t group)
{
    tbki_buffer text = tbki_buffer_start(to->saver->options);
    tbki_writer out;
    tbki_writer_start(&out, tbki_buffer_sink(&text), NULL);
    tbki_json_emitter json = {.out = &out, .style = TBKI_JSON_MINIFIED};
    tbki_json_begin_object(&json);
    for (; extra; extra = tbki_next_extra(extra->next, TBKI_JSON_MEMBER, group)) {
        tbki_json_raw(tbki_json_key(&json, extra->name), "");
        tbki_write_minified_json(&out, extra->text);
    }
    tbki_json_end_object(&json);
    if (tbki_writer_flush(&out) && tbki_buffer_text(&text)) {
        tbki_xml_attribute(&to->xml, TBKI_HINT, (const char *)text.data);
    } else {
        to->saver->scratch.failed = true;
    }
    tbki_buffer_free(&text);
}

// Writes the unknown attributes or markup from `*next` on that stand before `position`.
static void write_extras(xml_writer *to, const tbki_extra **next, uint32_t position)
{
    for (const tbki_extra *extra; (extra = *next) && extra->position <= position;) {
        if (extra->kind == TBKI_XML_ATTRIBUTE) {
            tbki_xml_attribute(&to->xml, extra->name, extra->text);
        } else {
            tbki_xml_markup(&to->xml, extra->text);
        }
        *next = tbki_next_extra(extra->next, extra->kind, extra->field);
    }
}

static bool is_attribute(const tbki_field *field)
{
    return !tbki_is_group(field->type) && !tbki_holds_elements(field->type) &&
           !(field->flags & TBKI_CONTENT);
}

static void write_attributes(xml_writer *to, const tbki_view *view, uint8_t group)
{
    const tbki_extra *extras = tbki_extras(view->node);
    const tbki_extra *unknown = tbki_next_extra(extras, TBKI_XML_ATTRIBUTE, group);
    uint32_t written = 0;
    for (size_t i = 0; i < view->count; i++) {
        const tbki_field *field = &view->schema->fields[view->order[i]];
        if (is_attribute(field) && tbki_group_of(view->schema, field, TBK_SYNTAX_XML) == group &&
            !(to->saver->omit_hints && (field->flags & TBKI_XML_HINT))) {
            char room[TBKI_SCALAR_SIZE];
            write_extras(to, &unknown, written++);
            tbki_xml_attribute(&to->xml, field->xml, text_of(to, view, field, room));
        }
    }
    write_extras(to, &unknown, UINT32_MAX);
    const tbki_extra *from_json = tbki_next_extra(extras, TBKI_JSON_MEMBER, group);
    if (from_json && !to->saver->omit_hints) {
        write_hint(to, from_json, group);
    }
}

static void write_content(xml_writer *to, const tbki_view *view, const tbki_field *field)
{
    char room[TBKI_SCALAR_SIZE];
    if (field->type == TBKI_CELLS) {
        write_cells(to, view->node);
    } else if (field->type == TBKI_BYTES) {
        tbki_xml_text(&to->xml, "");
        tbki_base64_write(to->xml.out, *(const tbk_bytes *)tbki_member(field, view->node), false);
    } else {
        tbki_xml_text(&to->xml, text_of(to, view, field, room));
    }
}

// An infinite layer that had plain data keeps it while that is all it has.
static bool was_plain_data(const tbki_view *parent, const tbk_node *child)
{
    const tbk_layer *layer = (const tbk_layer *)parent->node;
    const tbk_chunk *chunk = (const tbk_chunk *)child;
    return child->kind == TBK_ELEMENT_CHUNK && parent->native && child->line && !child->spelling &&
           layer->chunks.count == 1 && chunk->x == 0 && chunk->y == 0 &&
           chunk->width == layer->width && chunk->height == layer->height;
}

static void write_child(xml_writer *to, const tbki_view *parent, const tbki_field *field,
                        const tbk_node *child)
{
    if (was_plain_data(parent, child)) {
        write_cells(to, child);
        return;
    }
    bool is_item = parent->node->kind == TBK_ELEMENT_PROPERTY && field->depth == 0;
    bool unnamed = is_item && !((const tbk_property *)child)->name[0];
    write_element(to, child,
                  field->names ? field->names[((const tbk_layer *)child)->kind] : field->xml,
                  unnamed ? TBKI_BIT(PROPERTY, tbk_property, name) : 0);
}

static void write_group(xml_writer *to, const tbki_view *view, uint8_t group, const char *tag)
{
    to->xml.place = tbki_place_of(to->saver->document, view->node);
    tbki_xml_open(&to->xml, tag);
    write_attributes(to, view, group);

    const tbki_extra *unknown = tbki_next_extra(tbki_extras(view->node), TBKI_XML_MARKUP, group);
    uint32_t written = 0;
    for (size_t i = 0; i < view->count; i++) {
        const tbki_field *field = &view->schema->fields[view->order[i]];
        if (is_attribute(field) || tbki_group_of(view->schema, field, TBK_SYNTAX_XML) != group) {
            continue;
        }
        if (field->flags & TBKI_CONTENT) {
            write_content(to, view, field);
        } else if (tbki_is_group(field->type)) {
            write_extras(to, &unknown, written++);
            write_group(to, view, view->order[i], field->xml);
        }
        tbki_list children = tbki_children(field, view->node);
        for (size_t j = 0; j < children.count && !to->xml.out->failed; j++) {
            if (tbki_is_saved(to->saver, children.items[j])) {
                write_extras(to, &unknown, written++);
                write_child(to, view, field, children.items[j]);
            }
        }
    }
    write_extras(to, &unknown, UINT32_MAX);
    tbki_xml_close(&to->xml, tag);
}

static void write_element(xml_writer *to, const tbk_node *node, const char *tag, uint64_t hidden)
{
    if (node->kind == TBK_ELEMENT_LAYER) {
        to->encoding = ((const tbk_layer *)node)->encoding;
    } else if (node->kind == TBK_ELEMENT_WANG_SET) {
        const tbk_wang_set *set = (const tbk_wang_set *)node;
        to->packs_wang_ids = set->corner_colors.count + set->edge_colors.count > 0;
    }
    tbki_view view;
    tbki_view_start(&view, to->saver, node, hidden);
    write_group(to, &view, TBKI_NO_GROUP, tag);
}

static void write_outside(xml_writer *to, const tbk_node *root, uint8_t side)
{
    for (const tbki_extra *extra = tbki_extras(root); extra; extra = extra->next) {
        if (extra->field == side) {
            tbki_xml_markup(&to->xml, extra->text);
        }
    }
}

void tbki_write_xml(tbki_saver *saver)
{
    xml_writer to = {saver,
                     {.out = &saver->out,
                      .line_end = saver->style.crlf ? "\r\n" : "\n",
                      .indents = !saver->minify,
                      .inline_next = true}};
    const tbk_node *root = tbki_document_root(saver->document);
    if (!saver->style.no_declaration) {
        tbki_xml_markup(&to.xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    }
    write_outside(&to, root, TBKI_BEFORE_ROOT);
    write_element(&to, root, tbki_schema_of(root)->name, 0);
    write_outside(&to, root, TBKI_AFTER_ROOT);
    tbki_write_text(&saver->out, saver->style.odd_ending ? "" : to.xml.line_end);
}
