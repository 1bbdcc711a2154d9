// Reads a table of tile numbers, and passes over titles and blank rows.
#ifndef TBKI_CSV_TABLE_H
#define TBKI_CSV_TABLE_H

#include "base/memory.h"

#define TBKI_CSV_EMPTY UINT32_MAX // -1

typedef struct tbki_csv_table {
    const char *path;
    int32_t width, height;
    tbki_buffer cells; // uint32_t: a tile id with flags, or TBKI_CSV_EMPTY
    tbki_buffer lines; // uint32_t: where each row stands in the file
    char heading[128]; // how the last line before the numbers starts
} tbki_csv_table;

// Free it even after a failure.
bool tbki_csv_read(tbki_csv_table *table, const char *path, const tbk_options *options,
                   tbk_error *error);

// The same, where words may follow the first `width` numbers of a row, and are passed over.
bool tbki_csv_read_with_notes(tbki_csv_table *table, const char *path, size_t width,
                              const tbk_options *options, tbk_error *error);
void tbki_csv_free(tbki_csv_table *table);

// Where a cell stands. Its column is counted in cells, as a spreadsheet shows it.
tbki_place tbki_csv_place(const tbki_csv_table *table, size_t cell);

#endif
