// What the C tests share. Text that these calls return lasts until the program ends.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <tilebake/tilebake.h>

// A path in the project, such as "tests/cases/12-doctype/map.tmx".
const char *source_path(const char *relative);

// A path in the shared reference material. Without that, the whole program exits as skipped.
const char *shared_path(const char *relative);

// A path in a folder that is removed when the program ends.
const char *scratch_path(const char *relative);

// Writes a scratch file, and returns its path.
const char *write_text(const char *relative, const char *text);
const char *write_bytes(const char *relative, const void *bytes, size_t size);

// A file's content, with a NUL after it.
tbk_bytes read_bytes(const char *path);
const char *read_text(const char *path);

bool file_exists(const char *path);

// A repeatable sequence of numbers below `bound`.
uint32_t random_below(uint64_t *state, uint32_t bound);

// Collects warnings: set `options.listener = collect_warnings(&warnings)`.
typedef struct warning_log {
    size_t count;
    char text[8192]; // a line for each
} warning_log;
tbk_listener collect_warnings(warning_log *log);

// Fails the test with the error's text unless the call gave true or a pointer.
#define assert_ok(result, error) check_ok((result) != 0, &(error), __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

// cmocka's own comparison narrows to float.
#define assert_real_equal(a, b) check_real_equal(a, b, __FILE__, __LINE__)

_Noreturn void fail_at(const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_real_equal(double a, double b, const char *file, int line);

// Inline, so that the analyser sees that a test ends at a failure.
static inline void check_ok(bool ok, const tbk_error *error, const char *file, int line)
{
    if (!ok) {
        char text[sizeof *error];
        print_error("%s\n", tbk_error_format(error, "error", text, sizeof text));
        fail_at(file, line);
    }
}

#undef assert_non_null
#define assert_non_null(pointer) ((pointer) ? (void)0 : fail_at(__FILE__, __LINE__))

#endif
