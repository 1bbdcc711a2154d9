// Shapes: rectangles of a screen in which index 0 is transparent.
#include "base/macros.h"
#include "dungeon/sight.h"

#include <string.h>

tbki_clip tbki_clip_to(tbki_clip a, tbki_clip b)
{
    return (tbki_clip){TBKI_MAX(a.left, b.left), TBKI_MAX(a.top, b.top), TBKI_MIN(a.right, b.right),
                       TBKI_MIN(a.bottom, b.bottom)};
}

// The part of a shape that lies on the screen. Real shapes pass its edge.
static tbki_clip part_on_screen(tbk_rect shape)
{
    tbki_clip all = {shape.x, shape.y, shape.x + shape.width, shape.y + shape.height};
    return tbki_clip_to(all, (tbki_clip){0, 0, TBK_SCREEN_WIDTH, TBK_SCREEN_HEIGHT});
}

// In the view a shape has 16 colours at most. Later ones are shown as its first.
static void find_shown_colors(const uint8_t *screen, tbki_clip part, uint8_t shown[256])
{
    bool seen[256] = {false};
    size_t count = 0;
    memset(shown, screen[part.top * TBK_SCREEN_WIDTH + part.left], 256);
    for (int32_t y = part.top; y < part.bottom; y++) {
        for (int32_t x = part.left; x < part.right && count < 16; x++) {
            uint8_t index = screen[y * TBK_SCREEN_WIDTH + x];
            if (!seen[index]) {
                seen[index] = true;
                shown[index] = index;
                count++;
            }
        }
    }
}

void tbki_draw_stamp(const tbki_sight *sight, tbki_stamp stamp, tbki_clip clip)
{
    tbki_clip part = part_on_screen(stamp.shape);
    if (!stamp.screen || part.left >= part.right || part.top >= part.bottom) {
        return;
    }
    uint8_t shown[256];
    find_shown_colors(stamp.screen, part, shown);

    int32_t left = sight->dungeon->first_game ? stamp.x & ~1 : stamp.x;
    tbki_clip target = tbki_clip_to(clip, (tbki_clip){left, stamp.y + part.top - stamp.shape.y,
                                                      left + stamp.shape.width,
                                                      stamp.y + part.bottom - stamp.shape.y});
    for (int32_t y = target.top; y < target.bottom; y++) {
        const uint8_t *row = stamp.screen + (stamp.shape.y + y - stamp.y) * TBK_SCREEN_WIDTH;
        uint8_t *out = sight->indices + (size_t)y * sight->stride;
        for (int32_t x = target.left; x < target.right; x++) {
            int32_t along = stamp.mirrored ? stamp.shape.width - 1 - (x - left) : x - left;
            int32_t from = stamp.shape.x + along;
            if (from >= part.left && from < part.right && shown[row[from]]) {
                out[x] = shown[row[from]];
            }
        }
    }
}

tbk_image *tbk_screen_cut(const uint8_t *screen, tbk_rect shape, const tbk_palette *palette,
                          const tbk_options *options, tbk_error *error)
{
    tbk_image *image = tbk_image_create(shape.width, shape.height, palette, options, error);
    if (!image) {
        return NULL;
    }
    image->palette.colors[0].a = 0;
    tbki_clip part = part_on_screen(shape);
    for (int32_t y = part.top; y < part.bottom && part.left < part.right; y++) {
        memcpy(image->indices + (size_t)(y - shape.y) * (size_t)shape.width + (part.left - shape.x),
               screen + y * TBK_SCREEN_WIDTH + part.left, (size_t)(part.right - part.left));
    }
    return image;
}
