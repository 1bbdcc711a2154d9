// Makes an output folder work alone: what its documents refer to is brought along, once, under
// distinct names inside it. Only tilesets, templates and pictures are, going by their content, and
// every other path still names the file that it named.
//
// Names depend on the order of calls, so one thread makes them all.
#ifndef TBKI_JOBS_BUNDLE_H
#define TBKI_JOBS_BUNDLE_H

#include "jobs/image/job.h"

// Start one as `{&job, .files.arena = &job.arena}`. What it brings joins the job's outputs.
typedef struct tbki_bundle {
    tbki_job *job;
    const char *root;      // the folder whose tree the output mirrors
    const char *prefix;    // or else what starts the names, which then lie side by side
    tbk_save_options save; // for tilesets and templates; by default each keeps its syntax
    tbki_table files;      // what has been met, by path or by content
} tbki_bundle;

// Says that the caller itself writes the file `path` as `name`, so that references follow it there.
bool tbki_bundle_expect(tbki_bundle *bundle, const char *path, const char *name, tbk_error *error);

// Moves a document to `name`, and brings its files. It is then ready to be added under that name.
bool tbki_bundle_move(tbki_bundle *bundle, tbk_document *document, const char *name,
                      tbk_error *error);

// Does that for one path of a document that stays where it is. `*inside` tells whether the path now
// names a file of the output.
bool tbki_bundle_bring(tbki_bundle *bundle, tbk_document *document, const char **path,
                       tbk_file_kind kind, const tbk_node *owner, bool *inside, tbk_error *error);

// Gives each picture that a document embeds a file beside `name`, since few engines read those.
bool tbki_bundle_unpack_images(tbki_bundle *bundle, tbk_document *document, const char *name,
                               tbk_error *error);

#endif
