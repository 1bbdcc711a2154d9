#include "base/memory.h"
#include "base/options.h"
#include "image/colors.h"

typedef struct owned_image {
    tbk_image image;
    tbk_allocator allocator;
    uint8_t data[];
} owned_image;

bool tbki_image_size_allowed(int64_t width, int64_t height, const char *path,
                             const tbk_options *options, tbk_error *error)
{
    size_t limit = tbki_options(options).limits.pixels;
    if (width < 1 || height < 1) {
        return tbki_fail(error, TBK_ERROR_INVALID, tbki_in_file(path),
                         "a picture of %lldx%lld has no pixels", (long long)width,
                         (long long)height);
    }
    if (width > INT32_MAX || height > INT32_MAX || (uint64_t)(width * height) > limit) {
        return tbki_fail(error, TBK_ERROR_LIMIT, tbki_in_file(path),
                         "a picture of %lldx%lld passes the limit of %zu pixels", (long long)width,
                         (long long)height, limit);
    }
    return true;
}

bool tbki_count_pixels(double *sum, size_t area, const char *path, const tbk_options *options,
                       tbk_error *error)
{
    double limit = TBKI_MOST_FULL_PICTURES * (double)tbki_options(options).limits.pixels;
    *sum += (double)area;
    return *sum <= limit ||
           tbki_fail(error, TBK_ERROR_LIMIT, tbki_in_file(path),
                     "the pictures come to more than the limit of %.0f pixels", limit);
}

tbk_image *tbk_image_create(int32_t width, int32_t height, const tbk_palette *palette,
                            const tbk_options *options, tbk_error *error)
{
    if (!tbki_image_size_allowed(width, height, NULL, options, error)) {
        return NULL;
    }
    tbk_allocator allocator = tbki_options(options).allocator;
    size_t size = (size_t)width * (size_t)height * (palette ? 1 : sizeof(tbk_rgba));
    owned_image *owned = tbki_alloc(&allocator, 1, sizeof *owned + size);
    if (!owned) {
        tbki_fail_memory(error);
        return NULL;
    }
    owned->allocator = allocator;
    owned->image.width = width;
    owned->image.height = height;
    if (palette) {
        owned->image.palette = *palette;
        owned->image.indices = owned->data;
    } else {
        owned->image.pixels = (tbk_rgba *)owned->data;
    }
    return &owned->image;
}

void tbk_image_free(tbk_image *image)
{
    if (image) {
        tbk_allocator allocator = ((owned_image *)image)->allocator;
        tbki_free(&allocator, image);
    }
}

tbk_rgba tbk_image_pixel(const tbk_image *image, int32_t x, int32_t y)
{
    size_t at = (size_t)y * (size_t)image->width + (size_t)x;
    return image->pixels ? image->pixels[at] : image->palette.colors[image->indices[at]];
}

static tbk_image *copy(const tbk_image *image, tbk_rect part, const tbk_palette *palette,
                       const tbk_options *options, tbk_error *error)
{
    tbk_image *result = tbk_image_create(part.width, part.height, palette, options, error);
    if (result) {
        tbk_image_blit(result, 0, 0, image, part, 0);
    }
    return result;
}

tbk_image *tbk_image_crop(const tbk_image *image, tbk_rect part, const tbk_options *options,
                          tbk_error *error)
{
    return copy(image, part, image->indices ? &image->palette : NULL, options, error);
}

tbk_image *tbk_image_to_rgba(const tbk_image *image, const tbk_options *options, tbk_error *error)
{
    return copy(image, (tbk_rect){0, 0, image->width, image->height}, NULL, options, error);
}

void tbk_image_apply_key(tbk_image *image, tbk_color key)
{
    if (!key.set) {
        return;
    }
    tbk_rgba *colors = image->pixels ? image->pixels : image->palette.colors;
    size_t count = image->pixels ? tbki_image_area(image) : image->palette.count;
    uint32_t keyed = tbki_rgba_bits((tbk_rgba){key.r, key.g, key.b, 255});
    for (size_t i = 0; i < count; i++) {
        if (tbki_rgba_bits(colors[i]) == keyed) {
            colors[i] = (tbk_rgba){0};
        }
    }
}
