#include "support/support.h"

#include "base/names.h"

static void numbers_names_that_are_taken(void **state)
{
    (void)state;
    tbki_arena arena = tbki_arena_start(NULL);
    tbki_namer namer = {.taken.arena = &arena};
    assert_string_equal(tbki_namer_take(&namer, "a-2", ".png"), "a-2.png");
    assert_string_equal(tbki_namer_take(&namer, "a", ".png"), "a.png");
    assert_string_equal(tbki_namer_take(&namer, "a", ".tsx"), "a.tsx");
    assert_string_equal(tbki_namer_take(&namer, "A", ".png"), "A-3.png");
    assert_string_equal(tbki_namer_take(&namer, "a", ".png"), "a-4.png");
    assert_null(tbki_namer_take(&namer, NULL, ".png"));
    tbki_arena_free(&arena);
}

static void keeps_the_folders_that_tell_inputs_apart(void **state)
{
    (void)state;
    tbki_arena arena = tbki_arena_start(NULL);
    tbki_namer namer = {.taken.arena = &arena};
    const char *paths[] = {"game/cave/map.tmx", "game/caves/deep/Map.tmx", "game/town.tmx",
                           "game/town.json", "../end.tmx"};
    const char *names[] = {"cave/map.tmj", "caves/deep/Map.tmj", "town.tmj", "town-2.tmj",
                           "end.tmj"};
    assert_true(tbki_namer_name_inputs(&namer, paths, TBKI_COUNT(paths), ".tmj"));
    for (size_t i = 0; i < TBKI_COUNT(paths); i++) {
        assert_string_equal(paths[i], names[i]);
    }
    const char *own[] = {"game/town.tmx"};
    assert_true(tbki_namer_name_inputs(&namer, own, 1, NULL));
    assert_string_equal(own[0], "town.tmx");
    tbki_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_names_that_are_taken),
        cmocka_unit_test(keeps_the_folders_that_tell_inputs_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
