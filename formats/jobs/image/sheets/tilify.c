#include <tilebake/sheets.h>

#include "base/output.h"
#include "base/path.h"
#include "jobs/image/job.h"
#include "jobs/image/spare.h"

static bool write_map(tbki_job *job, const tbk_image *picture, const char *output,
                      const tbk_tilify_options *tilify, size_t *tile_count)
{
    const char *stem = tbki_path_stem(&job->arena, output);
    const char *sheet_name = stem ? tbki_arena_format(&job->arena, "%s-tiles.png", stem) : NULL;
    if (!sheet_name) {
        return tbki_fail_memory(job->error);
    }
    if (!tbki_spare_richer_map(output, TBKI_CHOOSE_OR_DELETE, &job->options, job->error)) {
        return false;
    }
    tbki_job_spare_unless_rerun(job, tbki_path_name(output));
    tbk_tilified result;
    bool ok = tbk_tilify(picture, tilify, output, sheet_name, &result, &job->options, job->error) &&
              tbki_job_add_document(job, tbki_path_name(output), result.map->document) &&
              (!result.sheet || tbki_job_add_image(job, sheet_name, result.sheet));
    if (tile_count) {
        *tile_count = result.tile_count;
    }
    tbk_map_free(result.map);
    tbk_image_free(result.sheet);
    return ok;
}

bool tbk_tilify_file(const char *input, const char *output, const tbk_tilify_options *tilify,
                     size_t *tile_count, const tbk_options *options, tbk_error *error)
{
    tbki_job job;
    tbk_image *picture = tbki_job_start(&job, tbk_outputs_for_file, output, options, error)
                             ? tbk_image_load(input, &job.options, error)
                             : NULL;
    bool ok = picture &&
              (write_map(&job, picture, output, tilify, tile_count) || tbki_job_blame(&job, input));
    if (ok && (picture->width % tilify->tile_width || picture->height % tilify->tile_height)) {
        tbki_warn(options, tbki_in_file(input),
                  "%dx%d is not a whole number of tiles, so the last ones are partly transparent",
                  picture->width, picture->height);
    }
    tbk_image_free(picture);
    return tbki_job_finish(&job, ok);
}
