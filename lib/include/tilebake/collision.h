// What is solid in a map, and a box that walks among it, in any orientation.
#ifndef TILEBAKE_COLLISION_H
#define TILEBAKE_COLLISION_H

#include <tilebake/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// Whatever one of these names is solid, in hidden layers too. Ids count within each tileset.
//
// Null or zeroed goes by custom, in any letter case: collision shapes, and the properties and
// layers that are called "solid", "collides", "collision" or "collisions". In a map without art,
// ids from 1 are solid too.
typedef struct tbk_solid_rule {
    const char *property; // tiles, objects and layers that have it, unless it is false or zero
    const char *layer;    // all tiles and objects in the layers and groups of this name
    bool shapes;          // a tile's collision shapes, in place of its whole cell
    const uint32_t *ids;
    size_t id_count;
    bool has_threshold;
    uint32_t threshold; // this id and all above it
} tbk_solid_rule;

// Never changes, so threads can share it. Its scene, and what its rule points to, must outlive it.
typedef struct tbk_solids tbk_solids;

// Fails if the rule names a layer that the map lacks.
tbk_solids *tbk_solids_create(const tbk_scene *scene, const tbk_solid_rule *rule,
                              const tbk_options *options, tbk_error *error);
void tbk_solids_free(tbk_solids *solids);

// Whether a tile in a layer is solid, wholly or by its shapes.
bool tbk_solids_has_tile(const tbk_solids *solids, const tbk_scene_layer *layer, uint32_t gid);

// Visits the outline of each solid cell, shape and object in or near `area`. Layers lie at their
// offsets, without parallax. An outline lasts only for its visit.
bool tbk_solids_walk(const tbk_solids *solids, tbk_box area, tbk_outline_fn *visit, void *user,
                     tbk_error *error);

// ---- Walking. Touching a solid is not overlapping it.

typedef struct tbk_walker {
    tbk_box box;
    bool wraps; // leaves by one edge of the map and enters by the opposite one; else it stops there
} tbk_walker;

// A walker of three quarters of a cell, or less where cells are no rectangles, centred on a pixel.
tbk_walker tbk_walker_start(const tbk_solids *solids, tbk_point center);

// Leaves a walker that stands free where it is, and moves any other to the middle of a free cell
// nearby. Fails with TBK_ERROR_UNSUPPORTED if none lies within 256 cells.
bool tbk_walker_place(tbk_walker *walker, const tbk_solids *solids, tbk_error *error);

// Moves by `motion`, in pixels, and slides along what is in the way. The whole path is checked, so
// no speed passes through a wall. One call goes 65,536 cells at most. Fails if memory runs out.
bool tbk_walker_move(tbk_walker *walker, const tbk_solids *solids, tbk_point motion,
                     tbk_error *error);

tbk_point tbk_walker_center(const tbk_walker *walker);

#ifdef __cplusplus
}
#endif

#endif
