// Telling the user what the new tilesets lack, beside the tiles that no map uses.
#include "atlas/packing.h"
#include "map/spelling.h"

static bool has_unknown_fields(const tbk_node *node)
{
    for (const tbki_extra *extra = node->spelling ? node->spelling->extras : NULL; extra;
         extra = extra->next) {
        bool is_element = extra->kind == TBKI_XML_MARKUP && extra->text[0] == '<' &&
                          extra->text[1] != '!' && extra->text[1] != '?';
        if (is_element || extra->kind == TBKI_XML_ATTRIBUTE || extra->kind == TBKI_JSON_MEMBER) {
            return true;
        }
    }
    return false;
}

// Such as "Wang sets, probabilities". Null if memory ran out.
static const char *list_losses(tbki_arena *arena, const tbki_source *source)
{
    const tbk_tileset *tileset = source->art.tileset;
    bool has_probabilities = false;
    bool has_unknown = source->pieces.count > 0 && has_unknown_fields(&tileset->node);
    for (const tbki_entry *entry = source->pieces.first; entry; entry = entry->next) {
        const tbk_tile *record = ((const tbki_piece *)entry->pointer)->record;
        has_probabilities |= record && record->probability != 1;
        has_unknown |= record && has_unknown_fields(&record->node);
    }
    const struct {
        bool is_lost;
        const char *name;
    } parts[] = {{tileset->wang_sets.count > 0, "Wang sets"},
                 {tileset->terrains.count > 0, "terrains"},
                 {has_probabilities, "probabilities"},
                 {tileset->properties.count > 0 && source->pieces.count == 0, "properties"},
                 {has_unknown, "unknown fields"}};
    const char *list = "";
    for (size_t i = 0; list && i < TBKI_COUNT(parts); i++) {
        if (parts[i].is_lost) {
            list = tbki_arena_format(arena, "%s%s%s", list, list[0] ? ", " : "", parts[i].name);
        }
    }
    return list;
}

bool tbki_packing_warn_of_losses(const tbki_packing *packing, tbk_error *error)
{
    for (size_t i = 0; i < TBKI_ITEM_COUNT(packing->sources); i++) {
        const tbki_source *source = TBKI_ITEMS(tbki_source, packing->sources)[i];
        const tbk_tileset *tileset = source->art.tileset;
        const char *losses = source->keeps_ids ? "" : list_losses(packing->arena, source);
        if (!losses) {
            return tbki_fail_memory(error);
        }
        if (losses[0]) {
            tbki_warn(packing->options, tbki_in_file(tileset->document->path),
                      "tileset \"%s\" is packed without its %s; --keep keeps a tileset whole, if "
                      "it fits one atlas",
                      tileset->name, losses);
        }
    }
    return true;
}
