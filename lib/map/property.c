// Finding and setting properties.
#include "map/document.h"

#include <string.h>

tbk_property *tbk_property_find(const tbk_properties *properties, const char *name)
{
    for (size_t i = properties ? properties->count : 0; i > 0; i--) {
        if (strcmp(properties->items[i - 1]->name, name) == 0) {
            return properties->items[i - 1];
        }
    }
    return NULL;
}

void tbki_property_reset(tbk_property *property, tbk_property_type type)
{
    property->type = type;
    property->members = (tbk_properties){0};
    if (type == TBK_PROPERTY_STRING || type == TBK_PROPERTY_FILE) {
        property->string = "";
    }
}

tbk_property *tbk_property_put(tbk_document *document, tbk_properties *properties, const char *name,
                               tbk_property_type type)
{
    tbk_property *property = name ? tbk_property_find(properties, name) : NULL;
    if (!property) {
        const char *kept = tbk_document_text(document, name);
        property = kept ? tbk_element_create(document, TBK_ELEMENT_PROPERTY) : NULL;
        if (!property || !tbk_list_append(document, properties, property)) {
            return NULL;
        }
        property->name = kept;
    } else if (property->type != type) {
        property->node = (tbk_node){.kind = TBK_ELEMENT_PROPERTY};
        property->custom_type = "";
    }
    property->type_guessed = false;
    tbki_property_reset(property, type);
    return property;
}

tbk_property *tbk_property_put_string(tbk_document *document, tbk_properties *properties,
                                      const char *name, const char *value)
{
    const char *kept = tbk_document_text(document, value);
    tbk_property *property =
        kept ? tbk_property_put(document, properties, name, TBK_PROPERTY_STRING) : NULL;
    if (property) {
        property->string = kept;
    }
    return property;
}

tbk_property *tbk_property_put_int(tbk_document *document, tbk_properties *properties,
                                   const char *name, int64_t value)
{
    tbk_property *property = tbk_property_put(document, properties, name, TBK_PROPERTY_INT);
    if (property) {
        property->integer = value;
    }
    return property;
}

tbk_property *tbk_property_put_float(tbk_document *document, tbk_properties *properties,
                                     const char *name, double value)
{
    tbk_property *property = tbk_property_put(document, properties, name, TBK_PROPERTY_FLOAT);
    if (property) {
        property->number = value;
    }
    return property;
}

tbk_property *tbk_property_put_bool(tbk_document *document, tbk_properties *properties,
                                    const char *name, bool value)
{
    tbk_property *property = tbk_property_put(document, properties, name, TBK_PROPERTY_BOOL);
    if (property) {
        property->boolean = value;
    }
    return property;
}
