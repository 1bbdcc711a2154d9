// What the jobs that write through a set of outputs have in common.
#ifndef TBKI_JOBS_IMAGE_JOB_H
#define TBKI_JOBS_IMAGE_JOB_H

#include "base/file.h"
#include "base/names.h"

#include <tilebake/files.h>
#include <tilebake/image.h>

// It must not move once it has started.
typedef struct tbki_job {
    tbk_options options; // with assets, which is how the outputs know the inputs
    tbk_assets *own_assets;
    tbki_arena arena;
    tbki_namer namer;
    tbk_outputs *outputs;
    tbk_error *error;
} tbki_job;

// tbk_outputs_in_folder or tbk_outputs_for_file.
typedef tbk_outputs *tbki_open_outputs_fn(const char *, const tbk_options *, tbk_error *);

// Finish it even after a failure.
bool tbki_job_start(tbki_job *job, tbki_open_outputs_fn *open, const char *output,
                    const tbk_options *options, tbk_error *error);

// Commits the outputs if `ok`, frees the job, and returns whether all went well.
bool tbki_job_finish(tbki_job *job, bool ok);

// Where the output `name` will lie. Null if memory ran out or `name` is null.
const char *tbki_job_path(tbki_job *job, const char *name);

// The names in the output folder, which has none if it does not exist yet.
bool tbki_job_list_folder(tbki_job *job, tbki_names *names);

// Lets the job replace no file, unless the output `name` shows that it has run here before. A null
// name is a sign that memory ran out, which fails the job when it finishes.
void tbki_job_spare_unless_rerun(tbki_job *job, const char *name);

// Each takes a null name as a sign that memory ran out.
bool tbki_job_add_image(tbki_job *job, const char *name, const tbk_image *image);
bool tbki_job_add_document(tbki_job *job, const char *name, const tbk_document *document);

// The options for each of `tasks` that run in parallel, which share the threads.
tbk_options tbki_job_task_options(const tbki_job *job, size_t tasks);

// Says of an error that names no file that it is about `path`, and returns false.
bool tbki_job_blame(const tbki_job *job, const char *path);

#endif
