// Tile layers as CSV: a row of tile ids for each row of cells, -1 for none, as Tiled exports them.
#ifndef TILEBAKE_CSV_H
#define TILEBAKE_CSV_H

#include <tilebake/map.h>
#include <tilebake/output.h>

#ifdef __cplusplus
extern "C" {
#endif

// Whether a name ends in .csv, .tsv or .txt, in any letter case.
bool tbk_path_is_csv(const char *path);

// A map of one layer, in which tile id n is gid n + 1. It refers to `tileset`, which must then
// outlive it, or embeds one that has no file. With null it gets a tileset without art, of 16 by 16
// pixel tiles.
tbk_map *tbk_csv_load(const char *path, const tbk_tileset *tileset, const tbk_options *options,
                      tbk_error *error);

// Writes `name`, or NAME_LAYER.csv for each of several tile layers. Warns of what CSV cannot say.
bool tbk_outputs_add_csv(tbk_outputs *outputs, const char *name, const tbk_map *map,
                         const tbk_options *options, tbk_error *error);

// Null or zeroed means defaults.
typedef struct tbk_csv_target {
    const char *layer;   // the name of the layer that a file is for; by default its own name tells
    const char *tileset; // the name or path of the tileset that edited cells take their tiles from
} tbk_csv_target;

// Puts edited cells back into the map that they were exported from. `path` is one layer's file, or
// the name that was given for several. A cell whose number is as it was exported keeps its gid. It
// is an error if an edited one could mean tiles of two tilesets. A failure may leave earlier
// layers changed.
bool tbk_csv_apply(tbk_map *map, const char *path, const tbk_csv_target *target,
                   const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
