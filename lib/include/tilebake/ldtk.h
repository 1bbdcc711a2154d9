// Reading LDtk projects as Tiled maps. tbk_convert_batch writes them to files.
#ifndef TILEBAKE_LDTK_H
#define TILEBAKE_LDTK_H

#include <tilebake/map.h>
#include <tilebake/output.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tbk_ldtk_level {
    const char *name; // its identifier, made a file name that is distinct in its world
    tbk_rect area;    // in the world's pixels
    tbk_map *map;     // lies beside the project, as far as its relative paths go
} tbk_ldtk_level;

typedef struct tbk_ldtk_world {
    const char *name; // a distinct file name; the project's own if it has only one world
    tbk_ldtk_level *levels;
    size_t level_count;
} tbk_ldtk_world;

// The maps share tilesets that belong to the project and have no files, so embed them with
// tbk_map_embed_tilesets before saving a map on its own.
typedef struct tbk_ldtk {
    tbk_ldtk_world *worlds;
    size_t world_count;
} tbk_ldtk;

// Whether a name ends in .ldtk, or in .json and its file starts as a project of LDtk does.
bool tbk_file_is_ldtk(const char *path, const tbk_options *options);

// Reads a project of LDtk 0.8 or later, with its external levels, and the size of each PNG atlas
// that is there. `limits.cells` counts all levels.
tbk_ldtk *tbk_ldtk_load(const char *path, const tbk_options *options, tbk_error *error);

// `path` names the bytes in messages and says where their relative paths start. It may be null.
tbk_ldtk *tbk_ldtk_load_memory(const void *bytes, size_t size, const char *path,
                               const tbk_options *options, tbk_error *error);

// Frees its maps too.
void tbk_ldtk_free(tbk_ldtk *project);

// Writes Tiled's .world file for maps that lie beside it, each named its level's name and
// `extension`, which has its dot.
bool tbk_ldtk_write_world(const tbk_ldtk_world *world, const char *extension, tbk_sink sink,
                          const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
