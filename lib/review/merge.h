// The three-way merge. Our version becomes the result, and takes over elements of theirs.
#ifndef TBKI_REVIEW_MERGE_H
#define TBKI_REVIEW_MERGE_H

#include "review/words.h"

// The versions are aligned, lie at one path and have no templates loaded. They own what `merge` is
// given.
bool tbki_merge(tbki_versions *versions, tbk_merge *merge);

// The properties among which a document's conflicts are noted, and a note's number, or else 0.
tbk_properties *tbki_note_holder(const tbk_document *document);
size_t tbki_note_number(const tbk_property *property);

// ---- Shared by the parts of the merge. When memory runs out, the arenas say so.

typedef struct tbki_merger {
    tbki_versions *versions;
    tbki_arena *arena;
    tbk_document *document;
    tbki_comparison quiet;

    tbki_buffer conflicts;
    size_t old_notes;          // the number of the last note that an earlier merge left
    tbk_layer *marks;          // the group for their side of conflicts, or null
    tbk_layer *marked_objects; // in that group, or null
    uint32_t next_layer_id, next_object_id; // past all that are in use
    tbki_table references[TBKI_SIDES];      // an object's id, to how often it is referred to
    tbki_table newly_used[TBKI_SIDES];      // such tiles of collections, by the base's address
} tbki_merger;

// merge_fields.c: merges the versions of an element, and returns ours or theirs.
tbk_node *tbki_merge_element(tbki_merger *merger, const tbki_match *match);

// merge_extras.c: the same for what tilebake does not know of it. `base` may be null.
void tbki_merge_extras(tbki_merger *merger, const tbki_item *base, const tbki_item *ours,
                       const tbki_item *theirs);

// merge_lists.c: sets a match's `result`.
void tbki_merge_match(tbki_merger *merger, tbki_match *match);

// Keeps an element that one side removed, because of what the other side `did`.
void tbki_rescue(tbki_merger *merger, tbki_match *match, const char *did);

// Sets each match's `home`, and then chains those that are kept below theirs.
void tbki_choose_homes(tbki_merger *merger, const tbki_lineup *lineup);
void tbki_chain_children(const tbki_lineup *lineup);

// Makes the chain below `home` the content of a TBK_LIST.
void tbki_fill_list(tbki_merger *merger, void *list, const tbki_match *home);

void tbki_merge_list(tbki_merger *merger, const tbki_field *field, const tbki_pairing *rule,
                     const tbki_item *const owners[TBKI_SIDES]);

// merge_ids.c: gives their layers and objects ids that are free in our version.
void tbki_merge_ids(tbki_merger *merger);

// Whether a side refers to an object more often than the base does.
bool tbki_gained_references(const tbki_merger *merger, tbki_side side, uint32_t id);

// merge_tiles.c: brings the versions of a map or tileset to one numbering of each tileset's tiles.
bool tbki_merge_numberings(tbki_merger *merger);

// merge_map.c: merges a map, and tells by how many cells a crop has moved its content.
bool tbki_merge_map(tbki_merger *merger, tbk_cell *shift);

// conflicts.c
void tbki_add_conflict(tbki_merger *merger, const tbki_item *item, const char *what);
void tbki_add_cell_conflict(tbki_merger *merger, const tbki_item *layer, tbk_region region,
                            const char *what);
size_t tbki_conflict_count(const tbki_merger *merger);

// "ours A, theirs B, was C". `base` may be null.
const char *tbki_three_ways(tbki_arena *arena, const char *base, const char *ours,
                            const char *theirs);

// A new layer in the group of marks, and a copy of their version of an object there.
tbk_layer *tbki_add_mark_layer(tbki_merger *merger, tbk_layer_kind kind, const char *name);
void tbki_mark_object(tbki_merger *merger, const tbk_object *theirs, size_t first_conflict);

// Lists the conflicts in `merge` and in the document. Cells have since moved by `shift`.
void tbki_finish_conflicts(tbki_merger *merger, tbk_cell shift, tbk_merge *merge);

#endif
