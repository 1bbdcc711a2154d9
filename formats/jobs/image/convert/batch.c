// Converting many files into one folder.
//
// Inputs are read and written on all threads, a wave at a time. Between the two, one thread names
// what they refer to, in their order, so that the result never depends on timing. Nothing gets its
// real name until every input is read, since an output may not replace one.
#include "jobs/image/convert/conversion.h"

#include "base/options.h"
#include "base/path.h"
#include "base/thread.h"
#include "jobs/image/convert/inputs.h"

#include <string.h>
#include <tilebake/csv.h>
#include <tilebake/edit.h>
#include <tilebake/ldtk.h>

enum { WAVE_FILES_A_THREAD = 16, WAVE_BYTES = 4 << 20 };

typedef struct piece {
    tbk_document *document;
    const char *name;
} piece;

typedef struct input {
    const char *path;
    const char *name; // of its output; of an LDtk project, the folder for its outputs
    bool is_ldtk;
    tbk_ldtk *project;
    piece single;
    piece *pieces; // `single`, or the project's levels
    size_t piece_count;
    tbk_outputs *outputs;
    bool failed;
    tbk_error error;
} input;

typedef struct batch_job {
    const tbk_batch *batch;
    tbki_conversion *work; // its options are those for one input
    tbki_arena *arena;
    tbk_options options;
    const char *extension;
    tbk_file_kind output_kind; // as far as the extension says
    bool brings_files;
    input *inputs, *wave;
    size_t count;
    tbki_buffer targets; // the paths of the inputs' own outputs
} batch_job;

static void add_target(batch_job *job, const char *name)
{
    const char *path = tbki_path_join(job->arena, job->batch->folder, name);
    tbki_buffer_append(&job->targets, &path, sizeof path);
}

// ---- Names

static const char *output_name(batch_job *job, const char *name, bool is_ldtk)
{
    if (is_ldtk) {
        return job->count == 1 ? tbki_path_folder(job->arena, name)
                               : tbki_path_with_extension(job->arena, name, "");
    }
    const char *asked = tbki_path_with_extension(job->arena, name, job->extension);
    tbk_file_kind kind = tbk_path_kind(name);
    if (!asked || !job->brings_files || kind == TBK_FILE_OTHER ||
        (kind == TBK_FILE_MAP && tbk_path_kind(asked) == TBK_FILE_OTHER)) {
        return asked;
    }
    return tbki_path_with_extension(job->arena, name,
                                    tbk_file_extension(kind, tbk_path_syntax(asked)));
}

static void refuse_clash(input *file, const input *other)
{
    file->failed = !tbki_fail(&file->error, TBK_ERROR_ARGUMENT, tbki_in_file(file->path),
                              "this and %s would both become %s; name only one of them",
                              other->path, file->name);
}

// `owners` leads from a name in lower case to the input that has it.
static bool claim_name(batch_job *job, tbki_table *owners, input *file, tbk_error *error)
{
    tbki_entry *owner = tbki_table_put_text(owners, tbki_folded(job->arena, file->name));
    if (!owner) {
        return tbki_fail_memory(error);
    }
    if (owner->pointer) {
        refuse_clash(file, owner->pointer);
        refuse_clash(owner->pointer, file);
        return true;
    }
    owner->pointer = file;
    return tbki_namer_take(&job->work->job.namer, file->name, "") || tbki_fail_memory(error);
}

static bool name_inputs(batch_job *job, const tbki_inputs *found, tbk_error *error)
{
    tbki_table owners = {.arena = job->arena};
    bool ok = true;
    for (size_t i = 0; ok && i < job->count; i++) {
        input *file = &job->inputs[i];
        file->path = found->paths[i];
        file->is_ldtk = tbk_file_is_ldtk(file->path, &job->options);
        file->name = output_name(job, found->names[i], file->is_ldtk);
        ok = claim_name(job, &owners, file, error) &&
             (file->outputs = tbk_outputs_branch(job->work->job.outputs, error));
    }
    for (size_t i = 0; ok && i < job->count; i++) {
        const input *file = &job->inputs[i];
        if (!file->is_ldtk && !file->failed) {
            add_target(job, file->name);
            ok = tbki_bundle_expect(&job->work->bundle, file->path, file->name, error);
        }
    }
    return ok;
}

// ---- LDtk

typedef struct world_request {
    const batch_job *job;
    const tbk_ldtk_world *world;
} world_request;

static bool produce_world(void *user, const char *path, tbk_sink sink, tbk_error *error)
{
    (void)path;
    const world_request *asked = user;
    return tbk_ldtk_write_world(asked->world, asked->job->extension, sink, &asked->job->options,
                                error);
}

// The world's file names the maps, so none of these names can give way to another.
static const char *take_exactly(batch_job *job, input *file, const char *folder, const char *stem,
                                const char *extension)
{
    const char *path = tbki_path_join(job->arena, folder, stem);
    const char *name = tbki_namer_take(&job->work->job.namer, path, extension);
    if (!name) {
        tbki_fail_memory(&file->error);
    } else if (strlen(name) != strlen(path) + strlen(extension)) {
        tbki_fail(&file->error, TBK_ERROR_ARGUMENT, tbki_in_file(file->path),
                  "this and another input would both give %s%s", path, extension);
        return NULL;
    }
    return name;
}

static bool name_world(batch_job *job, input *file, const tbk_ldtk_world *world)
{
    const char *folder = file->project->world_count > 1
                             ? tbki_path_join(job->arena, file->name, world->name)
                             : file->name;
    for (size_t i = 0; i < world->level_count; i++) {
        const tbk_ldtk_level *level = &world->levels[i];
        const char *name = take_exactly(job, file, folder, level->name, job->extension);
        if (!name) {
            return false;
        }
        file->pieces[file->piece_count++] = (piece){level->map->document, name};
        add_target(job, name);
    }
    if (!job->brings_files) {
        return true;
    }
    const char *name = take_exactly(job, file, folder, world->name, ".world");
    return name && tbk_outputs_add(file->outputs, name, produce_world, &(world_request){job, world},
                                   &file->error);
}

static bool name_levels(batch_job *job, input *file)
{
    const tbk_ldtk *project = file->project;
    size_t count = 0;
    for (size_t i = 0; i < project->world_count; i++) {
        count += project->worlds[i].level_count;
    }
    file->pieces = tbki_arena_alloc(job->arena, count, sizeof *file->pieces);
    bool ok = file->pieces || tbki_fail_memory(&file->error);
    for (size_t i = 0; ok && i < project->world_count; i++) {
        ok = name_world(job, file, &project->worlds[i]);
    }
    return ok;
}

static bool read_project(const tbki_conversion *conversion, input *file)
{
    tbk_ldtk *project = file->project =
        tbk_ldtk_load(file->path, &conversion->job.options, &file->error);
    bool ok = project != NULL;
    for (size_t i = 0; ok && i < project->world_count; i++) {
        const tbk_ldtk_world *world = &project->worlds[i];
        for (size_t j = 0; ok && j < world->level_count; j++) {
            ok =
                tbki_conversion_transform(conversion, world->levels[j].map->document, &file->error);
        }
    }
    return ok;
}

// ---- An input's three steps

static bool read_document(const tbki_conversion *conversion, input *file)
{
    const tbk_csv_context *csv = tbk_path_is_csv(file->path) ? &conversion->asked.csv : NULL;
    file->single =
        (piece){tbk_open(file->path, csv, &conversion->job.options, &file->error), file->name};
    file->pieces = &file->single;
    file->piece_count = 1;
    return file->single.document &&
           tbki_conversion_transform(conversion, file->single.document, &file->error);
}

static bool read_input(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    batch_job *job = user;
    input *file = &job->wave[index];
    file->failed = file->failed || !(file->is_ldtk ? read_project : read_document)(job->work, file);
    return tbki_keep_going(&job->options, error);
}

static bool place_input(batch_job *job, input *file)
{
    bool ok = !file->is_ldtk || name_levels(job, file);
    for (size_t i = 0; ok && job->brings_files && i < file->piece_count; i++) {
        const piece *part = &file->pieces[i];
        ok = tbki_bundle_move(&job->work->bundle, part->document, part->name, &file->error) &&
             tbki_conversion_unpack(job->work, part->document, part->name, &file->error);
    }
    return ok;
}

static bool write_input(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    batch_job *job = user;
    input *file = &job->wave[index];
    for (size_t i = 0; !file->failed && i < file->piece_count; i++) {
        file->failed = !tbki_conversion_add(job->work, file->outputs, file->pieces[i].name,
                                            file->pieces[i].document, &file->error);
    }
    tbk_document_free(file->single.document);
    file->single.document = NULL;
    return tbki_keep_going(&job->options, error);
}

// ---- The batch

// Enough small files to keep every thread busy, and no more large ones than there are threads.
static size_t wave_size(const batch_job *job, size_t done)
{
    size_t threads = tbki_worker_count(&job->options, job->count);
    size_t size = 1;
    uint64_t bytes = tbki_file_stat(job->inputs[done].path).size;
    for (; done + size < job->count && size < threads * WAVE_FILES_A_THREAD; size++) {
        bytes += tbki_file_stat(job->inputs[done + size].path).size;
        if (size >= threads && bytes > WAVE_BYTES) {
            break;
        }
    }
    return size;
}

static bool convert_all(batch_job *job, tbk_error *error)
{
    for (size_t done = 0; done < job->count;) {
        size_t size = wave_size(job, done);
        job->wave = &job->inputs[done];
        job->work->job.options.threads = (unsigned)(job->options.threads / size);
        if (!tbki_parallel(&job->options, size, read_input, job, error)) {
            return false;
        }
        for (input *file = job->wave; file < job->wave + size; file++) {
            file->failed = file->failed || !place_input(job, file);
        }
        if (!tbki_parallel(&job->options, size, write_input, job, error)) {
            return false;
        }
        done += size;
        tbki_progress(&job->options, done, job->count);
    }
    return !(job->arena->failed || job->targets.failed) || tbki_fail_memory(error);
}

static bool commit_all(batch_job *job, tbk_error *error)
{
    // The shared files come first, so that no map arrives without them.
    if (!tbk_outputs_commit(job->work->job.outputs, error)) {
        return false;
    }
    size_t failures = 0;
    for (input *file = job->inputs; file < job->inputs + job->count; file++) {
        if (!file->failed && tbk_outputs_commit(file->outputs, &file->error)) {
            continue;
        }
        if (!tbki_keep_going(&job->options, error)) {
            return false;
        }
        failures++;
        if (job->batch->failed) {
            job->batch->failed(job->batch->user, file->path, &file->error);
        }
    }
    return failures == 0 ||
           tbki_fail(error, TBK_ERROR_INVALID, TBKI_NOWHERE, "%zu of %zu %s could not be converted",
                     failures, job->count, job->count == 1 ? "file" : "files");
}

static bool choose_format(batch_job *job, tbk_error *error)
{
    const char *extension = job->batch->extension;
    const char *name =
        tbki_arena_format(job->arena, "output.%s", extension + (extension[0] == '.'));
    if (!name) {
        return tbki_fail_memory(error);
    }
    job->extension = name + strlen("output");
    job->output_kind = tbk_path_kind(name);
    job->brings_files = tbk_path_syntax(name) != TBK_SYNTAX_NONE;
    job->work->bundle.save = (tbk_save_options){tbk_path_syntax(name), job->work->asked.minify};
    if (job->extension != tbki_path_extension(name) ||
        !(job->brings_files || tbk_path_is_csv(name) || tbki_path_has_extension(name, ".h"))) {
        return tbki_fail(error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE,
                         "\"%s\" is no format to convert to: use tmx, tmj, json, csv or h",
                         extension);
    }
    return tbki_conversion_check(job->work, name);
}

static bool find_inputs(batch_job *job, tbk_error *error)
{
    tbki_inputs found;
    if (!tbki_inputs_find(&found, job->arena, job->batch, job->output_kind,
                          job->work->asked.csv.tileset, &job->options, error)) {
        return false;
    }
    job->work->bundle.root = found.root;
    job->inputs = tbki_arena_alloc(job->arena, found.count, sizeof *job->inputs);
    job->count = job->inputs ? found.count : 0;
    return job->inputs ? name_inputs(job, &found, error) : tbki_fail_memory(error);
}

bool tbk_convert_batch(const tbk_batch *batch, const tbk_convert_options *convert,
                       const tbk_options *options, tbk_error *error)
{
    tbki_conversion work;
    bool ok =
        tbki_conversion_start(&work, tbk_outputs_in_folder, batch->folder, convert, options, error);
    batch_job job = {batch, &work, &work.job.arena, work.job.options,
                     .targets = tbki_buffer_start(options)};
    work.job.options.listener.progress = NULL;
    ok = ok && choose_format(&job, error) && find_inputs(&job, error) && convert_all(&job, error) &&
         commit_all(&job, error) &&
         tbki_conversion_write_depfile(&work, (const char *const *)job.targets.data,
                                       job.targets.size / sizeof(const char *));
    for (size_t i = 0; i < job.count; i++) {
        tbk_outputs_free(job.inputs[i].outputs);
        tbk_document_free(job.inputs[i].single.document);
        tbk_ldtk_free(job.inputs[i].project);
    }
    tbki_buffer_free(&job.targets);
    return tbki_job_finish(&work.job, ok);
}
