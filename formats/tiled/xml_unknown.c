// Keeps the XML that tilebake does not know, and takes unknown JSON back out of its hint.
#include "base/text.h"
#include "tiled/hints.h"
#include "tiled/xml_read.h"
#include "json/parse.h"

// In JSON such a member is a bare value, without keys of its own.
static bool is_class_member(const tbki_xml_frame *frame)
{
    const tbk_node *owner = frame->field ? frame->outer->draft->node : NULL;
    return owner && owner->kind == TBK_ELEMENT_PROPERTY &&
           ((const tbk_property *)owner)->type == TBK_PROPERTY_CLASS;
}

static bool keep_json_members(tbki_xml_reader *in, const tbki_json *json)
{
    tbki_reader *reader = in->reader;
    tbki_draft *draft = in->top->draft;
    uint8_t group = in->top->group;
    bool has_place = group == TBKI_NO_GROUP ? !is_class_member(in->top)
                                            : draft->schema->fields[group].json != NULL;
    bool ok = true;
    for (const cJSON *member = json->root->child; ok && member; member = member->next) {
        if (!has_place || strcmp(member->string, TBKI_HINT) == 0 ||
            tbki_draft_find_key(draft, group, member->string, false)) {
            tbki_drop_hint(reader, draft, member->string);
        } else {
            ok = tbki_keep_json_member(reader, draft, json, member, group, UINT32_MAX);
        }
    }
    return ok;
}

static bool read_hint(tbki_xml_reader *in, const char *text)
{
    tbki_json json;
    tbk_error error = {0};
    bool ok = true;
    if (tbki_json_parse(&json, (tbk_bytes){(const uint8_t *)text, strlen(text)}, "", NULL,
                        in->reader->options, &error) &&
        cJSON_IsObject(json.root)) {
        ok = keep_json_members(in, &json);
    } else if (error.kind == TBK_ERROR_MEMORY) {
        ok = tbki_fail_memory(in->reader->error);
    } else {
        tbki_drop_hint(in->reader, in->top->draft, text);
    }
    tbki_json_free(&json);
    return ok;
}

bool tbki_xml_keep_attribute(tbki_xml_reader *in, const char *name, const char *value,
                             uint32_t position)
{
    if (strcmp(name, TBKI_HINT) == 0) {
        return read_hint(in, value);
    }
    return tbki_draft_add_extra(in->reader, in->top->draft,
                                (tbki_extra){TBKI_XML_ATTRIBUTE, in->top->group,
                                             .position = position, .name = name, .text = value});
}

bool tbki_xml_keep_markup(tbki_xml_reader *in, const char *markup, bool is_doctype)
{
    if (tbki_xml_in_unknown(in)) {
        tbki_xml_markup(&in->unknown_xml, markup);
        return true;
    }
    return tbki_draft_add_extra(in->reader, in->top->draft,
                                (tbki_extra){is_doctype ? TBKI_XML_DOCTYPE : TBKI_XML_MARKUP,
                                             in->top->group, .position = in->top->children,
                                             .text = markup});
}

static bool keep_written(tbki_xml_reader *in)
{
    const char *markup =
        tbki_writer_flush(&in->unknown_writer) ? tbki_buffer_text(&in->unknown) : NULL;
    in->unknown.size = 0;
    return markup ? tbki_xml_keep_markup(in, markup, false) : tbki_fail_memory(in->reader->error);
}

bool tbki_xml_keep_stray_text(tbki_xml_reader *in)
{
    if (in->text.size == 0 ||
        (!tbki_xml_in_unknown(in) && (in->top->content || in->top->holds_cells))) {
        return true;
    }
    char *text = (char *)tbki_buffer_text(&in->text);
    size_t size = in->text.size;
    in->text.size = 0;
    if (!text) {
        return tbki_fail_memory(in->reader->error);
    }
    if (tbki_xml_in_unknown(in)) {
        tbki_xml_text(&in->unknown_xml, text);
        return true;
    }
    while (size > 0 && tbki_is_space(text[size - 1])) {
        text[--size] = '\0';
    }
    if (size > 0) {
        tbki_xml_text(&in->unknown_xml, text + strspn(text, " \t\r\n"));
    }
    return size == 0 || keep_written(in);
}

static void swap_texts(tbki_xml_reader *in)
{
    tbki_buffer held = in->held_text;
    in->held_text = in->text;
    in->text = held;
}

bool tbki_xml_start_unknown(tbki_xml_reader *in, const char *name, const char **attributes)
{
    if (in->unknown_xml.depth >= in->reader->options->limits.depth) {
        return tbki_reader_refuse_depth(in->reader, tbki_xml_place(&in->parser));
    }
    if (!tbki_xml_in_unknown(in)) {
        swap_texts(in);
    }
    tbki_xml_open(&in->unknown_xml, name);
    for (; attributes[0]; attributes += 2) {
        tbki_xml_attribute(&in->unknown_xml, attributes[0], attributes[1]);
    }
    return true;
}

bool tbki_xml_end_unknown(tbki_xml_reader *in, const char *name)
{
    tbki_xml_close(&in->unknown_xml, name);
    if (tbki_xml_in_unknown(in)) {
        return true;
    }
    swap_texts(in);
    return keep_written(in);
}
