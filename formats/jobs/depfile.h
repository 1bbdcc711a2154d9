// What the library alone does with depfiles.
#ifndef TBKI_JOBS_DEPFILE_H
#define TBKI_JOBS_DEPFILE_H

#include <tilebake/depfile.h>

// Fails if a depfile at `path` would replace a file that is none.
bool tbki_depfile_check_path(const char *path, const tbk_options *options, tbk_error *error);

#endif
