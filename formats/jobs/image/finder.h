// Finding a job's inputs among the files and folders that it was given.
#ifndef TBKI_JOBS_IMAGE_FINDER_H
#define TBKI_JOBS_IMAGE_FINDER_H

#include "base/table.h"

#include <tilebake/files.h>

// What to look for in folders, as bits. Each tbk_file_kind has one.
#define TBKI_FIND(kind) (1U << (kind))
enum {
    TBKI_FIND_MAPS = TBKI_FIND(TBK_FILE_MAP),
    TBKI_FIND_DOCUMENTS =
        TBKI_FIND_MAPS | TBKI_FIND(TBK_FILE_TILESET) | TBKI_FIND(TBK_FILE_TEMPLATE),
    TBKI_FIND_PICTURES = TBKI_FIND(TBK_FILE_IMAGE),
    TBKI_FIND_LDTK = TBKI_FIND_PICTURES << 1,
    TBKI_FIND_CSV = TBKI_FIND_PICTURES << 2
};

typedef struct tbki_found_file {
    const char *path;
    const char *folder; // the given one that it was first found in, or null
    bool was_named;     // by the caller or by another file
} tbki_found_file;

// Start one as `{wanted, .files.arena = &arena}`.
typedef struct tbki_finder {
    unsigned wanted;
    const char *output; // a folder to pass over, which holds an earlier run's results, or null
    bool merges_links;  // a file and the links to it count as one
    tbki_table files;   // an absolute path, to its tbki_found_file
} tbki_finder;

// Adds each file once, in the order given, and a folder's in order of name. Only names count here.
bool tbki_find_files(tbki_finder *finder, const char *const *paths, size_t count, tbk_error *error);

// Adds one more as if it had been named. False if memory ran out.
bool tbki_finder_add(tbki_finder *finder, const char *path);

// Whether only its content can tell if it is wanted: other programs have .json, .xml and .tsx too.
bool tbki_found_is_doubtful(const tbki_found_file *file);

// Leaves `*document` null for a doubtful file that is not wanted. One that looks as if it were, and
// is damaged, fails as any other does.
bool tbki_found_load(const tbki_finder *finder, const tbki_found_file *file,
                     tbk_document **document, const tbk_options *options, tbk_error *error);

#endif
