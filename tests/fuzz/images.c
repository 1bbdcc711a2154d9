// The target for PNG, JPEG, BMP and GIF.
#include "fuzz/trial.h"

#include "base/cursor.h"
#include "base/writer.h"

#include <endian.h>
#include <string.h>
#include <zlib.h>

static bool same_pixels(const tbk_image *a, const tbk_image *b)
{
    bool same = a->width == b->width && a->height == b->height;
    for (int32_t i = 0; same && i < a->width * a->height; i++) {
        tbk_rgba left = tbk_image_pixel(a, i % a->width, i / a->width);
        tbk_rgba right = tbk_image_pixel(b, i % a->width, i / a->width);
        same = memcmp(&left, &right, sizeof left) == 0;
    }
    return same;
}

// Without this, hardly any changed PNG would get past its first checksum.
static void mend_checksums(uint8_t *png, size_t size)
{
    tbki_cursor in = {{png, size}, .big_endian = true};
    tbki_cursor_take(&in, 8);
    while (!in.failed && memcmp(png, "\x89PNG", 4) == 0) {
        size_t length = (size_t)tbki_cursor_u32(&in) + 4;
        const uint8_t *chunk = tbki_cursor_take(&in, length);
        if (tbki_cursor_take(&in, 4)) {
            uint32_t checksum = htobe32((uint32_t)crc32_z(0, chunk, length));
            memcpy(png + in.at - 4, &checksum, 4);
        }
    }
}

static tbk_image *load_mended(trial *t)
{
    uint8_t *bytes = tbki_alloc(NULL, t->input.size, 1);
    if (!bytes) {
        tbki_fail_memory(&t->error);
        return NULL;
    }
    mend_checksums(memcpy(bytes, t->input.data, t->input.size), t->input.size);
    tbk_image *image = tbk_image_load_memory(bytes, t->input.size, "input", &t->options, &t->error);
    tbki_free(NULL, bytes);
    return image;
}

bool try_image(trial *t)
{
    t->options.limits.pixels = 1 << 12;
    tbk_image *image = load_mended(t);
    tbki_buffer png = {0};
    tbk_image *again = NULL;
    if (image &&
        must(t, tbk_image_write(image, tbki_buffer_sink(&png), &t->options, &t->error), "saving")) {
        again = tbk_image_load_memory(png.data, png.size, "again", &t->options, &t->error);
        insist(t, !must(t, again, "loading again") || same_pixels(image, again), "the same pixels");
    }
    tbki_buffer_free(&png);
    tbk_image_free(image);
    return digest_image(t, again);
}
