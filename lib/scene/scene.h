// What a scene holds, shared by the files that build and walk it.
#ifndef TBKI_SCENE_SCENE_H
#define TBKI_SCENE_SCENE_H

#include "base/table.h"
#include "map/gids.h"
#include "scene/box_index.h"
#include "scene/grid.h"

#include <tilebake/scene.h>

typedef struct tbki_scene_record {
    uint32_t id;
    size_t place; // in the file: of two with one id, the later counts
    const tbk_tile *tile;
    const tbk_scene_image *image; // its own, or null
    int64_t *frame_ends;          // when each frame ends, up to the first without a duration
    size_t timed_frames;
} tbki_scene_record;

typedef struct tbki_scene_tileset {
    const tbk_tileset_ref *ref;
    // The first reference to the same tileset, whose records it shares, or null if this is it.
    const struct tbki_scene_tileset *earlier;
    const tbk_scene_image *sheet; // or null
    uint32_t columns, sheet_tiles;
    tbki_scene_record *records; // by id
    size_t record_count;
    double largest_width, largest_height, smallest_side; // among its tiles
    bool has_art, animated;
} tbki_scene_tileset;

// A finite layer's cells, or a square of an infinite layer's.
typedef struct tbki_scene_block {
    tbki_cell_rect place;
    uint32_t *gids;
} tbki_scene_block;

typedef struct tbki_scene_object {
    const tbk_object *object;
    size_t place; // in its layer
} tbki_scene_object;

typedef struct tbki_scene_layer {
    tbk_scene_layer base;
    tbki_box_index index; // of the blocks or objects

    tbki_scene_block *blocks;
    size_t block_count;
    tbki_table squares;    // of an infinite layer: from a block's corner to its gids
    tbki_cell_rect filled; // around the cells that are not empty, in Tiled's chunks
    tbk_box reach;         // around any of its tiles, from that tile's anchor
    tbk_point nudges[2];   // for even and odd lines; see cells.c

    tbki_scene_object *objects; // the visible ones, in drawing order

    const tbk_scene_image *image;
} tbki_scene_layer;

struct tbk_scene {
    tbki_arena arena;
    const tbk_map *map;
    tbki_grid grid;
    tbk_transform object_space;
    size_t most_repeats;  // of an image layer in one view
    tbki_cell_rect cells; // the map's: of an infinite one, those around its tiles
    tbk_box bounds;
    tbki_scene_tileset *tilesets; // in the map's order
    size_t tileset_count;
    tbki_gid_index gids;
    tbki_scene_layer *layers;
    size_t layer_count;
    tbk_scene_image *images;
    size_t image_count;
    tbki_table image_names;
    tbki_buffer animated; // of `const tbk_tile *`
};

// One layer's part of a walk.
typedef struct tbki_walk {
    const tbk_scene *scene;
    const tbki_scene_layer *layer;
    const tbk_view *view;
    tbk_point shift;
    tbk_box area;  // the view's, before the shift
    tbk_quad quad; // has the layer's values already
    tbk_quad_fn *visit;
    tbk_outline_fn *visit_outline; // in place of `visit`
    void *user;
    tbk_error *error;
} tbki_walk;

// ---- Building. These return false if memory ran out.

// `*image` stays null if `ref` names none.
bool tbki_scene_add_image(tbk_scene *scene, const tbk_image_ref *ref, const tbk_tileset *tileset,
                          const tbk_scene_image **image);

// The first lists the map's tilesets, and the second reads their tiles and images.
bool tbki_scene_list_tilesets(tbk_scene *scene);
bool tbki_scene_add_tilesets(tbk_scene *scene);
bool tbki_record_time_frames(tbki_scene_record *record, tbki_arena *arena);

// These need the images' sizes.
void tbki_scene_cut_tilesets(tbk_scene *scene);
bool tbki_scene_index_cells(tbk_scene *scene, tbki_scene_layer *layer);
bool tbki_scene_index_objects(tbk_scene *scene, tbki_scene_layer *layer);

// ---- Tiles

// A gid of nothing but flags names none.
static inline bool tbki_object_has_tile(const tbk_object *object)
{
    return object->gid & ~TBK_GID_FLAGS;
}

// The tileset of a gid, or null.
const tbki_scene_tileset *tbki_scene_find_tileset(const tbk_scene *scene, uint32_t gid);
void tbki_scene_tile_of(const tbki_scene_tileset *set, uint32_t id, tbk_scene_tile *tile);

// As tbk_tile_frame_at, for a record that has frames, without going through them all.
uint32_t tbki_record_frame_at(const tbki_scene_record *record, int64_t time);

// Where a loaded tileset's offset can move tiles that are stretched to up to `side` pixels, or,
// with 0, not at all.
tbk_box tbki_scene_offset_range(const tbki_scene_tileset *set, double side);

// Gives a quad its gid, tile, and the image and source of the frame at `time`.
void tbki_quad_show(tbk_quad *quad, const tbk_scene *scene, uint32_t gid, int64_t time);

// Places a quad that shows a tile in `frame`, by its flags and its tileset's settings.
void tbki_quad_fit(tbk_quad *quad, const tbk_scene *scene, tbk_box frame);

tbk_box tbki_quad_bounds(const tbk_quad *quad);

// ---- Walking

// Visits the walk's quad if it reaches into the view.
bool tbki_walk_offer(const tbki_walk *walk);

bool tbki_walk_cells(tbki_walk *walk);
bool tbki_walk_objects(tbki_walk *walk);

// The outline of an object without a tile, whose coordinates `space` turns into pixels.
tbk_outline tbki_shape_outline(const tbk_object *object, tbk_transform space);

#endif
