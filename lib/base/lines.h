// A whole text file in memory.
#ifndef TBKI_BASE_LINES_H
#define TBKI_BASE_LINES_H

#include "base/error.h"

// Turns positions into lines and columns, cheaply while they are asked for in order.
// Start one as `{.file = path, .text = bytes}`.
typedef struct tbki_lines {
    const char *file;
    tbk_bytes text;
    size_t offset;         // the last one asked for
    size_t breaks, column; // line ends before it, and characters since the last of them
} tbki_lines;

tbki_place tbki_lines_place(tbki_lines *lines, size_t offset);

// The size of the UTF-8 byte order mark that `text` starts with, or 0.
size_t tbki_bom_size(tbk_bytes text);

bool tbki_mentions(tbk_bytes text, const char *word);

#endif
