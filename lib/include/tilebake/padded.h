// A scene with its art laid out for a GPU: each tile has a border, so that no zoom or filter shows
// a seam. Part of the tilebake-image library.
#ifndef TILEBAKE_PADDED_H
#define TILEBAKE_PADDED_H

#include <tilebake/image.h>
#include <tilebake/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// Never changes, so threads can share it. Its map must outlive it, unchanged.
typedef struct tbk_padded_scene {
    const tbk_scene *scene;
    // First the scene's images as they are, by their indices, with null for one that could not be
    // loaded. Then the padded sheets, and atlases of the tiles that have images of their own.
    // Sample them with their edges clamped.
    const tbk_image *const *pages;
    size_t page_count;
    const tbk_error *const *failures; // for each of the scene's images: why it is null, or null
} tbk_padded_scene;

typedef struct tbk_page_area {
    size_t page;
    tbk_rect source;
} tbk_page_area;

tbk_padded_scene *tbk_padded_scene_create(const tbk_map *map, const tbk_options *options,
                                          tbk_error *error);
void tbk_padded_scene_free(tbk_padded_scene *padded);

// What to draw in place of the `image` and `source` of a quad that has an image.
tbk_page_area tbk_padded_scene_find(const tbk_padded_scene *padded, const tbk_quad *quad);

#ifdef __cplusplus
}
#endif

#endif
