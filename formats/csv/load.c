// A new map from a CSV.
#include "base/path.h"
#include "base/text.h"
#include "csv/table.h"
#include "map/document.h"

#include <tilebake/csv.h>

bool tbk_path_is_csv(const char *path)
{
    return tbki_path_has_extension(path, ".csv") || tbki_path_has_extension(path, ".tsv") ||
           tbki_path_has_extension(path, ".txt");
}

// Raises `id_limit` past the highest id.
static bool fill(tbk_layer *layer, const tbki_csv_table *table, const tbk_tileset *tileset,
                 const tbk_options *options, uint32_t *id_limit, tbk_error *error)
{
    const uint32_t *cells = (const uint32_t *)table->cells.data;
    uint32_t known = tileset ? tbk_tileset_id_limit(tileset) : 0;
    for (size_t i = 0; i < tbki_cell_count(table->width, table->height); i++) {
        uint32_t id = cells[i] & ~TBK_GID_FLAGS;
        layer->cells[i] = cells[i] + 1; // which makes TBKI_CSV_EMPTY 0
        if (id < *id_limit || cells[i] == TBKI_CSV_EMPTY) {
            continue;
        }
        if (id == ~TBK_GID_FLAGS) {
            return tbki_fail(error, TBK_ERROR_INVALID, tbki_csv_place(table, i),
                             "tile %u is past the highest that a map can name", id);
        }
        if (known && id >= known && *id_limit <= known) {
            tbki_warn(options, tbki_csv_place(table, i),
                      "the tileset has no tile %u: its ids run from 0 to %u", id, known - 1);
        }
        *id_limit = id + 1;
    }
    return true;
}

static bool add_bare_tileset(tbk_map *map, uint32_t tile_count)
{
    tbk_tileset_ref *ref = tbk_element_create(map->document, TBK_ELEMENT_TILESET_REF);
    if (ref) {
        ref->embedded.name = "tiles";
        ref->embedded.tile_width = map->tile_width;
        ref->embedded.tile_height = map->tile_height;
        ref->embedded.tile_count = (int32_t)tile_count;
        ref->node.present = TBKI_BIT(TILESET, tbk_tileset, columns);
    }
    return tbk_list_append(map->document, &map->tilesets, ref);
}

static tbk_map *create_map(const tbki_csv_table *table, const tbk_tileset *tileset,
                           const tbk_options *options, tbk_error *error)
{
    enum { USUAL_TILE = 16 };
    if (table->height == 0) {
        tbki_fail(error, TBK_ERROR_INVALID, ((tbki_place){table->path, 1, 1}),
                  "there are no tile numbers in this file");
        return NULL;
    }
    bool has_grid = tileset && tileset->grid.width > 0 && tileset->grid.height > 0;
    int32_t width = has_grid ? tileset->grid.width : tileset ? tileset->tile_width : 0;
    int32_t height = has_grid ? tileset->grid.height : tileset ? tileset->tile_height : 0;
    // A collection's grid is 1 by 1 unless somebody has set it.
    if (has_grid && width == 1 && height == 1) {
        width = tileset->tile_width;
        height = tileset->tile_height;
    }
    tbk_map *map =
        tbk_map_create(table->path, table->width, table->height, width ? width : USUAL_TILE,
                       height ? height : USUAL_TILE, options, error);
    if (map && has_grid) {
        map->orientation = tileset->grid.orientation;
    }
    return map;
}

static bool add_content(tbk_map *map, const tbki_csv_table *table, const tbk_tileset *tileset,
                        const tbk_options *options, tbk_error *error)
{
    const char *name = tbki_path_stem(tbki_arena_of(map->document), table->path);
    if (name) {
        tbki_make_printable((char *)name);
    }
    tbk_layer *layer = !tileset || tbk_map_add_tileset(map, tileset)
                           ? tbk_map_add_layer(map, NULL, TBK_LAYER_TILES, name)
                           : NULL;
    if (!name || !layer) {
        return tbki_fail_memory(error);
    }
    uint32_t id_limit = 0;
    return fill(layer, table, tileset, options, &id_limit, error) &&
           (tileset || add_bare_tileset(map, id_limit) || tbki_fail_memory(error));
}

tbk_map *tbk_csv_load(const char *path, const tbk_tileset *tileset, const tbk_options *options,
                      tbk_error *error)
{
    tbki_csv_table table;
    tbk_map *map = tbki_csv_read(&table, path, options, error)
                       ? create_map(&table, tileset, options, error)
                       : NULL;
    if (map && !add_content(map, &table, tileset, options, error)) {
        tbk_map_free(map);
        map = NULL;
    }
    tbki_csv_free(&table);
    return map;
}
