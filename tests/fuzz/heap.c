#include "fuzz/heap.h"

#include <errno.h>
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
#define REAL(name) __interceptor_##name
#else
#define REAL(name) __libc_##name
#endif
// The dynamic loader allocates before the sanitizer is ready.
#define INTERPOSED __attribute__((no_sanitize("address", "undefined")))

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t count, size_t size);
void *REAL(realloc)(void *block, size_t size);
void REAL(free)(void *block);

heap_watch heap;
static void *blocks[1 << 20]; // those that are live, the newest last

INTERPOSED static bool must_fail(void)
{
    bool fails = heap.watching && ++heap.count == heap.failing;
    errno = fails ? ENOMEM : errno;
    return fails;
}

INTERPOSED static void *note(void *block)
{
    if (block && heap.watching) {
        blocks[heap.live++] = block;
        if (heap.allocated) {
            heap.allocated();
        }
    }
    return block;
}

INTERPOSED static void forget(const void *block)
{
    for (size_t i = heap.live; block && i > 0; i--) {
        if (blocks[i - 1] == block) {
            blocks[i - 1] = blocks[--heap.live];
            return;
        }
    }
}

INTERPOSED void *malloc(size_t size)
{
    return must_fail() ? NULL : note(REAL(malloc)(size));
}

INTERPOSED void *calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : note(REAL(calloc)(count, size));
}

INTERPOSED void *realloc(void *block, size_t size)
{
    if (must_fail()) {
        return NULL;
    }
    forget(block);
    return note(REAL(realloc)(block, size));
}

INTERPOSED void free(void *block)
{
    forget(block);
    REAL(free)(block);
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
