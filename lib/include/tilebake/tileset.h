// Tilesets: a sheet cut into a grid, or a collection with an image for each tile.
#ifndef TILEBAKE_TILESET_H
#define TILEBAKE_TILESET_H

#include <tilebake/property.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tbk_orientation {
    TBK_ORTHOGONAL,
    TBK_ISOMETRIC,
    TBK_STAGGERED,
    TBK_HEXAGONAL,
    TBK_OBLIQUE
} tbk_orientation;

// Which point of a tile object lies at its x, y.
typedef enum tbk_alignment {
    TBK_ALIGN_UNSPECIFIED, // bottom left, or bottom on an isometric map
    TBK_ALIGN_TOP_LEFT,
    TBK_ALIGN_TOP,
    TBK_ALIGN_TOP_RIGHT,
    TBK_ALIGN_LEFT,
    TBK_ALIGN_CENTER,
    TBK_ALIGN_RIGHT,
    TBK_ALIGN_BOTTOM_LEFT,
    TBK_ALIGN_BOTTOM,
    TBK_ALIGN_BOTTOM_RIGHT
} tbk_alignment;

typedef enum tbk_render_size { TBK_RENDER_SIZE_TILE, TBK_RENDER_SIZE_GRID } tbk_render_size;
typedef enum tbk_fill_mode { TBK_FILL_STRETCH, TBK_FILL_PRESERVE_ASPECT } tbk_fill_mode;
typedef enum tbk_wang_type { TBK_WANG_MIXED, TBK_WANG_CORNER, TBK_WANG_EDGE } tbk_wang_type;

typedef struct tbk_frame {
    tbk_node node;
    uint32_t tile_id;
    int32_t duration; // milliseconds
} tbk_frame;

// What a tileset says about one tile. Most tiles of a sheet have no such record.
typedef struct tbk_tile {
    tbk_node node;
    uint32_t id;
    const char *class_name;
    double probability;
    tbk_image_ref image;  // in a collection
    tbk_rect image_rect;  // the part of `image` that is used; all of it where the size is 0
    int32_t terrain[4];   // top left, top right, bottom left, bottom right; -1 for none
    tbk_layer *collision; // an object layer, or null
    TBK_LIST(tbk_frame) animation;
    tbk_properties properties;
} tbk_tile;

// What Wang sets replaced in Tiled 1.5.
typedef struct tbk_terrain {
    tbk_node node;
    const char *name;
    int32_t tile_id; // -1 for none
    tbk_properties properties;
} tbk_terrain;

typedef struct tbk_wang_color {
    tbk_node node;
    const char *name;
    const char *class_name;
    tbk_color color;
    int32_t tile_id; // -1 for none
    double probability;
    tbk_properties properties;
} tbk_wang_color;

typedef struct tbk_wang_tile {
    tbk_node node;
    uint32_t tile_id;
    int32_t wang_id[8]; // colours clockwise from the top edge, counted from 1; 0 for none
    bool flip_horizontal, flip_vertical, flip_diagonal; // before Tiled 1.5
} tbk_wang_tile;

typedef TBK_LIST(tbk_wang_color) tbk_wang_colors;

typedef struct tbk_wang_set {
    tbk_node node;
    const char *name;
    const char *class_name;
    tbk_wang_type type;
    int32_t tile_id; // -1 for none
    tbk_wang_colors colors;
    tbk_wang_colors corner_colors, edge_colors; // in place of `colors` before Tiled 1.5
    TBK_LIST(tbk_wang_tile) tiles;
    tbk_properties properties;
} tbk_wang_set;

// The file that Tiled's Export command last wrote.
typedef struct tbk_export_settings {
    const char *target;
    const char *format;
} tbk_export_settings;

struct tbk_tileset {
    tbk_node node;
    tbk_document *document; // its own, or that of the map which embeds it
    const char *version, *tiled_version;
    const char *name;
    const char *class_name;
    int32_t tile_width, tile_height;
    int32_t spacing, margin;
    int32_t tile_count, columns; // as recorded, or 0; the real image decides
    tbk_image_ref image;         // none in a collection
    int32_t offset_x, offset_y;  // added to where each tile is drawn
    tbk_alignment object_alignment;
    tbk_render_size render_size;
    tbk_fill_mode fill_mode;
    tbk_color background;
    struct {
        tbk_orientation orientation;
        int32_t width, height;
    } grid;
    struct {
        bool flip_horizontal, flip_vertical, rotate, prefer_untransformed;
    } transformations;
    tbk_export_settings export_settings;
    TBK_LIST(tbk_tile) tiles; // in the file's order, which need not be that of their ids
    TBK_LIST(tbk_terrain) terrains;
    TBK_LIST(tbk_wang_set) wang_sets;
    tbk_properties properties;
};

// A map's or template's use of a tileset.
typedef struct tbk_tileset_ref {
    union {
        tbk_node node;
        tbk_tileset embedded; // the tileset itself, to edit, where `source` is empty
    };
    uint32_t first_gid;
    const char *source;
    const tbk_tileset *tileset; // embedded or external; null if it was not loaded
    const tbk_error *error;     // why it could not be loaded, or null
    bool implied; // not in the file: a template's tile needs it. Saved once the map itself uses it.
} tbk_tileset_ref;

bool tbk_image_ref_is_set(const tbk_image_ref *image);

// The record of a tile, or null. To look up many, build a scene.
tbk_tile *tbk_tileset_find_tile(const tbk_tileset *tileset, uint32_t id);

// How many tiles fit along a sheet's side of `pixels`. The margin counts once, as in Tiled.
int32_t tbk_sheet_tiles_along(int32_t pixels, int32_t tile_size, int32_t margin, int32_t spacing);

// One more than the highest tile id, going by what the file records.
uint32_t tbk_tileset_id_limit(const tbk_tileset *tileset);

#ifdef __cplusplus
}
#endif

#endif
