// Converting one file.
#include "jobs/image/convert/conversion.h"

#include "base/output.h"
#include "base/path.h"
#include "jobs/depfile.h"
#include "jobs/image/spare.h"

#include <tilebake/arrays.h>
#include <tilebake/csv.h>
#include <tilebake/edit.h>
#include <tilebake/phaser.h>

bool tbki_conversion_start(tbki_conversion *work, tbki_open_outputs_fn *open, const char *output,
                           const tbk_convert_options *convert, const tbk_options *options,
                           tbk_error *error)
{
    *work = (tbki_conversion){.bundle = {&work->job, .files.arena = &work->job.arena}};
    if (convert) {
        work->asked = *convert;
    }
    return tbki_job_start(&work->job, open, output, options, error) &&
           (!work->asked.depfile || tbki_depfile_check_path(work->asked.depfile, options, error));
}

bool tbki_conversion_check(const tbki_conversion *work, const char *name)
{
    const tbk_convert_options *asked = &work->asked;
    bool compresses = asked->change_encoding && asked->encoding > TBK_ENCODING_BASE64;
    return asked->engine != TBK_ENGINE_PHASER ||
           (tbk_path_syntax(name) == TBK_SYNTAX_JSON && !compresses) ||
           tbki_fail(work->job.error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE,
                     "Phaser reads only JSON (.json or .tmj), and no compressed layers");
}

bool tbki_conversion_transform(const tbki_conversion *work, tbk_document *document,
                               tbk_error *error)
{
    const tbk_convert_options *asked = &work->asked;
    bool for_phaser = asked->engine == TBK_ENGINE_PHASER;
    tbk_map *map = document->map;
    if (!map) {
        return !for_phaser || tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(document->path),
                                        "Phaser reads only maps, with their tilesets inside");
    }
    bool ok =
        (!asked->detach_templates || tbk_map_detach_templates(map, error)) &&
        (!asked->embed_tilesets || tbk_map_embed_tilesets(map, error)) &&
        (!asked->resolve_types || tbk_map_resolve_types(map, work->job.options.project, error)) &&
        (!asked->finite || tbk_map_make_finite(map, error)) &&
        (!for_phaser || tbk_map_adapt_to_phaser(map, &work->job.options, error));
    if (ok && asked->change_encoding) {
        tbk_map_set_encoding(map, asked->encoding);
    }
    return ok;
}

bool tbki_conversion_unpack(tbki_conversion *work, tbk_document *document, const char *name,
                            tbk_error *error)
{
    bool has_made_pictures = work->asked.engine || document->syntax == TBK_SYNTAX_NONE;
    return !has_made_pictures || tbk_path_syntax(name) == TBK_SYNTAX_NONE ||
           tbki_bundle_unpack_images(&work->bundle, document, name, error);
}

bool tbki_conversion_add(const tbki_conversion *work, tbk_outputs *outputs, const char *name,
                         const tbk_document *document, tbk_error *error)
{
    const tbk_options *options = &work->job.options;
    bool is_csv = tbk_path_is_csv(name);
    bool is_tiled = !is_csv && !tbki_path_has_extension(name, ".h");
    if (is_tiled && document->map && tbk_path_syntax(name) == TBK_SYNTAX_NONE) {
        return tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(name),
                         "the name says no format: end it in .tmx, .tmj, .json, .csv or .h%s",
                         tbki_path_is_readable_image(name) ? "; `tilebake render` draws a map"
                                                           : "");
    }
    if (is_tiled) {
        tbk_save_options save = {.minify = work->asked.minify, .omit_hints = work->asked.engine};
        return tbk_outputs_add_document(outputs, name, document, &save, options, error);
    }
    if (!document->map) {
        return tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(document->path),
                         "only a map can become %s", is_csv ? "CSV" : "C arrays");
    }
    if (is_csv) {
        return tbk_outputs_add_csv(outputs, name, document->map, options, error);
    }
    tbki_arena scratch = tbki_arena_start(options);
    const char *path = tbki_path_join(&scratch, tbk_outputs_folder(outputs), name);
    bool ok = (path || tbki_fail_memory(error)) && tbki_spare_own_header(path, options, error) &&
              tbk_outputs_add_arrays(outputs, name, document->map, options, error);
    tbki_arena_free(&scratch);
    return ok;
}

bool tbki_conversion_write_depfile(const tbki_conversion *work, const char *const *outputs,
                                   size_t count)
{
    const char *target = work->asked.depfile_target;
    return !work->asked.depfile ||
           tbk_depfile_save(work->asked.depfile, target ? &target : outputs, target ? 1 : count,
                            &work->job.options, work->job.error);
}

static bool spare_own_work(tbki_conversion *work, const char *input, const char *output)
{
    tbki_job *job = &work->job;
    if (tbk_path_syntax(output) == TBK_SYNTAX_NONE) {
        return true;
    }
    const char *input_folder = tbki_path_folder(&job->arena, input);
    const char *advice = tbki_arena_format(
        &job->arena, "put the cells back with --like %s, or delete it first", output);
    if (!input_folder || !advice) {
        return tbki_fail_memory(job->error);
    }
    // Pictures are named after the output. Beside the input, such a name may be that of some art.
    if (tbki_is_same_file(input_folder, tbk_outputs_folder(job->outputs))) {
        tbki_job_spare_unless_rerun(job, tbki_path_name(output));
    }
    return !tbk_path_is_csv(input) || work->asked.csv.like ||
           tbki_spare_richer_map(output, advice, &job->options, job->error);
}

bool tbk_convert(const char *input, const char *output, const tbk_convert_options *convert,
                 const tbk_options *options, tbk_error *error)
{
    const char *name = tbki_path_name(output);
    tbki_conversion work;
    bool ok = tbki_conversion_start(&work, tbk_outputs_for_file, output, convert, options, error) &&
              tbki_conversion_check(&work, name) && spare_own_work(&work, input, output) &&
              tbki_outputs_allow_in_place(work.job.outputs, output, input, error) &&
              (!work.asked.csv.like ||
               tbki_outputs_allow_in_place(work.job.outputs, output, work.asked.csv.like, error));
    tbk_document *document = ok ? tbk_open(input, &work.asked.csv, &work.job.options, error) : NULL;
    ok = document && tbki_conversion_transform(&work, document, error) &&
         tbki_conversion_unpack(&work, document, name, error) &&
         tbki_conversion_add(&work, work.job.outputs, name, document, error) &&
         tbk_outputs_commit(work.job.outputs, error) &&
         tbki_conversion_write_depfile(&work, &output, 1);
    tbk_document_free(document);
    return tbki_job_finish(&work.job, ok);
}
