// Turning an infinite map into a finite one that looks the same.
#include "map/document.h"
#include "map/layer.h"

#include <math.h>
#include <tilebake/grid.h>

typedef struct cropping {
    tbk_map *map;
    tbk_rect area;
    size_t tile_layers;
    tbk_point object_shift, pixel_shift;
} cropping;

static bool measure(void *user, tbk_layer *layer)
{
    cropping *crop = user;
    crop->area = tbki_rect_union(crop->area, tbki_layer_used_bounds(layer));
    crop->tile_layers += layer->kind == TBK_LAYER_TILES;
    return true;
}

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

static bool crop_layer(void *user, tbk_layer *layer)
{
    const cropping *crop = user;
    for (size_t i = 0; i < layer->objects.count; i++) {
        layer->objects.items[i]->x += crop->object_shift.x;
        layer->objects.items[i]->y += crop->object_shift.y;
    }
    if (layer->kind == TBK_LAYER_IMAGE) {
        layer->offset_x += crop->pixel_shift.x;
        layer->offset_y += crop->pixel_shift.y;
    }
    if (layer->kind != TBK_LAYER_TILES) {
        return true;
    }
    tbk_rect area = crop->area;
    uint32_t *cells = tbk_document_alloc(crop->map->document,
                                         tbki_cell_count(area.width, area.height), sizeof *cells);
    if (!cells) {
        return false;
    }
    tbki_layer_flatten(layer, (tbk_block){area.x, area.y, area.width, area.height, cells});
    layer->cells = cells;
    layer->width = area.width;
    layer->height = area.height;
    layer->chunks.count = 0;
    layer->node.present |= TBKI_BIT(LAYER, tbk_layer, width) | TBKI_BIT(LAYER, tbk_layer, height);
    return true;
}

bool tbk_map_make_finite(tbk_map *map, tbk_error *error)
{
    if (!map->infinite) {
        return true;
    }
    cropping crop = {map};
    tbk_map_each_layer(map, measure, &crop);
    if (crop.area.width == 0) {
        crop.area = (tbk_rect){0, 0, map->width, map->height};
    }
    keep_stagger(map, &crop.area);
    size_t cells = tbki_cell_count(crop.area.width, crop.area.height);
    if (__builtin_mul_overflow(cells, crop.tile_layers ? crop.tile_layers : 1, &cells)) {
        cells = SIZE_MAX;
    }
    if (!tbki_check_cells(map->document, &map->node, cells, error)) {
        return false;
    }

    tbk_point before = tbk_cell_to_pixel(map, (tbk_cell){crop.area.x, crop.area.y});
    tbk_point object_before = tbk_pixel_to_object(map, before);
    map->infinite = false;
    map->width = crop.area.width;
    map->height = crop.area.height;
    tbk_point after = tbk_cell_to_pixel(map, (tbk_cell){0, 0});
    tbk_point object_after = tbk_pixel_to_object(map, after);
    crop.pixel_shift = (tbk_point){after.x - before.x, after.y - before.y};
    // Cells are whole pixels apart, so rounding only removes the error of the two conversions.
    crop.object_shift = (tbk_point){round(object_after.x - object_before.x),
                                    round(object_after.y - object_before.y)};
    if (!tbk_map_each_layer(map, has_no_parallax, NULL)) {
        map->parallax_origin_x += crop.pixel_shift.x;
        map->parallax_origin_y += crop.pixel_shift.y;
    }
    return tbk_map_each_layer(map, crop_layer, &crop) || tbki_fail_memory(error);
}
