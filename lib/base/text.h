// UTF-8 text, whatever the locale.
#ifndef TBKI_BASE_TEXT_H
#define TBKI_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Decodes the character at `text`, and returns its length, or 0 if it is not valid UTF-8.
size_t tbki_utf8_decode(const char *text, size_t size, uint32_t *code_point);

static inline char tbki_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter);
}

static inline bool tbki_is_space(char letter)
{
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

static inline bool tbki_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

// The digit's value, or -1.
static inline int tbki_hex_digit(char letter)
{
    if (tbki_is_digit(letter)) {
        return letter - '0';
    }
    return tbki_lower(letter) >= 'a' && tbki_lower(letter) <= 'f' ? tbki_lower(letter) - 'a' + 10
                                                                  : -1;
}

// For names so short that calling strcmp would cost more than comparing them.
static inline bool tbki_equal(const char *a, const char *b)
{
    while (*a == *b && *a) {
        a++;
        b++;
    }
    return *a == *b;
}

// Ignores the case of ASCII letters.
bool tbki_equal_nocase(const char *a, const char *b);

// Lowers the case of letters in place, in the scripts where that keeps their length.
void tbki_fold_case(char *text);

// Replaces control characters and invalid bytes with '?', so that text cannot steer a terminal.
void tbki_make_printable(char *text);

#endif
