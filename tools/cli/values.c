// Reads the values of options.
#include "cli/cli.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

static const cli_given *last_given(const cli_call *call, const char *name)
{
    for (size_t i = call->given_count; i > 0; i--) {
        if (strcmp(call->given[i - 1].option->name, name) == 0) {
            return &call->given[i - 1];
        }
    }
    return NULL;
}

bool cli_has(const cli_call *call, const char *name)
{
    return last_given(call, name) != NULL;
}

const char *cli_text(const cli_call *call, const char *name)
{
    const cli_given *given = last_given(call, name);
    return given ? given->value : NULL;
}

const char *cli_text_at(const cli_call *call, const char *name, size_t index)
{
    for (size_t i = 0; i < call->given_count; i++) {
        if (strcmp(call->given[i].option->name, name) == 0 && index-- == 0) {
            return call->given[i].value;
        }
    }
    return NULL;
}

bool cli_require(cli_call *call, const char *name)
{
    const char *text = cli_text(call, name);
    return (text && text[0]) || cli_misuse(call, "--%s is needed", name);
}

// Returns the number's end, or null.
static const char *scan_bounded(const char *text, int32_t min, int32_t max, int32_t *value)
{
    int64_t number;
    const char *end = tbki_scan_int(text, &number);
    if (!end || number < min || number > max) {
        return NULL;
    }
    *value = (int32_t)number;
    return end;
}

bool cli_int(cli_call *call, const char *name, int32_t min, int32_t max, int32_t *value)
{
    const char *text = cli_text(call, name);
    const char *end = text ? scan_bounded(text, min, max, value) : "";
    return (end && !*end) || cli_misuse(call, "--%s takes a whole number from %d to %d, not \"%s\"",
                                        name, min, max, text);
}

bool cli_real(cli_call *call, const char *name, double min, double max, double *value)
{
    const char *text = cli_text(call, name);
    if (!text) {
        return true;
    }
    const char *end = tbki_scan_real(text, value);
    return (end && !*end && *value >= min && *value <= max) ||
           cli_misuse(call, "--%s takes a number from %g to %g, not \"%s\"", name, min, max, text);
}

bool cli_size(cli_call *call, const char *name, int32_t *width, int32_t *height)
{
    const char *text = cli_text(call, name);
    if (!text) {
        return true;
    }
    const char *end = scan_bounded(text, 1, INT32_MAX, width);
    *height = *width;
    if (end && (tbki_lower(*end) == 'x' || *end == ',')) {
        end = scan_bounded(end + 1, 1, INT32_MAX, height);
    }
    return (end && !*end) ||
           cli_misuse(call, "--%s takes a size above zero, such as 16x16, not \"%s\"", name, text);
}

bool cli_reals(cli_call *call, const char *name, size_t count, double *values)
{
    const cli_given *given = last_given(call, name);
    if (!given) {
        return true;
    }
    const char *at = tbki_scan_real(given->value, &values[0]);
    for (size_t i = 1; at && i < count; i++) {
        at = *at == ',' ? tbki_scan_real(at + 1 + strspn(at + 1, " "), &values[i]) : NULL;
    }
    return (at && !*at) ||
           cli_misuse(call, "--%s takes %s, not \"%s\"", name, given->option->value, given->value);
}

bool cli_choice(cli_call *call, const char *name, int *value)
{
    const cli_given *given = last_given(call, name);
    if (!given) {
        return true;
    }
    const char *choices = given->option->value;
    for (int index = 0; *choices; index++) {
        char choice[64];
        size_t length = strcspn(choices, "|");
        snprintf(choice, sizeof choice, "%.*s", (int)length, choices);
        if (tbki_equal_nocase(choice, given->value)) {
            *value = index;
            return true;
        }
        choices += length + (choices[length] == '|');
    }
    return cli_misuse(call, "--%s takes one of %s, not \"%s\"", name, given->option->value,
                      given->value);
}
