// Converting one file.
#include <tilebake/convert.h>

#include "base/options.h"
#include "base/path.h"

#include <tilebake/csv.h>
#include <tilebake/edit.h>

static bool transform(tbk_map *map, const tbk_convert_options *convert, const tbk_options *options,
                      tbk_error *error)
{
    if (convert->change_encoding) {
        tbk_map_set_encoding(map, convert->encoding);
    }
    return (!convert->detach_templates || tbk_map_detach_templates(map, error)) &&
           (!convert->embed_tilesets || tbk_map_embed_tilesets(map, error)) &&
           (!convert->resolve_types || tbk_map_resolve_types(map, options->project, error)) &&
           (!convert->finite || tbk_map_make_finite(map, error));
}

static bool add_output(tbk_outputs *outputs, const char *name, const tbk_document *document,
                       const tbk_convert_options *convert, const tbk_options *options,
                       tbk_error *error)
{
    if (!tbk_path_is_csv(name)) {
        return tbk_outputs_add_document(outputs, name, document,
                                        &(tbk_save_options){.minify = convert->minify}, options,
                                        error);
    }
    return document->map ? tbk_outputs_add_csv(outputs, name, document->map, options, error)
                         : tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(document->path),
                                     "only a map can become CSV");
}

bool tbk_convert(const char *input, const char *output, const tbk_convert_options *convert,
                 const tbk_options *options, tbk_error *error)
{
    convert = convert ? convert : &(const tbk_convert_options){0};
    tbk_options job = tbki_options(options);
    if (job.references == TBK_REFERENCES_REQUIRED) {
        job.references = TBK_REFERENCES_OPTIONAL;
    }
    // The cache is also how the output set knows the inputs.
    tbk_assets *own = job.assets ? NULL : tbk_assets_create(options, error);
    job.assets = own ? own : job.assets;

    tbk_document *document = job.assets ? tbk_open(input, &convert->csv, &job, error) : NULL;
    bool ok = document && (!document->map || transform(document->map, convert, &job, error));
    tbk_outputs *outputs = ok ? tbk_outputs_for_file(output, &job, error) : NULL;
    ok = outputs && add_output(outputs, tbki_path_name(output), document, convert, &job, error) &&
         tbk_outputs_commit(outputs, error);
    tbk_outputs_free(outputs);
    tbk_document_free(document);
    tbk_assets_free(own);
    return ok;
}
