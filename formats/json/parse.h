// Strict JSON through cJSON, with positions for messages.
//
// cJSON accepts some broken text, cuts strings at \u0000, and needs 80 bytes for a number. So one
// pass checks the text first, notes where each value lies, and cuts out bulk data.
#ifndef TBKI_JSON_PARSE_H
#define TBKI_JSON_PARSE_H

#include "json/scan.h"

#include <cjson/cJSON.h>

typedef struct tbki_json {
    cJSON *root; // read numbers from `valuedouble`: `valueint` holds the index of the value's span
    tbki_json_scan scan;
    tbki_buffer skeleton;
} tbki_json;

// `text` and `path` must outlast the result. `rules` may be null. Free it even after a failure.
bool tbki_json_parse(tbki_json *json, tbk_bytes text, const char *path, const tbki_json_rule *rules,
                     const tbk_options *options, tbk_error *error);
void tbki_json_free(tbki_json *json);

// The member of an object, or null. `object` may be anything.
static inline const cJSON *tbki_json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

tbki_place tbki_json_place(tbki_json *json, const cJSON *value);

// The value as the file spells it.
tbk_bytes tbki_json_text(const tbki_json *json, const cJSON *value);

// Visits the items of an array, cut out or not. An item lasts only for its visit.
bool tbki_json_each_item(tbki_json *json, const cJSON *array,
                         bool (*visit)(void *user, cJSON *item), void *user, tbk_error *error);

// Checks what flat cuts left unchecked in a value, for a reader that turns out not to read them.
bool tbki_json_check_cut(const tbki_json *json, const cJSON *value, const tbk_options *options,
                         tbk_error *error);

#endif
