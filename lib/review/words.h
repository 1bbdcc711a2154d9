// Places and values in words. Text lives in the arena of the versions, and is empty if that fails.
#ifndef TBKI_REVIEW_WORDS_H
#define TBKI_REVIEW_WORDS_H

#include "review/compare.h"

static inline const char *tbki_or_empty(const char *text)
{
    return text ? text : "";
}

#define tbki_words(...) tbki_or_empty(tbki_arena_format(__VA_ARGS__))

// `layer "Inside/Things", object 12 "door", property "key"`, or `map` for a root.
const char *tbki_place_words(tbki_arena *arena, const tbki_item *item);

// `Inside/Things`
const char *tbki_layer_path(tbki_arena *arena, const tbki_item *layer);

// `layer "Ground", cell 3,4` or `layer "Ground", cells 3,4 to 7,6`.
const char *tbki_region_words(tbki_arena *arena, const tbki_item *layer, tbk_rect bounds);

// The name that files give a field, or an extra of an element.
const char *tbki_field_name(tbki_arena *arena, const tbki_field *field);
const char *tbki_extra_name(const tbki_extra *extra, const tbk_node *node);

// A field's value, all that an element holds, and a tile.
const char *tbki_value_words(tbki_versions *versions, tbki_side side, const tbki_field *field,
                             const tbk_node *node);
const char *tbki_element_words(tbki_versions *versions, tbki_side side, const tbk_node *node);
const char *tbki_gid_words(tbki_versions *versions, tbki_side side, uint32_t gid);

// Where an element stands: `above object 3 in layer "Things"`.
const char *tbki_position_words(tbki_arena *arena, const tbki_item *item);

// What people call a tileset: its name, or else its file's.
const char *tbki_tileset_name(const tbk_tileset_ref *ref);

#endif
