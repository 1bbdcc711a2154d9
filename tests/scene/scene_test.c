#include "support/documents.h"

#include "scene/box.h"

static tbk_error error;

static tbk_map *random_map(uint64_t *seed, bool infinite)
{
    tbk_map *map = tbk_map_create(NULL, 40, 40, 8 + (int32_t)random_below(seed, 9),
                                  8 + (int32_t)random_below(seed, 9), NULL, &error);
    assert_ok(map, error);
    map->orientation = (tbk_orientation)random_below(seed, 5);
    map->render_order = (tbk_render_order)random_below(seed, 4);
    map->stagger_axis = (tbk_stagger_axis)random_below(seed, 2);
    map->stagger_index = (tbk_stagger_index)random_below(seed, 2);
    map->hex_side_length = (int32_t)random_below(seed, 7);
    map->skew_x = (int32_t)random_below(seed, 11) - 5;
    map->skew_y = (int32_t)random_below(seed, 11) - 5;
    map->infinite = infinite;

    tbk_tileset *tileset = tbk_tileset_create(NULL, "set", 10, 37, NULL, &error);
    assert_ok(tileset, error);
    tileset->offset_x = -9;
    assert_true(tbk_tileset_set_image(tileset, "set.png", 40, 37));
    assert_non_null(tbk_map_embed_tileset(map, tileset));
    tbk_document_free(tileset->document);

    tbk_layer *tiles = tbk_map_add_layer(map, NULL, TBK_LAYER_TILES, "tiles");
    tbk_layer *objects = tbk_map_add_layer(map, NULL, TBK_LAYER_OBJECTS, "objects");
    for (int i = 0; i < 300; i++) {
        int32_t x = (int32_t)random_below(seed, 40) - infinite * 20,
                y = (int32_t)random_below(seed, 40) - infinite * 20;
        uint32_t gid = (1 + random_below(seed, 4)) | random_below(seed, 16) << 28;
        assert_true(tbk_map_set_cell(map, tiles, x, y, gid));
        tbk_object *object = tbk_map_add_object(map, objects, "", x * 9, y * 9);
        assert_non_null(object);
        object->gid = gid;
        object->rotation = random_below(seed, 360);
    }
    return map;
}

static void pixels_lie_in_their_cells(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        tbk_map *map = random_map(&seed, false);
        for (int i = 0; i < 100; i++) {
            tbk_point pixel = {random_below(&seed, 4000) / 7.0 - 300,
                               random_below(&seed, 4000) / 7.0 - 300},
                      corners[6];
            tbk_cell cell = tbk_pixel_to_cell(map, pixel);
            size_t count = tbk_cell_corners(map, cell, corners);
            for (size_t k = 0; k < count; k++) {
                tbk_point a = corners[k], b = corners[(k + 1) % count];
                assert_true((b.x - a.x) * (pixel.y - a.y) - (b.y - a.y) * (pixel.x - a.x) > -1e-6);
            }
            tbk_cell again = tbk_pixel_to_cell(map, tbk_cell_to_pixel(map, cell));
            assert_memory_equal(&again, &cell, sizeof cell);
            tbk_point back = tbk_object_to_pixel(map, tbk_pixel_to_object(map, pixel));
            assert_int_equal(tbki_round(back.x * 7), tbki_round(pixel.x * 7));
        }
        tbk_map_free(map);
    }
}

// The quads that meet an area, as a count and a number that depends on their order.
typedef struct tally {
    tbk_box area;
    size_t count;
    uint64_t order;
} tally;

static bool count_quad(void *user, const tbk_quad *quad)
{
    tally *seen = user;
    tbk_point corners[4];
    tbk_quad_corners(quad, corners);
    assert_int_equal(quad->gid,
                     quad->object ? quad->object->gid : tbk_scene_cell(quad->layer, quad->cell));
    if (tbki_boxes_meet(tbki_box_around(corners, 4), seen->area)) {
        seen->count++;
        seen->order = seen->order * 31 +
                      (quad->object ? quad->object->id
                                    : (uint32_t)quad->cell.x * 99 + (uint32_t)quad->cell.y);
    }
    return true;
}

static void a_view_yields_its_part_of_the_whole_walk(void **state)
{
    (void)state;
    const tbk_view everything = {.area = {-1e12, -1e12, 2e12, 2e12}};
    uint64_t seed = 2;
    size_t total = 0;
    for (int round = 0; round < 80; round++) {
        tbk_map *map = random_map(&seed, round % 2);
        tbk_scene *scene = tbk_scene_create(map, NULL, NULL, NULL, &error);
        assert_ok(scene, error);
        for (int i = 0; i < 10; i++) {
            tbk_view view = {.area = {random_below(&seed, 400) - 100.3,
                                      random_below(&seed, 400) - 100.3,
                                      1 + random_below(&seed, 200), 1 + random_below(&seed, 50)}};
            tally part = {view.area}, whole = {view.area};
            assert_true(tbk_scene_walk(scene, &view, count_quad, &part, NULL));
            assert_true(tbk_scene_walk(scene, &everything, count_quad, &whole, NULL));
            assert_int_equal(part.count, whole.count);
            assert_int_equal(part.order, whole.order);
            total += part.count;
        }
        tbk_scene_free(scene);
        tbk_map_free(map);
    }
    assert_true(total > 5000);
}

static void far_chunks_cost_nothing_and_parallax_follows_the_camera(void **state)
{
    (void)state;
    tbk_map *map = tbk_map_create(NULL, 1, 1, 16, 16, NULL, &error);
    assert_ok(map, error);
    map->infinite = true;
    map->parallax_origin_x = 20;
    tbk_layer *layer = tbk_map_add_layer(map, NULL, TBK_LAYER_TILES, "");
    assert_non_null(layer);
    layer->parallax_x = 0.25;
    layer->offset_x = 3;
    assert_true(tbk_map_set_cell(map, layer, -1000000000, -1000000000, 1));
    assert_true(tbk_map_set_cell(map, layer, 1000000000, 1000000000, 2));
    tbk_scene *scene = tbk_scene_create(map, NULL, NULL, NULL, &error);
    assert_ok(scene, error);
    tbk_view view = {.area = tbk_scene_bounds(scene)};
    tally seen = {view.area};
    assert_true(tbk_scene_walk(scene, &view, count_quad, &seen, NULL));
    assert_int_equal(seen.count, 2);

    view = (tbk_view){.parallax = true, .camera = {100, 50}};
    assert_real_equal(tbk_scene_layer_shift(scene, tbk_scene_layer_at(scene, 0), &view).x, 63);
    tbk_scene_free(scene);
    tbk_map_free(map);
}

static void the_clock_tells_frames_and_changes(void **state)
{
    (void)state;
    tbk_frame first = {.tile_id = 4, .duration = 100}, second = {.tile_id = 5, .duration = 50};
    tbk_tile tile = {.id = 9, .animation = {(tbk_frame *[]){&first, &second}, 2}};
    assert_int_equal(tbk_tile_frame_at(&tile, 99), 4);
    assert_int_equal(tbk_tile_frame_at(&tile, 250), 5);
    assert_int_equal(tbk_tile_next_change(&tile, 260), 300);
    second.duration = 0;
    assert_int_equal(tbk_tile_frame_at(&tile, 5000), 5);
    assert_int_equal(tbk_tile_next_change(&tile, 100), TBK_NEVER);
    tile.animation.count = 0;
    assert_int_equal(tbk_tile_frame_at(&tile, 1), 9);
}

static bool note_source(void *user, const tbk_quad *quad)
{
    *(tbk_rect *)user = quad->source;
    return true;
}

static void a_walk_shows_the_frame_that_the_clock_tells(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 60; round++) {
        tbk_document *document = parse_text(
            XML_MAP("<tileset firstgid='1' tilewidth='8' tileheight='8'>"
                    "<image source='a.png' width='80' height='8'/><tile id='0'/></tileset>"
                    "<layer><data encoding='csv'>1,0,0,0</data></layer>"),
            NULL);
        tbk_tile *tile = document->map->tilesets.items[0]->embedded.tiles.items[0];
        tbk_frame frames[9], *items[9];
        for (uint32_t i = 0; i < 9; i++) {
            frames[i] = (tbk_frame){.tile_id = i, .duration = (int32_t)random_below(&seed, 8)};
            items[i] = &frames[i];
        }
        tile->animation.items = items;
        tile->animation.count = 1 + random_below(&seed, 9);
        tbk_scene *scene = tbk_scene_create(document->map, NULL, NULL, NULL, &error);
        assert_ok(scene, error);
        for (tbk_view view = {.area = {0, 0, 8, 8}, .time = -2}; view.time < 150; view.time++) {
            tbk_rect source = {-1};
            assert_true(tbk_scene_walk(scene, &view, note_source, &source, NULL));
            assert_int_equal(source.x, 8 * tbk_tile_frame_at(tile, view.time));
        }
        tbk_scene_free(scene);
        tbk_document_free(document);
    }
}

static void references_to_one_tileset_share_its_tiles(void **state)
{
    (void)state;
    // An embedded picture has no path by which two of its uses could be told to be one.
    write_text("twice.tsx", "<tileset tilewidth='8' tileheight='8'><tile id='2'>"
                            "<image format='png' width='5' height='6'>"
                            "<data encoding='base64'>AAAA</data></image></tile></tileset>");
    tbk_document *document = parse_text(XML_MAP("<tileset firstgid='1' source='twice.tsx'/>"
                                                "<tileset firstgid='11' source='twice.tsx'/>"),
                                        NULL);
    tbk_scene *scene = tbk_scene_create(document->map, NULL, NULL, NULL, &error);
    assert_ok(scene, error);
    assert_int_equal(tbk_scene_image_count(scene), 1);
    tbk_scene_tile tile = tbk_scene_find_tile(scene, 13);
    assert_ptr_equal(tile.ref, document->map->tilesets.items[1]);
    assert_memory_equal(&tile.source, &((tbk_rect){0, 0, 5, 6}), sizeof(tbk_rect));
    tbk_scene_free(scene);
    tbk_document_free(document);
}

static void a_gid_of_flags_alone_leaves_a_polygon_its_points(void **state)
{
    (void)state;
    tbk_document *document =
        parse_text(XML_MAP("<objectgroup><object gid='2147483648'>"
                           "<polygon points='0,0 1,0 2,0 3,0 4,0 5,7'/></object></objectgroup>"),
                   NULL);
    tbk_scene *scene = tbk_scene_create(document->map, NULL, NULL, NULL, &error);
    assert_ok(scene, error);
    tbk_outline outline =
        tbk_object_outline(scene, document->map->layers.items[0]->objects.items[0], (tbk_point){0});
    tbk_box box = tbk_outline_bounds(&outline);
    assert_memory_equal(&box, &((tbk_box){0, 0, 5, 7}), sizeof box);
    tbk_scene_free(scene);
    tbk_document_free(document);
}

static void the_sample_gives_tiles_outlines_and_regions(void **state)
{
    (void)state;
    tbk_map *map = tbk_map_load(source_path("samples/meadow/meadow.tmx"), NULL, &error);
    assert_ok(map, error);
    tbk_renderer *renderer = tbk_renderer_create(map, NULL, &error);
    assert_ok(renderer, error);
    const tbk_scene *scene = tbk_renderer_scene(renderer);
    assert_int_equal(tbk_scene_next_change(scene, 300), 500);
    tbk_scene_tile water = tbk_scene_find_tile(scene, 36 | TBK_FLIP_VERTICAL);
    assert_memory_equal(&water.source, &((tbk_rect){48, 32, 16, 16}), sizeof(tbk_rect));

    tbk_outline pond = tbk_object_outline(
        scene, tbk_map_find_layer(map, "Objects")->objects.items[6], (tbk_point){1, 0});
    tbk_box box = tbk_outline_bounds(&pond);
    assert_memory_equal(&box, &((tbk_box){313, 44, 96, 60}), sizeof box);

    tbk_image *whole = tbk_render_image(renderer, NULL, &error);
    tbk_image *part =
        tbk_render_image(renderer, &(tbk_render_options){.region = {100, 70, 50, 1}}, &error);
    assert_ok(whole && part, error);
    assert_memory_equal(part->pixels, whole->pixels + 70 * 480 + 100, 50 * sizeof(tbk_rgba));
    tbk_image_free(whole);
    tbk_image_free(part);
    tbk_renderer_free(renderer);
    tbk_map_free(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_lie_in_their_cells),
        cmocka_unit_test(a_view_yields_its_part_of_the_whole_walk),
        cmocka_unit_test(far_chunks_cost_nothing_and_parallax_follows_the_camera),
        cmocka_unit_test(the_clock_tells_frames_and_changes),
        cmocka_unit_test(a_walk_shows_the_frame_that_the_clock_tells),
        cmocka_unit_test(references_to_one_tileset_share_its_tiles),
        cmocka_unit_test(a_gid_of_flags_alone_leaves_a_polygon_its_points),
        cmocka_unit_test(the_sample_gives_tiles_outlines_and_regions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
