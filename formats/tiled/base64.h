// Base64, as XML and JSON hold it.
#ifndef TBKI_TILED_BASE64_H
#define TBKI_TILED_BASE64_H

#include "base/writer.h"

static inline size_t tbki_base64_most_bytes(size_t text_size)
{
    return text_size / 4 * 3 + 2;
}

// Passes over white space and JSON's escapes. Returns false at text that is not base64, or that
// makes more than `capacity` bytes; `*size` is then past the capacity only in the second case.
bool tbki_base64_read(tbk_bytes text, uint8_t *bytes, size_t capacity, size_t *size);

// Tiled's JSON writes '/' as "\/".
void tbki_base64_write(tbki_writer *out, tbk_bytes bytes, bool escape_slashes);

#endif
