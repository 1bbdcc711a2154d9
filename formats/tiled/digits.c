#include "tiled/digits.h"

#include "base/number.h"
#include "base/options.h"
#include "base/text.h"
#include "base/thread.h"

#include <endian.h>
#include <math.h>

// A loop over digits mispredicts at nearly every number, so both directions work on whole words.
#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

static uint64_t load_word(const uint8_t *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return le64toh(word);
}

enum { STRETCH = 64 };

// A bit for each comma in a stretch of bytes.
static uint64_t find_commas(const uint8_t *at)
{
    uint64_t commas = 0;
    for (unsigned i = 0; i < STRETCH; i += 8) {
        uint64_t word = load_word(at + i) ^ EACH_BYTE(',');
        uint64_t zeros = ~(((word & EACH_BYTE(0x7F)) + EACH_BYTE(0x7F)) | word) & EACH_BYTE(0x80);
        commas |= (zeros * UINT64_C(0x0002040810204081)) >> 56 << i;
    }
    return commas;
}

// Reads the digits that start eight bytes. Returns how many there are.
static unsigned read_word(const uint8_t *at, uint32_t *value)
{
    uint64_t word = load_word(at) ^ EACH_BYTE('0');
    uint64_t others = (word | (word + EACH_BYTE(0x76))) & EACH_BYTE(0x80);
    unsigned length = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
    word <<= (64 - 8 * length) & 63;
    word = (word * 10 + (word >> 8)) & UINT64_C(0x00FF00FF00FF00FF);
    word = (word * 100 + (word >> 16)) & UINT64_C(0x0000FFFF0000FFFF);
    *value = (uint32_t)(word * 10000 + (word >> 32));
    return length;
}

enum { LOOKAHEAD = 16 };

// Reads a gid's digits, looking no further than LOOKAHEAD bytes. Returns their end, or null.
static inline const uint8_t *read_plain(const uint8_t *at, uint32_t *value)
{
    unsigned length = read_word(at, value);
    if (length < 8) {
        return length ? at + length : NULL;
    }
    uint64_t wide = *value;
    for (; length < 10 && tbki_is_digit((char)at[length]); length++) {
        wide = wide * 10 + (uint64_t)(at[length] - '0');
    }
    *value = (uint32_t)wide;
    return wide <= UINT32_MAX ? at + length : NULL;
}

static bool ends_number(uint8_t byte)
{
    return byte == ',' || tbki_is_space((char)byte);
}

// Any spelling of a gid, also signed or with ".0" as some programs write it.
static const uint8_t *read_any(const uint8_t *at, const uint8_t *end, uint32_t *value)
{
    const uint8_t *after = end - at > LOOKAHEAD ? read_plain(at, value) : NULL;
    if (after && ends_number(*after)) {
        return after;
    }
    char text[TBKI_NUMBER_SIZE];
    size_t length = 0;
    for (; at < end && !ends_number(*at) && length + 1 < sizeof text; at++) {
        text[length++] = (char)*at;
    }
    text[length] = '\0';
    double number;
    if (tbki_scan_real(text, &number) != text + length || length + 1 == sizeof text ||
        number < INT32_MIN || number > UINT32_MAX || number == -1 ||
        number != (double)(int64_t)number) {
        return NULL;
    }
    *value = (uint32_t)(int64_t)number;
    return at;
}

static const uint8_t *skip_space(const uint8_t *at, const uint8_t *end)
{
    while (at < end && tbki_is_space((char)*at)) {
        at++;
    }
    return at;
}

// Reads numbers for as long as each is plain digits and a comma. With the commas found beforehand,
// no number waits for the length of the one before it.
static const uint8_t *read_run(const uint8_t *at, const uint8_t *end, uint32_t **next,
                               const uint32_t *last)
{
    uint32_t *cell = *next;
    for (const uint8_t *stretch = at; end - stretch > STRETCH + LOOKAHEAD; stretch += STRETCH) {
        for (uint64_t commas = find_commas(stretch); commas; commas &= commas - 1) {
            const uint8_t *comma = stretch + __builtin_ctzll(commas);
            at += *at == ' ';
            at = *at > ' ' ? at : skip_space(at, comma);
            if (cell == last || read_plain(at, cell) != comma) {
                *next = cell;
                return at;
            }
            cell++;
            at = comma + 1;
        }
    }
    *next = cell;
    return at;
}

tbki_digits_result tbki_digits_read(tbk_bytes text, bool strict, uint32_t *cells, size_t capacity)
{
    const uint8_t *end = text.data + text.size;
    const uint8_t *at = skip_space(text.data, end);
    size_t count = 0;
    while (at < end && count < capacity) {
        uint32_t *next = cells + count;
        at = skip_space(read_run(at, end, &next, cells + capacity), end);
        count = (size_t)(next - cells);
        const uint8_t *after = count < capacity ? read_any(at, end, &cells[count]) : NULL;
        if (!after) {
            break;
        }
        count++;
        at = skip_space(after, end);
        if (at < end && *at == ',') {
            at = skip_space(at + 1, end);
        } else if (strict) {
            break;
        }
    }
    if (strict && at == end) {
        while (at > text.data && tbki_is_space((char)at[-1])) {
            at--;
        }
        at = at > text.data && at[-1] == ',' ? at - 1 : end;
    }
    return (tbki_digits_result){count, (size_t)(at - text.data)};
}

// May write up to three bytes past the end that it returns.
static char *write_number(char *at, int64_t number)
{
    if (number < 0) {
        *at++ = '-';
        number = -number;
    }
    if (number > 9999) {
        return at + tbki_format_int(at, number);
    }
    uint32_t value = (uint32_t)number;
    uint32_t pairs = value / 100 | value % 100 << 16;
    uint32_t tens = (pairs * 103 >> 10) & 0x000F000F;
    uint32_t digits = tens | (pairs - tens * 10) << 8;
    unsigned zeros = (unsigned)__builtin_ctz(digits | 0x01000000) / 8;
    uint32_t letters = htole32((digits | 0x30303030) >> 8 * zeros);
    memcpy(at, &letters, sizeof letters);
    return at + 4 - zeros;
}

enum { BAND_CELLS = 32768, CELL_ROOM = 13 };

typedef struct band_job {
    tbki_writer *out;
    const uint32_t *cells;
    size_t count, band_cells;
    const tbki_digits_layout *layout;
    size_t room; // for the text of one band
    char *texts; // each worker's
    size_t *sizes;
} band_job;

static bool format_band(void *user, size_t band, size_t worker, tbk_error *error)
{
    (void)error;
    const band_job *job = user;
    const tbki_digits_layout layout = *job->layout;
    const uint32_t *cells = job->cells;
    const size_t gap = strlen(layout.gap);
    const char gap_text[2] = {layout.gap[0], layout.gap[1]};
    char *start = job->texts + worker * job->room;
    char *at = start;
    size_t end =
        (band + 1) * job->band_cells < job->count ? (band + 1) * job->band_cells : job->count;
    for (size_t i = band * job->band_cells; i < end;) {
        size_t row_end = (i / layout.columns + 1) * layout.columns;
        for (size_t stop = row_end < end ? row_end : end; i < stop; i++) {
            at =
                write_number(at, layout.translate ? (int64_t)layout.translate(layout.user, cells[i])
                                                  : (int64_t)cells[i]);
            memcpy(at, gap_text, sizeof gap_text);
            at += gap;
        }
        if (i == row_end || i == job->count) {
            at = stpcpy(at - gap, i < job->count ? layout.row_break : "");
        }
    }
    job->sizes[worker] = (size_t)(at - start);
    return true;
}

static bool write_band(void *user, size_t band, size_t worker, tbk_error *error)
{
    (void)band;
    const band_job *job = user;
    tbki_write(job->out, job->texts + worker * job->room, job->sizes[worker]);
    return !job->out->failed || tbki_fail(error, TBK_ERROR_IO, TBKI_NOWHERE, "cannot write");
}

void tbki_digits_write(tbki_writer *out, const uint32_t *cells, size_t count,
                       const tbki_digits_layout *layout, const tbk_options *options)
{
    if (count == 0 || out->failed) {
        return;
    }
    band_job job = {out, cells, count, count < BAND_CELLS ? count : BAND_CELLS, layout};
    size_t bands = (count + job.band_cells - 1) / job.band_cells;
    size_t workers = tbki_worker_count(options, bands);
    job.room = job.band_cells * CELL_ROOM + TBKI_NUMBER_SIZE +
               (job.band_cells / layout->columns + 1) * strlen(layout->row_break);
    job.sizes = tbki_resize(tbki_allocator(options), NULL, workers, sizeof *job.sizes + job.room);
    job.texts = job.sizes ? (char *)(job.sizes + workers) : NULL;

    tbk_error error;
    if (!(job.sizes ? tbki_parallel_in_order(options, bands, format_band, write_band, &job, &error)
                    : tbki_fail_memory(&error))) {
        tbki_writer_fail(out, error.kind, TBKI_NOWHERE, "%s", error.message);
    }
    tbki_free(tbki_allocator(options), job.sizes);
}
