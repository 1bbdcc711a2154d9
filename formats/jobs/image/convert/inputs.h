// The files that a batch converts, from the files and folders that it was given.
#ifndef TBKI_JOBS_IMAGE_CONVERT_INPUTS_H
#define TBKI_JOBS_IMAGE_CONVERT_INPUTS_H

#include "base/file.h"

#include <tilebake/convert.h>

typedef struct tbki_inputs {
    const char *root;   // the deepest folder that holds them all
    const char **paths; // each file once, in the order given, and a folder's in order of name
    const char **names; // the same, as seen from the root
    size_t count;
} tbki_inputs;

// Notes the files and folders in `options->assets`, so that no output can replace one unread.
// Folders give their maps and LDtk projects, and their files of the kind `also_wanted`.
bool tbki_inputs_find(tbki_inputs *inputs, tbki_arena *arena, const tbk_batch *batch,
                      tbk_file_kind also_wanted, bool wants_csv, const tbk_options *options,
                      tbk_error *error);

#endif
