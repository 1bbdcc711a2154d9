// Tilesets, templates and projects: finding them, inheriting from them, and doing without them.
#include "support/documents.h"

#include <string.h>

#define XML TBK_SYNTAX_XML
#define OBJECTS(content) "<objectgroup>" content "</objectgroup>"

static int write_files(void **state)
{
    (void)state;
    write_text("art/props.tsj",
               "{\"type\":\"tileset\",\"version\":\"1.10\",\"name\":\"props\",\"tilewidth\":8,"
               "\"tileheight\":8,\"tilecount\":4,\"image\":\"props.png\",\"tiles\":[{\"id\":1,"
               "\"type\":\"Lamp\",\"properties\":[{\"name\":\"sound\",\"type\":\"file\",\"value\":"
               "\"hum.ogg\"},{\"name\":\"watts\",\"type\":\"int\",\"value\":40}]}]}");
    write_text("kinds/lamp.tx",
               "<template><tileset firstgid='1' source='../art/props.tsj'/><object name='lamp' "
               "gid='2147483650' width='8' height='8' rotation='90' visible='0'><properties>"
               "<property name='watts' type='int' value='60'/><property name='script' type='file' "
               "value='lamp.lua'/></properties></object></template>");
    write_text("kinds/sign.tj",
               "{\"object\":{\"type\":\"Sign\",\"text\":{\"text\":\"hi\",\"bold\":true}}}");
    write_text("kinds/orphan.tx",
               "<template>\n<tileset firstgid='1' source='gone.tsx'/><object gid='1'/></template>");
    write_text(
        "game.tiled-project",
        "{\"propertyTypes\":[{\"name\":\"Lamp\",\"type\":\"class\",\"members\":["
        "{\"name\":\"watts\",\"type\":\"int\",\"value\":1},"
        "{\"name\":\"glow\",\"type\":\"class\",\"propertyType\":\"Glow\",\"value\":{\"size\":2}}]},"
        "{\"name\":\"Glow\",\"type\":\"class\",\"members\":["
        "{\"name\":\"size\",\"type\":\"float\",\"value\":1},"
        "{\"name\":\"mask\",\"type\":\"file\",\"value\":\"art/mask.png\"},"
        "{\"name\":\"hue\",\"type\":\"color\",\"value\":\"#ffffffff\"}]},"
        "{\"name\":\"Loop\",\"type\":\"class\",\"members\":["
        "{\"name\":\"again\",\"type\":\"class\",\"propertyType\":\"Loop\",\"value\":{}}]},"
        "{\"name\":\"Mood\",\"type\":\"enum\",\"values\":[\"calm\"]}]}");
    return 0;
}

static tbk_object *object_at(const tbk_document *document, size_t index)
{
    return document->map->layers.items[0]->objects.items[index];
}

static void an_instance_holds_the_values_in_effect(void **state)
{
    (void)state;
    const char *text = XML_MAP("<tileset firstgid=\"7\" source=\"art/props.tsj\"/>" OBJECTS(
        "<object template=\"kinds/lamp.tx\" x=\"1\" y=\"2\"/>"
        "<object template=\"kinds/lamp.tx\" gid=\"7\" rotation=\"0\" visible=\"1\"/>"
        "<object template=\"kinds/sign.tj\"/>"
        "<object template=\"kinds/sign.tj\"><text>bye</text></object>"));
    tbk_document *document = parse_text(text, NULL);
    const tbk_object *lamp = object_at(document, 0);
    assert_string_equal(lamp->name, "lamp");
    assert_int_equal(lamp->gid, TBK_FLIP_HORIZONTAL | 8);
    assert_false(lamp->visible);
    assert_false(tbk_element_states(&lamp->node, "visible"));
    assert_true(tbk_element_states(&object_at(document, 1)->node, "visible"));
    assert_string_equal(tbk_object_class(document->map, lamp), "Lamp");
    assert_int_equal(tbk_object_property(document->map, lamp, NULL, "watts")->integer, 60);
    assert_string_equal(tbk_object_property(document->map, lamp, NULL, "sound")->string, "hum.ogg");
    assert_true(object_at(document, 2)->text.bold);
    assert_false(object_at(document, 3)->text.bold);

    assert_string_equal(written(document, XML, false), text);
    const char *json = written(document, TBK_SYNTAX_JSON, false);
    assert_contains(json, "[{\"template\":\"kinds/lamp.tx\",\"x\":1,\"y\":2},{\"gid\":7,"
                          "\"rotation\":0,\"template\":\"kinds/lamp.tx\",\"visible\":true,");
    tbk_document_free(document);
}

static void assigning_makes_an_override(void **state)
{
    (void)state;
    tbk_document *document =
        parse_text(XML_MAP(OBJECTS("<object template='kinds/lamp.tx' name='' width='3'/><object "
                                   "template='kinds/sign.tj'/>")),
                   NULL);
    assert_real_equal(object_at(document, 0)->width, 8);
    object_at(document, 0)->width = 9;
    object_at(document, 0)->rotation = 0;
    object_at(document, 1)->text.content = "yo";
    assert_contains(written(document, XML, false),
                    "<object template=\"kinds/lamp.tx\" width=\"9\" height=\"8\" rotation=\"0\"/>"
                    "<object template=\"kinds/sign.tj\"><text bold=\"1\">yo</text></object>");
    tbk_document_free(document);
}

static void a_template_implies_its_tileset_until_the_map_uses_it(void **state)
{
    (void)state;
    const char *text = XML_MAP(OBJECTS("<object template=\"kinds/lamp.tx\"/><object gid=\"30\"/>"));
    tbk_document *document = parse_text(text, NULL);
    assert_int_equal(object_at(document, 0)->gid, TBK_FLIP_HORIZONTAL | 32);
    assert_true(document->map->tilesets.items[0]->implied);
    assert_string_equal(written(document, XML, false), text);
    object_at(document, 1)->gid = 31;
    assert_contains(written(document, XML, false),
                    "<tileset firstgid=\"31\" source=\"art/props.tsj\"/>");
    tbk_document_free(document);
}

static void detaching_and_embedding_rewrite_paths(void **state)
{
    (void)state;
    tbk_error error;
    tbk_document *document =
        parse_text(XML_MAP(OBJECTS("<object template='kinds/lamp.tx'/>")), NULL);
    assert_ok(tbk_map_detach_templates(document->map, &error), error);
    assert_ok(tbk_map_embed_tilesets(document->map, &error), error);
    const char *xml = written(document, XML, false);
    assert_contains(xml, "<tileset firstgid=\"1\" name=\"props\" tilewidth=\"8\" tileheight=\"8\" "
                         "tilecount=\"4\"><image source=\"art/props.png\"/>");
    assert_contains(xml, "value=\"art/hum.ogg\"");
    assert_contains(xml, "<object name=\"lamp\" gid=\"2147483650\" x=\"0\" y=\"0\" width=\"8\" "
                         "height=\"8\" rotation=\"90\" visible=\"0\"><properties><property "
                         "name=\"script\" type=\"file\" value=\"kinds/lamp.lua\"/>");
    assert_contains(written(document, TBK_SYNTAX_JSON, false),
                    "[{\"firstgid\":1,\"name\":\"props\",");
    tbk_document_free(document);
}

static void a_missing_file_stops_only_what_needs_it(void **state)
{
    (void)state;
    const char *text = XML_MAP("\n<tileset firstgid=\"5\" source=\"none.tsx\"/>" OBJECTS(
        "<object template=\"none.tx\" visible=\"1\"/><object template=\"none.tx\" gid=\"6\"/>"));
    tbk_error error;
    assert_null(tbk_map_load(write_text("needy.tmx", text), NULL, &error));
    assert_int_equal(error.kind, TBK_ERROR_NOT_FOUND);
    assert_int_equal(error.line, 2);
    assert_contains(error.message, "none.tsx: cannot open the file");

    warning_log warnings;
    tbk_document *document = parse_text(text, &warnings);
    assert_int_equal(warnings.count, 2);
    assert_contains(written(document, TBK_SYNTAX_JSON, false),
                    "\"template\":\"none.tx\",\"visible\":true");
    assert_false(tbk_map_embed_tilesets(document->map, &error));
    assert_contains(error.message, "none.tsx");
    assert_false(tbk_map_detach_templates(document->map, &error));
    assert_contains(error.message, "none.tx");
    tbk_document_free(document);

    const char *path =
        write_text("indirect.tmx", XML_MAP(OBJECTS("<object template='kinds/orphan.tx'/>")));
    assert_null(tbk_map_load(path, NULL, &error));
    assert_contains(error.file, "orphan.tx");
    path = write_text("itself.tmx", XML_MAP("<tileset firstgid='1' source='itself.tmx'/>"));
    assert_null(tbk_map_load(path, NULL, &error));
    assert_contains(error.message, "this is a map, and what is needed is a tileset");

    tbk_map *map = tbk_map_load(path, &(tbk_options){.references = TBK_REFERENCES_SKIPPED}, &error);
    assert_ok(map, error);
    assert_false(tbk_document_require_references(map->document, &error));
    tbk_map_free(map);
}

static void a_project_types_members_and_gives_defaults(void **state)
{
    (void)state;
    tbk_error error;
    tbk_project *project = tbk_project_load(scratch_path("game.tiled-project"), NULL, &error);
    assert_ok(project, error);
    tbk_options options = {.project = project};
    const char *path = write_text(
        "maps/a.tmj",
        JSON_MAP(
            "\"properties\":[{\"name\":\"g\",\"type\":\"class\",\"value\":{\"hue\":\"#ff102030\","
            "\"mask\":\"m.png\"},\"propertytype\":\"Glow\"}],\"tilesets\":[{\"firstgid\":1,"
            "\"source\":\"../art/"
            "props.tsj\"}],\"layers\":[{\"type\":\"objectgroup\",\"objects\":[{\"gid\":2}]}]"));
    tbk_map *map = tbk_map_load(path, &options, &error);
    assert_ok(map, error);
    assert_ok(tbk_map_save(map, scratch_path("b.tmj"), &(tbk_save_options){.minify = true},
                           &options, &error),
              error);
    assert_contains(read_text(scratch_path("b.tmj")),
                    "{\"hue\":\"#ff102030\",\"mask\":\"maps/m.png\"},\"propertytype\":\"Glow\"}]");

    assert_ok(tbk_map_resolve_types(map, project, &error), error);
    assert_contains(written(map->document, XML, false),
                    "<object type=\"Lamp\" gid=\"2\" x=\"0\" y=\"0\"><properties>"
                    "<property name=\"glow\" type=\"class\" propertytype=\"Glow\"><properties>"
                    "<property name=\"hue\" type=\"color\" value=\"#ffffffff\"/>"
                    "<property name=\"mask\" type=\"file\" value=\"../art/mask.png\"/>"
                    "<property name=\"size\" type=\"float\" value=\"2\"/></properties></property>"
                    "<property name=\"sound\" type=\"file\" value=\"../art/hum.ogg\"/>"
                    "<property name=\"watts\" type=\"int\" value=\"40\"/>");
    map->class_name = "Loop";
    assert_false(tbk_map_resolve_types(map, project, &error));
    assert_int_equal(error.kind, TBK_ERROR_LIMIT);
    tbk_map_free(map);
    tbk_project_free(project);

    assert_null(tbk_project_load(path, NULL, &error));
    assert_contains(error.message, "not a Tiled project");
}

static bool open_from_archive(void *user, const char *path, tbk_file_kind kind, tbk_bytes *bytes)
{
    const char *text = kind == TBK_FILE_MAP ? XML_MAP("<tileset firstgid='1' source='../t.tsx'/>")
                                            : "<tileset name='packed'/>";
    *bytes = (tbk_bytes){(const uint8_t *)text, strlen(text)};
    ++*(int *)user;
    return kind == TBK_FILE_MAP || strcmp(path, "pak/t.tsx") == 0;
}

static void close_from_archive(void *user, tbk_bytes bytes)
{
    (void)bytes;
    *(int *)user += 100;
}

static void maps_share_files_from_an_archive(void **state)
{
    (void)state;
    int calls = 0;
    tbk_error error;
    tbk_options options = {.files = {open_from_archive, close_from_archive, &calls},
                           .assets = tbk_assets_create(NULL, NULL)};
    tbk_map *a = tbk_map_load("pak/one/a.tmx", &options, &error);
    tbk_map *b = tbk_map_load("pak/two/b.tmx", &options, &error);
    assert_ok(a && b, error);
    assert_string_equal(a->tilesets.items[0]->tileset->name, "packed");
    assert_ptr_equal(a->tilesets.items[0]->tileset, b->tilesets.items[0]->tileset);
    assert_int_equal(calls, 303);
    assert_null(tbk_map_load("elsewhere/x/c.tmx", &options, &error));
    assert_int_equal(error.kind, TBK_ERROR_NOT_FOUND);
    tbk_map_free(a);
    tbk_map_free(b);
    tbk_assets_free(options.assets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_holds_the_values_in_effect),
        cmocka_unit_test(assigning_makes_an_override),
        cmocka_unit_test(a_template_implies_its_tileset_until_the_map_uses_it),
        cmocka_unit_test(detaching_and_embedding_rewrite_paths),
        cmocka_unit_test(a_missing_file_stops_only_what_needs_it),
        cmocka_unit_test(a_project_types_members_and_gives_defaults),
        cmocka_unit_test(maps_share_files_from_an_archive)};
    return cmocka_run_group_tests(tests, write_files, NULL);
}
