// A summary of a document, as JSON or as an outline for people. One walk gives both.
#include "base/text.h"
#include "map/document.h"
#include "tiled/scalar.h"
#include "json/emit.h"

#include <stdio.h>
#include <tilebake/files.h>

// In the outline, each record is a line of "key value" pairs, and each list indents its records.
typedef struct report {
    tbki_writer out;
    tbki_json_emitter json;
    bool as_json;
    size_t depth;
    bool line_open, has_pairs;
} report;

static void end_line(report *to)
{
    tbki_write_text(&to->out, to->line_open ? "\n" : "");
    to->line_open = false;
}

static void put_printable(report *to, const char *text)
{
    char shown[256];
    snprintf(shown, sizeof shown, "%s", text);
    tbki_make_printable(shown);
    tbki_write_text(&to->out, shown);
}

static void put(report *to, const char *key, const char *text, bool bare)
{
    if (to->as_json) {
        (bare ? tbki_json_raw : tbki_json_string)(tbki_json_key(&to->json, key), text);
    } else if (text[0]) {
        tbki_write_text(&to->out, to->has_pairs ? ", " : ": ");
        tbki_write_text(&to->out, key);
        tbki_write_char(&to->out, ' ');
        put_printable(to, text);
        to->has_pairs = true;
    }
}

static void put_count(report *to, const char *key, size_t count)
{
    char text[TBKI_NUMBER_SIZE];
    tbki_format_int(text, (int64_t)count);
    put(to, key, text, true);
}

// Puts the fields with these JSON names. The outline passes over those that have their default.
static void put_fields(report *to, const tbk_node *node, const char *const *keys)
{
    const tbki_schema *schema = tbki_schema_of(node);
    for (; *keys; keys++) {
        const tbki_field *field = schema->fields;
        while (!field->json || strcmp(field->json, *keys) != 0) {
            field++;
        }
        char room[TBKI_SCALAR_SIZE];
        tbki_type type = tbki_type_of(field, node);
        const char *text =
            tbki_scalar_format(field, type, TBK_SYNTAX_JSON, tbki_member(field, node), room);
        if (to->as_json || field->xml_always || !tbki_field_equal(field, node, schema->defaults)) {
            put(to, *keys, text, type != TBKI_VERSION && tbki_scalar_is_bare(type, text));
        }
    }
}

#define PUT_FIELDS(to, element, ...)                                                               \
    put_fields(to, &(element)->node, (const char *const[]){__VA_ARGS__, NULL})

static void begin_record(report *to, const char *type, const char *name)
{
    if (to->as_json) {
        tbki_json_begin_object(&to->json);
        put(to, "type", type, false);
        put(to, "name", name, false);
        return;
    }
    tbki_write_spaces(&to->out, 2 * to->depth);
    tbki_write_text(&to->out, type);
    tbki_write_text(&to->out, " \"");
    put_printable(to, name);
    tbki_write_char(&to->out, '"');
    to->line_open = true;
    to->has_pairs = false;
}

static void end_record(report *to)
{
    end_line(to);
    if (to->as_json) {
        tbki_json_end_object(&to->json);
    }
}

static void describe(report *to, const tbk_node *node);

static void put_list(report *to, const char *key, const void *list)
{
    const tbki_list *elements = list;
    end_line(to);
    to->depth++;
    if (to->as_json) {
        tbki_json_begin_array(tbki_json_key(&to->json, key));
    }
    for (size_t i = 0; i < elements->count; i++) {
        describe(to, elements->items[i]);
    }
    if (to->as_json) {
        tbki_json_end_array(&to->json);
    }
    to->depth--;
}

static void describe_property(report *to, const tbk_property *property)
{
    begin_record(to, tbki_property_type_names[property->type], property->name);
    PUT_FIELDS(to, property, "propertytype");
    if (tbki_property_variant(property->type) == TBKI_SINGLE_VALUE) {
        PUT_FIELDS(to, property, "value");
    } else {
        put_list(to, "value", &property->members);
    }
}

static void describe_tileset(report *to, const tbk_tileset *tileset)
{
    size_t animated = 0;
    size_t with_shapes = 0;
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        animated += tileset->tiles.items[i]->animation.count > 0;
        with_shapes += tileset->tiles.items[i]->collision != NULL;
    }
    PUT_FIELDS(to, tileset, "class", "tilewidth", "tileheight", "tilecount", "columns", "margin",
               "spacing", "image");
    const size_t counts[] = {animated, with_shapes, tileset->wang_sets.count};
    static const char *const keys[] = {"animations", "collisions", "wangsets"};
    for (size_t i = 0; i < TBKI_COUNT(keys); i++) {
        if (to->as_json || counts[i] > 0) {
            put_count(to, keys[i], counts[i]);
        }
    }
    put_list(to, "properties", &tileset->properties);
}

static void describe_ref(report *to, const tbk_tileset_ref *ref)
{
    begin_record(to, "tileset", ref->tileset ? ref->tileset->name : "");
    PUT_FIELDS(to, ref, "firstgid", "source");
    if (ref->tileset) {
        describe_tileset(to, ref->tileset);
    } else {
        put(to, "loaded", "false", true);
    }
}

static size_t count_tiles(const tbk_layer *layer)
{
    size_t count = 0;
    for (size_t i = 0; i < tbk_layer_block_count(layer); i++) {
        tbk_block block = tbk_layer_block(layer, i);
        for (size_t j = 0; j < tbki_cell_count(block.width, block.height); j++) {
            count += block.cells[j] != 0;
        }
    }
    return count;
}

static void describe_layer(report *to, const tbk_layer *layer)
{
    begin_record(to,
                 tbki_field_at(TBK_ELEMENT_LAYER, offsetof(tbk_layer, kind))->names[layer->kind],
                 layer->name);
    PUT_FIELDS(to, layer, "id", "class", "visible", "opacity");
    if (layer->kind == TBK_LAYER_TILES) {
        tbk_rect bounds = tbk_layer_bounds(layer);
        put_count(to, "width", (size_t)bounds.width);
        put_count(to, "height", (size_t)bounds.height);
        put_count(to, "tiles", count_tiles(layer));
        if (!layer->cells) {
            put_count(to, "chunks", layer->chunks.count);
        }
        put(to, "encoding", tbki_encoding_names[layer->encoding], false);
    } else if (layer->kind == TBK_LAYER_OBJECTS) {
        put_count(to, "objects", layer->objects.count);
    } else if (layer->kind == TBK_LAYER_IMAGE) {
        PUT_FIELDS(to, layer, "image");
    }
    put_list(to, "properties", &layer->properties);
    if (layer->kind == TBK_LAYER_GROUP) {
        put_list(to, "layers", &layer->layers);
    }
}

static void describe_map(report *to, const tbk_map *map)
{
    begin_record(to, "map", map->document->path);
    PUT_FIELDS(to, map, "orientation", "width", "height", "tilewidth", "tileheight", "infinite",
               "class", "version", "tiledversion");
    put_list(to, "properties", &map->properties);
    put_list(to, "tilesets", &map->tilesets);
    put_list(to, "layers", &map->layers);
}

static void describe_template(report *to, const tbk_template *object_template)
{
    const tbk_object *object = object_template->object;
    tbk_node *tileset = object_template->tileset ? &object_template->tileset->node : NULL;
    begin_record(to, "template", object->name);
    PUT_FIELDS(to, object, "class", "width", "height", "gid");
    put_list(to, "properties", &object->properties);
    put_list(to, "tilesets", &(tbki_list){&tileset, tileset != NULL});
}

static void describe(report *to, const tbk_node *node)
{
    switch (node->kind) {
    case TBK_ELEMENT_MAP:
        describe_map(to, (const tbk_map *)node);
        break;
    case TBK_ELEMENT_LAYER:
        describe_layer(to, (const tbk_layer *)node);
        break;
    case TBK_ELEMENT_TILESET_REF:
        describe_ref(to, (const tbk_tileset_ref *)node);
        break;
    case TBK_ELEMENT_TILESET:
        begin_record(to, "tileset", ((const tbk_tileset *)node)->name);
        describe_tileset(to, (const tbk_tileset *)node);
        break;
    case TBK_ELEMENT_TEMPLATE:
        describe_template(to, (const tbk_template *)node);
        break;
    default:
        describe_property(to, (const tbk_property *)node);
    }
    end_record(to);
}

bool tbk_document_describe(const tbk_document *document, bool as_json, tbk_sink sink,
                           tbk_error *error)
{
    report to = {.json = {.out = &to.out, .style = TBKI_JSON_INDENTED}, .as_json = as_json};
    tbki_writer_start(&to.out, sink, error);
    describe(&to, tbki_document_root(document));
    return tbki_writer_flush(&to.out);
}
