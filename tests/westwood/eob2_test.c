// The real Eye of the Beholder 2 (DOS, English), from the folder that TILEBAKE_EOB2 names.
#include "westwood/answers.h"

static int open_game(void **state)
{
    *state = tbk_eob_open(getenv("TILEBAKE_EOB2"), NULL, NULL);
    return *state == NULL;
}

static int close_game(void **state)
{
    tbk_eob_close(*state);
    return 0;
}

static void members_match(void **state)
{
    FILE *table = open_table("tests/westwood/eob2-files.tsv");
    size_t count = 0;
    for (char row[TABLE_COLUMNS][80]; next_row(table, row); count++) {
        check_member(*state, row, row[5]);
    }
    fclose(table);
    assert_int_equal(count, 182);
}

static void views_match(void **state)
{
    assert_int_equal(check_views(*state, "tests/westwood/eob2-views.tsv"), 32);
}

// For each form of LCW command, the least that any stream has of these. 0 stands for never.
enum { NEAR_COPY, LITERALS, COPY, FILL, LONG_COPY, FORMS };
typedef struct habits {
    size_t count[FORMS];
    size_t overlapping_distance[FORMS];
} habits;

static void note_least(size_t *least, size_t value)
{
    *least = *least && *least < value ? *least : value;
}

static size_t word_at(const uint8_t *bytes)
{
    return (size_t)(bytes[0] | bytes[1] << 8);
}

static void note_habits(const uint8_t *stream, size_t unpacked_size, habits *seen)
{
    size_t done = 0;
    while (*stream != 0x80) {
        size_t first = *stream;
        size_t form = (size_t)(first > 0x80) + (first >= 0xC0) + (first >= 0xFE) + (first == 0xFF);
        size_t count = form >= FILL        ? word_at(stream + 1)
                       : form == NEAR_COPY ? (first >> 4) + 3
                                           : (first & 63) + (form == COPY ? 3 : 0);
        stream += form == LITERALS ? 1 + count : form == NEAR_COPY ? 2 : form + 1;
        size_t distance =
            form == NEAR_COPY ? (first & 15) << 8 | stream[-1] : done - word_at(stream - 2);
        note_least(&seen->count[form], count);
        if (form != LITERALS && form != FILL && distance < count) {
            note_least(&seen->overlapping_distance[form], distance);
        }
        done += count;
    }
    assert_int_equal(done, unpacked_size);
}

static void assert_within(size_t ours, size_t theirs)
{
    assert_true(ours == 0 || (theirs > 0 && ours >= theirs));
}

static void lcw_is_smaller_and_keeps_to_the_games_habits(void **state)
{
    const tbk_eob_game *game = *state;
    habits theirs = {0};
    habits ours = {0};
    size_t files = 0;
    size_t their_size = 0;
    size_t our_size = 0;
    for (size_t i = 0; i < game->member_count; i++) {
        const tbk_eob_member *member = &game->members[i];
        if (member->codec != TBK_CODEC_LCW) {
            continue;
        }
        tbk_error error;
        tbk_container *original = tbk_container_read(member->bytes, member->path, NULL, &error);
        assert_ok(original, error);
        tbk_bytes *packed = tbk_container_write(original, NULL, &error);
        assert_ok(packed, error);
        tbk_container *again = tbk_container_read(*packed, NULL, NULL, &error);
        assert_ok(again, error);
        assert_memory_equal(again->data.data, original->data.data, original->data.size);
        note_habits(member->bytes.data + 10 + original->palette.size, original->data.size, &theirs);
        note_habits(packed->data + 10 + original->palette.size, original->data.size, &ours);
        files++;
        their_size += member->bytes.size;
        our_size += packed->size;
        tbk_westwood_free(original);
        tbk_westwood_free(packed);
        tbk_westwood_free(again);
    }
    print_message("%zu files: %zu bytes, against the game's %zu\n", files, our_size, their_size);
    assert_true(files >= 136);
    assert_true(our_size < their_size);
    for (size_t form = 0; form < FORMS; form++) {
        assert_within(ours.count[form], theirs.count[form]);
        assert_within(ours.overlapping_distance[form], theirs.overlapping_distance[form]);
    }
}

int main(void)
{
    if (!getenv("TILEBAKE_EOB2")) {
        puts("skipped: TILEBAKE_EOB2 does not name a folder of Eye of the Beholder 2");
        return 77;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_match), cmocka_unit_test(views_match),
        cmocka_unit_test(lcw_is_smaller_and_keeps_to_the_games_habits)};
    return cmocka_run_group_tests(tests, open_game, close_game);
}
