// The layout of Tiled before 1.2, in which properties and tiles are objects, keyed by name and id.
#include "tiled/json_write.h"

static bool fits_keyed_layout(void *user, tbk_node *element)
{
    (void)user;
    if (element->kind == TBK_ELEMENT_PROPERTY) {
        const tbk_property *property = (tbk_property *)element;
        const tbki_extra *extras = tbki_extras(element);
        return tbki_property_variant(property->type) == TBKI_SINGLE_VALUE &&
               !property->custom_type[0] &&
               !tbki_next_extra(extras, TBKI_JSON_MEMBER, TBKI_NO_GROUP) &&
               !tbki_next_extra(extras, TBKI_XML_ATTRIBUTE, TBKI_NO_GROUP) &&
               !tbki_next_extra(extras, TBKI_XML_MARKUP, TBKI_NO_GROUP);
    }
    const tbk_tileset *tileset = (tbk_tileset *)element;
    for (size_t i = 1; i < tileset->tiles.count; i++) {
        if (tileset->tiles.items[i - 1]->id >= tileset->tiles.items[i]->id) {
            return false;
        }
    }
    return true;
}

// A file may mix both layouts, and an edit may bring in what only the newer one can say.
bool tbki_json_can_stay_keyed(tbk_node *root)
{
    return tbk_each_element(root, TBK_ELEMENT_PROPERTY, fits_keyed_layout, NULL) &&
           tbk_each_element(root, TBK_ELEMENT_TILESET, fits_keyed_layout, NULL) &&
           tbk_each_element(root, TBK_ELEMENT_TILESET_REF, fits_keyed_layout, NULL);
}

static void write_types(tbki_json_writer *to, const tbk_properties *properties)
{
    tbki_json_begin_object(&to->json);
    for (size_t i = 0; i < properties->count; i++) {
        tbki_json_string(tbki_json_key(&to->json, properties->items[i]->name),
                         tbki_json_type_name(to, properties->items[i]));
    }
    tbki_json_end_object(&to->json);
}

static void write_keyed_tiles(tbki_json_writer *to, const tbk_tileset *tileset)
{
    enum { VALUES, TYPES, RECORDS };
    static const char *const keys[] = {"tileproperties", "tilepropertytypes", "tiles"};
    uint64_t hidden = TBKI_BIT(TILE, tbk_tile, id) | TBKI_BIT(TILE, tbk_tile, properties);
    for (size_t part = VALUES; part <= RECORDS; part++) {
        bool begun = false;
        for (size_t i = 0; i < tileset->tiles.count; i++) {
            const tbk_tile *tile = tileset->tiles.items[i];
            tbki_view view;
            tbki_view_start(&view, to->saver, &tile->node, hidden);
            bool has_record = view.count > 0 || tbki_extras(&tile->node) || !tile->properties.count;
            if (part == RECORDS ? !has_record : tile->properties.count == 0) {
                continue;
            }
            if (!begun) {
                tbki_json_begin_object(tbki_json_key(&to->json, keys[part]));
                begun = true;
            }
            char id[TBKI_NUMBER_SIZE];
            tbki_format_int(id, tile->id);
            tbki_json_key(&to->json, id);
            if (part == RECORDS) {
                tbki_json_write_group(to, &view, TBKI_NO_GROUP);
            } else if (part == TYPES) {
                write_types(to, &tile->properties);
            } else {
                tbki_json_write_bare_values(to, &tile->properties, true);
            }
        }
        if (begun) {
            tbki_json_end_object(&to->json);
        }
    }
}

bool tbki_json_write_keyed(tbki_json_writer *to, const tbki_view *view, const tbki_field *field)
{
    if (field->type != TBKI_LIST || view->node->kind == TBK_ELEMENT_PROPERTY) {
        return false;
    }
    if (field->constant == TBK_ELEMENT_TILE) {
        write_keyed_tiles(to, (const tbk_tileset *)view->node);
    } else if (field->constant == TBK_ELEMENT_PROPERTY) {
        tbki_json_key(&to->json, "properties");
        tbki_json_write_bare_values(to, tbki_member(field, view->node), true);
        tbki_json_key(&to->json, "propertytypes");
        write_types(to, tbki_member(field, view->node));
    }
    return field->constant == TBK_ELEMENT_TILE || field->constant == TBK_ELEMENT_PROPERTY;
}
