// Files that tell a game where things went. Each writer is a tbk_produce_fn.
#ifndef TBKI_ATLAS_DESCRIPTORS_H
#define TBKI_ATLAS_DESCRIPTORS_H

#include "atlas/packing.h"

// TexturePacker's JSON hash for one tbki_texture, to lie beside it.
bool tbki_write_texture_packer(void *texture, const char *path, tbk_sink sink, tbk_error *error);

// libGDX's .atlas for all of a tbki_packing's textures.
bool tbki_write_libgdx(void *packing, const char *path, tbk_sink sink, tbk_error *error);

// A packing, and its maps before they are renumbered.
typedef struct tbki_id_table {
    const tbki_packing *packing;
    tbk_map *const *maps;
    const char *const *map_names;
    size_t map_count;
} tbki_id_table;

bool tbki_write_id_table(void *table, const char *path, tbk_sink sink, tbk_error *error);

#endif
