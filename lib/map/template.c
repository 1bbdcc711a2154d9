#include "map/template.h"

#include "map/document.h"

#include <string.h>

#define BIT(member) TBKI_BIT(OBJECT, tbk_object, member)

uint32_t tbki_template_gid(tbki_lookup *lookup, const tbk_template *from)
{
    const tbk_tileset_ref *own = from->tileset;
    uint32_t gid = from->object->gid;
    if (!own || !own->tileset || (gid & ~TBK_GID_FLAGS) < own->first_gid) {
        return 0;
    }
    const tbk_tileset_ref *in_map = tbki_lookup_reference(lookup, own->tileset);
    return in_map ? gid - own->first_gid + in_map->first_gid : 0;
}

tbk_object tbki_template_defaults(tbki_lookup *lookup, const tbk_template *from)
{
    tbk_object base = *from->object;
    base.id = 0;
    base.x = 0;
    base.y = 0;
    base.gid = tbki_template_gid(lookup, from);
    base.properties = (tbk_properties){0};
    base.template_source = "";
    return base;
}

size_t tbki_template_size(const tbk_template *from)
{
    const tbk_object *object = from->object;
    return strlen(object->name) + strlen(object->class_name) + strlen(object->text.content) +
           strlen(object->text.font_family) + object->points.count * sizeof(tbk_point);
}

uint64_t tbki_size_bits(void)
{
    return BIT(width) | BIT(height);
}

uint64_t tbki_shape_bits(void)
{
    return ~(BIT(shape) - 1); // they end the table
}

// Tiled passes over an empty name or class, a gid of 0, and a size that is not positive.
static uint64_t void_overrides(const tbk_object *object)
{
    return (object->name[0] ? 0 : BIT(name)) |
           (object->class_name[0] ? 0 : BIT(class_name) | BIT(class_name) << 1) |
           (object->gid ? 0 : BIT(gid)) |
           (object->width > 0 && object->height > 0 ? 0 : tbki_size_bits()) |
           (object->shape != TBK_SHAPE_RECTANGLE ? 0 : tbki_shape_bits());
}

bool tbki_object_inherit(tbk_document *document, tbki_lookup *lookup, tbk_object *object)
{
    tbk_object base = tbki_template_defaults(lookup, object->object_template);
    const tbki_schema *schema = tbki_schema_of(&object->node);
    object->node.present &= ~void_overrides(object);

    uint64_t inherited = object->shape == TBK_SHAPE_RECTANGLE ? tbki_shape_bits() : 0;
    for (size_t i = 0; !(tbki_shape_bits() & tbki_bit(i)); i++) {
        uint64_t spellings =
            tbki_bit(i) | (schema->fields[i + 1].flags & TBKI_ALIAS ? tbki_bit(i + 1) : 0);
        if ((schema->fields[i].flags & TBKI_INHERITED) && !(object->node.present & spellings)) {
            inherited |= tbki_bit(i);
        }
    }
    for (size_t i = 0; i < schema->count; i++) {
        const tbki_field *field = &schema->fields[i];
        if ((inherited & tbki_bit(i)) && !tbki_field_equal(field, &object->node, &base.node) &&
            !tbki_field_copy(document, field, &object->node, &base.node)) {
            return false;
        }
    }
    return true;
}
