#include "map/frame.h"

#include "map/document.h"
#include "map/layer.h"

#include <math.h>
#include <tilebake/grid.h>

static bool add_used_bounds(void *user, tbk_layer *layer)
{
    *(tbk_rect *)user = tbki_rect_union(*(tbk_rect *)user, tbki_layer_used_bounds(layer));
    return true;
}

tbk_rect tbki_map_used_bounds(const tbk_map *map)
{
    tbk_rect bounds = {0};
    tbk_map_each_layer(map, add_used_bounds, &bounds);
    return bounds;
}

typedef struct shift {
    tbk_document *document;
    tbk_cell cells;
    tbk_point pixels, objects;
} shift;

// What takes the cell `corner` of `before` to the first cell of `after`.
static shift shift_between(const tbk_map *before, tbk_cell corner, const tbk_map *after)
{
    tbk_point from = tbk_cell_to_pixel(before, corner);
    tbk_point to = tbk_cell_to_pixel(after, (tbk_cell){0, 0});
    tbk_point object_from = tbk_pixel_to_object(before, from);
    tbk_point object_to = tbk_pixel_to_object(after, to);
    // Cells are whole pixels apart, so rounding only removes the error of the two conversions.
    return (shift){after->document,
                   {-corner.x, -corner.y},
                   {to.x - from.x, to.y - from.y},
                   {round(object_to.x - object_from.x), round(object_to.y - object_from.y)}};
}

// A number keeps its decimals, so that moving there and back gives what the file had.
static double moved(double position, double by)
{
    const double most_exact = 1e15;
    double sum = position + by;
    double scale = 1;
    while (scale < most_exact && round(position * scale) / scale != position) {
        scale *= 10;
    }
    return by != 0 && fabs(sum * scale) < 9 * most_exact && scale < most_exact
               ? round(sum * scale) / scale
               : sum;
}

static bool shift_layer(void *user, tbk_layer *layer)
{
    const shift *by = user;
    if (layer->cells) {
        tbk_chunk *chunk = tbki_add_chunk(by->document, layer, (tbk_rect){0});
        if (!chunk) {
            return false;
        }
        *chunk = (tbk_chunk){chunk->node, 0, 0, layer->width, layer->height, layer->cells};
        layer->cells = NULL;
    }
    for (size_t i = 0; i < layer->chunks.count; i++) {
        layer->chunks.items[i]->x += by->cells.x;
        layer->chunks.items[i]->y += by->cells.y;
    }
    for (size_t i = 0; i < layer->objects.count; i++) {
        tbk_object *object = layer->objects.items[i];
        object->x = moved(object->x, by->objects.x);
        object->y = moved(object->y, by->objects.y);
    }
    if (layer->kind == TBK_LAYER_IMAGE) {
        layer->offset_x = moved(layer->offset_x, by->pixels.x);
        layer->offset_y = moved(layer->offset_y, by->pixels.y);
    }
    return true;
}

bool tbki_map_shift(tbk_map *map, int32_t x, int32_t y)
{
    shift by = shift_between(map, (tbk_cell){-x, -y}, map);
    return tbk_map_each_layer(map, shift_layer, &by);
}

bool tbki_layer_resize(tbk_document *document, tbk_layer *layer, int32_t width, int32_t height)
{
    uint32_t *cells = tbk_document_alloc(document, tbki_cell_count(width, height), sizeof *cells);
    if (!cells) {
        return false;
    }
    tbki_layer_flatten(layer, (tbk_block){0, 0, width, height, cells});
    layer->cells = cells;
    layer->width = width;
    layer->height = height;
    layer->chunks.count = 0;
    layer->node.present |= TBKI_BIT(LAYER, tbk_layer, width) | TBKI_BIT(LAYER, tbk_layer, height);
    return true;
}

static bool fit_layer(void *user, tbk_layer *layer)
{
    const tbk_map *map = user;
    return layer->kind != TBK_LAYER_TILES ||
           tbki_layer_resize(map->document, layer, map->width, map->height);
}

bool tbki_map_crop(tbk_map *map, tbk_rect area, tbk_error *error)
{
    if (!tbki_check_map_size(map, area.width, area.height, tbki_tile_layer_count(map), error)) {
        return false;
    }
    tbk_map before = *map;
    map->infinite = false;
    map->width = area.width;
    map->height = area.height;
    shift by = shift_between(&before, (tbk_cell){area.x, area.y}, map);
    return (tbk_map_each_layer(map, shift_layer, &by) && tbk_map_each_layer(map, fit_layer, map)) ||
           tbki_fail_memory(error);
}

// ---- Turning an infinite map into a finite one that looks the same

static bool has_no_parallax(void *user, tbk_layer *layer)
{
    (void)user;
    return layer->parallax_x == 1 && layer->parallax_y == 1;
}

// Every other row or column is shifted, so the map may only move by two.
static void keep_stagger(const tbk_map *map, tbk_rect *area)
{
    if (map->orientation == TBK_STAGGERED || map->orientation == TBK_HEXAGONAL) {
        bool along_x = map->stagger_axis == TBK_STAGGER_X;
        int32_t *start = along_x ? &area->x : &area->y;
        *(along_x ? &area->width : &area->height) += *start - tbki_round_down(*start, 2);
        *start = tbki_round_down(*start, 2);
    }
}

bool tbk_map_make_finite(tbk_map *map, tbk_error *error)
{
    if (!map->infinite) {
        return true;
    }
    tbk_rect area = tbki_map_used_bounds(map);
    if (area.width == 0) {
        area = (tbk_rect){0, 0, map->width, map->height};
    }
    keep_stagger(map, &area);
    tbk_map before = *map;
    if (!tbki_map_crop(map, area, error)) {
        return false;
    }
    if (!tbk_map_each_layer(map, has_no_parallax, NULL)) {
        tbk_point by = shift_between(&before, (tbk_cell){area.x, area.y}, map).pixels;
        map->parallax_origin_x += by.x;
        map->parallax_origin_y += by.y;
    }
    return true;
}
