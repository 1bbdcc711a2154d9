// What the files that write Tiled's JSON share.
#ifndef TBKI_TILED_JSON_WRITE_H
#define TBKI_TILED_JSON_WRITE_H

#include "tiled/view.h"
#include "json/emit.h"

typedef struct tbki_json_writer {
    tbki_saver *saver;
    tbki_json_emitter json;
    size_t wrap;           // items on each line of an array; 0 for all
    tbk_encoding encoding; // of the layer that is being written
    size_t value_depth;    // above 0 inside a class or list, whose hints its property carries
} tbki_json_writer;

// ---- json_write.c

void tbki_json_write_value(tbki_json_writer *to, const tbki_view *view, const tbki_field *field);
void tbki_json_write_group(tbki_json_writer *to, const tbki_view *view, uint8_t group);

// An object of names and values, without types. `is_defined` says that Tiled will know them.
void tbki_json_write_bare_values(tbki_json_writer *to, const tbk_properties *properties,
                                 bool is_defined);

// ---- json_write_keyed.c

bool tbki_json_can_stay_keyed(tbk_node *root);

// Writes a field if the layout of Tiled before 1.2 gives it in its own way, and returns whether so.
bool tbki_json_write_keyed(tbki_json_writer *to, const tbki_view *view, const tbki_field *field);

// ---- json_write_hints.c

// Whether the element needs a `tilebake` key, and that key with its value.
bool tbki_json_needs_hint(tbki_json_writer *to, const tbki_view *view);
void tbki_json_write_hint(tbki_json_writer *to, const tbki_view *view);

// A property's type as its file named it.
const char *tbki_json_type_name(tbki_json_writer *to, const tbk_property *property);

#endif
