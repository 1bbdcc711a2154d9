// Archives, palettes, and what each parser makes of a file that is cut short.
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

#define BYTES(text) ((tbk_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static void each_closing_word_survives(void **state)
{
    (void)state;
    const tbk_bytes archives[] = {BYTES("\x0A\0\0\0X\0\x0C\0\0\0yz"),
                                  BYTES("\x0A\0\0\0X\0\0\0\0\0yz"),
                                  BYTES("\x0A\0\0\0X\0\x0C\0\x10\4yz"),
                                  BYTES("\x0F\0\0\0X\0\x11\0\0\0\0\0\0\0\0yz"),
                                  BYTES("\x06\0\0\0X\0yz"),
                                  BYTES("\0\0\0\x0AX\0\0\0\0\x0Cyz")};
    const bool closes_with_size[] = {true, false, false, true, false, true};
    for (size_t i = 0; i < sizeof archives / sizeof *archives; i++) {
        tbk_error error;
        tbk_pak *pak = tbk_pak_read(archives[i], NULL, NULL, &error);
        assert_ok(pak, error);
        assert_int_equal(pak->count, 1);
        assert_string_equal(pak->entries[0].name, "X");
        assert_int_equal(pak->entries[0].bytes.size, 2);
        assert_int_equal(pak->closes_with_size, closes_with_size[i]);
        tbk_bytes *written = tbk_pak_write(pak, NULL, &error);
        assert_ok(written, error);
        assert_int_equal(written->size, archives[i].size);
        assert_memory_equal(written->data, archives[i].data, written->size);
        tbk_westwood_free(written);
        tbk_westwood_free(pak);
    }
}

static void members_may_not_overlap(void **state)
{
    (void)state;
    tbk_error error;
    tbk_pak *pak =
        tbk_pak_read(BYTES("\x12\0\0\0X\0\x14\0\0\0Y\0\x12\0\0\0Z\0yz"), NULL, NULL, &error);
    assert_ok(pak, error);
    assert_false(pak->entries[0].damaged);
    assert_true(pak->entries[1].damaged && pak->entries[2].damaged);
    assert_null(tbk_pak_write(pak, NULL, &error));
    tbk_westwood_free(pak);
    assert_null(tbk_pak_read(BYTES("\x06\0\0\0XYZ"), NULL, NULL, &error));
    assert_contains(error.message, "does not end");
}

static void all_64_levels_of_a_channel_come_back(void **state)
{
    (void)state;
    uint8_t bytes[TBK_PAL_SIZE];
    uint8_t again[TBK_PAL_SIZE];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = i % 64;
    }
    tbk_palette palette;
    assert_true(tbk_pal_read((tbk_bytes){bytes, sizeof bytes}, NULL, &palette, NULL));
    assert_int_equal(palette.colors[21].r, 255);
    assert_int_equal(palette.colors[16].r, 194);
    tbk_pal_write(&palette, again);
    assert_memory_equal(bytes, again, sizeof bytes);
}

static void gimp_palettes_are_read_as_people_save_them(void **state)
{
    (void)state;
    const tbk_bytes texts[] = {
        BYTES("GIMP Palette\nName: x\nColumns: 16\n#\n  1   2   3\tIndex 0\n255 0 10\n"),
        BYTES("\xEF\xBB\xBFGIMP Palette\r\n\r\n1\t2\t3\r\n# note\r\n255 000 10 sky blue"),
        BYTES("# title\rgimp palette \rChannels: RGBA\r1 2 3 255\r255 0 10 255\r\r")};
    const tbk_rgba colors[] = {{1, 2, 3, 255}, {255, 0, 10, 255}};
    tbk_palette palette;
    tbk_error error;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_ok(tbk_gpl_read(texts[i], NULL, &palette, &error), error);
        assert_int_equal(palette.count, 2);
        assert_memory_equal(palette.colors, colors, sizeof colors);
    }
    const tbk_bytes wrong[] = {BYTES("GIMP Palette\r\n1 2\r\n3"), BYTES("GIMP Palette\n1 2 256"),
                               BYTES("GIMP Palette\n1 2 3.5"), BYTES("\nJASC-PAL\n")};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_false(tbk_gpl_read(wrong[i], NULL, &palette, &error));
        assert_int_equal(error.line, 2);
    }
}

static void *parse(tbk_eob_kind kind, tbk_bytes bytes, tbk_error *error)
{
    switch (kind) {
    case TBK_EOB_PICTURE:
        return tbk_cps_read(bytes, NULL, NULL, error);
    case TBK_EOB_WALL_TILES:
        return tbk_vcn_read(bytes, NULL, NULL, error);
    case TBK_EOB_WALL_CODES:
        return tbk_vmp_read(bytes, NULL, NULL, error);
    case TBK_EOB_MAZE:
        return tbk_maz_read(bytes, NULL, NULL, error);
    case TBK_EOB_LEVEL:
        return tbk_inf_read(bytes, NULL, NULL, error);
    default:
        return tbk_dec_read(bytes, NULL, NULL, error);
    }
}

// The last byte is spared, since an LCW stream is whole without its end mark.
static void assert_refused_when_cut(tbk_eob_kind kind, tbk_bytes bytes)
{
    for (size_t size = 0; size + 1 < bytes.size; size += 1 + size / 500 * 97) {
        uint8_t *copy = malloc(size + !size);
        assert_non_null(copy);
        memcpy(copy, bytes.data, size);
        tbk_error error;
        assert_null(parse(kind, (tbk_bytes){copy, size}, &error));
        assert_int_equal(error.kind, TBK_ERROR_INVALID);
        assert_true(error.has_offset);
        free(copy);
    }
}

static void a_member_that_is_cut_short_is_refused(void **state)
{
    (void)state;
    const char *const games[] = {"samples/dungeon", "tests/westwood/made-up/game"};
    for (size_t i = 0; i < 2; i++) {
        tbk_eob_game *game = tbk_eob_open(source_path(games[i]), NULL, NULL);
        assert_non_null(game);
        for (size_t j = 0; j < game->member_count; j++) {
            const tbk_eob_member *member = &game->members[j];
            if (member->kind != TBK_EOB_OTHER && member->kind != TBK_EOB_PALETTE) {
                assert_refused_when_cut(member->kind, member->bytes);
            }
            if (member->kind == TBK_EOB_LEVEL) {
                tbk_container *bare = tbk_container_read(member->bytes, NULL, NULL, NULL);
                assert_non_null(bare);
                assert_refused_when_cut(member->kind, bare->data);
                tbk_westwood_free(bare);
            }
        }
        tbk_eob_close(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_closing_word_survives),
                                       cmocka_unit_test(members_may_not_overlap),
                                       cmocka_unit_test(all_64_levels_of_a_channel_come_back),
                                       cmocka_unit_test(gimp_palettes_are_read_as_people_save_them),
                                       cmocka_unit_test(a_member_that_is_cut_short_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
