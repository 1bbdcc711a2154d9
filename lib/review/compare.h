// Finds what differs between two versions of an element, by the field tables.
#ifndef TBKI_REVIEW_COMPARE_H
#define TBKI_REVIEW_COMPARE_H

#include "map/spelling.h"
#include "review/versions.h"

#include <tilebake/review.h>

typedef struct tbki_difference {
    tbk_change_kind kind;
    const tbki_item *items[2]; // one is null where the element was added or removed
    const tbki_field *field;   // TBK_CHANGE_FIELD has this, or else one or both of `extras`
    const tbki_extra *extras[2];
} tbki_difference;

typedef struct tbki_comparison {
    tbki_versions *versions;
    const char *paths[2]; // of the files that hold the two elements

    // Returns false to stop. Null stops at the first difference.
    bool (*report)(void *user, const tbki_difference *difference);
    void *user;
} tbki_comparison;

// Whether a field is part of what an element means. A map's tilesets, layers, objects and cells are
// not: they have lineups of their own, since they can move from one list to another.
bool tbki_is_compared(const tbki_field *field, const tbki_item *item);

// Whether two elements of one kind have the same fields, as a class and a list have not.
bool tbki_same_sort(const tbk_node *a, const tbk_node *b);

// These return false once the comparison has stopped.
bool tbki_compare(const tbki_comparison *how, const tbki_item *a, const tbki_item *b);
bool tbki_compare_field(const tbki_comparison *how, const tbki_field *field, const tbki_item *a,
                        const tbki_item *b);

// The bits of `tbk_node.present` that say whether a field was stated, in any spelling.
uint64_t tbki_spellings_of(const tbki_field *field, const tbk_node *node);

// Indexes what tilebake does not know of an element, which may be null. Attributes and members go
// by their name, and comments and elements by their text.
bool tbki_index_extras(tbki_table *index, const tbk_node *node);

// The extra of another index under the key of `entry`, or null.
const tbki_extra *tbki_find_extra(const tbki_table *index, const tbki_entry *entry);

// Either may be null.
bool tbki_same_extra(const tbki_extra *a, const tbki_extra *b);

#endif
