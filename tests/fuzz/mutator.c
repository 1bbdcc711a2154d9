// Random bytes seldom leave XML or JSON well-formed. For those, half of all changes give a number
// an extreme value, or add a field or an element that the readers know.
#include "base/error.h"
#include "base/text.h"
#include "map/schema.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static const char *const numbers[] = {
    "0",      "1",         "2",          "3",           "-1",          "0.5",   "-7.25",
    "90",     "65536",     "268435455",  "1073741800",  "2147483647",  "1e9",   "1e308",
    "1e-300", "536870913", "4294967295", "-1073741800", "-2147483648", "-1e308"};

// JSON. XML takes them with other quotes.
static const char *const other_values[] = {"true",          "null", "\"\"", "\"a\"", "\" \\n\"",
                                           "\"#80ff0000\"", "[]",   "{}",   "[{}]",  "{\"a\":1}"};

static const char *choose_value(uint64_t *random, const tbki_field *field, char room[64])
{
    size_t names = 0;
    while (field->names && field->names[names]) {
        names++;
    }
    if (names > 0) {
        (void)snprintf(room, 64, "\"%s\"", field->names[random_below(random, (uint32_t)names)]);
        return room;
    }
    bool is_number = field->type >= TBKI_FLAG && field->type <= TBKI_REAL;
    return is_number || random_below(random, 4) == 0
               ? numbers[random_below(random, TBKI_COUNT(numbers))]
               : other_values[random_below(random, TBKI_COUNT(other_values))];
}

// What may follow `letter`, or nothing.
static void invent(uint64_t *random, char letter, char *text, size_t size)
{
    const tbki_schema *schema = &tbki_schemas[random_below(random, TBKI_ELEMENT_KINDS)];
    const tbki_field *field = &schema->fields[random_below(random, (uint32_t)schema->count)];
    char room[64];
    const char *value = choose_value(random, field, room);
    bool is_element = field->type <= TBKI_SHAPE || field->type >= TBKI_CHILD;
    if (letter == '{' && field->json) {
        (void)snprintf(text, size, "\"%s\":%s,", field->json, value);
    } else if (letter == '>' && field->xml && is_element) {
        (void)snprintf(text, size, "<%s/>", field->xml);
    } else if (letter == ' ' && field->xml && field->xml[0] && !is_element) {
        int quoted = value[0] == '"';
        (void)snprintf(text, size, "%s='%.*s' ", field->xml, (int)strlen(value) - 2 * quoted,
                       value + quoted);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    uint64_t random = seed;
    char *text = (char *)data;
    bool is_text = size > 1 && (text[0] == '<' || text[0] == '{');
    char added[128] = "";
    size_t at = 0;
    size_t end = 0;
    for (int tries = is_text && seed % 2 ? 100 : 0; tries > 0 && !added[0]; tries--) {
        at = end = 1 + random_below(&random, (uint32_t)size - 1);
        while (strchr("\"':,[", text[at - 1]) && end < size && tbki_is_digit(text[end])) {
            end++;
        }
        if (end > at) {
            (void)snprintf(added, sizeof added, "%s",
                           numbers[random_below(&random, TBKI_COUNT(numbers))]);
        } else {
            invent(&random, text[at - 1], added, sizeof added);
        }
    }
    size_t length = strlen(added);
    if (length == 0 || size + length > room) {
        return LLVMFuzzerMutate(data, size, room);
    }
    memmove(text + at + length, text + end, size - end);
    memcpy(text + at, added, length); // NOLINT(bugprone-not-null-terminated-result): not a string
    return size - (end - at) + length;
}
