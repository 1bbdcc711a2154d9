#include "csv/row.h"

#include "base/macros.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Spreadsheets pad with no-break spaces too.
static size_t padding_at(const char *at, const char *end)
{
    if (at < end && (*at == ' ' || *at == '\t' || *at == '"')) {
        return 1;
    }
    return end - at >= 2 && memcmp(at, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

// Passes over padding, and toggles `quoted` at each quote.
static const char *skip_padding(const char *at, const char *end, char separator, bool *quoted)
{
    for (size_t size; at < end && *at != separator && (size = padding_at(at, end)); at += size) {
        *quoted ^= *at == '"';
    }
    return at;
}

static const char *cell_end(const char *at, const char *end, char separator)
{
    for (bool quoted = false; at < end && (quoted || *at != separator); at++) {
        quoted ^= *at == '"';
    }
    return at;
}

// A line's strongest separator is its only one, so "1,5;2,5" is not four cells.
static char separator_of(tbki_csv_span line)
{
    for (const char *candidate = ";,\t"; *candidate; candidate++) {
        if (memchr(line.at, *candidate, (size_t)(line.end - line.at)) &&
            cell_end(line.at, line.end, *candidate) < line.end) {
            return *candidate;
        }
    }
    return ' ';
}

// "3.0" and "3.00" are 3, but "3.000" may be three thousand.
static const char *skip_zero_fraction(const char *at, const char *end)
{
    size_t length = 0;
    while (length < 3 && at + length < end && at[length] == ".00"[length]) {
        length++;
    }
    return length > 1 ? at + length : at;
}

// As numpy writes a number. Spreadsheets round it to fewer digits, and that loses flips and ids.
static const char *scan_scientific(const char *at, const char *end, int64_t *value)
{
    enum { SMALL = 1000, WHOLE_LENGTH = sizeof "1.234567890e+09" - 1 };
    char text[TBKI_NUMBER_SIZE];
    snprintf(text, sizeof text, "%.*s", (int)TBKI_MIN(end - at, TBKI_NUMBER_SIZE), at);
    double number;
    const char *after = tbki_scan_real(text, &number);
    size_t length = after ? (size_t)(after - text) : 0;
    if (strcspn(text, "eE") >= length || number > UINT32_MAX || number != floor(number) ||
        (number >= SMALL && length < WHOLE_LENGTH)) {
        return NULL;
    }
    *value = (int64_t)number;
    return at + length;
}

// Returns the number's end, or null. A flipped id is a signed or unsigned number of 32 bits.
static const char *scan_cell(const char *at, const char *end, uint32_t *cell)
{
    enum { HIGHEST_NEGATIVE = -(1 << 27) }; // above it, a mistake is likelier than four flags
    bool typeset_minus = end - at >= 3 && memcmp(at, "\xE2\x88\x92", 3) == 0;
    bool minus = typeset_minus || *at == '-';
    at += typeset_minus ? 3 : minus || *at == '+';
    const char *digits = at;
    int64_t value = 0;
    for (; at < end && tbki_is_digit(*at) && value <= UINT32_MAX; at++) {
        value = value * 10 + (*at - '0');
    }
    if (at > digits && at < end && (*at == '.' || tbki_lower(*at) == 'e')) {
        const char *after = scan_scientific(digits, end, &value);
        at = after ? after : skip_zero_fraction(at, end);
    }
    value = minus ? -value : value;
    if (at == digits || value > UINT32_MAX || value < INT32_MIN ||
        (value < -1 && value > HIGHEST_NEGATIVE)) {
        return NULL;
    }
    *cell = (uint32_t)value;
    return at;
}

static void note_bad_cell(tbki_csv_row *row, size_t column, tbki_csv_span text)
{
    if (!row->first_bad) {
        row->first_bad = column;
        row->bad = text;
    }
    for (const char *at = text.at; at < text.end; at++) {
        row->has_words |= tbki_lower(*at) >= 'a' || *at == '#' || (signed char)*at < 0;
    }
}

tbki_csv_row tbki_csv_read_row(tbki_csv_span line, uint32_t *cells)
{
    char separator = separator_of(line);
    tbki_csv_row row = {0};
    size_t column = 0;
    for (const char *at = line.at; at < line.end; at += at < line.end) {
        const char *start = at;
        bool quoted = false;
        at = skip_padding(at, line.end, separator, &quoted);
        if (at == line.end || *at == separator) {
            column += separator != ' ';
            continue;
        }
        if (row.count < column++) {
            note_bad_cell(&row, row.count + 1, (tbki_csv_span){at, at});
        }
        row.count = column;
        at = scan_cell(at, line.end, &cells[row.numbers]);
        at = at ? skip_padding(at, line.end, separator, &quoted) : NULL;
        if (at && !quoted && (at == line.end || *at == separator)) {
            row.numbers++;
        } else {
            at = cell_end(start, line.end, separator);
            note_bad_cell(&row, column, (tbki_csv_span){start, at});
        }
    }
    return row;
}
