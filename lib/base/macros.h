// What C lacks. Arguments may be evaluated twice.
#ifndef TBKI_BASE_MACROS_H
#define TBKI_BASE_MACROS_H

#define TBKI_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#define TBKI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define TBKI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TBKI_MAX(a, b) ((a) > (b) ? (a) : (b))

// -1, 0 or 1, as qsort wants it.
#define TBKI_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
