// Cutting, padding and packing pictures in memory. Part of the tilebake-image library.
//
// A border repeats a tile's edge and corner pixels, so that filtering never reaches a neighbour.
// Pixels are copied exactly, and the result is indexed where one palette serves all of it.
#ifndef TILEBAKE_ATLAS_H
#define TILEBAKE_ATLAS_H

#include <tilebake/image.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TBK_MAX_BORDER 1024
#define TBK_MAX_ATLAS_SIZE 1048576

// ---- Sheets

// How a picture is cut into tiles.
typedef struct tbk_sheet {
    int32_t tile_width, tile_height;
    int32_t margin, spacing;
    int32_t columns, rows; // see tbk_sheet_measure
} tbk_sheet;

// Counts the columns and rows as Tiled does. Fails if not one tile fits.
bool tbk_sheet_measure(tbk_sheet *sheet, const tbk_image *image, tbk_error *error);

// The pixels of a tile, whose id is below columns times rows.
tbk_rect tbk_sheet_tile(const tbk_sheet *sheet, size_t id);

// How wide a border all of a measured sheet's tiles have already, up to `most`.
int32_t tbk_sheet_border(const tbk_sheet *sheet, const tbk_image *image, int32_t most);

// A new picture with `border` pixels around each tile of a measured sheet, which then describes
// that picture: its margin grows by the border, and its spacing by twice that. Tile ids stay.
// `present` is the part of the border that the sheet has already, and adds nothing.
tbk_image *tbk_sheet_extrude(tbk_sheet *sheet, const tbk_image *image, int32_t border,
                             int32_t present, const tbk_options *options, tbk_error *error);

// A new picture of `area`, which lies inside `image`, with `border` pixels around it.
tbk_image *tbk_image_extrude(const tbk_image *image, tbk_rect area, int32_t border,
                             const tbk_options *options, tbk_error *error);

// ---- Atlases of mixed sizes

// Null or zeroed means defaults.
typedef struct tbk_atlas_options {
    int32_t border;    // none by default
    int32_t max_size;  // of a side, in pixels; 4096
    bool power_of_two; // both sides
} tbk_atlas_options;

// A part of a picture, and its place in an atlas.
typedef struct tbk_sprite {
    const char *name; // for messages; may be null
    const tbk_image *image;
    tbk_rect area; // inside `image`
    size_t page;
    tbk_rect frame; // on that page, without the border
} tbk_sprite;

typedef struct tbk_atlas {
    tbk_image **pages;
    size_t page_count;
} tbk_atlas;

// Packs the sprites on as few and as small pages as it can, and sets each one's `page` and `frame`.
// Those that look the same share a frame. One that fits no page is an error.
tbk_atlas *tbk_atlas_create(tbk_sprite *sprites, size_t count, const tbk_atlas_options *layout,
                            const tbk_options *options, tbk_error *error);
void tbk_atlas_free(tbk_atlas *atlas);

#ifdef __cplusplus
}
#endif

#endif
