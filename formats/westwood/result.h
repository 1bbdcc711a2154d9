// The memory of what this family's calls return.
#ifndef TBKI_WESTWOOD_RESULT_H
#define TBKI_WESTWOOD_RESULT_H

#include "base/memory.h"

#include <tilebake/westwood.h>

// A zeroed struct with an arena of its own. tbk_westwood_free frees both.
void *tbki_result_create(size_t size, const tbk_options *options, tbk_error *error);
tbki_arena *tbki_result_arena(void *result);
void *tbki_result_alloc(void *result, size_t count, size_t size, tbk_error *error);

// Makes `child`, which may be null, last as long as `parent`, and returns it.
void *tbki_result_adopt(void *parent, void *child);

// Returns the result if `ok`, and otherwise frees it.
void *tbki_result_finish(void *result, bool ok);

// Returns the buffer's content if `ok`, and frees the buffer.
tbk_bytes *tbki_result_from_buffer(tbki_buffer *buffer, bool ok, const tbk_options *options,
                                   tbk_error *error);

#endif
