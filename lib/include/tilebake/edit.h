// Building and changing documents.
//
// Everything that these calls return belongs to the document. They return null or false when
// memory runs out, and a document to which that has happened refuses to be saved.
#ifndef TILEBAKE_EDIT_H
#define TILEBAKE_EDIT_H

#include <tilebake/map.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Documents. `path` only says where relative paths start, and may be null for ".".

// An empty, finite, orthogonal map.
tbk_map *tbk_map_create(const char *path, int32_t width, int32_t height, int32_t tile_width,
                        int32_t tile_height, const tbk_options *options, tbk_error *error);

// A tileset in a document of its own, with no image yet.
tbk_tileset *tbk_tileset_create(const char *path, const char *name, int32_t tile_width,
                                int32_t tile_height, const tbk_options *options, tbk_error *error);

// A document of its own, to edit, with the content of `tileset`, be it shared or embedded.
tbk_tileset *tbk_tileset_copy(const tbk_tileset *tileset, const tbk_options *options,
                              tbk_error *error);

// A deep copy. It shares the original's external tilesets and templates, which must outlive it.
tbk_document *tbk_document_copy(const tbk_document *document, const tbk_options *options,
                                tbk_error *error);

// Gives the document a new path, and rewrites its relative paths to name the same files.
bool tbk_document_move(tbk_document *document, const char *path);

// ---- Any element

// Zeroed memory, and a copy of text, that last as long as the document.
void *tbk_document_alloc(tbk_document *document, size_t count, size_t size);
const char *tbk_document_text(tbk_document *document, const char *text);

// An element with default values, in no list yet.
void *tbk_element_create(tbk_document *document, tbk_element_kind kind);

// A deep copy of an element of the document `from`, with its paths rewritten for `document`. Its
// gids and ids stay as they are.
void *tbk_element_copy(tbk_document *document, const tbk_node *element, const tbk_document *from);

// Whether two elements hold the same values, however their files spelled them. Properties may
// stand in any order. Paths and gids are compared as they are written.
bool tbk_element_equal(const tbk_node *a, const tbk_node *b);

// `list` is the address of any TBK_LIST. A null `element` fails, so that calls can be nested.
bool tbk_list_append(tbk_document *document, void *list, void *element);
bool tbk_list_insert(tbk_document *document, void *list, size_t index, void *element);
void tbk_list_remove(void *list, size_t index);

// Visitors reach an element and all that its document holds below it. They stop when `visit`
// returns false, and return whether they reached the end. `visit` may assign to what it is given.

// Every path that is not empty. File properties and export targets are TBK_FILE_OTHER.
typedef bool tbk_path_fn(void *user, const char **path, tbk_file_kind kind, tbk_node *owner);
bool tbk_each_path(tbk_node *element, tbk_path_fn *visit, void *user);

// Every run of gids: the cells of a layer or chunk, or the one gid of a tile object.
typedef bool tbk_gids_fn(void *user, uint32_t *gids, size_t count, tbk_node *owner);
bool tbk_each_gids(tbk_node *element, tbk_gids_fn *visit, void *user);

// Every element of one kind, a parent before its children.
typedef bool tbk_element_fn(void *user, tbk_node *element);
bool tbk_each_element(tbk_node *element, tbk_element_kind kind, tbk_element_fn *visit, void *user);

// ---- Maps

// A new top layer, with the next id, in `group` or else in the map. Tile layers start empty.
tbk_layer *tbk_map_add_layer(tbk_map *map, tbk_layer *group, tbk_layer_kind kind, const char *name);

// A new top tile layer from an array of the map's width by height gids.
tbk_layer *tbk_map_add_cells(tbk_map *map, const char *name, const uint32_t *gids);

// Sets a cell, adding a chunk to an infinite map as needed. False outside a finite layer.
// This searches the chunks, newest first: to change many cells, go through tbk_layer_block.
bool tbk_map_set_cell(tbk_map *map, tbk_layer *layer, int32_t x, int32_t y, uint32_t gid);

// A new rectangle with the next id.
tbk_object *tbk_map_add_object(tbk_map *map, tbk_layer *layer, const char *name, double x,
                               double y);

// The lowest `first_gid` that lies above all of the map's tilesets and gids.
uint32_t tbk_map_next_gid(const tbk_map *map);

// Adds a reference to an external tileset, which must outlive the map, at the next gid. A tileset
// without a file of its own is embedded.
tbk_tileset_ref *tbk_map_add_tileset(tbk_map *map, const tbk_tileset *tileset);

// Adds a copy of the tileset at the next gid.
tbk_tileset_ref *tbk_map_embed_tileset(tbk_map *map, const tbk_tileset *tileset);

// Makes an existing reference point at an external tileset, or hold a copy of one.
bool tbk_tileset_ref_link(tbk_document *document, tbk_tileset_ref *ref, const tbk_tileset *tileset);
bool tbk_tileset_ref_embed(tbk_document *document, tbk_tileset_ref *ref,
                           const tbk_tileset *tileset);

// ---- Tilesets

// Makes the tileset a sheet, and counts its tiles by its margin and spacing.
bool tbk_tileset_set_image(tbk_tileset *tileset, const char *source, int32_t width, int32_t height);

// The record of a tile, added if it has none.
tbk_tile *tbk_tileset_put_tile(tbk_tileset *tileset, uint32_t id);

// ---- Whole maps. Each fails, naming the file, if it needs one that was not loaded, and before it
// starts if it would copy more than the `file_size` limit.

void tbk_map_set_encoding(tbk_map *map, tbk_encoding encoding);

// Fails with the reason if a tileset or template of the document was not loaded.
bool tbk_document_require_references(const tbk_document *document, tbk_error *error);

bool tbk_map_embed_tilesets(tbk_map *map, tbk_error *error);

// Makes every instance an ordinary object with its template's values and properties.
bool tbk_map_detach_templates(tbk_map *map, tbk_error *error);

// Writes into each object the class and properties that it inherits. `project` may be null.
bool tbk_map_resolve_types(tbk_map *map, const tbk_project *project, tbk_error *error);

// Crops an infinite map to its cells, and moves objects and images along with them.
bool tbk_map_make_finite(tbk_map *map, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
