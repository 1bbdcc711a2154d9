#include "jobs/image/check/survey.h"

#include "base/assets.h"
#include "base/lines.h"
#include "base/options.h"
#include "base/path.h"

#include <tilebake/files.h>
#include <tilebake/image.h>

bool tbki_add_found_file(tbki_table *files, const char *path, bool is_certain)
{
    tbki_arena *arena = files->arena;
    tbki_entry *entry = tbki_table_put_text(files, tbki_real_path(arena, path));
    if (entry && !entry->pointer) {
        tbki_found_file file = {tbki_arena_text(arena, path), is_certain};
        entry->pointer = tbki_arena_copy(arena, &file, 1, sizeof file);
    }
    return !arena->failed;
}

bool tbki_find_files(tbki_table *files, const char *const *paths, size_t count,
                     const tbk_options *options, tbk_error *error)
{
    for (size_t i = 0; i < count; i++) {
        tbki_names inside = {0};
        if (!tbki_file_exists(paths[i], options)) {
            return tbki_fail(error, TBK_ERROR_NOT_FOUND, tbki_in_file(paths[i]),
                             "there is no such file or folder");
        }
        if (tbki_file_stat(paths[i]).type != TBKI_FOLDER) {
            tbki_add_found_file(files, paths[i], true);
        } else if (!tbki_folder_walk(files->arena, paths[i], &inside, error)) {
            return false;
        }
        for (size_t j = 0; j < inside.count; j++) {
            const char *path = inside.items[j];
            if (tbk_path_syntax(path) != TBK_SYNTAX_NONE) {
                // TypeScript has .tsx files too.
                tbki_add_found_file(files, path,
                                    tbk_path_kind(path) != TBK_FILE_OTHER &&
                                        !tbki_path_has_extension(path, ".tsx"));
            }
        }
    }
    return !files->arena->failed || tbki_fail_memory(error);
}

bool tbki_is_foreign(const tbki_found_file *file, const tbk_options *options, tbk_error *error)
{
    if (file->is_certain) {
        return false;
    }
    tbki_file content;
    bool foreign = tbki_file_read(&content, file->path, TBK_FILE_OTHER, options, error) &&
                   content.bytes.size > 0 && !tbki_mentions(content.bytes, "\"tilewidth\"") &&
                   !tbki_mentions(content.bytes, "\"compressionlevel\"") &&
                   !tbki_mentions(content.bytes, "<tileset");
    tbki_file_close(&content);
    return foreign;
}

typedef struct measured {
    tbki_image_size size;
    tbk_allocator allocator;
} measured;

static void *keep_size(tbk_image *image, const tbk_options *options, tbk_error *error)
{
    measured *kept = image ? tbki_alloc(&options->allocator, 1, sizeof *kept) : NULL;
    if (kept) {
        *kept = (measured){{image->width, image->height}, options->allocator};
    } else if (image) {
        tbki_fail_memory(error);
    }
    tbk_image_free(image);
    return kept;
}

static void *load_size(const char *path, const tbk_options *options, tbk_error *error)
{
    return keep_size(tbk_image_load(path, options, error), options, error);
}

static void *decode_size(tbk_bytes bytes, const tbk_options *options, tbk_error *error)
{
    return keep_size(tbk_image_load_memory(bytes.data, bytes.size, NULL, options, error), options,
                     error);
}

static void free_size(void *asset)
{
    tbk_allocator allocator = ((measured *)asset)->allocator;
    tbki_free(&allocator, asset);
}

const tbki_image_size *tbki_measure_image(const tbk_image_ref *image, const tbk_document *document,
                                          const tbk_options *options, tbk_error *error)
{
    static const tbki_asset_type size_asset = {load_size, free_size, decode_size};
    if (!image->source[0]) {
        return tbki_assets_get_embedded(&size_asset, image->data, options, error);
    }
    tbki_arena arena = tbki_arena_start(options);
    const char *path = tbki_path_resolve(&arena, document->path, image->source);
    const tbki_image_size *size = path ? tbki_assets_get(&size_asset, path, options, error) : NULL;
    if (!path) {
        tbki_fail_memory(error);
    }
    tbki_arena_free(&arena);
    return size;
}
