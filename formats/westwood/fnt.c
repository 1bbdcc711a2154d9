// The DOS fonts: a table of offsets, and glyphs of one bit a pixel.
#include "base/cursor.h"
#include "westwood/result.h"

enum { OFFSETS_AT = 2, GLYPH_SIZE_AT = 0x102 };

static bool read_glyphs(tbk_font *font, tbk_bytes bytes, const char *path, tbk_error *error)
{
    size_t width = (size_t)font->width;
    size_t height = (size_t)font->height;
    size_t row_size = (width + 7) / 8;
    font->pixels = tbki_result_alloc(font, TBK_FONT_GLYPHS, width * height, error);
    tbki_cursor offsets = {.bytes = bytes, .at = OFFSETS_AT};
    for (size_t glyph = 0; font->pixels && glyph < TBK_FONT_GLYPHS; glyph++) {
        tbki_cursor in = offsets;
        tbki_cursor_seek(&in, tbki_cursor_u16(&offsets));
        const uint8_t *rows = tbki_cursor_take(&in, height * row_size);
        if (!rows) {
            return tbki_cursor_check(&in, path, "a glyph", error);
        }
        uint8_t *pixels = font->pixels + glyph * width * height;
        for (size_t i = 0; i < width * height; i++) {
            size_t x = i % width;
            pixels[i] = rows[i / width * row_size + x / 8] >> (7 - x % 8) & 1;
        }
    }
    return font->pixels;
}

tbk_font *tbk_fnt_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                       tbk_error *error)
{
    tbki_cursor in = {.bytes = bytes};
    tbki_cursor_take(&in, GLYPH_SIZE_AT);
    int32_t height = tbki_cursor_u8(&in);
    int32_t width = tbki_cursor_u8(&in);
    if (!tbki_cursor_check(&in, path, "the font's header", error)) {
        return NULL;
    }
    if (width == 0 || height == 0) {
        tbki_fail(error, TBK_ERROR_INVALID, tbki_at_offset(path, GLYPH_SIZE_AT),
                  "the glyphs have a size of %dx%d", width, height);
        return NULL;
    }
    tbk_font *font = tbki_result_create(sizeof *font, options, error);
    if (font) {
        *font = (tbk_font){width, height};
    }
    return tbki_result_finish(font, font && read_glyphs(font, bytes, path, error));
}
