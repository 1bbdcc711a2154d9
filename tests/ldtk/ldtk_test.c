#include "support/support.h"

#include <stdio.h>
#include <string.h>

static const char *seed(void)
{
    return read_text(source_path("tests/fuzz/seeds/ldtk/keep.ldtk"));
}

static char project_text[8192];

// Replaces the first `from`.
static void change(const char *from, const char *to)
{
    char *at = strstr(project_text, from);
    assert_non_null(at);
    memmove(at + strlen(to), at + strlen(from), strlen(at + strlen(from)) + 1);
    memcpy(at, to, strlen(to)); // NOLINT(bugprone-not-null-terminated-result)
}

static void start_from_seed(void)
{
    (void)snprintf(project_text, sizeof project_text, "%s", seed());
}

static tbk_ldtk *load_text(const char *path, const tbk_options *options, tbk_error *error)
{
    return tbk_ldtk_load_memory(project_text, strlen(project_text), path, options, error);
}

static tbk_ldtk *load_changed(const char *from, const char *to, const tbk_options *options,
                              tbk_error *error)
{
    start_from_seed();
    change(from, to);
    return load_text("game/keep.ldtk", options, error);
}

// The first level of the text as it stands, which lasts as long as the test.
static const tbk_map *load_hall(void **state)
{
    tbk_error error;
    tbk_ldtk_free(*state);
    tbk_ldtk *project = *state = load_text(scratch_path("keep.ldtk"), NULL, &error);
    assert_ok(project, error);
    return project->worlds[0].levels[0].map;
}

static int load_seed(void **state)
{
    *state = load_changed("", "", NULL, NULL);
    return *state ? 0 : -1;
}

static int free_seed(void **state)
{
    tbk_ldtk_free(*state);
    return 0;
}

static const tbk_map *hall(void **state)
{
    return ((const tbk_ldtk *)*state)->worlds[0].levels[0].map;
}

static const tbk_layer *layer_named(const tbk_map *map, const char *name)
{
    const tbk_layer *layer = tbk_map_find_layer(map, name);
    assert_non_null(layer);
    return layer;
}

static const tbk_property *property_named(const tbk_properties *properties, const char *name,
                                          tbk_property_type type)
{
    const tbk_property *property = tbk_property_find(properties, name);
    assert_non_null(property);
    assert_int_equal(property->type, type);
    return property;
}

static void assert_box(const tbk_object *object, tbk_box box)
{
    tbk_box found = {object->x, object->y, object->width, object->height};
    assert_memory_equal(&found, &box, sizeof box);
}

static void levels_line_up_under_safe_names(void **state)
{
    const tbk_ldtk_world *world = &((const tbk_ldtk *)*state)->worlds[0];
    assert_string_equal(world->name, "keep");
    assert_int_equal(world->level_count, 2);
    assert_string_equal(world->levels[1].name, "_._hall");
    assert_memory_equal(&world->levels[1].area, (&(tbk_rect){16, 0, 8, 8}), sizeof(tbk_rect));
    assert_true(world->levels[1].map->layers.items[0]->repeat_x);

    const tbk_map *map = hall(state);
    assert_int_equal(map->tile_width, 8); // the entities' finer grid does not count
    assert_int_equal(map->height, 2);
    assert_int_equal(map->background.b, 0x30);
    assert_int_equal(property_named(&map->properties, "__depth", TBK_PROPERTY_INT)->integer, 2);
    const tbk_object *sky = map->layers.items[0]->objects.items[0];
    assert_box(sky, (tbk_box){0, 12, 16, 12});
    assert_int_equal(tbk_map_find_tile(map, sky->gid)->image_rect.y, 1);
}

static void values_are_tiles_of_their_colour(void **state)
{
    const tbk_map *map = hall(state);
    const tbk_layer *values = layer_named(map, "Floor");
    assert_memory_equal(values->cells, ((uint32_t[]){0, 3, 1, 0}), 4 * sizeof(uint32_t));
    assert_false(values->visible);
    assert_real_equal(values->parallax_x, 0.75);
    assert_real_equal(map->parallax_origin_x, 8);
    assert_real_equal(map->parallax_origin_y, 6);
    assert_null(tbk_property_find(&values->properties, "__gridSize"));
    assert_string_equal(tbk_map_find_tile(map, 3)->class_name, "lava");

    tbk_error error;
    tbk_bytes bytes = map->tilesets.items[0]->tileset->image.data;
    tbk_image *image = tbk_image_load_memory(bytes.data, bytes.size, NULL, NULL, &error);
    assert_ok(image, error);
    tbk_rgba lava = tbk_image_pixel(image, 23, 7);
    assert_memory_equal(&lava, (&(tbk_rgba){255, 128, 0, 255}), sizeof lava);
    tbk_image_free(image);
}

static void tiles_keep_their_order_in_planes(void **state)
{
    const tbk_map *map = hall(state);
    const tbk_layer *group = layer_named(map, "Floor tiles");
    assert_real_equal(group->opacity, 0.5);
    assert_real_equal(group->offset_x, 3);
    assert_int_equal(group->layers.count, 4);
    tbk_layer **planes = group->layers.items;
    assert_int_equal(planes[0]->cells[0], 4);
    assert_int_equal(planes[0]->cells[1], 5 | TBK_FLIP_HORIZONTAL);
    assert_int_equal(planes[1]->cells[0], 7 | TBK_FLIP_HORIZONTAL | TBK_FLIP_VERTICAL);

    const tbk_object *off_grid = planes[2]->objects.items[0];
    assert_int_equal(off_grid->gid, 6 | TBK_FLIP_VERTICAL);
    assert_box(off_grid, (tbk_box){3, 8, 8, 8});
    const tbk_object *cut_short = planes[2]->objects.items[1];
    assert_box(cut_short, (tbk_box){11, 16, 5, 8});
    assert_int_equal(tbk_map_find_tile(map, cut_short->gid)->image_rect.x, 19);

    assert_real_equal(planes[3]->opacity, 0.5);
    assert_int_equal(planes[3]->cells[2], 4);
}

static void tile_notes_follow_tileds_numbering(void **state)
{
    const tbk_tileset *walls = hall(state)->tilesets.items[1]->tileset;
    assert_int_equal(walls->tiles.count, 1); // LDtk's tile 2 is cut short, and its 3 is Tiled's 2
    const tbk_tile *tile = walls->tiles.items[0];
    assert_int_equal(tile->id, 2);
    assert_true(property_named(&tile->properties, "Solid", TBK_PROPERTY_BOOL)->boolean);
    assert_string_equal(property_named(&tile->properties, "__data", TBK_PROPERTY_STRING)->string,
                        "moss");
}

static void entities_have_typed_fields(void **state)
{
    const tbk_layer *things = layer_named(hall(state), "Things");
    const tbk_object *lever = things->objects.items[0];
    const tbk_object *door = things->objects.items[1];
    assert_int_equal(property_named(&things->properties, "__gridSize", TBK_PROPERTY_INT)->integer,
                     4);
    assert_string_equal(lever->class_name, "Lever");
    assert_int_equal(lever->gid, 0);
    assert_box(lever, (tbk_box){4, 6, 8, 6});
    assert_box(door, (tbk_box){0, 12, 8, 12});
    assert_int_equal(tbk_map_find_tile(hall(state), door->gid)->image_rect.height, 17);

    const tbk_properties *fields = &lever->properties;
    assert_int_equal(property_named(fields, "hp", TBK_PROPERTY_INT)->integer, -7);
    assert_real_equal(property_named(fields, "speed", TBK_PROPERTY_FLOAT)->number, 2);
    assert_true(property_named(fields, "on", TBK_PROPERTY_BOOL)->boolean);
    assert_null(tbk_property_find(fields, "unset"));
    assert_int_equal(property_named(fields, "glow", TBK_PROPERTY_COLOR)->color.g, 11);
    assert_string_equal(property_named(fields, "sound", TBK_PROPERTY_FILE)->string, "click.wav");
    const tbk_properties *loot = &property_named(fields, "loot", TBK_PROPERTY_LIST)->members;
    assert_int_equal(loot->count, 2);
    assert_string_equal(loot->items[0]->custom_type, "Item");
    const tbk_properties *goal = &property_named(fields, "goal", TBK_PROPERTY_CLASS)->members;
    assert_int_equal(property_named(goal, "cx", TBK_PROPERTY_INT)->integer, 1);
    tbk_property **opens = property_named(fields, "opens", TBK_PROPERTY_LIST)->members.items;
    assert_int_equal(opens[0]->type, TBK_PROPERTY_OBJECT);
    assert_int_equal(opens[0]->integer, door->id);
    assert_string_equal(property_named(&opens[1]->members, "levelIid", TBK_PROPERTY_STRING)->string,
                        "L2");
}

static void a_shifted_layer_keeps_its_last_cells(void **state)
{
    change("\"pxWid\": 16, \"pxHei\": 12", "\"pxWid\": 8, \"pxHei\": 8");
    change("\"__pxTotalOffsetX\": 3", "\"__pxTotalOffsetX\": -4, \"__pxTotalOffsetY\": -4");
    const tbk_layer *values = layer_named(load_hall(state), "Floor");
    assert_int_equal(values->kind, TBK_LAYER_TILES);
    assert_memory_equal(values->cells, ((uint32_t[]){0, 3, 1, 0}), 4 * sizeof(uint32_t));
}

// Leaves Floor a layer of these tiles, which are twice as large as its grid.
static void lay_large_tiles(const char *tiles)
{
    change("\"__type\": \"IntGrid\"", "\"__type\": \"Tiles\"");
    change("\"__gridSize\": 8", "\"__gridSize\": 4");
    change("\"autoLayerTiles\"", tiles);
}

#define TILE(x, y, flips) "{\"px\": [" #x "," #y "], \"src\": [1, 1], \"f\": " #flips "}"

static void overlapping_tiles_share_a_plane_that_draws_them_in_order(void **state)
{
    lay_large_tiles(
        "\"gridTiles\": [" TILE(0, 0, 0) "," TILE(4, 0, 0) "," TILE(0, 4, 0) "], \"x\"");
    const tbk_layer *floor = layer_named(load_hall(state), "Floor");
    assert_int_equal(floor->kind, TBK_LAYER_TILES);
    assert_memory_equal(floor->cells, ((uint32_t[]){1, 1, 0, 0, 1}), 5 * sizeof(uint32_t));

    change(TILE(0, 4, 0), TILE(0, 4, 0) "," TILE(4, 0, 0));
    floor = layer_named(load_hall(state), "Floor");
    assert_int_equal(floor->layers.count, 2);
    assert_int_equal(floor->layers.items[1]->cells[1], 1);
}

static void a_large_tile_flips_with_its_cell(void **state)
{
    lay_large_tiles("\"gridTiles\": [" TILE(8, 4, 3) "], \"x\"");
    uint32_t flipped = 1 | TBK_FLIP_HORIZONTAL | TBK_FLIP_VERTICAL;
    assert_int_equal(tbk_layer_cell(layer_named(load_hall(state), "Floor"), 1, 0), flipped);

    change("\"gridSize\": 8", "\"tilePivotX\": 0.5, \"tilePivotY\": 1");
    const tbk_layer *floor = layer_named(load_hall(state), "Floor");
    assert_int_equal(tbk_layer_cell(floor, 2, 2), flipped);
    assert_real_equal(floor->offset_x, 3 - 2);
    assert_real_equal(floor->offset_y, 0);
}

static void a_resized_atlas_keeps_each_tiles_place(void **state)
{
    static const char header[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x25\0\0\0\x14"; // 37 by 20
    const char *atlas = write_bytes("walls.png", header, sizeof header);
    const tbk_map *map = load_hall(state);
    const tbk_tileset *walls = map->tilesets.items[1]->tileset;
    assert_int_equal(walls->columns, 4);
    assert_int_equal(layer_named(map, "Floor tiles 2")->cells[0] & ~TBK_GID_FLAGS, 4 + 5);
    assert_non_null(tbk_property_find(&tbk_tileset_find_tile(walls, 4)->properties, "__data"));
    assert_int_equal(remove(atlas), 0);
}

static tbk_rect crop_of_background(void **state)
{
    const tbk_map *map = load_hall(state);
    return tbk_map_find_tile(map, map->layers.items[0]->objects.items[0]->gid)->image_rect;
}

static void a_background_stays_within_its_picture(void **state)
{
    change("[0, 1, 8, 6]", "[2.5, 0, 5.5, 6]");
    tbk_rect crop = crop_of_background(state);
    assert_memory_equal(&crop, (&(tbk_rect){3, 0, 5, 6}), sizeof crop);
    change("[2.5, 0, 5.5, 6]", "[0.75, 0, 0.25, 6]");
    crop = crop_of_background(state);
    assert_memory_equal(&crop, (&(tbk_rect){0, 0, 1, 6}), sizeof crop);
}

static void text_that_ldtk_saved_as_a_number_is_text(void **state)
{
    change("\"Int\", \"__value\": -7", "\"String\", \"__value\": 2.0");
    change("\"moss\"", "0.5");
    const tbk_map *map = load_hall(state);
    const tbk_properties *fields = &layer_named(map, "Things")->objects.items[0]->properties;
    assert_string_equal(property_named(fields, "hp", TBK_PROPERTY_STRING)->string, "2");
    const tbk_properties *notes = &map->tilesets.items[1]->tileset->tiles.items[0]->properties;
    assert_string_equal(property_named(notes, "__data", TBK_PROPERTY_STRING)->string, "0.5");
}

static void an_external_enum_keeps_its_name(void **state)
{
    change("\"FilePath\"", "\"ExternEnum.Sound\"");
    const tbk_object *lever = layer_named(load_hall(state), "Things")->objects.items[0];
    assert_string_equal(
        property_named(&lever->properties, "sound", TBK_PROPERTY_STRING)->custom_type, "Sound");
}

static void an_entity_outlives_its_tiles_atlas(void **state)
{
    change("\"tilesetUid\": 2", "\"tilesetUid\": null");
    change("\"tilesetUid\": 1", "\"tilesetUid\": 9");
    const tbk_object *door = layer_named(load_hall(state), "Things")->objects.items[1];
    assert_int_equal(door->gid, 0);
    assert_box(door, (tbk_box){0, 0, 8, 12});
}

static bool open_text(void *user, const char *path, tbk_file_kind kind, tbk_bytes *bytes)
{
    (void)path;
    (void)kind;
    *bytes = (tbk_bytes){user, strlen(user)};
    return true;
}

static void a_project_may_be_named_json(void **state)
{
    (void)state;
    char header[] = "{\"__header__\":{\"fileType\":\"LDtk Project JSON\"}}";
    assert_true(tbk_file_is_ldtk("gone.LDTK", NULL));
    assert_true(tbk_file_is_ldtk(write_text("a.json", header), NULL));
    assert_true(tbk_file_is_ldtk("b.json", &(tbk_options){.files = {open_text, .user = header}}));
    assert_false(tbk_file_is_ldtk(write_text("a.ldtkl", header), NULL));
    assert_false(tbk_file_is_ldtk(write_text("map.json", "{\"layers\":[]}"), NULL));
    assert_false(tbk_file_is_ldtk("gone.json", NULL));
}

static void unreadable_pictures_are_named(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"walls.png", "walls.aseprite", "the atlas walls.aseprite cannot be read"},
        {"\"relPath\": null", "\"relPath\": \"icons.ase\"", "the atlas icons.ase cannot be read"},
        {"sky.png", "sky.aseprite", "the background sky.aseprite cannot be read"},
        {"\"walls.png\"", "null", "the atlas Walls has no file"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        warning_log log = {0};
        tbk_error error;
        tbk_ldtk *project = load_changed(
            cases[i][0], cases[i][1], &(tbk_options){.listener = collect_warnings(&log)}, &error);
        assert_ok(project, error);
        assert_int_equal(log.count, 1);
        assert_contains(log.text, cases[i][2]);
        tbk_ldtk_free(project);
    }
}

static void damage_is_refused_with_its_place(void **state)
{
    (void)state;
    static const struct {
        const char *from, *to, *message;
    } cases[] = {
        {"jsonVersion", "version", "not an LDtk project"},
        {"1.5.3", "0.7.2", "save it with 0.8 or later"},
        {"\"tileGridSize\": 8", "\"tileGridSize\": 0", "from 1 to 4096"},
        {"\"tileIds\": [2, 3]", "\"tileIds\": 2", "\"tileIds\" must be an array"},
        {"\"gridSize\": 8", "\"gridSize\": 4096", "pass 16777216 pixels"},
        {"\"identifier\": \"Hall\"", "\"name\": 1", "\"identifier\" is missing"},
        {"#102030", "#10203g", "must be a colour"},
        {"\"layerDefUid\": 4", "\"layerDefUid\": 9", "is 9, which the project lacks"},
        {"[0, 3, 1, 0]", "[0, 3, 1]", "2 by 2 whole numbers"},
        {"[0, 3, 1, 0]", "[0, 3, 1, 0, 0]", "2 by 2 whole numbers"},
        {"\"__cWid\": 2", "\"__cWid\": 2000000", "2000000 by 2 whole numbers"},
        {"[0, 3, 1, 0]", "[0, 4, 1, 0]", "the value 4"},
        {"\"px\": [3, 0]", "\"px\": [3e30, 0]", "two numbers"},
        {"\"a\": 0.5", "\"a\": \"half\"", "\"a\" must be a number"},
        {"-7", "1.5", "not of type Int"},
        {"\"Bool\"", "\"Bool.\"", "\"Bool.\" are not known"},
        {"\"Bool\"", "\"Matrix\"", "\"Matrix\" are not known"},
        {"\"pxWid\": 16, \"pxHei\": 12", "\"pxWid\": 2e8, \"pxHei\": 2e8", "more cells"},
        {"\"layerInstances\": []", "\"externalRelPath\": \"gone.ldtkl\"", "game/gone.ldtkl"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tbk_error error;
        char text[sizeof error];
        assert_null(load_changed(cases[i].from, cases[i].to, NULL, &error));
        assert_contains(tbk_error_format(&error, "error", text, sizeof text), cases[i].message);
    }
    tbk_error error;
    assert_null(load_changed("-7", "\"x\"", NULL, &error));
    assert_int_equal(error.line, 25);
    char long_name[1026] = {0};
    assert_null(load_changed("Lever", memset(long_name, 'x', 1025), NULL, &error));
    assert_contains(error.message, "at most 1024 bytes");
    assert_null(load_changed("", "", &(tbk_options){.limits.cells = 15}, &error));
    assert_int_equal(error.kind, TBK_ERROR_LIMIT);
    assert_null(load_changed("", "", &(tbk_options){.limits.file_size = 99}, &error));
    assert_int_equal(error.kind, TBK_ERROR_LIMIT);
}

#define SEEDED(test) cmocka_unit_test_setup_teardown(test, load_seed, free_seed)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEEDED(levels_line_up_under_safe_names),
        SEEDED(values_are_tiles_of_their_colour),
        SEEDED(tiles_keep_their_order_in_planes),
        SEEDED(tile_notes_follow_tileds_numbering),
        SEEDED(entities_have_typed_fields),
        SEEDED(a_shifted_layer_keeps_its_last_cells),
        SEEDED(overlapping_tiles_share_a_plane_that_draws_them_in_order),
        SEEDED(a_large_tile_flips_with_its_cell),
        SEEDED(a_resized_atlas_keeps_each_tiles_place),
        SEEDED(a_background_stays_within_its_picture),
        SEEDED(text_that_ldtk_saved_as_a_number_is_text),
        SEEDED(an_external_enum_keeps_its_name),
        SEEDED(an_entity_outlives_its_tiles_atlas),
        cmocka_unit_test(a_project_may_be_named_json),
        cmocka_unit_test(unreadable_pictures_are_named),
        cmocka_unit_test(damage_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
