// The fields of levels and entities, as typed properties.
#include "ldtk/import.h"

#include "tiled/scalar.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    tbk_property_type type;
} field_types[] = {
    {"Int", TBK_PROPERTY_INT},           {"Float", TBK_PROPERTY_FLOAT},
    {"Bool", TBK_PROPERTY_BOOL},         {"String", TBK_PROPERTY_STRING},
    {"Multilines", TBK_PROPERTY_STRING}, {"Color", TBK_PROPERTY_COLOR},
    {"FilePath", TBK_PROPERTY_FILE},     {"Point", TBK_PROPERTY_CLASS},
    {"Tile", TBK_PROPERTY_CLASS},        {"EntityRef", TBK_PROPERTY_CLASS},
};

// What follows a prefix, or null.
static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

// Appends without looking for an earlier one of that name, since LDtk allows none.
static tbk_property *append(tbki_ldtk_level *level, tbk_properties *properties, const char *name,
                            tbk_property_type type)
{
    const char *kept = tbk_document_text(level->map->document, name);
    tbk_property *property = tbk_property_put(level->map->document, properties, NULL, type);
    if (!tbki_ldtk_made(level->in, kept && property)) {
        return NULL;
    }
    property->name = kept;
    return property;
}

static bool assign(tbk_document *document, tbk_property *property, const cJSON *value)
{
    char room[TBKI_NUMBER_SIZE];
    const char *text = tbki_ldtk_typed_text(value, room);
    double number = cJSON_GetNumberValue(value);
    switch (property->type) {
    case TBK_PROPERTY_INT:
        property->integer = fabs(number) < 0x1p63 ? (int64_t)number : 0;
        return (double)property->integer == number;
    case TBK_PROPERTY_FLOAT:
        property->number = number;
        return isfinite(number);
    case TBK_PROPERTY_BOOL:
        property->boolean = cJSON_IsTrue(value);
        return cJSON_IsBool(value);
    case TBK_PROPERTY_COLOR:
        return text && tbki_parse_color(text, &property->color);
    case TBK_PROPERTY_CLASS:
        return cJSON_IsObject(value);
    default:
        property->string = tbk_document_text(document, text);
        return text != NULL;
    }
}

static bool add_value(tbki_ldtk_level *level, tbk_properties *properties, const char *name,
                      const char *type_name, const cJSON *value);

// A point, a tile or a reference keeps LDtk's own members.
static bool add_members(tbki_ldtk_level *level, tbk_property *property, const cJSON *value)
{
    bool ok = true;
    for (const cJSON *member = value->child; ok && member; member = member->next) {
        ok = add_value(level, &property->members, member->string,
                       cJSON_IsNumber(member) ? "Int" : "String", member);
    }
    if (strcmp(property->custom_type, "EntityRef") == 0) {
        tbki_buffer_append(&level->references, &property, sizeof(tbk_property *));
    }
    return tbki_ldtk_made(level->in, !level->references.failed);
}

static bool add_value(tbki_ldtk_level *level, tbk_properties *properties, const char *name,
                      const char *type_name, const cJSON *value)
{
    if (cJSON_IsNull(value)) {
        return append(level, properties, name, TBK_PROPERTY_STRING); // keeps its place in a list
    }
    size_t known = 0;
    while (known < TBKI_COUNT(field_types) && strcmp(field_types[known].name, type_name) != 0) {
        known++;
    }
    const char *enum_name = after(type_name, "LocalEnum.");
    enum_name = enum_name ? enum_name : after(type_name, "ExternEnum.");
    if (known == TBKI_COUNT(field_types) && !enum_name) {
        return tbki_ldtk_fail(level->in, TBK_ERROR_UNSUPPORTED, value,
                              "fields of the type \"%s\" are not known", type_name);
    }
    tbk_document *document = level->map->document;
    tbk_property *property =
        append(level, properties, name, enum_name ? TBK_PROPERTY_STRING : field_types[known].type);
    if (!property || !assign(document, property, value)) {
        return tbki_ldtk_fail(level->in, TBK_ERROR_INVALID, value, "this value is not of type %s",
                              type_name);
    }
    if (enum_name) {
        property->custom_type = tbk_document_text(document, enum_name);
    } else if (property->type == TBK_PROPERTY_CLASS) {
        property->custom_type = field_types[known].name;
        return add_members(level, property, value);
    }
    return true;
}

static bool add_field(tbki_ldtk_level *level, tbk_properties *properties, const cJSON *field)
{
    tbki_ldtk_file *in = level->in;
    const char *name = tbki_ldtk_text(in, field, "__identifier");
    const char *type = tbki_ldtk_text(in, field, "__type");
    const cJSON *value = tbki_ldtk_get(field, "__value");
    if (!value || in->failed) {
        return !in->failed;
    }
    const char *inner = after(type, "Array<");
    if (!inner) {
        return add_value(level, properties, name, type, value);
    }
    const char *item_type = tbki_arena_slice(&level->scratch, inner, strcspn(inner, ">"));
    tbk_property *list = append(level, properties, name, TBK_PROPERTY_LIST);
    bool ok = tbki_ldtk_made(in, list && item_type);
    for (const cJSON *item = tbki_ldtk_first(in, field, "__value"); ok && item; item = item->next) {
        ok = add_value(level, &list->members, "", item_type, item);
    }
    return !in->failed;
}

bool tbki_ldtk_read_fields(tbki_ldtk_level *level, const cJSON *owner, tbk_properties *properties)
{
    const cJSON *iid = tbki_ldtk_get(owner, "iid");
    if (iid) {
        add_value(level, properties, "__iid", "String", iid);
    }
    const cJSON *field = tbki_ldtk_first(level->in, owner, "fieldInstances");
    while (field && add_field(level, properties, field)) {
        field = field->next;
    }
    return !level->in->failed;
}

void tbki_ldtk_link_entities(tbki_ldtk_level *level)
{
    tbk_property **references = (tbk_property **)level->references.data;
    for (size_t i = 0; i < level->references.size / sizeof(tbk_property *); i++) {
        const tbk_property *iid = tbk_property_find(&references[i]->members, "entityIid");
        const tbki_entry *entity = iid && iid->type == TBK_PROPERTY_STRING
                                       ? tbki_table_find_text(&level->entity_ids, iid->string)
                                       : NULL;
        if (entity) {
            tbki_property_reset(references[i], TBK_PROPERTY_OBJECT);
            references[i]->custom_type = "";
            references[i]->integer = (int64_t)entity->number;
        }
    }
}
