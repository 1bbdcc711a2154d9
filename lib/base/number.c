#include "base/number.h"

#include "base/text.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A double holds 15 digits and these powers exactly, so one division rounds correctly.
enum { EXACT_DIGITS = 15 };
static const double powers_of_ten[EXACT_DIGITS + 1] = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

void *tbki_enter_c_locale(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    return plain ? uselocale(plain) : NULL;
}

void tbki_leave_c_locale(void *previous)
{
    if (previous) {
        freelocale(uselocale(previous));
    }
}

static const char *skip_sign(const char *text)
{
    return text + (*text == '-' || *text == '+');
}

const char *tbki_scan_int(const char *text, int64_t *value)
{
    const char *at = skip_sign(text);
    if (!tbki_is_digit(*at)) {
        return NULL;
    }
    int64_t sign = *text == '-' ? -1 : 1;
    int64_t sum = 0;
    for (; tbki_is_digit(*at); at++) {
        if (__builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, sign * (*at - '0'), &sum)) {
            return NULL;
        }
    }
    *value = sum;
    return at;
}

static const char *scan_digits(const char *at, uint64_t *digits, size_t *count)
{
    for (; tbki_is_digit(*at); at++, ++*count) {
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    }
    return at;
}

const char *tbki_scan_real(const char *text, double *value)
{
    uint64_t digits = 0;
    size_t whole = 0;
    size_t decimals = 0;
    const char *at = scan_digits(skip_sign(text), &digits, &whole);
    if (*at == '.') {
        at = scan_digits(at + 1, &digits, &decimals);
    }
    if (whole + decimals == 0) {
        return NULL;
    }
    if (whole + decimals <= EXACT_DIGITS && *at != 'e' && *at != 'E') {
        double size = (double)digits / powers_of_ten[decimals];
        *value = *text == '-' ? -size : size;
        return at;
    }
    char *end;
    void *locale = tbki_enter_c_locale();
    *value = strtod(text, &end);
    tbki_leave_c_locale(locale);
    return isfinite(*value) ? end : NULL;
}

// Writes `digits` with a point before the last `decimals` of them.
static size_t format_fixed(char *text, bool negative, uint64_t digits, size_t decimals)
{
    char reversed[TBKI_NUMBER_SIZE];
    size_t count = 0;
    do {
        reversed[count++] = (char)('0' + digits % 10);
        digits /= 10;
    } while (digits > 0 || count <= decimals);

    char *at = text;
    if (negative) {
        *at++ = '-';
    }
    while (count > 0) {
        if (count == decimals) {
            *at++ = '.';
        }
        *at++ = reversed[--count];
    }
    *at = '\0';
    return (size_t)(at - text);
}

size_t tbki_format_int(char text[TBKI_NUMBER_SIZE], int64_t value)
{
    return format_fixed(text, value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value, 0);
}

size_t tbki_format_real(char text[TBKI_NUMBER_SIZE], double value)
{
    double size = fabs(value);
    for (size_t decimals = 0; decimals <= EXACT_DIGITS; decimals++) {
        double scaled = size * powers_of_ten[decimals];
        if (!(scaled < powers_of_ten[EXACT_DIGITS])) {
            break;
        }
        uint64_t digits = (uint64_t)(scaled + 0.5); // NOLINT(bugprone-incorrect-roundings): checked
        if ((double)digits / powers_of_ten[decimals] == size) {
            return format_fixed(text, signbit(value), digits, decimals);
        }
    }
    void *locale = tbki_enter_c_locale();
    for (int precision = EXACT_DIGITS; precision <= 17; precision++) {
        snprintf(text, TBKI_NUMBER_SIZE, "%.*g", precision, value);
        if (strtod(text, NULL) == value) {
            break;
        }
    }
    tbki_leave_c_locale(locale);
    return strlen(text);
}
