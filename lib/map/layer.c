// Finding layers, and reading their cells.
#include "map/layer.h"
#include "base/macros.h"

#include <string.h>

static bool is_empty(tbk_rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static tbk_rect area_of(tbk_block block)
{
    return (tbk_rect){block.x, block.y, block.width, block.height};
}

int32_t tbki_round_down(int32_t value, int32_t step)
{
    int32_t rest = value % step;
    return value - (rest < 0 ? rest + step : rest);
}

tbk_rect tbki_rect_union(tbk_rect a, tbk_rect b)
{
    if (is_empty(a) || is_empty(b)) {
        return is_empty(b) ? a : b;
    }
    int32_t x = TBKI_MIN(a.x, b.x);
    int32_t y = TBKI_MIN(a.y, b.y);
    return (tbk_rect){x, y, TBKI_MAX(a.x + a.width, b.x + b.width) - x,
                      TBKI_MAX(a.y + a.height, b.y + b.height) - y};
}

bool tbki_rect_contains(tbk_rect outer, tbk_rect inner)
{
    return is_empty(inner) || (inner.x >= outer.x && inner.y >= outer.y &&
                               (int64_t)inner.x + inner.width <= (int64_t)outer.x + outer.width &&
                               (int64_t)inner.y + inner.height <= (int64_t)outer.y + outer.height);
}

size_t tbk_layer_block_count(const tbk_layer *layer)
{
    return layer->cells ? 1 : layer->chunks.count;
}

tbk_block tbk_layer_block(const tbk_layer *layer, size_t index)
{
    tbk_block block = {0, 0, layer->width, layer->height, layer->cells};
    if (!layer->cells) {
        const tbk_chunk *chunk = layer->chunks.items[index];
        block = (tbk_block){chunk->x, chunk->y, chunk->width, chunk->height, chunk->cells};
    }
    // No limit bounds the rows of a block without columns, so nobody may loop over them.
    block.height = block.width > 0 ? block.height : 0;
    return block;
}

tbk_rect tbk_layer_bounds(const tbk_layer *layer)
{
    tbk_rect bounds = {0};
    for (size_t i = 0; i < tbk_layer_block_count(layer); i++) {
        bounds = tbki_rect_union(bounds, area_of(tbk_layer_block(layer, i)));
    }
    return bounds;
}

static tbk_rect used_part(tbk_block block)
{
    tbk_rect used = {0};
    for (int32_t y = 0; y < block.height; y++) {
        const uint32_t *row = block.cells + (size_t)y * (size_t)block.width;
        int32_t first = 0;
        int32_t end = block.width;
        while (first < end && !row[first]) {
            first++;
        }
        while (first < end && !row[end - 1]) {
            end--;
        }
        used = tbki_rect_union(used, (tbk_rect){block.x + first, block.y + y, end - first, 1});
    }
    return used;
}

tbk_rect tbki_layer_used_bounds(const tbk_layer *layer)
{
    tbk_rect used = {0};
    for (size_t i = 0; i < tbk_layer_block_count(layer); i++) {
        tbk_block block = tbk_layer_block(layer, i);
        if (!tbki_rect_contains(used, area_of(block))) {
            used = tbki_rect_union(used, used_part(block));
        }
    }
    return used;
}

static uint32_t *cell_in(tbk_block block, int32_t x, int32_t y)
{
    return block.cells + (size_t)(y - block.y) * (size_t)block.width + (size_t)(x - block.x);
}

size_t tbki_block_copy(tbk_block to, tbk_block from)
{
    int32_t left = TBKI_MAX(from.x, to.x);
    int32_t right = TBKI_MIN(from.x + from.width, to.x + to.width);
    int32_t bottom = TBKI_MIN(from.y + from.height, to.y + to.height);
    size_t copied = 0;
    for (int32_t y = TBKI_MAX(from.y, to.y); y < bottom && left < right; y++) {
        memcpy(cell_in(to, left, y), cell_in(from, left, y),
               (size_t)(right - left) * sizeof *to.cells);
        copied += (size_t)(right - left);
    }
    return copied;
}

void tbki_layer_flatten(const tbk_layer *layer, tbk_block to)
{
    for (size_t i = 0; i < tbk_layer_block_count(layer); i++) {
        tbki_block_copy(to, tbk_layer_block(layer, i));
    }
}

uint32_t *tbk_layer_find_cell(const tbk_layer *layer, int32_t x, int32_t y)
{
    for (size_t i = tbk_layer_block_count(layer); i > 0; i--) {
        tbk_block block = tbk_layer_block(layer, i - 1);
        if (tbki_rect_contains(area_of(block), (tbk_rect){x, y, 1, 1})) {
            return cell_in(block, x, y);
        }
    }
    return NULL;
}

uint32_t tbk_layer_cell(const tbk_layer *layer, int32_t x, int32_t y)
{
    const uint32_t *cell = tbk_layer_find_cell(layer, x, y);
    return cell ? *cell : 0;
}

static bool each_layer(const tbk_layers *layers, bool (*visit)(void *user, tbk_layer *layer),
                       void *user)
{
    for (size_t i = 0; i < layers->count; i++) {
        if (!visit(user, layers->items[i]) || !each_layer(&layers->items[i]->layers, visit, user)) {
            return false;
        }
    }
    return true;
}

bool tbk_map_each_layer(const tbk_map *map, bool (*visit)(void *user, tbk_layer *layer), void *user)
{
    return each_layer(&map->layers, visit, user);
}

static bool add_bounds(void *user, tbk_layer *layer)
{
    tbk_rect *bounds = user;
    *bounds = tbki_rect_union(*bounds, tbk_layer_bounds(layer));
    return true;
}

tbk_rect tbk_map_bounds(const tbk_map *map)
{
    if (!map->infinite) {
        return (tbk_rect){0, 0, map->width, map->height};
    }
    tbk_rect bounds = {0};
    tbk_map_each_layer(map, add_bounds, &bounds);
    return bounds;
}

typedef struct layer_search {
    const char *name;
    tbk_layer *found;
} layer_search;

static bool is_another_layer(void *user, tbk_layer *layer)
{
    layer_search *search = user;
    search->found = strcmp(layer->name, search->name) == 0 ? layer : NULL;
    return !search->found;
}

tbk_layer *tbk_map_find_layer(const tbk_map *map, const char *name)
{
    layer_search search = {name};
    tbk_map_each_layer(map, is_another_layer, &search);
    return search.found;
}

static bool count_tile_layer(void *user, tbk_layer *layer)
{
    *(size_t *)user += layer->kind == TBK_LAYER_TILES;
    return true;
}

size_t tbki_tile_layer_count(const tbk_map *map)
{
    size_t count = 0;
    tbk_map_each_layer(map, count_tile_layer, &count);
    return count;
}
