// Packing the tiles of some maps, in steps: gather, fold, paginate, build, and renumber.
#ifndef TBKI_ATLAS_PACKING_H
#define TBKI_ATLAS_PACKING_H

#include "atlas/art.h"
#include "base/names.h"

#include <tilebake/edit.h>
#include <tilebake/pack.h>

typedef struct tbki_page tbki_page;

// A picture to write, and the named regions that a descriptor lists.
typedef struct tbki_texture {
    const char *name; // in the output folder
    tbk_image *image;
    struct tbki_region *regions, *last_region;
} tbki_texture;

typedef struct tbki_region {
    const char *name;
    tbk_rect frame;
    struct tbki_region *next;
} tbki_region;

// A tileset of the input. Equal ones that several maps embed are one source.
typedef struct tbki_source {
    size_t index;
    tbki_art art;
    tbk_tileset *moved;               // a copy whose paths start from the output folder
    tbki_art moved_art;               // for its records alone
    const struct tbki_source *family; // the first whose tiles may share a tileset with these
    tbki_table pieces;                // by id
    tbki_buffer always;               // the pieces that each of its maps gets, used or not
    bool keeps_ids, is_artless;
} tbki_source;

// A place in a new tileset.
typedef struct tbki_slot {
    tbki_page *page;
    struct tbki_piece *piece;
    uint32_t id;
    tbki_texture *texture; // null for a tile that does not exist
    tbk_rect frame;
    struct tbki_slot *next;
} tbki_slot;

// A tile of the input that is needed.
typedef struct tbki_piece {
    tbki_source *source;
    uint32_t id;
    const tbk_tile *record;     // in the moved copy, or null
    struct tbki_piece **frames; // of its animation
    tbk_sprite sprite;          // without an image if the tile does not exist
    struct tbki_piece *alike;   // the first that is the same but for its animation
    struct tbki_piece *kept;    // the first that is the same, and stands for this one
    tbki_slot *home;            // of a kept piece; a frame may have further slots
    size_t search;              // the last search that reached it
} tbki_piece;

// A new tileset.
struct tbki_page {
    const tbki_source *family;
    int32_t tile_width, tile_height; // of a grid; 0 in a collection
    size_t count, capacity;
    tbki_slot *first, *last;
    uint32_t first_gid, id_limit;
    tbk_tileset *tileset;
    const tbk_map *last_user;
    tbki_page *next_of_kind;
};

typedef struct tbki_packing {
    tbk_pack_options settings; // with its defaults
    const tbk_options *options;
    tbki_arena *arena;
    tbki_namer *namer;
    const char *folder;
    tbki_table source_of; // a tileset's address, to its source
    tbki_table interned;
    tbki_table slots; // a page and a piece, to the slot
    tbki_buffer sources, pieces, pages, textures;
    double copied_pixels; // for colour keys, and for tiles that reach past their picture
} tbki_packing;

// These buffers are lists of pointers.
// NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot stand in parentheses
#define TBKI_ITEMS(type, list) ((type **)(list).data)
#define TBKI_ITEM_COUNT(list) ((list).size / sizeof(void *))

static inline bool tbki_items_add(tbki_buffer *list, void *item, tbk_error *error)
{
    return (item && tbki_buffer_append(list, &item, sizeof item)) || tbki_fail_memory(error);
}

// ---- gather.c

// The caller has set the members up to `folder`. Free it even after a failure.
bool tbki_packing_start(tbki_packing *packing, tbk_error *error);
void tbki_packing_free(tbki_packing *packing);

bool tbki_packing_add_source(tbki_packing *packing, const tbk_tileset *tileset, tbk_error *error);

// The piece of a tile, which is added if it is new.
tbki_piece *tbki_packing_need(tbki_packing *packing, tbki_source *source, uint32_t id,
                              tbk_error *error);

// Adds the frames of animations, puts the pieces in order, and loads their pixels.
bool tbki_packing_complete(tbki_packing *packing, tbk_error *error);

// Null for a tileset that was not loaded.
tbki_source *tbki_packing_source(const tbki_packing *packing, const tbk_tileset *tileset);

// ---- gids.c

// Notes the tiles that a map needs. It must outlive the packing.
bool tbki_packing_gather(tbki_packing *packing, tbk_map *map, tbk_error *error);

// Gives a gathered map the new gids, and links it to the built tilesets that it needs.
bool tbki_packing_renumber(tbki_packing *packing, tbk_map *map, tbk_error *error);

static inline uint32_t tbki_piece_gid(const tbki_piece *piece)
{
    return piece->kept->home->page->first_gid + piece->kept->home->id;
}

static inline size_t tbki_frame_count(const tbki_piece *piece)
{
    return piece->record ? piece->record->animation.count : 0;
}

// ---- fold.c

// The first source that equals this one, and the first of its family. Null if memory ran out.
tbki_source *tbki_fold_source(tbki_packing *packing, tbki_source *source);
tbki_source *tbki_fold_family(tbki_packing *packing, tbki_source *source);

bool tbki_packing_fold(tbki_packing *packing, tbk_error *error);

// ---- paginate.c

bool tbki_packing_paginate(tbki_packing *packing, tbk_error *error);

// Null if the piece is not on that page.
tbki_slot *tbki_packing_slot(const tbki_packing *packing, const tbki_page *page,
                             const tbki_piece *piece);

// ---- textures.c

// Draws the pages' textures, and makes their tilesets.
bool tbki_packing_build(tbki_packing *packing, tbk_error *error);

// Packs named sprites on textures, with a region for each.
bool tbki_packing_add_sprites(tbki_packing *packing, tbk_sprite *sprites, size_t count,
                              tbk_error *error);

// Gives the textures a region for each tile, named "TILESET/ID" as the input had it.
bool tbki_packing_name_tiles(tbki_packing *packing, tbk_error *error);

// ---- tilesets.c

// Makes the tileset of a page whose slots have their textures. `sheet` is null for a collection.
bool tbki_page_describe(tbki_packing *packing, tbki_page *page, const char *name,
                        const tbk_sheet *sheet, tbk_error *error);

// ---- losses.c

bool tbki_packing_warn_of_losses(const tbki_packing *packing, tbk_error *error);

// ---- measure.c

void tbki_count_texture(tbk_pack_totals *totals, int32_t width, int32_t height);

// Adds the sources to `before`, and the pages and textures to `after`.
bool tbki_packing_measure(tbki_packing *packing, tbk_pack_report *report, tbk_error *error);

#endif
