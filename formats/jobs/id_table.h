// Reads a table of old and new tile ids: two columns, or what `pack` writes.
#ifndef TBKI_JOBS_ID_TABLE_H
#define TBKI_JOBS_ID_TABLE_H

#include "review/retile.h"

typedef struct tbki_id_moves {
    const char *path;
    bool is_packed;   // its tiles go to atlases, and it names their tilesets
    tbki_table moves; // of two columns
    tbki_table names; // of a packed table: a tileset's name, to its moves; null if several have it
    tbki_table maps;  // the packed maps, which hold the atlases
} tbki_id_moves;

// It lives in the arena. Free it even after a failure.
bool tbki_id_moves_read(tbki_id_moves *table, tbki_arena *arena, const char *path,
                        const tbk_options *options, tbk_error *error);
void tbki_id_moves_free(tbki_id_moves *table);

// Finds what a table, which may be zeroed, says of a tileset's tiles. That may be null.
bool tbki_id_moves_find(const tbki_id_moves *table, const tbk_tileset *tileset,
                        const tbki_table **moves, tbk_error *error);

#endif
