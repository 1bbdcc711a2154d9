// Writes a copy of a game with an extracted folder's edits. It appears whole or not at all.
#include "base/options.h"
#include "base/path.h"
#include "base/text.h"
#include "base/thread.h"
#include "jobs/image/eob/folder.h"

#include <string.h>

typedef struct builder {
    tbki_eob_folder folder;
    tbk_bytes **edits; // for each member; null where it is untouched
    tbk_outputs *outputs;
    const char *real_base, *real_extracted, *real_output;
} builder;

static bool check_folders(builder *job, const char *output, tbk_error *error)
{
    tbki_arena *arena = &job->folder.arena;
    const tbki_eob *eob = tbki_eob_of(job->folder.game);
    job->real_base = tbki_real_path(
        arena, eob->is_folder ? eob->game.path : tbki_path_folder(arena, eob->game.path));
    job->real_extracted = tbki_real_path(arena, job->folder.path);
    job->real_output = tbki_real_path(arena, output);
    if (!job->real_base || !job->real_extracted || !job->real_output) {
        return tbki_fail_memory(error);
    }
    if (tbki_file_stat(job->folder.path).type != TBKI_FOLDER) {
        return tbki_fail(error, TBK_ERROR_NOT_FOUND, tbki_in_file(job->folder.path),
                         "this is not a folder that `eob extract` wrote");
    }
    bool is_base = strcmp(job->real_output, job->real_base) == 0;
    if (is_base || strcmp(job->real_output, job->real_extracted) == 0) {
        return tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(output),
                         "this folder holds the %s; choose another output",
                         is_base ? "original game, which is never written to" : "edits");
    }
    return true;
}

// A misnamed edit would otherwise be left out without a word.
static bool check_files(builder *job, tbk_error *error)
{
    static const char *const endings[] = {"", ".png", ".gpl", ".tmx", TBKI_EOB_PLAN_TILES};
    tbki_eob_folder *folder = &job->folder;
    tbki_table used = {.arena = &folder->arena};
    for (size_t i = 0; i < folder->game->member_count; i++) {
        for (size_t j = 0; j < TBKI_COUNT(endings); j++) {
            const char *name = tbki_eob_folder_find(folder, &folder->game->members[i], endings[j]);
            if (name && !tbki_table_put_text(&used, name)) {
                return tbki_fail_memory(error);
            }
        }
    }
    if (folder->file_names.count > 0 && used.count == 0 && folder->manifest.count == 0) {
        return tbki_fail(error, TBK_ERROR_NOT_FOUND, tbki_in_file(folder->path),
                         "nothing here was extracted from the game in %s", folder->game->path);
    }
    for (size_t i = 0; i < folder->file_names.count; i++) {
        const char *name = folder->file_names.items[i];
        const char *path = tbki_path_join(&folder->arena, folder->path, name);
        if (!path) {
            return tbki_fail_memory(error);
        }
        if (name[0] != '.' && !tbki_table_find_text(&used, name) &&
            !tbki_equal_nocase(name, TBKI_EOB_MANIFEST) &&
            tbki_file_stat(path).type == TBKI_REGULAR) {
            tbki_warn(&folder->options, tbki_in_file(path),
                      "this stands for no member of the game, so it is not used");
        }
    }
    return true;
}

// The manifest is written last, so a cut-out that is much younger has been edited in vain.
static bool warn_of_edited_cutouts(builder *job, tbk_error *error)
{
    const int64_t margin = 5000000000; // nanoseconds, for a folder that has been copied
    tbki_arena *arena = &job->folder.arena;
    const char *manifest_path = tbki_path_join(arena, job->folder.path, TBKI_EOB_MANIFEST);
    const char *cutouts = tbki_path_join(arena, job->folder.path, TBKI_EOB_CUTOUTS);
    if (!manifest_path || !cutouts) {
        return tbki_fail_memory(error);
    }
    tbki_file_info manifest = tbki_file_stat(manifest_path);
    tbki_names paths = {0};
    bool ok = manifest.type != TBKI_REGULAR || tbki_file_stat(cutouts).type != TBKI_FOLDER ||
              tbki_folder_walk(arena, cutouts, &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++) {
        if (tbki_file_stat(paths.items[i]).modified - margin > manifest.modified) {
            tbki_warn(&job->folder.options, tbki_in_file(paths.items[i]),
                      "cut-outs are not built into the game; edit the sheet that this came from");
        }
    }
    return ok;
}

static bool read_edit(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    builder *job = user;
    return tbki_keep_going(&job->folder.options, error) &&
           tbki_eob_read_edit(&job->folder, &job->folder.game->members[index], &job->edits[index],
                              error);
}

static bool show_progress(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    (void)error;
    const builder *job = user;
    tbki_progress(&job->folder.options, index + 1, job->folder.game->member_count);
    return true;
}

static bool add_archive(builder *job, const tbki_eob_file *file, tbk_error *error)
{
    tbk_pak pak = *file->pak;
    pak.entries = tbki_arena_copy(&job->folder.arena, pak.entries, pak.count, sizeof *pak.entries);
    if (!pak.entries) {
        return tbki_fail_memory(error);
    }
    for (size_t i = 0; i < pak.count; i++) {
        const tbk_bytes *edit = job->edits[file->first_member + i];
        if (edit) {
            pak.entries[i] = (tbk_pak_entry){pak.entries[i].name, *edit};
        } else if (!tbki_eob_check(&job->folder.game->members[file->first_member + i], error)) {
            return false;
        }
    }
    tbk_bytes *bytes = tbk_pak_write(&pak, &job->folder.options, error);
    bool ok = bytes && tbk_outputs_add_bytes(job->outputs, file->name, *bytes, error);
    tbk_westwood_free(bytes);
    return ok;
}

// Playing the copy changes its saved games, and the next build must not undo that.
static bool copy_file(builder *job, const char *name, tbk_bytes bytes, tbk_error *error)
{
    const char *path = tbki_path_join(&job->folder.arena, job->real_output, name);
    if (!path) {
        return tbki_fail_memory(error);
    }
    return (tbki_path_has_extension(name, ".SAV") && tbki_file_stat(path).type == TBKI_REGULAR) ||
           tbk_outputs_add_bytes(job->outputs, name, bytes, error);
}

static bool add_game_file(builder *job, const tbki_eob_file *file, tbk_error *error)
{
    const tbk_bytes *edit = NULL;
    for (size_t i = 0; !edit && i < (file->pak ? file->pak->count : 1); i++) {
        edit = job->edits[file->first_member + i];
    }
    if (edit && file->pak) {
        return add_archive(job, file, error);
    }
    return edit ? tbk_outputs_add_bytes(job->outputs, file->name, *edit, error)
                : copy_file(job, file->name, file->content.bytes, error);
}

// Whether `path` lies in `folder`, which in turn lies in the base.
static bool lies_in_subfolder(const builder *job, const char *path, const char *folder)
{
    return strlen(folder) > strlen(job->real_base) && tbki_path_below(folder, path);
}

// A game may need what lies in its subfolders, such as saved games, but not this job's own folders.
static bool add_subfolders(builder *job, tbk_error *error)
{
    tbki_names paths;
    bool ok = tbki_folder_walk(&job->folder.arena, job->real_base, &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *path = paths.items[i];
        const char *name = path + strlen(job->real_base);
        name += *name == '/';
        if (strchr(name, '/') && !lies_in_subfolder(job, path, job->real_extracted) &&
            !lies_in_subfolder(job, path, job->real_output)) {
            tbki_file file = {0};
            ok = tbki_eob_check_link(job->real_base, path, &job->folder.options, error) &&
                 tbki_file_read(&file, path, TBK_FILE_OTHER, &job->folder.options, error) &&
                 copy_file(job, name, file.bytes, error);
            tbki_file_close(&file);
        }
    }
    return ok;
}

static bool write_game(builder *job, const char *output, tbk_error *error)
{
    const tbki_eob *eob = tbki_eob_of(job->folder.game);
    job->outputs = tbk_outputs_in_folder(output, &job->folder.options, error);
    bool ok = job->outputs;
    for (size_t i = 0; ok && i < eob->file_count; i++) {
        ok = add_game_file(job, &eob->files[i], error);
    }
    ok = ok && (!eob->is_folder || add_subfolders(job, error)) &&
         tbk_outputs_commit(job->outputs, error);
    tbk_outputs_free(job->outputs);
    return ok;
}

bool tbk_eob_build(const tbk_eob_game *base, const char *extracted, const char *output,
                   const tbk_eob_build_options *build, const tbk_options *options, tbk_error *error)
{
    builder job = {0};
    if (tbki_eob_folder_open(&job.folder, base, extracted, options, error) &&
        check_folders(&job, output, error) && check_files(&job, error) &&
        warn_of_edited_cutouts(&job, error)) {
        job.edits = tbki_arena_alloc(&job.folder.arena, base->member_count, sizeof *job.edits);
        if (!job.edits) {
            tbki_fail_memory(error);
        }
    }
    bool ok = job.edits &&
              tbki_parallel_in_order(&job.folder.options, base->member_count, read_edit,
                                     show_progress, &job, error) &&
              write_game(&job, output, error);
    for (size_t i = 0; job.edits && i < base->member_count; i++) {
        if (ok && job.edits[i] && build && build->changed) {
            build->changed(build->user, &base->members[i]);
        }
        tbk_westwood_free(job.edits[i]);
    }
    tbki_eob_folder_close(&job.folder);
    return ok;
}
