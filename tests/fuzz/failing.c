// Linked into a copy of the program, which then runs its command once for each number on standard
// input. The allocation of that number fails. A run's output ends with a form feed and a line with
// its exit status and the number of blocks that leaked.
//
// With 0 nothing fails, and the line goes on with NUMBER:CALL for the first allocation that is made
// under each call in the program's code.
#include "fuzz/heap.h"

#include <execinfo.h>
#include <getopt.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 64, MOST_CODE = 1 << 25, MOST_CALLS = 1 << 14 };

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
extern const char __executable_start[];
int __real_main(int count, char **arguments);
int __wrap_main(int count, char **arguments);

static struct {
    uint8_t met[MOST_CODE / 8];
    struct {
        size_t number, call;
    } firsts[MOST_CALLS];
    size_t count;
} calls;

static void note_calls(void)
{
    void *stack[DEEPEST];
    for (int i = backtrace(stack, DEEPEST); i-- > 0;) {
        size_t call = (uintptr_t)stack[i] - (uintptr_t)__executable_start;
        if (call < MOST_CODE && !(calls.met[call / 8] & 1 << call % 8)) {
            calls.met[call / 8] |= (uint8_t)(1 << call % 8);
            calls.firsts[calls.count].number = heap.count;
            calls.firsts[calls.count++].call = call;
        }
    }
}

static void run_failing(size_t failing, int count, char **arguments)
{
    char *unsorted[count + 1]; // getopt reorders them
    memcpy(unsorted, arguments, sizeof unsorted);
    optind = 0;
    heap = (heap_watch){true, .failing = failing, .allocated = failing ? NULL : note_calls};
    int status = __real_main(count, unsorted);
    heap.watching = false;

    printf("\f\n%d %zu", status, heap.live);
    for (size_t i = 0; i < calls.count; i++) {
        printf(" %zu:%zu", calls.firsts[i].number, calls.firsts[i].call);
        calls.met[calls.firsts[i].call / 8] = 0;
    }
    calls.count = 0;
    puts("");
    (void)fflush(stdout);
}

int __wrap_main(int count, char **arguments)
{
    void *frame;
    backtrace(&frame, 1); // the first call loads a library
    for (char line[32]; fgets(line, sizeof line, stdin);) {
        run_failing(strtoul(line, NULL, 10), count, arguments);
    }
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier)
