// Walking and looking about in the sample dungeon, and in plain grids.
#include "support/support.h"

#include <string.h>

static tbk_dungeon *load(const char *grid, warning_log *warnings)
{
    tbk_error error;
    tbk_options options = {.listener = collect_warnings(warnings)};
    tbk_map *map = grid ? tbk_csv_load(write_text("grid.csv", grid), NULL, NULL, &error) : NULL;
    assert_ok(map || !grid, error);
    tbk_eob_game *game = tbk_eob_open(source_path("samples/dungeon"), NULL, &error);
    assert_ok(game, error);
    tbk_dungeon *dungeon =
        tbk_eob_level_load(game, &(tbk_eob_level_options){.map = map}, &options, &error);
    assert_ok(dungeon, error);
    tbk_eob_close(game);
    tbk_map_free(map);
    return dungeon;
}

static void assert_party(tbk_party party, int32_t x, int32_t y, tbk_facing facing)
{
    assert_int_equal(party.x, x);
    assert_int_equal(party.y, y);
    assert_int_equal(party.facing, facing);
}

static void the_party_steps_strafes_and_turns(void **state)
{
    (void)state;
    warning_log warnings = {0};
    tbk_dungeon *dungeon = load("0,0,1\n0,-1,0\n", &warnings);
    tbk_party party = {0, 1, TBK_NORTH};
    assert_true(tbk_party_step(&party, dungeon, TBK_STEP_FORWARD));
    assert_false(tbk_party_step(&party, dungeon, TBK_STEP_FORWARD));
    assert_false(tbk_party_step(&party, dungeon, TBK_STEP_LEFT));
    assert_true(tbk_party_step(&party, dungeon, TBK_STEP_RIGHT));
    assert_false(tbk_party_step(&party, dungeon, TBK_STEP_RIGHT));
    assert_party(party, 1, 0, TBK_NORTH);
    tbk_party_turn(&party, -1);
    assert_true(tbk_party_step(&party, dungeon, TBK_STEP_LEFT));
    assert_true(tbk_party_step(&party, dungeon, TBK_STEP_BACK));
    assert_party(party, 2, 1, TBK_WEST);
    tbk_party_turn(&party, 2);
    assert_party(party, 2, 1, TBK_EAST);
    assert_party(tbk_party_start(dungeon), 0, 1, TBK_EAST);
    assert_int_equal(warnings.count, 0);
    tbk_eob_level_free(dungeon);
}

static void the_start_is_sought_among_the_first_open_cells(void **state)
{
    (void)state;
    enum { WIDTH = 70000 };
    static tbk_maze_cell cells[WIDTH];
    tbk_dungeon dungeon = {.maze = {WIDTH, 1, false, cells}};
    for (size_t id = 0; id <= TBK_WALL_ID_PLAIN_DOOR; id++) {
        dungeon.walls[id] = tbk_wall_default((uint8_t)id);
    }
    cells[WIDTH - 1].faces[TBK_WEST] = TBK_WALL_ID_PLAIN_DOOR;
    assert_party(tbk_party_start(&dungeon), 0, 0, TBK_EAST);
    cells[60000].faces[TBK_WEST] = TBK_WALL_ID_PLAIN_DOOR;
    assert_party(tbk_party_start(&dungeon), 59997, 0, TBK_EAST);
}

static void a_door_opens_in_four_steps(void **state)
{
    (void)state;
    warning_log warnings = {0};
    tbk_dungeon *dungeon = load(NULL, &warnings);
    static uint8_t views[2][TBK_VIEW_WIDTH * TBK_VIEW_HEIGHT];
    tbk_party party = {4, 5, TBK_NORTH};
    assert_false(tbk_dungeon_step_door(dungeon, 4, 4, false));
    assert_false(tbk_dungeon_step_door(dungeon, 3, 4, true));
    for (int step = 0; step < 4; step++) {
        assert_int_equal(tbk_dungeon_cell_kind(dungeon, 4, 4), TBK_WALL_DOOR);
        assert_false(tbk_party_step(&party, dungeon, TBK_STEP_FORWARD));
        tbk_dungeon_draw(dungeon, party, views[0], TBK_VIEW_WIDTH);
        assert_true(tbk_dungeon_step_door(dungeon, 4, 4, true));
        tbk_dungeon_draw(dungeon, party, views[1], TBK_VIEW_WIDTH);
        assert_memory_not_equal(views[0], views[1], sizeof views[0]);
    }
    assert_false(tbk_dungeon_step_door(dungeon, 4, 4, true));
    assert_int_equal(tbk_dungeon_cell_kind(dungeon, 4, 4), TBK_WALL_OPEN_DOOR);
    assert_true(tbk_party_step(&party, dungeon, TBK_STEP_FORWARD));
    assert_true(tbk_dungeon_step_door(dungeon, 4, 4, false));
    assert_int_equal(tbk_maze_at(&dungeon->maze, 4, 4).faces[TBK_SOUTH], 6);
    tbk_eob_level_free(dungeon);
}

// The second game's doors, with leaves of 20 rows in one colour each, opened by one step.
static void each_kind_of_door_places_its_leaves(void **state)
{
    (void)state;
    static uint8_t screens[2][TBK_SCREEN_SIZE];
    static uint8_t view[TBK_VIEW_HEIGHT][TBK_VIEW_WIDTH];
    const struct {
        tbk_door_motion motion;
        uint8_t action;
        int own_top, own_end, other_top, other_end;
    } doors[] = {{TBK_DOOR_RISES, 0, 48, 68, 0, 0},
                 {TBK_DOOR_RISES, 5, 43, 63, 0, 0},
                 {TBK_DOOR_RISES_OVER_LEAF, 0, 68, 86, 48, 68},
                 {TBK_DOOR_PARTS, 5, 16, 23, 71, 86}};
    tbk_maze_cell cells[2] = {{{9, 9, 9, 9}}};
    tbk_dungeon dungeon = {.maze = {1, 2, false, cells}};
    for (size_t i = 0; i < sizeof doors / sizeof *doors; i++) {
        for (size_t slot = 0; slot < 2; slot++) {
            memset(screens[slot], (int)slot + 1, TBK_SCREEN_SIZE);
            dungeon.doors[slot] = (tbk_door){screens[slot], doors[i].motion, {{0, 0, 16, 20}}};
        }
        dungeon.walls[9] = (tbk_wall){.action = doors[i].action, .flags = TBK_WALL_IS_DOOR};
        tbk_dungeon_draw(&dungeon, (tbk_party){0, 1, TBK_NORTH}, view[0], TBK_VIEW_WIDTH);
        for (int y = 0; y < TBK_VIEW_HEIGHT; y++) {
            bool is_other = y >= doors[i].other_top && y < doors[i].other_end;
            assert_int_equal(view[y][80],
                             is_other ? 2 : y >= doors[i].own_top && y < doors[i].own_end);
            assert_int_equal(view[y][79], 0);
        }
    }
}

static void a_games_maze_wraps_into_the_next_row(void **state)
{
    (void)state;
    warning_log warnings = {0};
    tbk_dungeon *dungeon = load(NULL, &warnings);
    const tbk_maze *maze = &dungeon->maze;
    assert_party(tbk_party_after((tbk_party){31, 4, TBK_EAST}, maze, TBK_STEP_FORWARD), 0, 5,
                 TBK_EAST);
    assert_party(tbk_party_after((tbk_party){3, 0, TBK_EAST}, maze, TBK_STEP_LEFT), 3, 31,
                 TBK_EAST);
    assert_int_equal(tbk_dungeon_cell_kind(dungeon, 3, 5), TBK_WALL_DECORATED);
    tbk_eob_level_free(dungeon);
}

static void tile_ids_are_wall_types(void **state)
{
    (void)state;
    warning_log warnings = {0};
    tbk_dungeon *dungeon = load("0,1,2,3,4,5,77\n", &warnings);
    const tbk_wall_kind kinds[] = {TBK_WALL_OPEN,  TBK_WALL_SOLID,     TBK_WALL_SOLID,
                                   TBK_WALL_DOOR,  TBK_WALL_STAIRS_UP, TBK_WALL_STAIRS_DOWN,
                                   TBK_WALL_SOLID, TBK_WALL_SOLID};
    const uint8_t types[] = {0, 1, 2, 3, 4, 5, 1, 1};
    for (int32_t x = 0; x < 8; x++) {
        assert_int_equal(tbk_dungeon_cell_kind(dungeon, x, 0), kinds[x]);
        assert_int_equal(dungeon->walls[tbk_maze_at(&dungeon->maze, x, 0).faces[0]].type, types[x]);
    }
    assert_contains(warnings.text, "1 cells with other tile ids, such as 77");
    tbk_eob_level_free(dungeon);
}

static void a_shape_may_pass_the_screens_edge(void **state)
{
    (void)state;
    static uint8_t screen[TBK_SCREEN_SIZE];
    memset(screen, 1, sizeof screen);
    tbk_error error;
    tbk_image *image = tbk_screen_cut(screen, (tbk_rect){318, 199, 3, 2},
                                      &(tbk_palette){{{9, 9, 9, 255}}, 2}, NULL, &error);
    assert_ok(image, error);
    assert_memory_equal(image->indices, "\1\1\0\0\0\0", 6);
    assert_int_equal(image->palette.colors[0].a, 0);
    tbk_image_free(image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_party_steps_strafes_and_turns),
        cmocka_unit_test(the_start_is_sought_among_the_first_open_cells),
        cmocka_unit_test(a_door_opens_in_four_steps),
        cmocka_unit_test(each_kind_of_door_places_its_leaves),
        cmocka_unit_test(a_games_maze_wraps_into_the_next_row),
        cmocka_unit_test(tile_ids_are_wall_types),
        cmocka_unit_test(a_shape_may_pass_the_screens_edge)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
