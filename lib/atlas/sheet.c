// Sheets: counting their tiles, and padding them.
#include "atlas/canvas.h"

#include <string.h>
#include <tilebake/tileset.h>

bool tbk_sheet_measure(tbk_sheet *sheet, const tbk_image *image, tbk_error *error)
{
    if (sheet->tile_width <= 0 || sheet->tile_height <= 0) {
        return tbki_fail(error, TBK_ERROR_INVALID, TBKI_NOWHERE,
                         "the tile size is %dx%d, and must be at least 1x1", sheet->tile_width,
                         sheet->tile_height);
    }
    if (sheet->margin < 0 || sheet->spacing < 0) {
        return tbki_fail(error, TBK_ERROR_INVALID, TBKI_NOWHERE,
                         "the margin and spacing cannot be negative");
    }
    sheet->columns =
        tbk_sheet_tiles_along(image->width, sheet->tile_width, sheet->margin, sheet->spacing);
    sheet->rows =
        tbk_sheet_tiles_along(image->height, sheet->tile_height, sheet->margin, sheet->spacing);
    return (sheet->columns > 0 && sheet->rows > 0) ||
           tbki_fail(error, TBK_ERROR_INVALID, TBKI_NOWHERE,
                     "a tile of %dx%d with a margin of %d is larger than the sheet, which is %dx%d",
                     sheet->tile_width, sheet->tile_height, sheet->margin, image->width,
                     image->height);
}

tbk_rect tbk_sheet_tile(const tbk_sheet *sheet, size_t id)
{
    int64_t column = (int64_t)id % sheet->columns, row = (int64_t)id / sheet->columns;
    return (tbk_rect){
        (int32_t)(sheet->margin + column * ((int64_t)sheet->tile_width + sheet->spacing)),
        (int32_t)(sheet->margin + row * ((int64_t)sheet->tile_height + sheet->spacing)),
        sheet->tile_width, sheet->tile_height};
}

static size_t tile_count(const tbk_sheet *sheet)
{
    return (size_t)sheet->columns * (size_t)sheet->rows;
}

static int32_t clamp(int32_t value, int32_t start, int32_t length)
{
    return value < start ? start : value < start + length ? value : start + length - 1;
}

static bool repeats_edge(const tbk_image *image, tbk_rect tile, int32_t x, int32_t y)
{
    if (x >= image->width || y >= image->height) {
        return false;
    }
    tbk_rgba outer = tbk_image_pixel(image, x, y);
    tbk_rgba edge =
        tbk_image_pixel(image, clamp(x, tile.x, tile.width), clamp(y, tile.y, tile.height));
    return memcmp(&outer, &edge, sizeof edge) == 0 || (outer.a == 0 && edge.a == 0);
}

// Whether the pixels at `distance` from a tile repeat its edge.
static bool has_ring(const tbk_image *image, tbk_rect tile, int32_t distance)
{
    int32_t left = tile.x - distance, right = tile.x + tile.width - 1 + distance;
    int32_t top = tile.y - distance, bottom = tile.y + tile.height - 1 + distance;
    bool repeats = true;
    for (int32_t x = left; repeats && x <= right; x++) {
        repeats = repeats_edge(image, tile, x, top) && repeats_edge(image, tile, x, bottom);
    }
    for (int32_t y = top; repeats && y <= bottom; y++) {
        repeats = repeats_edge(image, tile, left, y) && repeats_edge(image, tile, right, y);
    }
    return repeats;
}

int32_t tbk_sheet_border(const tbk_sheet *sheet, const tbk_image *image, int32_t most)
{
    int32_t border = 0;
    for (; border < most && border < sheet->margin && border < sheet->spacing / 2; border++) {
        for (size_t id = 0; id < tile_count(sheet); id++) {
            if (!has_ring(image, tbk_sheet_tile(sheet, id), border + 1)) {
                return border;
            }
        }
    }
    return border;
}

// The margin stands at both ends, as engines expect, unless Tiled would find a tile in it.
static int64_t side_length(int64_t count, int64_t tile_size, int64_t margin, int64_t spacing)
{
    int64_t step = tile_size + spacing;
    return margin + count * step - spacing + (margin < step ? margin : step - 1);
}

tbk_image *tbk_sheet_extrude(tbk_sheet *sheet, const tbk_image *image, int32_t border,
                             int32_t present, const tbk_options *options, tbk_error *error)
{
    if (!tbki_check_border(border, error)) {
        return NULL;
    }
    int64_t added = border - present;
    int64_t margin = sheet->margin + added, spacing = sheet->spacing + 2 * added;
    if (spacing > INT32_MAX) {
        tbki_fail(error, TBK_ERROR_LIMIT, TBKI_NOWHERE, "the spacing is too large");
        return NULL;
    }
    tbk_sprite sprite = {.image = image, .area = {0, 0, image->width, image->height}};
    tbk_image *canvas =
        tbki_canvas_create(side_length(sheet->columns, sheet->tile_width, margin, spacing),
                           side_length(sheet->rows, sheet->tile_height, margin, spacing), &sprite,
                           1, margin > border || spacing > 2 * border, options, error);
    if (!canvas) {
        return NULL;
    }
    tbk_sheet before = *sheet;
    sheet->margin = (int32_t)margin;
    sheet->spacing = (int32_t)spacing;
    for (size_t id = 0; id < tile_count(sheet); id++) {
        sprite.area = tbk_sheet_tile(&before, id);
        sprite.frame = tbk_sheet_tile(sheet, id);
        tbki_canvas_put(canvas, &sprite, border);
    }
    return canvas;
}
