// Reads one line of a table of tile numbers, however a person or a spreadsheet saved it.
#ifndef TBKI_CSV_ROW_H
#define TBKI_CSV_ROW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tbki_csv_span {
    const char *at, *end;
} tbki_csv_span;

typedef struct tbki_csv_row {
    size_t count;     // cells, without empty ones at the end
    size_t numbers;   // those that are tile numbers
    size_t first_bad; // the column of the first that is not, from 1; or 0
    tbki_csv_span bad;
    bool has_words; // among the cells that are not numbers
} tbki_csv_row;

// `cells` has room for every number that the line can hold.
tbki_csv_row tbki_csv_read_row(tbki_csv_span line, uint32_t *cells);

#endif
