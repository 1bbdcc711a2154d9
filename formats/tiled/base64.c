#include "tiled/base64.h"

#include "base/text.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Each letter's value, or 64 for a byte that is no letter.
#define VALUE(c)                                                                                   \
    (uint8_t)((c) >= 'A' && (c) <= 'Z'   ? (c) - 'A'                                               \
              : (c) >= 'a' && (c) <= 'z' ? (c) - 'a' + 26                                          \
              : (c) >= '0' && (c) <= '9' ? (c) - '0' + 52                                          \
              : (c) == '+'               ? 62                                                      \
                                         : 63 + ((c) != '/'))
#define VALUES_4(c) VALUE(c), VALUE((c) + 1), VALUE((c) + 2), VALUE((c) + 3)
#define VALUES_16(c) VALUES_4(c), VALUES_4((c) + 4), VALUES_4((c) + 8), VALUES_4((c) + 12)
#define VALUES_64(c) VALUES_16(c), VALUES_16((c) + 16), VALUES_16((c) + 32), VALUES_16((c) + 48)
static const uint8_t values[256] = {VALUES_64(0), VALUES_64(64), VALUES_64(128), VALUES_64(192)};

// Takes one character, undoing a JSON escape.
static uint8_t take_letter(const uint8_t **cursor, const uint8_t *end)
{
    const uint8_t *at = (*cursor)++;
    if (*at != '\\' || end - at < 2) {
        return *at;
    }
    if (at[1] == 'u' && end - at >= 6 && at[2] == '0' && at[3] == '0') {
        int high = tbki_hex_digit((char)at[4]);
        int low = tbki_hex_digit((char)at[5]);
        *cursor = at + 6;
        return high < 0 || low < 0 ? '?' : (uint8_t)(high * 16 + low);
    }
    *cursor = at + 2;
    if (at[1] == 'n' || at[1] == 'r' || at[1] == 't') {
        return ' ';
    }
    return at[1] == '/' ? '/' : '?';
}

bool tbki_base64_read(tbk_bytes text, uint8_t *bytes, size_t capacity, size_t *size)
{
    const uint8_t *end = text.data + text.size;
    size_t used = 0;
    uint32_t bits = 0;
    unsigned bit_count = 0;
    bool padded = false;
    *size = 0;
    for (const uint8_t *at = text.data; at < end;) {
        while (bit_count == 0 && !padded && end - at > 4 && capacity - used >= 3) {
            uint32_t a = values[at[0]], b = values[at[1]], c = values[at[2]], d = values[at[3]];
            if ((a | b | c | d) & 64) {
                break;
            }
            uint32_t group = a << 18 | b << 12 | c << 6 | d;
            bytes[used++] = (uint8_t)(group >> 16);
            bytes[used++] = (uint8_t)(group >> 8);
            bytes[used++] = (uint8_t)group;
            at += 4;
        }
        uint8_t letter = take_letter(&at, end);
        padded |= letter == '=';
        if (letter == '=' || tbki_is_space((char)letter)) {
            continue;
        }
        if (values[letter] == 64 || padded) {
            return false;
        }
        bits = bits << 6 | values[letter];
        bit_count += 6;
        if (bit_count >= 8) {
            if (used == capacity) {
                *size = capacity + 1;
                return false;
            }
            bit_count -= 8;
            bytes[used++] = (uint8_t)(bits >> bit_count);
        }
    }
    *size = used;
    return bit_count != 6;
}

static char *put_letter(char *at, uint32_t value, bool escape_slashes)
{
    value &= 63;
    *at = '\\';
    at += escape_slashes & (value == 63);
    *at = alphabet[value];
    return at + 1;
}

void tbki_base64_write(tbki_writer *out, tbk_bytes bytes, bool escape_slashes)
{
    enum { SLICE = 3 * 1024 };
    char text[SLICE / 3 * 8];
    for (size_t done = 0; done < bytes.size && !out->failed;) {
        char *at = text;
        size_t stop = bytes.size - done < SLICE ? bytes.size : done + SLICE;
        for (; done < stop; done += 3) {
            const uint8_t *next = bytes.data + done;
            size_t left = stop - done;
            uint32_t group = (uint32_t)(next[0] << 16 | (left > 1 ? next[1] << 8 : 0) |
                                        (left > 2 ? next[2] : 0));
            at = put_letter(at, group >> 18, escape_slashes);
            at = put_letter(at, group >> 12, escape_slashes);
            at = put_letter(at, group >> 6, escape_slashes);
            at = put_letter(at, group, escape_slashes);
        }
        // The last letters of a short group stand for nothing but zeros.
        memset(at - (done - stop), '=', done - stop);
        tbki_write(out, text, (size_t)(at - text));
    }
}
