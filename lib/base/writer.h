// Buffered writing to a sink. After a failure it writes nothing more, so check once, at the end.
#ifndef TBKI_BASE_WRITER_H
#define TBKI_BASE_WRITER_H

#include "base/memory.h"

#include <string.h>
#include <tilebake/output.h>

enum { TBKI_WRITER_SIZE = 32768 };

typedef struct tbki_writer {
    tbk_sink sink;
    tbk_error *error;
    bool failed;
    size_t used;
    char buffer[TBKI_WRITER_SIZE];
} tbki_writer;

void tbki_writer_start(tbki_writer *writer, tbk_sink sink, tbk_error *error);

// Passes on what is buffered. Returns whether everything so far was written.
bool tbki_writer_flush(tbki_writer *writer);

// Fails the writer, unless it has failed before.
void tbki_writer_fail(tbki_writer *writer, tbk_error_kind kind, tbki_place place,
                      const char *format, ...) TBKI_PRINTF(4);

void tbki_write_past_buffer(tbki_writer *writer, const void *bytes, size_t size);

static inline void tbki_write(tbki_writer *writer, const void *bytes, size_t size)
{
    if (size > TBKI_WRITER_SIZE - writer->used) {
        tbki_write_past_buffer(writer, bytes, size);
    } else if (size > 0) {
        memcpy(writer->buffer + writer->used, bytes, size);
        writer->used += size;
    }
}

static inline void tbki_write_text(tbki_writer *writer, const char *text)
{
    tbki_write(writer, text, strlen(text));
}

static inline void tbki_write_char(tbki_writer *writer, char letter)
{
    tbki_write(writer, &letter, 1);
}

void tbki_write_spaces(tbki_writer *writer, size_t count);
void tbki_write_int(tbki_writer *writer, int64_t value);
void tbki_write_real(tbki_writer *writer, double value);

// A sink that appends to a buffer.
tbk_sink tbki_buffer_sink(tbki_buffer *buffer);

#endif
