// What all parts of a map, tileset or template have in common.
//
// Fields hold the value in effect, with defaults and template values filled in, and assigning to
// one is a valid edit. Text is UTF-8, and never null unless its comment says so.
#ifndef TILEBAKE_ELEMENT_H
#define TILEBAKE_ELEMENT_H

#include <tilebake/options.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tbk_map tbk_map;
typedef struct tbk_layer tbk_layer;
typedef struct tbk_tileset tbk_tileset;
typedef struct tbk_template tbk_template;

// An array of pointers, so that an element never moves. Grow it only with tbk_list_insert or
// tbk_list_append.
#define TBK_LIST(element)                                                                          \
    struct {                                                                                       \
        struct element **items;                                                                    \
        size_t count;                                                                              \
    }

typedef enum tbk_element_kind {
    TBK_ELEMENT_MAP,
    TBK_ELEMENT_TILESET_REF,
    TBK_ELEMENT_LAYER,
    TBK_ELEMENT_CHUNK,
    TBK_ELEMENT_OBJECT,
    TBK_ELEMENT_TEMPLATE,
    TBK_ELEMENT_TILESET,
    TBK_ELEMENT_TILE,
    TBK_ELEMENT_FRAME,
    TBK_ELEMENT_TERRAIN,
    TBK_ELEMENT_WANG_SET,
    TBK_ELEMENT_WANG_COLOR,
    TBK_ELEMENT_WANG_TILE,
    TBK_ELEMENT_PROPERTY
} tbk_element_kind;

// The first member of every element: how its file stated it.
typedef struct tbk_node {
    tbk_element_kind kind;
    uint32_t line, column;               // 0 for an element that no file stated
    uint64_t present;                    // a bit for each stated field; see tbk_element_states
    const struct tbk_spelling *spelling; // the fields' order, and what tilebake does not know
} tbk_node;

typedef enum tbk_syntax { TBK_SYNTAX_NONE, TBK_SYNTAX_XML, TBK_SYNTAX_JSON } tbk_syntax;

// One file's content, and the owner of its memory. Exactly one of the three roots is set.
typedef struct tbk_document {
    const char *path;  // relative paths in the document start from this file's folder
    tbk_syntax syntax; // what it was read from
    tbk_map *map;
    tbk_tileset *tileset;
    tbk_template *object_template;
} tbk_document;

typedef struct tbk_color {
    uint8_t r, g, b, a;
    bool set; // false for "no colour"
} tbk_color;

typedef struct tbk_point {
    double x, y;
} tbk_point;

typedef struct tbk_rect {
    int32_t x, y, width, height;
} tbk_rect;

// A picture that a tileset, tile or image layer shows: a file, embedded bytes, or neither.
typedef struct tbk_image_ref {
    const char *source;    // empty if there is no file
    int32_t width, height; // as recorded, or 0; the real image may differ
    tbk_color transparent; // the colour key
    const char *format;    // of `data`, such as "png"
    tbk_bytes data;        // an embedded image, still encoded
} tbk_image_ref;

void tbk_document_free(tbk_document *document);

// Whether the element's file stated a field, named as in JSON: "visible", "rotation".
bool tbk_element_states(const tbk_node *node, const char *field);

#ifdef __cplusplus
}
#endif

#endif
