#include "image/png_band.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { FILTER_SUB = 1, FILTER_PAETH = 4, SAMPLE_SIZE = 16384, FLAT_RATIO = 32, FLUSH_SIZE = 16 };

static uint8_t paeth(int16_t left, int16_t up, int16_t corner)
{
    int16_t from_left = (int16_t)abs(up - corner), from_up = (int16_t)abs(left - corner);
    int16_t from_corner = (int16_t)abs(left + up - 2 * corner);
    int16_t other = (int16_t)(from_up <= from_corner ? up : corner);
    return (uint8_t)(from_left <= from_up && from_left <= from_corner ? left : other);
}

// A band's first row has none above it, as that belongs to another band.
static void filter_row(uint8_t *restrict out, const uint8_t *row, const uint8_t *above,
                       size_t stride, size_t pixel_size)
{
    out[0] = above ? FILTER_PAETH : FILTER_SUB;
    for (size_t i = 1; i <= pixel_size; i++) {
        out[i] = (uint8_t)(row[i] - (above ? above[i] : 0));
    }
    for (size_t i = pixel_size + 1; above && i < stride; i++) {
        out[i] = (uint8_t)(row[i] - paeth(row[i - pixel_size], above[i], above[i - pixel_size]));
    }
    for (size_t i = pixel_size + 1; !above && i < stride; i++) {
        out[i] = (uint8_t)(row[i] - row[i - pixel_size]);
    }
}

// Filters the rows that lie between two offsets.
static void filter_rows(tbki_png_band *band, size_t start, size_t end, size_t stride,
                        size_t pixel_size)
{
    for (size_t at = start; at < end; at += stride) {
        const uint8_t *row = band->rows.data + at;
        filter_row(band->filtered.data + at, row, at ? row - stride : NULL, stride, pixel_size);
    }
}

// Into `band->deflated`, which is left failed if memory ran out. The stream is a new one, as a
// reset one of zlib-ng may let earlier bands, and so the number of threads, change the bytes.
static size_t compress_bytes(tbki_png_band *band, const uint8_t *bytes, size_t size, bool quick,
                             int flush)
{
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    tbki_buffer *out = &band->deflated;
    out->size = 0;
    out->failed |=
        deflateInit2(&stream, quick ? 3 : 6, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK;
    // With room for the worst case, one call does it all.
    if (!out->failed && tbki_buffer_extend(out, deflateBound(&stream, size) + FLUSH_SIZE)) {
        if (quick) {
            // Longer matches, shorter searches than level 3's own: on tile art, faster and smaller.
            deflateTune(&stream, 4, 4, 258, 16);
        }
        stream.next_out = out->data;
        stream.avail_out = (uInt)out->size;
        deflate(&stream, flush);
        out->size = stream.total_out;
    }
    deflateEnd(&stream);
    return out->size;
}

typedef struct method {
    bool filtered, quick;
} method;

// Tile art repeats, which filters hide from deflate, whereas paintings and photographs need them.
// Flat colour halves again in a thorough search, at little cost. A sample tells which a band is.
static method choose_method(tbki_png_band *band, size_t stride, size_t pixel_size)
{
    if (pixel_size == 1) {
        return (method){false, band->quick};
    }
    size_t total = band->rows.size, size = total < SAMPLE_SIZE ? total : SAMPLE_SIZE;
    size_t start = (total - size) / 2;
    filter_rows(band, start - start % stride, start + size, stride, pixel_size);
    size_t plain = compress_bytes(band, band->rows.data + start, size, band->quick, Z_FINISH);
    size_t filtered =
        compress_bytes(band, band->filtered.data + start, size, band->quick, Z_FINISH);
    return (method){filtered < plain - plain / 8, band->quick && plain > size / FLAT_RATIO};
}

bool tbki_png_band_deflate(tbki_png_band *band, size_t stride, size_t pixel_size, bool last)
{
    size_t size = band->rows.size;
    band->filtered.size = 0;
    if (!tbki_buffer_extend(&band->filtered, size)) {
        return false;
    }
    const uint8_t *bytes = band->rows.data;
    method chosen = choose_method(band, stride, pixel_size);
    if (chosen.filtered) {
        filter_rows(band, 0, size, stride, pixel_size);
        bytes = band->filtered.data;
    }
    band->checksum = libdeflate_adler32(1, bytes, size);
    compress_bytes(band, bytes, size, chosen.quick, last ? Z_FINISH : Z_SYNC_FLUSH);
    return !band->deflated.failed;
}

void tbki_png_band_free(tbki_png_band *band)
{
    tbki_buffer_free(&band->rows);
    tbki_buffer_free(&band->filtered);
    tbki_buffer_free(&band->deflated);
}
