#include "tiled/xml_emit.h"

#include "base/text.h"

static void end_tag(tbki_xml_emitter *xml)
{
    if (xml->in_tag) {
        tbki_write_char(xml->out, '>');
        xml->in_tag = false;
    }
}

static void start_line(tbki_xml_emitter *xml)
{
    end_tag(xml);
    if (xml->indents && !xml->inline_next) {
        tbki_write_text(xml->out, xml->line_end);
        tbki_write_spaces(xml->out, xml->depth);
    }
    xml->inline_next = false;
}

void tbki_xml_open(tbki_xml_emitter *xml, const char *name)
{
    start_line(xml);
    tbki_write_char(xml->out, '<');
    tbki_write_text(xml->out, name);
    xml->in_tag = true;
    xml->depth++;
}

void tbki_xml_close(tbki_xml_emitter *xml, const char *name)
{
    xml->depth--;
    if (xml->in_tag) {
        tbki_write_text(xml->out, "/>");
        xml->in_tag = false;
        return;
    }
    start_line(xml);
    tbki_write_text(xml->out, "</");
    tbki_write_text(xml->out, name);
    tbki_write_char(xml->out, '>');
}

// A parser turns raw white space in an attribute into spaces, and a raw CR anywhere into LF.
static const char *escape_for(const tbki_xml_emitter *xml, char letter)
{
    switch (letter) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '"':
        return "&quot;";
    case '\r':
        return "&#13;";
    case '\n':
        return xml->in_tag ? "&#10;" : xml->line_end;
    case '\t':
        return xml->in_tag ? "&#9;" : "\t";
    default:
        return NULL;
    }
}

// Writes the character that is not plain, and returns its length.
static size_t write_special(tbki_xml_emitter *xml, const char *text)
{
    const char *escape = escape_for(xml, *text);
    if (escape) {
        tbki_write_text(xml->out, escape);
        return 1;
    }
    uint32_t letter;
    size_t length = tbki_utf8_decode(text, 4, &letter); // a NUL ends it early
    if (length == 0) {
        tbki_writer_fail(xml->out, TBK_ERROR_UNSUPPORTED, xml->place, "text here is not UTF-8");
        return 1;
    }
    if (letter < ' ' || letter == 0xFFFE || letter == 0xFFFF) {
        tbki_writer_fail(xml->out, TBK_ERROR_UNSUPPORTED, xml->place,
                         "text here has the character U+%04X, which XML cannot hold", letter);
    }
    tbki_write(xml->out, text, length);
    return length;
}

static bool is_plain(char letter)
{
    return (signed char)letter >= ' ' && letter != '<' && letter != '>' && letter != '&' &&
           letter != '"';
}

static void write_escaped(tbki_xml_emitter *xml, const char *text)
{
    while (*text) {
        const char *start = text;
        while (is_plain(*text)) {
            text++;
        }
        tbki_write(xml->out, start, (size_t)(text - start));
        if (*text) {
            text += write_special(xml, text);
        }
    }
}

void tbki_xml_attribute(tbki_xml_emitter *xml, const char *name, const char *value)
{
    tbki_write_char(xml->out, ' ');
    tbki_write_text(xml->out, name);
    tbki_write_text(xml->out, "=\"");
    write_escaped(xml, value);
    tbki_write_char(xml->out, '"');
}

void tbki_xml_text(tbki_xml_emitter *xml, const char *text)
{
    end_tag(xml);
    write_escaped(xml, text);
    xml->inline_next = true;
}

void tbki_xml_markup(tbki_xml_emitter *xml, const char *markup)
{
    bool follows_text = xml->inline_next && xml->depth > 0;
    start_line(xml);
    while (*markup) {
        size_t length = strcspn(markup, "\n");
        tbki_write(xml->out, markup, length);
        tbki_write_text(xml->out, markup[length] ? xml->line_end : "");
        markup += length + (markup[length] != '\0');
    }
    xml->inline_next = follows_text; // more white space would join the text
}
