// Tile layers as CSV: a row of tile ids for each row of cells, -1 for none, as Tiled exports them.
#ifndef TILEBAKE_CSV_H
#define TILEBAKE_CSV_H

#include <tilebake/map.h>
#include <tilebake/output.h>

#ifdef __cplusplus
extern "C" {
#endif

// A map of one layer, in which tile id n is gid n + 1. It refers to `tileset`, which must outlive
// it. With a null tileset it gets one without art, of 16 by 16 pixel tiles.
tbk_map *tbk_csv_load(const char *path, const tbk_tileset *tileset, const tbk_options *options,
                      tbk_error *error);

// Writes `name`, or NAME_LAYER.csv for each of several tile layers. Warns of what CSV cannot say.
bool tbk_outputs_add_csv(tbk_outputs *outputs, const char *name, const tbk_map *map,
                         const tbk_options *options, tbk_error *error);

// Puts edited cells back into the map that they were exported from. `path` is one layer's file, or
// the name that was given for several. `layer`, unless null, names the layer that the file is for.
bool tbk_csv_apply(tbk_map *map, const char *path, const char *layer, const tbk_options *options,
                   tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
