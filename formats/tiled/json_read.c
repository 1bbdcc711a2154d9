// Reads .tmj, .tsj and .tj by the field tables.
#include "tiled/json_read.h"

#include "tiled/hints.h"
#include "tiled/implied.h"
#include "tiled/scalar.h"

#include <math.h>
#include <string.h>

// Found by their path, since a user's property may be called "data" too.
static const tbki_json_rule chunk_rules[] = {{"data", TBKI_JSON_CUT_FLAT}, {NULL}};
static const tbki_json_rule layer_rules[] = {{"data", TBKI_JSON_CUT_FLAT},
                                             {"chunks", TBKI_JSON_CUT_ITEMS, chunk_rules},
                                             {"objects", TBKI_JSON_CUT_ITEMS},
                                             {"layers", TBKI_JSON_KEEP, layer_rules},
                                             {NULL}};
static const tbki_json_rule root_rules[] = {{"layers", TBKI_JSON_KEEP, layer_rules}, {NULL}};

static bool read_members(tbki_json_reader *in, tbki_draft *draft, uint8_t group,
                         const cJSON *object);

bool tbki_json_index(tbki_table *index, const cJSON *object)
{
    for (cJSON *member = cJSON_IsObject(object) ? object->child : NULL; member;
         member = member->next) {
        tbki_entry *entry = tbki_table_put_text(index, member->string);
        if (!entry) {
            return false;
        }
        entry->pointer = member;
    }
    return true;
}

// Moves the error that a draft gave to the value itself.
static bool fail_at(tbki_json_reader *in, const cJSON *value)
{
    tbk_error *error = in->reader->error;
    if (error && error->kind == TBK_ERROR_INVALID) {
        tbki_fail(error, error->kind, tbki_json_place(&in->json, value), "%s", error->message);
    }
    return false;
}

bool tbki_json_refuse(tbki_json_reader *in, const tbki_draft *draft, const tbki_field *field,
                      const cJSON *value)
{
    tbki_draft_refuse(in->reader, draft, field, NULL);
    return fail_at(in, value);
}

// The text of a number or word, or of an array of numbers as XML would give it.
static bool bare_text(const tbki_json *json, const cJSON *value, char text[TBKI_SCALAR_SIZE])
{
    bool is_array = cJSON_IsArray(value);
    size_t used = 0;
    for (const cJSON *item = is_array ? value->child : value; item;
         item = is_array ? item->next : NULL) {
        tbk_bytes spelled = tbki_json_text(json, item);
        if ((is_array && !cJSON_IsNumber(item)) || used + spelled.size >= TBKI_SCALAR_SIZE) {
            return false;
        }
        memcpy(text + used, spelled.data, spelled.size);
        used += spelled.size;
        text[used++] = ',';
    }
    text[used - (used > 0)] = '\0';
    return used > 0;
}

bool tbki_json_read_scalar(tbki_json_reader *in, tbki_draft *draft, const tbki_field *field,
                           const cJSON *value)
{
    bool takes_array = field->type == TBKI_TERRAIN || field->type == TBKI_WANG_ID;
    char text[TBKI_SCALAR_SIZE];
    bool bare = !cJSON_IsString(value);
    if (cJSON_IsObject(value) || (bool)cJSON_IsArray(value) != takes_array ||
        (bare && !bare_text(&in->json, value, text))) {
        return tbki_json_refuse(in, draft, field, value);
    }
    return tbki_draft_set(in->reader, draft, field, bare ? text : value->valuestring, bare) ||
           fail_at(in, value);
}

static bool read_points(tbki_json_reader *in, tbki_draft *draft, const tbki_field *field,
                        const cJSON *array)
{
    tbki_reader *reader = in->reader;
    tbk_points points = {
        tbk_document_alloc(reader->document, (size_t)cJSON_GetArraySize(array), sizeof(tbk_point))};
    if (!points.items) {
        return tbki_fail_memory(reader->error);
    }
    for (const cJSON *item = array->child; item; item = item->next) {
        tbk_point point = {cJSON_GetNumberValue(tbki_json_get(item, "x")),
                           cJSON_GetNumberValue(tbki_json_get(item, "y"))};
        if (!isfinite(point.x) || !isfinite(point.y)) {
            return tbki_json_refuse(in, draft, field, item);
        }
        if (cJSON_GetArraySize(item) > 2) {
            tbki_reader_warn(reader, tbki_json_place(&in->json, item),
                             "all but \"x\" and \"y\" of this point is dropped");
        }
        points.items[points.count++] = point;
    }
    const tbki_field *shape = field - 1;
    *(tbk_points *)tbki_member(field, draft->node) = points;
    *(tbk_shape *)tbki_member(shape, draft->node) = (tbk_shape)shape->constant;
    draft->node->present |= tbki_bit(tbki_field_index(draft, shape));
    return true;
}

// They are decoded when the encoding and the size, which come later, are known.
static void note_cells(tbki_json_reader *in, tbki_draft *draft, const cJSON *value)
{
    tbk_bytes text = tbki_json_text(&in->json, value);
    draft->cells = (tbk_bytes){text.data + 1, text.size - 2};
    draft->cells_offset = (size_t)(draft->cells.data - in->json.scan.lines.text.data);

    const tbk_map *map = in->reader->document->map;
    tbki_cells cells = tbki_cells_of(draft->node);
    if (map && cJSON_IsArray(value) &&
        tbki_cell_count(cells.width, cells.height) > tbki_json_line_length(map) &&
        !memchr(draft->cells.data, '\n', draft->cells.size)) {
        tbki_inside(in->reader->document)->style.unwrapped = true;
    }
}

typedef struct list_reading {
    tbki_json_reader *in;
    tbki_draft *parent;
    const tbki_field *field;
} list_reading;

static bool start_child(list_reading *list, tbki_draft *draft, const cJSON *item)
{
    tbki_json_reader *in = list->in;
    tbk_element_kind kind = (tbk_element_kind)list->field->constant;
    int subtype = TBK_LAYER_OBJECTS;
    if (kind == TBK_ELEMENT_LAYER && list->field->type == TBKI_LIST) {
        const tbki_field *type = tbki_field_at(kind, offsetof(tbk_layer, kind));
        const char *name = cJSON_GetStringValue(tbki_json_get(item, "type"));
        subtype = tbki_name_index(type->names, name ? name : "");
    }
    if (subtype < 0) {
        return tbki_fail(
            in->reader->error, TBK_ERROR_INVALID, tbki_json_place(&in->json, item),
            "the layer's \"type\" must be tilelayer, objectgroup, imagelayer or group");
    }
    return tbki_draft_start(in->reader, draft, kind, subtype, tbki_json_place(&in->json, item));
}

static bool read_child(void *user, cJSON *item)
{
    list_reading *list = user;
    tbki_json_reader *in = list->in;
    if (!cJSON_IsObject(item)) {
        return tbki_json_refuse(in, list->parent, list->field, item);
    }
    if (list->field->constant == TBK_ELEMENT_PROPERTY) {
        tbk_property *property = tbki_json_read_property(in, item, NULL);
        return property && tbki_draft_adopt(in->reader, list->parent, list->field, &property->node);
    }
    tbki_draft draft;
    return start_child(list, &draft, item) && tbki_json_read_element(in, &draft, item) &&
           tbki_draft_adopt(in->reader, list->parent, list->field, draft.node);
}

static bool read_list(tbki_json_reader *in, tbki_draft *draft, const tbki_field *field,
                      const cJSON *owner, const cJSON *value)
{
    if (cJSON_IsObject(value) && field->constant == TBK_ELEMENT_PROPERTY) {
        return tbki_json_read_keyed_properties(in, tbki_member(field, draft->node), value,
                                               tbki_json_get(owner, "propertytypes"));
    }
    if (cJSON_IsObject(value) && field->constant == TBK_ELEMENT_TILE) {
        return true; // tbki_json_read_keyed_tiles does it
    }
    if (field->constant == TBK_ELEMENT_CHUNK) {
        in->layer = (tbk_layer *)draft->node;
    }
    return cJSON_IsArray(value)
               ? tbki_json_each_item(&in->json, value, read_child,
                                     &(list_reading){in, draft, field}, in->reader->error)
               : tbki_json_refuse(in, draft, field, value);
}

static bool read_group(tbki_json_reader *in, tbki_draft *draft, const tbki_field *field,
                       const cJSON *value)
{
    bool has_fields = field[1].depth > field->depth;
    if (has_fields ? !cJSON_IsObject(value) : !cJSON_IsBool(value)) {
        return tbki_json_refuse(in, draft, field, value);
    }
    if (field->type == TBKI_SHAPE && !cJSON_IsFalse(value)) {
        *(tbk_shape *)tbki_member(field, draft->node) = (tbk_shape)field->constant;
    }
    return read_members(in, draft, tbki_field_index(draft, field), value);
}

// Whether JSON gives it as a string, number or boolean, under its own key.
static bool is_scalar(tbki_type type)
{
    bool is_array =
        type == TBKI_POINTS || type == TBKI_TERRAIN || type == TBKI_WANG_ID || type == TBKI_CELLS;
    return !is_array && type != TBKI_VALUE && !tbki_is_group(type) && !tbki_holds_elements(type);
}

static bool read_field(tbki_json_reader *in, tbki_draft *draft, const tbki_field *field,
                       const cJSON *owner, cJSON *value)
{
    if (cJSON_IsNull(value) && !is_scalar(field->type)) {
        return true;
    }
    tbki_draft_state(draft, field);
    switch (field->type) {
    case TBKI_GROUP:
    case TBKI_SHAPE:
        return read_group(in, draft, field, value);
    case TBKI_POINTS:
        return cJSON_IsArray(value) ? read_points(in, draft, field, value)
                                    : tbki_json_refuse(in, draft, field, value);
    case TBKI_CELLS:
        return true; // read_cells does it
    case TBKI_CHILD:
        return read_child(&(list_reading){in, draft, field}, value);
    case TBKI_LIST:
        return read_list(in, draft, field, owner, value);
    default:
        return tbki_json_read_scalar(in, draft, field, value);
    }
}

static bool is_tile_layer(const tbki_draft *draft)
{
    return draft->node->kind == TBK_ELEMENT_LAYER &&
           ((tbk_layer *)draft->node)->kind == TBK_LAYER_TILES;
}

// The keys that no table lists, and that are read together with others.
static bool is_read_elsewhere(const tbki_draft *draft, const cJSON *object, const char *key)
{
    static const char *const of_tilesets[] = {"tileproperties", "tilepropertytypes", NULL};
    static const char *const of_layers[] = {"data", "chunks", NULL};
    return strcmp(key, TBKI_HINT) == 0 ||
           (strcmp(key, "propertytypes") == 0 &&
            cJSON_IsObject(tbki_json_get(object, "properties"))) ||
           (tbki_is_tileset(draft->node) && tbki_name_index(of_tilesets, key) >= 0) ||
           (is_tile_layer(draft) && tbki_name_index(of_layers, key) >= 0);
}

static bool read_members(tbki_json_reader *in, tbki_draft *draft, uint8_t group,
                         const cJSON *object)
{
    uint64_t seen = 0;
    uint32_t known = 0;
    bool ok = true;
    for (cJSON *member = object->child; ok && member; member = member->next) {
        const tbki_field *field = tbki_draft_find_key(draft, group, member->string, false);
        if (group != TBKI_NO_GROUP && strcmp(member->string, TBKI_HINT) == 0) {
            tbki_drop_hint(in->reader, draft, TBKI_HINT);
            continue;
        }
        if (!field) {
            ok = (group == TBKI_NO_GROUP && is_read_elsewhere(draft, object, member->string)) ||
                 tbki_keep_json_member(in->reader, draft, &in->json, member, group, known);
            continue;
        }
        uint64_t bit = tbki_bit(tbki_field_index(draft, field));
        ok = seen & bit ? tbki_fail(in->reader->error, TBK_ERROR_INVALID,
                                    tbki_json_place(&in->json, member), "the %s has \"%s\" twice",
                                    draft->schema->name, member->string)
                        : read_field(in, draft, field, object, member);
        seen |= bit;
        known++;
    }
    return ok;
}

static bool read_cells(tbki_json_reader *in, tbki_draft *draft, const cJSON *object)
{
    tbki_reader *reader = in->reader;
    bool is_chunk = draft->node->kind == TBK_ELEMENT_CHUNK;
    const cJSON *chunks = tbki_json_get(object, "chunks");
    if (!is_chunk && draft->variant == TBKI_FINITE_LAYER && cJSON_IsArray(chunks)) {
        return tbki_fail(reader->error, TBK_ERROR_INVALID, tbki_json_place(&in->json, chunks),
                         "only a layer of an infinite map can have chunks");
    }
    const cJSON *data = tbki_json_get(object, "data");
    if (cJSON_IsArray(data) || cJSON_IsString(data)) {
        note_cells(in, draft, data);
    } else if (data && !cJSON_IsNull(data)) {
        return tbki_fail(reader->error, TBK_ERROR_INVALID, tbki_json_place(&in->json, data),
                         "\"data\" must be an array of gids, or base64");
    }
    return is_chunk
               ? tbki_queue_cells(reader, draft->node, in->layer, draft->cells, draft->cells_offset)
               : tbki_queue_plain_data(reader, draft, ((tbk_layer *)draft->node)->stated_bounds);
}

bool tbki_json_read_element(tbki_json_reader *in, tbki_draft *draft, const cJSON *object)
{
    bool has_cells = is_tile_layer(draft) || draft->node->kind == TBK_ELEMENT_CHUNK;
    return read_members(in, draft, TBKI_NO_GROUP, object) &&
           (!tbki_is_tileset(draft->node) || tbki_json_read_keyed_tiles(in, draft, object)) &&
           (!has_cells || read_cells(in, draft, object)) &&
           tbki_apply_hint(in->reader, draft, tbki_json_get(object, TBKI_HINT)) &&
           tbki_draft_finish(in->reader, draft);
}

// Old files have no "type".
static bool root_kind(const cJSON *root, tbk_element_kind *kind)
{
    const char *type = cJSON_GetStringValue(tbki_json_get(root, "type"));
    bool has_tiles = tbki_json_get(root, "tilewidth");
    if (type ? strcmp(type, "map") == 0 : has_tiles && tbki_json_get(root, "layers")) {
        *kind = TBK_ELEMENT_MAP;
    } else if (type ? strcmp(type, "tileset") == 0 : has_tiles) {
        *kind = TBK_ELEMENT_TILESET;
    } else {
        *kind = TBK_ELEMENT_TEMPLATE;
        return type ? strcmp(type, "template") == 0 : cJSON_IsObject(tbki_json_get(root, "object"));
    }
    return true;
}

// Layers come before the map's other keys, and need these.
static void peek_at_map(tbk_map *map, const cJSON *root)
{
    const cJSON *infinite = tbki_json_get(root, "infinite");
    map->infinite = cJSON_IsTrue(infinite) || cJSON_GetNumberValue(infinite) == 1;
    if (cJSON_IsString(infinite)) {
        tbki_scalar_parse(NULL, TBKI_FLAG, infinite->valuestring, &map->infinite);
    }
    double width = cJSON_GetNumberValue(tbki_json_get(root, "width"));
    double height = cJSON_GetNumberValue(tbki_json_get(root, "height"));
    map->width = width > 0 && width <= INT32_MAX ? (int32_t)width : 0;
    map->height = height > 0 && height <= INT32_MAX ? (int32_t)height : 0;
}

static bool read_root(tbki_json_reader *in)
{
    tbki_reader *reader = in->reader;
    const cJSON *root = in->json.root;
    tbki_place place = tbki_json_place(&in->json, root);
    tbk_element_kind kind;
    tbki_draft draft;
    if (!root_kind(root, &kind)) {
        return tbki_fail(reader->error, TBK_ERROR_UNSUPPORTED, place,
                         "this JSON is not a Tiled map, tileset or template%s",
                         tbki_json_get(root, "jsonVersion") ? "; convert an LDtk project first"
                                                            : "");
    }
    if (!tbki_draft_start(reader, &draft, kind, 0, place)) {
        return false;
    }
    tbki_document_set_root(reader->document, draft.node);
    if (reader->document->map) {
        peek_at_map(reader->document->map, root);
    }
    return tbki_json_read_element(in, &draft, root) && tbki_decode_cells(reader);
}

bool tbki_read_json(tbki_reader *reader, tbk_bytes text)
{
    tbki_json_reader in = {.reader = reader};
    reader->lines = &in.json.scan.lines;
    bool ok = tbki_json_parse(&in.json, text, reader->document->path, root_rules, reader->options,
                              reader->error) &&
              read_root(&in);
    tbki_json_free(&in.json);
    reader->lines = NULL;
    return ok;
}
