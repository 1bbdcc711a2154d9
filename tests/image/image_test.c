#include "support/support.h"

#include "base/writer.h"
#include "image/colors.h"

static tbk_error error;

#define assert_pixel(image, x, y, ...)                                                             \
    assert_int_equal(tbki_rgba_bits(tbk_image_pixel(image, x, y)),                                 \
                     tbki_rgba_bits((tbk_rgba){__VA_ARGS__}))

static tbk_image *load_case(const char *path)
{
    tbk_image *image = tbk_image_load(source_path(path), NULL, &error);
    assert_ok(image, error);
    return image;
}

static void keeps_a_palette_and_its_alpha(void **state)
{
    (void)state;
    tbk_image *image = load_case("tests/cases/16-indexed-4bit-trns/sheet.png");
    assert_non_null(image->indices);
    assert_int_equal(image->indices[3], 3);
    assert_int_equal(tbk_image_pixel(image, 0, 0).a, 0);
    assert_pixel(image, 1, 0, 255, 0, 0, 255);
    assert_pixel(image, 2, 1, 0, 255, 0, 128);
    assert_pixel(image, 3, 1, 0, 0, 255, 255);
    tbk_image_free(image);
}

static void reads_deep_and_shallow_samples(void **state)
{
    (void)state;
    tbk_image *deep = load_case("tests/cases/17-png-16bit/sheet.png");
    assert_pixel(deep, 1, 0, 18, 52, 86, 255);
    assert_pixel(deep, 2, 0, 0, 0, 255, 128);
    tbk_image *grey = load_case("tests/cases/19-grey-2bit/sheet.png");
    assert_pixel(grey, 1, 0, 85, 85, 85, 255);
    assert_pixel(grey, 2, 1, 170, 170, 170, 255);
    tbk_image_free(deep);
    tbk_image_free(grey);
}

static tbk_image *noise(int32_t width, int32_t height, uint32_t colors, bool opaque)
{
    tbk_image *image = tbk_image_create(width, height, NULL, NULL, &error);
    assert_ok(image, error);
    uint64_t seed = colors;
    for (size_t i = 0; i < tbki_image_area(image); i++) {
        uint32_t n = colors ? random_below(&seed, colors)
                            : (uint32_t)(i % (size_t)width + i / (size_t)width * 3);
        image->pixels[i] =
            (tbk_rgba){(uint8_t)n, (uint8_t)(n >> 8), 7, opaque ? 255 : (uint8_t)(n * 5)};
    }
    return image;
}

static tbki_buffer encode(const tbk_image *image, unsigned threads)
{
    tbki_buffer png = tbki_buffer_start(NULL);
    assert_ok(
        tbk_image_write(image, tbki_buffer_sink(&png), &(tbk_options){.threads = threads}, &error),
        error);
    return png;
}

static void writes_the_smallest_format_whatever_the_threads(void **state)
{
    (void)state;
    enum { COLOR_TYPE_AT = 25, GRADIENT = 0 };
    static const struct {
        uint32_t colors;
        bool opaque;
        uint8_t color_type;
    } kinds[] = {{256, false, 3}, {1, true, 3},        {257, true, 2},
                 {257, false, 6}, {GRADIENT, true, 2}, {GRADIENT, false, 6}};
    for (size_t i = 0; i < TBKI_COUNT(kinds); i++) {
        tbk_image *image = noise(1031, 530, kinds[i].colors, kinds[i].opaque);
        tbki_buffer alone = encode(image, 1), together = encode(image, 3);
        assert_int_equal(alone.size, together.size);
        assert_true(memcmp(alone.data, together.data, alone.size) == 0);
        assert_int_equal(alone.data[COLOR_TYPE_AT], kinds[i].color_type);
        assert_true(kinds[i].colors != GRADIENT || alone.size < 40000);

        tbk_image *loaded = tbk_image_load_memory(alone.data, alone.size, NULL, NULL, &error);
        assert_ok(loaded, error);
        tbk_image *rgba = tbk_image_to_rgba(loaded, NULL, &error);
        assert_ok(rgba, error);
        assert_true(memcmp(rgba->pixels, image->pixels, tbki_image_area(image) * 4) == 0);
        tbk_image_free(rgba);
        tbk_image_free(loaded);
        tbk_image_free(image);
        tbki_buffer_free(&alone);
        tbki_buffer_free(&together);
    }
}

static void saves_indices_as_they_are(void **state)
{
    (void)state;
    tbk_palette palette = {{{9, 9, 9, 255}, {9, 9, 9, 255}, {1, 2, 3, 0}}, 3};
    tbk_image *image = tbk_image_create(4, 1, &palette, NULL, &error);
    assert_ok(image, error);
    memcpy(image->indices, (uint8_t[]){1, 0, 2, 4}, 4);
    assert_ok(tbk_image_save(image, scratch_path("indexed.png"), NULL, &error), error);
    tbk_image *loaded = tbk_image_load(scratch_path("indexed.png"), NULL, &error);
    assert_ok(loaded, error);
    assert_memory_equal(loaded->indices, image->indices, 4);
    assert_memory_equal(loaded->palette.colors, palette.colors, 3 * sizeof(tbk_rgba));
    assert_pixel(loaded, 3, 0, 0, 0, 0, 255);

    tbk_image_apply_key(loaded, (tbk_color){9, 9, 9, 255, true});
    assert_pixel(loaded, 0, 0, 0, 0, 0, 0);
    tbk_image *part = tbk_image_crop(loaded, (tbk_rect){2, 0, 2, 1}, NULL, &error);
    assert_ok(part, error);
    assert_int_equal(part->indices[1], 4);
    tbk_image_free(part);
    tbk_image_free(loaded);
    tbk_image_free(image);
}

static tbk_rgba blitted(const tbk_image *source, tbk_rect part, uint32_t flips, int32_t x,
                        int32_t y)
{
    bool swapped = flips & TBK_FLIP_DIAGONAL;
    int32_t width = swapped ? part.height : part.width, height = swapped ? part.width : part.height;
    int32_t u = flips & TBK_FLIP_HORIZONTAL ? width - 1 - x : x;
    int32_t v = flips & TBK_FLIP_VERTICAL ? height - 1 - y : y;
    int32_t from_x = part.x + (swapped ? v : u), from_y = part.y + (swapped ? u : v);
    bool inside = x >= 0 && y >= 0 && x < width && y < height && from_x >= 0 && from_y >= 0 &&
                  from_x < source->width && from_y < source->height;
    return inside ? tbk_image_pixel(source, from_x, from_y) : (tbk_rgba){0};
}

static void blits_with_every_flip_and_clips(void **state)
{
    (void)state;
    tbk_image *source = noise(7, 5, 60000, false);
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        int32_t n[6];
        for (size_t i = 0; i < TBKI_COUNT(n); i++) {
            n[i] = (int32_t)random_below(&seed, 10) - 3;
        }
        tbk_rect part = {n[0], n[1], n[2] + 2, n[3] + 2};
        uint32_t flips = random_below(&seed, 8) << 29;
        tbk_image *target = tbk_image_create(6, 6, NULL, NULL, &error);
        assert_ok(target, error);
        tbk_image_blit(target, n[4], n[5], source, part, flips);
        for (int32_t i = 0; i < 36; i++) {
            assert_int_equal(
                tbki_rgba_bits(target->pixels[i]),
                tbki_rgba_bits(blitted(source, part, flips, i % 6 - n[4], i / 6 - n[5])));
        }
        tbk_image_free(target);
    }
    tbk_image_free(source);
}

static void shares_the_pictures_of_references(void **state)
{
    (void)state;
    tbk_options options = {.assets = tbk_assets_create(NULL, NULL)};
    tbk_document document = {.path = source_path("tests/cases/19-grey-2bit/set.tsx")};
    tbk_image_ref file = {.source = "sheet.png"}, missing = {.source = "gone.png"};
    tbk_image_ref embedded = {
        .source = "", .data = read_bytes(source_path("tests/cases/17-png-16bit/sheet.png"))};

    const tbk_image *grey = tbk_image_from_ref(&file, &document, &options, &error);
    assert_ok(grey, error);
    assert_pixel(grey, 1, 0, 85, 85, 85, 255);
    assert_ptr_equal(tbk_image_from_ref(&file, &document, &options, &error), grey);
    const tbk_image *deep = tbk_image_from_ref(&embedded, &document, &options, &error);
    assert_ok(deep, error);
    assert_pixel(deep, 1, 0, 18, 52, 86, 255);
    assert_ptr_equal(tbk_image_from_ref(&embedded, &document, &options, &error), deep);

    assert_null(tbk_image_from_ref(&missing, &document, &options, &error));
    assert_int_equal(error.kind, TBK_ERROR_NOT_FOUND);
    assert_contains(error.file, "set.tsx");
    assert_contains(error.message, "gone.png");
    assert_null(tbk_image_from_ref(&file, &document, NULL, &error));
    assert_int_equal(error.kind, TBK_ERROR_ARGUMENT);
    tbk_assets_free(options.assets);
}

static void refuses_what_is_too_large_or_no_picture(void **state)
{
    (void)state;
    const char *path = source_path("tests/cases/19-grey-2bit/sheet.png");
    assert_null(tbk_image_load(path, &(tbk_options){.limits.pixels = 7}, &error));
    assert_int_equal(error.kind, TBK_ERROR_LIMIT);
    assert_null(tbk_image_create(0, 3, NULL, NULL, &error));
    assert_null(tbk_image_load_memory("<svg", 4, "a.svg", NULL, &error));
    assert_int_equal(error.kind, TBK_ERROR_UNSUPPORTED);
    assert_null(tbk_image_load_memory(read_bytes(path).data, 45, "cut.png", NULL, &error));
    assert_contains(error.message, "ends too soon");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_a_palette_and_its_alpha),
        cmocka_unit_test(reads_deep_and_shallow_samples),
        cmocka_unit_test(writes_the_smallest_format_whatever_the_threads),
        cmocka_unit_test(saves_indices_as_they_are),
        cmocka_unit_test(blits_with_every_flip_and_clips),
        cmocka_unit_test(shares_the_pictures_of_references),
        cmocka_unit_test(refuses_what_is_too_large_or_no_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
