// Reads .tmx, .tsx and .tx by the field tables.
#include "tiled/xml_read.h"

#include "base/text.h"
#include "tiled/scalar.h"

static bool push(tbki_xml_reader *in, const tbki_field *field)
{
    tbki_xml_frame *outer = in->top;
    if (!outer->inner) {
        outer->inner = tbki_arena_alloc(&in->reader->scratch, 1, sizeof *outer);
        if (!outer->inner) {
            return tbki_fail_memory(in->reader->error);
        }
    }
    in->top = outer->inner;
    in->top->outer = outer;
    in->top->field = field;
    in->top->children = 0;
    outer->children++;
    return true;
}

// "x,y x,y"
static bool set_points(tbki_reader *reader, tbki_draft *draft, const tbki_field *field,
                       const char *text)
{
    size_t commas = 0;
    for (const char *at = text; (at = strchr(at, ',')); at++) {
        commas++;
    }
    tbk_points points = {tbk_document_alloc(reader->document, commas, sizeof(tbk_point))};
    if (!points.items) {
        return tbki_fail_memory(reader->error);
    }
    for (const char *at = text; *(at += strspn(at, " \t\r\n"));) {
        tbk_point point;
        at = tbki_scan_real(at, &point.x);
        at = at && *at == ',' ? tbki_scan_real(at + 1, &point.y) : NULL;
        if (!at || (*at && !tbki_is_space(*at))) {
            return tbki_draft_refuse(reader, draft, field, text);
        }
        points.items[points.count++] = point;
    }
    *(tbk_points *)tbki_member(field, draft->node) = points;
    tbki_draft_state(draft, field);
    // Qt gives very small and very large numbers an exponent.
    return !strchr(text, 'e') ||
           tbki_draft_add_extra(reader, draft,
                                (tbki_extra){TBKI_RESPELLED, tbki_field_index(draft, field),
                                             .name = tbki_format_points(&reader->scratch, points),
                                             .text = text});
}

static bool read_attributes(tbki_xml_reader *in, const char **attributes)
{
    tbki_xml_frame *frame = in->top;
    bool ok = true;
    for (uint32_t known = 0; ok && attributes[0]; attributes += 2) {
        const tbki_field *field =
            tbki_draft_find_attribute(frame->draft, frame->group, attributes[0]);
        if (!field) {
            ok = tbki_xml_keep_attribute(in, attributes[0], attributes[1], known);
        } else if (field->type == TBKI_POINTS) {
            ok = set_points(in->reader, frame->draft, field, attributes[1]);
        } else {
            ok = tbki_draft_set(in->reader, frame->draft, field, attributes[1], false);
        }
        known += field != NULL;
    }
    return ok;
}

static const tbki_field *content_of(const tbki_xml_frame *frame)
{
    // Only these have any, and most elements are none of them.
    tbk_element_kind kind = frame->draft->node->kind;
    bool may_have = frame->group != TBKI_NO_GROUP || kind == TBK_ELEMENT_PROPERTY;
    return may_have ? tbki_draft_find_attribute(frame->draft, frame->group, "") : NULL;
}

static bool start_group(tbki_xml_reader *in, const tbki_field *field, const char **attributes)
{
    tbki_draft *draft = in->top->draft;
    if (attributes[0] && (draft->node->present & tbki_bit(tbki_field_index(draft, field)))) {
        return tbki_fail(in->reader->error, TBK_ERROR_INVALID, tbki_xml_place(&in->parser),
                         "the %s has <%s> twice", draft->schema->name, field->xml);
    }
    if (!push(in, field)) {
        return false;
    }
    tbki_xml_frame *frame = in->top;
    frame->draft = draft;
    frame->group = tbki_field_index(draft, field);
    frame->holds_cells = field->type == TBKI_GROUP && field[1].type == TBKI_ENCODING;
    frame->content = frame->holds_cells ? NULL : content_of(frame);
    tbki_draft_state(draft, field);
    if (field->type == TBKI_SHAPE) {
        *(tbk_shape *)tbki_member(field, draft->node) = (tbk_shape)field->constant;
    } else if (frame->holds_cells) {
        draft->encoding = TBK_ENCODING_XML;
        ((tbk_layer *)draft->node)->encoding = TBK_ENCODING_XML;
    }
    return read_attributes(in, attributes);
}

static int subtype_of(tbk_element_kind kind, const char *tag, const char **attributes)
{
    int subtype = kind == TBK_ELEMENT_LAYER ? tbki_name_index(tbki_layer_tags, tag) : 0;
    for (; kind == TBK_ELEMENT_PROPERTY && attributes[0]; attributes += 2) {
        if (tbki_equal(attributes[0], "type")) {
            subtype = tbki_name_index(tbki_property_type_names, attributes[1]);
        }
    }
    return subtype < 0 ? 0 : subtype;
}

static bool start_element(tbki_xml_reader *in, const tbki_field *field, tbk_element_kind kind,
                          const char *tag, const char **attributes)
{
    if (!push(in, field)) {
        return false;
    }
    tbki_xml_frame *frame = in->top;
    frame->draft = &frame->own;
    frame->group = TBKI_NO_GROUP;
    if (!tbki_draft_start(in->reader, frame->draft, kind, subtype_of(kind, tag, attributes),
                          tbki_xml_place(&in->parser))) {
        return false;
    }
    frame->holds_cells = kind == TBK_ELEMENT_CHUNK;
    frame->content = content_of(frame);
    if (!field) {
        // What stood before the root, and will stand after it, belongs to it.
        tbki_document_set_root(in->reader->document, frame->own.node);
        frame->own.extras = in->outside.own.extras;
        frame->own.last_extra = in->outside.own.last_extra;
        in->outside.draft = frame->draft;
        in->outside.group = TBKI_AFTER_ROOT;
    }
    return read_attributes(in, attributes);
}

static bool start_root(tbki_xml_reader *in, const char *name, const char **attributes)
{
    static const tbk_element_kind roots[] = {TBK_ELEMENT_MAP, TBK_ELEMENT_TILESET,
                                             TBK_ELEMENT_TEMPLATE};
    for (size_t i = 0; i < TBKI_COUNT(roots); i++) {
        if (strcmp(name, tbki_schemas[roots[i]].name) == 0) {
            return start_element(in, NULL, roots[i], name, attributes);
        }
    }
    return tbki_fail(in->reader->error, TBK_ERROR_UNSUPPORTED, tbki_xml_place(&in->parser),
                     "<%s> is not a Tiled map, tileset or template", name);
}

static bool on_start(void *user, const char *name, const char **attributes)
{
    tbki_xml_reader *in = user;
    tbki_xml_frame *frame = in->top;
    if (frame == &in->outside) {
        return start_root(in, name, attributes);
    }
    if (!tbki_xml_keep_stray_text(in)) {
        return false;
    }
    if (tbki_xml_in_unknown(in) || in->in_cell) {
        return tbki_xml_start_unknown(in, name, attributes);
    }
    if (frame->holds_cells && strcmp(name, "tile") == 0) {
        return tbki_xml_add_cell(in, attributes);
    }
    const tbki_field *field = tbki_draft_find_element(frame->draft, frame->group, name);
    if (!field && frame->holds_cells && strcmp(name, "chunk") == 0) {
        return tbki_fail(in->reader->error, TBK_ERROR_INVALID, tbki_xml_place(&in->parser),
                         "only a layer of an infinite map can have chunks");
    }
    if (!field) {
        return tbki_xml_start_unknown(in, name, attributes);
    }
    in->text.size = 0;
    return tbki_is_group(field->type)
               ? start_group(in, field, attributes)
               : start_element(in, field, (tbk_element_kind)field->constant, name, attributes);
}

static bool end_content(tbki_xml_reader *in)
{
    tbki_draft *draft = in->top->draft;
    const tbki_field *field = in->top->content;
    bool blank = tbki_xml_is_blank(tbki_buffer_bytes(&in->text));
    bool empty = in->text.size == 0;
    const char *text = empty ? "" : tbki_buffer_text(&in->text);
    in->text.size = 0;
    if (!text) {
        return tbki_fail_memory(in->reader->error);
    }
    if (field->type == TBKI_VALUE) {
        // The `value` attribute comes first, unless it is empty.
        const tbk_property *property = (tbk_property *)draft->node;
        uint64_t attribute = tbki_bit(tbki_field_index(draft, field) - 1U);
        bool is_text = tbki_is_text(tbki_type_of(field, draft->node));
        bool attribute_wins = blank || !is_text || property->string[0];
        bool says_nothing = empty || (blank && (!is_text || draft->extras));
        if (draft->node->present & attribute ? attribute_wins : says_nothing) {
            return true;
        }
        draft->node->present &= ~attribute;
    }
    return tbki_draft_set(in->reader, draft, field, text, false);
}

static bool on_end(void *user, const char *name)
{
    tbki_xml_reader *in = user;
    tbki_xml_frame *frame = in->top;
    if (!tbki_xml_keep_stray_text(in)) {
        return false;
    }
    if (tbki_xml_in_unknown(in)) {
        return tbki_xml_end_unknown(in, name);
    }
    if (in->in_cell) {
        in->in_cell = false;
        return true;
    }
    if ((frame->holds_cells && !tbki_xml_end_cells(in)) || (frame->content && !end_content(in))) {
        return false;
    }
    in->top = frame->outer;
    // The root is finished at the end of the file, since comments may follow it.
    return frame->group != TBKI_NO_GROUP || !frame->field ||
           (tbki_draft_finish(in->reader, frame->draft) &&
            tbki_draft_adopt(in->reader, in->top->draft, frame->field, frame->draft->node));
}

static bool on_text(void *user, const char *text, size_t size)
{
    tbki_xml_reader *in = user;
    bool is_indentation = in->text.size == 0 && !in->top->content && !tbki_xml_in_unknown(in) &&
                          tbki_xml_is_blank((tbk_bytes){(const uint8_t *)text, size});
    return is_indentation || tbki_buffer_append(&in->text, text, size) ||
           tbki_fail_memory(in->reader->error);
}

static bool on_markup(void *user, const char *markup, bool is_doctype)
{
    return tbki_xml_keep_stray_text(user) && tbki_xml_keep_markup(user, markup, is_doctype);
}

static bool on_bulk(void *user, tbk_bytes text, size_t offset)
{
    tbki_xml_reader *in = user;
    if (!in->top->holds_cells || tbki_xml_in_unknown(in) || tbki_xml_is_blank(text)) {
        return false;
    }
    in->top->draft->cells = text;
    in->top->draft->cells_offset = offset;
    return true;
}

bool tbki_read_xml(tbki_reader *reader, tbk_bytes text)
{
    static const tbki_xml_events events = {on_start, on_end, on_text, on_markup, on_bulk};
    tbki_xml_reader *in = tbki_arena_alloc(&reader->scratch, 1, sizeof *in);
    if (!in) {
        return tbki_fail_memory(reader->error);
    }
    in->reader = reader;
    in->parser = (tbki_xml_parser){&events,
                                   in,
                                   {.file = reader->document->path, .text = text},
                                   &reader->scratch,
                                   reader->error};
    in->outside.draft = &in->outside.own;
    in->outside.group = TBKI_BEFORE_ROOT;
    in->top = &in->outside;
    in->text = tbki_buffer_start(reader->options);
    in->held_text = tbki_buffer_start(reader->options);
    in->unknown = tbki_buffer_start(reader->options);
    tbki_writer_start(&in->unknown_writer, tbki_buffer_sink(&in->unknown), NULL);
    in->unknown_xml = (tbki_xml_emitter){.out = &in->unknown_writer, .line_end = "\n"};
    reader->lines = &in->parser.lines;

    bool ok = tbki_xml_parse(&in->parser) && tbki_draft_finish(reader, in->outside.draft) &&
              tbki_decode_cells(reader);
    tbki_inside(reader->document)->style.no_declaration = !in->parser.declared;
    tbki_buffer_free(&in->text);
    tbki_buffer_free(&in->held_text);
    tbki_buffer_free(&in->unknown);
    return ok;
}
