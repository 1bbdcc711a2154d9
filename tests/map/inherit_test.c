// What an object inherits. As in Tiled, its own value beats its template's, that its tile's, and
// that its class's.
#include "support/documents.h"

#define SAYS(name, value) "<property name='" name "' value='" value "'/>"
#define MEMBER(name) "{\"name\":\"" name "\",\"type\":\"string\",\"value\":\"class\"}"
#define LOCK "{\"name\":\"lock\",\"type\":\"class\",\"propertyType\":\"Lock\",\"value\":{}}"
#define CLASS(name, members) "{\"type\":\"class\",\"name\":\"" name "\",\"members\":[" members "]}"
#define DOOR CLASS("Door", MEMBER("a") "," MEMBER("b") "," MEMBER("c") "," MEMBER("d") "," LOCK)
#define PROJECT(lock_members) "{\"propertyTypes\":[" DOOR "," CLASS("Lock", lock_members) "]}"

static tbk_project *project_of(const char *text)
{
    tbk_error error;
    tbk_project *project = tbk_project_load(write_text("game.tiled-project", text), NULL, &error);
    assert_ok(project, error);
    return project;
}

static tbk_document *map_with_a_door(void)
{
    write_text("t.tsx", "<tileset tilecount='1'><tile id='0' type='Door'><properties>" //
               SAYS("a", "tile") SAYS("b", "tile") SAYS("c", "tile")                   //
               "</properties></tile></tileset>");
    write_text("door.tx", "<template><tileset firstgid='1' source='t.tsx'/><object gid='1'>"
                          "<properties>" SAYS("a", "template") SAYS("b", "template") //
               "</properties></object></template>");
    return parse_text(XML_MAP("<tileset firstgid='5' source='t.tsx'/><objectgroup>"
                              "<object template='door.tx'><properties>" SAYS("a", "own") //
                              "</properties></object><object/></objectgroup>"),
                      NULL);
}

static void check_values(const tbk_map *map, const tbk_project *project)
{
    static const char *const values[] = {"own", "template", "tile", "class"};
    tbk_object **objects = map->layers.items[0]->objects.items;
    assert_string_equal(tbk_object_class(map, objects[0]), "Door");
    for (int i = 0; i < 4; i++) {
        const char name[] = {(char)('a' + i), '\0'};
        assert_string_equal(tbk_object_property(map, objects[0], project, name)->string, values[i]);
        assert_null(tbk_object_property(map, objects[1], project, name));
    }
}

static void the_nearest_value_counts(void **state)
{
    (void)state;
    tbk_project *project = project_of(PROJECT(MEMBER("key")));
    tbk_document *document = map_with_a_door();
    check_values(document->map, project);
    tbk_document_free(document);
    tbk_project_free(project);
}

static void resolving_and_detaching_write_the_same_values(void **state)
{
    (void)state;
    tbk_error error;
    tbk_project *project = project_of(PROJECT(MEMBER("key")));
    tbk_document *document = map_with_a_door();
    const tbk_object *door = document->map->layers.items[0]->objects.items[0];
    assert_ok(tbk_map_resolve_types(document->map, project, &error), error);
    check_values(document->map, NULL);
    assert_null(tbk_property_find(&door->properties, "b"));
    const tbk_properties *lock = &tbk_property_find(&door->properties, "lock")->members;
    assert_string_equal(tbk_property_find(lock, "key")->string, "class");

    assert_ok(tbk_map_detach_templates(document->map, &error), error);
    check_values(document->map, NULL);
    assert_int_equal(door->properties.count, 5);
    assert_int_equal(door->gid, 5);
    tbk_document_free(document);
    tbk_project_free(project);
}

static void a_class_that_contains_itself_is_refused(void **state)
{
    (void)state;
    tbk_error error;
    tbk_project *project = project_of(PROJECT(LOCK));
    tbk_document *document = map_with_a_door();
    assert_false(tbk_map_resolve_types(document->map, project, &error));
    assert_int_equal(error.kind, TBK_ERROR_LIMIT);
    assert_contains(error.message, "a class contains itself");
    tbk_document_free(document);
    tbk_project_free(project);
}

static void too_much_to_copy_is_refused_before_any_change(void **state)
{
    (void)state;
    tbk_error error;
    tbk_document *document = map_with_a_door();
    tbk_document *copy = tbk_document_copy(document, &(tbk_options){.limits.file_size = 100}, NULL);
    assert_non_null(copy);
    assert_false(tbk_map_resolve_types(copy->map, NULL, &error));
    assert_contains(error.message, "from tiles and classes come to more than the limit of 100");
    assert_false(tbk_map_detach_templates(copy->map, &error));
    assert_contains(error.message, "from templates come to more than the limit of 100");
    assert_false(tbk_map_embed_tilesets(copy->map, &error));
    assert_contains(error.message, "to embed come to more than the limit of 100");
    assert_int_equal(error.kind, TBK_ERROR_LIMIT);
    assert_true(tbk_element_equal(&copy->map->node, &document->map->node));
    tbk_document_free(copy);
    tbk_document_free(document);
}

static void a_missing_file_is_named(void **state)
{
    (void)state;
    static const char *const texts[] = {
        XML_MAP("<tileset firstgid='1' source='gone.tsx'/>"),
        XML_MAP("<objectgroup><object template='gone.tx'/></objectgroup>")};
    for (size_t i = 0; i < 2; i++) {
        tbk_error error;
        tbk_document *document = parse_text(texts[i], NULL);
        assert_false(tbk_map_resolve_types(document->map, NULL, &error));
        assert_int_equal(error.kind, TBK_ERROR_NOT_FOUND);
        assert_contains(error.message, "gone.t");
        tbk_document_free(document);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_value_counts),
        cmocka_unit_test(resolving_and_detaching_write_the_same_values),
        cmocka_unit_test(a_class_that_contains_itself_is_refused),
        cmocka_unit_test(too_much_to_copy_is_refused_before_any_change),
        cmocka_unit_test(a_missing_file_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
