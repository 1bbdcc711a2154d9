#include "base/text.h"

#include <string.h>

size_t tbki_utf8_decode(const char *text, size_t size, uint32_t *code_point)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (size > 0 && bytes[0] < 0x80) {
        *code_point = bytes[0];
        return 1;
    }
    if (size == 0 || bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 0;
    }
    size_t length = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    uint32_t value = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (i >= size || (bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    *code_point = value;
    bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    return value < lowest[length] || value > 0x10FFFF || surrogate ? 0 : length;
}

bool tbki_equal_nocase(const char *a, const char *b)
{
    for (; tbki_lower(*a) == tbki_lower(*b); a++, b++) {
        if (*a == '\0') {
            return true;
        }
    }
    return false;
}

// Latin, Greek and Cyrillic capitals of two bytes.
static uint32_t lower_letter(uint32_t letter)
{
    static const struct {
        uint32_t first, last, step, distance;
    } capitals[] = {{0xC0, 0xD6, 1, 32},  {0xD8, 0xDE, 1, 32},   {0x100, 0x12E, 2, 1},
                    {0x132, 0x136, 2, 1}, {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},
                    {0x179, 0x17D, 2, 1}, {0x391, 0x3AB, 1, 32}, {0x400, 0x40F, 1, 80},
                    {0x410, 0x42F, 1, 32}};
    for (size_t i = 0; i < sizeof capitals / sizeof capitals[0]; i++) {
        if (letter >= capitals[i].first && letter <= capitals[i].last &&
            (letter - capitals[i].first) % capitals[i].step == 0) {
            return letter + capitals[i].distance;
        }
    }
    return letter;
}

void tbki_fold_case(char *text)
{
    for (char *end = text + strlen(text); text < end; text++) {
        uint32_t letter;
        if (tbki_utf8_decode(text, (size_t)(end - text), &letter) == 2) {
            letter = lower_letter(letter);
            *text++ = (char)(0xC0 | letter >> 6);
            *text = (char)(0x80 | (letter & 0x3F));
        } else {
            *text = tbki_lower(*text);
        }
    }
}

static bool steers_terminal(uint32_t letter)
{
    bool changes_direction =
        (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
    return letter < 0x20 || (letter >= 0x7F && letter < 0xA0) || changes_direction;
}

void tbki_make_printable(char *text)
{
    char *out = text;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t letter;
        size_t length = tbki_utf8_decode(text, (size_t)(end - text), &letter);
        if (length == 0 || steers_terminal(letter)) {
            *out++ = '?';
        } else {
            memmove(out, text, length);
            out += length;
        }
        text += length ? length : 1;
    }
    *out = '\0';
}
