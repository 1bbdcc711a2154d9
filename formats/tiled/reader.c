#include "tiled/reader.h"

#include "base/text.h"
#include "tiled/base64.h"
#include "tiled/scalar.h"

#include <string.h>

enum { MOST_WARNINGS = 20 };

void tbki_reader_start(tbki_reader *reader, tbk_document *document, const tbk_options *options,
                       tbk_error *error)
{
    *reader = (tbki_reader){.document = document,
                            .options = options,
                            .error = error,
                            .scratch = tbki_arena_start(options),
                            .spellings = {.arena = &reader->scratch},
                            .pending_cells = tbki_buffer_start(options)};
}

void tbki_reader_free(tbki_reader *reader)
{
    if (reader->warnings > MOST_WARNINGS) {
        tbki_warn(reader->options, tbki_in_file(reader->document->path), "%zu more warnings",
                  reader->warnings - MOST_WARNINGS);
    }
    tbki_arena_free(&reader->scratch);
    tbki_buffer_free(&reader->pending_cells);
}

void tbki_reader_warn(tbki_reader *reader, tbki_place place, const char *format, ...)
{
    if (++reader->warnings <= MOST_WARNINGS) {
        tbk_error warning;
        va_list arguments;
        va_start(arguments, format);
        tbki_set_error_list(&warning, TBK_ERROR_NONE, place, format, arguments);
        va_end(arguments);
        tbki_warn_with(reader->options, &warning);
    }
}

bool tbki_reader_refuse_depth(const tbki_reader *reader, tbki_place place)
{
    return tbki_fail(reader->error, TBK_ERROR_LIMIT, place,
                     "elements are nested deeper than the limit of %zu",
                     reader->options->limits.depth);
}

bool tbki_draft_start(tbki_reader *reader, tbki_draft *draft, tbk_element_kind kind, int subtype,
                      tbki_place place)
{
    if (++reader->depth > reader->options->limits.depth) {
        return tbki_reader_refuse_depth(reader, place);
    }
    tbk_node *node = tbk_element_create(reader->document, kind);
    if (!node) {
        return tbki_fail_memory(reader->error);
    }
    node->line = place.line;
    node->column = place.column;
    if (kind == TBK_ELEMENT_LAYER) {
        ((tbk_layer *)node)->kind = (tbk_layer_kind)subtype;
    } else if (kind == TBK_ELEMENT_PROPERTY) {
        tbki_property_reset((tbk_property *)node, (tbk_property_type)subtype);
    }
    memset(draft, 0, offsetof(tbki_draft, order));
    draft->node = node;
    draft->schema = &tbki_schemas[kind];
    draft->variant = tbki_variant(node);
    draft->compression = TBK_ENCODING_BASE64;
    if (kind == TBK_ELEMENT_LAYER && subtype == TBK_LAYER_TILES) {
        const tbk_map *map = reader->document->map;
        draft->variant = map && map->infinite ? TBKI_INFINITE_LAYER : TBKI_FINITE_LAYER;
    }
    return true;
}

static const tbk_spelling *spelling_for(tbki_reader *reader, const tbki_draft *draft)
{
    tbki_entry *shared = NULL;
    if (!draft->extras) {
        shared = tbki_table_put(&reader->spellings, draft->order, draft->count);
        if (!shared || shared->pointer) {
            return shared ? shared->pointer : NULL;
        }
    }
    tbk_spelling *spelling =
        tbk_document_alloc(reader->document, 1, sizeof *spelling + draft->count);
    if (spelling) {
        *spelling = (tbk_spelling){reader->document->syntax, draft->extras, draft->count};
        memcpy(spelling->order, draft->order, draft->count);
    }
    if (shared) {
        shared->pointer = spelling;
    }
    return spelling;
}

bool tbki_draft_finish(tbki_reader *reader, tbki_draft *draft)
{
    reader->depth--;
    draft->node->spelling = spelling_for(reader, draft);
    return draft->node->spelling ? tbki_settle(reader, draft) : tbki_fail_memory(reader->error);
}

static bool is_named(const char *field_name, const char *name)
{
    return field_name && tbki_equal(field_name, name);
}

static bool is_element(const tbki_field *field)
{
    return tbki_is_group(field->type) || tbki_holds_elements(field->type);
}

// The group's fields are those from `*field` up to the first that is less deep than `*depth`.
static const tbki_field *enter(const tbki_draft *draft, uint8_t group, const tbki_field **field,
                               unsigned *depth)
{
    const tbki_field *fields = draft->schema->fields;
    *field = group == TBKI_NO_GROUP ? fields : fields + group + 1;
    *depth = group == TBKI_NO_GROUP ? 0 : fields[group].depth + 1U;
    return fields + draft->schema->count;
}

static bool is_called(const tbki_field *field, const char *name, bool element)
{
    if (element && field->type == TBKI_LIST && field->names) {
        return tbki_name_index(field->names, name) >= 0;
    }
    return is_named(field->xml, name) && is_element(field) == element;
}

static inline const tbki_field *search_xml(const tbki_draft *draft, const tbki_field *field,
                                           unsigned depth, const char *name, bool element)
{
    const tbki_field *end = draft->schema->fields + draft->schema->count;
    for (; field < end && field->depth >= depth; field++) {
        if (field->depth == depth && is_called(field, name, element) &&
            tbki_field_applies(field, draft->variant)) {
            return field;
        }
    }
    return NULL;
}

static inline const tbki_field *find_in_xml(const tbki_draft *draft, uint8_t group,
                                            const char *name, bool element)
{
    const tbki_field *first;
    unsigned depth;
    enter(draft, group, &first, &depth);
    // Files follow the order of the tables, so look on from the field that came last.
    const tbki_field *found =
        group == TBKI_NO_GROUP && draft->count > 0
            ? search_xml(draft, first + draft->order[draft->count - 1] + !element, depth, name,
                         element)
            : NULL;
    return found ? found : search_xml(draft, first, depth, name, element);
}

const tbki_field *tbki_draft_find_attribute(const tbki_draft *draft, uint8_t group,
                                            const char *name)
{
    return find_in_xml(draft, group, name, false);
}

const tbki_field *tbki_draft_find_element(const tbki_draft *draft, uint8_t group, const char *name)
{
    const tbki_field *field = find_in_xml(draft, group, name, true);
    if (field && group != TBKI_NO_GROUP && field->type == TBKI_GROUP &&
        field[1].type == TBKI_CONSTANT) {
        // To Tiled, the <data> of an image that has a source means nothing.
        const char *const *source = tbki_member(&draft->schema->fields[group + 1], draft->node);
        return (*source)[0] ? NULL : field;
    }
    return field;
}

const tbki_field *tbki_draft_find_key(const tbki_draft *draft, uint8_t group, const char *name,
                                      bool hinted)
{
    const tbki_field *field;
    unsigned depth;
    const tbki_field *end = enter(draft, group, &field, &depth);
    for (unsigned reach = UINT8_MAX; field < end && field->depth >= depth; field++) {
        if (field->depth > reach) {
            continue; // inside a group that JSON has too
        }
        reach = field->json ? field->depth : UINT8_MAX;
        if (is_named(field->json, name) && tbki_field_applies(field, draft->variant) &&
            (bool)(field->flags & TBKI_JSON_HINT) == hinted) {
            return field;
        }
    }
    return NULL;
}

void tbki_draft_state(tbki_draft *draft, const tbki_field *field)
{
    uint8_t index = tbki_field_index(draft, field);
    if (!(draft->node->present & tbki_bit(index))) {
        draft->node->present |= tbki_bit(index);
        draft->order[draft->count++] = index;
    }
}

bool tbki_draft_add_extra(tbki_reader *reader, tbki_draft *draft, tbki_extra extra)
{
    extra.name = tbk_document_text(reader->document, extra.name);
    extra.text = tbk_document_text(reader->document, extra.text);
    tbki_extra *kept = tbki_arena_copy(tbki_arena_of(reader->document), &extra, 1, sizeof extra);
    if (!kept || !extra.name || !extra.text) {
        return tbki_fail_memory(reader->error);
    }
    *(draft->last_extra ? &draft->last_extra->next : &draft->extras) = kept;
    draft->last_extra = kept;
    return true;
}

bool tbki_draft_adopt(tbki_reader *reader, tbki_draft *draft, const tbki_field *field,
                      tbk_node *child)
{
    tbki_draft_state(draft, field);
    void *member = tbki_member(field, draft->node);
    if (field->type == TBKI_LIST) {
        return tbk_list_append(reader->document, member, child) || tbki_fail_memory(reader->error);
    }
    if (*(tbk_node **)member) {
        return tbki_fail(reader->error, TBK_ERROR_INVALID, tbki_place_of(reader->document, child),
                         "a %s can have only one %s", draft->schema->name, field->xml);
    }
    *(tbk_node **)member = child;
    return true;
}

static const char *name_of(const tbki_reader *reader, const tbki_field *field)
{
    const char *name = reader->document->syntax == TBK_SYNTAX_XML ? field->xml : field->json;
    return name && name[0] ? name : "text";
}

bool tbki_draft_refuse(tbki_reader *reader, const tbki_draft *draft, const tbki_field *field,
                       const char *text)
{
    char room[TBKI_SCALAR_SIZE];
    return tbki_fail(reader->error, TBK_ERROR_INVALID, tbki_draft_place(reader, draft),
                     "the %s's \"%s\" must be %s%s%.60s%s", draft->schema->name,
                     name_of(reader, field),
                     tbki_scalar_description(field, tbki_type_of(field, draft->node), room),
                     text ? ", not \"" : "", text ? text : "", text ? "\"" : "");
}

static bool set_encoding(tbki_reader *reader, tbki_draft *draft, const tbki_field *field,
                         const char *text)
{
    int index = tbki_name_index(tbki_encoding_names, text);
    bool is_compression = field->type == TBKI_COMPRESSION;
    bool fits = index >= 0 && is_compression == (index > TBK_ENCODING_BASE64);
    if (text[0] && !fits) {
        return tbki_draft_refuse(reader, draft, field, text);
    }
    if (is_compression) {
        draft->compression = fits ? (tbk_encoding)index : TBK_ENCODING_BASE64;
    } else if (fits) {
        draft->encoding = (tbk_encoding)index;
    }
    ((tbk_layer *)draft->node)->encoding =
        draft->encoding == TBK_ENCODING_BASE64 ? draft->compression : draft->encoding;
    return true;
}

static bool set_bytes(tbki_reader *reader, tbki_draft *draft, const tbki_field *field,
                      const char *text)
{
    tbk_bytes encoded = {(const uint8_t *)text, strlen(text)};
    size_t size = tbki_base64_most_bytes(encoded.size);
    uint8_t *bytes = tbk_document_alloc(reader->document, size, 1);
    if (!bytes) {
        return tbki_fail_memory(reader->error);
    }
    if (!tbki_base64_read(encoded, bytes, size, &size)) {
        return tbki_draft_refuse(reader, draft, field, text);
    }
    *(tbk_bytes *)tbki_member(field, draft->node) = (tbk_bytes){bytes, size};
    return true;
}

// Of `type` and `class`, a `class` that is not empty counts. The other one is only spelling.
static bool set_second_class(tbki_reader *reader, tbki_draft *draft, const tbki_field *field,
                             const char **member, const char *text)
{
    bool is_alias = field->flags & TBKI_ALIAS;
    bool wins = is_alias ? text[0] != '\0' : (*member)[0] == '\0';
    const tbki_field *other = is_alias ? field - 1 : field + 1;
    tbki_extra loser = {.kind = TBKI_RESPELLED,
                        .field = tbki_field_index(draft, wins ? other : field),
                        .name = wins ? text : *member,
                        .text = wins ? *member : text};
    *member = loser.name;
    return tbki_draft_add_extra(reader, draft, loser);
}

static bool set_text(tbki_reader *reader, tbki_draft *draft, const tbki_field *field,
                     const char *text)
{
    const char **member = tbki_member(field, draft->node);
    const char *kept = tbk_document_text(reader->document, text);
    if (!kept) {
        return tbki_fail_memory(reader->error);
    }
    uint8_t index = tbki_field_index(draft, field);
    bool has_alias = tbki_has_alias(draft->schema, field);
    uint64_t twin =
        field->flags & TBKI_ALIAS ? tbki_bit(index) >> 1 : (uint64_t)has_alias << (index + 1);
    if (field->type == TBKI_TEXT && (draft->node->present & twin)) {
        return set_second_class(reader, draft, field, member, kept);
    }
    *member = kept;
    return true;
}

// Tiled reads these as the default, and writes the last ones itself for numbers gone wrong.
static bool stands_for_nothing(const char *text)
{
    static const char *const words[] = {"", "null", "nan", "-nan", "inf", "-inf", NULL};
    return tbki_name_index(words, text) >= 0;
}

// A wrong number or a wrong kind of layer would change the map. Anything else can be passed on.
static bool can_pass_on(const tbki_field *field, tbki_type type)
{
    return field->type == TBKI_VALUE || type == TBKI_COLOR || type == TBKI_KEY_COLOR ||
           (type == TBKI_ENUM && !(field->flags & TBKI_STRICT));
}

bool tbki_draft_set(tbki_reader *reader, tbki_draft *draft, const tbki_field *field,
                    const char *text, bool bare)
{
    tbki_draft_state(draft, field);
    tbki_type type = tbki_type_of(field, draft->node);
    if (type == TBKI_BYTES) {
        return set_bytes(reader, draft, field, text);
    }
    void *member = tbki_member(field, draft->node);
    const char *value = bare && tbki_equal(text, "null") ? "" : text;
    char room[TBKI_SCALAR_SIZE];
    tbki_extra spelling = {TBKI_RESPELLED, tbki_field_index(draft, tbki_spelled_field(field)), bare,
                           .text = text};
    if (type == TBKI_ENCODING || type == TBKI_COMPRESSION) {
        return set_encoding(reader, draft, field, value);
    }
    if (tbki_is_text(type)) {
        spelling.name = value;
        if (!set_text(reader, draft, field, value)) {
            return false;
        }
    } else if (!tbki_scalar_parse(field, type, text, member) && !stands_for_nothing(text)) {
        if (!can_pass_on(field, type)) {
            return tbki_draft_refuse(reader, draft, field, text);
        }
        spelling.kind = TBKI_FOREIGN;
        tbki_reader_warn(reader, tbki_draft_place(reader, draft),
                         "the %s's \"%s\" should be %s; \"%.60s\" is kept as it is",
                         draft->schema->name, name_of(reader, field),
                         tbki_scalar_description(field, type, room), text);
    }

    tbk_syntax syntax = reader->document->syntax;
    if (!tbki_is_text(type)) {
        spelling.name = tbki_scalar_format(field, type, syntax, member, room);
    }
    bool usual = (spelling.name == text || tbki_equal(spelling.name, text)) &&
                 (syntax == TBK_SYNTAX_XML || bare == tbki_scalar_is_bare(type, text));
    return usual || tbki_draft_add_extra(reader, draft, spelling);
}
