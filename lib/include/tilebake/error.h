// How calls report failure. The caller owns the error, and there is nothing to free.
#ifndef TILEBAKE_ERROR_H
#define TILEBAKE_ERROR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tbk_error_kind {
    TBK_ERROR_NONE,
    TBK_ERROR_NOT_FOUND,   // a file does not exist
    TBK_ERROR_IO,          // a file could not be read or written
    TBK_ERROR_INVALID,     // the input is damaged, or breaks its format's rules
    TBK_ERROR_UNSUPPORTED, // the input is valid, but this job or format cannot take it
    TBK_ERROR_LIMIT,       // the input passes one of `tbk_limits`
    TBK_ERROR_MEMORY,
    TBK_ERROR_ARGUMENT, // the call itself is wrong
    TBK_ERROR_CANCELLED
} tbk_error_kind;

// Every `tbk_error *` parameter may be null, and is written only on failure.
typedef struct tbk_error {
    tbk_error_kind kind;
    uint32_t line, column; // from 1, in a text file; 0 where unknown
    bool has_offset;
    uint64_t offset; // in a binary file
    char file[1024]; // empty where no file is to blame
    char message[1024];
} tbk_error;

// Writes `file:line:column: severity: message` with control characters made harmless, cut to fit
// `size`, and returns `text`.
const char *tbk_error_format(const tbk_error *error, const char *severity, char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
