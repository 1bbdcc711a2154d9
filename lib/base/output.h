// What the library alone does with a set of outputs.
#ifndef TBKI_BASE_OUTPUT_H
#define TBKI_BASE_OUTPUT_H

#include <tilebake/output.h>

// Calls `visit` for each file that was added and not yet committed, with the path that it will have
// and the `place` where its bytes can be read until then.
void tbki_outputs_each_waiting(tbk_outputs *outputs,
                               void (*visit)(void *user, const char *path, const char *place),
                               void *user);

// Lets the file `output` of a set from tbk_outputs_for_file replace `input`, if they are one file.
// What `input` refers to stays protected: a map often shares its name with a sheet or tileset.
bool tbki_outputs_allow_in_place(tbk_outputs *outputs, const char *output, const char *input,
                                 tbk_error *error);

#define TBKI_CHOOSE_OR_DELETE "choose another output, or delete it first"

// Makes the set and its branches replace no file that is there, for a job that sees no trace of an
// earlier run: what is in the way of a name that it has made up is then somebody's own. `advice`
// ends the message, and must outlive the set.
void tbki_outputs_spare_existing(tbk_outputs *outputs, const char *advice);

// As tbk_output_file, for a file that is no new version of an input, and so never replaces one.
bool tbki_output_derived_file(const char *path, tbk_produce_fn *produce, void *user,
                              const tbk_options *options, tbk_error *error);

#endif
