// Checked values from LDtk's JSON. After a failure every call gives a harmless value and the first
// error stands, so a reader checks once, after a run of reads.
#ifndef TBKI_LDTK_VALUES_H
#define TBKI_LDTK_VALUES_H

#include "base/number.h"
#include "json/parse.h"

#include <tilebake/element.h>

// No size or position in pixels passes this, so that their sums fit 32 bits.
enum { TBKI_LDTK_FAR = 1 << 28 };

// A project's file, or a level's.
typedef struct tbki_ldtk_file {
    tbki_json json;
    tbk_error *error;
    bool failed;
} tbki_ldtk_file;

void tbki_ldtk_set_error(tbki_ldtk_file *in, tbk_error_kind kind, const cJSON *at,
                         const char *format, ...) TBKI_PRINTF(4);
#define tbki_ldtk_fail(...) (tbki_ldtk_set_error(__VA_ARGS__), tbki_false())

// Fails for want of memory unless `allocated`. Returns whether all is well.
static inline bool tbki_ldtk_made(tbki_ldtk_file *in, bool allocated)
{
    if (!allocated && !in->failed) {
        in->failed = !tbki_fail_memory(in->error);
    }
    return allocated && !in->failed;
}

// A member, or null if it is absent or JSON's null.
const cJSON *tbki_ldtk_get(const cJSON *object, const char *key);

// These members must be there.
const char *tbki_ldtk_text(tbki_ldtk_file *in, const cJSON *object, const char *key);
int32_t tbki_ldtk_int(tbki_ldtk_file *in, const cJSON *object, const char *key, int32_t min,
                      int32_t max);
void tbki_ldtk_numbers(tbki_ldtk_file *in, const cJSON *object, const char *key, size_t count,
                       double *values);

// These may be absent, which gives "", `fallback` or no colour.
const char *tbki_ldtk_optional_text(tbki_ldtk_file *in, const cJSON *object, const char *key);
double tbki_ldtk_number(tbki_ldtk_file *in, const cJSON *object, const char *key, double fallback);
tbk_color tbki_ldtk_color(tbki_ldtk_file *in, const cJSON *object, const char *key);

// A value that a user typed as text, or null. LDtk saves text such as "2f" as a number.
const char *tbki_ldtk_typed_text(const cJSON *value, char room[TBKI_NUMBER_SIZE]);

// The nearest number from 0 to 1.
static inline double tbki_ldtk_clamp(double share)
{
    return TBKI_MIN(TBKI_MAX(share, 0), 1);
}

// The first item of an array that may be absent, and that no rule has cut out.
const cJSON *tbki_ldtk_first(tbki_ldtk_file *in, const cJSON *object, const char *key);

// Visits the items of any array that may be absent.
bool tbki_ldtk_each(tbki_ldtk_file *in, const cJSON *object, const char *key,
                    bool (*visit)(void *user, cJSON *item), void *user);

#endif
