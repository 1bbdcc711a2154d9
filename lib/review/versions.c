#include "review/versions.h"

#include "map/document.h"
#include "review/identity.h"

static void add_layers(tbki_versions *versions, tbki_side side, const tbki_item *parent,
                       const tbk_layers *layers)
{
    tbki_item *items = tbki_lineup_add(&versions->layers, &versions->arena, side, parent,
                                       *(const tbki_list *)layers);
    for (size_t i = 0; items && i < layers->count; i++) {
        add_layers(versions, side, &items[i], &layers->items[i]->layers);
        tbki_lineup_add(&versions->objects, &versions->arena, side, &items[i],
                        *(const tbki_list *)&layers->items[i]->objects);
    }
}

static bool pair(tbki_versions *versions, tbki_lineup *lineup, const tbki_pairing *rule)
{
    return tbki_lineup_pair(lineup, &versions->arena, rule, versions->documents[TBKI_BASE]) ||
           tbki_fail_memory(versions->error);
}

// Each step needs those before it: layers are also told by their gids, and objects by where they
// lie.
static bool align_maps(tbki_versions *versions)
{
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        const tbk_map *map = tbki_map_in(versions, side);
        if (map) {
            tbki_lineup_add(&versions->tilesets, &versions->arena, side, &versions->roots[side],
                            *(const tbki_list *)&map->tilesets);
            add_layers(versions, side, &versions->roots[side], &map->layers);
        }
    }
    return pair(versions, &versions->tilesets, &tbki_tileset_pairing) &&
           tbki_unify_gids(versions) && pair(versions, &versions->layers, &tbki_layer_pairing) &&
           tbki_unify_frames(versions) && pair(versions, &versions->objects, &tbki_object_pairing);
}

bool tbki_versions_align(tbki_versions *versions)
{
    const tbk_document *first = NULL;
    versions->same_files.arena = &versions->arena;
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        const tbk_document *document = versions->documents[side];
        if (!document) {
            continue;
        }
        tbk_node *root = tbki_document_root(document);
        versions->roots[side].node = root;
        tbki_match_join(&versions->root, side, &versions->roots[side]);
        first = first ? first : document;
        if (root->kind != tbki_document_root(first)->kind) {
            return tbki_fail(versions->error, TBK_ERROR_UNSUPPORTED, tbki_in_file(document->path),
                             "this is a %s, and %s is a %s", tbki_schema_of(root)->name,
                             first->path, tbki_schema_of(tbki_document_root(first))->name);
        }
    }
    return !first || !first->map || align_maps(versions);
}

void tbki_versions_free(tbki_versions *versions)
{
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        tbk_document_free(versions->documents[side]);
    }
    tbk_assets_free(versions->own_assets);
    tbki_arena arena = versions->arena; // it may hold `versions` itself
    tbki_arena_free(&arena);
}
