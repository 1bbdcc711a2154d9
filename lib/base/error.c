#include "base/error.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

void tbki_set_error_list(tbk_error *error, tbk_error_kind kind, tbki_place place,
                         const char *format, va_list arguments)
{
    if (!error) {
        return;
    }
    // Built apart, since the arguments may point into the error that is being replaced.
    tbk_error made = {.kind = kind,
                      .line = place.line,
                      .column = place.column,
                      .has_offset = place.has_offset,
                      .offset = place.offset};
    snprintf(made.file, sizeof made.file, "%s", place.file ? place.file : "");
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): every caller starts the list
    vsnprintf(made.message, sizeof made.message, format, arguments);
    *error = made;
}

void tbki_set_error(tbk_error *error, tbk_error_kind kind, tbki_place place, const char *format,
                    ...)
{
    va_list arguments;
    va_start(arguments, format);
    tbki_set_error_list(error, kind, place, format, arguments);
    va_end(arguments);
}

void tbki_warn_with(const tbk_options *options, const tbk_error *warning)
{
    if (options && options->listener.warning) {
        options->listener.warning(options->listener.user, warning);
    }
}

void tbki_warn(const tbk_options *options, tbki_place place, const char *format, ...)
{
    tbk_error warning;
    va_list arguments;
    va_start(arguments, format);
    tbki_set_error_list(&warning, TBK_ERROR_NONE, place, format, arguments);
    va_end(arguments);
    tbki_warn_with(options, &warning);
}

const char *tbk_error_format(const tbk_error *error, const char *severity, char *text, size_t size)
{
    char position[48] = "";
    if (error->line && error->column) {
        snprintf(position, sizeof position, ":%" PRIu32 ":%" PRIu32, error->line, error->column);
    } else if (error->line) {
        snprintf(position, sizeof position, ":%" PRIu32, error->line);
    } else if (error->has_offset) {
        snprintf(position, sizeof position, ": offset %" PRIu64, error->offset);
    }
    if (size > 0) {
        snprintf(text, size, "%s%s: %s: %s", error->file[0] ? error->file : "tilebake", position,
                 severity, error->message);
        tbki_make_printable(text);
    }
    return text;
}
