#include "support/support.h"

#include <math.h>
#include <string.h>

#define assert_at(walker, want_x, want_y) check_at(walker, (tbk_point){want_x, want_y}, __LINE__)

static void check_at(tbk_walker walker, tbk_point want, int line)
{
    if (!(fabs(walker.box.x - want.x) < 1e-4 && fabs(walker.box.y - want.y) < 1e-4)) {
        print_error("at %g,%g, not %g,%g\n", walker.box.x, walker.box.y, want.x, want.y);
        fail_at(__FILE__, line);
    }
}

typedef struct world {
    tbk_map *map;
    tbk_scene *scene;
    tbk_solids *solids;
} world;

static world world_of(tbk_map *map, const tbk_solid_rule *rule)
{
    tbk_error error;
    world made = {map, tbk_scene_create(map, NULL, NULL, NULL, &error)};
    assert_ok(made.scene, error);
    made.solids = tbk_solids_create(made.scene, rule, NULL, &error);
    assert_ok(made.solids, error);
    return made;
}

static void end_world(world *ended)
{
    tbk_solids_free(ended->solids);
    tbk_scene_free(ended->scene);
    tbk_map_free(ended->map);
}

// A map without art, of 16 by 16 pixel cells.
static tbk_map *grid(const char *csv)
{
    tbk_error error;
    tbk_map *map = tbk_csv_load(write_text("grid.csv", csv), NULL, NULL, &error);
    assert_ok(map, error);
    return map;
}

static tbk_walker moved(const world *in, tbk_walker walker, double x, double y)
{
    tbk_error error;
    assert_ok(tbk_walker_move(&walker, in->solids, (tbk_point){x, y}, &error), error);
    return walker;
}

static tbk_walker box_at(double x, double y)
{
    return (tbk_walker){{x, y, 12, 12}};
}

static void stops_at_a_wall_at_any_speed(void **state)
{
    (void)state;
    world room = world_of(grid("0,0,0,1,0,0\n"), NULL);
    static const double speeds[] = {34, 35, 51, 70, 1e4, 1e30};
    for (size_t i = 0; i < 6; i++) {
        assert_at(moved(&room, box_at(2, 2), speeds[i], 0), 36, 2);
    }
    assert_at(moved(&room, box_at(2, 2), 0.25, 0.5), 2.25, 2.5);
    assert_at(moved(&room, box_at(80, 2), -500, 0), 64, 2);
    assert_at(moved(&room, box_at(80, 2), 500, 500), 84, 4);
    assert_at(moved(&room, box_at(2, 2), NAN, 1), 2, 2);
    assert_at(moved(&room, box_at(2, 2), INFINITY, 0), 2, 2);
    end_world(&room);
}

static void slides_over_the_seams_of_a_wall(void **state)
{
    (void)state;
    world room = world_of(grid("0,0,0,0,1\n0,0,0,0,1\n0,0,0,0,1\n1,1,1,1,1\n"), NULL);
    for (int push = 1; push <= 4; push++) {
        tbk_walker along_floor = box_at(0, 36), along_wall = box_at(52, 0);
        for (int i = 0; i < 16; i++) {
            along_floor = moved(&room, along_floor, 2, push);
            along_wall = moved(&room, along_wall, push, 2);
        }
        assert_at(along_floor, 32, 36);
        assert_at(along_wall, 52, 32);
    }
    end_world(&room);
}

static void passes_a_gap_of_its_own_size(void **state)
{
    (void)state;
    world room = world_of(grid("0,1,1,0\n0,0,0,0\n0,1,1,0\n"), NULL);
    assert_at(moved(&room, (tbk_walker){{0, 16, 16, 16}}, 100, 0), 48, 16);
    end_world(&room);
    room = world_of(grid("0,1\n1,0\n"), NULL);
    assert_at(moved(&room, box_at(2, 2), 20, 20), 4, 4);
    end_world(&room);
}

static void wraps_through_the_edges(void **state)
{
    (void)state;
    world room = world_of(grid("0,0,1,0,0\n0,0,0,0,1\n"), NULL);
    tbk_walker tunnel = {{2, 2, 12, 12}, true}, closed = {{2, 18, 12, 12}, true};
    assert_at(moved(&room, tunnel, -16, 0), 66, 2);
    assert_at(moved(&room, tunnel, -1000, 0), 48, 2);
    assert_at(moved(&room, tunnel, 0, 32 * 5 + 16), 2, 18);
    assert_at(moved(&room, closed, -16, 0), 0, 18);
    assert_at(moved(&room, box_at(2, 2), -16, 0), 0, 2);
    end_world(&room);
}

static tbk_map *furnished(void)
{
    static const char text[] =
        "<map orientation='orthogonal' width='8' height='2' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='a' tilewidth='16' tileheight='16'>"
        "<image source='a.png' width='128' height='16'/>"
        "<tile id='1'><properties><property name='hot' type='int' value='3'/>"
        "<property name='Solid' value='False'/></properties></tile>"
        "<tile id='2'><properties><property name='wet' type='float' value='0.5'/>"
        "<property name='hot' type='int' value='0'/></properties></tile>"
        "<tile id='3'><objectgroup><object x='0' y='0' width='4' height='16'/></objectgroup></tile>"
        "<tile id='4'><properties><property name='Collides' type='bool' value='true'/>"
        "</properties></tile></tileset>"
        "<layer name='ground' width='8' height='2'><data encoding='csv'>"
        "1,2,3,2147483652,5,6,7,1,1,1,1,1,1,1,1,1</data></layer>"
        "<group name='walls' offsetx='3' visible='0'><layer name='inner' width='8' height='2'>"
        "<data encoding='csv'>0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0</data></layer></group>"
        "<objectgroup name='Collision'><object x='20' y='16' width='4' height='16'>"
        "<properties><property name='solid' type='bool' value='false'/></properties></object>"
        "<object x='40' y='16'><polyline points='0,0 0,16'/></object></objectgroup>"
        "<objectgroup name='props'><object gid='4' x='70' y='32' width='16' height='16'/>"
        "<object gid='5' x='100' y='32' width='16' height='16'/></objectgroup></map>";
    tbk_error error;
    tbk_map *map = tbk_map_load_memory(text, strlen(text), NULL, NULL, &error);
    assert_ok(map, error);
    return map;
}

static void each_rule_decides_what_is_solid(void **state)
{
    (void)state;
    const struct {
        tbk_solid_rule rule;
        double top, bottom; // where the box's right side stops in each row
    } cases[] = {
        {{0}, 60, 40},
        {{.property = "hot"}, 16, 128},
        {{.property = "wet"}, 32, 128},
        {{.property = "Collides"}, 64, 100},
        {{.shapes = true}, 60, 70},
        {{.layer = "walls"}, 115, 128},
        {{.layer = "Collision"}, 128, 20},
        {{.ids = (const uint32_t[]){6, 5}, .id_count = 2}, 80, 128},
        {{.has_threshold = true, .threshold = 3}, 48, 70},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        world room = world_of(furnished(), &cases[i].rule);
        assert_at(moved(&room, box_at(0, 2), 500, 0), cases[i].top - 12, 2);
        assert_at(moved(&room, box_at(0, 18), 500, 0), cases[i].bottom - 12, 18);
        end_world(&room);
    }
}

static void an_unknown_layer_is_an_error(void **state)
{
    (void)state;
    world room = world_of(furnished(), NULL);
    tbk_error error;
    assert_null(tbk_solids_create(room.scene, &(tbk_solid_rule){.layer = "wall"}, NULL, &error));
    assert_contains(error.message, "no layer named \"wall\"");
    end_world(&room);
}

static void slides_along_an_isometric_wall(void **state)
{
    (void)state;
    tbk_map *map = grid("0,0,0,0,0,0\n0,0,0,0,0,0\n0,0,0,0,0,0\n1,1,1,1,1,1\n0,0,0,0,0,0\n");
    map->orientation = TBK_ISOMETRIC;
    map->tile_width = 32;
    world room = world_of(map, NULL);
    // The wall's top edge runs from 32,24 at a slope of 1/2. Pushed down, the box keeps a fifth.
    for (int steps = 1; steps <= 150; steps++) {
        tbk_walker walker = {{40, 24, 4, 4}};
        for (int i = 0; i < steps; i++) {
            walker = moved(&room, walker, 0, 150.0 / steps);
        }
        assert_at(walker, 100, 54);
        for (int i = 0; i < steps; i++) {
            walker = moved(&room, walker, -75.0 / steps, 0);
        }
        assert_at(walker, 40, 24);
    }
    end_world(&room);
}

static void finds_a_free_cell(void **state)
{
    (void)state;
    world room = world_of(grid("1,1,1,0\n1,1,1,1\n1,1,1,1\n1,0,1,1\n"), NULL);
    tbk_error error;
    const tbk_point from[] = {{24, 24}, {57, 9}, {900, -900}}, to[] = {{18, 50}, {51, 3}, {50, 2}};
    for (size_t i = 0; i < 3; i++) {
        tbk_walker walker = tbk_walker_start(room.solids, from[i]);
        assert_ok(tbk_walker_place(&walker, room.solids, &error), error);
        assert_at(walker, to[i].x, to[i].y);
    }
    end_world(&room);

    room = world_of(grid("1,1\n"), NULL);
    tbk_walker walker = box_at(2, 2);
    assert_false(tbk_walker_place(&walker, room.solids, &error));
    assert_contains(error.message, "no free cell");
    end_world(&room);
}

// Corners and the middle, a little inside, going by the grid's own idea of a pixel's cell.
static void assert_on_open_ground(const world *in, tbk_box box)
{
    for (int i = 0; i < 9; i++) {
        int column = i % 3, row = i / 3;
        tbk_point point = {box.x + 1e-3 + (box.width - 2e-3) * column / 2,
                           box.y + 1e-3 + (box.height - 2e-3) * row / 2};
        tbk_cell cell = tbk_pixel_to_cell(in->map, point);
        assert_int_equal(tbk_layer_cell(in->map->layers.items[0], cell.x, cell.y), 1);
        assert_true(cell.y < 10);
    }
}

static void never_enters_or_crosses_a_wall(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 20; round++) {
        // Rubble in a walled room, whose lower wall has open ground behind it.
        tbk_map *map = tbk_map_create(NULL, 12, 14, 32, 16, NULL, NULL);
        assert_non_null(map);
        uint32_t gids[12 * 14];
        for (int i = 0; i < 12 * 14; i++) {
            int x = i % 12, y = i / 12;
            bool wall = x == 0 || x == 11 || y < 2 || y == 10 || y == 11;
            gids[i] = wall || (i != 5 * 12 + 5 && random_below(&seed, 6) == 0) ? 2 : 1;
        }
        assert_non_null(tbk_map_add_cells(map, "cells", gids));
        map->orientation = (tbk_orientation)(round % 5);
        map->hex_side_length = 8;
        map->skew_x = 5;
        world room = world_of(map, NULL);
        tbk_walker walker = tbk_walker_start(room.solids, tbk_cell_to_pixel(map, (tbk_cell){5, 5}));
        double travelled = 0;
        for (int i = 0; i < 300; i++) {
            double scale = i % 10 ? 0.37 : 9;
            tbk_box before = walker.box;
            double x = (random_below(&seed, 81) - 40.0) * scale;
            walker = moved(&room, walker, x, (random_below(&seed, 81) - 40.0) * scale);
            assert_on_open_ground(&room, walker.box);
            travelled += hypot(walker.box.x - before.x, walker.box.y - before.y);
        }
        assert_true(travelled > 1000);
        end_world(&room);
    }
}

static bool count_cell(void *user, tbk_cell cell)
{
    int *counts = user;
    counts[cell.y * 8 + cell.x]++;
    return true;
}

static void the_grid_walk_finds_each_cell_in_an_area_once(void **state)
{
    (void)state;
    for (int kind = 0; kind < 10; kind++) {
        tbk_map *map = tbk_map_create(NULL, 8, 8, 16, 12, NULL, NULL);
        assert_non_null(map);
        map->orientation = (tbk_orientation)(kind / 2);
        map->stagger_axis = (tbk_stagger_axis)(kind % 2);
        map->hex_side_length = map->skew_x = 4;
        world room = world_of(map, NULL);
        int counts[64] = {0}, total = 0;
        assert_true(tbk_scene_walk_grid(room.scene, (tbk_box){40, 30, 20, 10}, count_cell, counts));
        for (int y = 30; y < 40; y++) {
            for (int x = 40; x < 60; x++) {
                tbk_cell cell = tbk_pixel_to_cell(map, (tbk_point){x + 0.5, y + 0.5});
                assert_int_equal(counts[cell.y * 8 + cell.x], 1);
            }
        }
        for (int i = 0; i < 64; i++) {
            total += counts[i];
        }
        assert_in_range(total, 2, 12);
        end_world(&room);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stops_at_a_wall_at_any_speed),
        cmocka_unit_test(slides_over_the_seams_of_a_wall),
        cmocka_unit_test(passes_a_gap_of_its_own_size),
        cmocka_unit_test(wraps_through_the_edges),
        cmocka_unit_test(each_rule_decides_what_is_solid),
        cmocka_unit_test(an_unknown_layer_is_an_error),
        cmocka_unit_test(slides_along_an_isometric_wall),
        cmocka_unit_test(finds_a_free_cell),
        cmocka_unit_test(never_enters_or_crosses_a_wall),
        cmocka_unit_test(the_grid_walk_finds_each_cell_in_an_area_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
