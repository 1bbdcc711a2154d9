#include "support/support.h"

#include "base/memory.h"

// Every pixel has a colour of its own.
static void save_art(const char *name, int32_t width, int32_t height, uint8_t blue)
{
    tbk_error error;
    tbk_image *image = tbk_image_create(width, height, NULL, NULL, &error);
    assert_ok(image, error);
    for (int32_t i = 0; i < width * height; i++) {
        image->pixels[i] = (tbk_rgba){(uint8_t)(i % width), (uint8_t)(i / width), blue, 255};
    }
    assert_ok(tbk_image_save(image, scratch_path(name), NULL, &error), error);
    tbk_image_free(image);
}

typedef struct tally {
    const tbk_padded_scene *padded;
    size_t bordered, as_they_are, missing;
} tally;

static int32_t held(int32_t value, int32_t length)
{
    return value < 0 ? 0 : value < length ? value : length - 1;
}

static bool check_quad(void *user, const tbk_quad *quad)
{
    tally *seen = user;
    const tbk_padded_scene *padded = seen->padded;
    tbk_page_area area = tbk_padded_scene_find(padded, quad);
    const tbk_image *original = padded->pages[quad->image->index];
    tbk_rect source = quad->source;
    if (area.page == quad->image->index) {
        assert_memory_equal(&area.source, &source, sizeof source);
        assert_true(!original == (padded->failures[area.page] != NULL));
        ++*(original ? &seen->as_they_are : &seen->missing);
        return true;
    }
    assert_true(area.page < padded->page_count);
    for (int32_t y = -1; y <= source.height; y++) {
        for (int32_t x = -1; x <= source.width; x++) {
            tbk_rgba want = tbk_image_pixel(original, source.x + held(x, source.width),
                                            source.y + held(y, source.height));
            tbk_rgba got =
                tbk_image_pixel(padded->pages[area.page], area.source.x + x, area.source.y + y);
            assert_memory_equal(&got, &want, sizeof want);
        }
    }
    seen->bordered++;
    return true;
}

static void every_tile_gets_a_border_of_its_own_edge(void **state)
{
    (void)state;
    save_art("sheet.png", 19, 13, 1);
    save_art("small.png", 5, 7, 2);
    save_art("wide.png", 600, 2, 3);
    const char *path = write_text(
        "map.tmx",
        "<map orientation='orthogonal' width='14' height='1' tilewidth='4' tileheight='4'>"
        "<tileset firstgid='1' name='a' tilewidth='4' tileheight='3' margin='2' spacing='1'>"
        "<image source='sheet.png'/></tileset>"
        "<tileset firstgid='20' name='other cut' tilewidth='6' tileheight='6'>"
        "<image source='sheet.png'/></tileset>"
        "<tileset firstgid='30' name='b' tilewidth='5' tileheight='7'>"
        "<tile id='0'><image source='small.png'/></tile>"
        "<tile id='4' x='3' y='2' width='4' height='5'><image source='sheet.png'/></tile>"
        "<tile id='5' x='3' y='2' width='40' height='5'><image source='sheet.png'/></tile>"
        "<tile id='6'><image source='wide.png'/></tile>"
        "<tile id='7'><image source='gone.png'/></tile></tileset>"
        "<tileset firstgid='40' name='c' tilewidth='4' tileheight='4'>"
        "<image source='gone.png'/></tileset>"
        "<tileset firstgid='50' name='same cut' tilewidth='6' tileheight='6'>"
        "<image source='sheet.png'/></tileset>"
        "<layer width='14' height='1'><data encoding='csv'>1,2,3,4,9,20,25,30,34,35,36,37,40,51"
        "</data></layer><imagelayer><image source='wide.png'/></imagelayer></map>");
    tbk_error error;
    tbk_map *map = tbk_map_load(path, NULL, &error);
    assert_ok(map, error);
    tbk_padded_scene *padded = tbk_padded_scene_create(map, NULL, &error);
    assert_ok(padded, error);
    assert_int_equal(padded->page_count, 4 + 2 + 1);
    assert_contains(padded->failures[3]->message, "gone.png");

    tally seen = {padded};
    tbk_view view = {.area = {0, 0, 100, 100}};
    assert_ok(tbk_scene_walk(padded->scene, &view, check_quad, &seen, &error), error);
    assert_int_equal(seen.bordered, 10);
    assert_int_equal(seen.as_they_are, 3);
    assert_int_equal(seen.missing, 2);
    tbk_padded_scene_free(padded);
    tbk_map_free(map);
}

// Five tilesets of one sheet, which differ in the attributes of the tileset or of its image.
static void expect_too_many_pixels(const char *of_tileset, const char *of_image)
{
    tbki_arena arena = {0};
    const char *text = "<map width='1' height='1' tilewidth='4' tileheight='4'>";
    for (int i = 1; i <= 5; i++) {
        text = tbki_arena_format(&arena,
                                 "%s<tileset firstgid='%d' tilewidth='30' tileheight='30' %s='%d'>"
                                 "<image source='sheet.png' %s='00000%d'/></tileset>",
                                 text, i, of_tileset, i, of_image, i);
    }
    tbk_error error;
    tbk_map *map = tbk_map_load(write_text("map.tmx", tbki_arena_format(&arena, "%s</map>", text)),
                                NULL, &error);
    assert_ok(map, error);
    assert_null(tbk_padded_scene_create(map, &(tbk_options){.limits.pixels = 1200}, &error));
    assert_contains(error.message, "the pictures come to more than the limit of 4800 pixels");
    tbk_map_free(map);
    tbki_arena_free(&arena);
}

static void one_picture_cannot_be_copied_without_end(void **state)
{
    (void)state;
    save_art("sheet.png", 32, 32, 1);
    expect_too_many_pixels("unknown", "trans");
    expect_too_many_pixels("spacing", "unknown");
}

static bool count_reads(void *reads, const char *path, tbk_file_kind kind, tbk_bytes *bytes)
{
    (void)path;
    (void)kind;
    static const char gif[] = "GIF89a\2\0\1\0\0\0\0";
    *bytes = (tbk_bytes){(const uint8_t *)gif, sizeof gif};
    ++*(int *)reads;
    return true;
}

// A batch asks for each of its maps.
static void pictures_are_measured_once(void **state)
{
    (void)state;
    tbk_error error;
    tbk_map *map = tbk_map_create("map.tmx", 1, 1, 8, 8, NULL, &error);
    assert_ok(map, error);
    tbk_image_ref ref = {.source = "two.gif"};
    tbk_scene_image images[5];
    for (size_t i = 0; i < 5; i++) {
        images[i] = (tbk_scene_image){.path = ref.source, .ref = &ref, .document = map->document};
    }
    int reads = 0;
    tbk_options options = {.assets = tbk_assets_create(NULL, NULL),
                           .limits.pixels = 3,
                           .files = {count_reads, .user = &reads}};
    assert_ok(tbk_scene_images_allowed(images, 5, &options, &error), error);
    options.limits.pixels = 2;
    assert_false(tbk_scene_images_allowed(images, 5, &options, &error));
    assert_int_equal(error.kind, TBK_ERROR_LIMIT);
    assert_int_equal(reads, 1);
    tbk_assets_free(options.assets);
    tbk_map_free(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_tile_gets_a_border_of_its_own_edge),
                                       cmocka_unit_test(one_picture_cannot_be_copied_without_end),
                                       cmocka_unit_test(pictures_are_measured_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
