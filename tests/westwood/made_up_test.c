// The made-up game in the first game's formats, against the answers that lie beside it.
#include "westwood/answers.h"

static int open_game(void **state)
{
    *state = tbk_eob_open(source_path("tests/westwood/made-up/game"), NULL, NULL);
    return *state == NULL;
}

static int close_game(void **state)
{
    tbk_eob_close(*state);
    return 0;
}

static void members_match(void **state)
{
    const tbk_eob_game *game = *state;
    FILE *table = open_table("tests/westwood/made-up/files.tsv");
    size_t count = 0;
    for (char row[TABLE_COLUMNS][80]; next_row(table, row); count++) {
        assert_string_equal(game->members[count].archive, row[0]);
        check_member(game, row + 1, row[5]);
    }
    fclose(table);
    assert_int_equal(count, game->member_count);
}

static void views_match(void **state)
{
    assert_int_equal(check_views(*state, "tests/westwood/made-up/views.tsv"), 105);
}

static void archives_are_written_as_they_were(void **state)
{
    (void)state;
    const char *const paths[] = {"tests/westwood/made-up/game/EOBDATA1.PAK",
                                 "tests/westwood/made-up/game/EOBDATA2.PAK",
                                 "tests/westwood/made-up/game/EOBDATA3.PAK"};
    for (size_t i = 0; i < 3; i++) {
        tbk_error error;
        tbk_bytes original = read_bytes(source_path(paths[i]));
        tbk_pak *pak = tbk_pak_read(original, paths[i], NULL, &error);
        assert_ok(pak, error);
        tbk_bytes *written = tbk_pak_write(pak, NULL, &error);
        assert_ok(written, error);
        assert_int_equal(written->size, original.size);
        assert_memory_equal(written->data, original.data, original.size);
        tbk_westwood_free(written);
        tbk_westwood_free(pak);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(members_match),
                                       cmocka_unit_test(views_match),
                                       cmocka_unit_test(archives_are_written_as_they_were)};
    return cmocka_run_group_tests(tests, open_game, close_game);
}
