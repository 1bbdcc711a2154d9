#include "jobs/image/convert/inputs.h"

#include "base/assets.h"
#include "base/lines.h"
#include "base/path.h"
#include "base/table.h"
#include "base/thread.h"
#include "jobs/image/job.h"

#include <string.h>
#include <tilebake/csv.h>
#include <tilebake/edit.h>

typedef struct search {
    tbki_arena *arena;
    const tbk_options *options;
    tbk_file_kind also_wanted; // beside maps
    bool wants_csv;
    const char *output; // the real path of the output folder
    char *root;
    tbki_table found;   // an absolute path, to the path as it was given
    tbki_names listing; // of one folder; files that are not wanted become null
} search;

// Folders hold all sorts of .json and .xml. One that looks like a map and is damaged is wanted too,
// so that its error is heard.
static bool has_wanted_content(const search *job, const char *path)
{
    tbk_options quiet = {TBK_REFERENCES_SKIPPED, .limits = job->options->limits,
                         .allocator = job->options->allocator};
    tbki_file file;
    tbk_error cause;
    bool wanted = !tbki_file_read(&file, path, TBK_FILE_OTHER, &quiet, &cause);
    bool like_map =
        !wanted && (tbki_mentions(file.bytes, "\"layers\"") || tbki_mentions(file.bytes, "<map"));
    if (like_map || (!wanted && job->also_wanted != TBK_FILE_MAP)) {
        tbk_document *document =
            tbk_document_load_memory(file.bytes.data, file.bytes.size, path, &quiet, &cause);
        wanted = document ? document->map || tbk_document_kind(document) == job->also_wanted
                          : like_map && cause.kind != TBK_ERROR_UNSUPPORTED;
        tbk_document_free(document);
    }
    tbki_file_close(&file);
    return wanted;
}

static bool is_wanted(const search *job, const char *path)
{
    tbk_file_kind kind = tbk_path_kind(path);
    if (kind != TBK_FILE_OTHER) {
        return kind == TBK_FILE_MAP || kind == job->also_wanted;
    }
    if (tbk_path_syntax(path) != TBK_SYNTAX_NONE) {
        return has_wanted_content(job, path);
    }
    return tbki_path_has_extension(path, ".ldtk") ||
           (job->wants_csv && tbki_path_has_extension(path, ".csv"));
}

static bool sift(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    (void)error;
    search *job = user;
    const char **path = &job->listing.items[index];
    *path = is_wanted(job, *path) ? *path : NULL;
    return true;
}

static bool widen_root(search *job, const char *folder)
{
    char *absolute = tbki_path_absolute(job->arena, folder);
    job->root = job->root ? job->root : absolute;
    while (absolute && job->root && job->root[0] == '/' && job->root[1] &&
           strcmp(job->root, absolute) != 0 && !tbki_path_below(job->root, absolute)) {
        job->root = tbki_path_folder(job->arena, job->root);
    }
    return absolute && job->root;
}

static bool add_file(search *job, const char *path)
{
    tbki_file_info info = tbki_file_stat(path);
    tbki_entry *entry = tbki_table_put_text(&job->found, tbki_path_absolute(job->arena, path));
    if (entry && !entry->pointer) {
        entry->pointer = (void *)path;
    }
    return entry && (info.type != TBKI_REGULAR ||
                     tbki_assets_note(job->options->assets, path, true, &info.id));
}

// A build then runs again when one of them gains or loses a file.
static bool note_folders(search *job, const char *top, const char *path)
{
    do {
        path = tbki_path_folder(job->arena, path);
    } while (path && tbki_assets_note(job->options->assets, path, true, NULL) &&
             strcmp(path, top) != 0);
    return path && strcmp(path, top) == 0;
}

static bool add_folder(search *job, const char *folder, tbk_error *error)
{
    tbki_names *listing = &job->listing;
    if (!tbki_walk_inputs(job->arena, folder, job->output, listing, error) ||
        !tbki_parallel(job->options, listing->count, sift, job, error)) {
        return false;
    }
    bool ok = !job->arena->failed && widen_root(job, folder) &&
              tbki_assets_note(job->options->assets, folder, true, NULL);
    for (size_t i = 0; ok && i < listing->count; i++) {
        const char *path = listing->items[i];
        ok = !path || (add_file(job, path) && note_folders(job, folder, path));
    }
    return ok || tbki_fail_memory(error);
}

static bool add_input(search *job, const char *given, tbk_error *error)
{
    const char *path = tbki_path_join(job->arena, ".", given);
    if (path && tbki_file_stat(path).type == TBKI_FOLDER) {
        return add_folder(job, path, error);
    }
    return (path && widen_root(job, tbki_path_folder(job->arena, path)) && add_file(job, path)) ||
           tbki_fail_memory(error);
}

bool tbki_inputs_find(tbki_inputs *inputs, tbki_arena *arena, const tbk_batch *batch,
                      const char *extension, bool wants_csv, const tbk_options *options,
                      tbk_error *error)
{
    const char *output = tbki_arena_format(arena, "output%s", extension);
    search job = {arena,
                  options,
                  TBK_FILE_MAP,
                  wants_csv,
                  tbki_real_path(arena, batch->folder),
                  .found.arena = arena};
    if (!output || !job.output) {
        return tbki_fail_memory(error);
    }
    job.also_wanted = tbk_path_kind(output) ? tbk_path_kind(output) : TBK_FILE_MAP;
    for (size_t i = 0; i < batch->input_count; i++) {
        if (!add_input(&job, batch->inputs[i], error)) {
            return false;
        }
    }
    *inputs = (tbki_inputs){job.root, tbki_arena_alloc(arena, job.found.count, sizeof(char *)),
                            tbki_arena_alloc(arena, job.found.count, sizeof(char *))};
    if (!inputs->paths || !inputs->names) {
        return tbki_fail_memory(error);
    }
    for (const tbki_entry *file = job.found.first; file; file = file->next) {
        const char *name = tbki_path_below(job.root, file->key);
        inputs->paths[inputs->count] = file->pointer;
        inputs->names[inputs->count++] = name ? name : tbki_path_name(file->key);
    }
    return inputs->count > 0 ||
           tbki_fail(error, TBK_ERROR_NOT_FOUND,
                     tbki_in_file(batch->input_count == 1 ? batch->inputs[0] : NULL),
                     "there is no map to convert; a folder's CSV files count only with --tileset");
}
