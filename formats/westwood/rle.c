// Run lengths: a positive byte counts literals, a negative one repeats, and 0 a long run.
#include "westwood/codec.h"

enum { MOST_LITERALS = 127, SHORTEST_RUN = 3, LONGEST_SHORT_RUN = 127, LONGEST_RUN = 65535 };

const char *tbki_rle_decode(tbki_unpacking *job, bool big_endian)
{
    job->in.big_endian = big_endian;
    while (tbki_unpacking_goes_on(job)) {
        size_t command = tbki_cursor_u8(&job->in);
        if (command == 0) {
            tbki_unpack_run(job, tbki_cursor_u16(&job->in));
        } else if (command <= MOST_LITERALS) {
            tbki_unpack_literals(job, command);
        } else {
            tbki_unpack_run(job, 256 - command);
        }
    }
    return NULL;
}

static size_t run_at(tbk_bytes data, size_t at, size_t limit)
{
    size_t length = 1;
    while (length < limit && at + length < data.size && data.data[at + length] == data.data[at]) {
        length++;
    }
    return length;
}

void tbki_rle_encode(tbk_bytes data, tbki_buffer *out)
{
    for (size_t at = 0, length; at < data.size; at += length) {
        length = run_at(data, at, LONGEST_RUN);
        if (length < SHORTEST_RUN) {
            while (length < MOST_LITERALS && at + length < data.size &&
                   run_at(data, at + length, SHORTEST_RUN) < SHORTEST_RUN) {
                length++;
            }
            tbki_put_u8(out, length);
            tbki_buffer_append(out, data.data + at, length);
            continue;
        }
        if (length > LONGEST_SHORT_RUN) {
            tbki_put_u8(out, 0);
            tbki_put_u16(out, __builtin_bswap16((uint16_t)length));
        } else {
            tbki_put_u8(out, 256 - length);
        }
        tbki_put_u8(out, data.data[at]);
    }
}
