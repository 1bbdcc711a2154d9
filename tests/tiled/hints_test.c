// A hint that does not fit is dropped with a warning, and the rest converts as if it were not
// there.
#include "support/documents.h"

#include "base/memory.h"

#define LAYER JSON_MAP("\"layers\":[{\"type\":\"tilelayer\",\"data\":[1,2,3,4]%s}]")
#define ENDLESS JSON_MAP("\"infinite\":true,\"layers\":[{\"type\":\"tilelayer\",\"chunks\":[]%s}]")
#define PICTURE JSON_MAP("\"layers\":[{\"type\":\"imagelayer\",\"image\":\"a.png\"%s}]")
#define MAP JSON_MAP("\"layers\":[]%s")
#define XML(item) "{\"xml\":[{" item "}]}"

static tbki_arena kept;

static const char *hinted(const char *format, const char *hint)
{
    return tbki_arena_format(&kept, format, tbki_arena_format(&kept, ",\"tilebake\":%s", hint));
}

static void hints_that_do_not_fit_are_dropped(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {MAP, "7"},
        {MAP, "{\"novelty\":1}"},
        {MAP, "{\"xml\":1}"},
        {MAP, XML("\"attribute\":\"a\"")},
        {MAP, XML("\"attribute\":\"a b\",\"value\":\"\"")},
        {MAP, XML("\"attribute\":\"1\",\"value\":\"\"")},
        {MAP, XML("\"attribute\":\"width\",\"value\":\"9\"")},
        {MAP, XML("\"attribute\":\"tilebake\",\"value\":\"{}\"")},
        {MAP, XML("\"attribute\":\"a\",\"value\":\"\",\"in\":\"before\"")},
        {MAP, XML("\"attribute\":\"a\",\"value\":\"\",\"in\":\"nowhere\"")},
        {MAP, XML("\"markup\":\"<open>\"")},
        {MAP, XML("\"markup\":\"<layer/>\"")},
        {MAP, XML("\"markup\":\"<a/>\",\"in\":\"after\"")},
        {LAYER, XML("\"markup\":\"5\",\"in\":\"data\"")},
        {LAYER, XML("\"markup\":\"<tile/>\",\"in\":\"data\"")},
        {LAYER, XML("\"markup\":\"<chunk/>\",\"in\":\"data\"")},
        {LAYER, "{\"encoding\":\"base64\"}"},
        {LAYER, "{\"encoding\":1}"},
        {ENDLESS, "{\"width\":-1}"},
        {ENDLESS, "{\"width\":3e9}"},
        {ENDLESS, "{\"width\":\"wide\"}"},
        {PICTURE, "{\"imagedata\":\"AAAA\"}"},
        {PICTURE, "{\"imagedata\":1}"}};
    for (size_t i = 0; i < TBKI_COUNT(cases); i++) {
        warning_log warnings;
        tbk_document *document = parse_text(hinted(cases[i][0], cases[i][1]), &warnings);
        assert_string_equal(written(document, TBK_SYNTAX_XML, false),
                            converted(tbki_arena_format(&kept, cases[i][0], ""), TBK_SYNTAX_XML));
        assert_int_equal(warnings.count, 1);
        assert_contains(warnings.text, "does not fit");
        tbk_document_free(document);
    }
}

static void hints_that_fit_become_xml(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {MAP, XML("\"markup\":\"words\""), ">words</map>"},
        {MAP, XML("\"markup\":\"<a/>\",\"at\":1e10"), "<a/></map>"},
        {MAP, XML("\"attribute\":\"a\",\"value\":\"1\"},{\"attribute\":\"a\",\"value\":\"2\""),
         " a=\"1\"/>"},
        {LAYER, XML("\"markup\":\"<note/>\",\"in\":\"data\""), "<note/>"},
        {ENDLESS, "{\"width\":7}", " width=\"7\""}};
    for (size_t i = 0; i < TBKI_COUNT(cases); i++) {
        assert_contains(converted(hinted(cases[i][0], cases[i][1]), TBK_SYNTAX_XML), cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(hints_that_do_not_fit_are_dropped),
                                       cmocka_unit_test(hints_that_fit_become_xml)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
