// The parts of the pack job.
#ifndef TBKI_JOBS_IMAGE_PACK_PACKER_H
#define TBKI_JOBS_IMAGE_PACK_PACKER_H

#include "atlas/packing.h"
#include "jobs/image/bundle.h"

#include <stdatomic.h>

typedef struct tbki_packer {
    tbki_job job;
    tbki_packing packing;
    size_t count; // of inputs, which are all maps or all pictures
    const char **paths;
    const char **names; // a map's in the output folder, or a picture's in the descriptors
    tbk_map **maps;     // null for pictures
    tbki_bundle bundle;
    tbki_table left_out; // the files that were warned of
} tbki_packer;

// ---- inputs.c

// Finds the maps and loads them, or else finds the pictures, and names them.
bool tbki_packer_find_inputs(tbki_packer *packer, const char *const *inputs, size_t count);

// ---- leftovers.c

// Lets the job replace no file in a folder that nothing has been packed into: those are originals.
bool tbki_packer_spare_unless_rerun(tbki_packer *packer);

// Warns of the maps that an earlier id table of this name lists, and that this run leaves behind.
bool tbki_packer_warn_of_leftovers(tbki_packer *packer, const char *table_name);

// ---- references.c

// Copies the pictures of a document's image layers and file properties to the output folder, and
// points it at those copies and at the packed maps.
bool tbki_packer_bring_files(tbki_packer *packer, tbk_document *document, tbk_node *root);

// ---- verify.c

// Options whose files are the outputs that are not committed yet, and no others.
typedef struct tbki_waiting_files {
    tbki_table places; // an output's absolute path, to the file that holds its bytes
    tbk_options disk, options;
    atomic_bool out_of_memory; // which a file source can only give as a missing file
} tbki_waiting_files;

// Stop even if starting has failed.
bool tbki_packer_serve_outputs(tbki_packer *packer, tbki_waiting_files *waiting);
bool tbki_packer_stop_serving(tbki_packer *packer, tbki_waiting_files *waiting);

// Compares the pictures of each input and of its output: the file if it is `written`, or else the
// map in memory.
bool tbki_packer_verify(tbki_packer *packer, bool written);

#endif
