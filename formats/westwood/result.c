#include "westwood/result.h"

typedef struct header {
    tbki_arena arena;
    struct header *children, *next;
} header;

static header *header_of(void *result)
{
    return (header *)result - 1;
}

void *tbki_result_create(size_t size, const tbk_options *options, tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    header *made = tbki_arena_alloc(&arena, 1, sizeof *made + size);
    if (!made) {
        tbki_fail_memory(error);
        return NULL;
    }
    made->arena = arena;
    return made + 1;
}

tbki_arena *tbki_result_arena(void *result)
{
    return &header_of(result)->arena;
}

void *tbki_result_alloc(void *result, size_t count, size_t size, tbk_error *error)
{
    void *memory = tbki_arena_alloc(tbki_result_arena(result), count, size);
    if (!memory) {
        tbki_fail_memory(error);
    }
    return memory;
}

void *tbki_result_adopt(void *parent, void *child)
{
    if (child) {
        header_of(child)->next = header_of(parent)->children;
        header_of(parent)->children = header_of(child);
    }
    return child;
}

void tbk_westwood_free(void *result)
{
    if (!result) {
        return;
    }
    for (header *child = header_of(result)->children, *next; child; child = next) {
        next = child->next;
        tbk_westwood_free(child + 1);
    }
    tbki_arena_free(tbki_result_arena(result));
}

void *tbki_result_finish(void *result, bool ok)
{
    if (!ok) {
        tbk_westwood_free(result);
    }
    return ok ? result : NULL;
}

tbk_bytes *tbki_result_from_buffer(tbki_buffer *buffer, bool ok, const tbk_options *options,
                                   tbk_error *error)
{
    ok = ok && (!buffer->failed || tbki_fail_memory(error));
    tbk_bytes *bytes = ok ? tbki_result_create(sizeof *bytes, options, error) : NULL;
    if (bytes) {
        bytes->data = tbki_arena_copy(tbki_result_arena(bytes), buffer->data, buffer->size, 1);
        bytes->size = buffer->size;
        ok = bytes->data || tbki_fail_memory(error);
    }
    tbki_buffer_free(buffer);
    return tbki_result_finish(bytes, ok);
}
