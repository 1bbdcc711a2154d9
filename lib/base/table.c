#include "base/table.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

struct tbki_slot {
    uint64_t hash;
    tbki_entry *entry;
};

uint64_t tbki_hash(const void *bytes, size_t size)
{
    return XXH3_64bits(size ? bytes : "", size);
}

// The key's slot, or the empty one where it belongs.
static struct tbki_slot *probe(const tbki_table *table, uint64_t hash, const void *key, size_t size)
{
    for (size_t at = (size_t)hash;; at++) {
        struct tbki_slot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->entry || (slot->hash == hash && slot->entry->key_size == size &&
                             (size == 0 || memcmp(slot->entry->key, key, size) == 0))) {
            return slot;
        }
    }
}

static bool grow(tbki_table *table)
{
    tbki_table old = *table;
    size_t capacity = old.capacity ? old.capacity * 2 : 16;
    struct tbki_slot *slots = tbki_arena_alloc(table->arena, capacity, sizeof *slots);
    if (!slots) {
        return false;
    }
    table->slots = slots;
    table->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++) {
        const tbki_entry *entry = old.slots[i].entry;
        if (entry) {
            *probe(table, old.slots[i].hash, entry->key, entry->key_size) = old.slots[i];
        }
    }
    return true;
}

tbki_entry *tbki_table_find(const tbki_table *table, const void *key, size_t size)
{
    return table->count ? probe(table, tbki_hash(key, size), key, size)->entry : NULL;
}

tbki_entry *tbki_table_find_text(const tbki_table *table, const char *key)
{
    return tbki_table_find(table, key, strlen(key));
}

tbki_entry *tbki_table_put(tbki_table *table, const void *key, size_t size)
{
    if (table->count * 2 >= table->capacity && !grow(table)) {
        return NULL;
    }
    uint64_t hash = tbki_hash(key, size);
    struct tbki_slot *slot = probe(table, hash, key, size);
    if (slot->entry) {
        return slot->entry;
    }
    tbki_entry *entry = tbki_arena_alloc(table->arena, 1, sizeof *entry);
    const char *copy = tbki_arena_slice(table->arena, key, size);
    if (!entry || !copy) {
        return NULL;
    }
    *entry = (tbki_entry){.key = copy, .key_size = size};
    *slot = (struct tbki_slot){hash, entry};
    *(table->last ? &table->last->next : &table->first) = entry;
    table->last = entry;
    table->count++;
    return entry;
}

tbki_entry *tbki_table_put_text(tbki_table *table, const char *key)
{
    return key ? tbki_table_put(table, key, strlen(key)) : NULL;
}

// Merge-sorts the next `count` entries of `*chain`, and takes them off it.
static tbki_entry *take_sorted(tbki_entry **chain, size_t count)
{
    if (count == 1) {
        tbki_entry *only = *chain;
        *chain = only->next;
        only->next = NULL;
        return only;
    }
    tbki_entry *left = take_sorted(chain, count / 2);
    tbki_entry *right = take_sorted(chain, count - count / 2);
    tbki_entry *first = NULL;
    tbki_entry **end = &first;
    while (left && right) {
        tbki_entry **lower = strcmp(left->key, right->key) <= 0 ? &left : &right;
        *end = *lower;
        end = &(*lower)->next;
        *lower = *end;
    }
    *end = left ? left : right;
    return first;
}

void tbki_table_sort(tbki_table *table)
{
    if (table->count > 0) {
        tbki_entry *chain = table->first;
        table->first = take_sorted(&chain, table->count);
        for (tbki_entry *entry = table->first; entry; entry = entry->next) {
            table->last = entry;
        }
    }
}
