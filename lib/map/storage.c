// Changing how a map is stored, and not what it shows.
#include "map/growth.h"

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

static bool has_room_to_embed(const tbk_map *map, tbk_error *error)
{
    tbki_arena scratch = tbki_scratch_for(map->document);
    tbki_growth growth = tbki_growth_start(map, NULL, &scratch);
    for (size_t i = 0; i < map->tilesets.count; i++) {
        if (map->tilesets.items[i]->source[0]) {
            tbki_growth_add_tileset(&growth, map->tilesets.items[i]->tileset);
        }
    }
    bool ok = tbki_growth_check(&growth, "the tilesets to embed", error);
    tbki_arena_free(&scratch);
    return ok;
}

bool tbk_map_embed_tilesets(tbk_map *map, tbk_error *error)
{
    if (!tbki_require_tilesets(map->document, error) || !has_room_to_embed(map, error)) {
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
