// Drawing maps and tilesets as Tiled does. Part of the tilebake-image library.
#ifndef TILEBAKE_RENDER_H
#define TILEBAKE_RENDER_H

#include <tilebake/image.h>
#include <tilebake/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// A scene with its art loaded. Threads can share it. What it shows must outlive it, unchanged.
typedef struct tbk_renderer tbk_renderer;

typedef enum tbk_filter {
    TBK_FILTER_AUTO, // nearest at a whole scale of 2 or more, and otherwise linear
    TBK_FILTER_NEAREST,
    TBK_FILTER_LINEAR
} tbk_filter;

// Null or zeroed means defaults.
typedef struct tbk_render_options {
    tbk_box region; // in the map's pixels; by default tbk_renderer_bounds
    double scale;   // by default 1
    tbk_filter filter;
    int64_t time;              // milliseconds since the animations began
    const char *const *layers; // the names of the layers and groups to draw, even if they are
    size_t layer_count;        // hidden; by default all that are visible
    bool hidden_layers;        // draws hidden layers too
    bool no_objects;           // leaves out object layers
    bool shapes;               // adds other objects and tiles' collision shapes, as outlines
    tbk_color background;      // by default none
} tbk_render_options;

// An image that cannot be loaded fails only the pictures that need it. The renderer keeps a copy of
// `options`.
tbk_renderer *tbk_renderer_create(const tbk_map *map, const tbk_options *options, tbk_error *error);

// Shows a contact sheet: each tile above its id.
tbk_renderer *tbk_renderer_for_tileset(const tbk_tileset *tileset, const tbk_options *options,
                                       tbk_error *error);
void tbk_renderer_free(tbk_renderer *renderer);

const tbk_scene *tbk_renderer_scene(const tbk_renderer *renderer);
tbk_box tbk_renderer_bounds(const tbk_renderer *renderer);

// Draws into a new RGBA picture.
tbk_image *tbk_render_image(const tbk_renderer *renderer, const tbk_render_options *render,
                            tbk_error *error);

// Draws and writes a PNG in bands, so that its size costs no memory. Warns of the images that could
// not be loaded and were not needed.
bool tbk_render_file(const tbk_renderer *renderer, const char *path,
                     const tbk_render_options *render, tbk_error *error);

// ---- For other renderers

// Fails if a scene's images together have more than 4 times the limit on pixels, going by the
// headers of their files.
bool tbk_scene_images_allowed(const tbk_scene_image *images, size_t count,
                              const tbk_options *options, tbk_error *error);

// A new RGBA picture of a scene's image, with its colour key applied.
tbk_image *tbk_scene_image_load(const tbk_scene_image *image, const tbk_options *options,
                                tbk_error *error);

// The opaque colour that stands for a tile without art. The gid's flags do not matter.
tbk_rgba tbk_gid_color(uint32_t gid);

enum { TBK_LABEL_HEIGHT = 10 };

// Sets one line of text in a small font, as rectangles from 0, 0 on, and returns its width. What is
// not ASCII shows as '?'. With a null `fill` it only measures.
int32_t tbk_label(const char *text, void (*fill)(void *user, tbk_rect rect), void *user);

#ifdef __cplusplus
}
#endif

#endif
