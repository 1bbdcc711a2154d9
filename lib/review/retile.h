// Gives tiles new ids, in their tileset and wherever they are used.
#ifndef TBKI_REVIEW_RETILE_H
#define TBKI_REVIEW_RETILE_H

#include "base/table.h"

#include <tilebake/edit.h>

typedef struct tbki_tile_move {
    uint32_t id;
    const tbk_tileset *tileset; // another one that the tile goes to, or null if it stays
} tbki_tile_move;

// What happens to one tileset. All zero is nothing.
typedef struct tbki_retiling {
    uint32_t old_columns, new_columns; // tiles keep their row and column; 0 where that is unknown
    const tbki_table *moves;           // or else: an id to its tbki_tile_move; others stay
    uint32_t count;                    // how many tiles the sheet has now; 0 where that is unknown
} tbki_retiling;

static inline bool tbki_moves_tiles(const tbki_retiling *change)
{
    return change->moves || change->old_columns != change->new_columns;
}

// Finds where `tile->id` goes. False if the tile was cut off.
bool tbki_move_tile(const tbki_retiling *change, tbki_tile_move *tile);

// Visits each id in a tileset's records, animations, terrains and Wang sets, until that fails.
typedef bool tbki_tile_id_fn(void *user, uint32_t *id, tbk_node *element);
bool tbki_each_tile_id(tbk_tileset *tileset, tbki_tile_id_fn *visit, void *user);

// Each fails, with the place, at a tile that is no longer there. `*changed` counts what it changes.

// Renumbers a tileset's records, animations, terrains and Wang sets.
bool tbki_retile_tileset(tbk_tileset *tileset, const tbki_retiling *change, size_t *changed,
                         tbk_error *error);

// Renumbers the gids of a map or template whose own templates are not loaded, and makes room for
// tilesets that have grown. `changes` has an item for each of its tilesets.
bool tbki_retile_gids(tbk_document *document, const tbki_retiling *changes, size_t *changed,
                      tbk_error *error);

#endif
