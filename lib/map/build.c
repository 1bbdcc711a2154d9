// Making maps and tilesets, and adding to them.
#include "map/document.h"

#include "base/path.h"
#include "map/layer.h"

#include <string.h>

static const char format_version[] = "1.10";

static void *create_root(tbk_element_kind kind, const char *path, const tbk_options *options,
                         tbk_error *error)
{
    tbk_document *document = tbki_document_create(path, options, error);
    tbk_node *root = document ? tbk_element_create(document, kind) : NULL;
    if (root) {
        tbki_document_set_root(document, root);
    }
    return document && tbki_document_checked(document, error) ? root : NULL;
}

tbk_map *tbk_map_create(const char *path, int32_t width, int32_t height, int32_t tile_width,
                        int32_t tile_height, const tbk_options *options, tbk_error *error)
{
    if (width < 0 || height < 0 || tile_width <= 0 || tile_height <= 0) {
        tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(path),
                  "a map cannot have %d by %d cells of %d by %d pixels", width, height, tile_width,
                  tile_height);
        return NULL;
    }
    tbk_map *map = create_root(TBK_ELEMENT_MAP, path, options, error);
    if (!map || !tbki_check_map_size(map, width, height, 1, error)) {
        tbk_map_free(map);
        return NULL;
    }
    map->version = format_version;
    map->width = width;
    map->height = height;
    map->tile_width = tile_width;
    map->tile_height = tile_height;
    map->next_layer_id = 1;
    map->next_object_id = 1;
    return map;
}

tbk_tileset *tbk_tileset_create(const char *path, const char *name, int32_t tile_width,
                                int32_t tile_height, const tbk_options *options, tbk_error *error)
{
    tbk_tileset *tileset = create_root(TBK_ELEMENT_TILESET, path, options, error);
    if (!tileset) {
        return NULL;
    }
    tileset->version = format_version;
    tileset->name = tbk_document_text(tileset->document, name);
    tileset->tile_width = tile_width;
    tileset->tile_height = tile_height;
    // Some loaders insist on these, even where they are 0.
    tileset->node.present =
        TBKI_BIT(TILESET, tbk_tileset, tile_count) | TBKI_BIT(TILESET, tbk_tileset, columns);
    return tbki_document_checked(tileset->document, error) ? tileset : NULL;
}

bool tbki_check_cells(const tbk_document *document, const tbk_node *node, size_t cells,
                      tbk_error *error)
{
    size_t limit = tbki_inside(document)->limits.cells;
    return cells <= limit || tbki_fail(error, TBK_ERROR_LIMIT, tbki_place_of(document, node),
                                       "the map has more cells than the limit of %zu", limit);
}

bool tbki_check_map_size(const tbk_map *map, int32_t width, int32_t height, size_t layers,
                         tbk_error *error)
{
    size_t cells;
    if (__builtin_mul_overflow(tbki_cell_count(width, height), TBKI_MAX(layers, 1), &cells)) {
        cells = SIZE_MAX;
    }
    // The limit on cells does not bound the rows of a map that has no columns.
    return tbki_check_cells(map->document, &map->node, cells, error) &&
           (TBKI_MAX(width, height) <= TBKI_FARTHEST_CELL ||
            tbki_fail(error, TBK_ERROR_LIMIT, tbki_place_of(map->document, &map->node),
                      "a side of the map is longer than the limit of %d", TBKI_FARTHEST_CELL));
}

static bool raise_past_id(void *user, tbk_node *element)
{
    uint32_t *next = user;
    uint32_t id = element->kind == TBK_ELEMENT_LAYER ? ((tbk_layer *)element)->id
                                                     : ((tbk_object *)element)->id;
    *next = id >= *next ? id + 1 : *next;
    return true;
}

// Old files have no counter, and then it starts past the ids that are in use.
static uint32_t take_id(tbk_map *map, tbk_element_kind kind, uint32_t *next)
{
    if (*next == 0) {
        *next = 1;
        tbk_each_element(&map->node, kind, raise_past_id, next);
    }
    return (*next)++;
}

tbk_layer *tbk_map_add_layer(tbk_map *map, tbk_layer *group, tbk_layer_kind kind, const char *name)
{
    tbk_document *document = map->document;
    tbk_layer *layer = tbk_element_create(document, TBK_ELEMENT_LAYER);
    if (!layer || !(layer->name = tbk_document_text(document, name))) {
        return NULL;
    }
    layer->kind = kind;
    layer->id = take_id(map, TBK_ELEMENT_LAYER, &map->next_layer_id);
    if (kind == TBK_LAYER_TILES) {
        layer->width = map->width;
        layer->height = map->height;
        size_t count = tbki_cell_count(map->width, map->height);
        if (!map->infinite &&
            !(layer->cells = tbk_document_alloc(document, count, sizeof *layer->cells))) {
            return NULL;
        }
    }
    return tbk_list_append(document, group ? &group->layers : &map->layers, layer) ? layer : NULL;
}

tbk_chunk *tbki_add_chunk(tbk_document *document, tbk_layer *layer, tbk_rect area)
{
    tbk_chunk *chunk = tbk_element_create(document, TBK_ELEMENT_CHUNK);
    uint32_t *cells =
        tbk_document_alloc(document, tbki_cell_count(area.width, area.height), sizeof *cells);
    if (!chunk || !cells) {
        return NULL;
    }
    *chunk = (tbk_chunk){chunk->node, area.x, area.y, area.width, area.height, cells};
    return tbk_list_append(document, &layer->chunks, chunk) ? chunk : NULL;
}

tbk_layer *tbk_map_add_cells(tbk_map *map, const char *name, const uint32_t *gids)
{
    tbk_layer *layer = tbk_map_add_layer(map, NULL, TBK_LAYER_TILES, name);
    tbk_rect area = {0, 0, map->width, map->height};
    if (!layer || (!layer->cells && !tbki_add_chunk(map->document, layer, area))) {
        return NULL;
    }
    size_t count = tbki_cell_count(area.width, area.height);
    if (count > 0) {
        memcpy(tbk_layer_block(layer, 0).cells, gids, count * sizeof *gids);
    }
    return layer;
}

bool tbk_map_set_cell(tbk_map *map, tbk_layer *layer, int32_t x, int32_t y, uint32_t gid)
{
    uint32_t *cell = tbk_layer_find_cell(layer, x, y);
    if (cell) {
        *cell = gid;
        return true;
    }
    const int32_t reach = TBKI_FARTHEST_CELL - 1024;
    if (layer->kind != TBK_LAYER_TILES || layer->cells ||
        !tbki_rect_contains((tbk_rect){-reach, -reach, 2 * reach, 2 * reach},
                            (tbk_rect){x, y, 1, 1})) {
        return false;
    }
    if (gid == 0) {
        return true;
    }
    int32_t width = tbki_chunk_side(map->chunk_width);
    int32_t height = tbki_chunk_side(map->chunk_height);
    tbk_rect area = {tbki_round_down(x, width), tbki_round_down(y, height), width, height};
    tbk_layer before = *layer;
    tbk_chunk *chunk = tbki_add_chunk(map->document, layer, area);
    if (chunk) {
        // It may cover part of a chunk that was cut to another size.
        tbki_layer_flatten(&before, (tbk_block){area.x, area.y, width, height, chunk->cells});
        chunk->cells[(y - area.y) * width + (x - area.x)] = gid;
    }
    return chunk != NULL;
}

tbk_object *tbk_map_add_object(tbk_map *map, tbk_layer *layer, const char *name, double x, double y)
{
    tbk_object *object = tbk_element_create(map->document, TBK_ELEMENT_OBJECT);
    if (!object || !(object->name = tbk_document_text(map->document, name))) {
        return NULL;
    }
    object->id = take_id(map, TBK_ELEMENT_OBJECT, &map->next_object_id);
    object->x = x;
    object->y = y;
    return tbk_list_append(map->document, &layer->objects, object) ? object : NULL;
}

static bool raise_past_gids(void *user, uint32_t *gids, size_t count, tbk_node *owner)
{
    (void)owner;
    uint32_t *next = user;
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t gid = gids[i] & ~TBK_GID_FLAGS;
        highest = TBKI_MAX(highest, gid);
    }
    *next = highest >= *next ? highest + 1 : *next;
    return true;
}

uint32_t tbk_map_next_gid(const tbk_map *map)
{
    uint32_t next = 1;
    const tbk_tileset_ref *last = tbk_map_find_tileset(map, ~TBK_GID_FLAGS);
    if (last) {
        uint32_t limit = last->tileset ? tbk_tileset_id_limit(last->tileset) : 0;
        next = last->first_gid + (limit ? limit : 1);
    }
    for (size_t i = 0; i < map->layers.count; i++) {
        tbk_each_gids(&map->layers.items[i]->node, raise_past_gids, &next);
    }
    return next;
}

bool tbk_tileset_ref_link(tbk_document *document, tbk_tileset_ref *ref, const tbk_tileset *tileset)
{
    const char *source =
        tbki_path_reference(tbki_arena_of(document), document->path, tileset->document->path);
    if (!source || !source[0]) {
        return false;
    }
    if (!ref->source[0]) {
        ref->embedded = *(const tbk_tileset *)tbki_schemas[TBK_ELEMENT_TILESET_REF].defaults;
        ref->embedded.document = document;
    }
    ref->source = source;
    ref->tileset = tileset;
    ref->error = NULL;
    return true;
}

bool tbk_tileset_ref_embed(tbk_document *document, tbk_tileset_ref *ref, const tbk_tileset *tileset)
{
    if (tileset == &ref->embedded) {
        return true;
    }
    uint32_t first_gid = ref->first_gid;
    ref->source = "";
    bool ok = tbki_element_assign(document, &ref->node, &tileset->node, tileset->document);
    *ref = (tbk_tileset_ref){.embedded = ref->embedded, .first_gid = first_gid, .source = ""};
    ref->tileset = &ref->embedded;

    // What describes a tileset's own file stays behind.
    ref->embedded.version = "";
    ref->embedded.tiled_version = "";
    ref->embedded.export_settings = (tbk_export_settings){"", ""};
    static const char *const of_the_file[] = {"source", "type",   "version", "tiledversion",
                                              "export", "target", "format",  "editorsettings"};
    const tbki_schema *schema = tbki_schema_of(&ref->node);
    for (size_t i = 0; i < schema->count; i++) {
        for (size_t j = 0; schema->fields[i].json && j < TBKI_COUNT(of_the_file); j++) {
            if (strcmp(schema->fields[i].json, of_the_file[j]) == 0) {
                ref->node.present &= ~tbki_bit(i);
            }
        }
    }
    ref->node.present |= TBKI_BIT(TILESET_REF, tbk_tileset_ref, first_gid);
    return ok;
}

tbk_tileset_ref *tbki_map_add_ref(tbk_map *map, const tbk_tileset *tileset, bool embed,
                                  uint32_t first_gid)
{
    tbk_document *document = map->document;
    tbk_tileset_ref *ref = tbk_element_create(document, TBK_ELEMENT_TILESET_REF);
    if (!ref || (first_gid & TBK_GID_FLAGS)) {
        return NULL;
    }
    ref->first_gid = first_gid;
    // Only a tileset with a file of its own can be referred to.
    bool linkable = tileset->document->tileset == tileset && tileset->document->path[0];
    bool ok = embed || !linkable ? tbk_tileset_ref_embed(document, ref, tileset)
                                 : tbk_tileset_ref_link(document, ref, tileset);
    return ok && tbk_list_append(document, &map->tilesets, ref) ? ref : NULL;
}

tbk_tileset_ref *tbk_map_add_tileset(tbk_map *map, const tbk_tileset *tileset)
{
    return tbki_map_add_ref(map, tileset, false, tbk_map_next_gid(map));
}

tbk_tileset_ref *tbk_map_embed_tileset(tbk_map *map, const tbk_tileset *tileset)
{
    return tbki_map_add_ref(map, tileset, true, tbk_map_next_gid(map));
}
