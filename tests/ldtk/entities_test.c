// The expected places are those at which LDtk's editor draws an entity's tile.
#include "support/support.h"

#include <stdio.h>

// An entity of that size whose top left corner is at 100,100. Its tile is 8 by 4, at 16,8.
static tbk_ldtk *load_entity(const char *definition, int width, int height,
                             const tbk_options *options)
{
    char text[1024];
    int size = snprintf(
        text, sizeof text,
        "{\"jsonVersion\":\"1.5.3\",\"defs\":{\"entities\":[{\"uid\":3,%s}],"
        "\"layers\":[{\"uid\":2,\"__type\":\"Entities\"}],"
        "\"tilesets\":[{\"uid\":1,\"identifier\":\"Art\",\"relPath\":\"art.png\",\"pxWid\":32,"
        "\"pxHei\":32,\"tileGridSize\":16,\"padding\":0,\"spacing\":0}]},"
        "\"levels\":[{\"identifier\":\"L\",\"pxWid\":256,\"pxHei\":256,\"layerInstances\":["
        "{\"__identifier\":\"Things\",\"__type\":\"Entities\",\"__gridSize\":16,\"layerDefUid\":2,"
        "\"__pxTotalOffsetX\":5,\"entityInstances\":[{\"__identifier\":\"Door\",\"defUid\":3,"
        "\"px\":[%d,%d],\"__pivot\":[0.5,1],\"width\":%d,\"height\":%d,"
        "\"__tile\":{\"tilesetUid\":1,\"x\":16,\"y\":8,\"w\":8,\"h\":4}}]}]}]}",
        definition, 100 + width / 2, 100 + height, width, height);
    tbk_error error;
    tbk_ldtk *project = tbk_ldtk_load_memory(text, (size_t)size, NULL, options, &error);
    assert_ok(project, error);
    return project;
}

// Each tile object of a layer as "source>place ", with the place counted from 100,100.
static const char *describe(const tbk_map *map, const tbk_layer *layer)
{
    static char text[1024];
    size_t at = 0;
    text[0] = '\0';
    for (size_t i = 0; i < layer->objects.count; i++) {
        const tbk_object *object = layer->objects.items[i];
        tbk_rect from = tbk_map_find_tile(map, object->gid)->image_rect;
        at += (size_t)snprintf(text + at, sizeof text - at, "%d,%d,%dx%d>%g,%g,%gx%g ", from.x,
                               from.y, from.width, from.height, object->x - 100,
                               object->y - object->height - 100, object->width, object->height);
    }
    return text;
}

#define MODE(name) "\"tileRenderMode\":\"" name "\""
#define SLICES(borders) MODE("NineSlice") ",\"nineSliceBorders\":[" borders "]"

typedef struct fitting {
    const char *definition;
    int width, height;
    const char *shown;
} fitting;

static void a_tile_that_fills_its_entity_is_its_own(void **state)
{
    (void)state;
    static const fitting cases[] = {
        {MODE("Stretch"), 10, 20, "16,8,8x4>0,0,10x20 "},
        {MODE("FitInside"), 14, 7, "16,8,8x4>0,0,14x7 "},
        {MODE("Cover"), 12, 12, "18,8,4x4>0,0,12x12 "},
        {MODE("Cover"), 16, 2, "16,11,8x1>0,0,16x2 "},
        {MODE("FullSizeCropped"), 4, 3, "18,9,4x3>0,0,4x3 "},
        {MODE("FullSizeUncropped"), 8, 4, "16,8,8x4>0,0,8x4 "},
        {MODE("Repeat"), 6, 3, "16,8,6x3>0,0,6x3 "},
        {SLICES("1,1,1,1"), 8, 4, "16,8,8x4>0,0,8x4 "},
        {MODE("Repeat"), 0, 3, "16,8,8x4>0,0,0x3 "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tbk_ldtk *project = load_entity(cases[i].definition, cases[i].width, cases[i].height, NULL);
        const tbk_map *map = project->worlds[0].levels[0].map;
        assert_int_equal(map->layers.count, 1);
        assert_string_equal(describe(map, map->layers.items[0]), cases[i].shown);
        tbk_ldtk_free(project);
    }
}

static void any_other_lies_below_it_in_pieces(void **state)
{
    (void)state;
    static const fitting cases[] = {
        {"\"name\":0", 16, 16, "16,8,8x4>0,8,16x8 "}, // FitInside is the default
        {MODE("FitInside"), 20, 6, "16,8,8x4>4,0,12x6 "},
        {MODE("FullSizeCropped"), 4, 10, "18,8,4x4>0,6,4x4 "},
        {MODE("FullSizeUncropped"), 4, 2, "16,8,8x4>-2,-2,8x4 "},
        {MODE("Repeat"), 10, 5,
         "16,8,8x4>0,0,8x4 16,8,2x4>8,0,2x4 16,8,8x1>0,4,8x1 16,8,2x1>8,4,2x1 "},
        {SLICES("0,3,0,2"), 10, 4,
         "16,8,2x4>0,0,2x4 18,8,3x4>2,0,3x4 18,8,2x4>5,0,2x4 21,8,3x4>7,0,3x4 "},
        {SLICES("2,0,1,0"), 8, 5,
         "16,8,8x2>0,0,8x2 16,10,8x1>0,2,8x1 16,10,8x1>0,3,8x1 16,11,8x1>0,4,8x1 "},
        {SLICES(""), 4, 4, "16,8,2x4>0,0,2x4 22,8,2x4>2,0,2x4 "},
        {SLICES("-1,99,0,99"), 10, 4,
         "16,8,7x4>0,0,7x4 23,8,1x4>7,0,1x4 23,8,1x4>8,0,1x4 23,8,1x4>9,0,1x4 "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tbk_ldtk *project = load_entity(cases[i].definition, cases[i].width, cases[i].height, NULL);
        const tbk_map *map = project->worlds[0].levels[0].map;
        assert_int_equal(map->layers.count, 2);
        const tbk_layer *pieces = map->layers.items[0];
        assert_string_equal(describe(map, pieces), cases[i].shown);
        assert_string_equal(pieces->name, "Things tiles");
        assert_real_equal(pieces->offset_x, 5);

        const tbk_object *door = map->layers.items[1]->objects.items[0];
        tbk_box box = {door->x, door->y, door->width, door->height};
        assert_memory_equal(&box, (&(tbk_box){100, 100, cases[i].width, cases[i].height}),
                            sizeof box);
        assert_int_equal(door->gid, 0);
        const tbk_properties *notes = &pieces->objects.items[0]->properties;
        assert_int_equal(tbk_property_find(notes, "__entity")->integer, door->id);
        tbk_ldtk_free(project);
    }
}

static void too_many_pieces_are_one_stretched_tile(void **state)
{
    (void)state;
    warning_log log = {0};
    tbk_ldtk *project = load_entity(MODE("Repeat") ",\"tileOpacity\":0.25", 100000, 100000,
                                    &(tbk_options){.listener = collect_warnings(&log)});
    const tbk_map *map = project->worlds[0].levels[0].map;
    assert_string_equal(describe(map, map->layers.items[0]), "16,8,8x4>0,0,100000x100000 ");
    assert_real_equal(map->layers.items[0]->objects.items[0]->opacity, 0.25);
    assert_contains(log.text, "more than 262144 pieces");
    tbk_ldtk_free(project);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_that_fills_its_entity_is_its_own),
        cmocka_unit_test(any_other_lies_below_it_in_pieces),
        cmocka_unit_test(too_many_pieces_are_one_stretched_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
