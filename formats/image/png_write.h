// Writes a PNG from bands of rows, which are made and compressed in parallel.
#ifndef TBKI_IMAGE_PNG_WRITE_H
#define TBKI_IMAGE_PNG_WRITE_H

#include <tilebake/image.h>

// Gives `count` rows from `y` on, as indices if the picture has a palette and as tbk_rgba if not:
// either drawn in `room`, or from where they lie. Null on failure. It is asked for a row more than
// once, and on several threads.
typedef const void *tbki_rows_fn(void *user, int32_t y, int32_t count, void *room,
                                 tbk_error *error);

typedef struct tbki_banded_picture {
    int32_t width, height;
    const tbk_palette *palette; // or null
    tbki_rows_fn *rows;
    void *user;
    bool shows_progress;
} tbki_banded_picture;

bool tbki_png_write(const tbki_banded_picture *picture, tbk_sink sink, const tbk_options *options,
                    tbk_error *error);

#endif
