// Whole jobs on tilesheets: split, extrude and tilify. Part of the tilebake-image library.
//
// Each reads its input and writes all of its outputs or none.
#ifndef TILEBAKE_SHEETS_H
#define TILEBAKE_SHEETS_H

#include <tilebake/atlas.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tbk_split_options {
    tbk_sheet sheet; // the tile size, margin and spacing of a bare picture; a tileset has its own
    int32_t border;
    bool skip_empty;     // leaves out transparent tiles, unless the tileset to write speaks of them
    const char *tileset; // the name of a collection tileset to write beside the tiles, or null
} tbk_split_options;

// Writes each tile of a picture or a tileset as FOLDER/ID.png. `written` may be null.
bool tbk_split_file(const char *input, const char *folder, const tbk_split_options *split,
                    size_t *written, const tbk_options *options, tbk_error *error);

// Pads the tiles of a picture, a tileset or a map's tilesets. `sheet` gives a bare picture's tile
// size, margin and spacing, and then receives the new ones; otherwise it may be null. A tileset or
// map draws as before, and its new files lie beside `output` and are named after it.
bool tbk_extrude_file(const char *input, const char *output, int32_t border, tbk_sheet *sheet,
                      const tbk_options *options, tbk_error *error);

typedef struct tbk_tilify_options {
    int32_t tile_width, tile_height;
    int32_t border;
    bool no_flips; // tiles that are mirrored or turned copies stay apart
} tbk_tilify_options;

// A map that draws a picture, and the sheet of that picture's distinct tiles.
typedef struct tbk_tilified {
    tbk_map *map;     // its one tileset is embedded; it has none if the picture is all transparent
    tbk_image *sheet; // or null
    size_t tile_count;
} tbk_tilified;

// The map will lie at `map_path`, and names its sheet `sheet_name`. The caller frees both.
bool tbk_tilify(const tbk_image *picture, const tbk_tilify_options *tilify, const char *map_path,
                const char *sheet_name, tbk_tilified *result, const tbk_options *options,
                tbk_error *error);

// Writes the map `output`, and its sheet as NAME-tiles.png beside it. `tile_count` may be null.
bool tbk_tilify_file(const char *input, const char *output, const tbk_tilify_options *tilify,
                     size_t *tile_count, const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
