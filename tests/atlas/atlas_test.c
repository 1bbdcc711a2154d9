#include "support/support.h"

#include "atlas/layout.h"

#include <stdlib.h>

static tbk_image *noise(int32_t width, int32_t height, uint64_t *seed)
{
    tbk_error error;
    tbk_image *image = tbk_image_create(width, height, NULL, NULL, &error);
    assert_ok(image, error);
    for (int32_t i = 0; i < width * height; i++) {
        image->pixels[i] = (tbk_rgba){(uint8_t)random_below(seed, 256),
                                      (uint8_t)random_below(seed, 256), (uint8_t)i, 200};
    }
    return image;
}

static int32_t between(uint64_t *seed, uint32_t least, uint32_t most)
{
    return (int32_t)(least + random_below(seed, most - least + 1));
}

static int32_t clamp(int32_t value, int32_t length)
{
    return value < 0 ? 0 : value < length ? value : length - 1;
}

static void assert_padded_copy(const tbk_image *page, tbk_rect frame, const tbk_image *image,
                               tbk_rect area, int32_t border)
{
    for (int32_t y = -border; y < area.height + border; y++) {
        for (int32_t x = -border; x < area.width + border; x++) {
            tbk_rgba copy = tbk_image_pixel(page, frame.x + x, frame.y + y);
            tbk_rgba original = tbk_image_pixel(image, area.x + clamp(x, area.width),
                                                area.y + clamp(y, area.height));
            assert_memory_equal(&copy, &original, sizeof copy);
        }
    }
}

static void any_sheet_keeps_its_tiles_and_ids(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        tbk_error error;
        tbk_image *image = noise(between(&seed, 12, 30), between(&seed, 12, 30), &seed);
        tbk_sheet sheet = {between(&seed, 1, 6), between(&seed, 1, 6)};
        sheet.margin = between(&seed, 0, 6);
        sheet.spacing = between(&seed, 0, 3);
        assert_ok(tbk_sheet_measure(&sheet, image, &error), error);
        assert_int_equal(tbk_sheet_border(&sheet, image, 9), 0);

        int32_t border = between(&seed, 0, 3);
        tbk_sheet after = sheet;
        tbk_image *padded = tbk_sheet_extrude(&after, image, border, 0, NULL, &error);
        assert_ok(padded, error);
        assert_ok(tbk_sheet_measure(&after, padded, &error), error);
        assert_int_equal(after.columns, sheet.columns);
        assert_int_equal(after.rows, sheet.rows);
        assert_int_equal(tbk_sheet_border(&after, padded, 9), border);
        for (size_t id = 0; id < (size_t)sheet.columns * (size_t)sheet.rows; id++) {
            assert_padded_copy(padded, tbk_sheet_tile(&after, id), image,
                               tbk_sheet_tile(&sheet, id), border);
        }
        tbk_image_free(padded);
        tbk_image_free(image);
    }
}

static void any_sprites_land_whole_within_the_size(void **state)
{
    (void)state;
    uint64_t seed = 2;
    tbk_image *image = noise(64, 64, &seed);
    for (int round = 0; round < 40; round++) {
        tbk_sprite sprites[50];
        for (size_t i = 0; i < sizeof sprites / sizeof *sprites; i++) {
            sprites[i] = (tbk_sprite){.image = image, .area = {(int32_t)i / 2, 0}};
            sprites[i].area.width = between(&seed, 1, 26);
            sprites[i].area.height = between(&seed, 1, 26);
        }
        sprites[9] = sprites[3];
        tbk_atlas_options layout = {round % 4, between(&seed, 32, 300), round % 3 == 0};
        tbk_error error;
        tbk_atlas *atlas = tbk_atlas_create(sprites, 50, &layout, NULL, &error);
        assert_ok(atlas, error);
        assert_memory_equal(&sprites[9].frame, &sprites[3].frame, sizeof(tbk_rect));
        for (size_t i = 0; i < sizeof sprites / sizeof *sprites; i++) {
            const tbk_image *page = atlas->pages[sprites[i].page];
            assert_true(page->width <= layout.max_size && page->height <= layout.max_size);
            assert_true(!layout.power_of_two || (page->width & (page->width - 1)) == 0);
            assert_padded_copy(page, sprites[i].frame, image, sprites[i].area, layout.border);
        }
        tbk_atlas_free(atlas);
    }
    tbk_image_free(image);
}

static void a_grid_holds_its_tiles_with_their_borders(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 2000; round++) {
        tbk_atlas_options layout, given = {round % 5, between(&seed, 64, 600), round % 2};
        assert_true(tbki_layout_start(&layout, &given, NULL));
        int32_t width = between(&seed, 4, 30), height = between(&seed, 4, 30);
        size_t count =
            1 + random_below(&seed, (uint32_t)tbki_grid_capacity(&layout, width, height));
        tbki_tile_atlas grid = tbki_grid_plan(&layout, width, height, count, 0, 0);
        tbk_rect last = tbk_sheet_tile(&grid.sheet, count - 1);
        tbk_rect rightmost = tbk_sheet_tile(&grid.sheet, (size_t)grid.sheet.columns - 1);
        assert_in_range(grid.width, rightmost.x + width + layout.border, given.max_size);
        assert_in_range(grid.height, last.y + height + layout.border, given.max_size);
    }
}

static void refuses_what_makes_no_sense(void **state)
{
    (void)state;
    uint64_t seed = 4;
    tbk_image *image = noise(8, 8, &seed);
    tbk_error error;
    assert_false(tbk_sheet_measure(&(tbk_sheet){0, 4}, image, &error));
    assert_contains(error.message, "0x4");
    assert_false(tbk_sheet_measure(&(tbk_sheet){4, 4, -1}, image, &error));
    assert_contains(error.message, "negative");
    assert_null(tbk_image_extrude(image, (tbk_rect){0, 0, 8, 8}, -1, NULL, &error));
    assert_contains(error.message, "border");
    tbk_sprite sprite = {"hero", image, {0, 0, 8, 8}};
    assert_null(tbk_atlas_create(&sprite, 1, &(tbk_atlas_options){1, 9}, NULL, &error));
    assert_contains(error.message, "hero is 8x8");
    assert_null(tbk_atlas_create(&(tbk_sprite){.image = image}, 1, NULL, NULL, &error));
    assert_contains(error.message, "no pixels");
    tbk_image_free(image);
}

static void *resize_while_allowed(void *user, void *block, size_t size)
{
    long *allowed = user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return (*allowed)-- == 0 ? NULL : realloc(block, size);
}

static bool run_job(int job, const char *folder, const tbk_options *options, tbk_error *error)
{
    const char *map = source_path("tests/cases/23-template-firstgid/map.tmx");
    const char *sheet = source_path("tests/cases/15-leftover-pixels/sheet.png");
    tbk_pack_options pack = {.layout.border = 1, .mixed_sizes = job == 1, .libgdx = true};
    switch (job) {
    case 0:
    case 1:
        return tbk_pack_files(&map, 1, folder, &pack, NULL, options, error);
    case 2:
        return tbk_pack_files(&sheet, 1, folder, NULL, NULL, options, error);
    case 3:
        return tbk_extrude_file(map, scratch_path("3/map.tmx"), 1, NULL, options, error);
    case 4:
        return tbk_split_file(sheet, folder, &(tbk_split_options){{4, 4}, .tileset = "a.tsx"}, NULL,
                              options, error);
    default:
        return tbk_tilify_file(sheet, scratch_path("5/map.tmx"), &(tbk_tilify_options){4, 4}, NULL,
                               options, error);
    }
}

static void jobs_fail_cleanly_at_each_allocation(void **state)
{
    (void)state;
    for (int job = 0; job < 6; job++) {
        const char *folder = scratch_path((char[]){(char)('0' + job), '\0'});
        tbk_error error;
        for (long failing = 0;; failing++) {
            long allowed = failing;
            tbk_options options = {.allocator = {resize_while_allowed, &allowed}};
            bool existed = file_exists(folder);
            bool ok = run_job(job, folder, &options, &error);
            if (allowed >= 0) {
                assert_ok(ok, error);
                break;
            }
            assert_true(ok || error.kind == TBK_ERROR_MEMORY);
            assert_true(ok || existed || !file_exists(folder));
        }
    }
}

static void copies_for_colour_keys_count_together(void **state)
{
    (void)state;
    tbk_error error;
    tbk_image *sheet = tbk_image_create(40, 40, NULL, NULL, &error);
    assert_ok(sheet && tbk_image_save(sheet, scratch_path("keyed.png"), NULL, &error), error);
    tbk_image_free(sheet);
#define KEYED(n)                                                                                   \
    "<tileset firstgid='" #n "' tilewidth='30' tileheight='30'>"                                   \
    "<image source='keyed.png' trans='00000" #n "'/></tileset>"
    const char *map =
        write_text("keyed.tmx", "<map width='5' height='1' tilewidth='30' tileheight='30'>" //
                   KEYED(1) KEYED(2) KEYED(3) KEYED(4) KEYED(5)                             //
                   "<layer><data encoding='csv'>1,2,3,4,5</data></layer></map>");
    assert_false(tbk_pack_files(&map, 1, scratch_path("keyed"), NULL, NULL,
                                &(tbk_options){.limits.pixels = 1600}, &error));
    assert_contains(error.message, "the pictures come to more than the limit of 6400 pixels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_sheet_keeps_its_tiles_and_ids),
        cmocka_unit_test(any_sprites_land_whole_within_the_size),
        cmocka_unit_test(a_grid_holds_its_tiles_with_their_borders),
        cmocka_unit_test(refuses_what_makes_no_sense),
        cmocka_unit_test(copies_for_colour_keys_count_together),
        cmocka_unit_test(jobs_fail_cleanly_at_each_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
