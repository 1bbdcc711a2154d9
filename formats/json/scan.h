// The pass before cJSON: it checks JSON text and notes where each value lies, but builds none.
#ifndef TBKI_JSON_SCAN_H
#define TBKI_JSON_SCAN_H

#include "base/lines.h"
#include "base/memory.h"

// What cJSON is spared. It sees an empty array or string instead.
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

// There is a span for each value, in the order in which they start.
typedef struct tbki_json_span {
    uint32_t start, end;
    uint32_t after : 30; // the index of the first span past this value
    uint32_t cut : 2;
} tbki_json_span;

typedef struct tbki_json_scan {
    tbki_lines lines;
    tbki_buffer spans;
    size_t start; // of the value, if it is not the text's first
} tbki_json_scan;

// The caller has set `lines` and started `spans`.
bool tbki_json_scan_text(tbki_json_scan *scan, const tbki_json_rule *rules, size_t depth_limit,
                         tbk_error *error);

static inline tbki_json_span *tbki_json_span_at(const tbki_json_scan *scan, size_t index)
{
    return (tbki_json_span *)scan->spans.data + index;
}

#endif
