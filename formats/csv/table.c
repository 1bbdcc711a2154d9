#include "csv/table.h"

#include "base/file.h"
#include "base/lines.h"
#include "base/number.h"
#include "base/options.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct span {
    const char *at, *end;
} span;

typedef struct row_summary {
    size_t count;     // cells, without empty ones at the end
    size_t numbers;   // those that are tile numbers
    size_t first_bad; // the column of the first that is not, from 1; or 0
    span bad;
    bool has_words;
} row_summary;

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
static char separator_of(span line)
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

static void note_bad_cell(row_summary *row, size_t column, span text)
{
    if (!row->first_bad) {
        row->first_bad = column;
        row->bad = text;
    }
    for (const char *at = text.at; at < text.end; at++) {
        row->has_words |= tbki_lower(*at) >= 'a' || *at == '#' || (signed char)*at < 0;
    }
}

// `cells` has room for every number that the line can hold.
static row_summary read_row(span line, uint32_t *cells)
{
    char separator = separator_of(line);
    row_summary row = {0};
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
            note_bad_cell(&row, row.count + 1, (span){at, at});
        }
        row.count = column;
        at = scan_cell(at, line.end, &cells[row.numbers]);
        at = at ? skip_padding(at, line.end, separator, &quoted) : NULL;
        if (at && !quoted && (at == line.end || *at == separator)) {
            row.numbers++;
        } else {
            at = cell_end(start, line.end, separator);
            note_bad_cell(&row, column, (span){start, at});
        }
    }
    return row;
}

typedef struct table_reader {
    tbki_csv_table *table;
    const tbk_options *options;
    tbk_error *error;
    size_t notes_after; // columns; 0 for no notes
    uint32_t line;
    row_summary title; // the last line before the numbers
    uint32_t title_line;
} table_reader;

static bool refuse_cell(const table_reader *in, const row_summary *row, uint32_t line)
{
    tbki_place place = {in->table->path, line, (uint32_t)row->first_bad};
    int length = row->bad.end - row->bad.at < 40 ? (int)(row->bad.end - row->bad.at) : 40;
    if (length == 0) {
        return tbki_fail(in->error, TBK_ERROR_INVALID, place,
                         "row %u, column %zu is empty; write -1 for no tile", line, row->first_bad);
    }
    return tbki_fail(in->error, TBK_ERROR_INVALID, place,
                     "row %u, column %zu: \"%.*s\" is not a tile number", line, row->first_bad,
                     length, row->bad.at);
}

// A line as wide as the table might be its first row, with a slip of the finger.
static bool check_title(const table_reader *in, size_t width)
{
    if (in->title.count != width) {
        return true;
    }
    if (in->title.numbers > 0) {
        return refuse_cell(in, &in->title, in->title_line);
    }
    if (width > 1) {
        tbki_warn(in->options, (tbki_place){in->table->path, in->title_line},
                  "this row has no numbers, and is taken for a heading");
    }
    return true;
}

// Its cells lie past the end of the table already.
static bool keep_row(table_reader *in, size_t count)
{
    tbki_csv_table *table = in->table;
    if (table->height == 0 && !check_title(in, count)) {
        return false;
    }
    size_t width = table->height ? (size_t)table->width : count;
    if (count != width) {
        return tbki_fail(
            in->error, TBK_ERROR_INVALID,
            ((tbki_place){table->path, in->line, (uint32_t)TBKI_MIN(count, width) + 1}),
            "row %u has %zu cells, and the rows before it have %zu", in->line, count, width);
    }
    table->cells.size += width * sizeof(uint32_t);
    if (table->cells.size / sizeof(uint32_t) > in->options->limits.cells) {
        return tbki_fail(in->error, TBK_ERROR_LIMIT, ((tbki_place){table->path, in->line}),
                         "the map has more cells than the limit of %zu", in->options->limits.cells);
    }
    table->width = (int32_t)width;
    table->height++;
    return tbki_buffer_append(&table->lines, &in->line, sizeof in->line) ||
           tbki_fail_memory(in->error);
}

static bool add_line(table_reader *in, span line)
{
    tbki_csv_table *table = in->table;
    size_t used = table->cells.size;
    uint32_t *cells =
        tbki_buffer_extend(&table->cells, ((size_t)(line.end - line.at) / 2 + 2) * sizeof *cells);
    if (!cells) {
        return tbki_fail_memory(in->error);
    }
    row_summary row = read_row(line, cells);
    table->cells.size = used;
    if (row.count == 0) {
        return true;
    }
    if (in->notes_after && row.numbers == in->notes_after && row.first_bad == row.numbers + 1) {
        row = (row_summary){row.numbers, row.numbers};
    }
    if (row.first_bad && table->height == 0 && row.has_words && row.numbers <= row.count / 2) {
        in->title = row;
        in->title_line = in->line;
        snprintf(table->heading, sizeof table->heading, "%.*s", (int)(line.end - line.at), line.at);
        return true;
    }
    if (row.first_bad) {
        return refuse_cell(in, &row, in->line);
    }
    return keep_row(in, row.count);
}

static bool read_lines(table_reader *in, tbk_bytes bytes)
{
    const char *at = (const char *)bytes.data + tbki_bom_size(bytes);
    const char *end = (const char *)bytes.data + bytes.size;
    if (memchr(at, '\0', (size_t)(end - at))) {
        return tbki_fail(in->error, TBK_ERROR_INVALID, ((tbki_place){in->table->path, 1, 1}),
                         "this is not text in UTF-8; if it is UTF-16, save it again as UTF-8");
    }
    // Old Macs end lines with CR alone.
    char line_end = memchr(at, '\n', (size_t)(end - at)) ? '\n' : '\r';
    while (at < end) {
        const char *found = memchr(at, line_end, (size_t)(end - at));
        span line = {at, found ? found : end};
        while (line.end > line.at && (line.end[-1] == '\r' || line.end[-1] == '\x1A')) {
            line.end--;
        }
        in->line++;
        if (!add_line(in, line)) {
            return false;
        }
        at = found ? found + 1 : end;
    }
    return in->table->height > 0 || !in->title_line || refuse_cell(in, &in->title, in->title_line);
}

bool tbki_csv_read(tbki_csv_table *table, const char *path, const tbk_options *options,
                   tbk_error *error)
{
    return tbki_csv_read_with_notes(table, path, 0, options, error);
}

bool tbki_csv_read_with_notes(tbki_csv_table *table, const char *path, size_t width,
                              const tbk_options *options, tbk_error *error)
{
    tbk_options filled = tbki_options(options);
    *table = (tbki_csv_table){
        .path = path, .cells = tbki_buffer_start(options), .lines = tbki_buffer_start(options)};
    tbki_file file;
    bool ok = tbki_file_read(&file, path, TBK_FILE_MAP, options, error) &&
              (file.bytes.size == 0 ||
               read_lines(&(table_reader){table, &filled, error, width}, file.bytes));
    tbki_file_close(&file);
    return ok;
}

void tbki_csv_free(tbki_csv_table *table)
{
    tbki_buffer_free(&table->cells);
    tbki_buffer_free(&table->lines);
}

tbki_place tbki_csv_place(const tbki_csv_table *table, size_t cell)
{
    size_t width = (size_t)table->width;
    return (tbki_place){table->path, ((const uint32_t *)table->lines.data)[cell / width],
                        (uint32_t)(cell % width + 1)};
}
