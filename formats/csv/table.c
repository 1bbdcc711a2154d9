#include "csv/table.h"

#include "base/file.h"
#include "base/lines.h"
#include "base/options.h"
#include "csv/row.h"

#include <stdio.h>
#include <string.h>

typedef struct table_reader {
    tbki_csv_table *table;
    const tbk_options *options;
    tbk_error *error;
    size_t notes_after; // columns; 0 for no notes
    uint32_t line;
    tbki_csv_row title; // the last line before the numbers
    uint32_t title_line;
} table_reader;

static bool refuse_cell(const table_reader *in, const tbki_csv_row *row, uint32_t line)
{
    tbki_place place = {in->table->path, line, (uint32_t)row->first_bad};
    int length = row->bad.end - row->bad.at < 40 ? (int)(row->bad.end - row->bad.at) : 40;
    if (length == 0) {
        return tbki_fail(in->error, TBK_ERROR_INVALID, place, "row %u, column %zu is empty%s", line,
                         row->first_bad, in->notes_after ? "" : "; write -1 for no tile");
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

static bool add_line(table_reader *in, tbki_csv_span line)
{
    tbki_csv_table *table = in->table;
    size_t used = table->cells.size;
    size_t most_cells = (size_t)(line.end - line.at) / 2 + 2; // a digit and a separator each
    uint32_t *cells = tbki_buffer_extend(&table->cells, most_cells * sizeof *cells);
    if (!cells) {
        return tbki_fail_memory(in->error);
    }
    tbki_csv_row row = tbki_csv_read_row(line, cells);
    table->cells.size = used;
    if (row.count == 0) {
        return true;
    }
    if (in->notes_after && row.numbers == in->notes_after && row.first_bad == row.numbers + 1) {
        row = (tbki_csv_row){row.numbers, row.numbers};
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
        tbki_csv_span line = {at, found ? found : end};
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
