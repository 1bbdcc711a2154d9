// A file that is written beside its target under a temporary name, and then takes its place.
#ifndef TBKI_BASE_STAGED_H
#define TBKI_BASE_STAGED_H

#include "base/memory.h"

#include <tilebake/output.h>

typedef struct tbki_staged {
    const char *path;   // as messages name it
    const char *target; // with links followed
    char *temporary;    // null while there is none, as when the target has these bytes already
} tbki_staged;

// Writes the content. The caller has set `path` and `target`, and `temporary` is in the arena.
bool tbki_staged_write(tbki_staged *file, tbki_arena *arena, tbk_produce_fn *produce, void *user,
                       const tbk_options *options, tbk_error *error);
bool tbki_staged_commit(tbki_staged *file, tbk_error *error);
void tbki_staged_discard(tbki_staged *file);

// Creates a folder and those above it, and appends the paths of the new ones to `created`.
bool tbki_make_folders(tbki_arena *arena, const char *folder, tbki_buffer *created,
                       tbk_error *error);

// Removes those of the `created` folders that are empty.
void tbki_remove_empty_folders(const tbki_buffer *created);

#endif
