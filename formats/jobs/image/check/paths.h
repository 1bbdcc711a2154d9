// Checks that a path leads to its file, and will on other people's machines too.
#ifndef TBKI_JOBS_IMAGE_CHECK_PATHS_H
#define TBKI_JOBS_IMAGE_CHECK_PATHS_H

#include "review/check.h"

// Returns the file's path if it exists and, being a tileset or template, was loaded.
const char *tbki_check_path(tbki_checker *checker, const tbki_item *owner, const char *path,
                            tbk_file_kind kind);

#endif
