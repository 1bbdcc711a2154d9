// LDtk stacks tiles in a cell, moves them off the grid and fades them one by one. Tiled does none
// of that, so one layer becomes several planes: tile layers, and object layers for what fits no
// cell.
#include "ldtk/import.h"

enum { MOST_PLANES = 1024, MOST_CELLS_ALONG_TILE = 64 };

typedef struct stack {
    tbki_ldtk_level *level;
    tbki_ldtk_sheet *sheet;
    const cJSON *at;
    tbk_layer planes;  // a group that is in no map
    uint16_t *heights; // for each cell, one more than the index of the top plane that covers it
    size_t last_cells[MOST_PLANES]; // for each plane, the last of its cells that is set
} stack;

static bool count_cells(stack *job)
{
    tbki_ldtk_project *project = job->level->project;
    project->cells += tbki_cell_count(job->level->map->width, job->level->map->height);
    return project->cells <= project->options.limits.cells ||
           tbki_ldtk_fail(job->level->in, TBK_ERROR_LIMIT, job->at,
                          "the levels have more cells than the limit of %zu",
                          project->options.limits.cells);
}

static tbk_layer *add_plane(stack *job, tbk_layer_kind kind, double opacity)
{
    tbk_map *map = job->level->map;
    if (job->planes.layers.count == MOST_PLANES) {
        tbki_ldtk_fail(job->level->in, TBK_ERROR_LIMIT, job->at,
                       "the layer's tiles are stacked more than %d deep", MOST_PLANES);
        return NULL;
    }
    if (kind == TBK_LAYER_TILES && !count_cells(job)) {
        return NULL;
    }
    tbk_layer *plane = tbk_map_add_layer(map, &job->planes, kind, "");
    if (!tbki_ldtk_made(job->level->in, plane)) {
        return NULL;
    }
    plane->opacity = opacity;
    if (kind == TBK_LAYER_TILES) {
        // Tiled stands a tile on its cell's bottom edge, and LDtk hangs it from the top one.
        plane->offset_y = job->sheet->tileset->tile_height - map->tile_height;
    } else {
        plane->draw_order = TBK_DRAW_BY_INDEX;
    }
    return plane;
}

static int32_t cell_at(int32_t pixel, int32_t grid, int32_t cells)
{
    int32_t cell = pixel < 0 ? 0 : pixel / grid;
    return cell < cells ? cell : cells - 1;
}

// Raises the cells under a tile to `height`, and returns the greatest height among them.
static uint16_t cover(stack *job, const tbki_ldtk_tile *tile, uint16_t height)
{
    const tbk_map *map = job->level->map;
    int32_t grid = map->tile_width;
    int32_t reach = job->sheet->tileset->tile_width - 1;
    int32_t right = cell_at(tile->x + reach, grid, map->width);
    int32_t bottom = cell_at(tile->y + reach, grid, map->height);
    uint16_t greatest = 0;
    for (int32_t y = cell_at(tile->y, grid, map->height); y <= bottom; y++) {
        uint16_t *row = job->heights + tbki_cell_count(map->width, y);
        for (int32_t x = cell_at(tile->x, grid, map->width); x <= right; x++) {
            row[x] = TBKI_MAX(row[x], height);
            greatest = TBKI_MAX(greatest, row[x]);
        }
    }
    return greatest;
}

// The lowest plane in which a tile is drawn after all that it overlaps. `cell` counts row by row,
// and is SIZE_MAX for an object.
static tbk_layer *find_plane(stack *job, const tbki_ldtk_tile *tile, size_t cell)
{
    const tbk_layers *planes = &job->planes.layers;
    tbk_layer_kind kind = cell == SIZE_MAX ? TBK_LAYER_OBJECTS : TBK_LAYER_TILES;
    size_t index = cover(job, tile, 0);
    index -= index > 0 && cell > job->last_cells[index - 1]; // a plane draws its own in order
    while (index < planes->count &&
           (planes->items[index]->kind != kind || planes->items[index]->opacity != tile->opacity)) {
        index++;
    }
    cover(job, tile, (uint16_t)(index + 1));
    tbk_layer *plane =
        index < planes->count ? planes->items[index] : add_plane(job, kind, tile->opacity);
    if (plane && kind == TBK_LAYER_TILES) {
        job->last_cells[index] = TBKI_MAX(job->last_cells[index], cell);
    }
    return plane;
}

static int32_t cut_to(int32_t start, int32_t length, int32_t end)
{
    return start + length > end && start < end ? end - start : length;
}

static bool place_object(stack *job, const tbki_ldtk_tile *tile)
{
    tbk_layer *plane = find_plane(job, tile, SIZE_MAX);
    tbk_object *object =
        plane ? tbk_map_add_object(job->level->map, plane, "", tile->x, tile->y) : NULL;
    if (!tbki_ldtk_made(job->level->in, object)) {
        return false;
    }
    // The picture's edge may cut the tile short.
    const tbk_image_ref *image = &job->sheet->tileset->image;
    tbk_rect source = tile->source;
    source.width = cut_to(source.x, source.width, image->width);
    source.height = cut_to(source.y, source.height, image->height);
    object->x += tile->flips & TBK_FLIP_HORIZONTAL ? tile->source.width - source.width : 0;
    object->y += tile->flips & TBK_FLIP_VERTICAL ? tile->source.height - source.height : 0;
    object->width = source.width;
    object->height = source.height;
    object->gid = tile->flips;
    return tbki_ldtk_show_tile(job->level, object, job->sheet, source);
}

static bool place(stack *job, const tbki_ldtk_tile *tile)
{
    const tbk_map *map = job->level->map;
    int32_t grid = map->tile_width;
    int32_t x = cell_at(tile->x, grid, map->width);
    int32_t y = cell_at(tile->y, grid, map->height);
    uint32_t gid = tbki_ldtk_gid(job->level, job->sheet, tile->source);
    if (!gid || x * grid != tile->x || y * grid != tile->y) {
        return place_object(job, tile);
    }
    tbk_layer *plane = find_plane(job, tile, tbki_cell_count(map->width, y) + (size_t)x);
    if (plane) {
        *tbk_layer_find_cell(plane, x, y) = gid | tile->flips;
    }
    return plane != NULL;
}

static bool place_all(stack *job, const tbki_buffer *buffer)
{
    tbki_ldtk_level *level = job->level;
    const tbk_map *map = level->map;
    const tbki_ldtk_tile *tiles = (const tbki_ldtk_tile *)buffer->data;
    size_t count = buffer->size / sizeof *tiles;
    if (job->sheet->tileset->tile_width > MOST_CELLS_ALONG_TILE * map->tile_width) {
        return tbki_ldtk_fail(level->in, TBK_ERROR_LIMIT, job->at,
                              "the layer's tiles are more than %d cells wide",
                              MOST_CELLS_ALONG_TILE);
    }
    const tbk_allocator *allocator = &level->project->options.allocator;
    job->heights =
        tbki_alloc(allocator, tbki_cell_count(map->width, map->height), sizeof *job->heights);
    bool ok = tbki_ldtk_made(level->in, job->heights && !buffer->failed);
    for (size_t i = 0; ok && i < count; i++) {
        ok = place(job, &tiles[i]);
    }
    tbki_free(allocator, job->heights);
    return ok && (count > 0 || add_plane(job, TBK_LAYER_TILES, 1));
}

tbk_layer *tbki_ldtk_add_tiles(tbki_ldtk_level *level, const char *name, tbki_ldtk_sheet *sheet,
                               const tbki_buffer *tiles, const cJSON *at)
{
    stack job = {level, sheet, at};
    if (!place_all(&job, tiles)) {
        return NULL;
    }
    tbk_document *document = level->map->document;
    tbk_layers planes = job.planes.layers;
    for (size_t i = 0; i < planes.count; i++) {
        planes.items[i]->name =
            planes.count > 1 ? tbki_arena_format(tbki_arena_of(document), "%s %zu", name, i + 1)
                             : tbk_document_text(document, name);
    }
    tbk_layer *layer = planes.count > 1 ? tbk_map_add_layer(level->map, NULL, TBK_LAYER_GROUP, name)
                                        : planes.items[0];
    if (layer && planes.count > 1) {
        layer->layers = planes;
    } else {
        tbk_list_append(document, &level->map->layers, layer);
    }
    return tbki_ldtk_made(level->in, layer && !tbki_arena_of(document)->failed) ? layer : NULL;
}
