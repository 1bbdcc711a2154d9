// Makes an output folder work alone: what its documents refer to is brought along, once, under
// distinct names inside it. Only tilesets, templates and pictures are, going by their content, and
// every other path still names the file that it named.
//
// Names depend on the order of calls, so one thread makes them all.
#ifndef TBKI_JOBS_BUNDLE_H
#define TBKI_JOBS_BUNDLE_H

#include "base/names.h"

#include <tilebake/files.h>

typedef struct tbki_bundle {
    tbk_outputs *outputs;  // receives what is brought
    const char *root;      // the folder whose tree the output mirrors
    tbk_save_options save; // for tilesets and templates; by default each keeps its syntax
    const tbk_options *options;
    tbki_arena arena;
    tbki_namer names; // the caller takes its own outputs' names here first
    tbki_table files; // what has been met, by path or by content
} tbki_bundle;

// `options`, with its assets, must outlast the bundle. The caller then sets `root` and `save`.
void tbki_bundle_start(tbki_bundle *bundle, tbk_outputs *outputs, const tbk_options *options);
void tbki_bundle_free(tbki_bundle *bundle);

// Says that the caller itself writes the file `path` as `name`, so that references follow it there.
bool tbki_bundle_expect(tbki_bundle *bundle, const char *path, const char *name, tbk_error *error);

// Moves a document to `name`, and brings its files. It is then ready to be added under that name.
bool tbki_bundle_move(tbki_bundle *bundle, tbk_document *document, const char *name,
                      tbk_error *error);

// Gives each picture that a document embeds a file beside `name`, since few engines read those.
bool tbki_bundle_unpack_images(tbki_bundle *bundle, tbk_document *document, const char *name,
                               tbk_error *error);

#endif
