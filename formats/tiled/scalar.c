#include "tiled/scalar.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *skip_space(const char *text)
{
    while (tbki_is_space(*text)) {
        text++;
    }
    return text;
}

static bool is_end(const char *text)
{
    return text && *skip_space(text) == '\0';
}

int tbki_name_index(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (tbki_equal_nocase(names[i], name)) {
            return i;
        }
    }
    return -1;
}

static bool parse_real(const char *text, double *value)
{
    double number;
    if (!is_end(tbki_scan_real(skip_space(text), &number))) {
        return false;
    }
    *value = number;
    return true;
}

// Other programs write 32 as "32.0" too.
static bool parse_whole(const char *text, int64_t min, int64_t max, int64_t *value)
{
    int64_t whole;
    double real;
    if (!is_end(tbki_scan_int(skip_space(text), &whole))) {
        if (!parse_real(text, &real) || real != floor(real) || fabs(real) > 1e15) {
            return false;
        }
        whole = (int64_t)real;
    }
    if (whole < min || whole > max) {
        return false;
    }
    *value = whole;
    return true;
}

static bool parse_32_bits(const char *text, int64_t min, int64_t max, uint32_t *member)
{
    int64_t value;
    if (!parse_whole(text, min, max, &value)) {
        return false;
    }
    *member = (uint32_t)value;
    return true;
}

static bool parse_bool(const char *text, bool *value)
{
    static const char *const words[] = {"false", "true", "0", "1", NULL};
    int index = tbki_name_index(words, text);
    if (index >= 0) {
        *value = index % 2;
    }
    return index >= 0;
}

// RGB, RRGGBB or AARRGGBB
static bool parse_color_digits(const char *text, tbk_color *color)
{
    size_t length = strlen(text);
    uint32_t bits = 0xFF;
    for (; *text; text++) {
        int digit = tbki_hex_digit(*text);
        if (digit < 0) {
            return false;
        }
        bits = length == 3 ? bits << 8 | (uint32_t)digit * 0x11 : bits << 4 | (uint32_t)digit;
    }
    if (length != 3 && length != 6 && length != 8) {
        return false;
    }
    *color = (tbk_color){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits,
                         (uint8_t)(bits >> 24), true};
    return true;
}

bool tbki_parse_color(const char *text, tbk_color *color)
{
    return text[0] == '#' && parse_color_digits(text + 1, color);
}

// Numbers between commas, where a gap stands for -1.
static bool parse_numbers(const char *text, size_t count, int32_t *member)
{
    int32_t values[8];
    for (size_t i = 0; i < count; i++) {
        int64_t value = -1;
        text = skip_space(text);
        const char *end = *text == ',' || *text == '\0' ? text : tbki_scan_int(text, &value);
        if (!end || value < -1 || value > INT32_MAX ||
            *(end = skip_space(end)) != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        values[i] = (int32_t)value;
        text = end + 1;
    }
    memcpy(member, values, count * sizeof *values);
    return true;
}

// Before Tiled 1.5, XML packed a Wang id into hexadecimal digits, the first colour lowest.
static bool parse_packed_wang_id(const char *text, int32_t member[8])
{
    text += text[0] == '0' && tbki_lower(text[1]) == 'x' ? 2 : 0;
    size_t length = strlen(text);
    if (length == 0 || length > 8 || strspn(text, "0123456789abcdefABCDEF") != length) {
        return false;
    }
    for (size_t i = 0; i < 8; i++) {
        member[i] = i < length ? tbki_hex_digit(text[length - 1 - i]) : 0;
    }
    return true;
}

bool tbki_scalar_parse(const tbki_field *field, tbki_type type, const char *text, void *member)
{
    switch (type) {
    case TBKI_FLAG:
    case TBKI_BOOL:
        return parse_bool(text, member);
    case TBKI_INT:
        return parse_32_bits(text, INT32_MIN, INT32_MAX, member);
    case TBKI_SIZE:
        return parse_32_bits(text, 0, INT32_MAX, member);
    case TBKI_ID:
        return parse_32_bits(text, 0, UINT32_MAX, member);
    case TBKI_GID: // some programs write a flipped one as a signed number
        return parse_32_bits(text, INT32_MIN, UINT32_MAX, member);
    case TBKI_LONG:
        return parse_whole(text, INT64_MIN, INT64_MAX, member);
    case TBKI_REAL:
        return parse_real(text, member);
    case TBKI_COLOR:
    case TBKI_FULL_COLOR:
        return tbki_parse_color(text, member);
    case TBKI_KEY_COLOR:
        return parse_color_digits(text + (text[0] == '#'), member);
    case TBKI_TERRAIN:
        return parse_numbers(text, 4, member);
    case TBKI_WANG_ID:
        return parse_numbers(text, 8, member) || parse_packed_wang_id(text, member);
    case TBKI_ENUM: {
        int index = tbki_name_index(field->names, text);
        if (index >= 0) {
            *(int32_t *)member = index;
        }
        return index >= 0;
    }
    default:
        return type == TBKI_CONSTANT;
    }
}

static const char *format_color(tbk_color color, bool with_alpha, char *room)
{
    if (!color.set) {
        return "";
    }
    const uint8_t channels[] = {color.a, color.r, color.g, color.b};
    char *at = room;
    *at++ = '#';
    for (size_t i = !with_alpha && color.a == 255; i < 4; i++) {
        *at++ = "0123456789abcdef"[channels[i] >> 4];
        *at++ = "0123456789abcdef"[channels[i] & 15];
    }
    *at = '\0';
    return room;
}

static const char *format_numbers(const int32_t *values, size_t count, tbk_syntax syntax,
                                  char *room)
{
    char *at = room;
    for (size_t i = 0; i < count; i++) {
        if (values[i] != -1 || syntax == TBK_SYNTAX_JSON) {
            at += tbki_format_int(at, values[i]);
        }
        *at++ = ',';
    }
    at[-1] = '\0';
    return room;
}

static const char *format_encoding(tbki_type type, tbk_encoding encoding)
{
    bool is_compressed = encoding > TBK_ENCODING_BASE64;
    if (type == TBKI_COMPRESSION) {
        return is_compressed ? tbki_encoding_names[encoding] : "";
    }
    return tbki_encoding_names[is_compressed ? TBK_ENCODING_BASE64 : encoding];
}

const char *tbki_scalar_format(const tbki_field *field, tbki_type type, tbk_syntax syntax,
                               const void *member, char room[TBKI_SCALAR_SIZE])
{
    switch (type) {
    case TBKI_CONSTANT:
        return field->names[0];
    case TBKI_ENUM:
        return field->names[*(const int32_t *)member];
    case TBKI_FLAG:
    case TBKI_BOOL: {
        static const char *const words[2][2] = {{"false", "true"}, {"0", "1"}};
        return words[type == TBKI_FLAG && syntax == TBK_SYNTAX_XML][*(const bool *)member];
    }
    case TBKI_INT:
    case TBKI_SIZE:
        tbki_format_int(room, *(const int32_t *)member);
        return room;
    case TBKI_ID:
    case TBKI_GID:
        tbki_format_int(room, *(const uint32_t *)member);
        return room;
    case TBKI_LONG:
        tbki_format_int(room, *(const int64_t *)member);
        return room;
    case TBKI_REAL:
        if (syntax == TBK_SYNTAX_JSON && !isfinite(*(const double *)member)) {
            return "null";
        }
        tbki_format_real(room, *(const double *)member);
        return room;
    case TBKI_COLOR:
    case TBKI_KEY_COLOR:
    case TBKI_FULL_COLOR: {
        const char *text = format_color(*(const tbk_color *)member, type == TBKI_FULL_COLOR, room);
        return text + (text[0] && type == TBKI_KEY_COLOR && syntax == TBK_SYNTAX_XML);
    }
    case TBKI_TERRAIN:
    case TBKI_WANG_ID:
        return format_numbers(member, tbki_plain_size(type) / sizeof(int32_t), syntax, room);
    case TBKI_ENCODING:
    case TBKI_COMPRESSION:
        return format_encoding(type, *(const tbk_encoding *)member);
    default:
        return *(const char *const *)member;
    }
}

const char *tbki_format_points(tbki_arena *arena, tbk_points points)
{
    tbki_buffer text = {.allocator = arena->allocator};
    for (size_t i = 0; i < 2 * points.count; i++) {
        char number[TBKI_NUMBER_SIZE + 1] = {i % 2 ? ',' : ' '};
        tbki_format_real(number + 1, i % 2 ? points.items[i / 2].y : points.items[i / 2].x);
        tbki_buffer_append_text(&text, number + (i == 0));
    }
    const char *kept = tbki_arena_text(arena, tbki_buffer_text(&text));
    tbki_buffer_free(&text);
    arena->failed |= !kept;
    return kept ? kept : "";
}

bool tbki_scalar_is_bare(tbki_type type, const char *text)
{
    if (type == TBKI_VERSION) {
        static const char *const numbers[] = {"1", "1.0", "1.1", "1.2", "1.3", "1.4", "1.5", NULL};
        return tbki_name_index(numbers, text) >= 0;
    }
    return (type >= TBKI_FLAG && type <= TBKI_REAL) || type == TBKI_TERRAIN || type == TBKI_WANG_ID;
}

const char *tbki_scalar_description(const tbki_field *field, tbki_type type,
                                    char room[TBKI_SCALAR_SIZE])
{
    static const char *const descriptions[TBKI_LIST + 1] = {
        [TBKI_FLAG] = "0, 1, false or true",
        [TBKI_BOOL] = "false or true",
        [TBKI_INT] = "a whole number of 32 bits",
        [TBKI_SIZE] = "a whole number from 0 to 2147483647",
        [TBKI_ID] = "a whole number from 0 to 4294967295",
        [TBKI_GID] = "a whole number of 32 bits",
        [TBKI_LONG] = "a whole number",
        [TBKI_REAL] = "a number, with a point before its decimals",
        [TBKI_COLOR] = "a colour such as #ff8800",
        [TBKI_KEY_COLOR] = "a colour such as ff00ff",
        [TBKI_FULL_COLOR] = "a colour such as #ffff8800",
        [TBKI_POINTS] = "a list of points",
        [TBKI_TERRAIN] = "four terrain numbers",
        [TBKI_WANG_ID] = "eight colour numbers",
        [TBKI_BYTES] = "base64",
        [TBKI_ENCODING] = "csv or base64",
        [TBKI_COMPRESSION] = "zlib, gzip or zstd",
        [TBKI_CELLS] = "an array of gids, or text where the encoding is base64",
        [TBKI_GROUP] = "an object",
        [TBKI_SHAPE] = "true, false or an object",
        [TBKI_CHILD] = "an object",
        [TBKI_LIST] = "an array of objects"};
    if (type != TBKI_ENUM) {
        return descriptions[type] ? descriptions[type] : "text";
    }
    size_t used = 0;
    for (const char *const *name = field->names; *name; name++) {
        const char *joint = name[1] ? ", " : " or ";
        used += (size_t)snprintf(room + used, TBKI_SCALAR_SIZE - used, "%s%s", used ? joint : "",
                                 *name);
    }
    return room;
}
