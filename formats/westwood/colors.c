#include "westwood/colors.h"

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
