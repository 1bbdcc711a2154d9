// What other programs write is read, and what is wrong is refused at its place.
#include "support/documents.h"

#include "base/memory.h"

#include <string.h>
#include <uchar.h>
#include <unistd.h>

#define XML_DATA(attributes, text)                                                                 \
    XML_MAP("<layer name=\"l\">\n<data" attributes ">" text "</data></layer>")
#define CSV(text) XML_DATA(" encoding=\"csv\"", text)
#define BASE64(text) XML_DATA(" encoding=\"base64\"", text)
#define PACKED(method, text) XML_DATA(" encoding=\"base64\" compression=\"" method "\"", text)
#define JSON_LAYER(members)                                                                        \
    JSON_MAP("\"layers\":[{\"type\":\"tilelayer\",\"name\":\"l\",\n" members "}]")
#define JSON_OBJECT(members)                                                                       \
    JSON_MAP("\"layers\":[{\"type\":\"objectgroup\",\"objects\":[\n{" members "}]}]")
#define WANG_TILE(id)                                                                              \
    "<tileset><wangsets><wangset><wangtile tileid='0' wangid='" id "'/></wangset></wangsets>"      \
    "</tileset>"

static void cells_are_read_in_any_spelling(void **state)
{
    (void)state;
    static const char *const texts[] = {
        CSV("1,2,3,4227858432"),
        CSV("\r\n  1, 2,\r\n  3, 4227858432,\r\n"),
        CSV("1,2\n3,-67108864"),
        CSV("1,2,<unknown>5</unknown>3,4227858432"),
        CSV("1,&#50;,<!-- c -->3,<![CDATA[4227858432]]>"),
        XML_DATA("",
                 "<tile gid='1'/><tile gid='2'></tile> <tile gid='3'/><tile gid='4227858432'/>"),
        BASE64("AQAAAAIA\n AAADAAAAAAAA/A"),
        PACKED("gzip", "eJxjZGBgYAJiZgYw+AMAAUwBAw=="),
        JSON_LAYER("\"data\":\"AQAAAAIA\\r\\tAAADAAAAAAAA/A==\",\"encoding\":\"base64\""),
        JSON_LAYER("\"data\":[ 1.0 , 2e0,\n3, 4227858432 ]"),
        JSON_LAYER(
            "\"data\":\"AQAAAAIAAAADAAAA\\nAAAA\\/A\\u003d\\u003D\",\"encoding\":\"base64\"")};
    for (size_t i = 0; i < TBKI_COUNT(texts); i++) {
        tbk_document *document = parse_text(texts[i], NULL);
        assert_memory_equal(document->map->layers.items[0]->cells,
                            ((uint32_t[]){1, 2, 3, 4227858432U}), 16);
        tbk_document_free(document);
    }
}

static void cells_without_an_element_are_empty(void **state)
{
    (void)state;
    tbk_document *document = parse_text(XML_DATA("", "<tile gid='7'/>"), NULL);
    assert_memory_equal(document->map->layers.items[0]->cells, ((uint32_t[]){7, 0, 0, 0}), 16);
    tbk_document_free(document);
}

static void each_encoding_gives_the_same_text(void **state)
{
    (void)state;
#define DECLARING(encoding, name)                                                                  \
    "<?xml version='1.0' encoding = '" encoding "'?><tileset name='" name "'/>"
    static const char *const cases[][2] = {
        {DECLARING("utf8", "ä"), "ä"},
        {DECLARING("latin1", "\xE4"), "ä"},
        {DECLARING("windows-1251", "\xE4"), "д"},
        {"<?xml version='1.0'?><tileset name='encoding'/>", "encoding"}};
    for (size_t i = 0; i < TBKI_COUNT(cases); i++) {
        tbk_document *document = parse_text(cases[i][0], NULL);
        assert_string_equal(document->tileset->name, cases[i][1]);
        tbk_document_free(document);
    }
}

static void utf16_is_read_as_closely_as_utf8(void **state)
{
    (void)state;
    // One byte of the ellipsis is that of '&'.
    static const char16_t good[] = u"\uFEFF<!DOCTYPE tileset SYSTEM 'x'><tileset name='\u2026'/>";
    static const char16_t bad[] = u"\uFEFF<!DOCTYPE tileset SYSTEM 'x'>\n <tileset name='&a;'/>";
    char swapped[sizeof good - 2];
    swab(good, swapped, sizeof swapped);
    const tbk_bytes forms[] = {{(const uint8_t *)good, sizeof good - 2},
                               {(const uint8_t *)(good + 1), sizeof good - 4},
                               {(const uint8_t *)swapped, sizeof swapped}};
    tbk_error error;
    for (size_t i = 0; i < TBKI_COUNT(forms); i++) {
        tbk_document *document =
            tbk_document_load_memory(forms[i].data, forms[i].size, NULL, NULL, &error);
        assert_ok(document, error);
        assert_string_equal(document->tileset->name, "…");
        tbk_document_free(document);
    }
    assert_null(tbk_document_load_memory(bad, sizeof bad - 2, NULL, NULL, &error));
    assert_string_equal(error.message, "undefined entity");
    assert_int_equal(error.line, 2);
}

// expat 2.6 puts off parsing after such a token, until twice as much has come.
static void cells_are_read_after_a_very_long_comment(void **state)
{
    (void)state;
    tbki_arena arena = {0};
    tbk_document *document = parse_text(
        tbki_arena_format(&arena,
                          XML_MAP("<!--%600000s<%600000s<--><layer><data encoding='csv'>1,2,3,4"
                                  "</data></layer>"),
                          "", ""),
        NULL);
    assert_memory_equal(document->map->layers.items[0]->cells, ((uint32_t[]){1, 2, 3, 4}), 16);
    tbk_document_free(document);
    tbki_arena_free(&arena);
}

static void faults_are_named_at_their_place(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "1:1: the file is empty"},
        {"PNG", "1:1: this is neither XML nor JSON"},
        {"<svg/>", "1:1: <svg> is not a Tiled map"},
        {"{\"name\":1}", "1:1: this JSON is not a Tiled map"},
        {"<map>\n<layer>", "2:8: the XML ends too early"},
        {"<map>\n <a></b>", "2:7: mismatched tag"},
        {"<map width='1'/>", "1:1: the map has no \"tilewidth\""},
        {"<map width='-1'/>", "\"width\" must be a whole number from 0 to 2147483647, not \"-1\""},
        {"<map orientation='round'/>", "orthogonal, isometric, staggered, hexagonal or oblique"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "may not declare entities"},
        {"<!DOCTYPE map SYSTEM 'x'>\n<map class='&a;'/>", "2:1: undefined entity"},
        {"<template/>", "the template has no object"},
        {"<template><object/>\n<object/></template>", "2:1: a template can have only one object"},
        {XML_MAP("\n <tileset firstgid='0'/>"), "2:2: the tileset's \"firstgid\" must be from 1"},
        {XML_MAP("\n<objectgroup>\n  <object x='1,5'/></objectgroup>"),
         "3:3: the object's \"x\" must be a number, with a point before its decimals, not \"1,5\""},
        {XML_MAP("<objectgroup><object><polygon points='1,2 3'/></object></objectgroup>"),
         "must be a list of points"},
        {CSV("1,2,\n3"), "3:2: layer \"l\", of 2 by 2 cells, has too few gids"},
        {CSV("1,2,\n3,4,5"), "3:5: layer \"l\", of 2 by 2 cells, has too many gids"},
        {CSV("1,2,\n3,x"),
         "3:3: layer \"l\", of 2 by 2 cells, has something here that is not a gid"},
        {CSV("1,,\n3,4"), "2:24: layer"},
        {CSV("1,2,\n3,4294967296"), "3:3: layer"},
        {CSV("1,2,\n3,-1"), "3:3: layer"},
        {CSV("1,2,\n3,-2147483649"), "3:3: layer"},
        {CSV("1,2,\n3,4.5"), "3:3: layer"},
        {CSV("1,2,\n4294967296,                  4"), "3:1: layer"},
        {BASE64("AQ==AAAA"), "has data that is not base64"},
        {JSON_LAYER("\"data\":\"AQ\\bA\",\"encoding\":\"base64\""), "is not base64"},
        {JSON_LAYER("\"data\":\"AQ\\u0141A\",\"encoding\":\"base64\""), "is not base64"},
        {JSON_LAYER("\"data\":\"AQ\\u1041A\",\"encoding\":\"base64\""), "is not base64"},
        {JSON_LAYER("\"data\":[[1,2],[3,4]]"), "2:9: layer"},
        {JSON_LAYER("\"data\":[\"1\",2,3,4]"), "2:9: layer"},
        {JSON_OBJECT("\"id\":1.5"), "2:7: the object's \"id\" must be"},
        {JSON_OBJECT("\"id\":1e16"), "2:7: the object's \"id\" must be"},
        {JSON_OBJECT("\"x\":{}"), "2:6: the object's \"x\" must be a number"},
        {JSON_OBJECT("\"visible\":\"maybe\""), "2:12: the object's \"visible\" must be"},
        {JSON_OBJECT("\"polygon\":[{\"y\":1}]"), "2:13: the object's \"polygon\" must be"},
        {JSON_OBJECT("\"name\":\"\\udc00\""), "half of a surrogate pair"},
        {JSON_OBJECT("\"name\":\"\\ud800\\n\""), "half of a surrogate pair"},
        {JSON_OBJECT("\"name\":\"\\ud800\\u0041\""), "half of a surrogate pair"},
        {JSON_OBJECT("\"x\":1e"), "this is no JSON number"},
        {JSON_OBJECT("\"x\":1 \"y\":2"), "2:8: expected ',' or '}'"},
        {JSON_OBJECT("\"mine\":[1 2]"), "2:12: expected ',' or ']'"},
        {"[1]", "1:1: this JSON is not a Tiled map"},
        {XML_MAP("<objectgroup><object><polygon points='1,2x'/></object></objectgroup>"),
         "must be a list of points"},
        {"<tileset>\n<tile id='268435456'/></tileset>", "2:1: "},
        {"<tileset>\n<tile id='0' terrain='0,0,x,0'/></tileset>", "2:1: the tile's \"terrain\""},
        {"<tileset>\n<tile id='0' terrain='0,0,-2,0'/></tileset>", "2:1: the tile's \"terrain\""},
        {WANG_TILE("0x123456789"), "\"wangid\" must be"},
        {WANG_TILE("0xg"), "\"wangid\" must be"},
        {WANG_TILE("0x"), "\"wangid\" must be"},
        {WANG_TILE("1,2,3"), "\"wangid\" must be"},
        {"<tileset><image format='png'><data encoding='base64'>*</data></image></tileset>",
         "base64"},
        {"<?xml version='1.0' encoding='no-such'?><map/>", "unknown encoding"},
        {"<?xml version='1.0' encoding='GBK'?>\n<a\xFF", "2:3: not well-formed"},
        {"<map name='\xE4'/>", "should be saved as UTF-8"},
        // One zstd block of 655,364 bytes: just the room that 20 letters of base64 are given.
        {XML_MAP("<layer width='4096' height='4096'><data encoding='base64' compression='zstd'>"
                 "KLUv/QBYIwBQAA==    </data></layer>"),
         "has damaged compressed data"},
        {CSV("<chunk x='0'/>"), "only a layer of an infinite map can have chunks"},
        {BASE64("AQAA"), "has too little data"},
        {BASE64("AQAAAAIAAAADAAAABAAAAAUAAAA="), "has too much data"},
        {BASE64("AQ*A"), "has data that is not base64"},
        {PACKED("zlib", "eJxjZGBgYAJiZgYw+AMAAUwBeA=="), "has damaged compressed data"},
        {PACKED("zlib", "eJxjZGBgAAAACAAC"), "has too little data"},
        {PACKED("zstd", "AAAA"), "has damaged compressed data"},
        {PACKED("lz4", ""), "must be zlib, gzip or zstd, not \"lz4\""},
        {JSON_LAYER("\"data\":[1,2,3,4,]"), "2:16: layer"},
        {JSON_LAYER("\"data\":[1,2,3 4]"), "2:15: layer"},
        {JSON_LAYER("\"data\":7"), "2:8: \"data\" must be an array"},
        {JSON_LAYER("\"chunks\":[]"), "2:10: only a layer of an infinite map"},
        {JSON_MAP("\n\"layers\":[{\"type\":\"sky\"}]"), "2:11: the layer's \"type\" must be"},
        {JSON_MAP("\n\"layers\":[3]"), "2:11: the map's \"layers\" must be an array of objects"},
        {JSON_MAP("\n\"width\":3"), "2:9: the map has \"width\" twice"},
        {JSON_OBJECT("\"name\":\"\xC3\xA9\",\"x\":[1]"),
         "2:17: the object's \"x\" must be a number"},
        {JSON_OBJECT("\"gid\":4294967296"), "2:8: the object's \"gid\" must be"},
        {JSON_OBJECT("\"polygon\":[{\"x\":1}]"), "2:13: the object's \"polygon\" must be"},
        {JSON_OBJECT("\"text\":\"hi\""), "2:9: the object's \"text\" must be"},
        {JSON_OBJECT("\"name\":\"a\\u0000\""), "cannot hold the character \\u0000"},
        {JSON_OBJECT("\"name\":\"C:\\Games\""), "2:13: this is no JSON escape"},
        {JSON_OBJECT("\"name\":\"\\ud800\""), "half of a surrogate pair"},
        {JSON_OBJECT("\"name\":\"\xE9\""), "2:10: the text is not UTF-8"},
        {JSON_OBJECT("\"name\":\"a\nb\""), "a string holds a line end"},
        {JSON_OBJECT("\"x\":01"), "this is no JSON number"},
        {JSON_OBJECT("\"x\":1."), "this is no JSON number"},
        {JSON_OBJECT("\"x\":1,"), "2:8: expected a key"},
        {JSON_OBJECT("\"x\" 1"), "2:6: expected ':'"},
        {JSON_OBJECT("\"x\":yes"), "2:6: expected a JSON value"},
        {"{\"a\":[1", "1:8: the JSON ends too early"},
        {"\xEF\xBB\xBF{} x", "1:4: more text follows"}};
    for (size_t i = 0; i < TBKI_COUNT(cases); i++) {
        assert_contains(parse_error(cases[i][0]), cases[i][1]);
    }
}

static void a_property_may_be_called_data_or_objects(void **state)
{
    (void)state;
    tbk_document *document = parse_text(
        JSON_LAYER(
            "\"properties\":[{\"name\":\"p\",\"type\":\"class\",\"value\":{\"data\":\"]\\\"\","
            "\"objects\":[{\"type\":\"int\",\"value\":9007199254740993}]}}],\"data\":[1,2,3,4]"),
        NULL);
    const tbk_properties *members = &document->map->layers.items[0]->properties.items[0]->members;
    assert_string_equal(tbk_property_find(members, "data")->string, "]\"");
    assert_int_equal(tbk_property_find(members, "objects")->members.items[0]->integer,
                     9007199254740993);
    tbk_document_free(document);
}

static void plain_data_in_an_infinite_map_becomes_a_chunk(void **state)
{
    (void)state;
    tbk_document *document =
        parse_text(JSON_MAP("\"layers\":[{\"type\":\"tilelayer\",\"data\":[5,6],\"startx\":-1,"
                            "\"starty\":3,\"width\":2,\"height\":1}],\"infinite\":true"),
                   NULL);
    assert_null(document->map->layers.items[0]->cells);
    assert_int_equal(tbk_layer_cell(document->map->layers.items[0], 0, 3), 6);
    tbk_document_free(document);
}

static void a_value_at_odds_with_its_type_is_kept(void **state)
{
    (void)state;
    warning_log warnings;
    tbk_document *document = parse_text(
        JSON_MAP(
            "\"properties\":[{\"name\":\"a\",\"type\":\"string\",\"value\":{\"m\":1}},"
            "{\"name\":\"b\",\"type\":\"class\",\"value\":\"\"},{\"name\":\"c\",\"value\":1.5}]"),
        &warnings);
    tbk_property **items = document->map->properties.items;
    assert_int_equal(warnings.count, 1);
    assert_int_equal(items[0]->members.items[0]->integer, 1);
    assert_true(items[0]->members.items[0]->type_guessed);
    assert_int_equal(items[1]->type, TBK_PROPERTY_CLASS);
    assert_real_equal(items[2]->number, 1.5);
    tbk_document_free(document);
}

static void text_that_xml_cannot_hold_is_refused(void **state)
{
    (void)state;
    tbk_error error;
    tbk_document *document = parse_text(JSON_OBJECT("\"name\":\"\\u0001\""), NULL);
    assert_false(tbk_document_save(document, scratch_path("out/a.tmx"), NULL, NULL, &error));
    assert_contains(error.message, "U+0001, which XML cannot hold");
    assert_int_equal(error.line, 2);
    assert_false(file_exists(scratch_path("out")));
    tbk_document_free(document);
}

static void odd_spellings_mean_what_the_plain_ones_do(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {" \n" JSON_OBJECT("\"id\":\" 32.0 \""), JSON_OBJECT("\"id\":32")},
        {JSON_OBJECT("\"x\":1E+2,\"polygon\":null"), JSON_OBJECT("\"x\":100")},
        {JSON_OBJECT("\"polygon\":[{\"x\":1,\"y\":2,\"z\":3}]"),
         JSON_OBJECT("\"polygon\":[{\"x\":1,\"y\":2}]")},
        {JSON_MAP("\"infinite\":\"true\""), JSON_MAP("\"infinite\":true")},
        {JSON_MAP("\"infinite\":1"), JSON_MAP("\"infinite\":true")},
        {XML_DATA("", "<tile gid='1' mine='2'/><tile/><tile/><tile/>"),
         XML_DATA("", "<tile gid='1'/><tile/><tile/><tile/>")},
        {WANG_TILE("0X21"), WANG_TILE("1,2,0,0,0,0,0,0")},
        {"<?xml version='1.0' encoding='utf8'?><tileset name='\xC3\xA9'/>",
         "<tileset name='&#233;'/>"},
        {"<!DOCTYPE tileset SYSTEM 'a\"b'><tileset name='&lt;&#65;'/>", "<tileset name='&lt;A'/>"}};
    for (size_t i = 0; i < TBKI_COUNT(cases); i++) {
        tbk_document *odd = parse_text(cases[i][0], NULL), *plain = parse_text(cases[i][1], NULL);
        assert_true(odd->map ? tbk_element_equal(&odd->map->node, &plain->map->node)
                             : tbk_element_equal(&odd->tileset->node, &plain->tileset->node));
        tbk_document_free(odd);
        tbk_document_free(plain);
    }
}

static void plain_data_in_an_infinite_map_stays_plain(void **state)
{
    (void)state;
    assert_contains(converted("<map infinite='1' width='2' height='1' tilewidth='8' tileheight='8'>"
                              "<layer width='2' height='1'><data encoding='csv'>5,6</data></layer>"
                              "</map>",
                              TBK_SYNTAX_XML),
                    "<data encoding=\"csv\">5,6</data>");
}

static void a_typed_load_refuses_another_kind(void **state)
{
    (void)state;
    tbk_error error;
    const char *tiles = write_text("tiles.xml", "<tileset name='grass'/>");
    tbk_tileset *tileset = tbk_tileset_load(tiles, NULL, &error);
    assert_ok(tileset, error);
    assert_string_equal(tileset->name, "grass");
    tbk_document_free(tileset->document);
    assert_null(tbk_map_load(tiles, NULL, &error));
    assert_contains(error.message, "tileset");
    assert_null(tbk_tileset_load(write_text("map.xml", XML_MAP("")), NULL, &error));
    assert_contains(error.message, "map");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_are_read_in_any_spelling),
        cmocka_unit_test(cells_without_an_element_are_empty),
        cmocka_unit_test(each_encoding_gives_the_same_text),
        cmocka_unit_test(utf16_is_read_as_closely_as_utf8),
        cmocka_unit_test(cells_are_read_after_a_very_long_comment),
        cmocka_unit_test(faults_are_named_at_their_place),
        cmocka_unit_test(a_property_may_be_called_data_or_objects),
        cmocka_unit_test(plain_data_in_an_infinite_map_becomes_a_chunk),
        cmocka_unit_test(a_value_at_odds_with_its_type_is_kept),
        cmocka_unit_test(text_that_xml_cannot_hold_is_refused),
        cmocka_unit_test(odd_spellings_mean_what_the_plain_ones_do),
        cmocka_unit_test(plain_data_in_an_infinite_map_stays_plain),
        cmocka_unit_test(a_typed_load_refuses_another_kind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
