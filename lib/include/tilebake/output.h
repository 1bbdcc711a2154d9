// Where writers send their bytes: a sink, or a set of files that appear whole or not at all.
#ifndef TILEBAKE_OUTPUT_H
#define TILEBAKE_OUTPUT_H

#include <tilebake/options.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tbk_sink {
    bool (*write)(void *user, const void *bytes, size_t size, tbk_error *error);
    void *user;
} tbk_sink;

// Files that are written under temporary names and renamed together. A set keeps names inside its
// folder, refuses two that differ by letter case at most, never replaces a file that was read
// through `options->assets`, and leaves a file untouched if its bytes would not change.
// Several threads may add files at once.
typedef struct tbk_outputs tbk_outputs;

// A set in `folder`, which is created when it is needed.
tbk_outputs *tbk_outputs_in_folder(const char *folder, const tbk_options *options,
                                   tbk_error *error);

// A set in the folder of `path`.
tbk_outputs *tbk_outputs_for_file(const char *path, const tbk_options *options, tbk_error *error);

// A set that shares `parent`'s folder and taken names, but commits or fails on its own. Free it
// before its parent.
tbk_outputs *tbk_outputs_branch(tbk_outputs *parent, tbk_error *error);

// Lets the file `name` replace an input, for a job that was asked to work in place.
bool tbk_outputs_allow_replacing(tbk_outputs *outputs, const char *name, tbk_error *error);

const char *tbk_outputs_folder(const tbk_outputs *outputs);

// Writes a file's whole content to `sink`. `path` is where that file will lie.
typedef bool tbk_produce_fn(void *user, const char *path, tbk_sink sink, tbk_error *error);

// Adds the file `name`, which is relative to the set's folder and may lie in a subfolder.
bool tbk_outputs_add(tbk_outputs *outputs, const char *name, tbk_produce_fn *produce, void *user,
                     tbk_error *error);
bool tbk_outputs_add_bytes(tbk_outputs *outputs, const char *name, tbk_bytes bytes,
                           tbk_error *error);

// Gives the added files their real names.
bool tbk_outputs_commit(tbk_outputs *outputs, tbk_error *error);

// Deletes whatever was added and not committed.
void tbk_outputs_free(tbk_outputs *outputs);

// Writes the one file `path` through a set of its own. It may replace an input.
bool tbk_output_file(const char *path, tbk_produce_fn *produce, void *user,
                     const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
