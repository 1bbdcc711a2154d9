#include "tiled/hints.h"

#include "tiled/scalar.h"
#include "tiled/xml_parse.h"

#include <string.h>

void tbki_drop_hint(tbki_reader *reader, const tbki_draft *draft, const char *name)
{
    tbki_reader_warn(reader, tbki_draft_place(reader, draft),
                     "the " TBKI_HINT " hint \"%.60s\" does not fit this %s, and is dropped", name,
                     draft->schema->name);
}

bool tbki_keep_json_member(tbki_reader *reader, tbki_draft *draft, const tbki_json *json,
                           const cJSON *member, uint8_t group, uint32_t position)
{
    if (!tbki_json_check_cut(json, member, reader->options, reader->error)) {
        return false;
    }
    tbk_bytes spelled = tbki_json_text(json, member);
    const char *text = tbki_arena_slice(&reader->scratch, (const char *)spelled.data, spelled.size);
    return text ? tbki_draft_add_extra(reader, draft,
                                       (tbki_extra){TBKI_JSON_MEMBER, group, .position = position,
                                                    .name = member->string, .text = text})
                : tbki_fail_memory(reader->error);
}

const char *tbki_group_name(const tbki_schema *schema, uint8_t group)
{
    switch (group) {
    case TBKI_NO_GROUP:
        return NULL;
    case TBKI_BEFORE_ROOT:
        return "before";
    case TBKI_AFTER_ROOT:
        return "after";
    default:
        return schema->fields[group].xml;
    }
}

static bool find_group(const tbki_draft *draft, const char *name, uint8_t *group)
{
    *group = TBKI_NO_GROUP;
    for (unsigned i = 0; name && i < TBKI_NO_GROUP; i++) {
        const tbki_field *field = i < draft->schema->count ? &draft->schema->fields[i] : NULL;
        bool is_group =
            field ? tbki_is_group(field->type) && tbki_field_applies(field, draft->variant)
                  : i >= TBKI_AFTER_ROOT;
        if (is_group && strcmp(tbki_group_name(draft->schema, (uint8_t)i), name) == 0) {
            *group = (uint8_t)i;
            return true;
        }
    }
    return !name;
}

static const char *text_member(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

typedef struct spot {
    const tbki_draft *draft;
    uint8_t group;
} spot;

// Whether a reader passes over an element, or over text, that stands there.
static bool means_nothing(const void *user, const char *name)
{
    const spot *at = user;
    if (at->group == TBKI_BEFORE_ROOT || at->group == TBKI_AFTER_ROOT) {
        return false;
    }
    const tbki_field *content = tbki_draft_find_attribute(at->draft, at->group, "");
    bool holds_cells = (content && content->type == TBKI_CELLS) ||
                       tbki_draft_find_element(at->draft, at->group, "chunk");
    if (!name[0]) {
        return !content && !holds_cells;
    }
    return !tbki_draft_find_element(at->draft, at->group, name) &&
           !(holds_cells && (strcmp(name, "tile") == 0 || strcmp(name, "chunk") == 0));
}

// Whatever a hint says, the XML that comes of it must be well-formed, and hold the same map.
static bool fits(tbki_reader *reader, const tbki_draft *draft, const tbki_extra *extra,
                 tbki_table *taken)
{
    bool outside = extra->field == TBKI_BEFORE_ROOT || extra->field == TBKI_AFTER_ROOT;
    if (extra->kind == TBKI_XML_MARKUP) {
        return tbki_xml_is_content(extra->text, means_nothing, &(spot){draft, extra->field},
                                   &reader->scratch);
    }
    if (outside || strcmp(extra->name, TBKI_HINT) == 0 ||
        !tbki_xml_is_name(extra->name, &reader->scratch) ||
        tbki_draft_find_attribute(draft, extra->field, extra->name)) {
        return false;
    }
    tbki_entry *entry = tbki_table_put_text(
        taken, tbki_arena_format(&reader->scratch, "%d %s", extra->field, extra->name));
    return entry && entry->number++ == 0;
}

static bool apply_xml(tbki_reader *reader, tbki_draft *draft, const cJSON *list)
{
    tbki_table taken = {.arena = &reader->scratch};
    for (const cJSON *item = list->child; item; item = item->next) {
        const char *name = text_member(item, "attribute");
        double position = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(item, "at"));
        tbki_extra extra = {.kind = name ? TBKI_XML_ATTRIBUTE : TBKI_XML_MARKUP,
                            .position = position >= 0 && position < UINT32_MAX ? (uint32_t)position
                                                                               : UINT32_MAX,
                            .name = name,
                            .text = text_member(item, name ? "value" : "markup")};
        bool usable = extra.text && find_group(draft, text_member(item, "in"), &extra.field) &&
                      fits(reader, draft, &extra, &taken);
        if (reader->scratch.failed) {
            return tbki_fail_memory(reader->error);
        }
        if (!usable) {
            tbki_drop_hint(reader, draft, "xml");
        } else if (!tbki_draft_add_extra(reader, draft, extra)) {
            return false;
        }
    }
    return true;
}

// Whether the ordinary data still leaves room for what a hinted field says.
static bool still_fits(const tbki_draft *draft, const tbki_field *field, const cJSON *value)
{
    if (field->type == TBKI_SIZE) {
        return cJSON_IsNumber(value) && value->valuedouble >= 0 && value->valuedouble <= INT32_MAX;
    }
    if (field->type == TBKI_ENCODING) {
        return draft->encoding == TBK_ENCODING_CSV && cJSON_IsString(value) &&
               strcmp(value->valuestring, "xml") == 0;
    }
    if (field->type == TBKI_BYTES) {
        const char *member = tbki_member(field, draft->node);
        const tbk_image_ref *image = (const void *)(member - offsetof(tbk_image_ref, data));
        return cJSON_IsString(value) && !image->source[0];
    }
    return cJSON_IsString(value);
}

static bool apply_member(tbki_reader *reader, tbki_draft *draft, const cJSON *member)
{
    static const char *const of_properties[] = {"type", "propertytype", "value", "members", NULL};
    if (draft->node->kind == TBK_ELEMENT_PROPERTY &&
        tbki_name_index(of_properties, member->string) >= 0) {
        return true;
    }
    if (strcmp(member->string, "xml") == 0 && cJSON_IsArray(member)) {
        return apply_xml(reader, draft, member);
    }
    const tbki_field *field = tbki_draft_find_key(draft, TBKI_NO_GROUP, member->string, true);
    if (!field || !still_fits(draft, field, member)) {
        tbki_drop_hint(reader, draft, member->string);
        return true;
    }
    char number[TBKI_NUMBER_SIZE];
    if (!member->valuestring) {
        tbki_format_int(number, (int64_t)member->valuedouble);
    }
    return tbki_draft_set(reader, draft, field, member->valuestring ? member->valuestring : number,
                          !member->valuestring);
}

bool tbki_apply_hint(tbki_reader *reader, tbki_draft *draft, const cJSON *hint)
{
    if (!cJSON_IsObject(hint)) {
        if (hint) {
            tbki_drop_hint(reader, draft, TBKI_HINT);
        }
        return true;
    }
    bool ok = true;
    for (const cJSON *member = hint->child; ok && member; member = member->next) {
        ok = apply_member(reader, draft, member);
    }
    return ok;
}
