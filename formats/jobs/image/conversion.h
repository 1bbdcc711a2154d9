// The steps that converting one file and converting many have in common.
#ifndef TBKI_JOBS_CONVERSION_H
#define TBKI_JOBS_CONVERSION_H

#include "jobs/image/bundle.h"

#include <tilebake/convert.h>

typedef struct tbki_conversion {
    tbk_convert_options asked;
    tbk_options options; // with assets, and lenient about references
    tbk_assets *own_assets;
} tbki_conversion;

// `output` is a name with the outputs' extension. Free the conversion even after a failure.
bool tbki_conversion_start(tbki_conversion *job, const char *output,
                           const tbk_convert_options *convert, const tbk_options *options,
                           tbk_error *error);
void tbki_conversion_free(tbki_conversion *job);

bool tbki_conversion_transform(const tbki_conversion *job, tbk_document *document,
                               tbk_error *error);

// Turns the pictures that tilebake has made for a document into files.
bool tbki_conversion_unpack(const tbki_conversion *job, tbki_bundle *bundle, tbk_document *document,
                            const char *name, tbk_error *error);

// Adds the document in the format that `name` says.
bool tbki_conversion_add(const tbki_conversion *job, tbk_outputs *outputs, const char *name,
                         const tbk_document *document, tbk_error *error);

// Writes the depfile, if one was asked for.
bool tbki_conversion_finish(const tbki_conversion *job, const char *const *outputs, size_t count,
                            tbk_error *error);

#endif
