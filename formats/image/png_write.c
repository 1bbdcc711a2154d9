// A first pass over the bands finds the smallest pixel format, and a second one compresses them.
#include "image/png_write.h"

#include "base/options.h"
#include "base/thread.h"
#include "image/colors.h"
#include "image/png_band.h"

#include <libdeflate.h>
#include <png.h>
#include <stdatomic.h>
#include <zlib.h>

enum {
    BAND_PIXELS = 1 << 18,
    FEWEST_BAND_ROWS = 16,
    SMALL_PICTURE = 1 << 20 // pixels; such a picture is compressed harder
};

typedef struct worker {
    tbk_rgba *room;
    tbki_color_set colors;
    tbki_png_band band;
} worker;

typedef struct encoder {
    const tbki_banded_picture *picture;
    const tbk_options *options;
    tbk_sink sink;
    int32_t band_rows; // by the width alone, so that threads cannot change the bytes
    size_t band_count, worker_count;
    worker *workers;
    atomic_bool needs_rgba; // which ends the first pass
    const tbk_palette *palette;
    size_t pixel_size;
    uint32_t checksum;
} encoder;

// The chunk's data is the parts in a row.
static bool write_chunk(encoder *self, const char *type, const tbk_bytes *parts, size_t count,
                        tbk_error *error)
{
    uint8_t head[8], tail[4];
    size_t size = 0;
    uint32_t crc = libdeflate_crc32(0, type, 4);
    for (size_t i = 0; i < count; i++) {
        size += parts[i].size;
        crc = libdeflate_crc32(crc, parts[i].data, parts[i].size);
    }
    png_save_uint_32(head, (uint32_t)size);
    memcpy(head + 4, type, 4);
    png_save_uint_32(tail, crc);
    bool ok = self->sink.write(self->sink.user, head, sizeof head, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = self->sink.write(self->sink.user, parts[i].data, parts[i].size, error);
    }
    return ok && self->sink.write(self->sink.user, tail, sizeof tail, error);
}

static bool write_palette(encoder *self, tbk_error *error)
{
    uint8_t colors[3 * 256], alphas[256];
    size_t count = self->palette->count, alpha_count = 0;
    for (size_t i = 0; i < count; i++) {
        memcpy(colors + 3 * i, &self->palette->colors[i], 3);
        alphas[i] = self->palette->colors[i].a;
        alpha_count = alphas[i] < 255 ? i + 1 : alpha_count;
    }
    return write_chunk(self, "PLTE", &(tbk_bytes){colors, 3 * count}, 1, error) &&
           (alpha_count == 0 ||
            write_chunk(self, "tRNS", &(tbk_bytes){alphas, alpha_count}, 1, error));
}

static bool write_header(encoder *self, tbk_error *error)
{
    static const uint8_t color_types[] = {
        [1] = PNG_COLOR_TYPE_PALETTE, [3] = PNG_COLOR_TYPE_RGB, [4] = PNG_COLOR_TYPE_RGBA};
    uint8_t header[13] = {[8] = 8, [9] = color_types[self->pixel_size]};
    png_save_uint_32(header, (uint32_t)self->picture->width);
    png_save_uint_32(header + 4, (uint32_t)self->picture->height);
    return self->sink.write(self->sink.user, "\x89PNG\r\n\x1A\n", 8, error) &&
           write_chunk(self, "IHDR", &(tbk_bytes){header, sizeof header}, 1, error) &&
           (!self->palette || write_palette(self, error));
}

static const void *get_band(encoder *self, size_t index, worker *hand, size_t *row_count,
                            tbk_error *error)
{
    int32_t y = (int32_t)index * self->band_rows, left = self->picture->height - y;
    int32_t count = left < self->band_rows ? left : self->band_rows;
    *row_count = (size_t)count;
    return self->picture->rows(self->picture->user, y, count, hand->room, error);
}

static bool survey_band(void *user, size_t index, size_t worker_index, tbk_error *error)
{
    encoder *self = user;
    if (self->needs_rgba) {
        return true;
    }
    worker *hand = &self->workers[worker_index];
    size_t row_count;
    const tbk_rgba *pixels = get_band(self, index, hand, &row_count, error);
    if (pixels) {
        tbki_color_set_add(&hand->colors, pixels, row_count * (size_t)self->picture->width);
    }
    if (hand->colors.overflowed && hand->colors.translucent) {
        self->needs_rgba = true;
    }
    return pixels != NULL;
}

// Leaves the colours of the whole picture with the first worker.
static bool choose_format(encoder *self, tbk_error *error)
{
    if (self->palette) {
        return true;
    }
    if (!tbki_parallel(self->options, self->band_count, survey_band, self, error)) {
        return false;
    }
    tbki_color_set *colors = &self->workers[0].colors;
    for (size_t i = 1; i < self->worker_count; i++) {
        tbki_color_set_merge(colors, &self->workers[i].colors);
    }
    if (colors->overflowed) {
        self->pixel_size = colors->translucent ? 4 : 3;
    } else {
        tbki_color_set_sort(colors);
        self->palette = &colors->palette;
    }
    return true;
}

static void pack_row(const encoder *self, const void *rows, size_t y, uint8_t *out)
{
    size_t width = (size_t)self->picture->width;
    if (self->picture->palette || self->pixel_size == 4) {
        size_t size = width * self->pixel_size;
        memcpy(out, (const uint8_t *)rows + y * size, size);
        return;
    }
    const tbk_rgba *pixels = (const tbk_rgba *)rows + y * width;
    if (self->palette) {
        tbki_color_set_index(&self->workers[0].colors, pixels, width, out);
        return;
    }
    // Four bytes copy faster than three, and the next pixel overwrites the fourth.
    for (size_t x = 0; x + 1 < width; x++) {
        memcpy(out + 3 * x, &pixels[x], 4);
    }
    memcpy(out + 3 * (width - 1), &pixels[width - 1], 3);
}

static bool compress_band(void *user, size_t index, size_t worker_index, tbk_error *error)
{
    encoder *self = user;
    worker *hand = &self->workers[worker_index];
    size_t row_count, stride = 1 + (size_t)self->picture->width * self->pixel_size;
    const void *rows = get_band(self, index, hand, &row_count, error);
    if (!rows) {
        return false;
    }
    hand->band.rows.size = 0;
    uint8_t *packed = tbki_buffer_extend(&hand->band.rows, row_count * stride);
    for (size_t y = 0; packed && y < row_count; y++) {
        packed[y * stride] = PNG_FILTER_VALUE_NONE;
        pack_row(self, rows, y, packed + y * stride + 1);
    }
    bool last = index + 1 == self->band_count;
    return (packed && tbki_png_band_deflate(&hand->band, stride, self->pixel_size, last)) ||
           tbki_fail_memory(error);
}

static bool write_band(void *user, size_t index, size_t worker_index, tbk_error *error)
{
    static const uint8_t zlib_header[] = {0x78, 0x9C};
    encoder *self = user;
    const tbki_png_band *band = &self->workers[worker_index].band;
    self->checksum =
        (uint32_t)adler32_combine(self->checksum, band->checksum, (z_off_t)band->rows.size);
    uint8_t checksum[4];
    png_save_uint_32(checksum, self->checksum);
    tbk_bytes parts[] = {{zlib_header, index == 0 ? sizeof zlib_header : 0},
                         tbki_buffer_bytes(&band->deflated),
                         {checksum, index + 1 == self->band_count ? sizeof checksum : 0}};
    if (self->picture->shows_progress) {
        tbki_progress(self->options, index + 1, self->band_count);
    }
    return write_chunk(self, "IDAT", parts, TBKI_COUNT(parts), error);
}

static bool hire_workers(encoder *self, tbk_error *error)
{
    const tbk_allocator *allocator = tbki_allocator(self->options);
    const tbki_banded_picture *picture = self->picture;
    bool quick = (int64_t)picture->width * picture->height > SMALL_PICTURE;
    size_t band_pixels = (size_t)picture->width * (size_t)self->band_rows;
    tbki_buffer empty = tbki_buffer_start(self->options);
    self->workers = tbki_alloc(allocator, self->worker_count, sizeof(worker));
    bool ok = self->workers != NULL;
    for (size_t i = 0; ok && i < self->worker_count; i++) {
        worker *hand = &self->workers[i];
        hand->band =
            (tbki_png_band){.quick = quick, .rows = empty, .filtered = empty, .deflated = empty};
        hand->room = tbki_resize(allocator, NULL, band_pixels, sizeof(tbk_rgba));
        ok = hand->room != NULL;
    }
    return ok || tbki_fail_memory(error);
}

static void dismiss_workers(encoder *self)
{
    for (size_t i = 0; self->workers && i < self->worker_count; i++) {
        tbki_png_band_free(&self->workers[i].band);
        tbki_free(tbki_allocator(self->options), self->workers[i].room);
    }
    tbki_free(tbki_allocator(self->options), self->workers);
}

bool tbki_png_write(const tbki_banded_picture *picture, tbk_sink sink, const tbk_options *options,
                    tbk_error *error)
{
    if (picture->width < 1 || picture->height < 1 || picture->width > TBKI_LONGEST_SIDE ||
        picture->height > TBKI_LONGEST_SIDE) {
        return tbki_fail(error, TBK_ERROR_LIMIT, TBKI_NOWHERE,
                         "cannot write a PNG of %dx%d: a side has 1 to %d pixels", picture->width,
                         picture->height, TBKI_LONGEST_SIDE);
    }
    int32_t rows = BAND_PIXELS / picture->width / FEWEST_BAND_ROWS * FEWEST_BAND_ROWS;
    rows = rows > FEWEST_BAND_ROWS ? rows : FEWEST_BAND_ROWS;
    encoder self = {.picture = picture,
                    .options = options,
                    .sink = sink,
                    .band_rows = rows < picture->height ? rows : picture->height,
                    .band_count = (size_t)((picture->height - 1) / rows + 1),
                    .palette = picture->palette,
                    .pixel_size = 1,
                    .checksum = 1};
    self.worker_count = tbki_worker_count(options, self.band_count);
    bool ok =
        hire_workers(&self, error) && choose_format(&self, error) && write_header(&self, error) &&
        tbki_parallel_in_order(options, self.band_count, compress_band, write_band, &self, error) &&
        write_chunk(&self, "IEND", NULL, 0, error);
    dismiss_workers(&self);
    return ok;
}
