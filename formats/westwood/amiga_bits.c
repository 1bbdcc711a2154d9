// The bit packer of some Amiga translations, which reads and writes from the end backwards.
// Its stream is a checksum and then the packed words, all big-endian.
#include "westwood/codec.h"

typedef struct bit_reader {
    tbki_cursor *in;
    size_t first, next; // the words that are left lie between
    uint32_t word;
    unsigned count; // bits left in the word
} bit_reader;

static void load_word(bit_reader *bits)
{
    if (bits->next == bits->first) {
        bits->in->failed = true;
    } else {
        bits->next -= 4;
    }
    tbki_cursor_seek(bits->in, bits->next);
    bits->word = tbki_cursor_u32(bits->in);
    bits->count = 32;
}

static size_t read_bits(bit_reader *bits, unsigned count)
{
    size_t value = 0;
    for (unsigned i = 0; i < count; i++) {
        if (bits->count == 0) {
            load_word(bits);
        }
        value = value << 1 | (bits->word & 1);
        bits->word >>= 1;
        bits->count--;
    }
    return value;
}

typedef struct command {
    size_t count;
    bool copies;
    size_t distance;
} command;

static command read_command(bit_reader *bits)
{
    if (!read_bits(bits, 1)) {
        return read_bits(bits, 1) ? (command){2, true, read_bits(bits, 8)}
                                  : (command){read_bits(bits, 3) + 1};
    }
    size_t kind = read_bits(bits, 2);
    if (kind < 2) {
        return (command){kind + 3, true, read_bits(bits, kind ? 10 : 9)};
    }
    size_t count = read_bits(bits, 8);
    return kind == 2 ? (command){count + 1, true, read_bits(bits, 12)} : (command){count + 9};
}

const char *tbki_amiga_bits_decode(tbki_unpacking *job)
{
    job->in.big_endian = true;
    uint32_t checksum = tbki_cursor_u32(&job->in);
    bit_reader bits = {.in = &job->in, .first = job->in.at};
    while (tbki_cursor_left(&job->in) >= 4) {
        checksum ^= tbki_cursor_u32(&job->in);
    }
    if (checksum != 0) {
        return "has a wrong checksum";
    }
    bits.next = job->in.at;
    load_word(&bits);
    // The last word's highest bit only marks its length.
    bits.count = bits.word ? 31 - (unsigned)__builtin_clz(bits.word) : 0;

    while (tbki_unpacking_goes_on(job)) {
        command next = read_command(&bits);
        if (next.copies && !job->in.failed && (next.distance == 0 || next.distance > job->done)) {
            return "copies from outside its output";
        }
        for (size_t i = 0; i < next.count && tbki_unpacking_goes_on(job); i++) {
            size_t at = job->size - 1 - job->done;
            job->out[at] =
                next.copies ? job->out[at + next.distance] : (uint8_t)read_bits(&bits, 8);
            job->done += !job->in.failed;
        }
    }
    return NULL;
}
