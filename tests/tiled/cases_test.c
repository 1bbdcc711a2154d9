// The values in tests/cases/*/expect.md that concern reading and writing maps.
#include "support/documents.h"

#include <string.h>

static void check_cells(const tbk_map *map, int32_t width, int32_t height, const uint32_t *gids)
{
    const tbk_layer *layer = map->layers.items[0];
    assert_int_equal(map->width, width);
    assert_int_equal(map->height, height);
    assert_memory_equal(layer->cells, gids, (size_t)(width * height) * sizeof *gids);
}

// Checks the case as it is, as JSON, and as XML again.
static void check_case(const char *path, void (*check)(tbk_map *map))
{
    const char *steps[] = {source_path(path), scratch_path("case/map.tmj"),
                           scratch_path("again/map.tmx"), NULL};
    for (size_t i = 0; steps[i]; i++) {
        tbk_error error;
        tbk_map *map = tbk_map_load(steps[i], NULL, &error);
        assert_ok(map, error);
        assert_ok(!steps[i + 1] || tbk_map_save(map, steps[i + 1], NULL, NULL, &error), error);
        check(map);
        tbk_map_free(map);
    }
}

#define CASE(name, path)                                                                           \
    static void check_##name(tbk_map *map);                                                        \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        check_case("tests/cases/" path, check_##name);                                             \
    }                                                                                              \
    static void check_##name(tbk_map *map)

CASE(decimals, "01-locale-decimals/map.tmx")
{
    const tbk_layer *floor = tbk_map_find_layer(map, "floor");
    assert_real_equal(floor->opacity, 0.75);
    assert_real_equal(floor->offset_x, 1.5);
    assert_real_equal(floor->offset_y, -2.25);
    const tbk_object *object = tbk_map_find_layer(map, "things")->objects.items[0];
    assert_real_equal(object->x, 3.125);
    assert_real_equal(object->y, 6.5);
    assert_real_equal(object->width, 2.75);
    assert_real_equal(object->height, 1.25);
    assert_real_equal(object->rotation, 22.5);
}

CASE(flipped_object_gids, "03-flipped-object-gid/map.tmx")
{
    assert_int_equal(map->layers.items[0]->objects.items[0]->gid, 2147483650U);
    assert_int_equal(map->layers.items[0]->objects.items[1]->gid, 3221225475U);
}

CASE(eight_flips, "04-eight-flips/map.tmx")
{
    for (uint32_t i = 0; i < 8; i++) {
        assert_int_equal(tbk_layer_cell(map->layers.items[0], (int32_t)i, 0), i << 29 | 1);
    }
}

CASE(hex_rotation_bit, "06-hex-rotation-bit/map.tmx")
{
    check_cells(map, 2, 2, (uint32_t[]){268435458, 536870915, 2415919105, 4});
    assert_int_equal(map->layers.items[0]->cells[2] & ~TBK_GID_FLAGS, 1);
    assert_ptr_equal(tbk_map_find_tileset(map, 268435458), map->tilesets.items[0]);
}

CASE(multiline_property, "08-multiline-property/map.tmx")
{
    assert_string_equal(tbk_property_find(&map->properties, "note")->string,
                        "  north gate\n\nkey & lamp <3\n");
    assert_string_equal(tbk_property_find(&map->properties, "blank")->string, "");
    assert_string_equal(tbk_property_find(&map->properties, "pair")->string, "a\nb");
}

CASE(backslash_path, "10-backslash-path/map.tmx")
{
    assert_int_equal(map->tilesets.items[0]->tileset->tile_count, 4);
}

CASE(byte_order_mark, "11-bom-json/map.tmj")
{
    assert_string_equal(map->layers.items[0]->name, "for\xC3\xAAt");
    check_cells(map, 2, 2, (uint32_t[]){4, 3, 2, 1});
}

CASE(doctype, "12-doctype/map.tmx")
{
    check_cells(map, 2, 2, (uint32_t[]){2, 0, 0, 3});
}

CASE(template_first_gid, "23-template-firstgid/map.tmx")
{
    tbk_error error;
    assert_ok(tbk_map_detach_templates(map, &error), error);
    assert_contains(written(map->document, TBK_SYNTAX_XML, false),
                    "<object id=\"1\" name=\"lamp\" gid=\"6\" x=\"0\" y=\"4\" width=\"4\" "
                    "height=\"4\"/>");
}

CASE(collection_id_gaps, "25-collection-id-gaps/map.tmx")
{
    check_cells(map, 3, 1, (uint32_t[]){4, 10, 11});
    assert_int_equal(tbk_map_find_tile(map, 4)->id, 3);
    assert_int_equal(tbk_map_find_tile(map, 10)->id, 9);
    assert_int_equal(tbk_map_find_tileset(map, 10)->tileset->tile_count, 2);
    assert_string_equal(tbk_map_find_tileset(map, 11)->tileset->name, "tiles");
}

CASE(class_attribute, "27-class-attribute/map.tmx")
{
    const char *json = written(map->document, TBK_SYNTAX_JSON, false);
    assert_contains(json, "\"id\":1,\"name\":\"\",\"rotation\":0,\"type\":\"portal\"");
    assert_contains(json, "\"id\":2,\"name\":\"\",\"rotation\":0,\"type\":\"spawn\"");
}

CASE(class_member_types, "28-class-member-types/map.tmx")
{
    assert_contains(written(map->document, TBK_SYNTAX_JSON, false),
                    "\"propertytype\":\"Glow\",\"type\":\"class\","
                    "\"value\":{\"hue\":\"#102030\",\"power\":2,\"steps\":3}");
    assert_contains(written(map->document, TBK_SYNTAX_XML, false),
                    "<property name=\"hue\" type=\"color\" value=\"#ff102030\"/>"
                    "<property name=\"power\" type=\"float\" value=\"2\"/>"
                    "<property name=\"steps\" type=\"int\" value=\"3\"/>");
}

static void check_csv(const char *path, const char *sheet, const uint32_t *gids)
{
    tbk_error error;
    tbk_csv_context csv = {source_path(sheet), 4, 4};
    tbk_document *document = tbk_open(source_path(path), &csv, NULL, &error);
    assert_ok(document, error);
    check_cells(document->map, 3, 2, gids);
    assert_int_equal(document->map->tilesets.items[0]->first_gid, 1);
    tbk_document_free(document);
}

static void csv_cases(void **state)
{
    (void)state;
    check_csv("tests/cases/21-csv-signed-flips/map.csv",
              "tests/cases/21-csv-signed-flips/tiles.png",
              (uint32_t[]){1, 0, 2147483650, 1073741827, 2684354564, 2147483649});
    check_csv("tests/cases/22-csv-trailing-commas/map.csv",
              "tests/cases/22-csv-trailing-commas/tiles.png", (uint32_t[]){1, 2, 3, 4, 0, 1});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decimals),           cmocka_unit_test(flipped_object_gids),
        cmocka_unit_test(eight_flips),        cmocka_unit_test(hex_rotation_bit),
        cmocka_unit_test(multiline_property), cmocka_unit_test(backslash_path),
        cmocka_unit_test(byte_order_mark),    cmocka_unit_test(doctype),
        cmocka_unit_test(template_first_gid), cmocka_unit_test(collection_id_gaps),
        cmocka_unit_test(class_attribute),    cmocka_unit_test(class_member_types),
        cmocka_unit_test(csv_cases)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
