// What makes an element the same one in another version.
#ifndef TBKI_REVIEW_IDENTITY_H
#define TBKI_REVIEW_IDENTITY_H

#include "review/lineup.h"

extern const tbki_pairing tbki_tileset_pairing;

// For the items of any other list, or null if they mean something only together.
const tbki_pairing *tbki_pairing_for(const tbki_field *list, const tbk_node *owner);

extern const tbki_pairing tbki_layer_pairing, tbki_object_pairing;

// Whether an element's place in its list means something. Tiled shows a tileset's tiles in order.
static inline bool tbki_order_counts(const tbk_node *node)
{
    return node->kind == TBK_ELEMENT_LAYER || node->kind == TBK_ELEMENT_OBJECT ||
           (node->kind == TBK_ELEMENT_TILE && tbk_image_ref_is_set(&((tbk_tile *)node)->image));
}

// The id of a layer or object.
uint32_t *tbki_id_of(const tbk_node *node);

// A sheet keeps its tile when the tile's record goes, so a missing record is an empty one. Makes
// that for a record, and returns false for any other element.
bool tbki_blank_sheet_tile(const tbk_node *like, tbk_tile *blank);

// Of an element's content, without the fields whose bits are `left_out`. Ids stay out too, as old
// files have none, and renumbered tiles have others.
uint64_t tbki_digest(const tbk_node *node, uint64_t left_out);
uint64_t tbki_digest_but_for_position(const tbk_object *object);

// Keys are never 0.
uint64_t tbki_key_number(uint64_t key, uint64_t number);
uint64_t tbki_key_text(uint64_t key, const char *text);

#endif
