// LZW with codes of 12 bits, high bit first, and a table that freezes when it is full.
#include "westwood/codec.h"

enum { LITERALS = 256, CODES = 4096 };

// Two codes take three bytes, of which `shared` keeps the middle one.
static size_t read_code(tbki_cursor *in, size_t index, size_t *shared)
{
    size_t first = tbki_cursor_u8(in);
    if (index % 2) {
        return (*shared & 15) << 8 | first;
    }
    *shared = tbki_cursor_u8(in);
    return first << 4 | *shared >> 4;
}

const char *tbki_lzw_decode(tbki_unpacking *job)
{
    // Entry n is what code number n wrote and one byte more, so it lies in the output already.
    uint32_t starts[CODES - LITERALS + 1];
    size_t shared = 0;
    size_t previous = 0;
    for (size_t index = 0; tbki_unpacking_goes_on(job); index++) {
        size_t code = read_code(&job->in, index, &shared);
        size_t start = job->done;
        if (index < TBKI_COUNT(starts)) {
            starts[index] = (uint32_t)start;
        }
        if (job->in.failed) {
            break;
        }
        if (code < LITERALS) {
            job->out[job->done++] = (uint8_t)code;
        } else if (code - LITERALS < index) {
            const uint32_t *entry = &starts[code - LITERALS];
            tbki_unpack_copy(job, entry[0], entry[1] - entry[0] + 1);
        } else if (!tbki_unpack_copy(job, previous, start - previous + 1)) {
            return "starts with a code that is not defined";
        }
        previous = start;
    }
    return NULL;
}

// The table as a tree: each string lists those that are one byte longer.
typedef struct lzw_string {
    uint16_t first_longer, next;
    uint8_t last_byte;
} lzw_string;

static void put_code(tbki_buffer *out, size_t index, size_t code)
{
    if (index % 2 == 0) {
        tbki_put_u8(out, code >> 4);
        tbki_put_u8(out, code << 4);
    } else if (!out->failed) {
        out->data[out->size - 1] |= (uint8_t)(code >> 8);
        tbki_put_u8(out, code);
    }
}

void tbki_lzw_encode(tbk_bytes data, tbki_buffer *out)
{
    lzw_string strings[CODES] = {0};
    size_t written = 0;
    for (size_t at = 0; at < data.size; written++) {
        uint16_t code = data.data[at++];
        uint16_t longer = strings[code].first_longer;
        while (longer && at < data.size) {
            if (strings[longer].last_byte == data.data[at]) {
                code = longer;
                longer = strings[code].first_longer;
                at++;
            } else {
                longer = strings[longer].next;
            }
        }
        put_code(out, written, code);
        if (LITERALS + written < CODES && at < data.size) {
            strings[LITERALS + written] =
                (lzw_string){0, strings[code].first_longer, data.data[at]};
            strings[code].first_longer = (uint16_t)(LITERALS + written);
        }
    }
}
