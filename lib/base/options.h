// Reading `tbk_options`, which may be null everywhere.
#ifndef TBKI_BASE_OPTIONS_H
#define TBKI_BASE_OPTIONS_H

#include <tilebake/options.h>

// A copy with every default filled in.
tbk_options tbki_options(const tbk_options *options);

// Options for a silent look at one file on the disk, which does not make it an input.
tbk_options tbki_peeking_options(const tbk_options *options);

// Null stands for malloc.
const tbk_allocator *tbki_allocator(const tbk_options *options);

void tbki_progress(const tbk_options *options, size_t done, size_t total);

// Fails once the caller has cancelled.
bool tbki_keep_going(const tbk_options *options, tbk_error *error);

#endif
