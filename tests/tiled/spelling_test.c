// A re-save keeps how a file was spelled, and a conversion keeps what tilebake does not know.
#include "support/documents.h"

#include <stdio.h>
#include <string.h>

#define XML TBK_SYNTAX_XML
#define JSON TBK_SYNTAX_JSON

static void check_resave(const char *text)
{
    assert_string_equal(converted(text, text[0] == '{' ? JSON : XML), text);
}

static const char *there_and_back(const char *text)
{
    bool is_json = text[0] == '{';
    return converted(converted(text, is_json ? XML : JSON), is_json ? JSON : XML);
}

static void xml_keeps_its_spelling(void **state)
{
    (void)state;
    check_resave("<map tileheight=\"8\" tilewidth=\"8.0\" height=\"02\" width=\"2\" "
                 "backgroundcolor=\"#ABC\" infinite=\"false\" orientation=\"Isometric\"/>");
    check_resave(XML_MAP("<objectgroup visible=\"1\" opacity=\"0.50\"><properties/>"
                         "<object x=\"1.23457e+06\" y=\"nan\" rotation=\"\" class=\"b\" type=\"a\">"
                         "<polygon points=\"0,0 1e-07,2\"/></object>"
                         "<object type=\"a\" class=\"\"><text></text></object></objectgroup>"));
    check_resave(XML_MAP("<layer width=\"2\" height=\"1\"><data><tile gid=\"0\"/><tile gid=\"3\"/>"
                         "</data></layer><imagelayer x=\"3\" y=\"4\"/>"));
    check_resave(XML_MAP("<properties><property name=\"a\"/><property name=\"b\">\n</property>"
                         "<property name=\"c\" type=\"int\">5</property>"
                         "<property name=\"d\" value=\"1&#10;2\"/></properties>"));
    check_resave(
        "<!--a--><!DOCTYPE map PUBLIC \"p\" \"s\"><?style x?>" XML_MAP("<group/>") "<!--z-->");
}

static void line_ends_and_marks_are_kept(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "\xEF\xBB\xBF<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<tileset name=\"t\">\r\n"
        " <!-- two\r\n lines -->\r\n <properties>\r\n  <property name=\"a\">1\r\n2</property>\r\n"
        " </properties>\r\n</tileset>\r\n",
        "{ \"tileheight\":8,\r\n \"tilewidth\":8\r\n}\r\n"};
    for (size_t i = 0; i < 2; i++) {
        tbk_document *document = parse_text(texts[i], NULL);
        assert_string_equal(written(document, document->syntax, true), texts[i]);
        tbk_document_free(document);
    }
}

static void json_keeps_its_spelling(void **state)
{
    (void)state;
    check_resave(JSON_MAP("\"version\":\"1.2\",\"nextobjectid\":\"7\",\"parallaxoriginx\":1.50,"
                          "\"layers\":[{\"type\":\"objectgroup\",\"name\":5,\"objects\":"
                          "[{\"y\":null,\"x\":1e2,\"ellipse\":false,\"class\":\"c\"}]},"
                          "{\"type\":\"tilelayer\",\"encoding\":\"csv\",\"width\":1,\"height\":1,"
                          "\"data\":[7]}]"));
}

static void old_json_stays_keyed(void **state)
{
    (void)state;
    const char *old = "{\"properties\":{\"a\":\"x.png\"},\"propertytypes\":{\"a\":\"file\"},"
                      "\"tileproperties\":{\"2\":{\"n\":1},\"10\":{\"n\":2.5}},"
                      "\"tilepropertytypes\":{\"2\":{\"n\":\"float\"},\"10\":{\"n\":\"float\"}},"
                      "\"tiles\":{\"1\":{\"terrain\":[0,-1,0,0]},\"10\":{\"type\":\"k\"}},"
                      "\"tilewidth\":8}";
    check_resave(old);
    assert_contains(converted(old, XML),
                    "<properties><property name=\"a\" type=\"file\" value=\"x.png\"/></properties>"
                    "<tile id=\"1\" terrain=\"0,,0,0\"/><tile id=\"2\"><properties><property "
                    "name=\"n\" type=\"float\" value=\"1\"/></properties></tile><tile id=\"10\" "
                    "type=\"k\">");
}

static void unknown_xml_survives(void **state)
{
    (void)state;
    const char *content =
        "<!--first--><properties mine=\"1\"><note/><property name=\"p\" type=\"class\">"
        "<properties><property name=\"m\" value=\"\" unit=\"cm\"/></properties></property>"
        "</properties><tileset firstgid=\"1\" name=\"t\" tilewidth=\"8\" tileheight=\"8\">"
        "<image source=\"a.png\" dpi=\"96\"/></tileset>stray &amp; text"
        "<game:spawn at=\"&quot;1&quot;\">deep<b/><!--c--></game:spawn><group/><!--last-->";
    char text[1024];
    snprintf(text, sizeof text, "<!--top-->" XML_MAP("%s"), content);
    check_resave(text);
    assert_contains(there_and_back(text), content);
    assert_contains(there_and_back(text), "?><!--top--><map ");
}

static void unknown_json_survives(void **state)
{
    (void)state;
    const char *text = JSON_MAP("\"mine\":{\"a b\":[1.0,\"<\\\\\",null]},\"layers\":[{\"type\":"
                                "\"objectgroup\",\"objects\":[{\"text\":{\"glow\":true,\"text\":"
                                "\"\"}}]}]");
    check_resave(text);
    assert_contains(converted(text, XML), "<text tilebake=\"{&quot;glow&quot;:true}\">");
    assert_contains(there_and_back(text), "\"mine\":{\"a b\":[1.0,\"<\\\\\",null]}");
    assert_contains(there_and_back(text), "\"text\":{\"text\":\"\",\"glow\":true}");
}

static void values_of_unknown_meaning_are_passed_on(void **state)
{
    (void)state;
    warning_log warnings;
    tbk_document *document = parse_text(
        XML_MAP("<properties><property name=\"a\" type=\"vector\" value=\"1 2\"/><property "
                "name=\"b\" type=\"int\" value=\"many\"/></properties><group mode=\"glow\"/>"),
        &warnings);
    assert_int_equal(warnings.count, 3);
    assert_contains(warnings.text, "\"glow\" is kept as it is");
    const char *back = converted(written(document, JSON, true), XML);
    assert_contains(back, "type=\"vector\" value=\"1 2\"");
    assert_contains(back, "type=\"int\" value=\"many\"");
    assert_contains(back, "<group mode=\"glow\"/>");
    document->map->layers.items[0]->blend_mode = TBK_BLEND_ADD;
    assert_contains(written(document, XML, false), "<group mode=\"add\"/>");
    tbk_document_free(document);
}

// These are stored in users' files, so every release must read them.
static void hints_keep_their_form(void **state)
{
    (void)state;
    const char *json = JSON_MAP(
        "\"infinite\":true,\"layers\":[{\"type\":\"imagelayer\",\"tilebake\":{\"imageformat\":"
        "\"png\",\"imagedata\":\"AQID\",\"xml\":[{\"in\":\"image\",\"attribute\":\"dpi\","
        "\"value\":\"9\"},{\"at\":0,\"markup\":\"<!--c-->\"}]}},{\"type\":\"tilelayer\","
        "\"startx\":-32,\"starty\":0,\"width\":64,\"height\":16,\"chunks\":[],"
        "\"tilebake\":{\"width\":5,\"height\":6,\"encoding\":\"xml\"}}]");
    const char *xml = "<imagelayer><!--c--><image format=\"png\" dpi=\"9\"><data "
                      "encoding=\"base64\">AQID</data></image></imagelayer><layer width=\"5\" "
                      "height=\"6\" tilebake-startx=\"-32\" tilebake-starty=\"0\" "
                      "tilebake-width=\"64\" tilebake-height=\"16\"><data/></layer>";
    assert_contains(converted(json, XML), xml);
    assert_contains(there_and_back(json),
                    "\"height\":16,\"name\":\"\",\"opacity\":1,\"startx\":-32");
}

static void stale_hints_are_dropped_with_a_warning(void **state)
{
    (void)state;
    warning_log warnings;
    tbk_document *document = parse_text(
        JSON_MAP("\"properties\":[{\"name\":\"p\",\"type\":\"class\",\"value\":{\"hue\":7},"
                 "\"tilebake\":{\"members\":{\"hue\":{\"type\":\"color\"},\"gone\":{}}}}],"
                 "\"layers\":[{\"type\":\"imagelayer\",\"image\":\"a.png\",\"tilebake\":"
                 "{\"imagedata\":\"AQID\",\"xml\":[{\"markup\":\"</map>\"},{\"attribute\":\"a b\","
                 "\"value\":\"\"},{\"attribute\":\"name\",\"value\":\"\"},{\"in\":\"before\","
                 "\"markup\":\"<x/>\"},{\"in\":\"nowhere\",\"markup\":\"<x/>\"}]}},"
                 "{\"type\":\"group\",\"tilebake\":3}]"),
        &warnings);
    assert_int_equal(warnings.count, 9);
    assert_contains(written(document, XML, false),
                    "<property name=\"hue\" type=\"int\" value=\"7\"/></properties></property>"
                    "</properties><imagelayer><image source=\"a.png\"/></imagelayer><group/>");
    tbk_document_free(document);

    document =
        parse_text(XML_MAP("<group tilebake='{\"name\":1}'/><group tilebake='['/>"), &warnings);
    assert_int_equal(warnings.count, 2);
    assert_contains(written(document, XML, false), "<group/><group/>");
    tbk_document_free(document);
}

static void old_forms_mean_what_they_do_in_tiled(void **state)
{
    (void)state;
    const char *tileset =
        "<tileset name=\"t\" tilewidth=\"8\" tileheight=\"8\"><image source=\"a.png\" width=\"20\" "
        "height=\"24\"/><tile id=\"0\"><properties><property name=\"animation-delay0\" "
        "value=\"20\"/><property name=\"animation-frame0\" value=\"3\"/></properties></tile>"
        "<wangsets><wangset name=\"w\" tile=\"-1\"><wangcornercolor name=\"\" color=\"#ff0000\" "
        "tile=\"-1\" probability=\"1\"/><wangtile tileid=\"0\" wangid=\"0x20000010\"/></wangset>"
        "</wangsets></tileset>";
    check_resave(tileset);
    const char *json = converted(tileset, JSON);
    assert_contains(json, "\"columns\":2");
    assert_contains(json, "\"tilecount\":6");
    assert_contains(json, "\"animation\":[{\"duration\":200,\"tileid\":3}]");
    assert_contains(json, "\"wangid\":[0,1,0,0,0,0,0,2]");
    assert_contains(converted(json, XML), "wangid=\"0x20000010\"");

    const char *unsized = XML_MAP(
        "<tileset firstgid=\"1\" tilewidth=\"4\" tileheight=\"6\"><image "
        "source=\"a.png\"/></tileset>"
        "<tileset firstgid=\"9\"><tile id=\"0\"><image width=\"3\" height=\"5\" source=\"b.png\"/>"
        "</tile></tileset><objectgroup><object gid=\"1\"/><object gid=\"9\"/></objectgroup>");
    check_resave(unsized);
    assert_contains(converted(unsized, JSON), "\"gid\":1,\"height\":6");
    assert_contains(converted(unsized, JSON), "\"gid\":9,\"height\":5");

    assert_contains(converted(XML_MAP("<imagelayer x=\"3\" y=\"4\"/>"), JSON),
                    "\"offsetx\":3,\"offsety\":4");
    assert_contains(converted(JSON_MAP("\"layers\":[{\"type\":\"imagelayer\",\"x\":3}]"), XML),
                    "<imagelayer x=\"3\" offsetx=\"0\" offsety=\"0\"/>");
}

static void other_encodings_become_utf8(void **state)
{
    (void)state;
    assert_contains(
        converted("<?xml version='1.0' encoding='windows-1252'?><tileset name='\x80'/>", XML),
        "encoding=\"UTF-8\"?><tileset name=\"\xE2\x82\xAC\"/>");
    static const char utf16[] =
        "\xFF\xFE<\0t\0i\0l\0e\0s\0e\0t\0 \0n\0a\0m\0e\0=\0'\0\xE9\0'\0/\0>";
    tbk_error error;
    tbk_document *document = tbk_document_load_memory(utf16, sizeof utf16, NULL, NULL, &error);
    assert_ok(document, error);
    assert_string_equal(document->tileset->name, "\xC3\xA9");
    tbk_document_free(document);
}

static void new_fields_take_their_usual_place(void **state)
{
    (void)state;
    tbk_document *document = parse_text(XML_MAP("<group id=\"1\" opacity=\"0.5\"/>"), NULL);
    tbk_tileset *tileset = tbk_tileset_create(NULL, "t", 8, 8, NULL, NULL);
    tileset->offset_y = 3;
    document->map->layers.items[0]->name = "g";
    assert_non_null(tbk_map_add_tileset(document->map, tileset));
    assert_contains(written(document, XML, false),
                    "<tileset firstgid=\"1\" name=\"t\" tilewidth=\"8\" tileheight=\"8\" "
                    "tilecount=\"0\" columns=\"0\"><tileoffset x=\"0\" y=\"3\"/></tileset>"
                    "<group id=\"1\" name=\"g\" opacity=\"0.5\"/>");
    tbk_document_free(tileset->document);
    tbk_document_free(document);
}

static void compressed_bytes_are_reused_until_a_cell_changes(void **state)
{
    (void)state;
    const char *stored =
        "eAEBEADv/wEAAAACAAAAAwAAAAQAAAAAYAAL"; // level 0, which we would not choose
    char text[512];
    snprintf(text, sizeof text,
             XML_MAP("<layer><data encoding=\"base64\" compression=\"zlib\">%s</data></layer>"),
             stored);
    tbk_document *document = parse_text(text, NULL);
    assert_contains(written(document, JSON, false), stored);
    document->map->layers.items[0]->cells[3] = 9;
    tbk_document *again = parse_text(written(document, XML, false), NULL);
    assert_memory_equal(again->map->layers.items[0]->cells, ((uint32_t[]){1, 2, 3, 9}), 16);
    tbk_document_free(again);
    tbk_document_free(document);
}

static void level_zero_still_compresses(void **state)
{
    (void)state;
    tbk_document *document = parse_text(XML_MAP("<layer width='64' height='64'/>"), NULL);
    document->map->compression_level = 0;
    document->map->layers.items[0]->encoding = TBK_ENCODING_ZLIB;
    assert_in_range(strlen(written(document, XML, false)), 1, 1000);
    tbk_document_free(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xml_keeps_its_spelling),
        cmocka_unit_test(line_ends_and_marks_are_kept),
        cmocka_unit_test(json_keeps_its_spelling),
        cmocka_unit_test(old_json_stays_keyed),
        cmocka_unit_test(unknown_xml_survives),
        cmocka_unit_test(unknown_json_survives),
        cmocka_unit_test(values_of_unknown_meaning_are_passed_on),
        cmocka_unit_test(hints_keep_their_form),
        cmocka_unit_test(stale_hints_are_dropped_with_a_warning),
        cmocka_unit_test(old_forms_mean_what_they_do_in_tiled),
        cmocka_unit_test(level_zero_still_compresses),
        cmocka_unit_test(other_encodings_become_utf8),
        cmocka_unit_test(new_fields_take_their_usual_place),
        cmocka_unit_test(compressed_bytes_are_reused_until_a_cell_changes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
