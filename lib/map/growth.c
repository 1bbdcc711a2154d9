#include "map/growth.h"

#include <math.h>
#include <string.h>
#include <tilebake/project.h>

tbki_growth tbki_growth_start(const tbk_map *map, const tbk_project *project, tbki_arena *arena)
{
    return (tbki_growth){map, project, {.arena = arena}};
}

static size_t element_size(const tbk_node *node);

static size_t list_size(tbki_list list)
{
    size_t size = 0;
    for (size_t i = 0; i < list.count; i++) {
        size += element_size(list.items[i]);
    }
    return size;
}

// What a field holds outside its element's struct.
static size_t field_size(const tbki_field *field, const tbk_node *node)
{
    const void *member = tbki_member(field, node);
    switch (tbki_type_of(field, node)) {
    case TBKI_TEXT:
    case TBKI_VERSION:
    case TBKI_PATH:
        return strlen(*(const char *const *)member);
    case TBKI_POINTS:
        return ((const tbk_points *)member)->count * sizeof(tbk_point);
    case TBKI_BYTES:
        return ((const tbk_bytes *)member)->size;
    case TBKI_CELLS:
        return tbki_cell_count(tbki_cells_of(node).width, tbki_cells_of(node).height) *
               sizeof(uint32_t);
    default:
        return list_size(tbki_children(field, node));
    }
}

static size_t element_size(const tbk_node *node)
{
    const tbki_schema *schema = tbki_schema_of(node);
    size_t size = schema->size;
    for (size_t i = 0; i < schema->count; i++) {
        const tbki_field *field = &schema->fields[i];
        if (tbki_field_applies(field, tbki_variant(node)) && !(field->flags & TBKI_ALIAS)) {
            size += field_size(field, node);
        }
    }
    for (const tbki_extra *extra = tbki_extras(node); extra; extra = extra->next) {
        size += sizeof *extra + strlen(extra->name) + strlen(extra->text);
    }
    return size;
}

// Where the size of something is kept: 0 until it has been measured. Null if memory runs out.
static double *size_of(tbki_growth *growth, const void *address)
{
    tbki_entry *entry = tbki_table_put(&growth->sizes, &address, sizeof address);
    if (entry && !entry->pointer) {
        entry->pointer = tbki_arena_alloc(growth->sizes.arena, 1, sizeof(double));
    }
    return entry ? entry->pointer : NULL;
}

static double completed_size(tbki_growth *growth, const tbk_properties *properties, size_t depth);

static double members_size(tbki_growth *growth, const tbk_properties *properties, size_t depth)
{
    double size = depth > tbki_inside(growth->map->document)->limits.depth ? INFINITY : 0;
    for (size_t i = 0; growth->project && isfinite(size) && i < properties->count; i++) {
        const tbk_property *value = properties->items[i];
        if (value->type == TBK_PROPERTY_CLASS) {
            size += completed_size(growth, tbk_project_class(growth->project, value->custom_type),
                                   depth + 1);
        }
        if (tbki_property_variant(value->type) != TBKI_SINGLE_VALUE) {
            size += members_size(growth, &value->members, depth + 1);
        }
    }
    return size;
}

static double completed_size(tbki_growth *growth, const tbk_properties *properties, size_t depth)
{
    double *size = properties && properties->count > 0 ? size_of(growth, properties) : NULL;
    if (size && *size == 0) {
        *size = INFINITY; // for a class that meets itself on the way
        *size = (double)list_size((tbki_list){(tbk_node **)properties->items, properties->count}) +
                members_size(growth, properties, depth);
    }
    return size ? *size : 0;
}

void tbki_growth_add_properties(tbki_growth *growth, const tbk_properties *properties)
{
    growth->bytes += completed_size(growth, properties, 0);
}

void tbki_growth_add_members(tbki_growth *growth, const tbk_properties *properties)
{
    growth->bytes += members_size(growth, properties, 0);
}

void tbki_growth_add_tileset(tbki_growth *growth, const tbk_tileset *tileset)
{
    double *size = size_of(growth, tileset);
    if (size && *size == 0) {
        *size = (double)element_size(&tileset->node);
    }
    growth->bytes += size ? *size : 0;
}

bool tbki_growth_check(const tbki_growth *growth, const char *what, tbk_error *error)
{
    if (growth->sizes.arena->failed) {
        return tbki_fail_memory(error);
    }
    const tbk_document *document = growth->map->document;
    size_t limit = tbki_inside(document)->limits.file_size;
    return growth->bytes <= (double)limit ||
           tbki_fail(error, TBK_ERROR_LIMIT, tbki_in_file(document->path),
                     "%s come to more than the limit of %zu bytes", what, limit);
}
