// All of tilebake's memory comes from here. Sizes are checked for overflow.
#ifndef TBKI_BASE_MEMORY_H
#define TBKI_BASE_MEMORY_H

#include "base/error.h"

// Zeroed. A null allocator stands for malloc.
void *tbki_alloc(const tbk_allocator *allocator, size_t count, size_t size);
// As realloc: new bytes are not zeroed, and the block survives a failure.
void *tbki_resize(const tbk_allocator *allocator, void *block, size_t count, size_t size);
void tbki_free(const tbk_allocator *allocator, void *block);

// Many allocations that are freed together. Start one with tbki_arena_start.
typedef struct tbki_arena {
    tbk_allocator allocator;
    struct tbki_arena_block *blocks;
    char *next;
    size_t room, block_size;
    bool failed; // an allocation has failed at some time
} tbki_arena;

tbki_arena tbki_arena_start(const tbk_options *options);
void tbki_arena_free(tbki_arena *arena);

// Zeroed, and aligned for pointers, doubles and 64-bit integers.
void *tbki_arena_alloc(tbki_arena *arena, size_t count, size_t size);
void *tbki_arena_copy(tbki_arena *arena, const void *items, size_t count, size_t size);
char *tbki_arena_text(tbki_arena *arena, const char *text);
char *tbki_arena_slice(tbki_arena *arena, const char *text, size_t length);
char *tbki_arena_format(tbki_arena *arena, const char *format, ...) TBKI_PRINTF(2);

// Growing bytes, or a growing array of anything. Once growing has failed, it stays failed.
typedef struct tbki_buffer {
    tbk_allocator allocator;
    uint8_t *data;
    size_t size, capacity; // in bytes
    bool failed;
} tbki_buffer;

tbki_buffer tbki_buffer_start(const tbk_options *options);
void tbki_buffer_free(tbki_buffer *buffer);

// Adds `size` bytes that are not zeroed, and returns them or null.
void *tbki_buffer_extend(tbki_buffer *buffer, size_t size);
bool tbki_buffer_append(tbki_buffer *buffer, const void *bytes, size_t size);
bool tbki_buffer_append_text(tbki_buffer *buffer, const char *text);

// The content with a NUL after it, or null if the buffer has failed.
const char *tbki_buffer_text(tbki_buffer *buffer);

static inline tbk_bytes tbki_buffer_bytes(const tbki_buffer *buffer)
{
    return (tbk_bytes){buffer->data, buffer->size};
}

#endif
