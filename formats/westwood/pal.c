// The games' palettes.
#include "westwood/codec.h"
#include "westwood/colors.h"

enum { VGA_MAX = 63 };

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
