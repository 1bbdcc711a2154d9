// From a picture of a level to a map and its distinct tiles.
#include <tilebake/sheets.h>

#include "atlas/art.h"
#include "atlas/canvas.h"
#include "atlas/layout.h"
#include "base/options.h"
#include "base/path.h"

#include <tilebake/edit.h>

typedef struct tile_finder {
    const tbk_image *picture;
    size_t flip_count;
    tbki_table gids; // by look
    tbki_buffer key;
    tbki_buffer sprites;
} tile_finder;

enum { MIRRORS = 4, MIRRORS_AND_TURNS = 8 };
enum { H = 4, V = 2, D = 1, FLIP_SHIFT = 29 };

// Each flip, and the one that undoes it. Only the two quarter turns are not their own inverse.
static const struct {
    uint32_t flips, inverse;
} symmetries[MIRRORS_AND_TURNS] = {{0, 0}, {H, H},         {V, V},         {H | V, H | V},
                                   {D, D}, {D | H, D | V}, {D | V, D | H}, {D | H | V, D | H | V}};

static bool find_gid(tile_finder *finder, tbk_rect area, uint32_t *gid)
{
    tbki_buffer *key = &finder->key;
    for (size_t i = 0; i < finder->flip_count; i++) {
        if (!tbki_area_key(key, finder->picture, area, symmetries[i].flips << FLIP_SHIFT)) {
            return false;
        }
        const tbki_entry *known = tbki_table_find(&finder->gids, key->data, key->size);
        if (known) {
            *gid = (uint32_t)known->number | symmetries[i].inverse << FLIP_SHIFT;
            return true;
        }
    }
    tbk_sprite sprite = {.image = finder->picture, .area = area};
    tbki_entry *entry = tbki_area_key(key, finder->picture, area, 0)
                            ? tbki_table_put(&finder->gids, key->data, key->size)
                            : NULL;
    if (!entry) {
        return false;
    }
    if (!tbki_area_is_empty(finder->picture, area)) {
        if (!tbki_buffer_append(&finder->sprites, &sprite, sizeof sprite)) {
            return false;
        }
        entry->number = finder->sprites.size / sizeof sprite;
    }
    *gid = (uint32_t)entry->number;
    return true;
}

static bool fill_layer(tile_finder *finder, tbk_map *map, const tbk_sheet *cells,
                       const tbk_options *options, tbk_error *error)
{
    tbk_layer *layer = tbk_map_add_layer(map, NULL, TBK_LAYER_TILES, "Tiles");
    bool ok = layer || tbki_fail_memory(error);
    for (size_t i = 0; ok && i < (size_t)cells->columns * (size_t)cells->rows; i++) {
        ok = (find_gid(finder, tbk_sheet_tile(cells, i), &layer->cells[i]) ||
              tbki_fail_memory(error)) &&
             (i % (size_t)cells->columns > 0 || tbki_keep_going(options, error));
    }
    return ok;
}

static bool add_sheet(tile_finder *finder, int32_t border, const char *sheet_name,
                      tbk_tilified *result, const tbk_options *options, tbk_error *error)
{
    tbk_map *map = result->map;
    // A long side leaves a grid without spare cells for more counts.
    enum { LONGEST_SIDE = 16384 };
    tbk_atlas_options layout;
    if (!tbki_layout_start(&layout, &(tbk_atlas_options){border, LONGEST_SIDE}, error)) {
        return false;
    }
    while (tbki_grid_capacity(&layout, map->tile_width, map->tile_height) < result->tile_count) {
        if (!tbki_layout_start(&layout, &(tbk_atlas_options){border, 2 * layout.max_size}, error)) {
            return false;
        }
    }
    tbki_tile_atlas grid =
        tbki_grid_plan(&layout, map->tile_width, map->tile_height, result->tile_count, 0, 0);
    result->sheet = tbki_grid_draw(&grid, (tbk_sprite *)finder->sprites.data, result->tile_count,
                                   options, error);
    if (!result->sheet) {
        return false;
    }
    tbki_arena *arena = finder->gids.arena;
    const char *name = tbki_path_stem(arena, sheet_name);
    tbk_tileset *tileset = tbk_tileset_create(map->document->path, name ? name : "",
                                              map->tile_width, map->tile_height, options, error);
    if (!tileset) {
        return false;
    }
    const char *path = tbki_path_resolve(arena, map->document->path, sheet_name);
    tbk_tileset_ref *ref = name && tbki_tileset_set_sheet(tileset, path, result->sheet, &grid.sheet)
                               ? tbk_map_embed_tileset(map, tileset)
                               : NULL;
    tbk_document_free(tileset->document);
    if (!ref) {
        return tbki_fail_memory(error);
    }
    ref->first_gid = 1;
    return true;
}

// A copy that goes on, transparently, to the end of its last cells.
static tbk_image *round_up(const tbk_image *picture, tbk_sheet *cells, const tbk_options *options,
                           tbk_error *error)
{
    cells->columns += picture->width % cells->tile_width > 0;
    cells->rows += picture->height % cells->tile_height > 0;
    tbk_rect all = {0, 0, picture->width, picture->height};
    tbk_sprite sprite = {.image = picture, .area = all, .frame = all};
    return tbki_canvas_compose((int64_t)cells->columns * cells->tile_width,
                               (int64_t)cells->rows * cells->tile_height, &sprite, 1, 0, options,
                               error);
}

bool tbk_tilify(const tbk_image *picture, const tbk_tilify_options *tilify, const char *map_path,
                const char *sheet_name, tbk_tilified *result, const tbk_options *options,
                tbk_error *error)
{
    *result = (tbk_tilified){0};
    tbk_sheet cells = {tilify->tile_width, tilify->tile_height};
    if (!tbk_sheet_measure(&cells, picture, error)) {
        return false;
    }
    tbk_image *rounded = NULL;
    if ((picture->width % cells.tile_width || picture->height % cells.tile_height) &&
        !(picture = rounded = round_up(picture, &cells, options, error))) {
        return false;
    }
    // A turned tile that is not square no longer fits its cell.
    size_t flip_count = cells.tile_width == cells.tile_height ? MIRRORS_AND_TURNS : MIRRORS;
    tbki_arena arena = tbki_arena_start(options);
    tile_finder finder = {picture,
                          tilify->no_flips ? 1 : flip_count,
                          {&arena},
                          tbki_buffer_start(options),
                          tbki_buffer_start(options)};
    result->map = tbk_map_create(map_path, cells.columns, cells.rows, cells.tile_width,
                                 cells.tile_height, options, error);
    bool ok = result->map && fill_layer(&finder, result->map, &cells, options, error);
    result->tile_count = finder.sprites.size / sizeof(tbk_sprite);
    ok = ok && (result->tile_count == 0 ||
                add_sheet(&finder, tilify->border, sheet_name, result, options, error));
    tbki_buffer_free(&finder.key);
    tbki_buffer_free(&finder.sprites);
    tbki_arena_free(&arena);
    tbk_image_free(rounded);
    if (!ok) {
        tbk_map_free(result->map);
        tbk_image_free(result->sheet);
        *result = (tbk_tilified){0};
    }
    return ok;
}
