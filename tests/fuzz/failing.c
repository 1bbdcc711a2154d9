// Linked into a copy of the program: the allocation that FAILING_ALLOCATION numbers fails. With 0,
// the program ends by printing how many it made.
#include "fuzz/heap.h"

#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void start_watching(void)
{
    const char *number = getenv("FAILING_ALLOCATION");
    heap = (heap_watch){true, .failing = number ? strtoul(number, NULL, 10) : 0};
}

__attribute__((destructor)) static void report(void)
{
    if (heap.failing == 0) {
        (void)fprintf(stderr, "%zu\n", heap.count);
    }
}
