// The steps that converting one file and converting many have in common.
#ifndef TBKI_JOBS_IMAGE_CONVERT_CONVERSION_H
#define TBKI_JOBS_IMAGE_CONVERT_CONVERSION_H

#include "jobs/image/bundle.h"

#include <tilebake/convert.h>

// It must not move once it has started.
typedef struct tbki_conversion {
    tbki_job job;
    tbki_bundle bundle;
    tbk_convert_options asked;
} tbki_conversion;

// As tbki_job_start. Finish its job even after a failure.
bool tbki_conversion_start(tbki_conversion *work, tbki_open_outputs_fn *open, const char *output,
                           const tbk_convert_options *convert, const tbk_options *options,
                           tbk_error *error);

// Fails if what was asked for cannot go into a file of such a name.
bool tbki_conversion_check(const tbki_conversion *work, const char *name);

bool tbki_conversion_transform(const tbki_conversion *work, tbk_document *document,
                               tbk_error *error);

// Turns the pictures that tilebake has made for a document into files.
bool tbki_conversion_unpack(tbki_conversion *work, tbk_document *document, const char *name,
                            tbk_error *error);

// Adds the document in the format that `name` says.
bool tbki_conversion_add(const tbki_conversion *work, tbk_outputs *outputs, const char *name,
                         const tbk_document *document, tbk_error *error);

// Writes the depfile, if one was asked for.
bool tbki_conversion_write_depfile(const tbki_conversion *work, const char *const *outputs,
                                   size_t count);

#endif
