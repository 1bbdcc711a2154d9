#include "base/writer.h"

#include "base/number.h"

void tbki_writer_start(tbki_writer *writer, tbk_sink sink, tbk_error *error)
{
    writer->sink = sink;
    writer->error = error;
    writer->failed = false;
    writer->used = 0;
}

static void pass_on(tbki_writer *writer, const void *bytes, size_t size)
{
    if (!writer->failed && size > 0) {
        writer->failed = !writer->sink.write(writer->sink.user, bytes, size, writer->error);
    }
}

bool tbki_writer_flush(tbki_writer *writer)
{
    pass_on(writer, writer->buffer, writer->used);
    writer->used = 0;
    return !writer->failed;
}

void tbki_writer_fail(tbki_writer *writer, tbk_error_kind kind, tbki_place place,
                      const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tbki_set_error_list(writer->failed ? NULL : writer->error, kind, place, format, arguments);
    va_end(arguments);
    writer->failed = true;
}

void tbki_write_past_buffer(tbki_writer *writer, const void *bytes, size_t size)
{
    tbki_writer_flush(writer);
    if (size < TBKI_WRITER_SIZE / 2) {
        memcpy(writer->buffer, bytes, size);
        writer->used = size;
    } else {
        pass_on(writer, bytes, size);
    }
}

// Where the next `size` bytes go. The caller adds those that it used.
static char *reserve(tbki_writer *writer, size_t size)
{
    if (size > TBKI_WRITER_SIZE - writer->used) {
        tbki_writer_flush(writer);
    }
    return writer->buffer + writer->used;
}

void tbki_write_spaces(tbki_writer *writer, size_t count)
{
    enum { RUN = 32 };
    while (count > 0) {
        size_t step = TBKI_MIN(count, RUN);
        memset(reserve(writer, RUN), ' ', RUN);
        writer->used += step;
        count -= step;
    }
}

void tbki_write_int(tbki_writer *writer, int64_t value)
{
    size_t length = tbki_format_int(reserve(writer, TBKI_NUMBER_SIZE), value);
    writer->used += length;
}

void tbki_write_real(tbki_writer *writer, double value)
{
    size_t length = tbki_format_real(reserve(writer, TBKI_NUMBER_SIZE), value);
    writer->used += length;
}

static bool append_to_buffer(void *user, const void *bytes, size_t size, tbk_error *error)
{
    return tbki_buffer_append(user, bytes, size) || tbki_fail_memory(error);
}

tbk_sink tbki_buffer_sink(tbki_buffer *buffer)
{
    return (tbk_sink){append_to_buffer, buffer};
}
