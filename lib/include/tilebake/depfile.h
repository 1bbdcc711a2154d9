// Telling Make and Ninja which files a job has read.
#ifndef TILEBAKE_DEPFILE_H
#define TILEBAKE_DEPFILE_H

#include <tilebake/options.h>

#ifdef __cplusplus
extern "C" {
#endif

// Writes a rule that makes `targets` depend on all that was read through `options->assets`, which
// must be set. Its folder stands in for a file that was missing. A file whose name Make would take
// for syntax is left out with a warning. Unless `path` ends in .d, it replaces only a depfile.
bool tbk_depfile_save(const char *path, const char *const *targets, size_t target_count,
                      const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
