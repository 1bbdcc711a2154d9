// Loads a scene's art, and writes its pictures.
#include "base/assets.h"
#include "base/options.h"
#include "base/output.h"
#include "base/thread.h"
#include "image/colors.h"
#include "image/load.h"
#include "image/measure.h"
#include "image/png_write.h"
#include "render/picture.h"

tbk_image *tbk_scene_image_load(const tbk_scene_image *image, const tbk_options *options,
                                tbk_error *error)
{
    tbk_image *loaded = tbki_image_load_ref(image->ref, image->document, options, error);
    if (loaded) {
        tbk_image_apply_key(loaded, image->key);
    }
    if (!loaded || loaded->pixels) {
        return loaded;
    }
    tbk_image *rgba = tbk_image_to_rgba(loaded, options, error);
    tbk_image_free(loaded);
    return rgba;
}

// One that cannot be measured will not be loaded either.
static bool count_image(double *sum, const tbk_scene_image *image, const tbk_options *options,
                        tbk_error *error)
{
    tbk_error cause;
    const tbki_image_size *size =
        tbki_measure_image_header(image->ref, image->document, options, &cause);
    return size ? tbki_count_pixels(sum, tbki_cell_count(size->width, size->height),
                                    image->document->path, options, error)
                : cause.kind != TBK_ERROR_MEMORY || tbki_fail_memory(error);
}

bool tbk_scene_images_allowed(const tbk_scene_image *images, size_t count,
                              const tbk_options *options, tbk_error *error)
{
    if (count <= TBKI_MOST_FULL_PICTURES) {
        return true;
    }
    tbk_options sharing = tbki_options(options);
    tbk_assets *own = NULL;
    double sum = 0;
    bool ok = tbki_assets_ensure(&sharing, &own, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = count_image(&sum, &images[i], &sharing, error);
    }
    tbk_assets_free(own);
    return ok;
}

typedef struct loading {
    tbk_renderer *renderer;
    tbk_scene_image *images;
} loading;

static bool load_art(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    const loading *job = user;
    const tbk_options *options = &job->renderer->options;
    tbk_scene_image *image = &job->images[index];
    tbki_loaded_art *art = image->texture = &job->renderer->art[index];
    tbk_error failure;
    art->image = tbk_scene_image_load(image, options, &failure);
    if (art->image) {
        tbki_premultiply(art->image->pixels, tbki_image_area(art->image));
        image->width = art->image->width;
        image->height = art->image->height;
        return true;
    }
    // With no size, a sheet answers for every id, so that any use of it is noticed.
    if (image->tileset && image->ref == &image->tileset->image) {
        image->width = image->height = 0;
    }
    if (failure.kind != TBK_ERROR_MEMORY) {
        art->failure = tbki_alloc(&options->allocator, 1, sizeof failure);
    }
    if (!art->failure) {
        return tbki_fail_memory(error);
    }
    *art->failure = failure;
    return true;
}

static bool load_all_art(void *user, tbk_scene_image *images, size_t count, tbk_error *error)
{
    tbk_renderer *renderer = user;
    if (!tbk_scene_images_allowed(images, count, &renderer->options, error)) {
        return false;
    }
    renderer->art = tbki_alloc(&renderer->options.allocator, count + 1, sizeof *renderer->art);
    if (!renderer->art) {
        return tbki_fail_memory(error);
    }
    renderer->art_count = count;
    return tbki_parallel(&renderer->options, count, load_art, &(loading){renderer, images}, error);
}

// Shows `tileset` unless that is null, and otherwise `map`.
static tbk_renderer *create(const tbk_map *map, const tbk_tileset *tileset,
                            const tbk_options *options, tbk_error *error)
{
    tbk_renderer *renderer = tbki_alloc(tbki_allocator(options), 1, sizeof *renderer);
    if (!renderer) {
        tbki_fail_memory(error);
        return NULL;
    }
    renderer->options = tbki_options(options);
    if (tileset) {
        renderer->stand_in.ref =
            (tbk_tileset_ref){.first_gid = 1, .source = "", .tileset = tileset};
        renderer->stand_in.refs = &renderer->stand_in.ref;
        renderer->stand_in.map =
            (tbk_map){.document = tileset->document, .tilesets = {&renderer->stand_in.refs, 1}};
        map = &renderer->stand_in.map;
    }
    renderer->scene = tbk_scene_create(map, load_all_art, renderer, options, error);
    if (!renderer->scene || (tileset && !tbki_contact_sheet_start(renderer, error))) {
        tbk_renderer_free(renderer);
        return NULL;
    }
    return renderer;
}

tbk_renderer *tbk_renderer_create(const tbk_map *map, const tbk_options *options, tbk_error *error)
{
    return create(map, NULL, options, error);
}

tbk_renderer *tbk_renderer_for_tileset(const tbk_tileset *tileset, const tbk_options *options,
                                       tbk_error *error)
{
    return create(NULL, tileset, options, error);
}

void tbk_renderer_free(tbk_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    tbk_allocator allocator = renderer->options.allocator;
    for (size_t i = 0; i < renderer->art_count; i++) {
        tbk_image_free(renderer->art[i].image);
        tbki_free(&allocator, renderer->art[i].failure);
    }
    tbki_free(&allocator, renderer->art);
    tbk_scene_free(renderer->scene);
    tbki_free(&allocator, renderer);
}

static const void *draw_rows(void *user, int32_t y, int32_t count, void *room, tbk_error *error)
{
    return tbki_picture_draw(user, y, count, room, error) ? room : NULL;
}

static bool produce(void *user, const char *path, tbk_sink sink, tbk_error *error)
{
    (void)path;
    tbki_picture *picture = user;
    tbki_banded_picture bands = {picture->width, picture->height, .rows = draw_rows,
                                 .user = picture, .shows_progress = true};
    return tbki_png_write(&bands, sink, &picture->renderer->options, error);
}

static void warn_of_gaps(const tbki_picture *picture)
{
    const tbk_renderer *renderer = picture->renderer;
    for (size_t i = 0; i < renderer->art_count; i++) {
        if (renderer->art[i].failure) {
            tbki_warn_with(&renderer->options, renderer->art[i].failure);
        }
    }
    if (picture->lacks_tiles) {
        tbki_warn(&renderer->options, tbki_in_file(tbk_scene_map(renderer->scene)->document->path),
                  "some tiles are not in their tileset, and are drawn as red crosses");
    }
}

bool tbk_render_file(const tbk_renderer *renderer, const char *path,
                     const tbk_render_options *render, tbk_error *error)
{
    tbki_picture picture;
    bool ok = tbki_picture_start(&picture, renderer, render, error) &&
              tbki_output_derived_file(path, produce, &picture, &renderer->options, error);
    if (ok) {
        warn_of_gaps(&picture);
    }
    tbki_picture_free(&picture);
    return ok;
}
