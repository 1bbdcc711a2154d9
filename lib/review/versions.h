// Two or three versions of a document, brought to one numbering of gids and cells, and lined up.
#ifndef TBKI_REVIEW_VERSIONS_H
#define TBKI_REVIEW_VERSIONS_H

#include "base/table.h"
#include "map/gids.h"
#include "review/lineup.h"

#include <tilebake/grid.h>

// Spells a value that is neither bulk data nor an element as Tiled's files do, in the arena.
typedef const char *tbki_spell_fn(tbki_arena *arena, const tbki_field *field, const tbk_node *node);

typedef struct tbki_versions {
    tbk_document *documents[TBKI_SIDES]; // of one kind, or null; they are changed and freed
    tbk_options options;
    tbk_assets *own_assets; // null where the caller shares its own
    tbk_error *error;
    tbki_spell_fn *spell;
    tbki_arena arena;

    tbki_item roots[TBKI_SIDES];
    tbki_match root;
    tbki_lineup tilesets, layers, objects; // a map's
    tbki_gid_index gids[TBKI_SIDES];
    uint32_t *rooms[TBKI_SIDES]; // how many gids each tileset had up to the next; 0 for the last
    tbki_table same_files;       // two paths, to whether the files have the same bytes

    // Where each version lay among the cells of the base; empty for an infinite one. A merge with a
    // finite result first grows them all to `frame`.
    tbk_rect frames[TBKI_SIDES];
    tbk_rect frame;
    bool shifted; // objects were moved along with their cells, and are no longer exact
} tbki_versions;

// Fails if the documents are not of one kind.
bool tbki_versions_align(tbki_versions *versions);
void tbki_versions_free(tbki_versions *versions);

// Gives each tileset one first gid in all versions: that of ours, where there is room.
bool tbki_unify_gids(tbki_versions *versions);

// Where the base's first cell lies in a finite side of another size.
tbk_cell tbki_find_shift(tbki_versions *versions, tbki_side side);

// Gives all versions one frame, in which the same cells lie over each other.
bool tbki_unify_frames(tbki_versions *versions);

static inline bool tbki_is_merge(const tbki_versions *versions)
{
    return versions->documents[TBKI_THEIRS] != NULL;
}

static inline tbk_map *tbki_map_in(const tbki_versions *versions, tbki_side side)
{
    return versions->documents[side] ? versions->documents[side]->map : NULL;
}

#endif
