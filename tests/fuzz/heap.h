// A malloc that fails on request, in front of the sanitizer's or the C library's.
// While it is watching, there must be only one thread.
#ifndef TESTS_FUZZ_HEAP_H
#define TESTS_FUZZ_HEAP_H

#include <stdbool.h>
#include <stddef.h>

typedef struct heap_watch {
    bool watching;
    size_t count, failing;   // allocations so far, and the number of the one that fails
    size_t live;             // those of them that have not been freed
    void (*allocated)(void); // may be null
} heap_watch;

extern heap_watch heap;

#endif
