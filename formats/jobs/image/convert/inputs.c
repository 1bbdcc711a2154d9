#include "jobs/image/convert/inputs.h"

#include "base/assets.h"
#include "base/options.h"
#include "base/path.h"
#include "base/thread.h"
#include "jobs/image/finder.h"

#include <string.h>
#include <tilebake/ldtk.h>

typedef struct search {
    tbki_finder finder;
    tbki_arena *arena;
    const tbk_options *options;
    const tbki_entry **found; // those that are not wanted become null
} search;

// The names of all outputs must be known before the first is written, so this cannot wait for the
// file's turn. A damaged file stays, and its error is heard then.
static bool sift(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    search *job = user;
    const tbki_found_file *file = job->found[index]->pointer;
    if (!tbki_found_is_doubtful(file) || tbk_file_is_ldtk(file->path, job->options)) {
        return true;
    }
    tbk_options peeking = tbki_peeking_options(job->options);
    tbk_document *document;
    tbk_error cause = {0};
    if (tbki_found_load(&job->finder, file, &document, &peeking, &cause) && !document) {
        job->found[index] = NULL;
    }
    tbk_document_free(document);
    return cause.kind != TBK_ERROR_MEMORY || tbki_fail_memory(error);
}

// The deepest folder that holds `root`, which may be null, and `folder`.
static const char *widen(tbki_arena *arena, const char *root, const char *folder)
{
    const char *absolute = tbki_path_absolute(arena, folder);
    root = root ? root : absolute;
    while (absolute && root && root[0] == '/' && root[1] && strcmp(root, absolute) != 0 &&
           !tbki_path_below(root, absolute)) {
        root = tbki_path_folder(arena, root);
    }
    return root;
}

// Finds the root, and notes the given folders.
static bool take_given(const search *job, const tbk_batch *batch, tbki_inputs *inputs)
{
    bool ok = true;
    for (size_t i = 0; ok && i < batch->input_count; i++) {
        const char *path = batch->inputs[i];
        bool is_folder = tbki_file_stat(path).type == TBKI_FOLDER;
        inputs->root =
            widen(job->arena, inputs->root, is_folder ? path : tbki_path_folder(job->arena, path));
        ok = !job->arena->failed &&
             (!is_folder || tbki_assets_note(job->options->assets, path, true, NULL));
    }
    return ok;
}

// A build then runs again when one of them gains or loses a file.
static bool note_folders(const search *job, const tbki_found_file *file)
{
    const char *top = tbki_path_join(job->arena, ".", file->folder);
    const char *path = file->path;
    while (top && path && strcmp(path, top) != 0) {
        path = tbki_path_folder(job->arena, path);
        path = path && tbki_assets_note(job->options->assets, path, true, NULL) ? path : NULL;
    }
    return top && path;
}

static bool take_file(const search *job, const tbki_entry *entry, tbki_inputs *inputs)
{
    const tbki_found_file *file = entry->pointer;
    const char *path = tbki_path_join(job->arena, ".", file->path);
    const char *name = tbki_path_below(inputs->root, entry->key);
    tbki_file_info info = tbki_file_stat(file->path);
    inputs->paths[inputs->count] = path;
    inputs->names[inputs->count++] = name ? name : tbki_path_name(entry->key);
    return path && (!file->folder || note_folders(job, file)) &&
           (info.type != TBKI_REGULAR ||
            tbki_assets_note(job->options->assets, path, true, &info.id));
}

static bool take_found(search *job, tbki_inputs *inputs, tbk_error *error)
{
    size_t count = job->finder.files.count;
    job->found = tbki_arena_alloc(job->arena, count, sizeof *job->found);
    inputs->paths = tbki_arena_alloc(job->arena, count, sizeof *inputs->paths);
    inputs->names = tbki_arena_alloc(job->arena, count, sizeof *inputs->names);
    if (!job->found || !inputs->paths || !inputs->names) {
        return tbki_fail_memory(error);
    }
    const tbki_entry *entry = job->finder.files.first;
    for (size_t i = 0; i < count; i++, entry = entry->next) {
        job->found[i] = entry;
    }
    bool ok = tbki_parallel(job->options, count, sift, job, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = !job->found[i] || take_file(job, job->found[i], inputs) || tbki_fail_memory(error);
    }
    return ok;
}

bool tbki_inputs_find(tbki_inputs *inputs, tbki_arena *arena, const tbk_batch *batch,
                      tbk_file_kind also_wanted, bool wants_csv, const tbk_options *options,
                      tbk_error *error)
{
    unsigned wanted =
        TBKI_FIND_MAPS | TBKI_FIND_LDTK | TBKI_FIND(also_wanted) | (wants_csv ? TBKI_FIND_CSV : 0U);
    search job = {{wanted, batch->folder, .files.arena = arena}, arena, options};
    *inputs = (tbki_inputs){0};
    return tbki_find_files(&job.finder, batch->inputs, batch->input_count, error) &&
           (take_given(&job, batch, inputs) || tbki_fail_memory(error)) &&
           take_found(&job, inputs, error) &&
           (inputs->count > 0 ||
            tbki_fail(
                error, TBK_ERROR_NOT_FOUND,
                tbki_in_file(batch->input_count == 1 ? batch->inputs[0] : NULL),
                "there is no map to convert; a folder's CSV files count only with --tileset"));
}
