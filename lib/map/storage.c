// Changing how a map is stored, and not what it shows.
#include "map/document.h"

static bool set_encoding(void *user, tbk_layer *layer)
{
    tbk_encoding encoding = *(const tbk_encoding *)user;
    if (layer->kind == TBK_LAYER_TILES) {
        layer->encoding = encoding;
    }
    return true;
}

void tbk_map_set_encoding(tbk_map *map, tbk_encoding encoding)
{
    tbk_map_each_layer(map, set_encoding, &encoding);
}

bool tbk_map_embed_tilesets(tbk_map *map, tbk_error *error)
{
    if (!tbki_require_tilesets(map->document, error)) {
        return false;
    }
    for (size_t i = 0; i < map->tilesets.count; i++) {
        tbk_tileset_ref *ref = map->tilesets.items[i];
        if (!tbk_tileset_ref_embed(map->document, ref, ref->tileset)) {
            return tbki_fail_memory(error);
        }
    }
    return true;
}
