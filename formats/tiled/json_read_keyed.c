// Before Tiled 1.2, three objects gave tiles, their properties and those properties' types by id.
#include "tiled/json_read.h"

#include <string.h>

// A key such as "07" is no JSON number, so it must keep its quotes wherever it is written.
static bool is_plain_number(const char *key)
{
    return key[0] && !key[strspn(key, "0123456789")] && (key[0] != '0' || !key[1]);
}

static bool read_keyed_tile(tbki_json_reader *in, tbki_draft *tileset, const cJSON *either,
                            const cJSON *record, const cJSON *values, const cJSON *types)
{
    const tbki_field *tiles = tbki_draft_find_key(tileset, TBKI_NO_GROUP, "tiles", false);
    if ((record && !cJSON_IsObject(record)) || (values && !cJSON_IsObject(values))) {
        return tbki_json_refuse(in, tileset, tiles, either);
    }
    tbki_draft draft;
    return tbki_draft_start(in->reader, &draft, TBK_ELEMENT_TILE, 0,
                            tbki_json_place(&in->json, either)) &&
           tbki_draft_set(in->reader, &draft,
                          tbki_draft_find_key(&draft, TBKI_NO_GROUP, "id", false), either->string,
                          is_plain_number(either->string)) &&
           (!values || tbki_json_read_keyed_properties(in, &((tbk_tile *)draft.node)->properties,
                                                       values, types)) &&
           (record ? tbki_json_read_element(in, &draft, record)
                   : tbki_draft_finish(in->reader, &draft)) &&
           tbki_draft_adopt(in->reader, tileset, tiles, draft.node);
}

bool tbki_json_read_keyed_tiles(tbki_json_reader *in, tbki_draft *draft, const cJSON *tileset)
{
    enum { RECORDS, VALUES, TYPES };
    static const char *const keys[] = {"tiles", "tileproperties", "tilepropertytypes"};
    tbki_table parts[TBKI_COUNT(keys)];
    for (size_t i = 0; i < TBKI_COUNT(keys); i++) {
        parts[i] = (tbki_table){.arena = &in->reader->scratch};
        if (!tbki_json_index(&parts[i], tbki_json_get(tileset, keys[i]))) {
            return tbki_fail_memory(in->reader->error);
        }
    }
    for (size_t part = RECORDS; part <= VALUES; part++) {
        for (const tbki_entry *entry = parts[part].first; entry; entry = entry->next) {
            const cJSON *found[TBKI_COUNT(keys)];
            for (size_t i = 0; i < TBKI_COUNT(keys); i++) {
                const tbki_entry *match = tbki_table_find_text(&parts[i], entry->key);
                found[i] = match ? match->pointer : NULL;
            }
            if ((part == RECORDS || !found[RECORDS]) &&
                !read_keyed_tile(in, draft, entry->pointer, found[RECORDS], found[VALUES],
                                 found[TYPES])) {
                return false;
            }
        }
    }
    tbk_tileset *owner = (tbk_tileset *)draft->node;
    if (parts[RECORDS].count + parts[VALUES].count > 0) {
        tbki_inside(in->reader->document)->style.keyed = true;
        tbki_tileset_sort_tiles(owner);
    }
    return true;
}
