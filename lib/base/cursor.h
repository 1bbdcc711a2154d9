// Reads binary data within its bounds. A read past the end gives zeros and marks the cursor, so a
// parser checks once, after a run of reads.
#ifndef TBKI_BASE_CURSOR_H
#define TBKI_BASE_CURSOR_H

#include "base/error.h"

// Start one as `{.bytes = bytes}`.
typedef struct tbki_cursor {
    tbk_bytes bytes;
    size_t at; // stays at the read that failed
    bool big_endian;
    bool failed;
} tbki_cursor;

static inline size_t tbki_cursor_left(const tbki_cursor *cursor)
{
    return cursor->failed ? 0 : cursor->bytes.size - cursor->at;
}

static inline void tbki_cursor_seek(tbki_cursor *cursor, size_t offset)
{
    if (offset > cursor->bytes.size) {
        cursor->failed = true;
    } else if (!cursor->failed) {
        cursor->at = offset;
    }
}

// Passes over `size` bytes and returns them, or null if there are fewer.
static inline const uint8_t *tbki_cursor_take(tbki_cursor *cursor, size_t size)
{
    if (size > tbki_cursor_left(cursor)) {
        cursor->failed = true;
    }
    if (cursor->failed || !cursor->bytes.data) {
        return NULL;
    }
    cursor->at += size;
    return cursor->bytes.data + cursor->at - size;
}

static inline uint32_t tbki_cursor_number(tbki_cursor *cursor, size_t size)
{
    const uint8_t *bytes = tbki_cursor_take(cursor, size);
    uint32_t value = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        value = value << 8 | bytes[cursor->big_endian ? i : size - 1 - i];
    }
    return value;
}

static inline uint8_t tbki_cursor_u8(tbki_cursor *cursor)
{
    return (uint8_t)tbki_cursor_number(cursor, 1);
}

static inline uint16_t tbki_cursor_u16(tbki_cursor *cursor)
{
    return (uint16_t)tbki_cursor_number(cursor, 2);
}

static inline uint32_t tbki_cursor_u32(tbki_cursor *cursor)
{
    return tbki_cursor_number(cursor, 4);
}

// Fails, with the offset, if a read has. `what` is what was being read, such as "the header".
static inline bool tbki_cursor_check(const tbki_cursor *cursor, const char *path, const char *what,
                                     tbk_error *error)
{
    return !cursor->failed || tbki_fail(error, TBK_ERROR_INVALID, tbki_at_offset(path, cursor->at),
                                        "the data ends within %s", what);
}

#endif
