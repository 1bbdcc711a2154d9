// Cells as decimal text, straight to and from arrays: the one codec of TMX, JSON and CSV.
#ifndef TBKI_TILED_DIGITS_H
#define TBKI_TILED_DIGITS_H

#include "base/writer.h"

typedef struct tbki_digits_result {
    size_t count;  // of the numbers that were read
    size_t offset; // where reading stopped: the text's size if all of it was numbers
} tbki_digits_result;

// Reads up to `capacity` numbers between commas and white space. As in JSON, `strict` wants exactly
// one comma between two numbers and none after the last.
tbki_digits_result tbki_digits_read(tbk_bytes text, bool strict, uint32_t *cells, size_t capacity);

typedef struct tbki_digits_layout {
    size_t columns;
    const char *gap;       // between the cells of a row: one or two characters
    const char *row_break; // between rows
    // Unless null, replaces each gid with a signed number.
    int32_t (*translate)(const void *user, uint32_t gid);
    const void *user;
} tbki_digits_layout;

// Writes no break after the last row. Large arrays are formatted on several threads.
void tbki_digits_write(tbki_writer *out, const uint32_t *cells, size_t count,
                       const tbki_digits_layout *layout, const tbk_options *options);

#endif
