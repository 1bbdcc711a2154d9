#include "json/emit.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>

static void new_line(tbki_json_emitter *json, size_t spaces)
{
    tbki_write_text(json->out, json->crlf ? "\r\n" : "\n");
    tbki_write_spaces(json->out, spaces);
}

// Tiled puts an object below the root on a line of its own, and keeps arrays on one line.
static size_t tiled_indent(size_t depth)
{
    return 4 * depth;
}

void tbki_json_array_break(const tbki_json_emitter *json, char text[TBKI_JSON_BREAK_SIZE])
{
    snprintf(text, TBKI_JSON_BREAK_SIZE, ",%s%*s", json->crlf ? "\r\n" : "\n",
             (int)tiled_indent(json->depth - 1), "");
}

static void begin_value(tbki_json_emitter *json)
{
    if (!json->after_key && json->depth > 0) {
        if (json->break_line) {
            char text[TBKI_JSON_BREAK_SIZE];
            tbki_json_array_break(json, text);
            tbki_write_text(json->out, text);
        } else if (json->has_items) {
            tbki_write_text(json->out, json->style == TBKI_JSON_TILED ? ", " : ",");
        }
        if (json->style == TBKI_JSON_INDENTED) {
            new_line(json, 2 * json->depth);
        }
    }
    json->after_key = false;
    json->break_line = false;
    json->has_items = true;
}

static void open_bracket(tbki_json_emitter *json, char bracket)
{
    tbki_write_char(json->out, bracket);
    json->depth++;
    json->has_items = false;
}

static void close_bracket(tbki_json_emitter *json, char bracket)
{
    json->depth--;
    if (json->style == TBKI_JSON_INDENTED && json->has_items) {
        new_line(json, 2 * json->depth);
    }
    tbki_write_char(json->out, bracket);
    json->has_items = true;
    if (json->style == TBKI_JSON_INDENTED && json->depth == 0) {
        new_line(json, 0);
    }
}

void tbki_json_begin_object(tbki_json_emitter *json)
{
    bool tiled = json->style == TBKI_JSON_TILED;
    begin_value(json);
    if (tiled && json->depth > 0) {
        new_line(json, tiled_indent(json->depth));
    }
    open_bracket(json, '{');
    if (tiled && json->depth > 1) {
        new_line(json, tiled_indent(json->depth - 1));
    }
}

void tbki_json_end_object(tbki_json_emitter *json)
{
    if (json->style == TBKI_JSON_TILED) {
        new_line(json, tiled_indent(json->depth - 1));
    }
    close_bracket(json, '}');
}

void tbki_json_begin_array(tbki_json_emitter *json)
{
    begin_value(json);
    open_bracket(json, '[');
}

void tbki_json_end_array(tbki_json_emitter *json)
{
    close_bracket(json, ']');
}

static void write_unit(tbki_writer *out, uint32_t unit)
{
    char escape[6] = {'\\', 'u'};
    for (size_t i = 5; i > 1; i--, unit >>= 4) {
        escape[i] = "0123456789abcdef"[unit & 15];
    }
    tbki_write(out, escape, sizeof escape);
}

// Writes the character that is not plain, and returns its length.
static size_t write_special(tbki_json_emitter *json, const char *text)
{
    static const char escaped[] = "\"\\/\b\f\n\r\t";
    static const char letters[] = "\"\\/bfnrt";
    const char *known = strchr(escaped, *text);
    uint32_t letter;
    size_t length = tbki_utf8_decode(text, 4, &letter); // a NUL ends it early
    if (length == 0) {
        write_unit(json->out, 0xFFFD);
        return 1;
    }
    bool is_control = letter < 0x20 || (letter >= 0x7F && letter < 0xA0);
    if (json->style != TBKI_JSON_TILED && (letter == '/' || (length > 1 && !is_control))) {
        tbki_write(json->out, text, length);
    } else if (known) {
        tbki_write(json->out, (char[]){'\\', letters[known - escaped]}, 2);
    } else if (letter > 0xFFFF) {
        write_unit(json->out, 0xD800 + ((letter - 0x10000) >> 10));
        write_unit(json->out, 0xDC00 + (letter & 0x3FF));
    } else {
        write_unit(json->out, letter);
    }
    return length;
}

static bool is_plain(char letter)
{
    return letter >= ' ' && letter < 0x7F && letter != '"' && letter != '\\' && letter != '/';
}

static void write_quoted(tbki_json_emitter *json, const char *text)
{
    tbki_write_char(json->out, '"');
    while (*text) {
        const char *start = text;
        while (is_plain(*text)) {
            text++;
        }
        tbki_write(json->out, start, (size_t)(text - start));
        if (*text) {
            text += write_special(json, text);
        }
    }
    tbki_write_char(json->out, '"');
}

tbki_json_emitter *tbki_json_key(tbki_json_emitter *json, const char *key)
{
    if (json->style != TBKI_JSON_TILED) {
        begin_value(json);
    } else if (json->has_items) {
        tbki_write_char(json->out, ',');
        new_line(json, tiled_indent(json->depth - 1) + 1);
    } else {
        tbki_write_char(json->out, ' ');
    }
    write_quoted(json, key);
    tbki_write(json->out, ": ", json->style == TBKI_JSON_INDENTED ? 2 : 1);
    json->after_key = true;
    return json;
}

void tbki_json_string(tbki_json_emitter *json, const char *text)
{
    begin_value(json);
    write_quoted(json, text);
}

void tbki_json_int(tbki_json_emitter *json, int64_t value)
{
    begin_value(json);
    tbki_write_int(json->out, value);
}

void tbki_json_real(tbki_json_emitter *json, double value)
{
    begin_value(json);
    if (isfinite(value)) {
        tbki_write_real(json->out, value);
    } else {
        tbki_write_text(json->out, "null");
    }
}

void tbki_json_bool(tbki_json_emitter *json, bool value)
{
    tbki_json_raw(json, value ? "true" : "false");
}

void tbki_json_raw(tbki_json_emitter *json, const char *text)
{
    begin_value(json);
    tbki_write_text(json->out, text);
}

void tbki_write_minified_json(tbki_writer *out, const char *text)
{
    for (bool in_string = false; *text; text++) {
        if (in_string && *text == '\\' && text[1]) {
            tbki_write_char(out, *text++);
        } else if (*text == '"') {
            in_string = !in_string;
        }
        if (in_string || !tbki_is_space(*text)) {
            tbki_write_char(out, *text);
        }
    }
}
