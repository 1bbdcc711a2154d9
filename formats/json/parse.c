#include "json/parse.h"

#include "base/number.h"
#include "base/options.h"
#include "base/thread.h"

// cJSON writes a global error record in every parse.
static tbki_lock parser_lock = TBKI_LOCK_INIT;

static const tbki_json_span *span_of(const tbki_json *json, const cJSON *value)
{
    return tbki_json_span_at(&json->scan, (size_t)value->valueint);
}

// The text of the value at `index`, with only the brackets or quotes of each cut in it.
static tbk_bytes without_cuts(tbki_json *json, size_t index)
{
    const uint8_t *text = json->scan.lines.text.data;
    const tbki_json_span *whole = tbki_json_span_at(&json->scan, index);
    size_t copied = whole->start;
    json->skeleton.size = 0;
    for (size_t i = index + 1; i < whole->after;) {
        const tbki_json_span *span = tbki_json_span_at(&json->scan, i);
        if (span->cut != TBKI_JSON_KEEP) {
            tbki_buffer_append(&json->skeleton, text + copied, span->start + 1 - copied);
            copied = span->end - 1;
        }
        i = span->cut != TBKI_JSON_KEEP ? span->after : i + 1;
    }
    if (copied == whole->start) {
        return (tbk_bytes){text + copied, whole->end - copied};
    }
    tbki_buffer_append(&json->skeleton, text + copied, whole->end - copied);
    return tbki_buffer_bytes(&json->skeleton);
}

static void link_spans(const tbki_json *json, cJSON *value, size_t index)
{
    value->valueint = (int)index++;
    for (cJSON *child = value->child; child; child = child->next) {
        link_spans(json, child, index);
        index = tbki_json_span_at(&json->scan, index)->after;
    }
}

static cJSON *parse_span(tbki_json *json, size_t index, tbk_error *error)
{
    tbk_bytes text = without_cuts(json, index);
    cJSON *value = NULL;
    if (!json->skeleton.failed) {
        void *locale = tbki_enter_c_locale();
        tbki_lock_take(&parser_lock);
        value = cJSON_ParseWithLength((const char *)text.data, text.size);
        tbki_lock_release(&parser_lock);
        tbki_leave_c_locale(locale);
    }
    if (value) {
        link_spans(json, value, index);
    } else {
        tbki_fail_memory(error); // the text has been checked, so nothing else can be wrong
    }
    return value;
}

// A level of groups or lists takes two of JSON.
static size_t depth_limit(const tbk_options *options)
{
    return 2 * tbki_options(options).limits.depth + 16;
}

bool tbki_json_parse(tbki_json *json, tbk_bytes text, const char *path, const tbki_json_rule *rules,
                     const tbk_options *options, tbk_error *error)
{
    *json = (tbki_json){
        .scan = {.lines = {.file = path, .text = text}, .spans = tbki_buffer_start(options)},
        .skeleton = tbki_buffer_start(options)};
    if (tbki_json_scan_text(&json->scan, rules, depth_limit(options), error)) {
        json->root = parse_span(json, 0, error);
    }
    return json->root != NULL;
}

void tbki_json_free(tbki_json *json)
{
    cJSON_Delete(json->root);
    json->root = NULL;
    tbki_buffer_free(&json->scan.spans);
    tbki_buffer_free(&json->skeleton);
}

tbki_place tbki_json_place(tbki_json *json, const cJSON *value)
{
    return tbki_lines_place(&json->scan.lines, span_of(json, value)->start);
}

tbk_bytes tbki_json_text(const tbki_json *json, const cJSON *value)
{
    const tbki_json_span *span = span_of(json, value);
    return (tbk_bytes){json->scan.lines.text.data + span->start, span->end - span->start};
}

bool tbki_json_check_cut(const tbki_json *json, const cJSON *value, const tbk_options *options,
                         tbk_error *error)
{
    const tbki_json_span *whole = span_of(json, value);
    bool has_flat = false;
    for (size_t i = (size_t)value->valueint; i < whole->after; i++) {
        has_flat |= tbki_json_span_at(&json->scan, i)->cut == TBKI_JSON_CUT_FLAT;
    }
    tbki_json_scan part = {
        {json->scan.lines.file, json->scan.lines.text}, tbki_buffer_start(options), whole->start};
    part.lines.text.size = whole->end;
    bool ok = !has_flat || tbki_json_scan_text(&part, NULL, depth_limit(options), error);
    tbki_buffer_free(&part.spans);
    return ok;
}

bool tbki_json_each_item(tbki_json *json, const cJSON *array,
                         bool (*visit)(void *user, cJSON *item), void *user, tbk_error *error)
{
    bool ok = true;
    for (cJSON *item = array->child; ok && item; item = item->next) {
        ok = visit(user, item);
    }
    const tbki_json_span *span = span_of(json, array);
    size_t end = span->cut == TBKI_JSON_CUT_ITEMS ? span->after : 0;
    for (size_t i = (size_t)array->valueint + 1; ok && i < end;
         i = tbki_json_span_at(&json->scan, i)->after) {
        cJSON *item = parse_span(json, i, error);
        ok = item && visit(user, item);
        cJSON_Delete(item);
    }
    return ok;
}
