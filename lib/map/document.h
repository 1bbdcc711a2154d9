// The part of a document that its users do not see.
#ifndef TBKI_MAP_DOCUMENT_H
#define TBKI_MAP_DOCUMENT_H

#include "map/schema.h"
#include "map/spelling.h"

typedef struct tbki_document {
    tbk_document visible;
    tbki_arena arena;
    tbk_limits limits;
    tbk_assets *own_assets; // null where the caller shares its own
    tbki_style style;
} tbki_document;

// A document without a root yet.
tbk_document *tbki_document_create(const char *path, const tbk_options *options, tbk_error *error);

// `root` is a map, tileset or template.
void tbki_document_set_root(tbk_document *document, tbk_node *root);
tbk_node *tbki_document_root(const tbk_document *document);

// Returns the document, or frees it and fails if any of its allocations has failed.
tbk_document *tbki_document_checked(tbk_document *document, tbk_error *error);

// Makes every field of `to` a deep copy of that of `from`, with paths rewritten for `document`. One
// may be a tileset and the other a reference.
bool tbki_element_assign(tbk_document *document, tbk_node *to, const tbk_node *from,
                         const tbk_document *from_document);

// Makes writers treat the element as new, though it keeps what tilebake does not know of it.
bool tbki_forget_syntax(tbk_document *document, tbk_node *node);

// The two halves of tbk_document_require_references.
bool tbki_require_tilesets(const tbk_document *document, tbk_error *error);
bool tbki_require_templates(const tbk_document *document, tbk_error *error);

// Fails at `node` if a map of that many cells passes the document's limit.
bool tbki_check_cells(const tbk_document *document, const tbk_node *node, size_t cells,
                      tbk_error *error);

// Fails unless the map could be finite with that size and number of tile layers.
bool tbki_check_map_size(const tbk_map *map, int32_t width, int32_t height, size_t layers,
                         tbk_error *error);

// tbk_map_add_tileset or tbk_map_embed_tileset, at a gid that the caller knows to be free.
tbk_tileset_ref *tbki_map_add_ref(tbk_map *map, const tbk_tileset *tileset, bool embed,
                                  uint32_t first_gid);

// Whether a tileset counts tiles and has no picture for any, like that of a bare CSV. Its ids are
// all that it means.
bool tbki_tileset_is_artless(const tbk_tileset *tileset);

// For a job that writes a sheet's real `columns` down, after which the maps cannot be repaired.
void tbki_warn_if_resized(const tbk_tileset *tileset, int32_t columns, const tbk_options *options);

// The columns and tiles that a tileset's recorded image size gives.
void tbki_tileset_count_tiles(const tbk_tileset *tileset, int32_t *columns, int32_t *count);

// Puts the records in order of id, and those of one id in the order of their lines.
void tbki_tileset_sort_tiles(tbk_tileset *tileset);

// Gives a property a type, and that type's empty value.
void tbki_property_reset(tbk_property *property, tbk_property_type type);

// Adds a chunk of empty cells to a layer.
tbk_chunk *tbki_add_chunk(tbk_document *document, tbk_layer *layer, tbk_rect area);

static inline tbki_document *tbki_inside(const tbk_document *document)
{
    return (tbki_document *)document;
}

static inline tbki_arena *tbki_arena_of(tbk_document *document)
{
    return &tbki_inside(document)->arena;
}

// An empty arena with the document's allocator.
static inline tbki_arena tbki_scratch_for(const tbk_document *document)
{
    return (tbki_arena){.allocator = tbki_inside(document)->arena.allocator};
}

static inline tbki_place tbki_place_of(const tbk_document *document, const tbk_node *node)
{
    return (tbki_place){.file = document->path, .line = node->line, .column = node->column};
}

#endif
