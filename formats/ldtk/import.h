// The state of reading one LDtk project, which the files of this folder share.
#ifndef TBKI_LDTK_IMPORT_H
#define TBKI_LDTK_IMPORT_H

#include "base/names.h"
#include "ldtk/values.h"
#include "map/document.h"

#include <tilebake/edit.h>
#include <tilebake/ldtk.h>

enum { TBKI_LDTK_LARGEST_GRID = 4096 };

// An atlas, or the colours of an IntGrid layer's values.
typedef struct tbki_ldtk_sheet {
    tbk_tileset *tileset;
    const tbk_map *user; // the last map that used it, and its place there
    uint32_t first_gid;
    bool checked; // for whether it can be drawn
} tbki_ldtk_sheet;

typedef struct tbki_ldtk_layer_def {
    tbk_point parallax, tile_pivot;
    tbki_ldtk_sheet values; // of an IntGrid layer
} tbki_ldtk_layer_def;

typedef enum tbki_ldtk_fit {
    TBKI_LDTK_FIT_INSIDE,
    TBKI_LDTK_STRETCH,
    TBKI_LDTK_COVER,
    TBKI_LDTK_CROPPED,
    TBKI_LDTK_UNCROPPED,
    TBKI_LDTK_REPEAT,
    TBKI_LDTK_NINE_SLICE
} tbki_ldtk_fit;

// How an entity shows its tile.
typedef struct tbki_ldtk_entity_def {
    tbki_ldtk_fit fit;
    int32_t top, right, bottom, left; // the borders of nine slices
    double opacity;
} tbki_ldtk_entity_def;

typedef struct tbki_ldtk_project {
    tbk_ldtk visible;
    tbki_arena arena;
    tbk_options options;
    const char *path;
    tbki_buffer documents; // to free
    tbki_namer tileset_names;
    tbki_table atlases, layer_defs, entity_defs; // by uid
    tbki_table level_files;                      // a set of paths
    size_t swatch_pixels;                        // in all layers so far
    size_t cells, pieces;                        // in all levels so far
    bool lacks_pieces;                           // which has been warned of
} tbki_ldtk_project;

// A level while its map is built.
typedef struct tbki_ldtk_level {
    tbki_ldtk_project *project;
    tbki_ldtk_file *in;
    tbk_map *map;
    tbki_arena scratch;
    tbk_point centre;
    uint32_t next_gid;
    tbk_tileset *parts;       // a collection of the rectangles that are no tile of a sheet
    tbki_table part_ids;      // a rectangle and its file, to one more than its id
    tbki_buffer part_objects; // those whose gid is an id in `parts` until the level ends
    tbki_table entity_ids;    // an iid to its object's id
    tbki_buffer references;   // the properties that name an entity
} tbki_ldtk_level;

// A tile as LDtk places it.
typedef struct tbki_ldtk_tile {
    int32_t x, y;    // its top left corner in the layer, in pixels
    tbk_rect source; // in the sheet
    uint32_t flips;
    double opacity;
} tbki_ldtk_tile;

// ---- definitions.c

bool tbki_ldtk_read_definitions(tbki_ldtk_project *project, tbki_ldtk_file *in);

// The definition whose uid the member `key` holds, or null, which only finding makes an error.
void *tbki_ldtk_look_up(const tbki_table *table, const cJSON *object, const char *key);
void *tbki_ldtk_find(tbki_ldtk_file *in, const tbki_table *table, const cJSON *object,
                     const char *key);

// Hands a new document, which may be null after an error, to the project.
bool tbki_ldtk_keep(tbki_ldtk_project *project, tbki_ldtk_file *in, tbk_document *document);

// ---- art.c

// The rectangle of x, y, width and height with each of its edges rounded.
tbk_rect tbki_ldtk_whole_pixels(const double values[4]);

// Warns of a picture that tilebake cannot draw.
void tbki_ldtk_check_picture(const tbki_ldtk_project *project, const char *what,
                             const char *source);

// The gid of a rectangle that is a whole tile of the sheet, or else 0.
uint32_t tbki_ldtk_gid(tbki_ldtk_level *level, tbki_ldtk_sheet *sheet, tbk_rect source);

// Makes an object, whose y is that of its top edge, show any rectangle of a sheet or picture.
bool tbki_ldtk_show_tile(tbki_ldtk_level *level, tbk_object *object, tbki_ldtk_sheet *sheet,
                         tbk_rect source);
bool tbki_ldtk_show_part(tbki_ldtk_level *level, tbk_object *object, const tbk_image_ref *image,
                         tbk_rect source);
bool tbki_ldtk_finish_parts(tbki_ldtk_level *level);

// ---- planes.c

// Adds as few layers as draw the tiles in their order, in a group if there are several, and returns
// that layer or group.
tbk_layer *tbki_ldtk_add_tiles(tbki_ldtk_level *level, const char *name, tbki_ldtk_sheet *sheet,
                               const tbki_buffer *tiles, const cJSON *at);

// ---- entities.c

// Fills `entities`, the map's top layer. Tiles that do not just fill their entities go in a new
// layer below it, `pieces`, which is otherwise null.
bool tbki_ldtk_read_entities(tbki_ldtk_level *level, const cJSON *instance, tbk_layer *entities,
                             tbk_layer **pieces);

// ---- fields.c

bool tbki_ldtk_read_fields(tbki_ldtk_level *level, const cJSON *owner, tbk_properties *properties);

// Turns references to the level's own entities into object properties.
void tbki_ldtk_link_entities(tbki_ldtk_level *level);

// ---- level.c

// A map that belongs to the project.
tbk_map *tbki_ldtk_read_level(tbki_ldtk_project *project, tbki_ldtk_file *in, const cJSON *json,
                              const char *name);

#endif
