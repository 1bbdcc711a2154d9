#include "json/scan.h"

#include "base/text.h"

#include <string.h>

typedef struct scanner {
    tbki_json_scan *scan;
    const char *text, *at, *end;
    size_t depth, depth_limit;
    tbk_error *error;
} scanner;

static bool scan_value(scanner *in, tbki_json_cut cut, const tbki_json_rule *rules);

static tbki_place here(scanner *in)
{
    return tbki_lines_place(&in->scan->lines, (size_t)(in->at - in->text));
}

static bool fail(scanner *in, const char *cause)
{
    return tbki_fail(in->error, TBK_ERROR_INVALID, here(in), "%s",
                     in->at < in->end ? cause : "the JSON ends too early");
}

static char peek(const scanner *in)
{
    return (char)(in->at < in->end ? *in->at : '\0');
}

static bool take(scanner *in, char letter)
{
    bool found = peek(in) == letter;
    in->at += found;
    return found;
}

static void skip_space(scanner *in)
{
    const char *at = in->at;
    while (at < in->end && tbki_is_space(*at)) {
        at += in->end - at >= 8 && memcmp(at, "        ", 8) == 0 ? 8 : 1;
    }
    in->at = at;
}

static bool take_unit(scanner *in, uint32_t *unit)
{
    *unit = 0;
    for (int i = 0; i < 4; i++, in->at++) {
        int digit = tbki_hex_digit(peek(in));
        if (digit < 0) {
            return false;
        }
        *unit = *unit << 4 | (uint32_t)digit;
    }
    return true;
}

static bool scan_escape(scanner *in)
{
    if (peek(in) && strchr("\"\\/bfnrt", peek(in))) {
        in->at++;
        return true;
    }
    uint32_t unit;
    if (!take(in, 'u') || !take_unit(in, &unit)) {
        return fail(in, "this is no JSON escape; write a backslash as \\\\");
    }
    if (unit == 0) {
        return fail(in, "text cannot hold the character \\u0000");
    }
    bool whole = unit >> 11 != 0xD800 >> 11 || (unit < 0xDC00 && take(in, '\\') && take(in, 'u') &&
                                                take_unit(in, &unit) && unit >> 10 == 0xDC00 >> 10);
    return whole || fail(in, "half of a surrogate pair");
}

static bool scan_string(scanner *in)
{
    for (in->at++;;) {
        const char *at = in->at;
        while (at < in->end && (signed char)*at >= ' ' && *at != '"' && *at != '\\') {
            at++;
        }
        in->at = at;
        if (take(in, '"')) {
            return true;
        }
        if (take(in, '\\')) {
            if (!scan_escape(in)) {
                return false;
            }
            continue;
        }
        uint32_t letter;
        size_t length = tbki_utf8_decode(at, (size_t)(in->end - at), &letter);
        if (length < 2) {
            return fail(in, length ? "a string holds a line end or control character"
                                   : "the text is not UTF-8");
        }
        in->at += length;
    }
}

static bool take_digits(scanner *in)
{
    const char *start = in->at;
    while (tbki_is_digit(peek(in))) {
        in->at++;
    }
    return in->at > start;
}

static bool scan_number(scanner *in)
{
    enum { LONGEST = 63 }; // cJSON stops there
    const char *start = in->at;
    take(in, '-');
    bool ok = take(in, '0') ? !tbki_is_digit(peek(in)) : take_digits(in);
    ok = ok && (!take(in, '.') || take_digits(in));
    if (ok && (take(in, 'e') || take(in, 'E'))) {
        (void)(take(in, '+') || take(in, '-'));
        ok = take_digits(in);
    }
    return (ok && in->at - start <= LONGEST) || fail(in, "this is no JSON number");
}

static bool take_word(scanner *in, const char *word)
{
    size_t length = strlen(word);
    bool found = (size_t)(in->end - in->at) >= length && memcmp(in->at, word, length) == 0;
    in->at += found ? length : 0;
    return found;
}

static bool scan_member(scanner *in, const tbki_json_rule *rules)
{
    const char *key = in->at + 1;
    if (peek(in) != '"') {
        return fail(in, "expected a key in double quotes");
    }
    if (!scan_string(in)) {
        return false;
    }
    size_t length = (size_t)(in->at - 1 - key);
    while (rules && rules->key &&
           (strlen(rules->key) != length || memcmp(rules->key, key, length) != 0)) {
        rules++;
    }
    skip_space(in);
    if (!take(in, ':')) {
        return fail(in, "expected ':'");
    }
    return rules ? scan_value(in, rules->cut, rules->below) : scan_value(in, TBKI_JSON_KEEP, NULL);
}

static bool scan_container(scanner *in, const tbki_json_rule *rules)
{
    if (++in->depth > in->depth_limit) {
        return tbki_fail(in->error, TBK_ERROR_LIMIT, here(in),
                         "values are nested deeper than the limit of %zu", in->depth_limit);
    }
    bool is_object = *in->at++ == '{';
    char closer = is_object ? '}' : ']';
    skip_space(in);
    for (bool more = peek(in) != closer; more; more = take(in, ',')) {
        skip_space(in);
        if (!(is_object ? scan_member(in, rules) : scan_value(in, TBKI_JSON_KEEP, rules))) {
            return false;
        }
        skip_space(in);
    }
    in->depth--;
    return take(in, closer) || fail(in, is_object ? "expected ',' or '}'" : "expected ',' or ']'");
}

// Passes over a flat value at the speed of memchr, unless it turns out not to be flat. Whoever
// asked for the cut checks its content.
static bool skip_flat(scanner *in)
{
    const char *first = in->at + 1;
    bool is_array = *in->at == '[';
    const char *last = memchr(first, is_array ? ']' : '"', (size_t)(in->end - first));
    size_t size = last ? (size_t)(last - first) : 0;
    if (!last ||
        (is_array ? memchr(first, '[', size) || memchr(first, '"', size) : last[-1] == '\\')) {
        return false;
    }
    in->at = last + 1;
    return true;
}

static bool scan_content(scanner *in, const tbki_json_rule *rules)
{
    char first = peek(in);
    if (first == '"') {
        return scan_string(in);
    }
    if (first == '{' || first == '[') {
        return scan_container(in, rules);
    }
    if (first == '-' || tbki_is_digit(first)) {
        return scan_number(in);
    }
    return take_word(in, "true") || take_word(in, "false") || take_word(in, "null") ||
           fail(in, "expected a JSON value");
}

static bool scan_value(scanner *in, tbki_json_cut cut, const tbki_json_rule *rules)
{
    tbki_buffer *spans = &in->scan->spans;
    size_t index = spans->size / sizeof(tbki_json_span);
    if (!tbki_buffer_extend(spans, sizeof(tbki_json_span))) {
        return tbki_fail_memory(in->error);
    }
    skip_space(in);
    const char *start = in->at;
    bool is_array = peek(in) == '[';
    if (cut == TBKI_JSON_CUT_FLAT ? !((is_array || peek(in) == '"') && skip_flat(in)) : !is_array) {
        cut = TBKI_JSON_KEEP;
    }
    if (cut != TBKI_JSON_CUT_FLAT && !scan_content(in, rules)) {
        return false;
    }
    *tbki_json_span_at(in->scan, index) =
        (tbki_json_span){.start = (uint32_t)(start - in->text),
                         .end = (uint32_t)(in->at - in->text),
                         .after = (spans->size / sizeof(tbki_json_span)) & 0x3FFFFFFFU,
                         .cut = cut & 3U};
    return true;
}

bool tbki_json_scan_text(tbki_json_scan *scan, const tbki_json_rule *rules, size_t depth_limit,
                         tbk_error *error)
{
    tbk_bytes bytes = scan->lines.text;
    const char *text = bytes.size ? (const char *)bytes.data : "";
    scanner in = {.scan = scan,
                  .text = text,
                  .at = text + (scan->start ? scan->start : tbki_bom_size(bytes)),
                  .end = text + bytes.size,
                  .depth_limit = depth_limit,
                  .error = error};
    if (!scan_value(&in, TBKI_JSON_KEEP, rules)) {
        return false;
    }
    skip_space(&in);
    return in.at == in.end || fail(&in, "more text follows the end of the JSON");
}
