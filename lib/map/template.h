// What an instance takes from its template.
#ifndef TBKI_MAP_TEMPLATE_H
#define TBKI_MAP_TEMPLATE_H

#include "map/lookup.h"

// The template's gid in the numbering of the lookup's map, or 0 if that lacks the tileset.
uint32_t tbki_template_gid(tbki_lookup *lookup, const tbk_template *from);

// An object with default values, but for those that the template hands down.
tbk_object tbki_template_defaults(tbki_lookup *lookup, const tbk_template *from);

// The bits of an object's width and height, and of its shape and text. An instance overrides each
// set together or not at all.
uint64_t tbki_size_bits(void);
uint64_t tbki_shape_bits(void);

// The bytes of text and points that an instance copies, at most.
size_t tbki_template_size(const tbk_template *from);

// Fills in what a freshly read instance does not override.
bool tbki_object_inherit(tbk_document *document, tbki_lookup *lookup, tbk_object *object);

#endif
