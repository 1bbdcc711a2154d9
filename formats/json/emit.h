// Writes JSON as a stream. Inside an object, call tbki_json_key before each value.
#ifndef TBKI_JSON_EMIT_H
#define TBKI_JSON_EMIT_H

#include "base/writer.h"

typedef enum tbki_json_style {
    TBKI_JSON_INDENTED, // two spaces a level, and a line end after the last bracket
    TBKI_JSON_MINIFIED,
    TBKI_JSON_TILED // as Tiled lays it out and escapes it
} tbki_json_style;

// Start one as `{.out = &writer, .style = ...}`.
typedef struct tbki_json_emitter {
    tbki_writer *out;
    tbki_json_style style;
    bool crlf;
    size_t depth;
    bool has_items; // the open object or array has one already
    bool after_key;
    bool break_line; // TILED: set it to start the array's next item on a new line
} tbki_json_emitter;

void tbki_json_begin_object(tbki_json_emitter *json);
void tbki_json_end_object(tbki_json_emitter *json);
void tbki_json_begin_array(tbki_json_emitter *json);
void tbki_json_end_array(tbki_json_emitter *json);

// Returns `json`, so that a member takes one line: tbki_json_int(tbki_json_key(json, "x"), 1).
tbki_json_emitter *tbki_json_key(tbki_json_emitter *json, const char *key);

// Bytes that are not UTF-8 become U+FFFD.
void tbki_json_string(tbki_json_emitter *json, const char *text);
void tbki_json_int(tbki_json_emitter *json, int64_t value);
void tbki_json_real(tbki_json_emitter *json, double value); // null unless it is finite
void tbki_json_bool(tbki_json_emitter *json, bool value);

// A value that is JSON already. With "", the caller writes it to `json->out` next.
void tbki_json_raw(tbki_json_emitter *json, const char *text);

// What stands between the lines of the open array, for a caller that writes its items itself.
enum { TBKI_JSON_BREAK_SIZE = 4096 };
void tbki_json_array_break(const tbki_json_emitter *json, char text[TBKI_JSON_BREAK_SIZE]);

// Writes JSON text without the white space between its values.
void tbki_write_minified_json(tbki_writer *out, const char *text);

#endif
