#include "jobs/image/check/survey.h"

#include "base/assets.h"
#include "base/path.h"

#include <tilebake/image.h>

bool tbki_survey_files(tbki_finder *finder, tbki_arena *arena, const char *const *paths,
                       size_t count, const tbk_options *options, tbk_error *error)
{
    *finder = (tbki_finder){TBKI_FIND_DOCUMENTS, .merges_links = true, .files.arena = arena};
    for (size_t i = 0; i < count; i++) {
        if (!tbki_file_exists(paths[i], options)) {
            return tbki_fail(error, TBK_ERROR_NOT_FOUND, tbki_in_file(paths[i]),
                             "there is no such file or folder");
        }
    }
    return tbki_find_files(finder, paths, count, error);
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
