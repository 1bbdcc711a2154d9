// The games' palettes.
#include "westwood/codec.h"
#include "westwood/colors.h"

enum { VGA_MAX = 63 };

tbk_rgba tbki_amiga_color(const uint8_t *word)
{
    return (tbk_rgba){(uint8_t)((word[0] & 15) * 17), (uint8_t)((word[1] >> 4) * 17),
                      (uint8_t)((word[1] & 15) * 17), 255};
}

void tbki_amiga_pixels(const uint8_t *planes, size_t stride, uint8_t pixels[8])
{
    for (size_t x = 0; x < 8; x++) {
        pixels[x] = 0;
        for (size_t plane = 0; plane < TBKI_AMIGA_PLANES; plane++) {
            pixels[x] |= (uint8_t)((planes[plane * stride] >> (7 - x) & 1) << plane);
        }
    }
}

tbk_palette tbki_ega_palette(void)
{
    enum { BROWN = 6 };
    static const uint8_t standard[] = {0, 5, 3, 2, 10, 14, 12, 6, 4, 11, 9, 1, 0, 8, 7, 15};
    tbk_palette palette = {.count = 256};
    for (size_t i = 0; i < palette.count; i++) {
        int color = standard[i % TBKI_EGA_COLORS];
        int bright = color & 8 ? 85 : 0;
        int green = color == BROWN ? 85 : (color >> 1 & 1) * 170;
        palette.colors[i] =
            (tbk_rgba){(uint8_t)((color >> 2 & 1) * 170 + bright), (uint8_t)(green + bright),
                       (uint8_t)((color & 1) * 170 + bright), 255};
    }
    return palette;
}

static uint8_t widen(uint8_t level)
{
    return (uint8_t)((level & VGA_MAX) * 255 / VGA_MAX);
}

static uint8_t narrow(uint8_t channel)
{
    return (uint8_t)((channel * VGA_MAX + 127) / 255);
}

bool tbk_pal_read(tbk_bytes bytes, const char *path, tbk_palette *palette, tbk_error *error)
{
    // Of several Amiga palettes in a row, the first is the one that is shown.
    bool amiga = bytes.size > 0 && bytes.size <= 4 * (size_t)TBKI_AMIGA_PALETTE_SIZE &&
                 bytes.size % TBKI_AMIGA_PALETTE_SIZE == 0;
    if (!amiga && bytes.size != TBK_PAL_SIZE) {
        size_t offset = TBKI_MIN(bytes.size, TBK_PAL_SIZE);
        return tbki_fail(error, TBK_ERROR_INVALID, tbki_at_offset(path, offset),
                         "a palette has %d bytes, or %d on the Amiga, but this one has %zu",
                         TBK_PAL_SIZE, TBKI_AMIGA_PALETTE_SIZE, bytes.size);
    }
    *palette = (tbk_palette){.count = amiga ? TBKI_AMIGA_COLORS : 256};
    for (size_t i = 0; i < palette->count; i++) {
        const uint8_t *color = bytes.data + i * (amiga ? 2 : 3);
        palette->colors[i] =
            amiga ? tbki_amiga_color(color)
                  : (tbk_rgba){widen(color[0]), widen(color[1]), widen(color[2]), 255};
    }
    return true;
}

void tbk_pal_write(const tbk_palette *palette, uint8_t bytes[TBK_PAL_SIZE])
{
    for (size_t i = 0; i < 256; i++) {
        tbk_rgba color = i < palette->count ? palette->colors[i] : (tbk_rgba){0};
        bytes[3 * i] = narrow(color.r);
        bytes[3 * i + 1] = narrow(color.g);
        bytes[3 * i + 2] = narrow(color.b);
    }
}
