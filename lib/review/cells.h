// The cells of several versions of a layer over each other, and the regions where they differ.
#ifndef TBKI_REVIEW_CELLS_H
#define TBKI_REVIEW_CELLS_H

#include "review/versions.h"

#include <tilebake/review.h>

// One rectangle in every version, row by row. A version without the layer has empty cells.
typedef struct tbki_patch {
    tbk_rect area;
    uint32_t *cells[TBKI_SIDES];
    size_t covered; // how many of its cells our blocks hold
    bool changed;   // set by whoever changes ours
    struct tbki_patch *next;
} tbki_patch;

typedef struct tbki_overlay {
    tbki_versions *versions;
    tbki_arena arena;
    tbki_patch *first;
    tbki_table patches; // by their corners
    int32_t width, height;
    tbki_buffer runs; // tbk_rect, for the caller to collect with tbki_overlay_mark
} tbki_overlay;

// Lays the tile layers of a match over each other, in patches of the size of the map's chunks.
// Where all are finite and of one size, the one patch has their own cells.
void tbki_overlay_start(tbki_overlay *overlay, tbki_versions *versions, const tbki_match *layers);

// If memory ran out, patches may have been missing, and the arena of the versions says so.
void tbki_overlay_free(tbki_overlay *overlay);

static inline size_t tbki_patch_size(const tbki_overlay *overlay)
{
    return tbki_cell_count(overlay->width, overlay->height);
}

// Writes the changed patches back into our layer, and adds chunks as needed.
void tbki_overlay_store(tbki_overlay *overlay, tbk_layer *layer);

// Adds a cell of a patch to the runs.
void tbki_overlay_mark(tbki_overlay *overlay, const tbki_patch *patch, size_t cell);

// The gid at a cell that lies in a patch.
uint32_t tbki_overlay_cell(const tbki_overlay *overlay, tbki_side side, int32_t x, int32_t y);

// Groups the runs into regions, from the top down. They last as long as the versions.
tbk_region *tbki_overlay_regions(tbki_overlay *overlay, size_t *count);

#endif
