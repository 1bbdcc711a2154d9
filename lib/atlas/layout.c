#include "atlas/layout.h"

#include "atlas/canvas.h"

#include <tilebake/tileset.h>

enum { DEFAULT_MAX_SIZE = 4096 };

bool tbki_layout_start(tbk_atlas_options *layout, const tbk_atlas_options *given, tbk_error *error)
{
    *layout = given ? *given : (tbk_atlas_options){0};
    if (layout->max_size < 0 || layout->max_size > TBK_MAX_ATLAS_SIZE) {
        return tbki_fail(error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE,
                         "an atlas's size must be from 1 to %d pixels", TBK_MAX_ATLAS_SIZE);
    }
    layout->max_size = layout->max_size ? layout->max_size : DEFAULT_MAX_SIZE;
    while (layout->power_of_two && (layout->max_size & (layout->max_size - 1))) {
        layout->max_size &= layout->max_size - 1;
    }
    return tbki_check_border(layout->border, error);
}

bool tbki_layout_fits(const tbk_atlas_options *layout, const tbk_sprite *sprite)
{
    int32_t room = layout->max_size - 2 * layout->border;
    return sprite->area.width <= room && sprite->area.height <= room;
}

bool tbki_layout_refuse(const tbk_atlas_options *layout, const tbk_sprite *sprite, tbk_error *error)
{
    return tbki_fail(error, TBK_ERROR_UNSUPPORTED, TBKI_NOWHERE,
                     "%s is %dx%d, and with a border of %d does not fit an atlas of %dx%d",
                     sprite->name ? sprite->name : "a tile", sprite->area.width,
                     sprite->area.height, layout->border, layout->max_size, layout->max_size);
}

// How many tiles fit with the margin at both ends, which is how engines count them.
static int32_t engine_count(int32_t pixels, int32_t tile_size, const tbk_sheet *sheet)
{
    return tbk_sheet_tiles_along(pixels - sheet->margin, tile_size, sheet->margin, sheet->spacing);
}

// Lays a grid over a picture of a given size, and returns how many tiles it holds.
static size_t lay_grid(tbki_tile_atlas *grid, int32_t border)
{
    tbk_sheet *sheet = &grid->sheet;
    sheet->spacing = 2 * border;
    // Tiled counts the margin once. Where that would find one more column in the rest of a
    // power-of-two width, a wider margin makes it agree with engines again.
    for (sheet->margin = border; sheet->margin <= 2 * border; sheet->margin++) {
        sheet->columns =
            tbk_sheet_tiles_along(grid->width, sheet->tile_width, sheet->margin, sheet->spacing);
        sheet->rows =
            tbk_sheet_tiles_along(grid->height, sheet->tile_height, sheet->margin, sheet->spacing);
        if (sheet->columns == engine_count(grid->width, sheet->tile_width, sheet)) {
            return (size_t)sheet->columns *
                   (size_t)engine_count(grid->height, sheet->tile_height, sheet);
        }
    }
    return 0;
}

// Steps through the lengths that a side may have. Start from 0.
static int64_t next_length(const tbk_atlas_options *layout, int64_t length, int32_t tile_size)
{
    return layout->power_of_two ? (length ? 2 * length : 1)
                                : length + tile_size + 2 * layout->border;
}

size_t tbki_grid_capacity(const tbk_atlas_options *layout, int32_t tile_width, int32_t tile_height)
{
    size_t most = 0;
    for (int64_t width = 0; (width = next_length(layout, width, tile_width)) <= layout->max_size;) {
        tbki_tile_atlas grid = {{tile_width, tile_height}, (int32_t)width, layout->max_size};
        size_t held = lay_grid(&grid, layout->border);
        most = TBKI_MAX(most, held);
    }
    return most;
}

// Gives a grid the least height that holds `count` tiles. False if there is none.
static bool fit_height(tbki_tile_atlas *grid, const tbk_atlas_options *layout, size_t count)
{
    grid->height = layout->max_size;
    if (lay_grid(grid, layout->border) < count) {
        return false;
    }
    tbk_rect last = tbk_sheet_tile(&grid->sheet, count - 1);
    int32_t needed = last.y + last.height + grid->sheet.margin;
    grid->height = layout->power_of_two ? 1 : needed;
    while (grid->height < needed) {
        grid->height *= 2;
    }
    lay_grid(grid, layout->border);
    return true;
}

tbki_tile_atlas tbki_grid_plan(const tbk_atlas_options *layout, int32_t tile_width,
                               int32_t tile_height, size_t count, size_t spare, int32_t columns)
{
    int64_t good_area = (int64_t)(count + spare) * (tile_width + 2 * layout->border) *
                        (tile_height + 2 * layout->border);
    tbki_tile_atlas best = {0};
    int64_t best_area = INT64_MAX;
    for (int64_t width = 0; (width = next_length(layout, width, tile_width)) <= layout->max_size;) {
        tbki_tile_atlas grid = {{tile_width, tile_height}, (int32_t)width};
        if (!fit_height(&grid, layout, count)) {
            continue;
        }
        if (grid.sheet.columns == columns) {
            return grid;
        }
        int64_t area = width * grid.height > good_area ? width * grid.height : good_area;
        if (area < best_area ||
            (area == best_area && grid.width + grid.height <= best.width + best.height)) {
            best = grid;
            best_area = area;
        }
    }
    return best;
}

tbk_image *tbki_grid_draw(const tbki_tile_atlas *grid, tbk_sprite *sprites, size_t count,
                          const tbk_options *options, tbk_error *error)
{
    for (size_t i = 0; i < count; i++) {
        sprites[i].frame = tbk_sheet_tile(&grid->sheet, i);
    }
    return tbki_canvas_compose(grid->width, grid->height, sprites, count, grid->sheet.spacing / 2,
                               options, error);
}
