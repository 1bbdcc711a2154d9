// A level as a map: its background, and its layers of tiles, values and entities.
#include "ldtk/import.h"

#include "base/options.h"
#include "tiled/digits.h"

#include <math.h>
#include <string.h>

// A layer while it is read.
typedef struct layer_reader {
    tbki_ldtk_level *level;
    const cJSON *instance;
    tbki_ldtk_layer_def *definition;
    const char *name;
    int32_t grid;
    tbki_ldtk_sheet *sheet;
    tbki_buffer tiles;
} layer_reader;

static bool has_type(tbki_ldtk_file *in, const cJSON *layer, const char *type)
{
    return strcmp(tbki_ldtk_text(in, layer, "__type"), type) == 0;
}

static bool take_settings(const layer_reader *job, tbk_layer *layer)
{
    tbki_ldtk_file *in = job->level->in;
    tbk_map *map = job->level->map;
    if (!layer) {
        return tbki_ldtk_made(in, false);
    }
    layer->visible = !cJSON_IsFalse(tbki_json_get(job->instance, "visible"));
    layer->opacity *= tbki_ldtk_number(in, job->instance, "__opacity", 1);
    layer->offset_x += tbki_ldtk_number(in, job->instance, "__pxTotalOffsetX", 0);
    layer->offset_y += tbki_ldtk_number(in, job->instance, "__pxTotalOffsetY", 0);
    layer->parallax_x = job->definition->parallax.x;
    layer->parallax_y = job->definition->parallax.y;
    if (layer->parallax_x != 1 || layer->parallax_y != 1) {
        // LDtk's layers line up when the camera is on the level's centre.
        map->parallax_origin_x = job->level->centre.x;
        map->parallax_origin_y = job->level->centre.y;
    }
    if (job->grid != map->tile_width) {
        tbk_property_put_int(map->document, &layer->properties, "__gridSize", job->grid);
    }
    return !in->failed;
}

static bool read_entities(const layer_reader *job)
{
    tbk_layer *entities = tbk_map_add_layer(job->level->map, NULL, TBK_LAYER_OBJECTS, job->name);
    tbk_layer *pieces = NULL;
    return take_settings(job, entities) &&
           tbki_ldtk_read_entities(job->level, job->instance, entities, &pieces) &&
           (!pieces || take_settings(job, pieces));
}

// ---- Tiles and values

static bool read_tile(void *user, cJSON *item)
{
    layer_reader *job = user;
    tbki_ldtk_file *in = job->level->in;
    int32_t size = job->sheet->tileset->tile_width;
    double position[2];
    double source[] = {0, 0, size, size};
    tbki_ldtk_numbers(in, item, "px", 2, position);
    tbki_ldtk_numbers(in, item, "src", 2, source);
    int32_t flips = tbki_ldtk_int(in, item, "f", 0, 3);
    // A tile flips with its cell, which moves it unless it is as large or centred.
    tbk_point pivot = job->definition->tile_pivot;
    position[0] += flips & 1 ? (1 - 2 * pivot.x) * (job->grid - size) : 0;
    position[1] += flips & 2 ? (1 - 2 * pivot.y) * (job->grid - size) : 0;
    tbki_ldtk_tile tile = {
        (int32_t)position[0], (int32_t)position[1], tbki_ldtk_whole_pixels(source),
        (flips & 1 ? TBK_FLIP_HORIZONTAL : 0) | (flips & 2 ? TBK_FLIP_VERTICAL : 0),
        tbki_ldtk_number(in, item, "a", 1)};
    return tbki_ldtk_made(in, tbki_buffer_append(&job->tiles, &tile, sizeof tile));
}

static bool read_tiles(layer_reader *job, const char *name)
{
    tbki_ldtk_level *level = job->level;
    tbki_ldtk_file *in = level->in;
    job->sheet = tbki_ldtk_find(in, &level->project->atlases, job->instance, "__tilesetDefUid");
    job->tiles.size = 0;
    if (!tbki_ldtk_made(in, job->sheet && name) ||
        !tbki_ldtk_each(in, job->instance, "autoLayerTiles", read_tile, job) ||
        !tbki_ldtk_each(in, job->instance, "gridTiles", read_tile, job)) {
        return false;
    }
    tbk_layer *layer = tbki_ldtk_add_tiles(level, name, job->sheet, &job->tiles, job->instance);
    if (!layer || !take_settings(job, layer)) {
        return false;
    }
    int32_t room = job->grid - job->sheet->tileset->tile_width;
    layer->offset_x += job->definition->tile_pivot.x * room;
    layer->offset_y += job->definition->tile_pivot.y * room;
    return true;
}

static bool list_values(layer_reader *job, const uint32_t *values, size_t count, size_t columns)
{
    const tbk_tileset *swatches = job->definition->values.tileset;
    int32_t size = swatches->tile_width;
    for (size_t i = 0; i < count; i++) {
        if (values[i] > (uint32_t)swatches->tile_count) {
            return tbki_ldtk_fail(job->level->in, TBK_ERROR_INVALID, job->instance,
                                  "layer \"%s\" holds the value %u, which it does not define",
                                  job->name, values[i]);
        }
        int32_t id = (int32_t)values[i] - 1;
        if (id >= 0) {
            tbki_ldtk_tile tile = {
                (int32_t)(i % columns) * job->grid,
                (int32_t)(i / columns) * job->grid,
                {id % swatches->columns * size, id / swatches->columns * size, size, size},
                .opacity = 1};
            tbki_buffer_append(&job->tiles, &tile, sizeof tile);
        }
    }
    return true;
}

static bool parse_values(layer_reader *job)
{
    tbki_ldtk_file *in = job->level->in;
    int32_t columns = tbki_ldtk_int(in, job->instance, "__cWid", 1, TBKI_LDTK_FAR / job->grid);
    int32_t rows = tbki_ldtk_int(in, job->instance, "__cHei", 1, TBKI_LDTK_FAR / job->grid);
    size_t count = tbki_cell_count(columns, rows);
    const cJSON *array = tbki_json_get(job->instance, "intGridCsv");
    tbk_bytes text = cJSON_IsArray(array) ? tbki_json_text(&in->json, array) : (tbk_bytes){0};
    bool complete = count < text.size && !in->failed;
    const tbk_allocator *allocator = &job->level->scratch.allocator;
    uint32_t *values = complete ? tbki_alloc(allocator, count, sizeof *values) : NULL;
    if (complete && tbki_ldtk_made(in, values)) {
        text = (tbk_bytes){text.data + 1, text.size - 2};
        tbki_digits_result read = tbki_digits_read(text, true, values, count);
        complete = read.count == count && read.offset == text.size &&
                   list_values(job, values, count, (size_t)columns);
    }
    tbki_free(allocator, values);
    return complete
               ? !in->failed
               : tbki_ldtk_fail(in, TBK_ERROR_INVALID, array ? array : job->instance,
                                "\"intGridCsv\" must be %d by %d whole numbers", columns, rows);
}

static bool read_cells(layer_reader *job)
{
    tbki_ldtk_level *level = job->level;
    bool has_art = tbki_ldtk_get(job->instance, "__tilesetDefUid");
    tbki_ldtk_sheet *swatches = &job->definition->values;
    if (!swatches->tileset) {
        return !has_art || read_tiles(job, job->name);
    }
    tbk_layer *values = parse_values(job) ? tbki_ldtk_add_tiles(level, job->name, swatches,
                                                                &job->tiles, job->instance)
                                          : NULL;
    if (!values || !take_settings(job, values)) {
        return false;
    }
    values->visible = values->visible && !has_art;
    return !has_art || read_tiles(job, tbki_arena_format(&level->scratch, "%s tiles", job->name));
}

static bool read_layer(tbki_ldtk_level *level, const cJSON *instance)
{
    tbki_ldtk_file *in = level->in;
    layer_reader job = {level, instance, .tiles = tbki_buffer_start(&level->project->options)};
    job.name = tbki_ldtk_text(in, instance, "__identifier");
    job.grid = tbki_ldtk_int(in, instance, "__gridSize", 1, TBKI_LDTK_LARGEST_GRID);
    job.definition = tbki_ldtk_find(in, &level->project->layer_defs, instance, "layerDefUid");
    bool ok = job.definition &&
              (has_type(in, instance, "Entities") ? read_entities(&job) : read_cells(&job));
    tbki_buffer_free(&job.tiles);
    return ok;
}

// ---- Levels

// An image layer can be neither scaled nor cropped, so only a repeated picture becomes one.
static bool read_background(tbki_ldtk_level *level, const cJSON *json)
{
    tbki_ldtk_file *in = level->in;
    const cJSON *placement = tbki_ldtk_get(json, "__bgPos");
    const char *source =
        tbk_document_text(level->map->document, tbki_ldtk_optional_text(in, json, "bgRelPath"));
    if (!tbki_ldtk_made(in, source) || !source[0] || !placement) {
        return !in->failed;
    }
    double corner[2];
    double scale[2];
    double crop[4];
    tbki_ldtk_numbers(in, placement, "topLeftPx", 2, corner);
    tbki_ldtk_numbers(in, placement, "scale", 2, scale);
    tbki_ldtk_numbers(in, placement, "cropRect", 4, crop);
    tbki_ldtk_check_picture(level->project, "background", source);
    bool repeats = strcmp(tbki_ldtk_optional_text(in, json, "bgPos"), "Repeat") == 0;
    tbk_layer *layer = tbk_map_add_layer(
        level->map, NULL, repeats ? TBK_LAYER_IMAGE : TBK_LAYER_OBJECTS, "Background image");
    if (layer && repeats) {
        layer->image.source = source;
        layer->repeat_x = layer->repeat_y = true;
        layer->offset_x = corner[0] - crop[0];
        layer->offset_y = corner[1] - crop[1];
        return !in->failed;
    }
    tbk_object *object =
        layer ? tbk_map_add_object(level->map, layer, "", corner[0], corner[1]) : NULL;
    if (!tbki_ldtk_made(in, object)) {
        return false;
    }
    object->width = round(crop[2] * scale[0]);
    object->height = round(crop[3] * scale[1]);
    // Of a small picture, such as a gradient, less than a pixel may show.
    for (size_t i = 0; i < 2; i++) {
        crop[i] = crop[i + 2] < 1 ? floor(crop[i]) : crop[i];
        crop[i + 2] = fmax(crop[i + 2], 1);
    }
    return tbki_ldtk_show_part(level, object, &(tbk_image_ref){.source = source},
                               tbki_ldtk_whole_pixels(crop));
}

static bool fill_map(tbki_ldtk_level *level, const cJSON *json)
{
    tbki_ldtk_file *in = level->in;
    tbk_map *map = level->map;
    map->background = tbki_ldtk_color(in, json, "__bgColor");
    int64_t depth = (int64_t)tbki_ldtk_number(in, json, "worldDepth", 0);
    if (depth != 0) {
        tbk_property_put_int(map->document, &map->properties, "__depth", depth);
    }
    bool ok = tbki_ldtk_read_fields(level, json, &map->properties) && read_background(level, json);
    // LDtk lists the top layer first. In cJSON the first item's `prev` is the last.
    const cJSON *top = tbki_ldtk_first(in, json, "layerInstances");
    for (const cJSON *layer = top ? top->prev : NULL; ok && layer;
         layer = layer == top ? NULL : layer->prev) {
        ok = read_layer(level, layer);
    }
    if (!ok || !tbki_ldtk_made(in, !tbki_arena_of(map->document)->failed)) {
        return false;
    }
    tbki_ldtk_link_entities(level);
    return tbki_ldtk_finish_parts(level);
}

// A map has one grid, so it takes the finest of the layers that have cells.
static int32_t choose_grid(tbki_ldtk_file *in, const cJSON *json)
{
    int32_t finest = 0;
    int32_t fallback = 16;
    for (const cJSON *layer = tbki_ldtk_first(in, json, "layerInstances"); layer;
         layer = layer->next) {
        int32_t grid = tbki_ldtk_int(in, layer, "__gridSize", 1, TBKI_LDTK_LARGEST_GRID);
        if (has_type(in, layer, "Entities")) {
            fallback = grid;
        } else if (!finest || grid < finest) {
            finest = grid;
        }
    }
    return finest ? finest : fallback;
}

// A layer that is shifted up or left may have one more row or column than the level.
static int32_t count_cells(tbki_ldtk_file *in, const cJSON *json, const char *cells_key,
                           int32_t pixels, int32_t grid)
{
    for (const cJSON *layer = tbki_ldtk_first(in, json, "layerInstances"); layer;
         layer = layer->next) {
        double last = (tbki_ldtk_number(in, layer, cells_key, 0) - 1) *
                      tbki_ldtk_number(in, layer, "__gridSize", 0);
        if (!has_type(in, layer, "Entities") && last >= pixels) {
            pixels = (int32_t)fmin(last + 1, TBKI_LDTK_FAR);
        }
    }
    return (pixels + grid - 1) / grid;
}

tbk_map *tbki_ldtk_read_level(tbki_ldtk_project *project, tbki_ldtk_file *in, const cJSON *json,
                              const char *name)
{
    const tbk_options *options = &project->options;
    int32_t grid = choose_grid(in, json);
    int32_t wide = tbki_ldtk_int(in, json, "pxWid", 1, TBKI_LDTK_FAR);
    int32_t high = tbki_ldtk_int(in, json, "pxHei", 1, TBKI_LDTK_FAR);
    int32_t width = count_cells(in, json, "__cWid", wide, grid);
    int32_t height = count_cells(in, json, "__cHei", high, grid);
    // Messages about the map then name both the project and the level.
    const char *path = tbki_arena_format(&project->arena, "%s#%s", project->path, name);
    if (!tbki_ldtk_made(in, path) || !tbki_keep_going(options, in->error)) {
        return NULL;
    }
    tbk_map *map = tbk_map_create(path, width, height, grid, grid, options, in->error);
    if (!tbki_ldtk_keep(project, in, map ? map->document : NULL) || !map) {
        return NULL;
    }
    tbki_ldtk_level level = {
        project, in, map, tbki_arena_start(options), {wide / 2.0, high / 2.0}, .next_gid = 1};
    level.part_ids = level.entity_ids = (tbki_table){.arena = &level.scratch};
    level.part_objects = level.references = tbki_buffer_start(options);
    bool ok = fill_map(&level, json);
    tbk_document_free(level.parts ? level.parts->document : NULL);
    tbki_buffer_free(&level.part_objects);
    tbki_buffer_free(&level.references);
    tbki_arena_free(&level.scratch);
    return ok ? map : NULL;
}
