// The fuzz targets on their seeds, whole and cut short, and on all that they have ever found.
#include "fuzz/trial.h"

#include "support/support.h"

enum { LARGEST_TO_CUT = 10000 };

// A copy of just that size, so that the sanitizer sees any read past its end.
static bool run_on_copy(const fuzz_target *target, tbk_bytes bytes, uint64_t *digest)
{
    tbki_arena arena = {0};
    trial t =
        start_trial((tbk_bytes){tbki_arena_copy(&arena, bytes.data, bytes.size, 1), bytes.size});
    bool taken = run_trial(target, &t);
    *digest = t.digest;
    tbki_arena_free(&arena);
    return taken;
}

static void replay(const fuzz_target *target, const char *name, tbk_bytes bytes)
{
    uint64_t digest;
    print_message("%s\n", name);
    run_on_copy(target, bytes, &digest);
}

static void findings_stay_fixed(void **state)
{
    (void)state;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        each_finding(target, replay);
    }
}

static size_t seeds_cut;

static void cut_at_each_length(const fuzz_target *target, const char *name, tbk_bytes bytes)
{
    uint64_t whole;
    uint64_t cut;
    if (bytes.size > LARGEST_TO_CUT || !run_on_copy(target, bytes, &whole)) {
        return;
    }
    seeds_cut++;
    for (size_t size = 0; size < bytes.size; size++) {
        if (run_on_copy(target, (tbk_bytes){bytes.data, size}, &cut) && cut != whole &&
            !target->cuts_may_be_valid) {
            fail_msg("%s loads as something else from its first %zu bytes", name, size);
        }
    }
}

static void a_cut_file_is_refused_or_lacks_nothing(void **state)
{
    (void)state;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        seeds_cut = 0;
        each_seed(target, cut_at_each_length);
        if (seeds_cut == 0 && !target->writes_files) {
            fail_msg("no seed of %s loads", target->name);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(findings_stay_fixed),
                                       cmocka_unit_test(a_cut_file_is_refused_or_lacks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
