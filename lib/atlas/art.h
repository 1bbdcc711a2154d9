// The pixels of a tileset's tiles. Each picture is loaded when a tile first needs it.
#ifndef TBKI_ATLAS_ART_H
#define TBKI_ATLAS_ART_H

#include "base/table.h"

#include <tilebake/atlas.h>
#include <tilebake/tileset.h>

typedef struct tbki_art {
    const tbk_tileset *tileset;
    const tbk_options *options; // with assets
    tbki_table records;         // by id
    const tbk_image *image;     // a sheet's, with its colour key made transparent, once loaded
    tbk_sheet sheet;
    tbki_buffer made;    // pictures to free
    double *made_pixels; // their sum: `own_pixels`, unless several tilesets share one
    double own_pixels;
} tbki_art;

// Free it even after a failure.
bool tbki_art_start(tbki_art *art, const tbk_tileset *tileset, tbki_arena *arena,
                    const tbk_options *options, tbk_error *error);
void tbki_art_free(tbki_art *art);

tbk_tile *tbki_art_record(const tbki_art *art, uint32_t id);

// Whether a record, which may be null, says anything that a game reads, beside its picture.
bool tbki_record_matters(const tbk_tile *record);

// The picture that a tile is in, or null.
const tbk_image_ref *tbki_art_image_ref(const tbki_art *art, uint32_t id);

// The sprite has no image if there is no such tile.
bool tbki_art_sprite(tbki_art *art, uint32_t id, tbk_sprite *sprite, tbk_error *error);

// The ids of a sheet's cells, or of a collection's records, in the arena.
uint32_t *tbki_art_ids(tbki_art *art, size_t *count, tbk_error *error);

// Loads a tileset's sheet as it is stored, and measures it.
const tbk_image *tbki_sheet_load(const tbk_tileset *tileset, tbk_sheet *sheet,
                                 const tbk_options *options, tbk_error *error);

// Makes a tileset's sheet, or a tile that shows `frame` of a picture, name the file at `path`,
// which holds `image`. The colour key stays.
bool tbki_tileset_set_sheet(tbk_tileset *tileset, const char *path, const tbk_image *image,
                            const tbk_sheet *sheet);
bool tbki_tile_set_frame(tbk_tileset *tileset, tbk_tile *tile, const char *path,
                         const tbk_image *image, tbk_rect frame);

// Makes a document's `reference` name the output at `path`.
bool tbki_refer_to(tbk_document *document, const char **reference, const char *path);

#endif
