// Strict JSON through cJSON, with positions for messages.
//
// cJSON accepts some broken text, cuts strings at \u0000, and needs 80 bytes for a number. So one
// pass checks the text first, notes where each value starts, and cuts out bulk data.
#ifndef TBKI_JSON_PARSE_H
#define TBKI_JSON_PARSE_H

#include "base/lines.h"
#include "base/memory.h"

#include <cjson/cJSON.h>

typedef enum tbki_json_cut {
    TBKI_JSON_KEEP,
    TBKI_JSON_CUT_FLAT, // a string or an array of numbers, left unchecked for tbki_json_text
    TBKI_JSON_CUT_ITEMS // an array whose items tbki_json_each_item parses one at a time
} tbki_json_cut;

// What to do below a key. A list of rules ends with a null key, and passes through arrays.
typedef struct tbki_json_rule {
    const char *key;
    tbki_json_cut cut;
    const struct tbki_json_rule *below;
} tbki_json_rule;

typedef struct tbki_json {
    cJSON *root; // read numbers from `valuedouble`: `valueint` holds the value's position
    tbki_lines lines;
    tbki_buffer spans, cuts;
} tbki_json;

// `text` and `path` must outlast the result. `rules` may be null. Free it even after a failure.
bool tbki_json_parse(tbki_json *json, tbk_bytes text, const char *path, const tbki_json_rule *rules,
                     const tbk_options *options, tbk_error *error);
void tbki_json_free(tbki_json *json);

tbki_place tbki_json_place(tbki_json *json, const cJSON *value);

// The value as the file spells it.
tbk_bytes tbki_json_text(const tbki_json *json, const cJSON *value);

// Visits the items of an array, cut out or not. An item lasts only for its visit.
bool tbki_json_each_item(tbki_json *json, const cJSON *array,
                         bool (*visit)(void *user, cJSON *item), void *user, tbk_error *error);

#endif
