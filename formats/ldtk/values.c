#include "ldtk/values.h"

#include "tiled/scalar.h"

#include <math.h>
#include <string.h>

enum { LONGEST_NAME = 1024 }; // or path; a map may repeat one for every tile

void tbki_ldtk_set_error(tbki_ldtk_file *in, tbk_error_kind kind, const cJSON *at,
                         const char *format, ...)
{
    if (!in->failed) {
        va_list arguments;
        va_start(arguments, format);
        tbki_set_error_list(in->error, kind, tbki_json_place(&in->json, at), format, arguments);
        va_end(arguments);
    }
    in->failed = true;
}

const cJSON *tbki_ldtk_get(const cJSON *object, const char *key)
{
    const cJSON *value = tbki_json_get(object, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static void refuse(tbki_ldtk_file *in, const cJSON *object, const char *key, const char *wanted)
{
    const cJSON *value = tbki_json_get(object, key);
    tbki_ldtk_fail(in, TBK_ERROR_INVALID, value ? value : object, "\"%s\" %s %s", key,
                   value ? "must be" : "is missing: it must be", wanted);
}

static bool is_near(const cJSON *value)
{
    return value && cJSON_IsNumber(value) && fabs(value->valuedouble) <= TBKI_LDTK_FAR;
}

const char *tbki_ldtk_text(tbki_ldtk_file *in, const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(tbki_json_get(object, key));
    if (!text || strlen(text) > LONGEST_NAME) {
        refuse(in, object, key, "a string of at most 1024 bytes");
        return "";
    }
    return text;
}

const char *tbki_ldtk_optional_text(tbki_ldtk_file *in, const cJSON *object, const char *key)
{
    return tbki_ldtk_get(object, key) ? tbki_ldtk_text(in, object, key) : "";
}

const char *tbki_ldtk_typed_text(const cJSON *value, char room[TBKI_NUMBER_SIZE])
{
    if (!isfinite(cJSON_GetNumberValue(value))) {
        return cJSON_GetStringValue(value);
    }
    tbki_format_real(room, value->valuedouble);
    return room;
}

int32_t tbki_ldtk_int(tbki_ldtk_file *in, const cJSON *object, const char *key, int32_t min,
                      int32_t max)
{
    double value = cJSON_GetNumberValue(tbki_json_get(object, key));
    if (value >= min && value <= max && value == floor(value)) {
        return (int32_t)value;
    }
    const cJSON *stated = tbki_json_get(object, key);
    tbki_ldtk_fail(in, TBK_ERROR_INVALID, stated ? stated : object,
                   "\"%s\" must be a whole number from %d to %d", key, min, max);
    return min;
}

double tbki_ldtk_number(tbki_ldtk_file *in, const cJSON *object, const char *key, double fallback)
{
    const cJSON *value = tbki_ldtk_get(object, key);
    if (is_near(value)) {
        return value->valuedouble;
    }
    if (value) {
        refuse(in, object, key, "a number between -2^28 and 2^28");
    }
    return fallback;
}

void tbki_ldtk_numbers(tbki_ldtk_file *in, const cJSON *object, const char *key, size_t count,
                       double *values)
{
    const cJSON *item = tbki_ldtk_first(in, object, key);
    memset(values, 0, count * sizeof *values);
    for (size_t i = 0; i < count; i++, item = item->next) {
        if (!is_near(item)) {
            refuse(in, object, key, count == 2 ? "two numbers" : "four numbers");
            return;
        }
        values[i] = item->valuedouble;
    }
}

tbk_color tbki_ldtk_color(tbki_ldtk_file *in, const cJSON *object, const char *key)
{
    const cJSON *value = tbki_ldtk_get(object, key);
    tbk_color color = {0};
    if (value && !(cJSON_IsString(value) && tbki_parse_color(value->valuestring, &color))) {
        refuse(in, object, key, "a colour such as \"#40465B\"");
    }
    return color;
}

static const cJSON *array_of(tbki_ldtk_file *in, const cJSON *object, const char *key)
{
    const cJSON *array = tbki_ldtk_get(object, key);
    if (array && !cJSON_IsArray(array)) {
        refuse(in, object, key, "an array");
    }
    return in->failed ? NULL : array;
}

const cJSON *tbki_ldtk_first(tbki_ldtk_file *in, const cJSON *object, const char *key)
{
    const cJSON *array = array_of(in, object, key);
    return array ? array->child : NULL;
}

bool tbki_ldtk_each(tbki_ldtk_file *in, const cJSON *object, const char *key,
                    bool (*visit)(void *user, cJSON *item), void *user)
{
    const cJSON *array = array_of(in, object, key);
    if (array && !tbki_json_each_item(&in->json, array, visit, user, in->error)) {
        in->failed = true;
    }
    return !in->failed;
}
