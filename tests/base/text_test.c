// Numbers, paths and text.
#include "support/support.h"

#include "base/lines.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void reals_come_back_exactly(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        double value =
            ((double)random_below(&seed, UINT32_MAX) - 2e9) / pow(10, random_below(&seed, 12));
        if (i % 2) {
            memcpy(&value, &seed, sizeof value);
        }
        char text[TBKI_NUMBER_SIZE];
        double back = 0;
        if (isfinite(value)) {
            size_t length = tbki_format_real(text, value);
            assert_ptr_equal(tbki_scan_real(text, &back), text + length);
            assert_real_equal(back, value);
            assert_real_equal(strtod(text, NULL), value);
        }
    }
}

static void numbers_are_short_and_bounded(void **state)
{
    (void)state;
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0, "0"},
                 {-0.05, "-0.05"},
                 {1234570, "1234570"},
                 {1e21, "1e+21"},
                 {0.1 + 0.2, "0.30000000000000004"}};
    char text[TBKI_NUMBER_SIZE];
    for (size_t i = 0; i < TBKI_COUNT(cases); i++) {
        tbki_format_real(text, cases[i].value);
        assert_string_equal(text, cases[i].text);
    }
    int64_t whole = 0;
    double real;
    tbki_format_int(text, INT64_MIN);
    assert_true(tbki_scan_int(text, &whole) && whole == INT64_MIN);
    assert_null(tbki_scan_int(text + 1, &whole));
    assert_null(tbki_scan_real("1e999", &real));
    assert_null(tbki_scan_real("-.", &real));
}

static void paths_are_joined_and_rebased(void **state)
{
    (void)state;
    tbki_arena arena = {0};
    static const char *const joins[][3] = {
        {"a/b", "../../../c", "../c"},   {"/a", "../../b/", "/b"},
        {".", "./x//y/.", "x/y"},        {"a", "..", "."},
        {"a", "C:/x/../y", "C:/x/../y"}, {"..", "../a", "../../a"}};
    for (size_t i = 0; i < TBKI_COUNT(joins); i++) {
        assert_string_equal(tbki_path_join(&arena, joins[i][0], joins[i][1]), joins[i][2]);
    }
    static const char *const references[][3] = {{"/n/a/m.tmx", "/n/ab/t.png", "../ab/t.png"},
                                                {"/n/a/m.tmx", "/n/a/b/t.png", "b/t.png"},
                                                {"/m.tmx", "/n/t.png", "n/t.png"},
                                                {"/n/a/b/m.tmx", "/t.png", "../../../t.png"},
                                                {"m.tmx", "./t.png", "t.png"}};
    for (size_t i = 0; i < TBKI_COUNT(references); i++) {
        assert_string_equal(tbki_path_reference(&arena, references[i][0], references[i][1]),
                            references[i][2]);
    }
    assert_string_equal(tbki_path_with_extension(&arena, "a.b/.c", ".d"), "a.b/.c.d");
    assert_string_equal(tbki_path_folder(&arena, "/a"), "/");
    assert_string_equal(tbki_path_safe_name(&arena, "../a:b\n."), "_._a_b__");
    tbki_arena_free(&arena);
}

static void text_is_folded_and_made_harmless(void **state)
{
    (void)state;
    char name[] = "A\xC3\x89\xD0\x96\xC5\x81\xC3\x97";
    tbki_fold_case(name);
    assert_string_equal(name, "a\xC3\xA9\xD0\xB6\xC5\x82\xC3\x97");
    char message[] = "a\033[2J\xC2\x9B\xFF\xC3\xA9\xC0\xAF";
    tbki_make_printable(message);
    assert_string_equal(message, "a?[2J??\xC3\xA9??");
}

static void positions_are_found_in_any_order(void **state)
{
    (void)state;
    static const char text[] = "\xEF\xBB\xBF"
                               "ab\n\xC3\xA9x\n\nz";
    static const uint32_t places[][3] = {{11, 4, 1}, {8, 2, 2}, {6, 2, 1},
                                         {4, 1, 2},  {3, 1, 1}, {99, 4, 2}};
    tbki_lines lines = {.text = {(const uint8_t *)text, sizeof text - 1}};
    for (size_t i = 0; i < TBKI_COUNT(places); i++) {
        tbki_place place = tbki_lines_place(&lines, places[i][0]);
        assert_int_equal(place.line, places[i][1]);
        assert_int_equal(place.column, places[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reals_come_back_exactly),
                                       cmocka_unit_test(numbers_are_short_and_bounded),
                                       cmocka_unit_test(paths_are_joined_and_rebased),
                                       cmocka_unit_test(text_is_folded_and_made_harmless),
                                       cmocka_unit_test(positions_are_found_in_any_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
