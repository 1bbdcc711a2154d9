// Fails each allocation of a load or a job in turn, the dependencies' included. The result must be
// an error that says so, or else just what it is with enough memory. Nothing may leak.
#include "fuzz/trial.h"

#include "base/file.h"
#include "base/path.h"
#include "support/support.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// ---- This program's malloc, in front of the sanitizer's or the C library's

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

static struct {
    bool watching;
    size_t count, failing; // allocations so far, and the number of the one that fails
    size_t live;
    void *blocks[1 << 16]; // those that are live, the newest last
} heap;

INTERPOSED static bool must_fail(void)
{
    bool fails = heap.watching && ++heap.count == heap.failing;
    errno = fails ? ENOMEM : errno;
    return fails;
}

INTERPOSED static void *note(void *block)
{
    if (block && heap.watching) {
        heap.blocks[heap.live++] = block;
    }
    return block;
}

INTERPOSED static void forget(const void *block)
{
    for (size_t i = heap.live; block && i > 0; i--) {
        if (heap.blocks[i - 1] == block) {
            heap.blocks[i - 1] = heap.blocks[--heap.live];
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

// ---- Trials

// Under the sanitizer, each piece of an arena is an allocation. Those of a long job are sampled.
enum { MOST_RUNS = 1500, LARGEST_SEED = 10000 };

static bool run_failing(const fuzz_target *target, trial *t, size_t failing)
{
    t->short_of_memory = failing > 0;
    heap.count = 0;
    heap.live = 0;
    heap.failing = failing;
    heap.watching = true;
    bool ok = run_trial(target, t);
    heap.watching = false;
    return ok;
}

static void fail_each_allocation(const fuzz_target *target, const char *name, tbk_bytes bytes)
{
    trial whole = start_trial(bytes);
    if (bytes.size > LARGEST_SEED || !run_failing(target, &whole, 0)) {
        return;
    }
    // Again, now that the libraries have made what they keep for good.
    whole = start_trial(bytes);
    assert_true(run_failing(target, &whole, 0));
    size_t count = heap.count;
    assert_true(count > 0);
    for (size_t failing = 1; failing <= count; failing += 1 + count / MOST_RUNS) {
        trial t = start_trial(bytes);
        bool ok = run_failing(target, &t, failing);
        bool right = ok ? t.digest == whole.digest : t.error.kind == TBK_ERROR_MEMORY;
        if (!right || heap.live > 0) {
            fail_msg("%s, without allocation %zu of %zu: %s; %zu blocks leak", name, failing, count,
                     ok ? right ? "it works" : "the result is wrong" : t.error.message, heap.live);
        }
    }
}

static void loads_survive(void **state)
{
    (void)state;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        each_seed(target, fail_each_allocation);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(loads_survive)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
