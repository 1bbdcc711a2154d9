#include "map/schema.h"

#include <string.h>

static unsigned map_variant(const tbk_map *map)
{
    if (map->orientation == TBK_HEXAGONAL) {
        return TBKI_HEXAGONAL_MAP;
    }
    return map->orientation == TBK_STAGGERED ? TBKI_STAGGERED_MAP : TBKI_SQUARE_MAP;
}

static unsigned layer_variant(const tbk_layer *layer)
{
    switch (layer->kind) {
    case TBK_LAYER_TILES:
        return layer->cells ? TBKI_FINITE_LAYER : TBKI_INFINITE_LAYER;
    case TBK_LAYER_OBJECTS:
        return TBKI_OBJECT_LAYER;
    case TBK_LAYER_IMAGE:
        return TBKI_IMAGE_LAYER;
    default:
        return TBKI_GROUP_LAYER;
    }
}

unsigned tbki_property_variant(tbk_property_type type)
{
    if (type == TBK_PROPERTY_CLASS) {
        return TBKI_CLASS_VALUE;
    }
    return type == TBK_PROPERTY_LIST ? TBKI_LIST_VALUE : TBKI_SINGLE_VALUE;
}

unsigned tbki_variant(const tbk_node *node)
{
    switch (node->kind) {
    case TBK_ELEMENT_MAP:
        return map_variant((const tbk_map *)node);
    case TBK_ELEMENT_LAYER:
        return layer_variant((const tbk_layer *)node);
    case TBK_ELEMENT_TILESET:
        return TBKI_TILESET_FILE;
    case TBK_ELEMENT_TILESET_REF:
        return ((const tbk_tileset_ref *)node)->source[0] ? TBKI_EXTERNAL_TILESET
                                                          : TBKI_EMBEDDED_TILESET;
    case TBK_ELEMENT_PROPERTY:
        return tbki_property_variant(((const tbk_property *)node)->type);
    default:
        return TBKI_ANY;
    }
}

tbki_type tbki_type_of(const tbki_field *field, const tbk_node *node)
{
    static const tbki_type value_types[] = {
        [TBK_PROPERTY_STRING] = TBKI_TEXT,      [TBK_PROPERTY_INT] = TBKI_LONG,
        [TBK_PROPERTY_FLOAT] = TBKI_REAL,       [TBK_PROPERTY_BOOL] = TBKI_BOOL,
        [TBK_PROPERTY_COLOR] = TBKI_FULL_COLOR, [TBK_PROPERTY_FILE] = TBKI_PATH,
        [TBK_PROPERTY_OBJECT] = TBKI_LONG,      [TBK_PROPERTY_CLASS] = TBKI_LIST,
        [TBK_PROPERTY_LIST] = TBKI_LIST};
    return field->type == TBKI_VALUE ? value_types[((const tbk_property *)node)->type]
                                     : field->type;
}

size_t tbki_plain_size(tbki_type type)
{
    switch (type) {
    case TBKI_FLAG:
    case TBKI_BOOL:
        return sizeof(bool);
    case TBKI_SHAPE:
    case TBKI_INT:
    case TBKI_SIZE:
    case TBKI_ID:
    case TBKI_GID:
    case TBKI_ENUM:
    case TBKI_ENCODING:
    case TBKI_COMPRESSION:
        return sizeof(int32_t);
    case TBKI_LONG:
    case TBKI_REAL:
        return sizeof(int64_t);
    case TBKI_COLOR:
    case TBKI_KEY_COLOR:
    case TBKI_FULL_COLOR:
        return sizeof(tbk_color);
    case TBKI_TERRAIN:
        return 4 * sizeof(int32_t);
    case TBKI_WANG_ID:
        return 8 * sizeof(int32_t);
    default:
        return 0;
    }
}

tbki_cells tbki_cells_of(const tbk_node *node)
{
    if (node->kind == TBK_ELEMENT_CHUNK) {
        tbk_chunk *chunk = (tbk_chunk *)node;
        return (tbki_cells){chunk->width, chunk->height, &chunk->cells, &chunk->payload};
    }
    tbk_layer *layer = (tbk_layer *)node;
    return (tbki_cells){layer->width, layer->height, &layer->cells, &layer->payload};
}

tbki_list tbki_children(const tbki_field *field, const tbk_node *node)
{
    if (field->type == TBKI_LIST) {
        return *(const tbki_list *)tbki_member(field, node);
    }
    tbk_node **child = tbki_member(field, node);
    return (tbki_list){child, field->type == TBKI_CHILD && *child};
}

const tbki_field *tbki_field_at(tbk_element_kind kind, size_t offset)
{
    const tbki_schema *schema = &tbki_schemas[kind];
    for (size_t i = 0; i < schema->count; i++) {
        if (schema->fields[i].offset == offset) {
            return &schema->fields[i];
        }
    }
    return NULL;
}

uint64_t tbki_bit_at(tbk_element_kind kind, size_t offset)
{
    const tbki_field *field = tbki_field_at(kind, offset);
    return field ? tbki_bit((size_t)(field - tbki_schemas[kind].fields)) : 0;
}

static void *member_named(const tbk_node *node, const char *json_name)
{
    const tbki_schema *schema = tbki_schema_of(node);
    for (size_t i = 0; i < schema->count; i++) {
        const tbki_field *field = &schema->fields[i];
        if (field->json && strcmp(field->json, json_name) == 0) {
            return tbki_member(field, node);
        }
    }
    return NULL;
}

tbk_properties *tbki_properties_of(const tbk_node *node)
{
    return member_named(node, "properties");
}

const char *tbki_class_of(const tbk_node *node)
{
    const char **name = member_named(node, "class");
    return name ? *name : NULL;
}

bool tbk_element_states(const tbk_node *node, const char *field)
{
    const tbki_schema *schema = tbki_schema_of(node);
    const void *member = member_named(node, field);
    for (size_t i = 0; member && i < schema->count; i++) {
        const tbki_field *candidate = &schema->fields[i];
        bool named = candidate->json && strcmp(candidate->json, field) == 0;
        bool alias = (candidate->flags & TBKI_ALIAS) && tbki_member(candidate, node) == member;
        if ((named || alias) && (node->present & tbki_bit(i))) {
            return true;
        }
    }
    return false;
}

void tbki_unstate_group(tbk_node *node, const char *xml_name)
{
    const tbki_schema *schema = tbki_schema_of(node);
    bool inside = false;
    for (size_t i = 0; i < schema->count; i++) {
        const tbki_field *field = &schema->fields[i];
        if (field->depth == 0) {
            inside = field->type == TBKI_GROUP && strcmp(field->xml, xml_name) == 0;
        }
        node->present &= inside ? ~tbki_bit(i) : UINT64_MAX;
    }
}
