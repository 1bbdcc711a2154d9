// The state of adapting one map to Phaser, which the files of this folder share.
#ifndef TBKI_PHASER_ADAPTER_H
#define TBKI_PHASER_ADAPTER_H

#include "base/table.h"
#include "map/document.h"

#include <tilebake/edit.h>
#include <tilebake/render.h>

typedef struct tbki_adapter {
    tbk_map *map;
    tbk_options options; // with assets
    tbk_error *error;
    tbki_arena scratch;
    tbk_scene *scene;                   // of the map as it came
    TBK_LIST(tbk_tileset_ref) tilesets; // those that it will have, all sheets
    uint32_t next_gid;                  // past all of these
} tbki_adapter;

// Without a picture's size the scene guesses at its tiles, but Phaser must be told.
static inline bool tbki_phaser_has_art(tbk_scene_tile tile)
{
    return tile.image && tile.image->width > 0 && tile.image->height > 0 && tile.source.width > 0 &&
           tile.source.height > 0;
}

// ---- tilesets.c

// The box around a cell. Tiled rounds it on some grids, and stands a tile on its bottom left
// corner.
tbk_box tbki_phaser_cell_box(const tbk_map *map);

// Fills `tilesets` from the map's own. Every tile keeps its gid.
bool tbki_phaser_make_sheets(tbki_adapter *job);

// A new sheet of one tile, without a picture yet, in `tilesets`.
tbk_tileset *tbki_phaser_add_sheet(tbki_adapter *job, const char *name, uint32_t first_gid,
                                   int32_t tile_width, int32_t tile_height);

// Gives a sheet's tile the class, properties and shapes of `record`, which may be null.
bool tbki_phaser_copy_record(tbki_adapter *job, tbk_tileset *sheet, uint32_t id,
                             const tbk_tile *record);

// Makes `ref` hold the picture, and frees that. It may be null after an error.
bool tbki_phaser_embed(tbki_adapter *job, tbk_image_ref *ref, tbk_image *picture);

// ---- redraw.c

// Replaces the tiles and pictures that Phaser cannot turn, scale or tint with ones that need none
// of that. Fails on a gid without art.
bool tbki_phaser_redraw(tbki_adapter *job);

#endif
