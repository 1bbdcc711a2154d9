// What a file says beyond its values, kept so that saving it again loses nothing.
#ifndef TBKI_MAP_SPELLING_H
#define TBKI_MAP_SPELLING_H

#include "base/memory.h"

#include <tilebake/element.h>

typedef enum tbki_extra_kind {
    TBKI_XML_ATTRIBUTE, // an unknown one
    TBKI_XML_MARKUP,    // an unknown element, a comment or stray text, as XML
    TBKI_XML_DOCTYPE,
    TBKI_JSON_MEMBER, // an unknown one; `text` is JSON
    TBKI_RESPELLED,   // a known field's value that a writer would spell `name`, not `text`
    TBKI_FOREIGN      // the same, but its meaning is unknown, so it also goes into the other syntax
} tbki_extra_kind;

// Stand-ins for a field's index.
enum { TBKI_NO_GROUP = 255, TBKI_BEFORE_ROOT = 254, TBKI_AFTER_ROOT = 253 };

typedef struct tbki_extra {
    tbki_extra_kind kind;
    uint8_t field;     // the field that it respells, or the group that it stands in
    bool bare;         // JSON gave the respelled value without quotes
    uint32_t position; // how many known attributes, elements or members come before it
    const char *name, *text;
    struct tbki_extra *next;
} tbki_extra;

// Elements that are spelled alike share one.
typedef struct tbk_spelling {
    tbk_syntax syntax;
    const tbki_extra *extras;
    uint8_t count;
    uint8_t order[]; // the indices of the stated fields
} tbk_spelling;

// A compressed layer or chunk as its file had it.
typedef struct tbk_payload {
    tbk_bytes bytes;
    int encoding;
    int32_t level;       // the map's, when it was read
    uint64_t cells_hash; // of what it unpacks to
} tbk_payload;

// The habits of a whole file. All false is how Tiled writes today.
typedef struct tbki_style {
    bool bom, crlf;
    bool odd_ending;     // XML without a last line end, or JSON with one
    bool no_declaration; // XML
    bool zero_gids;      // XML: <tile gid="0"/>
    bool unwrapped;      // JSON: cells on one line
    bool keyed;          // JSON before 1.2: properties and tiles as objects
} tbki_style;

// The same for two extras that differ in white space at most.
uint64_t tbki_extra_digest(const tbki_extra *extra);

static inline const tbki_extra *tbki_extras(const tbk_node *node)
{
    return node->spelling ? node->spelling->extras : NULL;
}

// Whether it is content that tilebake does not know, and not only a way to spell something.
static inline bool tbki_is_unknown_content(const tbki_extra *extra)
{
    return extra->kind != TBKI_RESPELLED && extra->kind != TBKI_XML_DOCTYPE;
}

#endif
