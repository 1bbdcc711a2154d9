// What the files that read Tiled's JSON share.
#ifndef TBKI_TILED_JSON_READ_H
#define TBKI_TILED_JSON_READ_H

#include "tiled/reader.h"
#include "json/parse.h"

typedef struct tbki_json_reader {
    tbki_reader *reader;
    tbki_json json;
    tbk_layer *layer; // whose chunks are being read
} tbki_json_reader;

// ---- json_read.c

// Reads an object into a draft that has been started, and finishes it.
bool tbki_json_read_element(tbki_json_reader *in, tbki_draft *draft, const cJSON *object);

// Reads a string, number, boolean or null into a field.
bool tbki_json_read_scalar(tbki_json_reader *in, tbki_draft *draft, const tbki_field *field,
                           const cJSON *value);

// Fails at `value` because it is not what the field takes.
bool tbki_json_refuse(tbki_json_reader *in, const tbki_draft *draft, const tbki_field *field,
                      const cJSON *value);

// Indexes an object's members by key. `object` may be anything.
bool tbki_json_index(tbki_table *index, const cJSON *object);

// ---- json_read_keyed.c

// Reads the tiles of a tileset from before Tiled 1.2, and nothing of a later one.
bool tbki_json_read_keyed_tiles(tbki_json_reader *in, tbki_draft *draft, const cJSON *tileset);

// ---- json_properties.c

// One {"name", "type", "value"}. `hint` is what its parent's hint says of it, or null.
tbk_property *tbki_json_read_property(tbki_json_reader *in, const cJSON *object, const cJSON *hint);

// Properties as Tiled before 1.2 gave them: an object of values, and perhaps one of their types.
bool tbki_json_read_keyed_properties(tbki_json_reader *in, tbk_properties *properties,
                                     const cJSON *values, const cJSON *types);

#endif
