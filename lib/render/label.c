// What stands in for art: text in stb's small font, and a colour for each tile.
#include "base/text.h"

#include <string.h>
#include <tilebake/render.h>

#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>

static int32_t set_letter(char letter, int32_t x, void (*fill)(void *user, tbk_rect rect),
                          void *user)
{
    struct {
        float x, y, z;
        uint8_t color[4];
    } strokes[32][4];
    char text[] = {letter, '\0'};
    int count = fill ? stb_easy_font_print(0, 0, text, NULL, strokes, sizeof strokes) : 0;
    for (int i = 0; i < count; i++) {
        int32_t left = (int32_t)strokes[i][0].x, top = (int32_t)strokes[i][0].y;
        fill(user, (tbk_rect){x + left, top, (int32_t)strokes[i][2].x - left,
                              (int32_t)strokes[i][2].y - top});
    }
    return stb_easy_font_width(text);
}

int32_t tbk_label(const char *text, void (*fill)(void *user, tbk_rect rect), void *user)
{
    int32_t width = 0;
    for (size_t left = strlen(text); left > 0 && width < INT32_MAX / 2;) {
        uint32_t letter = 0;
        size_t length = tbki_utf8_decode(text, left, &letter);
        width += set_letter((char)(length == 1 && letter >= ' ' && letter <= '~' ? letter : '?'),
                            width, fill, user);
        length += length == 0;
        text += length;
        left -= length;
    }
    return width;
}

// Each channel steps by an irrational share of its range, so that no near gids look alike.
tbk_rgba tbk_gid_color(uint32_t gid)
{
    uint32_t id = gid & ~TBK_GID_FLAGS;
    return (tbk_rgba){(uint8_t)(40 + (id * 0x9E3779B1U >> 24) * 13 / 16),
                      (uint8_t)(40 + (id * 0x6A09E667U >> 24) * 13 / 16),
                      (uint8_t)(40 + (id * 0xBB67AE85U >> 24) * 13 / 16), 255};
}
