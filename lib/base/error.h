// Making errors and warnings. The failing calls return false, so that `return tbki_fail(...)`
// works.
#ifndef TBKI_BASE_ERROR_H
#define TBKI_BASE_ERROR_H

#include "base/macros.h"

#include <stdarg.h>
#include <tilebake/options.h>

// Where a problem lies. Every member may be zero.
typedef struct tbki_place {
    const char *file;
    uint32_t line, column;
    bool has_offset;
    uint64_t offset;
} tbki_place;

#define TBKI_NOWHERE ((tbki_place){0})

static inline tbki_place tbki_in_file(const char *file)
{
    return (tbki_place){.file = file};
}

static inline tbki_place tbki_at_offset(const char *file, uint64_t offset)
{
    return (tbki_place){.file = file, .has_offset = true, .offset = offset};
}

void tbki_set_error(tbk_error *error, tbk_error_kind kind, tbki_place place, const char *format,
                    ...) TBKI_PRINTF(4);
void tbki_set_error_list(tbk_error *error, tbk_error_kind kind, tbki_place place,
                         const char *format, va_list arguments);

// Hands the result through a function, so that a failure may also stand as a statement.
static inline bool tbki_false(void)
{
    return false;
}

// A macro, so that compilers and analysers see that the result is false.
#define tbki_fail(...) (tbki_set_error(__VA_ARGS__), tbki_false())

static inline bool tbki_fail_memory(tbk_error *error)
{
    return tbki_fail(error, TBK_ERROR_MEMORY, TBKI_NOWHERE, "out of memory");
}

static inline bool tbki_fail_with(tbk_error *error, const tbk_error *cause)
{
    if (error) {
        *error = *cause;
    }
    return false;
}

void tbki_warn(const tbk_options *options, tbki_place place, const char *format, ...)
    TBKI_PRINTF(3);
void tbki_warn_with(const tbk_options *options, const tbk_error *warning);

#endif
