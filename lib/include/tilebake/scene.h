// A map made ready for drawing: one walk yields what is visible, in order, as placed quads.
// It needs no image library, so a game can bring its own textures.
#ifndef TILEBAKE_SCENE_H
#define TILEBAKE_SCENE_H

#include <tilebake/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

// Never changes, so threads can share it. Its map must outlive it, unchanged.
typedef struct tbk_scene tbk_scene;

// A picture that the map shows. References to one file with one colour key share it.
typedef struct tbk_scene_image {
    size_t index;
    const tbk_image_ref *ref;
    const tbk_document *document; // where `ref` stands
    const tbk_tileset *tileset;   // or null, for an image layer
    const char *path;             // of its file; null if it is embedded
    int32_t width, height;        // 0 where unknown
    tbk_color key;                // that Tiled makes transparent; a collection's tile has none
    void *texture;                // the caller's own
} tbk_scene_image;

// Is given all of a scene's images, once, with their recorded sizes. It may set their real sizes,
// which decide how a sheet is cut, and their textures.
typedef bool tbk_load_images_fn(void *user, tbk_scene_image *images, size_t count,
                                tbk_error *error);

// A layer or group, with what it inherits from the groups around it.
typedef struct tbk_scene_layer {
    size_t index;
    const tbk_layer *layer;
    const struct tbk_scene_layer *parent; // or null
    bool visible;
    double opacity;
    tbk_color tint; // opaque white, and not `set`, if there is none
    tbk_point offset, parallax;
} tbk_scene_layer;

typedef struct tbk_scene_tile {
    const tbk_tileset_ref *ref; // null if the gid belongs to no tileset
    uint32_t id;
    const tbk_tile *record;       // its class, properties, shapes and frames; null if it has none
    const tbk_scene_image *image; // null if there is no art for it
    tbk_rect source;              // in `image`
} tbk_scene_tile;

// To draw one: mirror `source` of `image`, stretch it over `box`, and turn it about its centre.
typedef struct tbk_quad {
    const tbk_scene_image *image; // null for a tile without art
    tbk_rect source;
    tbk_box box;
    bool flip_x, flip_y;
    double rotation; // degrees clockwise
    double opacity;
    tbk_color tint;
    tbk_blend_mode blend_mode;

    const tbk_scene_layer *layer;
    const tbk_object *object; // of a tile object
    tbk_cell cell;            // in a tile layer
    uint32_t gid;             // with its flags; 0 in an image layer
    tbk_scene_tile tile; // what `gid` names; `image` and `source` above are its current frame's
} tbk_quad;

typedef struct tbk_view {
    tbk_box area;      // in pixels
    int64_t time;      // milliseconds since the animations began
    bool parallax;     // whether layers move by their parallax factors, as seen from `camera`
    tbk_point camera;  // the pixel in the middle of the screen
    const bool *shown; // for each of the scene's layers; null shows the `visible` ones
} tbk_view;

// An object's shape as a polygon or a line. Read it with tbk_outline_point.
typedef struct tbk_outline {
    const tbk_object *object;
    size_t count; // of points: 1 for a point object
    bool closed;
    tbk_box box;             // a rectangle's, ellipse's or capsule's, before `transform`
    tbk_transform transform; // to pixels
} tbk_outline;

// With a null `load`, the sizes that the files record count.
tbk_scene *tbk_scene_create(const tbk_map *map, tbk_load_images_fn *load, void *user,
                            const tbk_options *options, tbk_error *error);
void tbk_scene_free(tbk_scene *scene);

const tbk_map *tbk_scene_map(const tbk_scene *scene);

// The pixels of Tiled's picture of the map: its cells, layer offsets and image layers.
tbk_box tbk_scene_bounds(const tbk_scene *scene);

// Layers come bottom first, and a group before its content. Past the last, the result is null.
size_t tbk_scene_image_count(const tbk_scene *scene);
size_t tbk_scene_layer_count(const tbk_scene *scene);
const tbk_scene_image *tbk_scene_image_at(const tbk_scene *scene, size_t index);
const tbk_scene_layer *tbk_scene_layer_at(const tbk_scene *scene, size_t index);

// How far a layer is moved in a view: by its offset and its parallax.
tbk_point tbk_scene_layer_shift(const tbk_scene *scene, const tbk_scene_layer *layer,
                                const tbk_view *view);

// The gid at a cell of a tile layer, or 0, in constant time.
uint32_t tbk_scene_cell(const tbk_scene_layer *layer, tbk_cell cell);

// What a gid names. Its flags do not matter.
tbk_scene_tile tbk_scene_find_tile(const tbk_scene *scene, uint32_t gid);

// ---- Walking. A visitor returns false to stop, and so does the walk then, with `error` untouched.

typedef bool tbk_quad_fn(void *user, const tbk_quad *quad);
typedef bool tbk_cell_fn(void *user, tbk_cell cell);
typedef bool tbk_outline_fn(void *user, const tbk_scene_layer *layer, const tbk_outline *outline);

// Visits the tiles, tile objects and image layers that reach into the view, in drawing order.
bool tbk_scene_walk(const tbk_scene *scene, const tbk_view *view, tbk_quad_fn *visit, void *user,
                    tbk_error *error);

// The same for one layer, shown or not.
bool tbk_scene_walk_layer(const tbk_scene *scene, const tbk_scene_layer *layer,
                          const tbk_view *view, tbk_quad_fn *visit, void *user, tbk_error *error);

// Visits the visible objects that reach into the view, tile objects too, in drawing order.
bool tbk_scene_walk_outlines(const tbk_scene *scene, const tbk_view *view, tbk_outline_fn *visit,
                             void *user, tbk_error *error);

// Visits the map's cells that may reach into `area`, empty or not.
bool tbk_scene_walk_grid(const tbk_scene *scene, tbk_box area, tbk_cell_fn *visit, void *user);

// From the pixels of a quad's source rectangle, counted from its corner, to those of the map.
tbk_transform tbk_quad_transform(const tbk_quad *quad);

// Where the source's top left, top right, bottom right and bottom left corners land.
void tbk_quad_corners(const tbk_quad *quad, tbk_point corners[4]);

// ---- Outlines

// The outline of an object of the map, in a layer that is moved by `shift`.
tbk_outline tbk_object_outline(const tbk_scene *scene, const tbk_object *object, tbk_point shift);

// The collision shapes of a quad's tile, placed as the quad is.
size_t tbk_quad_shape_count(const tbk_quad *quad);
tbk_outline tbk_quad_shape(const tbk_quad *quad, size_t index);

tbk_point tbk_outline_point(const tbk_outline *outline, size_t index);
tbk_box tbk_outline_bounds(const tbk_outline *outline);

// ---- The animation clock

#define TBK_NEVER INT64_MAX

// The id of the tile that is shown for `tile` at a time. A frame without a duration is the last.
uint32_t tbk_tile_frame_at(const tbk_tile *tile, int64_t time);

// When a frame next ends after `time`, or TBK_NEVER: of one tile, or of any in the scene's
// tilesets.
int64_t tbk_tile_next_change(const tbk_tile *tile, int64_t time);
int64_t tbk_scene_next_change(const tbk_scene *scene, int64_t time);

#ifdef __cplusplus
}
#endif

#endif
