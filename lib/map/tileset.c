// Tilesets, their tiles, and the gids that name them.
#include "map/document.h"

#include <stdlib.h>

bool tbk_image_ref_is_set(const tbk_image_ref *image)
{
    return image->source[0] || image->data.size > 0;
}

bool tbki_tileset_is_artless(const tbk_tileset *tileset)
{
    bool has_art = tbk_image_ref_is_set(&tileset->image);
    for (size_t i = 0; !has_art && i < tileset->tiles.count; i++) {
        has_art = tbk_image_ref_is_set(&tileset->tiles.items[i]->image);
    }
    return !has_art && tileset->tile_count > 0;
}

int32_t tbk_sheet_tiles_along(int32_t pixels, int32_t tile_size, int32_t margin, int32_t spacing)
{
    int64_t step = (int64_t)tile_size + spacing;
    int64_t count = tile_size > 0 && step > 0 ? ((int64_t)pixels - margin + spacing) / step : 0;
    // Only a negative margin gives more tiles than pixels, and then any number of them.
    return count > 0 && count <= pixels ? (int32_t)count : 0;
}

void tbki_warn_if_resized(const tbk_tileset *tileset, int32_t columns, const tbk_options *options)
{
    if (tileset->columns > 0 && tileset->columns != columns) {
        tbki_warn(options, tbki_in_file(tileset->document->path),
                  "the sheet of \"%s\" has %d columns and was recorded with %d, so its maps may be "
                  "scrambled; see `tilebake repair`",
                  tileset->name, columns, tileset->columns);
    }
}

void tbki_tileset_count_tiles(const tbk_tileset *tileset, int32_t *columns, int32_t *count)
{
    if (!tbk_image_ref_is_set(&tileset->image)) {
        *columns = 0;
        *count = (int32_t)tileset->tiles.count;
        return;
    }
    *columns = tbk_sheet_tiles_along(tileset->image.width, tileset->tile_width, tileset->margin,
                                     tileset->spacing);
    int32_t rows = tbk_sheet_tiles_along(tileset->image.height, tileset->tile_height,
                                         tileset->margin, tileset->spacing);
    if (__builtin_mul_overflow(*columns, rows, count)) {
        *count = INT32_MAX;
    }
}

uint32_t tbk_tileset_id_limit(const tbk_tileset *tileset)
{
    int32_t columns;
    int32_t count;
    tbki_tileset_count_tiles(tileset, &columns, &count);
    uint32_t limit = (uint32_t)TBKI_MAX(count, tileset->tile_count);
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        uint32_t id = tileset->tiles.items[i]->id & ~TBK_GID_FLAGS;
        limit = id >= limit ? id + 1 : limit;
    }
    return limit;
}

// Where the tile would stand if the list is in order of id, as it nearly always is.
static size_t sorted_position(const tbk_tileset *tileset, uint32_t id)
{
    size_t low = 0;
    for (size_t high = tileset->tiles.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tileset->tiles.items[middle]->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int compare_tiles(const void *left, const void *right)
{
    const tbk_tile *a = *(tbk_tile *const *)left;
    const tbk_tile *b = *(tbk_tile *const *)right;
    return a->id != b->id ? TBKI_COMPARE(a->id, b->id) : TBKI_COMPARE(a->node.line, b->node.line);
}

void tbki_tileset_sort_tiles(tbk_tileset *tileset)
{
    if (tileset->tiles.count > 1) {
        qsort(tileset->tiles.items, tileset->tiles.count, sizeof(tbk_tile *), compare_tiles);
    }
}

tbk_tile *tbk_tileset_find_tile(const tbk_tileset *tileset, uint32_t id)
{
    size_t start = sorted_position(tileset, id);
    size_t count = tileset->tiles.count;
    for (size_t i = start; i < start + count; i++) {
        tbk_tile *tile = tileset->tiles.items[i < count ? i : i - count];
        if (tile->id == id) {
            return tile;
        }
    }
    return NULL;
}

tbk_tile *tbk_tileset_put_tile(tbk_tileset *tileset, uint32_t id)
{
    tbk_tile *tile = tbk_tileset_find_tile(tileset, id);
    if (tile) {
        return tile;
    }
    size_t position = sorted_position(tileset, id);
    tile = tbk_element_create(tileset->document, TBK_ELEMENT_TILE);
    if (!tbk_list_insert(tileset->document, &tileset->tiles, position, tile)) {
        return NULL;
    }
    tile->id = id;
    return tile;
}

bool tbk_tileset_set_image(tbk_tileset *tileset, const char *source, int32_t width, int32_t height)
{
    const char *kept = tbk_document_text(tileset->document, source);
    if (!kept) {
        return false;
    }
    tileset->image = (tbk_image_ref){kept, width, height, tileset->image.transparent, .format = ""};
    tbki_tileset_count_tiles(tileset, &tileset->columns, &tileset->tile_count);
    return true;
}

tbk_tileset_ref *tbk_map_find_tileset(const tbk_map *map, uint32_t gid)
{
    gid &= ~TBK_GID_FLAGS;
    tbk_tileset_ref *best = NULL;
    for (size_t i = 0; gid && i < map->tilesets.count; i++) {
        tbk_tileset_ref *ref = map->tilesets.items[i];
        if (ref->first_gid <= gid && (!best || ref->first_gid >= best->first_gid)) {
            best = ref;
        }
    }
    return best;
}

const tbk_tile *tbk_map_find_tile(const tbk_map *map, uint32_t gid)
{
    const tbk_tileset_ref *ref = tbk_map_find_tileset(map, gid);
    return ref && ref->tileset
               ? tbk_tileset_find_tile(ref->tileset, (gid & ~TBK_GID_FLAGS) - ref->first_gid)
               : NULL;
}
