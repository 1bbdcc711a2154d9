// What checking and repairing a project both need to know of its files.
#ifndef TBKI_JOBS_IMAGE_CHECK_SURVEY_H
#define TBKI_JOBS_IMAGE_CHECK_SURVEY_H

#include "base/table.h"
#include "review/sheet.h"

typedef struct tbki_found_file {
    const char *path;
    bool is_certain; // it was named, or its extension is one of Tiled's own
} tbki_found_file;

// Adds a file to `files`, which goes from an absolute path to its tbki_found_file, unless it is
// there already.
bool tbki_add_found_file(tbki_table *files, const char *path, bool is_certain);

// The same for files, and for all in and below folders that may be maps, tilesets or templates.
bool tbki_find_files(tbki_table *files, const char *const *paths, size_t count,
                     const tbk_options *options, tbk_error *error);

// Whether a file that failed to load is some other program's, and so no concern. If it cannot
// be read, it is not, and `error` says why.
bool tbki_is_foreign(const tbki_found_file *file, const tbk_options *options, tbk_error *error);

// Decodes the whole image once, and keeps only its size in `options->assets`.
tbki_measure_fn tbki_measure_image;

#endif
