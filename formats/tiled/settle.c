// Checks each finished element, and fills in what its file only implies.
#include "map/layer.h"
#include "map/template.h"
#include "tiled/implied.h"
#include "tiled/reader.h"

static bool states(const tbk_node *node, uint64_t bits)
{
    return node->present & bits;
}

static bool settle_size(void *lookup, tbk_node *element)
{
    tbk_object *object = (tbk_object *)element;
    if (object->gid && !states(element, tbki_size_bits())) {
        tbk_point size = tbki_embedded_tile_size(lookup, object);
        object->width = size.x;
        object->height = size.y;
    }
    return true;
}

static bool settle_map(tbki_reader *reader, tbk_map *map)
{
    static const char *const needed[] = {"tilewidth", "tileheight", "width", "height"};
    tbki_place place = tbki_place_of(reader->document, &map->node);
    for (size_t i = 0; i < (map->infinite ? 2 : 4); i++) {
        if (!tbk_element_states(&map->node, needed[i])) {
            return tbki_fail(reader->error, TBK_ERROR_INVALID, place, "the map has no \"%s\"",
                             needed[i]);
        }
    }
    if (reader->document->syntax == TBK_SYNTAX_XML) {
        tbki_lookup lookup = tbki_lookup_start(map, &reader->scratch);
        tbk_each_element(&map->node, TBK_ELEMENT_OBJECT, settle_size, &lookup);
    }
    return map->infinite || tbki_check_map_size(map, map->width, map->height, 1, reader->error);
}

static bool settle_tile_layer(tbki_reader *reader, tbk_layer *layer, const tbki_draft *draft)
{
    const tbk_map *map = reader->document->map;
    if (draft->variant == TBKI_FINITE_LAYER) {
        if (map && !states(&layer->node, TBKI_BIT(LAYER, tbk_layer, width) |
                                             TBKI_BIT(LAYER, tbk_layer, height))) {
            layer->width = map->width;
            layer->height = map->height;
        }
        return tbki_queue_cells(reader, &layer->node, layer, draft->cells, draft->cells_offset);
    }
    const tbki_field *hinted = tbki_draft_find_key(draft, TBKI_NO_GROUP, "width", true);
    uint64_t width = tbki_bit(tbki_field_index(draft, hinted));
    layer->width = states(&layer->node, width) ? layer->width : map->width;
    layer->height = states(&layer->node, width << 1) ? layer->height : map->height;
    return true;
}

static bool settle_layer(tbki_reader *reader, tbk_layer *layer, const tbki_draft *draft)
{
    // Before Tiled 0.15, an image layer's x and y were its offset.
    if (layer->kind == TBK_LAYER_IMAGE && reader->document->syntax == TBK_SYNTAX_XML &&
        !states(&layer->node,
                TBKI_BIT(LAYER, tbk_layer, offset_x) | TBKI_BIT(LAYER, tbk_layer, offset_y))) {
        layer->offset_x = layer->x;
        layer->offset_y = layer->y;
    }
    return layer->kind != TBK_LAYER_TILES || settle_tile_layer(reader, layer, draft);
}

static void settle_tileset(tbk_tileset *tileset)
{
    int32_t columns;
    int32_t count;
    tbki_tileset_count_tiles(tileset, &columns, &count);
    if (!states(&tileset->node, TBKI_BIT(TILESET, tbk_tileset, columns))) {
        tileset->columns = columns;
    }
    if (!states(&tileset->node, TBKI_BIT(TILESET, tbk_tileset, tile_count))) {
        tileset->tile_count = count;
    }
}

static bool settle_ref(tbki_reader *reader, tbk_tileset_ref *ref)
{
    if (ref->first_gid == 0 || (ref->first_gid & TBK_GID_FLAGS)) {
        return tbki_fail(reader->error, TBK_ERROR_INVALID,
                         tbki_place_of(reader->document, &ref->node),
                         "the tileset's \"firstgid\" must be from 1 to %u", ~TBK_GID_FLAGS);
    }
    if (ref->source[0]) {
        ref->tileset = NULL;
    } else {
        settle_tileset(&ref->embedded);
    }
    return true;
}

static bool settle_tile(tbki_reader *reader, tbk_tile *tile)
{
    if (tile->id & TBK_GID_FLAGS) {
        return tbki_fail(reader->error, TBK_ERROR_INVALID,
                         tbki_place_of(reader->document, &tile->node),
                         "the tile's \"id\" must be from 0 to %u", ~TBK_GID_FLAGS);
    }
    if (tile->animation.count > 0 || reader->document->syntax != TBK_SYNTAX_XML) {
        return true;
    }
    tbk_frame implied = *(const tbk_frame *)tbki_schemas[TBK_ELEMENT_FRAME].defaults;
    while (tbki_frame_from_properties(tile, tile->animation.count, &implied)) {
        if (!tbk_list_append(reader->document, &tile->animation,
                             tbk_element_copy(reader->document, &implied.node, reader->document))) {
            return tbki_fail_memory(reader->error);
        }
    }
    return true;
}

// Of several shapes, the last one counts, as in Tiled.
static void settle_shape(tbk_object *object)
{
    const tbk_object *plain = tbki_schemas[TBK_ELEMENT_OBJECT].defaults;
    if (object->shape != TBK_SHAPE_POLYGON && object->shape != TBK_SHAPE_POLYLINE) {
        object->points = plain->points;
    }
    if (object->shape != TBK_SHAPE_TEXT) {
        object->text = plain->text;
    }
}

// Unknown content in a shape that does not count would have no place to be written.
static bool check_shapes(tbki_reader *reader, const tbk_object *object, const tbki_draft *draft)
{
    for (const tbki_extra *extra = draft->extras; extra; extra = extra->next) {
        if (extra->field >= TBKI_MOST_FIELDS || !tbki_is_unknown_content(extra)) {
            continue;
        }
        const tbki_field *group = &draft->schema->fields[extra->field];
        while (group->depth > 0) {
            group--;
        }
        if (group->type == TBKI_SHAPE && group->constant != object->shape) {
            return tbki_fail(reader->error, TBK_ERROR_INVALID, tbki_draft_place(reader, draft),
                             "the object has a second shape, so what its %s holds would be lost",
                             group->xml);
        }
    }
    return true;
}

bool tbki_settle(tbki_reader *reader, tbki_draft *draft)
{
    tbk_node *node = draft->node;
    switch (node->kind) {
    case TBK_ELEMENT_MAP:
        return settle_map(reader, (tbk_map *)node);
    case TBK_ELEMENT_LAYER:
        return settle_layer(reader, (tbk_layer *)node, draft);
    case TBK_ELEMENT_OBJECT:
        settle_shape((tbk_object *)node);
        return check_shapes(reader, (tbk_object *)node, draft);
    case TBK_ELEMENT_TILESET:
        settle_tileset((tbk_tileset *)node);
        return true;
    case TBK_ELEMENT_TILESET_REF:
        return settle_ref(reader, (tbk_tileset_ref *)node);
    case TBK_ELEMENT_TILE:
        return settle_tile(reader, (tbk_tile *)node);
    case TBK_ELEMENT_TEMPLATE:
        return ((tbk_template *)node)->object ||
               tbki_fail(reader->error, TBK_ERROR_INVALID, tbki_draft_place(reader, draft),
                         "the template has no object");
    default:
        return true;
    }
}
