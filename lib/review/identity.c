#include "review/identity.h"

#include "base/table.h"

#include <math.h>
#include <string.h>

uint64_t tbki_key_number(uint64_t key, uint64_t number)
{
    const uint64_t both[] = {key, number};
    return tbki_hash(both, sizeof both) | 1;
}

uint64_t tbki_key_text(uint64_t key, const char *text)
{
    return tbki_key_number(key, text ? tbki_hash(text, strlen(text)) : 0);
}

uint32_t *tbki_id_of(const tbk_node *node)
{
    return node->kind == TBK_ELEMENT_LAYER ? &((tbk_layer *)node)->id : &((tbk_object *)node)->id;
}

// ---- Digests of content

// The parts of a layer's content, each as a hash.
typedef struct parts {
    uint64_t seed;
    uint64_t sum, least; // two layers are as likely to share the least as they are alike
} parts;

static void add_part(parts *all, uint64_t a, uint64_t b)
{
    uint64_t hash = tbki_key_number(a, b + (all->seed << 32));
    all->sum += hash;
    all->least = all->least && all->least < hash ? all->least : hash;
}

// The same however the layer is cut into chunks.
static parts parts_of_cells(const tbk_layer *layer, uint64_t seed)
{
    parts all = {seed};
    for (size_t i = 0; i < tbk_layer_block_count(layer); i++) {
        tbk_block block = tbk_layer_block(layer, i);
        for (int32_t y = block.y; y < block.y + block.height; y++) {
            for (int32_t x = block.x; x < block.x + block.width; x++, block.cells++) {
                if (*block.cells) {
                    add_part(&all, (uint64_t)(uint32_t)y << 32 | (uint32_t)x, *block.cells);
                }
            }
        }
    }
    return all;
}

static uint64_t digest_children(tbki_list children)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < children.count; i++) {
        const tbk_node *child = children.items[i];
        bool is_named = child->kind == TBK_ELEMENT_PROPERTY && ((tbk_property *)child)->name[0];
        sum += tbki_key_number(tbki_digest(child, 0), is_named ? 0 : i);
    }
    return sum;
}

static uint64_t digest_field(const tbki_field *field, const tbk_node *node)
{
    const void *member = tbki_member(field, node);
    tbki_type type = tbki_type_of(field, node);
    if (type == TBKI_CELLS || (type == TBKI_LIST && field->constant == TBK_ELEMENT_CHUNK)) {
        return parts_of_cells((const tbk_layer *)node, 0).sum;
    }
    switch (type) {
    case TBKI_ID:
        return 0;
    case TBKI_TEXT:
    case TBKI_PATH:
        return tbki_key_text(0, *(const char *const *)member);
    case TBKI_POINTS: {
        const tbk_points *points = member;
        return tbki_hash(points->items, points->count * sizeof *points->items);
    }
    case TBKI_CHILD:
    case TBKI_LIST:
        return digest_children(tbki_children(field, node));
    default:
        return tbki_hash(member, tbki_plain_size(type));
    }
}

uint64_t tbki_digest(const tbk_node *node, uint64_t left_out)
{
    const tbki_schema *schema = tbki_schema_of(node);
    unsigned variant = tbki_variant(node);
    uint64_t key = 0;
    for (size_t i = 0; i < schema->count; i++) {
        const tbki_field *field = &schema->fields[i];
        if (tbki_field_applies(field, variant) && !(left_out & tbki_bit(i)) &&
            !(field->flags & (TBKI_STORAGE | TBKI_ALIAS))) {
            key = tbki_key_number(key, digest_field(field, node));
        }
    }
    return key;
}

uint64_t tbki_digest_but_for_position(const tbk_object *object)
{
    return tbki_digest(&object->node,
                       TBKI_BIT(OBJECT, tbk_object, x) | TBKI_BIT(OBJECT, tbk_object, y));
}

// ---- Layers

enum {
    BY_ID_AND_NAME, // a merge as text can leave two elements with one id
    BY_ID,
    LAYER_BY_PATH,
    LAYER_BY_NAME,
    LAYER_BY_CONTENT, // from here on, only without ids
    LAYER_BY_SAMPLE,
    LAYER_BY_PATTERN = LAYER_BY_SAMPLE + 6,
    LAYER_BY_PLACE = LAYER_BY_PATTERN + 6,
    LAYER_TWINS
};

// One part of a layer's content, which a version with few changes is likely to pick too.
static uint64_t sample_of(const tbk_layer *layer, uint64_t seed)
{
    parts all = parts_of_cells(layer, seed);
    for (size_t i = 0; i < layer->objects.count; i++) {
        add_part(&all, tbki_digest(&layer->objects.items[i]->node, 0), 0);
    }
    for (size_t i = 0; i < layer->layers.count; i++) {
        add_part(&all, tbki_key_text(0, layer->layers.items[i]->name), 0);
    }
    return all.least;
}

// The same for content that a resize has moved: each cell or object goes by the step to it from the
// one before.
static uint64_t pattern_of(const tbk_layer *layer, uint64_t seed)
{
    parts all = {seed};
    for (size_t i = 0; i < tbk_layer_block_count(layer); i++) {
        tbk_block block = tbk_layer_block(layer, i);
        size_t width = (size_t)block.width, count = tbki_cell_count(block.width, block.height);
        for (size_t cell = 0, last = 0; cell < count; cell++) {
            if (block.cells[cell] && block.cells[last] && last != cell) {
                const size_t step[] = {cell % width - last % width, cell / width - last / width,
                                       block.cells[last]};
                add_part(&all, tbki_hash(step, sizeof step), block.cells[cell]);
            }
            last = block.cells[cell] ? cell : last;
        }
    }
    for (size_t i = 1; i < layer->objects.count; i++) {
        const tbk_object *object = layer->objects.items[i], *last = layer->objects.items[i - 1];
        const double step[] = {round(object->x - last->x), round(object->y - last->y)};
        add_part(&all, tbki_hash(step, sizeof step), tbki_digest_but_for_position(object));
    }
    return all.least;
}

static uint64_t layer_path(const tbki_item *item)
{
    return item->parent ? tbki_key_text(layer_path(item->parent), ((tbk_layer *)item->node)->name)
                        : 0;
}

static uint64_t layer_key(tbki_arena *arena, const tbki_item *item, int pass)
{
    (void)arena;
    const tbk_layer *layer = (const tbk_layer *)item->node;
    switch (pass) {
    case BY_ID_AND_NAME:
        return layer->id ? tbki_key_text(tbki_key_number(layer->kind, layer->id), layer->name) : 0;
    case BY_ID:
        return layer->id ? tbki_key_number(layer->kind, layer->id) : 0;
    case LAYER_BY_PATH:
        return tbki_key_number(layer->kind, layer_path(item));
    case LAYER_BY_NAME:
        return tbki_key_text(layer->kind, layer->name);
    case LAYER_BY_CONTENT:
        return tbki_digest(item->node, TBKI_BIT(LAYER, tbk_layer, name));
    case LAYER_BY_PLACE:
        return tbki_key_number(tbki_key_number(layer->kind, item->index), layer_path(item->parent));
    case LAYER_TWINS:
        return tbki_key_number(tbki_digest(item->node, 0), layer_path(item->parent));
    default:
        return (pass < LAYER_BY_PATTERN ? sample_of : pattern_of)(layer, (uint64_t)pass);
    }
}

// Two ids that differ outweigh any likeness.
static bool lacks_an_id(const tbki_item *a, const tbki_item *b)
{
    return !*tbki_id_of(a->node) || !*tbki_id_of(b->node);
}

static bool accept_layer(tbki_arena *arena, const tbki_item *a, const tbki_item *b, int pass)
{
    (void)arena;
    return pass < LAYER_BY_CONTENT || pass == LAYER_TWINS || lacks_an_id(a, b);
}

const tbki_pairing tbki_layer_pairing = {layer_key, accept_layer, LAYER_TWINS, LAYER_TWINS,
                                         LAYER_TWINS + 1};

// ---- Objects

enum {
    OBJECT_UNCHANGED = BY_ID + 1,
    OBJECT_IN_ANY_LAYER,
    OBJECT_BY_NAME_AND_POSITION,
    OBJECT_BUT_FOR_POSITION,
    OBJECT_BY_NAME,
    OBJECT_BY_POSITION,
    OBJECT_TWINS
};

static uint64_t object_key(tbki_arena *arena, const tbki_item *item, int pass)
{
    (void)arena;
    const tbk_object *object = (const tbk_object *)item->node;
    uint64_t layer = (uintptr_t)item->parent->match;
    const double position[] = {object->x, object->y};
    switch (pass) {
    case BY_ID_AND_NAME:
        return object->id
                   ? tbki_key_text(tbki_key_text(object->id, object->name), object->class_name)
                   : 0;
    case BY_ID:
        return object->id;
    case OBJECT_IN_ANY_LAYER:
        return tbki_digest(item->node, 0);
    case OBJECT_BY_NAME_AND_POSITION:
        return tbki_key_text(layer ^ tbki_hash(position, sizeof position), object->name);
    case OBJECT_BUT_FOR_POSITION:
        return tbki_key_number(layer, tbki_digest_but_for_position(object));
    case OBJECT_BY_NAME:
        return object->name[0] ? tbki_key_text(layer, object->name) : 0;
    case OBJECT_BY_POSITION:
        return tbki_key_number(layer, tbki_hash(position, sizeof position));
    default:
        return tbki_key_number(layer, tbki_digest(item->node, 0));
    }
}

static bool accept_object(tbki_arena *arena, const tbki_item *a, const tbki_item *b, int pass)
{
    (void)arena;
    return pass <= BY_ID || pass == OBJECT_TWINS || lacks_an_id(a, b);
}

const tbki_pairing tbki_object_pairing = {object_key, accept_object, OBJECT_TWINS, OBJECT_TWINS,
                                          OBJECT_TWINS + 1};

// ---- The rest

// Terrains and Wang colours are referred to by their position, and so they keep it.
static uint64_t plain_key(tbki_arena *arena, const tbki_item *item, int pass)
{
    (void)arena;
    switch (pass == 0 ? item->node->kind : TBK_ELEMENT_TERRAIN) {
    case TBK_ELEMENT_PROPERTY:
        return tbki_key_text(0, ((const tbk_property *)item->node)->name);
    case TBK_ELEMENT_WANG_SET:
        return tbki_key_text(0, ((const tbk_wang_set *)item->node)->name);
    case TBK_ELEMENT_TILE:
        return ((const tbk_tile *)item->node)->id + UINT64_C(1);
    case TBK_ELEMENT_WANG_TILE:
        return ((const tbk_wang_tile *)item->node)->tile_id + UINT64_C(1);
    default:
        return item->index + 1;
    }
}

const tbki_pairing *tbki_pairing_for(const tbki_field *list, const tbk_node *owner)
{
    static const tbki_pairing plain = {plain_key, NULL, 1, 0, 1};
    static const tbki_pairing renamable = {plain_key, NULL, 2, 0, 1};
    switch (list->constant) {
    case TBK_ELEMENT_FRAME:
        return NULL;
    case TBK_ELEMENT_PROPERTY:
        return owner->kind == TBK_ELEMENT_PROPERTY && tbki_variant(owner) == TBKI_LIST_VALUE
                   ? NULL
                   : &plain;
    case TBK_ELEMENT_OBJECT:
        return list->type == TBKI_CHILD ? &plain : &tbki_object_pairing;
    case TBK_ELEMENT_WANG_SET:
        return &renamable;
    default:
        return &plain;
    }
}

bool tbki_blank_sheet_tile(const tbk_node *like, tbk_tile *blank)
{
    const tbk_tile *tile = (const tbk_tile *)like;
    if (like->kind != TBK_ELEMENT_TILE || tbk_image_ref_is_set(&tile->image)) {
        return false;
    }
    *blank = *(const tbk_tile *)tbki_schemas[TBK_ELEMENT_TILE].defaults;
    blank->id = tile->id;
    return true;
}
