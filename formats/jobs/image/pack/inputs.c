// What pack was given: maps or pictures, as files or in folders.
#include "base/file.h"
#include "base/path.h"
#include "base/thread.h"
#include "jobs/image/pack/packer.h"

#include <string.h>

typedef struct candidate {
    const char *path;
    const char *name; // as seen from the folder that was given
    bool was_named;   // rather than found in a folder
    tbk_document *document;
} candidate;

typedef struct finder {
    tbki_job *job;
    tbki_table seen; // real paths
    tbki_buffer documents, pictures;
} finder;

static candidate *items_of(const tbki_buffer *list, size_t *count)
{
    *count = list->size / sizeof(candidate);
    return (candidate *)list->data;
}

static bool add_candidate(finder *find, candidate file)
{
    tbk_file_kind kind = tbk_path_kind(file.path);
    bool may_be_map = kind == TBK_FILE_MAP ||
                      (kind == TBK_FILE_OTHER && tbk_path_syntax(file.path) != TBK_SYNTAX_NONE);
    bool is_picture = tbki_path_is_readable_image(file.path);
    if (!may_be_map && !is_picture && !file.was_named) {
        return true;
    }
    tbki_entry *seen =
        tbki_table_put_text(&find->seen, tbki_real_path(&find->job->arena, file.path));
    return (seen && (seen->number++ > 0 ||
                     tbki_buffer_append(is_picture ? &find->pictures : &find->documents, &file,
                                        sizeof file))) ||
           tbki_fail_memory(find->job->error);
}

static bool add_folder(finder *find, const char *folder)
{
    tbki_arena *arena = &find->job->arena;
    tbk_error *error = find->job->error;
    const char *real_output = tbki_real_path(arena, tbk_outputs_folder(find->job->outputs));
    const char *real_folder = tbki_real_path(arena, folder);
    const char *top = tbki_path_join(arena, folder, "top");
    if (!real_output || !real_folder || !top) {
        return tbki_fail_memory(error);
    }
    if (strcmp(real_output, real_folder) == 0) {
        return tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(folder),
                         "this folder is an input; choose another for the output");
    }
    tbki_names paths;
    bool ok = tbki_walk_inputs(arena, folder, real_output, &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++) {
        candidate file = {paths.items[i], tbki_path_reference(arena, top, paths.items[i])};
        ok = file.name ? add_candidate(find, file) : tbki_fail_memory(error);
    }
    return ok;
}

static bool load_document(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    const finder *find = user;
    size_t count;
    candidate *file = items_of(&find->documents, &count) + index;
    tbk_options options = tbki_job_task_options(find->job, count);
    tbk_error cause;
    file->document = tbk_document_load(file->path, &options, &cause);
    if (file->document && !file->document->map) {
        tbk_document_free(file->document);
        file->document = NULL;
        tbki_fail(&cause, TBK_ERROR_UNSUPPORTED, tbki_in_file(file->path),
                  "only maps and pictures can be packed");
    }
    bool must_be_map = file->was_named || tbk_path_kind(file->path) == TBK_FILE_MAP;
    return file->document || (!must_be_map && cause.kind == TBK_ERROR_UNSUPPORTED) ||
           tbki_fail_with(error, &cause);
}

// Hands the loaded maps to the packer, which frees them.
static bool take_maps(tbki_packer *packer, finder *find)
{
    size_t count;
    candidate *files = items_of(&find->documents, &count);
    tbk_map **maps = tbki_arena_alloc(&packer->job.arena, count, sizeof *maps);
    bool ok =
        maps ? tbki_parallel(&packer->job.options, count, load_document, find, packer->job.error)
             : tbki_fail_memory(packer->job.error);
    for (size_t i = 0; maps && i < count; i++) {
        if (files[i].document) {
            packer->maps = maps;
            packer->paths[packer->count] = packer->names[packer->count] = files[i].path;
            maps[packer->count++] = files[i].document->map;
        }
    }
    return ok && (tbki_namer_name_inputs(&packer->job.namer, packer->names, packer->count,
                                         packer->packing.settings.extension) ||
                  tbki_fail_memory(packer->job.error));
}

static bool take_pictures(tbki_packer *packer, const finder *find)
{
    size_t count;
    const candidate *files = items_of(&find->pictures, &count);
    tbki_arena *arena = &packer->job.arena;
    tbki_namer namer = {.taken.arena = arena};
    for (const candidate *file = files; file && file < files + count; file++) {
        if (packer->maps && file->was_named) {
            return tbki_fail(packer->job.error, TBK_ERROR_ARGUMENT, tbki_in_file(file->path),
                             "maps and loose pictures are packed in separate runs");
        }
        if (!packer->maps) {
            packer->paths[packer->count] = file->path;
            packer->names[packer->count++] =
                tbki_namer_take(&namer, tbki_path_with_extension(arena, file->name, ""),
                                tbki_path_extension(file->name));
        }
    }
    return !arena->failed || tbki_fail_memory(packer->job.error);
}

bool tbki_packer_find_inputs(tbki_packer *packer, const char *const *inputs, size_t count)
{
    tbki_job *job = &packer->job;
    finder find = {
        job, {&job->arena}, tbki_buffer_start(&job->options), tbki_buffer_start(&job->options)};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = tbki_file_stat(inputs[i]).type == TBKI_FOLDER
                 ? add_folder(&find, inputs[i])
                 : add_candidate(&find, (candidate){inputs[i], tbki_path_name(inputs[i]), true});
    }
    packer->paths = tbki_arena_alloc(&job->arena, find.seen.count, sizeof *packer->paths);
    packer->names = tbki_arena_alloc(&job->arena, find.seen.count, sizeof *packer->names);
    ok = ok && ((packer->paths && packer->names) || tbki_fail_memory(job->error)) &&
         take_maps(packer, &find) && take_pictures(packer, &find);
    tbki_buffer_free(&find.documents);
    tbki_buffer_free(&find.pictures);
    return ok && (packer->count > 0 ||
                  tbki_fail(job->error, TBK_ERROR_NOT_FOUND, tbki_in_file(count ? inputs[0] : NULL),
                            "there are no maps or pictures to pack"));
}
