#include "jobs/image/job.h"

#include "base/assets.h"
#include "base/options.h"
#include "base/output.h"
#include "base/path.h"

#include <stdio.h>
#include <string.h>

// Paths that lead out of a folder and back into it hold only if no link lies on the way.
static const char *without_linked_folders(tbki_arena *arena, const char *output, bool is_folder)
{
    const char *folder = is_folder ? output : tbki_path_folder(arena, output);
    const char *absolute = tbki_path_absolute(arena, folder);
    const char *real = tbki_real_path(arena, absolute);
    if (!real || strcmp(real, absolute) == 0) {
        return real ? output : NULL;
    }
    return is_folder ? real : tbki_path_join(arena, real, tbki_path_name(output));
}

bool tbki_job_start(tbki_job *job, tbki_open_outputs_fn *open, const char *output,
                    const tbk_options *options, tbk_error *error)
{
    *job = (tbki_job){.options = tbki_options(options),
                      .arena = tbki_arena_start(options),
                      .namer.taken.arena = &job->arena,
                      .error = error};
    // A tileset that is missing matters only once one of its tiles is needed.
    job->options.references = TBK_REFERENCES_OPTIONAL;
    if (!tbki_assets_ensure(&job->options, &job->own_assets, error)) {
        return false;
    }
    output = without_linked_folders(&job->arena, output, open == tbk_outputs_in_folder);
    if (!output) {
        return tbki_fail_memory(error);
    }
    job->outputs = open(output, &job->options, error);
    return job->outputs;
}

bool tbki_job_finish(tbki_job *job, bool ok)
{
    ok = ok && (!job->arena.failed || tbki_fail_memory(job->error)) &&
         tbk_outputs_commit(job->outputs, job->error);
    tbk_outputs_free(job->outputs);
    tbk_assets_free(job->own_assets);
    tbki_arena_free(&job->arena);
    return ok;
}

const char *tbki_job_path(tbki_job *job, const char *name)
{
    return tbki_path_join(&job->arena, tbk_outputs_folder(job->outputs), name);
}

bool tbki_job_list_folder(tbki_job *job, tbki_names *names)
{
    const char *folder = tbk_outputs_folder(job->outputs);
    *names = (tbki_names){0};
    return tbki_file_stat(folder).type != TBKI_FOLDER ||
           tbki_folder_list(&job->arena, folder, names, job->error);
}

void tbki_job_spare_unless_rerun(tbki_job *job, const char *name)
{
    const char *path = tbki_job_path(job, name);
    if (!path || tbki_file_stat(path).type == TBKI_MISSING) {
        tbki_outputs_spare_existing(job->outputs, TBKI_CHOOSE_OR_DELETE);
    }
}

bool tbki_job_add_image(tbki_job *job, const char *name, const tbk_image *image)
{
    return name ? tbk_outputs_add_image(job->outputs, name, image, &job->options, job->error)
                : tbki_fail_memory(job->error);
}

bool tbki_job_add_document(tbki_job *job, const char *name, const tbk_document *document)
{
    return name ? tbk_outputs_add_document(job->outputs, name, document, NULL, &job->options,
                                           job->error)
                : tbki_fail_memory(job->error);
}

tbk_options tbki_job_task_options(const tbki_job *job, size_t tasks)
{
    tbk_options options = job->options;
    if (tasks > 1) {
        options.threads = (unsigned)((options.threads + tasks - 1) / tasks);
        options.listener.progress = NULL;
    }
    return options;
}

bool tbki_job_blame(const tbki_job *job, const char *path)
{
    if (job->error && !job->error->file[0]) {
        snprintf(job->error->file, sizeof job->error->file, "%s", path);
    }
    return false;
}
