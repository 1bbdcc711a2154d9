// BMP. stb_image reads no runs, takes OS/2 palettes and longer headers for other ones, and shows
// its own stack for an index past the palette.
#include "base/cursor.h"
#include "image/colors.h"
#include "image/decode.h"

enum { FILE_HEADER = 14, OS2_HEADER = 12, PLAIN_HEADER = 40, HEADER_WITH_ALPHA = 56 }; // bytes
enum { UNCOMPRESSED, RUNS_OF_8_BITS, RUNS_OF_4_BITS, MASKED };
enum { END_OF_ROW, END_OF_PICTURE, JUMP }; // what follows a run length of 0, or else a count
enum { PIXELS_PER_BYTE_IN_RUNS = 1 << 12 };

typedef struct channel {
    uint32_t mask;
    int shift;
    uint8_t values[256];
} channel;

typedef struct bitmap {
    tbki_cursor in;
    uint32_t pixels_at, header_size, bits, compression;
    int64_t width, height;
    bool from_the_top;
    tbk_rgba palette[256];
    channel channels[4];
} bitmap;

static void read_header(bitmap *self)
{
    tbki_cursor *in = &self->in;
    tbki_cursor_seek(in, FILE_HEADER - 4);
    self->pixels_at = tbki_cursor_u32(in);
    self->header_size = tbki_cursor_u32(in);
    bool is_os2 = self->header_size == OS2_HEADER;
    self->width = (int32_t)tbki_cursor_number(in, is_os2 ? 2 : 4);
    self->height = (int32_t)tbki_cursor_number(in, is_os2 ? 2 : 4);
    tbki_cursor_u16(in); // planes
    self->bits = tbki_cursor_u16(in);
    self->compression = is_os2 ? UNCOMPRESSED : tbki_cursor_u32(in);
    self->from_the_top = self->height < 0;
    self->height = self->from_the_top ? -self->height : self->height;
}

static bool has_runs(const bitmap *self)
{
    return self->compression == RUNS_OF_8_BITS || self->compression == RUNS_OF_4_BITS;
}

static bool is_known_kind(const bitmap *self)
{
    static const uint32_t kinds[][2] = {
        {UNCOMPRESSED, 1},  {UNCOMPRESSED, 4},  {UNCOMPRESSED, 8},   {UNCOMPRESSED, 16},
        {UNCOMPRESSED, 24}, {UNCOMPRESSED, 32}, {RUNS_OF_4_BITS, 4}, {RUNS_OF_8_BITS, 8},
        {MASKED, 16},       {MASKED, 32}};
    bool known = false;
    for (size_t i = 0; i < TBKI_COUNT(kinds); i++) {
        known |= self->compression == kinds[i][0] && self->bits == kinds[i][1];
    }
    return known && (self->header_size == OS2_HEADER || self->header_size >= PLAIN_HEADER) &&
           self->pixels_at >= (uint64_t)FILE_HEADER + self->header_size;
}

// It fills the room between the header and the pixels. Indices past its end are black.
static void read_palette(bitmap *self)
{
    size_t entry_size = self->header_size == OS2_HEADER ? 3 : 4;
    tbki_cursor_seek(&self->in, (size_t)FILE_HEADER + self->header_size);
    for (size_t i = 0; i < TBKI_COUNT(self->palette); i++) {
        bool is_stored = self->in.at + entry_size <= self->pixels_at;
        uint32_t color = is_stored ? tbki_cursor_number(&self->in, entry_size) : 0;
        self->palette[i] =
            (tbk_rgba){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255};
    }
}

// Keeps the highest 8 bits under the mask, and repeats fewer ones until they fill a byte.
static void start_channel(channel *self, uint32_t mask, uint8_t if_absent)
{
    *self = (channel){mask, .values = {if_absent}};
    if (mask == 0) {
        return;
    }
    int end = 32 - __builtin_clz(mask), bits = TBKI_MIN(end - __builtin_ctz(mask), 8);
    self->shift = end - bits;
    for (unsigned value = 0; value < 1U << bits; value++) {
        unsigned wide = value << (8 - bits);
        for (int filled = bits; filled < 8; filled *= 2) {
            wide |= wide >> filled;
        }
        self->values[value] = (uint8_t)wide;
    }
}

// As in Tiled, the fourth byte of a pixel is alpha only if the header says so.
static void read_channels(bitmap *self)
{
    static const uint32_t usual[][3] = {{0x7C00, 0x3E0, 0x1F}, {0xFF0000, 0xFF00, 0xFF}};
    bool masked = self->compression == MASKED, has_alpha = self->header_size >= HEADER_WITH_ALPHA;
    uint32_t stated[4] = {0};
    for (size_t i = 0; i < (has_alpha ? 4 : masked ? 3 : 0); i++) {
        tbki_cursor_seek(&self->in, FILE_HEADER + PLAIN_HEADER + 4 * i);
        stated[i] = tbki_cursor_u32(&self->in);
    }
    for (size_t i = 0; i < 3; i++) {
        start_channel(&self->channels[i], masked ? stated[i] : usual[self->bits > 16][i], 0);
    }
    bool is_fourth_byte = self->bits == 32 && stated[3] == 0xFF000000;
    start_channel(&self->channels[3], masked || is_fourth_byte ? stated[3] : 0, 255);
}

static tbk_rgba indexed_pixel(const bitmap *self, const uint8_t *bytes, size_t x)
{
    size_t bit = x * self->bits;
    return self->palette[(uint8_t)(bytes[bit / 8] << bit % 8) >> (8 - self->bits)];
}

static uint8_t sample(const channel *self, uint32_t pixel)
{
    return self->values[(pixel & self->mask) >> self->shift];
}

static tbk_rgba direct_pixel(const bitmap *self, const uint8_t *bytes, size_t x)
{
    size_t size = self->bits / 8;
    const uint8_t *at = bytes + x * size;
    uint32_t pixel = at[0] | (uint32_t)at[1] << 8 | (size > 2 ? (uint32_t)at[2] << 16 : 0) |
                     (size > 3 ? (uint32_t)at[3] << 24 : 0);
    const channel *parts = self->channels;
    return (tbk_rgba){sample(&parts[0], pixel), sample(&parts[1], pixel), sample(&parts[2], pixel),
                      sample(&parts[3], pixel)};
}

static tbk_rgba *row_of(const bitmap *self, tbk_image *image, int64_t y)
{
    return image->pixels + (self->from_the_top ? y : self->height - 1 - y) * self->width;
}

static void read_rows(bitmap *self, tbk_image *image)
{
    size_t width = (size_t)self->width, size = (width * self->bits + 7) / 8;
    for (int64_t y = 0; y < self->height && !self->in.failed; y++) {
        tbki_cursor_take(&self->in, y > 0 ? -size % 4 : 0);
        const uint8_t *bytes = tbki_cursor_take(&self->in, size);
        tbk_rgba *row = row_of(self, image, y);
        for (size_t x = 0; bytes && x < width; x++) {
            row[x] = self->bits <= 8 ? indexed_pixel(self, bytes, x) : direct_pixel(self, bytes, x);
        }
    }
}

// Pixels that are passed over have the first colour, and those past the end of a row are dropped.
static void read_runs(bitmap *self, tbk_image *image)
{
    tbki_cursor *in = &self->in;
    for (size_t i = 0; i < tbki_image_area(image); i++) {
        image->pixels[i] = self->palette[0];
    }
    for (int64_t x = 0, y = 0; !in->failed && y + (x >= self->width) < self->height;) {
        uint8_t length = tbki_cursor_u8(in), value = tbki_cursor_u8(in);
        if (length > 0 || value > JUMP) {
            size_t count = length ? length : value, period = length ? 8 / self->bits : 256;
            const uint8_t *bytes =
                length ? &value : tbki_cursor_take(in, (count * self->bits + 15) / 16 * 2);
            for (size_t i = 0; bytes && i < count && x < self->width; i++) {
                row_of(self, image, y)[x++] = indexed_pixel(self, bytes, i & (period - 1));
            }
        } else if (value == JUMP) {
            x += tbki_cursor_u8(in);
            y += tbki_cursor_u8(in);
        } else {
            x = 0;
            y = value == END_OF_ROW ? y + 1 : self->height;
        }
    }
}

bool tbki_decode_bmp(tbki_decoding *job)
{
    bitmap self = {{job->unread}};
    read_header(&self);
    if (self.in.failed) {
        return tbki_decoding_fail(job, TBKI_CUT_SHORT);
    }
    if (!is_known_kind(&self)) {
        return tbki_decoding_fail(job, "it is damaged, or compressed in a way that is not read");
    }
    if (!tbki_decoding_start(job, self.width, self.height,
                             has_runs(&self) ? PIXELS_PER_BYTE_IN_RUNS : 8, NULL)) {
        return false;
    }
    (self.bits <= 8 ? read_palette : read_channels)(&self);
    tbki_cursor_seek(&self.in, self.pixels_at);
    (has_runs(&self) ? read_runs : read_rows)(&self, job->image);
    return !self.in.failed || tbki_decoding_fail(job, TBKI_CUT_SHORT);
}
