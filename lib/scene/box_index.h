// Finds the boxes that meet an area, without looking at the others.
#ifndef TBKI_SCENE_BOX_INDEX_H
#define TBKI_SCENE_BOX_INDEX_H

#include "scene/box.h"

// A tree over boxes that lie near each other: node n holds nodes 2n and 2n + 1.
typedef struct tbki_box_index {
    size_t count;
    tbk_box *nodes;  // the last `count` of them are the boxes themselves
    size_t *numbers; // where each of those stood in the list
} tbki_box_index;

bool tbki_box_index_build(tbki_box_index *index, tbki_arena *arena, const tbk_box *boxes,
                          size_t count);

// Fills `numbers`, as size_t, with the places in the list of the boxes that meet `area`, in order.
bool tbki_box_index_find(const tbki_box_index *index, tbk_box area, tbki_buffer *numbers);

#endif
