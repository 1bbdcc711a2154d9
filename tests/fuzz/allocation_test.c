// Fails each allocation of a load or a job in turn, the dependencies' included. The result must be
// an error that says so, or else just what it is with enough memory. Nothing may leak.
#include "fuzz/trial.h"

#include "fuzz/heap.h"
#include "support/documents.h"

// Under the sanitizer, each piece of an arena is an allocation. Those of a long job are sampled.
enum { MOST_RUNS = 600, LARGEST_SEED = 10000 };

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

#define PROPERTIES(a, b) XML_MAP("<properties><property " a "/><property " b "/></properties>")

static void comparing_needs_no_memory(void **state)
{
    (void)state;
    tbk_document *first = parse_text(PROPERTIES("name='a'", "name='b'"), NULL);
    tbk_document *same = parse_text(PROPERTIES("name='b'", "name='a'"), NULL);
    tbk_document *other = parse_text(PROPERTIES("name='b'", "name='a' value='1'"), NULL);
    heap = (heap_watch){true, .failing = 1};
    bool equal = tbk_element_equal(&first->map->node, &same->map->node);
    heap.count = 0;
    bool different = !tbk_element_equal(&first->map->node, &other->map->node);
    heap.watching = false;
    assert_true(heap.count > 0);
    assert_true(equal);
    assert_true(different);
    tbk_document_free(first);
    tbk_document_free(same);
    tbk_document_free(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(loads_survive),
                                       cmocka_unit_test(comparing_needs_no_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
