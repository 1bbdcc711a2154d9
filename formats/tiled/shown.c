// Chooses the fields of an element that a writer shows.
#include "tiled/view.h"

#include "map/layer.h"
#include "map/template.h"
#include "tiled/compress.h"
#include "tiled/implied.h"

// What decides whether a field is shown.
typedef struct choice {
    const tbki_view *view;
    tbk_syntax syntax;
    unsigned variant;
    const tbk_node *base; // the values that need no stating
    bool is_instance;
    uint64_t with_extras; // groups that hold something unknown, and fields of unknown meaning
} choice;

static bool is_always(const choice *rule, const tbki_field *field, tbk_syntax syntax)
{
    return (syntax == TBK_SYNTAX_XML ? field->xml_always : field->json_always) & rule->variant;
}

// A default that the other syntax always writes says nothing, except in an instance.
static bool is_stated(const choice *rule, const tbki_field *field, uint64_t bit)
{
    tbk_syntax other = rule->syntax == TBK_SYNTAX_XML ? TBK_SYNTAX_JSON : TBK_SYNTAX_XML;
    const tbk_node *node = rule->view->node;
    if (!(node->present & bit) || rule->view->native) {
        return node->present & bit;
    }
    return (rule->is_instance && (field->flags & TBKI_INHERITED)) || !node->spelling ||
           !is_always(rule, field, other);
}

static bool shows_encoding(const choice *rule, const tbki_field *field, bool stated)
{
    tbk_encoding encoding = ((const tbk_layer *)rule->view->node)->encoding;
    bool in_json = rule->syntax == TBK_SYNTAX_JSON;
    if (field->flags & TBKI_JSON_HINT) {
        return encoding == TBK_ENCODING_XML;
    }
    if (field->type == TBKI_COMPRESSION) {
        return tbki_is_compressed(encoding) ||
               (in_json && encoding == TBK_ENCODING_BASE64 && (stated || !rule->view->native));
    }
    bool says_csv = !in_json || (stated && rule->view->native);
    return encoding >= TBK_ENCODING_BASE64 || (encoding == TBK_ENCODING_CSV && says_csv);
}

static bool is_needed(const choice *rule, const tbki_field *field, uint64_t bit)
{
    const tbk_node *node = rule->view->node;
    bool stated = is_stated(rule, field, bit);
    switch (field->type) {
    case TBKI_ENCODING:
    case TBKI_COMPRESSION:
        return shows_encoding(rule, field, stated);
    case TBKI_CELLS:
    case TBKI_POINTS:
        return true;
    case TBKI_VALUE:
        return !(field->flags & TBKI_ALIAS);
    default:
        break;
    }
    if (field->flags & TBKI_ALIAS) {
        return stated && rule->view->native;
    }
    bool has_alias = field->type == TBKI_TEXT && tbki_has_alias(rule->view->schema, field);
    if (has_alias && (node->present & bit << 1)) {
        return stated || !rule->view->native;
    }
    return stated || (rule->with_extras & bit) || !tbki_field_equal(field, node, rule->base);
}

// Chooses among the fields from `*index` on that are `depth` deep. Adds to `usual` those that only
// Tiled's habit asks for, which do not call their group into being.
static uint64_t choose(const choice *rule, size_t *index, unsigned depth, uint64_t *usual);

static uint64_t choose_group(const choice *rule, size_t *index, uint64_t *usual)
{
    const tbk_node *node = rule->view->node;
    const tbki_field *field = &rule->view->schema->fields[*index];
    uint64_t bit = tbki_bit((*index)++);
    uint64_t inner_usual = 0;
    uint64_t inner = choose(rule, index, field->depth + 1U, &inner_usual);
    bool exists = rule->syntax == TBK_SYNTAX_XML || field->json;
    if (field->type == TBKI_SHAPE) {
        bool holds = *(const tbk_shape *)tbki_member(field, node) == field->constant;
        if (holds && (!tbki_field_equal(field, node, rule->base) || (node->present & bit))) {
            return bit | inner | inner_usual;
        }
        bool says_false = rule->syntax == TBK_SYNTAX_JSON && field[1].depth == field->depth;
        return says_false && rule->view->native ? node->present & bit : 0;
    }
    if (!exists) {
        *usual |= inner_usual;
        return inner;
    }
    bool wanted = inner || (rule->view->native && (node->present & bit)) ||
                  (rule->with_extras & bit) || is_always(rule, field, rule->syntax);
    return wanted ? bit | inner | inner_usual : 0;
}

static uint64_t choose(const choice *rule, size_t *index, unsigned depth, uint64_t *usual)
{
    const tbki_view *view = rule->view;
    uint64_t needed = 0;
    while (*index < view->schema->count && view->schema->fields[*index].depth >= depth) {
        const tbki_field *field = &view->schema->fields[*index];
        if (tbki_is_group(field->type) && tbki_field_applies(field, rule->variant)) {
            needed |= choose_group(rule, index, usual);
            continue;
        }
        uint64_t bit = tbki_bit((*index)++);
        if (!tbki_field_applies(field, rule->variant) ||
            !(rule->syntax == TBK_SYNTAX_XML ? field->xml : field->json)) {
            continue;
        }
        if (is_needed(rule, field, bit)) {
            needed |= bit;
        } else if (is_always(rule, field, rule->syntax) &&
                   !(rule->is_instance && (field->flags & TBKI_INHERITED))) {
            // A file that did without it may go on so, except in a group that is new to it.
            uint8_t group = tbki_group_of(view->schema, field, rule->syntax);
            bool is_new = group != TBKI_NO_GROUP && !(view->node->present & tbki_bit(group));
            *usual |= !view->native || is_new ? bit : 0;
        }
    }
    return needed;
}

// `base` stands in for the element's defaults, unless it is null.
static uint64_t choose_all(const choice *given, const tbk_node *base)
{
    choice own = *given;
    choice *rule = &own;
    rule->base = base ? base : rule->view->schema->defaults;
    for (const tbki_extra *extra = tbki_extras(rule->view->node); extra; extra = extra->next) {
        bool in_syntax = rule->syntax == TBK_SYNTAX_XML || extra->kind >= TBKI_JSON_MEMBER;
        if (tbki_is_unknown_content(extra) && in_syntax && extra->field < TBKI_MOST_FIELDS) {
            rule->with_extras |= tbki_bit(extra->field);
        }
    }
    size_t index = 0;
    uint64_t usual = 0;
    uint64_t needed = choose(rule, &index, 0, &usual);
    return needed | usual;
}

static bool same_shape(const tbk_object *a, const tbk_object *b)
{
    const tbki_schema *schema = tbki_schema_of(&a->node);
    for (size_t i = 0; i < schema->count; i++) {
        if ((tbki_shape_bits() & tbki_bit(i)) &&
            !tbki_field_equal(&schema->fields[i], &a->node, &b->node)) {
            return false;
        }
    }
    return true;
}

static uint64_t choose_for_plain_object(choice *rule, tbki_saver *saver, const tbk_object *object)
{
    if (saver->document->object_template && object->x == 0 && object->y == 0) {
        uint64_t position = TBKI_BIT(OBJECT, tbk_object, x) | TBKI_BIT(OBJECT, tbk_object, y);
        return choose_all(rule, NULL) & ~(position & ~object->node.present);
    }
    uint64_t shown = choose_all(rule, NULL);
    if (!object->gid || rule->syntax != TBK_SYNTAX_XML) {
        return shown;
    }
    tbk_point implied = tbki_embedded_tile_size(&saver->lookup, object);
    if (object->width != implied.x || object->height != implied.y) {
        return shown & tbki_size_bits() ? shown : shown | tbki_size_bits();
    }
    bool unstated = rule->view->native && !(object->node.present & tbki_size_bits());
    return unstated ? shown & ~tbki_size_bits() : shown;
}

static uint64_t choose_for_object(choice *rule, tbki_saver *saver, const tbk_object *object)
{
    rule->is_instance = object->template_source[0];
    if (!rule->is_instance || !object->object_template) {
        return choose_for_plain_object(rule, saver, object);
    }
    tbk_object base = tbki_template_defaults(&saver->lookup, object->object_template);
    if ((object->node.present & tbki_shape_bits()) || !same_shape(object, &base)) {
        const tbk_object *plain = rule->view->schema->defaults;
        base.shape = plain->shape;
        base.text = plain->text;
    }
    uint64_t shown = choose_all(rule, &base.node);
    return shown & tbki_size_bits() ? shown | tbki_size_bits() : shown;
}

// A tile layer that states no size takes its map's, so there even a size of 0 needs stating.
static uint64_t choose_for_tile_layer(const choice *rule, const tbk_map *map)
{
    tbk_layer base = *(const tbk_layer *)rule->view->schema->defaults;
    base.width = map ? -map->width : 0;
    base.height = map ? -map->height : 0;
    return choose_all(rule, &base.node);
}

static uint64_t choose_for_infinite(choice *rule, tbki_view *view, const tbki_saver *saver)
{
    const tbk_layer *layer = (const tbk_layer *)view->node;
    tbk_rect computed = tbki_json_layer_bounds(layer);
    bool stated_holds = (layer->node.present & TBKI_BIT(LAYER, tbk_layer, stated_bounds.width)) &&
                        tbki_rect_contains(layer->stated_bounds, tbki_layer_used_bounds(layer));
    view->bounds = stated_holds ? layer->stated_bounds : computed;

    uint64_t shown = choose_for_tile_layer(rule, saver->document->map);
    for (size_t i = 0; i < view->schema->count; i++) {
        const tbki_field *field = &view->schema->fields[i];
        bool is_spare = false;
        if (rule->syntax == TBK_SYNTAX_XML && (field->flags & TBKI_XML_HINT)) {
            shown |= tbki_bit(i);
            is_spare = memcmp(&view->bounds, &computed, sizeof computed) == 0;
        } else if (rule->syntax == TBK_SYNTAX_JSON && field->type == TBKI_SIZE) {
            const tbk_map *map = saver->document->map;
            shown |= field->flags & TBKI_JSON_HINT ? tbki_bit(i) : 0;
            is_spare = map && layer->width == map->width && layer->height == map->height;
        }
        shown &= is_spare ? ~tbki_bit(i) : ~UINT64_C(0);
    }
    return shown;
}

static uint64_t choose_for_layer(choice *rule, tbki_view *view, const tbki_saver *saver)
{
    const tbk_layer *layer = (const tbk_layer *)view->node;
    if (rule->variant == TBKI_INFINITE_LAYER) {
        return choose_for_infinite(rule, view, saver);
    }
    if (rule->variant == TBKI_FINITE_LAYER) {
        return choose_for_tile_layer(rule, saver->document->map);
    }
    uint64_t shown = choose_all(rule, NULL);
    if (layer->kind != TBK_LAYER_IMAGE || rule->syntax != TBK_SYNTAX_XML) {
        return shown;
    }
    // Without "offsetx", Tiled takes an image layer's x and y for its offset.
    uint64_t offset = TBKI_BIT(LAYER, tbk_layer, offset_x) | TBKI_BIT(LAYER, tbk_layer, offset_y);
    bool implied = layer->offset_x == layer->x && layer->offset_y == layer->y;
    return implied ? shown & ~(offset & ~layer->node.present) : shown | offset;
}

// Only an infinite map may do without its size.
static uint64_t choose_for_map(choice *rule, const tbk_map *map)
{
    uint64_t size = TBKI_BIT(MAP, tbk_map, width) | TBKI_BIT(MAP, tbk_map, height);
    return choose_all(rule, NULL) | (map->infinite ? 0 : size);
}

static uint64_t choose_for_tileset(choice *rule, const tbk_tileset *tileset)
{
    tbk_tileset_ref base = *(const tbk_tileset_ref *)tbki_schemas[TBK_ELEMENT_TILESET_REF].defaults;
    if (rule->view->native) {
        tbki_tileset_count_tiles(tileset, &base.embedded.columns, &base.embedded.tile_count);
    }
    uint64_t shown = choose_all(rule, &base.node);
    // To Tiled's JSON reader, even an empty "image" makes a collection a sheet.
    uint64_t source = TBKI_BIT(TILESET, tbk_tileset, image.source);
    return tileset->image.source[0] || rule->view->native ? shown : shown & ~source;
}

static bool animation_is_implied(const tbk_tile *tile)
{
    tbk_frame implied;
    for (size_t i = 0; i < tile->animation.count; i++) {
        const tbk_frame *frame = tile->animation.items[i];
        if (frame->node.spelling || !tbki_frame_from_properties(tile, i, &implied) ||
            frame->tile_id != implied.tile_id || frame->duration != implied.duration) {
            return false;
        }
    }
    return !tbki_frame_from_properties(tile, tile->animation.count, &implied);
}

static uint64_t choose_for_tile(choice *rule, const tbk_tile *tile)
{
    tbk_tile base = *(const tbk_tile *)rule->view->schema->defaults;
    if (rule->syntax == TBK_SYNTAX_XML && tile->animation.count > 0 && animation_is_implied(tile)) {
        base.animation = tile->animation;
    }
    return choose_all(rule, &base.node);
}

// XML gives text of several lines as the element's own, unless Tiled would take it for indentation.
static uint64_t choose_for_property(choice *rule, const tbk_property *property)
{
    uint64_t shown = choose_all(rule, NULL);
    if (rule->syntax != TBK_SYNTAX_XML || rule->variant != TBKI_SINGLE_VALUE) {
        return shown;
    }
    uint64_t attribute = TBKI_BIT(PROPERTY, tbk_property, string);
    uint64_t content = attribute << 1;
    bool is_text = property->type == TBK_PROPERTY_STRING || property->type == TBK_PROPERTY_FILE;
    const char *text = is_text ? property->string : "0";
    uint64_t stated = rule->view->native ? property->node.present & (attribute | content) : 0;
    if (stated ? stated == content && text[0]
               : strchr(text, '\n') && text[strspn(text, " \t\r\n")]) {
        return (shown & ~attribute) | content;
    }
    return rule->view->native && !stated && !text[0] ? shown & ~attribute : shown;
}

uint64_t tbki_choose_fields(tbki_view *view, tbki_saver *saver)
{
    const tbk_node *node = view->node;
    choice rule = {view, saver->syntax, tbki_variant(node)};
    switch (node->kind) {
    case TBK_ELEMENT_MAP:
        return choose_for_map(&rule, (const tbk_map *)node);
    case TBK_ELEMENT_OBJECT:
        return choose_for_object(&rule, saver, (const tbk_object *)node);
    case TBK_ELEMENT_LAYER:
        return choose_for_layer(&rule, view, saver);
    case TBK_ELEMENT_TILESET:
    case TBK_ELEMENT_TILESET_REF:
        return choose_for_tileset(&rule, (const tbk_tileset *)node);
    case TBK_ELEMENT_TILE:
        return choose_for_tile(&rule, (const tbk_tile *)node);
    case TBK_ELEMENT_PROPERTY:
        return choose_for_property(&rule, (const tbk_property *)node);
    default:
        return choose_all(&rule, NULL);
    }
}
