// Entities as objects, with their tiles fitted as the editor draws them.
#include "ldtk/import.h"

#include <math.h>

enum { CELLS_FOR_A_PIECE = 1024 }; // all pieces together may number this part of the cell limit

// How a tile lies along one side of its entity. Between its two borders, it repeats.
typedef struct axis {
    int32_t from, span; // what is shown of the atlas
    int32_t head, tail; // the borders
    int32_t length;     // what it fills, in the atlas's pixels
    double start, size; // and in the entity's
} axis;

typedef struct entity_reader {
    tbki_ldtk_level *level;
    tbk_layer *entities, *pieces;
} entity_reader;

// `across` and `tile_across` are the other side of the entity and of the tile.
static axis fit(tbki_ldtk_fit mode, axis tile, double pivot, double across, double tile_across)
{
    double side = tile.size;
    double shown = tile.span;
    switch (mode) {
    case TBKI_LDTK_STRETCH:
        break;
    case TBKI_LDTK_FIT_INSIDE:
        tile.size = fmin(side, tile.span * across / tile_across);
        break;
    case TBKI_LDTK_COVER:
        shown = fmin(tile.span, side * tile_across / across);
        break;
    case TBKI_LDTK_CROPPED:
        tile.size = shown = fmin(side, tile.span);
        break;
    case TBKI_LDTK_UNCROPPED:
        tile.size = tile.span;
        break;
    case TBKI_LDTK_REPEAT:
    case TBKI_LDTK_NINE_SLICE:
        tile.length = (int32_t)side;
        tile.head = TBKI_MIN(tile.head, TBKI_MIN(tile.span, tile.length) - 1);
        tile.tail = TBKI_MIN(tile.tail, TBKI_MIN(tile.span - 1, tile.length) - tile.head);
        if (mode == TBKI_LDTK_REPEAT || tile.length == tile.span) {
            tile.head = tile.tail = 0;
        }
        return tile;
    }
    int32_t length = (int32_t)fmax(1, round(shown));
    int32_t skipped = (int32_t)lround(tbki_ldtk_clamp(pivot) * (tile.span - length));
    return (axis){tile.from + skipped, length, .length = length,
                  .start = pivot * (side - tile.size), .size = tile.size};
}

// The part of an axis that starts `at` pixels along its length.
static axis slice(axis whole, int32_t at)
{
    axis part = {whole.from, whole.head};
    int32_t end = whole.length - whole.tail;
    if (at >= end) {
        part = (axis){whole.from + whole.span - whole.tail, whole.tail};
    } else if (at >= whole.head) {
        part = (axis){whole.from + whole.head,
                      TBKI_MIN(whole.span - whole.head - whole.tail, end - at)};
    }
    part.start = whole.start + whole.size * at / whole.length;
    part.size = whole.size * part.span / whole.length;
    return part;
}

static uint64_t count_slices(axis whole)
{
    int32_t borders = whole.head + whole.tail;
    int32_t middle = whole.span - borders;
    int32_t repeats = (whole.length - borders + middle - 1) / middle;
    return (uint64_t)repeats + (whole.head > 0) + (whole.tail > 0);
}

static bool show(tbki_ldtk_level *level, tbk_object *object, tbki_ldtk_sheet *sheet, axis x, axis y,
                 double opacity)
{
    object->opacity = opacity;
    return tbki_ldtk_show_tile(level, object, sheet, (tbk_rect){x.from, y.from, x.span, y.span});
}

static tbk_layer *layer_for_pieces(entity_reader *job)
{
    tbk_map *map = job->level->map;
    if (!job->pieces) {
        const char *name = tbki_arena_format(&job->level->scratch, "%s tiles", job->entities->name);
        job->pieces = name ? tbk_map_add_layer(map, NULL, TBK_LAYER_OBJECTS, name) : NULL;
        if (job->pieces) {
            job->pieces->draw_order = TBK_DRAW_BY_INDEX;
            map->layers.items[map->layers.count - 2] = job->pieces;
            map->layers.items[map->layers.count - 1] = job->entities;
        }
    }
    return job->pieces;
}

static tbk_object *add_piece(entity_reader *job, const tbk_object *entity, axis x, axis y)
{
    tbk_map *map = job->level->map;
    tbk_layer *layer = layer_for_pieces(job);
    tbk_object *piece =
        layer ? tbk_map_add_object(map, layer, "", entity->x + x.start, entity->y + y.start) : NULL;
    tbk_property *owner =
        piece ? tbk_property_put(map->document, &piece->properties, "__entity", TBK_PROPERTY_OBJECT)
              : NULL;
    if (!tbki_ldtk_made(job->level->in, owner)) {
        return NULL;
    }
    owner->integer = entity->id;
    piece->width = x.size;
    piece->height = y.size;
    return piece;
}

static bool allow_pieces(tbki_ldtk_project *project, uint64_t count)
{
    size_t limit = project->options.limits.cells / CELLS_FOR_A_PIECE;
    if (count <= limit - project->pieces) {
        project->pieces += (size_t)count;
        return true;
    }
    if (!project->lacks_pieces) {
        tbki_warn(&project->options, tbki_in_file(project->path),
                  "entities' tiles need more than %zu pieces, so some are stretched", limit);
    }
    project->lacks_pieces = true;
    return false;
}

// An object stretches one picture over its box. Any other look is left to pieces below it, since a
// game needs the box as it is.
static bool show_fitted(entity_reader *job, tbk_object *entity, const tbki_ldtk_entity_def *look,
                        tbki_ldtk_sheet *sheet, tbk_rect source, const double pivot[2])
{
    tbki_ldtk_level *level = job->level;
    axis wide = {source.x, source.width, look->left, look->right, .size = entity->width};
    axis high = {source.y, source.height, look->top, look->bottom, .size = entity->height};
    if (wide.span <= 0 || high.span <= 0 || wide.size == 0 || high.size == 0) {
        return show(level, entity, sheet, wide, high, look->opacity);
    }
    axis x = fit(look->fit, wide, pivot[0], high.size, high.span);
    axis y = fit(look->fit, high, pivot[1], wide.size, wide.span);
    uint64_t count = count_slices(x) * count_slices(y);
    if (count == 1 && x.size == wide.size && y.size == high.size) {
        return show(level, entity, sheet, slice(x, 0), slice(y, 0), look->opacity);
    }
    if (!allow_pieces(level->project, count)) {
        return show(level, entity, sheet, wide, high, look->opacity);
    }
    bool ok = true;
    for (int32_t top = 0; ok && top < y.length; top += slice(y, top).span) {
        for (int32_t left = 0; ok && left < x.length; left += slice(x, left).span) {
            axis column = slice(x, left), row = slice(y, top);
            tbk_object *piece = add_piece(job, entity, column, row);
            ok = piece && show(level, piece, sheet, column, row, look->opacity);
        }
    }
    return ok;
}

static tbk_rect read_source(tbki_ldtk_file *in, const cJSON *tile)
{
    double source[] = {tbki_ldtk_number(in, tile, "x", 0), tbki_ldtk_number(in, tile, "y", 0),
                       tbki_ldtk_number(in, tile, "w", 0), tbki_ldtk_number(in, tile, "h", 0)};
    if (tbki_ldtk_get(tile, "srcRect")) { // before LDtk 1.0
        tbki_ldtk_numbers(in, tile, "srcRect", 4, source);
    }
    return tbki_ldtk_whole_pixels(source);
}

static bool show_entity(entity_reader *job, tbk_object *object, const cJSON *entity,
                        const double pivot[2])
{
    static const tbki_ldtk_entity_def plain = {TBKI_LDTK_STRETCH, .opacity = 1};
    tbki_ldtk_file *in = job->level->in;
    const tbki_ldtk_project *project = job->level->project;
    const cJSON *tile = tbki_ldtk_get(entity, "__tile");
    tbki_ldtk_sheet *sheet = tbki_ldtk_look_up(&project->atlases, tile, "tilesetUid");
    // A tile can outlive its atlas, and LDtk's own icons have no file. A rectangle serves better
    // than a missing picture.
    if (!sheet || !sheet->tileset->image.source[0]) {
        return !in->failed;
    }
    const tbki_ldtk_entity_def *look = tbki_ldtk_look_up(&project->entity_defs, entity, "defUid");
    return show_fitted(job, object, look ? look : &plain, sheet, read_source(in, tile), pivot);
}

static bool read_entity(void *user, cJSON *entity)
{
    entity_reader *job = user;
    tbki_ldtk_level *level = job->level;
    tbki_ldtk_file *in = level->in;
    double position[2];
    double pivot[2];
    tbki_ldtk_numbers(in, entity, "px", 2, position);
    tbki_ldtk_numbers(in, entity, "__pivot", 2, pivot);
    double width = tbki_ldtk_int(in, entity, "width", 0, TBKI_LDTK_FAR);
    double height = tbki_ldtk_int(in, entity, "height", 0, TBKI_LDTK_FAR);
    tbk_object *object =
        tbk_map_add_object(level->map, job->entities, tbki_ldtk_text(in, entity, "__identifier"),
                           position[0] - pivot[0] * width, position[1] - pivot[1] * height);
    tbki_entry *id =
        tbki_table_put_text(&level->entity_ids, tbki_ldtk_optional_text(in, entity, "iid"));
    if (!tbki_ldtk_made(in, object && id)) {
        return false;
    }
    id->number = object->id;
    object->class_name = object->name;
    object->width = width;
    object->height = height;
    return show_entity(job, object, entity, pivot) &&
           tbki_ldtk_read_fields(level, entity, &object->properties);
}

bool tbki_ldtk_read_entities(tbki_ldtk_level *level, const cJSON *instance, tbk_layer *entities,
                             tbk_layer **pieces)
{
    entity_reader job = {level, entities};
    entities->draw_order = TBK_DRAW_BY_INDEX;
    bool ok = tbki_ldtk_each(level->in, instance, "entityInstances", read_entity, &job);
    *pieces = job.pieces;
    return ok;
}
