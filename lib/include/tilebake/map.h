// Maps and their layers, as plain structs.
#ifndef TILEBAKE_MAP_H
#define TILEBAKE_MAP_H

#include <tilebake/object.h>
#include <tilebake/tileset.h>

#ifdef __cplusplus
extern "C" {
#endif

// A cell is a gid: a tileset's `first_gid` plus a tile's id, with these flags on top. 0 is empty.
#define TBK_FLIP_HORIZONTAL 0x80000000U
#define TBK_FLIP_VERTICAL 0x40000000U
#define TBK_FLIP_DIAGONAL 0x20000000U // applied first; on a hexagonal map, a turn of 60 degrees
#define TBK_ROTATE_HEX_120 0x10000000U
#define TBK_GID_FLAGS 0xF0000000U

typedef enum tbk_layer_kind {
    TBK_LAYER_TILES,
    TBK_LAYER_OBJECTS,
    TBK_LAYER_IMAGE,
    TBK_LAYER_GROUP
} tbk_layer_kind;

// How a file stores a layer's cells.
typedef enum tbk_encoding {
    TBK_ENCODING_CSV, // in JSON, an array
    TBK_ENCODING_XML, // an element for each cell; in JSON, an array
    TBK_ENCODING_BASE64,
    TBK_ENCODING_ZLIB,
    TBK_ENCODING_GZIP,
    TBK_ENCODING_ZSTD
} tbk_encoding;

typedef enum tbk_blend_mode {
    TBK_BLEND_NORMAL,
    TBK_BLEND_ADD,
    TBK_BLEND_MULTIPLY,
    TBK_BLEND_SCREEN,
    TBK_BLEND_OVERLAY,
    TBK_BLEND_DARKEN,
    TBK_BLEND_LIGHTEN,
    TBK_BLEND_COLOR_DODGE,
    TBK_BLEND_COLOR_BURN,
    TBK_BLEND_HARD_LIGHT,
    TBK_BLEND_SOFT_LIGHT,
    TBK_BLEND_DIFFERENCE,
    TBK_BLEND_EXCLUSION
} tbk_blend_mode;

typedef enum tbk_render_order {
    TBK_RIGHT_DOWN,
    TBK_RIGHT_UP,
    TBK_LEFT_DOWN,
    TBK_LEFT_UP
} tbk_render_order;

typedef enum tbk_draw_order { TBK_DRAW_TOP_DOWN, TBK_DRAW_BY_INDEX } tbk_draw_order;
typedef enum tbk_stagger_axis { TBK_STAGGER_Y, TBK_STAGGER_X } tbk_stagger_axis;
typedef enum tbk_stagger_index { TBK_STAGGER_ODD, TBK_STAGGER_EVEN } tbk_stagger_index;

// A rectangle of cells in an infinite map.
typedef struct tbk_chunk {
    tbk_node node;
    int32_t x, y, width, height;
    uint32_t *cells;                   // row by row
    const struct tbk_payload *payload; // the compressed bytes, reused while the cells match them
} tbk_chunk;

typedef TBK_LIST(tbk_layer) tbk_layers;

struct tbk_layer {
    tbk_node node;
    tbk_layer_kind kind;
    uint32_t id; // 0 in files that have none
    const char *name;
    const char *class_name;
    bool visible, locked;
    double opacity;
    tbk_color tint;
    tbk_blend_mode blend_mode;
    double offset_x, offset_y; // pixels
    double parallax_x, parallax_y;
    int32_t x, y; // cells; 0 in any recent file
    tbk_properties properties;

    // TBK_LAYER_TILES
    int32_t width, height; // only nominal in an infinite map
    uint32_t *cells;       // width by height, row by row; null in an infinite map
    TBK_LIST(tbk_chunk) chunks;
    tbk_rect stated_bounds; // what JSON said of an infinite layer; see tbk_layer_bounds
    tbk_encoding encoding;
    const struct tbk_payload *payload;

    // TBK_LAYER_OBJECTS
    TBK_LIST(tbk_object) objects;
    tbk_draw_order draw_order;
    tbk_color color;

    // TBK_LAYER_IMAGE
    tbk_image_ref image;
    bool repeat_x, repeat_y;

    // TBK_LAYER_GROUP
    tbk_layers layers;
};

struct tbk_map {
    tbk_node node;
    tbk_document *document;
    const char *version, *tiled_version;
    const char *class_name;
    tbk_orientation orientation;
    tbk_render_order render_order;
    int32_t width, height; // cells
    int32_t tile_width, tile_height;
    bool infinite;
    int32_t hex_side_length;
    tbk_stagger_axis stagger_axis;
    tbk_stagger_index stagger_index;
    int32_t skew_x, skew_y;
    double parallax_origin_x, parallax_origin_y;
    tbk_color background;
    uint32_t next_layer_id, next_object_id;
    int32_t compression_level; // -1 for the default
    int32_t chunk_width, chunk_height;
    tbk_export_settings export_settings;
    TBK_LIST(tbk_tileset_ref) tilesets;
    tbk_layers layers; // bottom first
    tbk_properties properties;
};

// A rectangle of a tile layer's cells, row by row.
typedef struct tbk_block {
    int32_t x, y, width, height;
    uint32_t *cells;
} tbk_block;

// Finite and infinite layers alike as blocks: the whole layer, or each chunk. Where chunks
// overlap, the later one counts.
size_t tbk_layer_block_count(const tbk_layer *layer);
tbk_block tbk_layer_block(const tbk_layer *layer, size_t index);

// The smallest rectangle around a layer's blocks, or around those of all of a map's layers. That of
// a finite map is its size.
tbk_rect tbk_layer_bounds(const tbk_layer *layer);
tbk_rect tbk_map_bounds(const tbk_map *map);

// The gid at a cell, or 0 outside. This searches an infinite layer's chunks; a scene indexes them.
uint32_t tbk_layer_cell(const tbk_layer *layer, int32_t x, int32_t y);

// The same cell's address, or null outside.
uint32_t *tbk_layer_find_cell(const tbk_layer *layer, int32_t x, int32_t y);

// Calls `visit` for every layer in the file's order, a group before its content, until it returns
// false. Returns whether it reached the end.
bool tbk_map_each_layer(const tbk_map *map, bool (*visit)(void *user, tbk_layer *layer),
                        void *user);

// The first layer of that name, in any group, or null.
tbk_layer *tbk_map_find_layer(const tbk_map *map, const char *name);

// The tileset that a gid belongs to, or null. The tile's id there is
// `(gid & ~TBK_GID_FLAGS) - ref->first_gid`.
tbk_tileset_ref *tbk_map_find_tileset(const tbk_map *map, uint32_t gid);

// The record of the tile that a gid names, or null.
const tbk_tile *tbk_map_find_tile(const tbk_map *map, uint32_t gid);

// An object's class, or failing that its tile's.
const char *tbk_object_class(const tbk_map *map, const tbk_object *object);

// An object's property: its own, its template's, its tile's, or the default of its class in
// `project`, which may be null.
const tbk_property *tbk_object_property(const tbk_map *map, const tbk_object *object,
                                        const tbk_project *project, const char *name);

void tbk_map_free(tbk_map *map);

#ifdef __cplusplus
}
#endif

#endif
