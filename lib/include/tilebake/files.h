// Reading and writing Tiled's maps, tilesets and templates, in XML and in JSON.
#ifndef TILEBAKE_FILES_H
#define TILEBAKE_FILES_H

#include <tilebake/map.h>
#include <tilebake/output.h>

#ifdef __cplusplus
extern "C" {
#endif

// The content decides the syntax. Free the result with tbk_map_free.
tbk_map *tbk_map_load(const char *path, const tbk_options *options, tbk_error *error);

// `path` names the bytes in messages and says where their relative paths start. It may be null.
tbk_map *tbk_map_load_memory(const void *bytes, size_t size, const char *path,
                             const tbk_options *options, tbk_error *error);

// Free the result with tbk_document_free(tileset->document).
tbk_tileset *tbk_tileset_load(const char *path, const tbk_options *options, tbk_error *error);

// A map, tileset or template, whichever the file holds. A well-formed file that holds none of
// them is TBK_ERROR_UNSUPPORTED.
tbk_document *tbk_document_load(const char *path, const tbk_options *options, tbk_error *error);
tbk_document *tbk_document_load_memory(const void *bytes, size_t size, const char *path,
                                       const tbk_options *options, tbk_error *error);

// Null or zeroed means defaults.
typedef struct tbk_save_options {
    tbk_syntax syntax; // by default the name's extension decides
    bool minify;
    bool omit_hints; // leave out the `tilebake` keys, and with them what only they can say
} tbk_save_options;

// Saves to a file, whole or not at all. Relative paths in it still name the same files.
bool tbk_map_save(const tbk_map *map, const char *path, const tbk_save_options *save,
                  const tbk_options *options, tbk_error *error);
bool tbk_document_save(const tbk_document *document, const char *path, const tbk_save_options *save,
                       const tbk_options *options, tbk_error *error);

// The same, as the file `name` of an output set.
bool tbk_outputs_add_document(tbk_outputs *outputs, const char *name, const tbk_document *document,
                              const tbk_save_options *save, const tbk_options *options,
                              tbk_error *error);

// The same, to a sink, for a file that will lie at `path`; null means where the document lies.
bool tbk_document_write(const tbk_document *document, const char *path, tbk_sink sink,
                        const tbk_save_options *save, const tbk_options *options, tbk_error *error);

// Writes what `tilebake info` shows.
bool tbk_document_describe(const tbk_document *document, bool as_json, tbk_sink sink,
                           tbk_error *error);

// What a name's extension says, in any letter case: NONE and OTHER where it says nothing, as .json
// and .xml say nothing of the kind.
tbk_syntax tbk_path_syntax(const char *path);
tbk_file_kind tbk_path_kind(const char *path);

tbk_file_kind tbk_document_kind(const tbk_document *document);

// The usual extension, such as ".tsj".
const char *tbk_file_extension(tbk_file_kind kind, tbk_syntax syntax);

#ifdef __cplusplus
}
#endif

#endif
