// Reads properties from JSON, which gives class members no types. A member's type comes from a
// hint, from the project, or from the look of its value.
#include "tiled/hints.h"
#include "tiled/json_read.h"
#include "tiled/scalar.h"

#include <string.h>
#include <tilebake/project.h>

// What is known of a value before it is read.
typedef struct expected {
    const char *name;
    const char *type; // as a hint or an old file's "propertytypes" states it, or null
    const cJSON *hint;
    const tbk_property *definition;
} expected;

static tbk_property *read_bare(tbki_json_reader *in, const cJSON *value, expected known);

static bool is_whole(tbki_json_reader *in, const cJSON *value)
{
    int64_t whole;
    tbk_bytes text = tbki_json_text(&in->json, value);
    // A number is never the last thing in a file, so the scan ends inside it.
    return tbki_scan_int((const char *)text.data, &whole) == (const char *)text.data + text.size;
}

static tbk_property_type guess_type(tbki_json_reader *in, const cJSON *value)
{
    if (cJSON_IsNumber(value)) {
        return is_whole(in, value) ? TBK_PROPERTY_INT : TBK_PROPERTY_FLOAT;
    }
    if (cJSON_IsObject(value) || cJSON_IsArray(value)) {
        return cJSON_IsObject(value) ? TBK_PROPERTY_CLASS : TBK_PROPERTY_LIST;
    }
    return cJSON_IsBool(value) ? TBK_PROPERTY_BOOL : TBK_PROPERTY_STRING;
}

static bool type_fits(tbki_json_reader *in, int type, const cJSON *value)
{
    tbk_property_type guess = guess_type(in, value);
    tbk_color color;
    switch (type) {
    case TBK_PROPERTY_FLOAT:
        return cJSON_IsNumber(value);
    case TBK_PROPERTY_OBJECT:
        return guess == TBK_PROPERTY_INT;
    case TBK_PROPERTY_FILE:
        return cJSON_IsString(value);
    case TBK_PROPERTY_COLOR:
        return cJSON_IsString(value) &&
               (!value->valuestring[0] ||
                tbki_scalar_parse(NULL, TBKI_COLOR, value->valuestring, &color));
    default:
        return type == (int)guess;
    }
}

static bool is_typed_item(const cJSON *item)
{
    return cJSON_IsString(tbki_json_get(item, "type")) && tbki_json_get(item, "value");
}

static const cJSON *indexed(const tbki_table *index, const char *key)
{
    const tbki_entry *entry = tbki_table_find_text(index, key);
    return entry ? entry->pointer : NULL;
}

// The members of a class value, or the items of a list.
static bool read_children(tbki_json_reader *in, tbki_draft *draft, const tbki_field *field,
                          const cJSON *value, const cJSON *hint)
{
    tbki_reader *reader = in->reader;
    const tbk_property *parent = (tbk_property *)draft->node;
    const tbk_properties *defined =
        tbk_project_class(reader->options->project, parent->custom_type);
    tbki_arena scratch = tbki_arena_start(reader->options);
    tbki_table hints = {.arena = &scratch};
    bool ok =
        tbki_json_index(&hints, tbki_json_get(hint, "members")) || tbki_fail_memory(reader->error);
    tbki_draft_state(draft, field);

    size_t used = 0;
    for (const cJSON *child = value->child; ok && child; child = child->next) {
        char number[TBKI_NUMBER_SIZE];
        tbki_format_int(number, (int64_t)parent->members.count);
        expected known = {.name = child->string,
                          .hint = indexed(&hints, child->string ? child->string : number)};
        known.type = cJSON_GetStringValue(tbki_json_get(known.hint, "type"));
        known.definition = child->string ? tbk_property_find(defined, child->string) : NULL;
        used += known.hint != NULL;
        tbk_property *member = !child->string && is_typed_item(child)
                                   ? tbki_json_read_property(in, child, known.hint)
                                   : read_bare(in, child, known);
        ok = member && tbki_draft_adopt(reader, draft, field, &member->node);
    }
    if (ok && used < hints.count) {
        tbki_drop_hint(reader, draft, "members");
    }
    tbki_arena_free(&scratch);
    return ok;
}

static bool read_value(tbki_json_reader *in, tbki_draft *draft, const cJSON *value,
                       const cJSON *hint)
{
    const tbki_field *field = tbki_draft_find_key(draft, TBKI_NO_GROUP, "value", false);
    return field->type == TBKI_LIST ? read_children(in, draft, field, value, hint)
                                    : tbki_json_read_scalar(in, draft, field, value);
}

static bool set_named(tbki_reader *reader, tbki_draft *draft, const char *key, const char *text)
{
    return !text ||
           tbki_draft_set(reader, draft, tbki_draft_find_key(draft, TBKI_NO_GROUP, key, false),
                          text, false);
}

static tbk_property *read_bare(tbki_json_reader *in, const cJSON *value, expected known)
{
    tbki_reader *reader = in->reader;
    int stated = known.type ? tbki_name_index(tbki_property_type_names, known.type) : -1;
    // An old file's types are ordinary data, and may be at odds with a value as any file's may.
    bool is_single = guess_type(in, value) < TBK_PROPERTY_CLASS && stated < TBK_PROPERTY_CLASS;
    bool trusted = type_fits(in, stated, value) ||
                   (known.type && is_single &&
                    (!known.hint || stated < 0 ||
                     cJSON_Compare(tbki_json_get(known.hint, "value"), value, true)));
    const tbk_property *definition = known.definition;
    if (trusted || (definition && !type_fits(in, (int)definition->type, value))) {
        definition = NULL;
    }
    int type = definition ? (int)definition->type : (int)guess_type(in, value);
    type = !trusted ? type : stated < 0 ? TBK_PROPERTY_STRING : stated;

    tbki_draft draft;
    if (!tbki_draft_start(reader, &draft, TBK_ELEMENT_PROPERTY, type,
                          tbki_json_place(&in->json, value))) {
        return NULL;
    }
    tbk_property *property = (tbk_property *)draft.node;
    property->type_guessed = !trusted && !definition;
    if (known.type && !trusted) {
        tbki_drop_hint(reader, &draft, known.type);
    }
    const char *custom_type = cJSON_GetStringValue(tbki_json_get(known.hint, "propertytype"));
    if (!trusted) {
        custom_type = definition ? definition->custom_type : NULL;
    }
    bool ok = set_named(reader, &draft, "name", known.name) &&
              set_named(reader, &draft, "type", trusted ? known.type : NULL) &&
              set_named(reader, &draft, "propertytype",
                        custom_type && custom_type[0] ? custom_type : NULL) &&
              read_value(in, &draft, value, known.hint) &&
              tbki_apply_hint(reader, &draft, known.hint) && tbki_draft_finish(reader, &draft);
    return ok ? property : NULL;
}

// A stated type holds, unless it has members where the value has none, or the other way round.
static tbk_property_type type_of(tbki_json_reader *in, const cJSON *object, bool *overruled)
{
    const cJSON *type = tbki_json_get(object, "type"), *value = tbki_json_get(object, "value");
    // A number or a boolean is an unknown type like any other, and is written as one elsewhere.
    const char *name = cJSON_IsNumber(type) || cJSON_IsBool(type) ? "" : cJSON_GetStringValue(type);
    tbk_property_type guess = guess_type(in, value);
    int index = name ? tbki_name_index(tbki_property_type_names, name) : -1;
    tbk_property_type stated = index < 0 ? TBK_PROPERTY_STRING : (tbk_property_type)index;
    bool empty = !value || cJSON_IsNull(value) || (cJSON_IsString(value) && !value->valuestring[0]);
    *overruled = name && !empty && tbki_property_variant(stated) != tbki_property_variant(guess);
    return name && !*overruled ? stated : guess;
}

tbk_property *tbki_json_read_property(tbki_json_reader *in, const cJSON *object, const cJSON *hint)
{
    tbki_reader *reader = in->reader;
    bool overruled;
    tbki_draft draft;
    if (!tbki_draft_start(reader, &draft, TBK_ELEMENT_PROPERTY,
                          (int)type_of(in, object, &overruled),
                          tbki_json_place(&in->json, object))) {
        return NULL;
    }
    tbk_property *property = (tbk_property *)draft.node;
    tbk_property_type type = property->type;
    const cJSON *own_hint = tbki_json_get(object, TBKI_HINT);
    hint = own_hint ? own_hint : hint;
    // Members need to know their class, whichever key comes first.
    const char *custom_type = cJSON_GetStringValue(tbki_json_get(object, "propertytype"));
    property->custom_type = custom_type ? custom_type : "";

    bool ok = true;
    for (const cJSON *member = object->child; ok && member; member = member->next) {
        const tbki_field *field = tbki_draft_find_key(&draft, TBKI_NO_GROUP, member->string, false);
        if (!field) {
            ok = member == own_hint || tbki_keep_json_member(reader, &draft, &in->json, member,
                                                             TBKI_NO_GROUP, draft.count);
        } else if (property->node.present & tbki_bit(tbki_field_index(&draft, field))) {
            ok = tbki_fail(reader->error, TBK_ERROR_INVALID, tbki_json_place(&in->json, member),
                           "the property has \"%s\" twice", member->string);
        } else if (field->type == TBKI_LIST) {
            ok = read_children(in, &draft, field, member, hint);
        } else if (field->type == TBKI_ENUM && overruled) {
            ok = set_named(reader, &draft, "type", tbki_property_type_names[type]);
            tbki_reader_warn(reader, tbki_json_place(&in->json, member),
                             "the property's value does not fit its type, which becomes %s",
                             tbki_property_type_names[type]);
        } else {
            ok = tbki_json_read_scalar(in, &draft, field, member);
        }
    }
    ok = ok && tbki_apply_hint(reader, &draft, hint) && tbki_draft_finish(reader, &draft);
    return ok ? property : NULL;
}

bool tbki_json_read_keyed_properties(tbki_json_reader *in, tbk_properties *properties,
                                     const cJSON *values, const cJSON *types)
{
    tbki_reader *reader = in->reader;
    tbki_inside(reader->document)->style.keyed = true;
    tbki_arena scratch = tbki_arena_start(reader->options);
    tbki_table index = {.arena = &scratch};
    bool ok = tbki_json_index(&index, types) || tbki_fail_memory(reader->error);
    for (const cJSON *value = values->child; ok && value; value = value->next) {
        expected known = {value->string, cJSON_GetStringValue(indexed(&index, value->string))};
        tbk_property *property = read_bare(in, value, known);
        ok = property && (tbk_list_append(reader->document, properties, property) ||
                          tbki_fail_memory(reader->error));
    }
    tbki_arena_free(&scratch);
    return ok;
}
