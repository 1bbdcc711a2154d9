// A hash table from bytes to a pointer or number. It lives in an arena, and copies its keys.
#ifndef TBKI_BASE_TABLE_H
#define TBKI_BASE_TABLE_H

#include "base/memory.h"

typedef struct tbki_entry {
    const char *key; // followed by a NUL
    size_t key_size;
    union {
        void *pointer;
        size_t number;
    };
    struct tbki_entry *next; // in the order of adding
} tbki_entry;

// Start one as `{.arena = &arena}`.
typedef struct tbki_table {
    tbki_arena *arena;
    struct tbki_slot *slots;
    size_t count, capacity;
    tbki_entry *first, *last;
} tbki_table;

uint64_t tbki_hash(const void *bytes, size_t size);

tbki_entry *tbki_table_find(const tbki_table *table, const void *key, size_t size);
tbki_entry *tbki_table_find_text(const tbki_table *table, const char *key);

// The entry of a key, added with a zero value if it is new. Null if memory ran out.
tbki_entry *tbki_table_put(tbki_table *table, const void *key, size_t size);
tbki_entry *tbki_table_put_text(tbki_table *table, const char *key);

// Reorders the `first` and `next` chain by key, as text.
void tbki_table_sort(tbki_table *table);

#endif
