// Building and changing maps through the public calls.
#include "support/documents.h"

#include <stdlib.h>

static void a_map_is_built_from_an_array(void **state)
{
    (void)state;
    tbk_error error;
    tbk_tileset *tiles = tbk_tileset_create(scratch_path("art/t.tsx"), "t", 8, 8, NULL, &error);
    tbk_map *map = tbk_map_create(scratch_path("m.tmx"), 2, 1, 8, 8, NULL, &error);
    assert_ok(tiles && map, error);
    assert_true(tbk_tileset_set_image(tiles, "t.png", 20, 16));
    tbk_tileset_put_tile(tiles, 3)->probability = 0.5;
    tbk_tileset_put_tile(tiles, 1)->class_name = "wall";
    assert_ptr_equal(tbk_tileset_put_tile(tiles, 3), tiles->tiles.items[1]);
    assert_int_equal(tbk_map_add_tileset(map, tiles)->first_gid, 1);

    tbk_layer *floor = tbk_map_add_cells(map, "floor", (uint32_t[]){1, 9});
    assert_true(tbk_map_set_cell(map, floor, 0, 0, 2 | TBK_FLIP_VERTICAL));
    assert_false(tbk_map_set_cell(map, floor, 2, 0, 1));
    assert_int_equal(tbk_map_next_gid(map), 10);
    tbk_layer *group = tbk_map_add_layer(map, NULL, TBK_LAYER_GROUP, "g");
    tbk_object *door = tbk_map_add_object(
        map, tbk_map_add_layer(map, group, TBK_LAYER_OBJECTS, "o"), "door", 1.5, 2);
    tbk_property_put_int(map->document, &door->properties, "key", 1);
    tbk_property_put_string(map->document, &door->properties, "key", "brass");
    tbk_property_put_bool(map->document, &door->properties, "open", true);
    tbk_property *list = tbk_property_put(map->document, &map->properties, "l", TBK_PROPERTY_LIST);
    tbk_property_put_float(map->document, &list->members, NULL, 0.25);

    assert_ok(tbk_map_save(map, scratch_path("out/m.tmx"), NULL, NULL, &error), error);
    assert_string_equal(
        read_text(scratch_path("out/m.tmx")),
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<map version=\"1.10\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"2\" "
        "height=\"1\" tilewidth=\"8\" tileheight=\"8\" infinite=\"0\" nextlayerid=\"4\" "
        "nextobjectid=\"2\">\n"
        " <properties>\n"
        "  <property name=\"l\" type=\"list\">\n"
        "   <item type=\"float\" value=\"0.25\"/>\n"
        "  </property>\n"
        " </properties>\n"
        " <tileset firstgid=\"1\" source=\"../art/t.tsx\"/>\n"
        " <layer id=\"1\" name=\"floor\" width=\"2\" height=\"1\">\n"
        "  <data encoding=\"csv\">\n1073741826,9\n</data>\n"
        " </layer>\n"
        " <group id=\"2\" name=\"g\">\n"
        "  <objectgroup id=\"3\" name=\"o\">\n"
        "   <object id=\"1\" name=\"door\" x=\"1.5\" y=\"2\">\n"
        "    <properties>\n"
        "     <property name=\"key\" value=\"brass\"/>\n"
        "     <property name=\"open\" type=\"bool\" value=\"true\"/>\n"
        "    </properties>\n"
        "   </object>\n"
        "  </objectgroup>\n"
        " </group>\n"
        "</map>\n");
    assert_string_equal(tbk_map_find_tile(map, floor->cells[0])->class_name, "wall");
    assert_false(tbk_map_save(map, scratch_path("m.tsx"), NULL, NULL, &error));
    assert_contains(error.message, "this is a map, and the name is that of a tileset");
    tbk_map_free(map);
    tbk_document_free(tiles->document);
}

static void sizes_are_checked(void **state)
{
    (void)state;
    tbk_error error;
    assert_null(tbk_map_create(NULL, 1, 1, 0, 8, NULL, &error));
    assert_int_equal(error.kind, TBK_ERROR_ARGUMENT);
    assert_null(tbk_map_create(NULL, 4, 3, 8, 8, &(tbk_options){.limits.cells = 11}, &error));
    assert_int_equal(error.kind, TBK_ERROR_LIMIT);
    assert_null(tbk_map_create(NULL, 0, INT32_MAX, 8, 8, NULL, &error));
    assert_contains(error.message, "a side of the map is longer than the limit");
}

static void new_ids_pass_those_of_an_old_file(void **state)
{
    (void)state;
    tbk_document *document =
        parse_text(XML_MAP("<objectgroup id='4'><object id='8'/></objectgroup>"), NULL);
    tbk_layer *layer = tbk_map_add_layer(document->map, NULL, TBK_LAYER_OBJECTS, NULL);
    assert_int_equal(layer->id, 5);
    assert_int_equal(tbk_map_add_object(document->map, layer, NULL, 0, 0)->id, 9);
    tbk_document_free(document);
}

static void an_infinite_layer_grows_by_chunks(void **state)
{
    (void)state;
    tbk_map *map = tbk_map_create(NULL, 2, 1, 8, 8, NULL, NULL);
    assert_non_null(map);
    map->infinite = true;
    tbk_layer *layer = tbk_map_add_cells(map, "l", (uint32_t[]){5, 6});
    assert_true(tbk_map_set_cell(map, layer, 99, 99, 0));
    assert_true(tbk_map_set_cell(map, layer, -1, -17, 7));
    assert_true(tbk_map_set_cell(map, layer, 3, 0, 8));
    assert_false(tbk_map_set_cell(map, layer, INT32_MAX, 0, 8));
    assert_int_equal(layer->chunks.count, 3);
    assert_int_equal(tbk_layer_cell(layer, 1, 0), 6);
    assert_int_equal(tbk_layer_cell(layer, -1, -17), 7);
    assert_int_equal(tbk_layer_cell(layer, 50, 0), 0);
    tbk_rect bounds = tbk_map_bounds(map);
    assert_memory_equal(&bounds, (&(tbk_rect){-16, -32, 32, 48}), sizeof bounds);
    tbk_map_free(map);
}

static void a_layer_without_columns_has_no_rows(void **state)
{
    (void)state;
    tbk_document *document = parse_text(XML_MAP("<layer width='0' height='999999999'/>"), NULL);
    assert_int_equal(tbk_layer_block(document->map->layers.items[0], 0).height, 0);
    tbk_document_free(document);
}

static void lists_keep_their_elements_in_place(void **state)
{
    (void)state;
    tbk_map *map = tbk_map_create(NULL, 0, 0, 8, 8, NULL, NULL);
    assert_non_null(map);
    tbk_layer *first = tbk_map_add_layer(map, NULL, TBK_LAYER_GROUP, "first");
    for (uint32_t i = 0; i < 40; i++) {
        tbk_layer *layer = tbk_element_create(map->document, TBK_ELEMENT_LAYER);
        layer->id = 100 + i;
        assert_true(tbk_list_insert(map->document, &map->layers, 0, layer));
    }
    tbk_list_remove(&map->layers, 1);
    assert_false(tbk_list_insert(map->document, &map->layers, 99, first));
    assert_int_equal(map->layers.count, 40);
    assert_int_equal(map->layers.items[1]->id, 137);
    assert_ptr_equal(tbk_map_find_layer(map, "first"), first);
    assert_null(tbk_map_find_layer(map, "none"));
    tbk_map_free(map);
}

static bool add_one(void *user, uint32_t *gids, size_t count, tbk_node *owner)
{
    (void)user;
    (void)owner;
    for (size_t i = 0; i < count; i++) {
        gids[i] += gids[i] != 0;
    }
    return true;
}

static void visitors_reach_every_gid_and_path(void **state)
{
    (void)state;
    tbk_document *document = parse_text(
        XML_MAP("<editorsettings><export target='x.lua'/></editorsettings><group><layer><data "
                "encoding='csv'>0,1,2,3</data></layer><imagelayer><image source='https://a/b.png'/>"
                "</imagelayer><objectgroup><object gid='4'><properties><property name='l' "
                "type='list'><item type='file' value='a\\b.txt'/><item type='file' value=''/>"
                "<item type='file' "
                "value='/abs'/></property></properties></object></objectgroup></group>"),
        NULL);
    assert_true(tbk_each_gids(&document->map->node, add_one, NULL));
    assert_true(tbk_document_move(document, scratch_path("deep/er/m.tmx")));
    const char *xml = written(document, TBK_SYNTAX_XML, false);
    assert_contains(xml, "target=\"../../x.lua\"");
    assert_contains(xml, ">0,2,3,4<");
    assert_contains(xml, "\"https://a/b.png\"");
    assert_contains(xml, "gid=\"5\"");
    assert_contains(xml, "value=\"../../a/b.txt\"/><item type=\"file\" value=\"\"/><item "
                         "type=\"file\" value=\"/abs\"/>");
    tbk_document_free(document);
}

static void properties_are_equal_in_any_order(void **state)
{
    (void)state;
    static const char *const texts[] = {
        XML_MAP("<properties><property name='a'/><property name='b' value='1'/></properties>"),
        XML_MAP("<properties><property name='b' value='1'/><property name='a'/></properties>"),
        XML_MAP("<properties><property name='b' value='2'/><property name='a'/></properties>"),
        XML_MAP(
            "<properties><property name='a'/><property name='b' value='1' x=''/></properties>")};
    tbk_document *first = parse_text(texts[0], NULL);
    for (size_t i = 1; i < 4; i++) {
        tbk_document *other = parse_text(texts[i], NULL);
        assert_int_equal(tbk_element_equal(&first->map->node, &other->map->node), i == 1);
        tbk_document_free(other);
    }
    tbk_document_free(first);
}

static void *count_blocks(void *user, void *block, size_t size)
{
    *(int *)user += (block == NULL) - (size == 0);
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

static void an_allocator_gets_every_block_back(void **state)
{
    (void)state;
    int blocks = 0;
    tbk_error error;
    tbk_options options = {.allocator = {count_blocks, &blocks}};
    tbk_map *map =
        tbk_map_load(source_path("tests/cases/23-template-firstgid/map.tmx"), &options, &error);
    assert_ok(map && tbk_map_save(map, scratch_path("a.tmj"), NULL, &options, &error), error);
    assert_true(blocks > 0);
    tbk_map_free(map);
    assert_int_equal(blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_map_is_built_from_an_array),
                                       cmocka_unit_test(sizes_are_checked),
                                       cmocka_unit_test(new_ids_pass_those_of_an_old_file),
                                       cmocka_unit_test(an_infinite_layer_grows_by_chunks),
                                       cmocka_unit_test(a_layer_without_columns_has_no_rows),
                                       cmocka_unit_test(lists_keep_their_elements_in_place),
                                       cmocka_unit_test(visitors_reach_every_gid_and_path),
                                       cmocka_unit_test(properties_are_equal_in_any_order),
                                       cmocka_unit_test(an_allocator_gets_every_block_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
