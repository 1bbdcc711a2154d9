#include "tiled/implied.h"

#include "map/layer.h"
#include "tiled/scalar.h"

#include <stdio.h>

static bool number_property(const tbk_tile *tile, const char *prefix, size_t index, int32_t *value)
{
    char name[64];
    snprintf(name, sizeof name, "%s%zu", prefix, index);
    const tbk_property *property = tbk_property_find(&tile->properties, name);
    *value = 0;
    if (property && property->type == TBK_PROPERTY_STRING) {
        tbki_scalar_parse(NULL, TBKI_SIZE, property->string, value);
    } else if (property && property->type == TBK_PROPERTY_INT) {
        *value = (int32_t)(property->integer & INT32_MAX);
    }
    return property != NULL;
}

bool tbki_frame_from_properties(const tbk_tile *tile, size_t index, tbk_frame *frame)
{
    enum { MOST_FRAMES = 256 }; // each one searches the properties
    int32_t id;
    int32_t hundredths;
    if (tile->properties.count < 2 || index >= MOST_FRAMES ||
        !number_property(tile, "animation-frame", index, &id) ||
        !number_property(tile, "animation-delay", index, &hundredths)) {
        return false;
    }
    frame->tile_id = (uint32_t)id;
    frame->duration = hundredths < INT32_MAX / 10 ? hundredths * 10 : INT32_MAX;
    return true;
}

tbk_point tbki_embedded_tile_size(tbki_lookup *lookup, const tbk_object *object)
{
    bool shows_tile = object->gid && !object->template_source[0];
    const tbk_tileset_ref *ref = shows_tile ? tbki_lookup_tileset(lookup, object->gid) : NULL;
    if (!ref || ref->source[0]) {
        return (tbk_point){0};
    }
    if (tbk_image_ref_is_set(&ref->embedded.image)) {
        return (tbk_point){ref->embedded.tile_width, ref->embedded.tile_height};
    }
    const tbk_tile *tile = tbki_lookup_tile(lookup, object->gid);
    if (tile && tile->image_rect.width > 0 && tile->image_rect.height > 0) {
        return (tbk_point){tile->image_rect.width, tile->image_rect.height};
    }
    return tile ? (tbk_point){tile->image.width, tile->image.height} : (tbk_point){0};
}

tbk_rect tbki_json_layer_bounds(const tbk_layer *layer)
{
    enum { GRID = 16 }; // Tiled's own chunks, whatever size it saves
    tbk_rect used = tbki_layer_used_bounds(layer);
    int32_t x = tbki_round_down(used.x, GRID);
    int32_t y = tbki_round_down(used.y, GRID);
    return (tbk_rect){x, y, tbki_round_down(used.x + used.width + GRID - 1, GRID) - x,
                      tbki_round_down(used.y + used.height + GRID - 1, GRID) - y};
}

size_t tbki_json_line_length(const tbk_map *map)
{
    int32_t row = map->infinite ? map->chunk_width : map->width;
    return row > 0 ? (size_t)row : 0;
}
