#include "jobs/image/finder.h"

#include "base/file.h"
#include "base/lines.h"
#include "base/options.h"
#include "base/path.h"

// ---- By name

// The bits of all that a file of this name may be.
static unsigned kinds_of(const char *path)
{
    if (tbk_path_syntax(path) != TBK_SYNTAX_NONE) {
        tbk_file_kind kind = tbk_path_kind(path);
        return kind == TBK_FILE_OTHER ? TBKI_FIND_DOCUMENTS : TBKI_FIND(kind);
    }
    return (tbki_path_is_readable_image(path) ? TBKI_FIND_PICTURES : 0U) |
           (tbki_path_has_extension(path, ".ldtk") ? TBKI_FIND_LDTK : 0U) |
           (tbki_path_has_extension(path, ".csv") ? TBKI_FIND_CSV : 0U);
}

static bool add_file(tbki_finder *finder, const char *path, const char *folder)
{
    tbki_arena *arena = finder->files.arena;
    tbki_entry *entry = tbki_table_put_text(
        &finder->files, (finder->merges_links ? tbki_real_path : tbki_path_absolute)(arena, path));
    if (entry && !entry->pointer) {
        tbki_found_file file = {tbki_arena_text(arena, path), folder};
        entry->pointer = tbki_arena_copy(arena, &file, 1, sizeof file);
    }
    if (entry && entry->pointer && !folder) {
        ((tbki_found_file *)entry->pointer)->was_named = true;
    }
    return !arena->failed;
}

bool tbki_finder_add(tbki_finder *finder, const char *path)
{
    return add_file(finder, path, NULL);
}

// The output folder as the paths in `folder` spell it, if it lies below that.
static const char *inner_output(const tbki_finder *finder, const char *folder)
{
    tbki_arena *arena = finder->files.arena;
    const char *output = finder->output ? tbki_real_path(arena, finder->output) : NULL;
    const char *real = output ? tbki_real_path(arena, folder) : NULL;
    const char *inner = real ? tbki_path_below(real, output) : NULL;
    return inner && inner[0] ? tbki_path_join(arena, folder, inner) : NULL;
}

static bool add_folder(tbki_finder *finder, const char *folder, tbk_error *error)
{
    tbki_names paths = {0};
    const char *results = inner_output(finder, folder);
    bool ok = tbki_folder_walk(finder->files.arena, folder, &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *path = paths.items[i];
        if (kinds_of(path) & finder->wanted && !(results && tbki_path_below(results, path))) {
            ok = add_file(finder, path, folder) || tbki_fail_memory(error);
        }
    }
    return ok;
}

bool tbki_find_files(tbki_finder *finder, const char *const *paths, size_t count, tbk_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = tbki_file_stat(paths[i]).type == TBKI_FOLDER
                 ? add_folder(finder, paths[i], error)
                 : tbki_finder_add(finder, paths[i]) || tbki_fail_memory(error);
    }
    return ok && (!finder->files.arena->failed || tbki_fail_memory(error));
}

// ---- By content

bool tbki_found_is_doubtful(const tbki_found_file *file)
{
    return !file->was_named && (kinds_of(file->path) == TBKI_FIND_DOCUMENTS ||
                                tbki_path_has_extension(file->path, ".tsx"));
}

static bool looks_wanted(const tbki_finder *finder, tbk_bytes text)
{
    bool only_maps = (finder->wanted & TBKI_FIND_DOCUMENTS) == TBKI_FIND_MAPS;
    return tbki_mentions(text, "\"layers\"") || tbki_mentions(text, "\"compressionlevel\"") ||
           tbki_mentions(text, "<map") ||
           (!only_maps && (text.size == 0 || tbki_mentions(text, "\"tilewidth\"") ||
                           tbki_mentions(text, "<tileset")));
}

// Of a doubtful file that failed to load for `cause`, which a failure to read it again replaces.
static bool is_foreign(const tbki_finder *finder, const char *path, const tbk_options *options,
                       tbk_error *cause)
{
    if (cause->kind != TBK_ERROR_INVALID && cause->kind != TBK_ERROR_LIMIT) {
        return cause->kind == TBK_ERROR_UNSUPPORTED;
    }
    tbk_options peeking = tbki_peeking_options(options);
    tbki_file file;
    bool foreign = tbki_file_read(&file, path, TBK_FILE_OTHER, &peeking, cause) &&
                   !looks_wanted(finder, file.bytes);
    tbki_file_close(&file);
    return foreign;
}

bool tbki_found_load(const tbki_finder *finder, const tbki_found_file *file,
                     tbk_document **document, const tbk_options *options, tbk_error *error)
{
    tbk_error cause;
    bool is_doubtful = tbki_found_is_doubtful(file);
    *document = tbk_document_load(file->path, options, &cause);
    if (!*document) {
        return (is_doubtful && is_foreign(finder, file->path, options, &cause)) ||
               tbki_fail_with(error, &cause);
    }
    if (is_doubtful && !(TBKI_FIND(tbk_document_kind(*document)) & finder->wanted)) {
        tbk_document_free(*document);
        *document = NULL;
    }
    return true;
}
