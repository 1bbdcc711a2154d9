// Hints hold what one syntax says and the other cannot. docs/formats/tiled.md gives their form,
// which every later release must go on reading.
#ifndef TBKI_TILED_HINTS_H
#define TBKI_TILED_HINTS_H

#include "tiled/reader.h"
#include "json/parse.h"

#define TBKI_HINT "tilebake" // the JSON key, and the XML attribute

void tbki_drop_hint(tbki_reader *reader, const tbki_draft *draft, const char *name);

// Keeps an unknown JSON member as it is spelled.
bool tbki_keep_json_member(tbki_reader *reader, tbki_draft *draft, const tbki_json *json,
                           const cJSON *member, uint8_t group, uint32_t position);

// Applies the value of an element's `tilebake` key, which may be null, after its ordinary members.
// What it says of class members is json_properties.c's to apply.
bool tbki_apply_hint(tbki_reader *reader, tbki_draft *draft, const cJSON *hint);

// What a hint calls the group that an extra stands in; null for the element itself.
const char *tbki_group_name(const tbki_schema *schema, uint8_t group);

#endif
