// Turns an edited PNG back into palette indices, whatever its editor did to the palette.
#include "jobs/image/eob/folder.h"

#include <string.h>

static bool same_color(tbk_rgba a, tbk_rgba b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

// Whether the editor left the palette alone, so that indices mean what they did.
static bool has_palette(const tbk_image *image, const tbk_palette *palette)
{
    bool same = palette && image->indices && image->palette.count >= palette->count;
    for (size_t i = 0; same && i < palette->count; i++) {
        same = same_color(image->palette.colors[i], palette->colors[i]);
    }
    return same;
}

// A palette may hold a colour twice, so a pixel that looks as it did keeps its index. Negative if
// no index will do.
static int find_index(tbk_rgba color, uint32_t original, const tbk_palette *palette, uint32_t first,
                      uint32_t end)
{
    if (color.a != 255) {
        return color.a == 0 ? (int)first : -1;
    }
    if (same_color(color, palette->colors[original])) {
        return (int)original;
    }
    for (uint32_t index = first; index < end; index++) {
        if (same_color(color, palette->colors[index])) {
            return (int)index;
        }
    }
    return -1;
}

static bool refuse_pixel(const tbki_repaint *job, int32_t x, int32_t y, tbk_error *error)
{
    tbk_rgba color = tbk_image_pixel(job->edited, x, y);
    if (color.a != 255) {
        return tbki_fail(error, TBK_ERROR_INVALID, tbki_in_file(job->path),
                         "pixel %d,%d is partly transparent, which the game cannot show", x, y);
    }
    return tbki_fail(
        error, TBK_ERROR_INVALID, tbki_in_file(job->path),
        "pixel %d,%d has the colour #%02x%02x%02x, which is not %s", x, y, color.r, color.g,
        color.b, job->group_size == TBKI_TILE_COLORS ? "among its tile's 16" : "in the palette");
}

// Returns how many pixels it could map before the first that it could not.
static size_t map_pixels(const tbki_repaint *job, const tbk_palette *palette, uint8_t *indices)
{
    bool intact = has_palette(job->edited, palette);
    size_t at = 0;
    for (int32_t y = 0; y < job->picture->height; y++) {
        for (int32_t x = 0; x < job->picture->width; x++, at++) {
            uint32_t original = job->picture->indices[at];
            uint32_t first = original - original % job->group_size;
            uint32_t end = first + job->group_size;
            int index = intact ? job->edited->indices[at] : -1;
            if (index < (int)first || index >= (int)end) {
                index =
                    find_index(tbk_image_pixel(job->edited, x, y), original, palette, first, end);
            }
            if (index < 0) {
                return at;
            }
            indices[at] = (uint8_t)index;
        }
    }
    return at;
}

bool tbki_repaint_picture(const tbki_repaint *job, const tbk_palette *extracted,
                          const tbk_palette *recolored, bool *changed, const tbk_options *options,
                          tbk_error *error)
{
    int32_t width = job->picture->width;
    int32_t height = job->picture->height;
    if (job->edited->width != width || job->edited->height != height) {
        return tbki_fail(error, TBK_ERROR_INVALID, tbki_in_file(job->path),
                         "the picture has %dx%d pixels, but must have %dx%d", job->edited->width,
                         job->edited->height, width, height);
    }
    size_t count = (size_t)width * (size_t)height;
    uint8_t *indices = tbki_alloc(&options->allocator, count, 1);
    if (!indices) {
        return tbki_fail_memory(error);
    }
    size_t mapped = has_palette(job->edited, recolored) ? 0 : map_pixels(job, extracted, indices);
    if (mapped < count && recolored) {
        size_t mapped_anew = map_pixels(job, recolored, indices);
        mapped = TBKI_MAX(mapped, mapped_anew);
    }
    *changed = mapped == count && memcmp(job->picture->indices, indices, count) != 0;
    if (*changed) {
        memcpy(job->picture->indices, indices, count);
    }
    tbki_free(&options->allocator, indices);
    return mapped == count || refuse_pixel(job, (int32_t)(mapped % (size_t)width),
                                           (int32_t)(mapped / (size_t)width), error);
}
