// Each field of each element, described once. These tables drive both readers, both writers,
// copying, comparing and visiting.
#ifndef TBKI_MAP_SCHEMA_H
#define TBKI_MAP_SCHEMA_H

#include <tilebake/edit.h>

typedef enum tbki_type {
    TBKI_GROUP,    // holds the fields that follow it one level deeper, and has no value
    TBKI_SHAPE,    // a group that stands for one tbk_shape, its `constant`
    TBKI_CONSTANT, // always names[0], and has no member
    TBKI_FLAG,     // bool; 0 or 1 in XML
    TBKI_BOOL,     // bool; true or false
    TBKI_INT,      // int32_t
    TBKI_SIZE,     // int32_t, not negative
    TBKI_ID,       // uint32_t
    TBKI_GID,      // uint32_t
    TBKI_LONG,     // int64_t
    TBKI_REAL,
    TBKI_ENUM, // an index into `names`
    TBKI_TEXT,
    TBKI_VERSION, // text, which JSON before 1.6 gave as a number
    TBKI_PATH,    // text; `constant` is its tbk_file_kind
    TBKI_COLOR,
    TBKI_KEY_COLOR,  // without its # in XML
    TBKI_FULL_COLOR, // with alpha even when it is opaque
    TBKI_POINTS,
    TBKI_TERRAIN, // int32_t[4]
    TBKI_WANG_ID, // int32_t[8]
    TBKI_BYTES,
    TBKI_ENCODING, // files give a tbk_encoding as these two
    TBKI_COMPRESSION,
    TBKI_CELLS,
    TBKI_VALUE, // a property's value: tbki_type_of tells what it is
    TBKI_CHILD, // a pointer to an element, or null; `constant` is its kind
    TBKI_LIST   // a TBK_LIST; `constant` is its elements' kind
} tbki_type;

enum tbki_field_flags {
    TBKI_CONTENT = 1 << 0,   // in XML it is the element's text, not an attribute
    TBKI_ALIAS = 1 << 1,     // another spelling of the field before it
    TBKI_STRICT = 1 << 2,    // an unknown name is an error, not a warning
    TBKI_INHERITED = 1 << 3, // an instance takes it from its template
    TBKI_STORAGE = 1 << 4,   // says how the file is stored, not what it holds
    TBKI_XML_HINT = 1 << 5,  // Tiled's XML has no place for it
    TBKI_JSON_HINT = 1 << 6  // Tiled's JSON has none, so it goes under the `tilebake` key
};

// Which fields an element has, and which are always written, depends on its variant.
enum tbki_variant {
    TBKI_ANY = 0xFF,

    TBKI_SQUARE_MAP = 1,
    TBKI_STAGGERED_MAP = 2,
    TBKI_HEXAGONAL_MAP = 4,

    TBKI_FINITE_LAYER = 1,
    TBKI_INFINITE_LAYER = 2,
    TBKI_OBJECT_LAYER = 4,
    TBKI_IMAGE_LAYER = 8,
    TBKI_GROUP_LAYER = 16,

    TBKI_TILESET_FILE = 1,
    TBKI_EMBEDDED_TILESET = 2,
    TBKI_EXTERNAL_TILESET = 4,

    TBKI_SINGLE_VALUE = 1,
    TBKI_CLASS_VALUE = 2,
    TBKI_LIST_VALUE = 4
};

typedef struct tbki_field {
    // Its names; null where a syntax does not have it. The fields of a group that JSON does not
    // have stand in the group's place.
    const char *xml, *json;
    tbki_type type;
    uint16_t offset;
    uint8_t depth;
    uint8_t flags;
    uint8_t only;                    // the variants that have it; 0 for all
    uint8_t xml_always, json_always; // the variants for which Tiled writes even the default
    uint8_t constant;
    const char *const *names; // ends with null
} tbki_field;

enum { TBKI_MOST_FIELDS = 64, TBKI_ELEMENT_KINDS = TBK_ELEMENT_PROPERTY + 1 };

// A field's index is also its bit in `tbk_node.present`. The order is that of Tiled's XML.
typedef struct tbki_schema {
    const char *name;
    const tbki_field *fields;
    size_t count;
    const void *defaults; // an element
    size_t size;
} tbki_schema;

extern const tbki_schema tbki_schemas[TBKI_ELEMENT_KINDS];

// The XML tags of layers, by tbk_layer_kind.
extern const char *const tbki_layer_tags[];

// What users call each tbk_encoding. Files give the compressed ones as base64 with a compression.
extern const char *const tbki_encoding_names[];

// What files call each tbk_property_type.
extern const char *const tbki_property_type_names[];

// Any TBK_LIST.
typedef struct tbki_list {
    tbk_node **items;
    size_t count;
} tbki_list;

// The cells of a layer or chunk.
typedef struct tbki_cells {
    int32_t width, height;
    uint32_t **gids;
    const struct tbk_payload **payload;
} tbki_cells;

unsigned tbki_variant(const tbk_node *node);
unsigned tbki_property_variant(tbk_property_type type);
tbki_type tbki_type_of(const tbki_field *field, const tbk_node *node);
tbki_cells tbki_cells_of(const tbk_node *node);

// The first field at an offset, or null; and its bit, or 0.
const tbki_field *tbki_field_at(tbk_element_kind kind, size_t offset);
uint64_t tbki_bit_at(tbk_element_kind kind, size_t offset);

// Forgets that the file stated a group, such as "image", so that its defaults are not written.
void tbki_unstate_group(tbk_node *node, const char *xml_name);

#define TBKI_BIT(kind, type, member) tbki_bit_at(TBK_ELEMENT_##kind, offsetof(type, member))

// An element's properties or class name, or null if its kind has none.
tbk_properties *tbki_properties_of(const tbk_node *node);
const char *tbki_class_of(const tbk_node *node);

// The child elements in a CHILD or LIST field; none in any other.
tbki_list tbki_children(const tbki_field *field, const tbk_node *node);

// Whether a field has the same value in two elements, down to its last child.
bool tbki_field_equal(const tbki_field *field, const tbk_node *a, const tbk_node *b);

// Gives `to`, an element of `document`, a deep copy of one field's value, with paths as written.
bool tbki_field_copy(tbk_document *document, const tbki_field *field, tbk_node *to,
                     const tbk_node *from);

// The size of a member that can be copied and compared as bytes, or 0.
size_t tbki_plain_size(tbki_type type);

static inline const tbki_schema *tbki_schema_of(const tbk_node *node)
{
    return &tbki_schemas[node->kind];
}

static inline void *tbki_member(const tbki_field *field, const tbk_node *node)
{
    return (char *)node + field->offset;
}

static inline bool tbki_is_group(tbki_type type)
{
    return type == TBKI_GROUP || type == TBKI_SHAPE;
}

static inline bool tbki_holds_elements(tbki_type type)
{
    return type == TBKI_CHILD || type == TBKI_LIST;
}

static inline bool tbki_field_applies(const tbki_field *field, unsigned variant)
{
    return !field->only || (field->only & variant);
}

static inline bool tbki_has_alias(const tbki_schema *schema, const tbki_field *field)
{
    return field + 1 < schema->fields + schema->count && (field[1].flags & TBKI_ALIAS);
}

static inline bool tbki_is_tileset(const tbk_node *node)
{
    return node->kind == TBK_ELEMENT_TILESET || node->kind == TBK_ELEMENT_TILESET_REF;
}

// A property's value is one field, be it an attribute or the element's text.
static inline const tbki_field *tbki_spelled_field(const tbki_field *field)
{
    return field - (field->type == TBKI_VALUE && (field->flags & TBKI_ALIAS));
}

static inline uint64_t tbki_bit(size_t index)
{
    return (uint64_t)1 << index;
}

static inline size_t tbki_cell_count(int32_t width, int32_t height)
{
    return width > 0 && height > 0 ? (size_t)width * (size_t)height : 0;
}

#endif
