// Numbers as text, whatever the locale.
#ifndef TBKI_BASE_NUMBER_H
#define TBKI_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TBKI_NUMBER_SIZE = 32 }; // room for any number and its NUL

// Each reads a decimal number at the start of `text`, and returns its end or null. Infinity and
// NaN are not numbers.
const char *tbki_scan_int(const char *text, int64_t *value);
const char *tbki_scan_real(const char *text, double *value);

// Each writes a terminated number and returns its length. A real reads back as the same double.
size_t tbki_format_int(char text[TBKI_NUMBER_SIZE], int64_t value);
size_t tbki_format_real(char text[TBKI_NUMBER_SIZE], double value);

// Puts this thread in the C locale until the result is handed back, for libraries that heed it.
void *tbki_enter_c_locale(void);
void tbki_leave_c_locale(void *previous);

#endif
