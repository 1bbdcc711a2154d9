#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 8, FIRST_BLOCK = 4096, LARGEST_BLOCK = 16 << 20, HUGE_PAGE = 2 << 20 };

struct tbki_arena_block {
    struct tbki_arena_block *next;
    uint64_t bytes[];
};

static bool is_custom(const tbk_allocator *allocator)
{
    return allocator && allocator->resize;
}

static bool total_size(size_t count, size_t size, size_t *total)
{
    return !__builtin_mul_overflow(count, size, total) && *total <= PTRDIFF_MAX / 2;
}

// Touching a large block for the first time costs more than filling it, unless its pages are huge.
static void *prefer_huge_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (block && size >= 2 * (size_t)HUGE_PAGE) {
        size_t lead = -(uintptr_t)block % HUGE_PAGE;
        madvise((char *)block + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
#else
    (void)size;
#endif
    return block;
}

void *tbki_resize(const tbk_allocator *allocator, void *block, size_t count, size_t size)
{
    size_t total;
    if (!total_size(count, size, &total)) {
        return NULL;
    }
    total += total == 0;
    if (is_custom(allocator)) {
        return allocator->resize(allocator->user, block, total);
    }
    return block ? realloc(block, total) : prefer_huge_pages(malloc(total), total);
}

void *tbki_alloc(const tbk_allocator *allocator, size_t count, size_t size)
{
    if (is_custom(allocator)) {
        void *block = tbki_resize(allocator, NULL, count, size);
        return block ? memset(block, 0, count * size) : NULL;
    }
    size_t total;
    return total_size(count, size, &total) ? prefer_huge_pages(calloc(total ? total : 1, 1), total)
                                           : NULL;
}

void tbki_free(const tbk_allocator *allocator, void *block)
{
    if (!is_custom(allocator)) {
        free(block);
    } else if (block) {
        allocator->resize(allocator->user, block, 0);
    }
}

tbki_arena tbki_arena_start(const tbk_options *options)
{
    return (tbki_arena){.allocator = options ? options->allocator : (tbk_allocator){0}};
}

void tbki_arena_free(tbki_arena *arena)
{
    // The arena itself may lie in one of its blocks.
    tbki_arena old = *arena;
    *arena = (tbki_arena){.allocator = old.allocator};
    while (old.blocks) {
        struct tbki_arena_block *next = old.blocks->next;
        tbki_free(&old.allocator, old.blocks);
        old.blocks = next;
    }
}

static void *add_block(tbki_arena *arena, size_t size)
{
    struct tbki_arena_block *block = tbki_alloc(&arena->allocator, 1, sizeof *block + size);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *tbki_arena_alloc(tbki_arena *arena, size_t count, size_t size)
{
    size_t total;
    if (!total_size(count, size, &total)) {
        arena->failed = true;
        return NULL;
    }
    total = total ? (total + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
#if defined(__SANITIZE_ADDRESS__) || defined(TBKI_SEPARATE_BLOCKS)
    // A block for each allocation lets the sanitizer see overruns, and a test fail any of them.
    return add_block(arena, count * size);
#endif
    if (total > arena->room) {
        size_t block_size = arena->block_size ? arena->block_size : FIRST_BLOCK;
        if (total > block_size / 2 && total > FIRST_BLOCK) {
            return add_block(arena, total);
        }
        arena->next = add_block(arena, block_size);
        arena->room = arena->next ? block_size : 0;
        arena->block_size = TBKI_MIN(block_size * 2, LARGEST_BLOCK);
        if (!arena->next) {
            return NULL;
        }
    }
    void *memory = arena->next;
    arena->next += total;
    arena->room -= total;
    return memory;
}

void *tbki_arena_copy(tbki_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = tbki_arena_alloc(arena, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

char *tbki_arena_slice(tbki_arena *arena, const char *text, size_t length)
{
    char *copy = tbki_arena_alloc(arena, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

char *tbki_arena_text(tbki_arena *arena, const char *text)
{
    return text ? tbki_arena_slice(arena, text, strlen(text)) : NULL;
}

char *tbki_arena_format(tbki_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : tbki_arena_alloc(arena, (size_t)length + 1, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

tbki_buffer tbki_buffer_start(const tbk_options *options)
{
    return (tbki_buffer){.allocator = options ? options->allocator : (tbk_allocator){0}};
}

void tbki_buffer_free(tbki_buffer *buffer)
{
    tbki_free(&buffer->allocator, buffer->data);
    *buffer = (tbki_buffer){.allocator = buffer->allocator};
}

static bool grow(tbki_buffer *buffer, size_t more)
{
    if (more > PTRDIFF_MAX / 2) {
        return false;
    }
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : 256;
    if (capacity < buffer->size + more) {
        capacity = buffer->size + more;
    }
    uint8_t *data = tbki_resize(&buffer->allocator, buffer->data, capacity, 1);
    if (data) {
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return data != NULL;
}

void *tbki_buffer_extend(tbki_buffer *buffer, size_t size)
{
    bool fits = buffer->data && size <= buffer->capacity - buffer->size;
    if (buffer->failed || (!fits && !grow(buffer, size))) {
        buffer->failed = true;
        return NULL;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

bool tbki_buffer_append(tbki_buffer *buffer, const void *bytes, size_t size)
{
    void *room = tbki_buffer_extend(buffer, size);
    if (room && size) {
        memcpy(room, bytes, size);
    }
    return room != NULL;
}

bool tbki_buffer_append_text(tbki_buffer *buffer, const char *text)
{
    return tbki_buffer_append(buffer, text, strlen(text));
}

const char *tbki_buffer_text(tbki_buffer *buffer)
{
    if (!tbki_buffer_append(buffer, "", 1)) {
        return NULL;
    }
    buffer->size--;
    return (const char *)buffer->data;
}
