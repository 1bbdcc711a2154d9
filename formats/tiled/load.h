// Loading a file, and loading what it refers to, call each other.
#ifndef TBKI_TILED_LOAD_H
#define TBKI_TILED_LOAD_H

#include "base/error.h"

#include <tilebake/files.h>

// TBK_FILE_OTHER accepts any kind.
tbk_document *tbki_load(const char *path, tbk_file_kind kind, const tbk_options *options,
                        tbk_error *error);

// Fails with "this is a map, and REASON a tileset".
bool tbki_check_kind(const tbk_document *document, tbk_file_kind wanted, tbki_place place,
                     const char *reason, tbk_error *error);

// The tileset at `path` from `options->assets`, as maps get theirs.
const tbk_tileset *tbki_cached_tileset(const char *path, const tbk_options *options,
                                       tbk_error *error);

bool tbki_load_references(tbk_document *document, const tbk_options *options, tbk_error *error);

// The same without templates, so that instances hold only what they override.
bool tbki_load_tilesets(tbk_document *document, const tbk_options *options, tbk_error *error);

#endif
