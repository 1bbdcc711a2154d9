// Running out of memory at any point is an error, and leaks nothing.
#include "support/budget.h"
#include "support/support.h"

typedef bool job_fn(const tbk_eob_game *game, const tbk_options *options, tbk_error *error);

// Tries each of the first allocations, and ever fewer of the later ones.
static void fail_in_turn(job_fn *job, size_t thinning)
{
    for (size_t failing = 0;; failing += 1 + failing / thinning) {
        budget state = {failing};
        tbk_options options = {.allocator = budget_allocator(&state)};
        tbk_error error = {0};
        tbk_eob_game *game = tbk_eob_open(source_path("samples/dungeon"), &options, &error);
        bool ok = game && job(game, &options, &error);
        tbk_eob_close(game);
        assert_int_equal(state.live, 0);
        if (state.count <= failing) {
            assert_ok(ok, error);
            return;
        }
        assert_false(ok);
        assert_int_equal(error.kind, TBK_ERROR_MEMORY);
    }
}

static bool view(const tbk_eob_game *game, const tbk_options *options, tbk_error *error)
{
    tbk_dungeon *dungeon = tbk_eob_level_load(game, NULL, options, error);
    tbk_image *image =
        dungeon ? tbk_dungeon_view(dungeon, tbk_party_start(dungeon), true, options, error) : NULL;
    bool ok = image;
    tbk_image_free(image);
    tbk_eob_level_free(dungeon);
    return ok;
}

static bool extract(const tbk_eob_game *game, const tbk_options *options, tbk_error *error)
{
    tbk_eob_extract_options anew = {.overwrite = true};
    return tbk_eob_extract(game, scratch_path("extracted"), &anew, options, error);
}

static bool build(const tbk_eob_game *game, const tbk_options *options, tbk_error *error)
{
    return tbk_eob_build(game, scratch_path("extracted"), scratch_path("built"), NULL, options,
                         error);
}

static void viewing(void **state)
{
    (void)state;
    fail_in_turn(view, 1000);
}

static void extracting_and_building(void **state)
{
    (void)state;
    fail_in_turn(extract, 12);
    write_bytes("extracted/KEEP.DEC", "\0\0\0", 4);
    fail_in_turn(build, 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(viewing),
                                       cmocka_unit_test(extracting_and_building)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
