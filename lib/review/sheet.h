// A tileset as its real image cuts it.
#ifndef TBKI_REVIEW_SHEET_H
#define TBKI_REVIEW_SHEET_H

#include "base/path.h"
#include "map/document.h"

typedef struct tbki_image_size {
    int32_t width, height;
} tbki_image_size;

// An image's real size, or null with the reason.
typedef const tbki_image_size *tbki_measure_fn(const tbk_image_ref *image,
                                               const tbk_document *document,
                                               const tbk_options *options, tbk_error *error);

// Whether an image failed to load because it is in a format that Tiled may read and we do not.
static inline bool tbki_is_other_format(const tbk_image_ref *image, const tbk_error *cause)
{
    return cause->kind == TBK_ERROR_UNSUPPORTED && tbki_path_extension(image->source)[0] &&
           !tbki_path_is_readable_image(image->source);
}

typedef struct tbki_sheet {
    int32_t columns, count;
} tbki_sheet;

static inline tbki_sheet tbki_sheet_of(const tbk_tileset *tileset, tbki_image_size size)
{
    tbk_tileset real = *tileset;
    tbki_sheet sheet;
    real.image.width = size.width;
    real.image.height = size.height;
    tbki_tileset_count_tiles(&real, &sheet.columns, &sheet.count);
    return sheet;
}

// A map that has nothing but the tilesets which a document's gids refer to.
static inline tbk_map tbki_tilesets_of(const tbk_document *document)
{
    tbk_map holder = {0};
    tbk_template *from = document->object_template;
    if (document->map) {
        holder.tilesets = document->map->tilesets;
    } else if (from && from->tileset) {
        holder.tilesets.items = &from->tileset;
        holder.tilesets.count = 1;
    }
    return holder;
}

#endif
