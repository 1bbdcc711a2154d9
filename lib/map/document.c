// Documents, and the memory and lists of their elements.
#include "map/document.h"

#include "base/options.h"

#include <string.h>

tbk_document *tbki_document_create(const char *path, const tbk_options *options, tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    tbki_document *document = tbki_arena_alloc(&arena, 1, sizeof *document);
    if (!document) {
        tbki_fail_memory(error);
        return NULL;
    }
    document->arena = arena;
    document->limits = tbki_options(options).limits;
    document->visible.path = tbki_arena_text(&document->arena, path ? path : "");
    return tbki_document_checked(&document->visible, error);
}

tbk_document *tbki_document_checked(tbk_document *document, tbk_error *error)
{
    if (tbki_arena_of(document)->failed) {
        tbk_document_free(document);
        tbki_fail_memory(error);
        return NULL;
    }
    return document;
}

void tbki_document_set_root(tbk_document *document, tbk_node *root)
{
    if (root->kind == TBK_ELEMENT_MAP) {
        document->map = (tbk_map *)root;
    } else if (root->kind == TBK_ELEMENT_TILESET) {
        document->tileset = (tbk_tileset *)root;
    } else {
        document->object_template = (tbk_template *)root;
    }
}

tbk_node *tbki_document_root(const tbk_document *document)
{
    if (document->map) {
        return &document->map->node;
    }
    return document->tileset ? &document->tileset->node : &document->object_template->node;
}

void tbk_document_free(tbk_document *document)
{
    if (document) {
        tbk_assets_free(tbki_inside(document)->own_assets);
        tbki_arena_free(tbki_arena_of(document));
    }
}

void tbk_map_free(tbk_map *map)
{
    tbk_document_free(map ? map->document : NULL);
}

void *tbk_document_alloc(tbk_document *document, size_t count, size_t size)
{
    return tbki_arena_alloc(tbki_arena_of(document), count, size);
}

const char *tbk_document_text(tbk_document *document, const char *text)
{
    return text && text[0] ? tbki_arena_text(tbki_arena_of(document), text) : "";
}

void *tbk_element_create(tbk_document *document, tbk_element_kind kind)
{
    const tbki_schema *schema = &tbki_schemas[kind];
    void *element = tbki_arena_copy(tbki_arena_of(document), schema->defaults, 1, schema->size);
    if (!element) {
        return NULL;
    }
    if (kind == TBK_ELEMENT_MAP) {
        ((tbk_map *)element)->document = document;
    } else if (kind == TBK_ELEMENT_TEMPLATE) {
        ((tbk_template *)element)->document = document;
    } else if (kind == TBK_ELEMENT_TILESET || kind == TBK_ELEMENT_TILESET_REF) {
        ((tbk_tileset *)element)->document = document;
    }
    if (kind == TBK_ELEMENT_TILESET_REF) {
        ((tbk_tileset_ref *)element)->tileset = element;
    }
    return element;
}

// A list stores no capacity: it has room for 4 items or the next power of two.
static bool is_full(size_t count)
{
    return count == 0 || (count >= 4 && (count & (count - 1)) == 0);
}

bool tbk_list_insert(tbk_document *document, void *list, size_t index, void *element)
{
    tbki_list *any = list;
    if (!element || index > any->count) {
        return false;
    }
    if (is_full(any->count)) {
        tbk_node **items =
            tbk_document_alloc(document, any->count ? 2 * any->count : 4, sizeof *items);
        if (!items) {
            return false;
        }
        any->items = any->count ? memcpy(items, any->items, any->count * sizeof *items) : items;
    }
    if (index < any->count) {
        memmove(any->items + index + 1, any->items + index,
                (any->count - index) * sizeof *any->items);
    }
    any->items[index] = element;
    any->count++;
    return true;
}

bool tbk_list_append(tbk_document *document, void *list, void *element)
{
    return tbk_list_insert(document, list, ((tbki_list *)list)->count, element);
}

void tbk_list_remove(void *list, size_t index)
{
    tbki_list *any = list;
    if (index < any->count) {
        any->count--;
        memmove(any->items + index, any->items + index + 1,
                (any->count - index) * sizeof *any->items);
    }
}
