// Converting one file.
#include "jobs/image/conversion.h"

#include "base/options.h"
#include "base/path.h"

#include <tilebake/arrays.h>
#include <tilebake/csv.h>
#include <tilebake/depfile.h>
#include <tilebake/edit.h>
#include <tilebake/phaser.h>

bool tbki_conversion_start(tbki_conversion *job, const char *output,
                           const tbk_convert_options *convert, const tbk_options *options,
                           tbk_error *error)
{
    *job = (tbki_conversion){.options = tbki_options(options)};
    if (convert) {
        job->asked = *convert;
    }
    if (job->asked.engine == TBK_ENGINE_PHASER) {
        if (tbk_path_syntax(output) != TBK_SYNTAX_JSON) {
            return tbki_fail(error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE,
                             "Phaser reads JSON, so the output must end in .json or .tmj");
        }
        if (job->asked.change_encoding && job->asked.encoding > TBK_ENCODING_BASE64) {
            return tbki_fail(error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE,
                             "Phaser reads no compressed layers");
        }
    }
    if (job->options.references == TBK_REFERENCES_REQUIRED) {
        job->options.references = TBK_REFERENCES_OPTIONAL;
    }
    // The cache is also how the output set knows the inputs.
    if (!job->options.assets) {
        job->options.assets = job->own_assets = tbk_assets_create(options, error);
    }
    return job->options.assets != NULL;
}

void tbki_conversion_free(tbki_conversion *job)
{
    tbk_assets_free(job->own_assets);
}

bool tbki_conversion_transform(const tbki_conversion *job, tbk_document *document, tbk_error *error)
{
    const tbk_convert_options *asked = &job->asked;
    bool for_phaser = asked->engine == TBK_ENGINE_PHASER;
    tbk_map *map = document->map;
    if (!map) {
        return !for_phaser || tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(document->path),
                                        "Phaser reads only maps, with their tilesets inside");
    }
    bool ok = (!asked->detach_templates || tbk_map_detach_templates(map, error)) &&
              (!asked->embed_tilesets || tbk_map_embed_tilesets(map, error)) &&
              (!asked->resolve_types || tbk_map_resolve_types(map, job->options.project, error)) &&
              (!asked->finite || tbk_map_make_finite(map, error)) &&
              (!for_phaser || tbk_map_adapt_to_phaser(map, &job->options, error));
    if (ok && asked->change_encoding) {
        tbk_map_set_encoding(map, asked->encoding);
    }
    return ok;
}

bool tbki_conversion_unpack(const tbki_conversion *job, tbki_bundle *bundle, tbk_document *document,
                            const char *name, tbk_error *error)
{
    bool has_made_pictures = job->asked.engine || document->syntax == TBK_SYNTAX_NONE;
    return !has_made_pictures || tbk_path_syntax(name) == TBK_SYNTAX_NONE ||
           tbki_bundle_unpack_images(bundle, document, name, error);
}

bool tbki_conversion_add(const tbki_conversion *job, tbk_outputs *outputs, const char *name,
                         const tbk_document *document, tbk_error *error)
{
    bool is_csv = tbk_path_is_csv(name);
    if (!is_csv && !tbki_path_has_extension(name, ".h")) {
        tbk_save_options save = {.minify = job->asked.minify, .omit_hints = job->asked.engine};
        return tbk_outputs_add_document(outputs, name, document, &save, &job->options, error);
    }
    if (!document->map) {
        return tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(document->path),
                         "only a map can become %s", is_csv ? "CSV" : "C arrays");
    }
    return (is_csv ? tbk_outputs_add_csv : tbk_outputs_add_arrays)(outputs, name, document->map,
                                                                   &job->options, error);
}

bool tbki_conversion_finish(const tbki_conversion *job, const char *const *outputs, size_t count,
                            tbk_error *error)
{
    const char *target = job->asked.depfile_target;
    return !job->asked.depfile || tbk_depfile_save(job->asked.depfile, target ? &target : outputs,
                                                   target ? 1 : count, &job->options, error);
}

static bool save(const tbki_conversion *job, tbk_document *document, const char *output,
                 tbk_error *error)
{
    const char *name = tbki_path_name(output);
    tbk_outputs *outputs = tbk_outputs_for_file(output, &job->options, error);
    tbki_bundle bundle;
    tbki_bundle_start(&bundle, outputs, &job->options);
    bool ok = outputs && tbki_conversion_unpack(job, &bundle, document, name, error) &&
              tbki_conversion_add(job, outputs, name, document, error) &&
              tbk_outputs_commit(outputs, error);
    tbki_bundle_free(&bundle);
    tbk_outputs_free(outputs);
    return ok;
}

bool tbk_convert(const char *input, const char *output, const tbk_convert_options *convert,
                 const tbk_options *options, tbk_error *error)
{
    tbki_conversion job;
    tbk_document *document = tbki_conversion_start(&job, output, convert, options, error)
                                 ? tbk_open(input, &job.asked.csv, &job.options, error)
                                 : NULL;
    bool ok = document && tbki_conversion_transform(&job, document, error) &&
              save(&job, document, output, error) &&
              tbki_conversion_finish(&job, &output, 1, error);
    tbk_document_free(document);
    tbki_conversion_free(&job);
    return ok;
}
