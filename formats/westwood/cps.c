// Whole-screen pictures: a byte for each pixel or, on the Amiga, five bit planes.
#include "westwood/codec.h"
#include "westwood/colors.h"

#include <string.h>

static bool read_picture(tbk_cps *picture, const tbk_container *container, const char *path,
                         tbk_error *error)
{
    enum { PLANE_SIZE = TBK_SCREEN_SIZE / 8 };
    tbk_bytes data = container->data;
    tbk_bytes palette = container->palette;
    if (data.size == TBKI_AMIGA_SCREEN_SIZE + TBKI_AMIGA_PALETTE_SIZE) {
        data.size = TBKI_AMIGA_SCREEN_SIZE;
        palette = (tbk_bytes){data.data + data.size, TBKI_AMIGA_PALETTE_SIZE};
    }
    picture->codec = container->codec;
    picture->amiga = data.size == TBKI_AMIGA_SCREEN_SIZE;
    if (picture->amiga) {
        for (size_t i = 0; i < PLANE_SIZE; i++) {
            tbki_amiga_pixels(data.data + i, PLANE_SIZE, picture->screen + 8 * i);
        }
    } else if (data.size == TBK_SCREEN_SIZE) {
        memcpy(picture->screen, data.data, TBK_SCREEN_SIZE);
    } else {
        return tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_at_offset(path, 4),
                         "it unpacks to %zu bytes, which is not a picture of %dx%d", data.size,
                         TBK_SCREEN_WIDTH, TBK_SCREEN_HEIGHT);
    }
    return palette.size == 0 || tbk_pal_read(palette, path, &picture->palette, error);
}

tbk_cps *tbk_cps_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                      tbk_error *error)
{
    tbk_container *container = tbk_container_read(bytes, path, options, error);
    tbk_cps *picture = container ? tbki_result_create(sizeof *picture, options, error) : NULL;
    bool ok = picture && read_picture(picture, container, path, error);
    tbk_westwood_free(container);
    return tbki_result_finish(picture, ok);
}

tbk_bytes *tbk_cps_write(const tbk_cps *picture, const tbk_options *options, tbk_error *error)
{
    if (picture->amiga) {
        tbki_fail(error, TBK_ERROR_UNSUPPORTED, TBKI_NOWHERE, "Amiga pictures cannot be written");
        return NULL;
    }
    uint8_t palette[TBK_PAL_SIZE];
    tbk_pal_write(&picture->palette, palette);
    tbk_container container = {picture->codec,
                               {palette, picture->palette.count ? sizeof palette : 0},
                               {picture->screen, TBK_SCREEN_SIZE}};
    return tbk_container_write(&container, options, error);
}
