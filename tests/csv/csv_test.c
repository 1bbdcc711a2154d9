// CSV as people save it, and the way back into a map.
#include "support/documents.h"

#include "base/error.h"

#include <stdio.h>

static void every_way_of_saving_gives_the_same_cells(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "0,1,2\n3,-1,0\n",
        "\uFEFF0,1,2\r\n3,-1,0",
        "0,1,2\r3,-1,0\r",
        "0;1;2;\n3;-1;0;\n",
        "0\t1\t2\n3\t-1\t0\n",
        "  0   1  2\n  3  -1  0 \n",
        "0 ,\t1, 2\xC2\xA0\n3, \u22121, +0\n",
        "\"0\",\"1\",\"2\"\n\"3\",\"-1\",\"0\"\n",
        "\n,,,\n0,1,2,,\n \n3,-1,0,,\n\"\",\"\"\n\x1A",
        "0.000000000000000000e+00 1E+00 2e0\n3.000000000000000000e+00 -1.0e+00 0\n",
        "# 1\n0,1,2\n3,-1,0\n",
        "\u5730\u56F3\n0,1,2\n3,-1,0\n",
        "Level 1\n0,1,2\n3,-1,0\n",
        "\"Cave, 2nd floor\",,\n\nsep=,\n0,1,2\n3,-1,0\n",
        "a,b,c\n0.0,1.00,2\n3,-1.0,0\n"};
    for (size_t i = 0; i < TBKI_COUNT(texts); i++) {
        tbk_error error;
        tbk_map *map = tbk_csv_load(write_text("grid.csv", texts[i]), NULL, NULL, &error);
        assert_ok(map, error);
        assert_int_equal(map->width, 3);
        assert_int_equal(map->height, 2);
        assert_memory_equal(map->layers.items[0]->cells, ((uint32_t[]){1, 2, 3, 4, 0, 1}), 24);
        assert_int_equal(map->tilesets.items[0]->tileset->tile_count, 4);
        tbk_map_free(map);
    }
}

static void faults_are_named_by_row_and_column(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"1,2\n\n3\n", ":3:2: e: row 3 has 1 cells, and the rows before it have 2"},
        {"1,2\n3,4,5\n", ":2:3: e: row 2 has 3 cells"},
        {"1,2\n3,x\n", ":2:2: e: row 2, column 2: \"x\" is not a tile number"},
        {"x,2\n3,4\n", ":1:1: e: row 1, column 1: \"x\""},
        {"1,,2\n", ":1:2: e: row 1, column 2 is empty"},
        {"1,5;2\n", "\"1,5\" is not"},
        {"\"1,234\",2\n", "column 1: \"\"1,234\"\" is not"},
        {"1.000,2\n", "\"1.000\" is not"},
        {"1.07E+09\n", "\"1.07E+09\" is not"},
        {"1,-2\n", "\"-2\" is not"},
        {"1,4294967296\n", "column 2"},
        {"1,268435455\n", ":1:2: e: tile 268435455 is past the highest"},
        {"\"1,2\n", "column 1"},
        {"1,42949672960000\n", "column 2"},
        {"1,-2147483649\n", "column 2"},
        {"1,5.000000000000000000e+09\n", "column 2"},
        {"1,1.5e0\n", "\"1.5e0\" is not"},
        {"grass\n", "\"grass\" is not"},
        {"\n", "there are no tile numbers"}};
    for (size_t i = 0; i < TBKI_COUNT(cases); i++) {
        tbk_error error;
        char text[512];
        assert_null(tbk_csv_load(write_text("bad.csv", cases[i][0]), NULL, NULL, &error));
        assert_contains(tbk_error_format(&error, "e", text, sizeof text), cases[i][1]);
    }
}

#define TILESETS                                                                                   \
    "<tileset firstgid='1' name='grass' tilecount='4'/><tileset firstgid='11' name='rock' "        \
    "tilecount='8'/>"
#define LAYER(name, cells) "<layer name='" name "'><data encoding='csv'>" cells "</data></layer>"

static void export_csv(const tbk_map *map, const char *name, warning_log *warnings)
{
    tbk_error error;
    tbk_options options = {.listener = collect_warnings(warnings)};
    tbk_outputs *outputs = tbk_outputs_in_folder(scratch_path("."), NULL, &error);
    assert_ok(outputs && tbk_outputs_add_csv(outputs, name, map, &options, &error) &&
                  tbk_outputs_commit(outputs, &error),
              error);
    tbk_outputs_free(outputs);
}

static void each_layer_gets_a_file_and_goes_back(void **state)
{
    (void)state;
    tbk_document *document = parse_text(
        XML_MAP(TILESETS LAYER("a/b", "1,2,3,4") "<group name='g'>" LAYER("A", "11,0,0,2147483660")
                    LAYER("a", "0,0,0,0") "</group><objectgroup><object/></objectgroup>"),
        NULL);
    tbk_map *map = document->map;
    warning_log warnings;
    export_csv(map, "m.csv", &warnings);
    assert_contains(warnings.text, "leaves out objects (1)");
    assert_string_equal(read_text(scratch_path("m_a_b.csv")), "0,1\n2,3\n");
    assert_string_equal(read_text(scratch_path("m_g_A.csv")), "0,-1\n-1,-2147483647\n");
    assert_true(file_exists(scratch_path("m_g_a_2.csv")));

    tbk_error error;
    write_text("m_a_b.csv", "3,-1\n2,3\n");
    write_text("m_g_a_2.csv", "7,-1\n-1,-1\n");
    assert_ok(tbk_csv_apply(map, scratch_path("m.csv"), NULL, NULL, &error), error);
    assert_memory_equal(map->layers.items[0]->cells, ((uint32_t[]){4, 0, 3, 4}), 16);
    assert_int_equal(tbk_map_find_layer(map, "a")->cells[0], 18);
    assert_ok(tbk_csv_apply(map, write_text("copy_g_A.csv", "1,1\n1,1"), NULL, NULL, &error),
              error);
    assert_int_equal(tbk_map_find_layer(map, "A")->cells[1], 12);

    const char *path = write_text("edited.csv", "0,0\n0,0");
    assert_false(tbk_csv_apply(map, path, NULL, NULL, &error));
    assert_contains(error.message, "name one with --layer");
    assert_ok(tbk_csv_apply(map, path, &(tbk_csv_target){.layer = "a/b"}, NULL, &error), error);
    assert_int_equal(map->layers.items[0]->cells[3], 1);
    assert_false(tbk_csv_apply(map, path, &(tbk_csv_target){.layer = "z"}, NULL, &error));
    assert_false(tbk_csv_apply(map, scratch_path("none.csv"), NULL, NULL, &error));
    assert_int_equal(error.kind, TBK_ERROR_NOT_FOUND);
    tbk_document_free(document);
}

static void no_tile_changes_silently(void **state)
{
    (void)state;
    tbk_document *document = parse_text(XML_MAP(TILESETS LAYER("l", "1,11,2,12")), NULL);
    tbk_map *map = document->map;
    const uint32_t *cells = map->layers.items[0]->cells;
    warning_log warnings;
    export_csv(map, "two.csv", &warnings);
    assert_contains(warnings.text, "uses 2 tilesets");

    tbk_error error;
    assert_ok(tbk_csv_apply(map, write_text("two.csv", "0,0\n6,-1"), NULL, NULL, &error), error);
    assert_memory_equal(cells, ((uint32_t[]){1, 11, 17, 0}), 16);
    const char *path = write_text("two.csv", "0,0\n6,2");
    assert_false(tbk_csv_apply(map, path, NULL, NULL, &error));
    assert_contains(error.message, "could be that of \"rock\" or of \"grass\"");
    assert_true(error.line == 2 && error.column == 2);
    assert_false(tbk_csv_apply(map, path, &(tbk_csv_target){.tileset = "sand"}, NULL, &error));
    assert_ok(tbk_csv_apply(map, path, &(tbk_csv_target){.tileset = "rock"}, NULL, &error), error);
    assert_memory_equal(cells, ((uint32_t[]){1, 11, 17, 13}), 16);

    assert_false(tbk_csv_apply(map, write_text("two.csv", "0,0\n6,8"), NULL, NULL, &error));
    assert_contains(error.message, "no tileset of its layer has");
    assert_false(tbk_csv_apply(map, write_text("two.csv", "0,0"), NULL, NULL, &error));
    assert_contains(error.message, "this has 2 columns and 1 rows");
    tbk_document_free(document);
}

static void an_infinite_layer_keeps_its_origin(void **state)
{
    (void)state;
    tbk_document *document =
        parse_text("<map infinite='1' tilewidth='8' tileheight='8'>" TILESETS "</map>", NULL);
    tbk_map *map = document->map;
    tbk_layer *layer = tbk_map_add_layer(map, NULL, TBK_LAYER_TILES, "l");
    assert_true(tbk_map_set_cell(map, layer, -1, -1, 1) && tbk_map_set_cell(map, layer, 0, 0, 2));
    warning_log warnings;
    export_csv(map, "far.csv", &warnings);
    assert_contains(warnings.text, "starts at cell -1,-1");
    assert_string_equal(read_text(scratch_path("far.csv")), "0,-1\n-1,1\n");
    tbk_error error;
    assert_ok(tbk_csv_apply(map, write_text("far.csv", "0,3\n-1,1"), NULL, NULL, &error), error);
    assert_int_equal(tbk_layer_cell(layer, 0, -1), 4);
    assert_ok(tbk_csv_apply(map, write_text("far.csv", "2,3\n-1,1"), NULL, NULL, &error), error);
    assert_int_equal(tbk_layer_cell(layer, -1, -1), 3);
    tbk_document_free(document);
}

#define CHUNK(x, y) "<chunk x='" x "' y='" y "' width='1' height='1'>1</chunk>"
#define INFINITE_MAP(layers)                                                                       \
    "<map infinite='1' tilewidth='8' tileheight='8'>" TILESETS layers "</map>"

static void edits_between_chunks_get_chunks_of_their_own(void **state)
{
    (void)state;
    tbk_document *document = parse_text(
        INFINITE_MAP(LAYER("l", CHUNK("1073741799", "-1") CHUNK("1073741807", "0"))), NULL);
    tbk_map *map = document->map;
    map->chunk_width = 5;
    const char *path = write_text("gaps.csv", "0,-1,-1,-1,-1,-1,-1,-1,-1\n-1,1,2,-1,-1,-1,3,-1,0");
    tbk_error error;
    assert_ok(tbk_csv_apply(map, path, NULL, NULL, &error), error);
    tbk_document *again = parse_text(written(document, TBK_SYNTAX_XML, false), NULL);
    const tbk_layer *layer = again->map->layers.items[0];
    const uint32_t gids[2][9] = {{1}, {0, 2, 3, 0, 0, 0, 4, 0, 1}};
    for (int32_t i = 0; i < 18; i++) {
        assert_int_equal(tbk_layer_cell(layer, 1073741799 + i % 9, i / 9 - 1), gids[i / 9][i % 9]);
    }
    assert_int_equal(layer->chunks.count, 4);
    tbk_document_free(again);
    tbk_document_free(document);
}

static void infinite_layers_count_together_towards_the_limit(void **state)
{
    (void)state;
    const char *path =
        write_text("sparse.tmx", INFINITE_MAP(LAYER("a", CHUNK("0", "0") CHUNK("9", "9"))
                                                  LAYER("b", CHUNK("0", "0") CHUNK("9", "9"))));
    for (size_t limit = 199; limit <= 200; limit++) {
        tbk_error error;
        tbk_map *map = tbk_map_load(path, &(tbk_options){.limits.cells = limit}, &error);
        tbk_outputs *outputs = tbk_outputs_in_folder(scratch_path("."), NULL, &error);
        assert_ok(map && outputs, error);
        assert_int_equal(tbk_outputs_add_csv(outputs, "sparse.csv", map, NULL, &error),
                         limit == 200);
        assert_true(limit == 200 || error.kind == TBK_ERROR_LIMIT);
        tbk_outputs_free(outputs);
        tbk_map_free(map);
    }
}

static void the_longest_ending_tells_the_layer(void **state)
{
    (void)state;
    tbk_error error;
    tbk_document *document =
        parse_text(XML_MAP(TILESETS LAYER("top", "1,1,1,1") LAYER("roof_top", "1,1,1,1") LAYER(
                       "p", "1,1,1,1") LAYER("a name that is longer than this", "1,1,1,1")),
                   NULL);
    tbk_layer **layers = document->map->layers.items;
    const char *path = write_text("m_roof_top.csv", "2,0\n0,0");
    assert_ok(tbk_csv_apply(document->map, path, NULL, NULL, &error), error);
    assert_int_equal(layers[0]->cells[0], 1);
    assert_int_equal(layers[1]->cells[0], 3);
    tbk_document_free(document);
}

static void a_tileset_is_chosen_by_its_file(void **state)
{
    (void)state;
    tbk_error error;
    tbk_document *document =
        parse_text(XML_MAP("<tileset firstgid='1' name='grass' tilecount='4'><image "
                           "source='grass.png'/></tileset><tileset firstgid='11' "
                           "source='gone.tsx'/>" LAYER("l", "1,1,1,1")),
                   NULL);
    tbk_map *map = document->map;
    const char *path = write_text("l.csv", "7,0\n0,0");
    assert_false(tbk_csv_apply(map, path, NULL, NULL, &error));
    assert_contains(error.message, "tile 7, which no tileset of its layer has");
    tbk_csv_target target = {.tileset = scratch_path("grass.png")};
    assert_false(tbk_csv_apply(map, path, &target, NULL, &error));
    assert_contains(error.message, "tile 7, which that tileset does not have");
    target.tileset = scratch_path("gone.tsx");
    assert_ok(tbk_csv_apply(map, path, &target, NULL, &error), error);
    assert_memory_equal(map->layers.items[0]->cells, ((uint32_t[]){18, 1, 1, 1}), 16);
    tbk_document_free(document);
}

static void utf_16_and_too_many_cells_are_refused(void **state)
{
    (void)state;
    tbk_error error;
    assert_null(tbk_csv_load(write_bytes("wide.csv", "\xFF\xFE\x31\0", 4), NULL, NULL, &error));
    assert_contains(error.message, "save it again as UTF-8");
    tbk_options options = {.limits.cells = 3};
    assert_null(tbk_csv_load(write_text("four.csv", "1,2\n3,4"), NULL, &options, &error));
    assert_int_equal(error.kind, TBK_ERROR_LIMIT);
    assert_int_equal(error.line, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_same_cells),
        cmocka_unit_test(faults_are_named_by_row_and_column),
        cmocka_unit_test(each_layer_gets_a_file_and_goes_back),
        cmocka_unit_test(no_tile_changes_silently),
        cmocka_unit_test(an_infinite_layer_keeps_its_origin),
        cmocka_unit_test(edits_between_chunks_get_chunks_of_their_own),
        cmocka_unit_test(infinite_layers_count_together_towards_the_limit),
        cmocka_unit_test(the_longest_ending_tells_the_layer),
        cmocka_unit_test(a_tileset_is_chosen_by_its_file),
        cmocka_unit_test(utf_16_and_too_many_cells_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
