// What pack was given: maps or pictures, as files or in folders.
#include "base/path.h"
#include "base/thread.h"
#include "jobs/image/finder.h"
#include "jobs/image/pack/packer.h"

typedef struct candidate {
    const tbki_found_file *file;
    tbk_document *document;
} candidate;

typedef struct search {
    tbki_job *job;
    tbki_finder finder;
    candidate *documents;
    size_t document_count;
} search;

static bool load_map(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    const search *find = user;
    candidate *one = &find->documents[index];
    tbk_options options = tbki_job_task_options(find->job, find->document_count);
    if (!tbki_found_load(&find->finder, one->file, &one->document, &options, error)) {
        return false;
    }
    if (one->document && !one->document->map) {
        tbk_document_free(one->document);
        one->document = NULL;
        return tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(one->file->path),
                         "only maps and pictures can be packed");
    }
    return true;
}

// Hands the loaded maps to the packer, which frees them.
static bool take_maps(tbki_packer *packer, search *find)
{
    tbki_job *job = &packer->job;
    tbk_map **maps = tbki_arena_alloc(&job->arena, find->finder.files.count, sizeof *maps);
    find->documents = tbki_arena_alloc(&job->arena, find->finder.files.count, sizeof(candidate));
    if (!maps || !find->documents) {
        return tbki_fail_memory(job->error);
    }
    for (const tbki_entry *entry = find->finder.files.first; entry; entry = entry->next) {
        if (!tbki_path_is_readable_image(entry->key)) {
            find->documents[find->document_count++].file = entry->pointer;
        }
    }
    bool ok = tbki_parallel(&job->options, find->document_count, load_map, find, job->error);
    for (size_t i = 0; i < find->document_count; i++) {
        const candidate *one = &find->documents[i];
        if (one->document) {
            packer->maps = maps;
            packer->paths[packer->count] = packer->names[packer->count] = one->file->path;
            maps[packer->count++] = one->document->map;
        }
    }
    return ok && (tbki_namer_name_inputs(&job->namer, packer->names, packer->count,
                                         packer->packing.settings.extension) ||
                  tbki_fail_memory(job->error));
}

// Its path from the folder that was given. Null if memory ran out.
static const char *name_picture(tbki_namer *namer, const tbki_found_file *file)
{
    tbki_arena *arena = namer->taken.arena;
    const char *name = tbki_path_name(file->path);
    if (file->folder) {
        const char *top = tbki_path_join(arena, file->folder, "top");
        name = top ? tbki_path_reference(arena, top, file->path) : NULL;
    }
    return tbki_namer_take(namer, tbki_path_with_extension(arena, name, ""),
                           tbki_path_extension(file->path));
}

static bool take_pictures(tbki_packer *packer, const tbki_finder *finder)
{
    tbki_arena *arena = &packer->job.arena;
    tbki_namer namer = {.taken.arena = arena};
    for (const tbki_entry *entry = finder->files.first; entry; entry = entry->next) {
        const tbki_found_file *file = entry->pointer;
        if (!tbki_path_is_readable_image(entry->key)) {
            continue;
        }
        if (packer->maps && file->was_named) {
            return tbki_fail(packer->job.error, TBK_ERROR_ARGUMENT, tbki_in_file(file->path),
                             "maps and loose pictures are packed in separate runs");
        }
        if (!packer->maps) {
            packer->paths[packer->count] = file->path;
            packer->names[packer->count++] = name_picture(&namer, file);
        }
    }
    return !arena->failed || tbki_fail_memory(packer->job.error);
}

bool tbki_packer_find_inputs(tbki_packer *packer, const char *const *inputs, size_t count)
{
    tbki_job *job = &packer->job;
    const char *output = tbk_outputs_folder(job->outputs);
    for (size_t i = 0; i < count; i++) {
        if (tbki_is_same_file(inputs[i], output)) {
            return tbki_fail(job->error, TBK_ERROR_ARGUMENT, tbki_in_file(inputs[i]),
                             "this is an input; choose another folder for the output");
        }
    }
    search find = {job, {TBKI_FIND_MAPS | TBKI_FIND_PICTURES, output, .files.arena = &job->arena}};
    if (!tbki_find_files(&find.finder, inputs, count, job->error)) {
        return false;
    }
    packer->paths = tbki_arena_alloc(&job->arena, find.finder.files.count, sizeof *packer->paths);
    packer->names = tbki_arena_alloc(&job->arena, find.finder.files.count, sizeof *packer->names);
    return ((packer->paths && packer->names) || tbki_fail_memory(job->error)) &&
           take_maps(packer, &find) && take_pictures(packer, &find.finder) &&
           (packer->count > 0 ||
            tbki_fail(job->error, TBK_ERROR_NOT_FOUND, tbki_in_file(count ? inputs[0] : NULL),
                      "there are no maps or pictures to pack"));
}
