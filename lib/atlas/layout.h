// Choosing the size of an atlas.
#ifndef TBKI_ATLAS_LAYOUT_H
#define TBKI_ATLAS_LAYOUT_H

#include <tilebake/atlas.h>

// Checks the options, and fills in their defaults.
bool tbki_layout_start(tbk_atlas_options *layout, const tbk_atlas_options *given, tbk_error *error);

// Whether a sprite fits a page, and the failure if it does not.
bool tbki_layout_fits(const tbk_atlas_options *layout, const tbk_sprite *sprite);
bool tbki_layout_refuse(const tbk_atlas_options *layout, const tbk_sprite *sprite,
                        tbk_error *error);

// An atlas of tiles of one size. `sheet` is as Tiled measures it.
typedef struct tbki_tile_atlas {
    tbk_sheet sheet;
    int32_t width, height;
} tbki_tile_atlas;

// The most tiles of a size that one grid holds.
size_t tbki_grid_capacity(const tbk_atlas_options *layout, int32_t tile_width, int32_t tile_height);

// The squarest grid for `count` tiles that has at most `spare` cells left over, or failing that the
// smallest. `count` is within the capacity. It has `columns`, unless that is 0 or does not fit.
tbki_tile_atlas tbki_grid_plan(const tbk_atlas_options *layout, int32_t tile_width,
                               int32_t tile_height, size_t count, size_t spare, int32_t columns);

// Draws sprites on a grid's cells, in order, and sets their frames.
tbk_image *tbki_grid_draw(const tbki_tile_atlas *grid, tbk_sprite *sprites, size_t count,
                          const tbk_options *options, tbk_error *error);

#endif
