// Finding the tilesets and tiles that can stand for each other.
#include "atlas/canvas.h"
#include "atlas/packing.h"

#include <string.h>

// What things that are the same have in common. The comparison itself settles the rest.
typedef struct fingerprint {
    bool (*same)(const void *a, const void *b);
    uint64_t parts[4];
    uint64_t attempt;
} fingerprint;

// The first item that is the same as this one, which may be itself. Null if memory ran out.
static void *intern(tbki_packing *packing, void *item, fingerprint key)
{
    for (;; key.attempt++) {
        tbki_entry *entry = tbki_table_put(&packing->interned, &key, sizeof key);
        if (!entry) {
            return NULL;
        }
        if (!entry->pointer) {
            return entry->pointer = item;
        }
        if (key.same(entry->pointer, item)) {
            return entry->pointer;
        }
    }
}

static uint64_t hash_text(const char *text)
{
    return tbki_hash(text, strlen(text));
}

// Hashes are summed, as properties may stand in any order.
static uint64_t hash_properties(const tbk_properties *properties)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < properties->count; i++) {
        const tbk_property *property = properties->items[i];
        uint64_t parts[] = {hash_text(property->name), 0};
        switch (property->type) {
        case TBK_PROPERTY_STRING:
        case TBK_PROPERTY_FILE:
            parts[1] = hash_text(property->string);
            break;
        case TBK_PROPERTY_CLASS:
        case TBK_PROPERTY_LIST:
            parts[1] = hash_properties(&property->members);
            break;
        case TBK_PROPERTY_COLOR:
            parts[1] = tbki_hash(&property->color, sizeof property->color);
            break;
        case TBK_PROPERTY_BOOL:
            parts[1] = property->boolean;
            break;
        default:
            parts[1] = (uint64_t)property->integer; // or the bits of a float
        }
        sum += tbki_hash(parts, sizeof parts);
    }
    return sum;
}

static uint64_t hash_record(const tbk_tile *tile)
{
    uint64_t sum = tile ? hash_properties(&tile->properties) : 0;
    for (size_t i = 0; tile && tile->collision && i < tile->collision->objects.count; i++) {
        const tbk_object *shape = tile->collision->objects.items[i];
        double box[] = {shape->x, shape->y, shape->width, shape->height};
        sum += tbki_hash(box, sizeof box) + hash_text(shape->name) +
               hash_properties(&shape->properties) +
               tbki_hash(shape->points.items, shape->points.count * sizeof(tbk_point));
    }
    return sum + hash_text(tile ? tile->class_name : "");
}

static bool same_properties(tbk_properties a, tbk_properties b)
{
    tbk_property holder = {.node.kind = TBK_ELEMENT_PROPERTY,
                           .name = "",
                           .custom_type = "",
                           .type = TBK_PROPERTY_CLASS};
    tbk_property other = holder;
    holder.members = a;
    other.members = b;
    return tbk_element_equal(&holder.node, &other.node);
}

static bool same_tileset(const void *first, const void *second)
{
    const tbki_source *a = first, *b = second;
    return tbk_element_equal(&a->moved->node, &b->moved->node);
}

tbki_source *tbki_fold_source(tbki_packing *packing, tbki_source *source)
{
    const tbk_tileset *tileset = source->moved;
    uint64_t records = 0;
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        const tbk_tile *tile = tileset->tiles.items[i];
        records += (hash_record(tile) + hash_text(tile->image.source)) * (2ULL * tile->id + 1);
    }
    return intern(packing, source,
                  (fingerprint){same_tileset,
                                {hash_text(tileset->name), hash_text(tileset->image.source),
                                 hash_properties(&tileset->properties), records}});
}

// Compares what a tileset says about all of its tiles at once.
static bool same_family(const void *first, const void *second)
{
    const tbk_tileset *a = ((const tbki_source *)first)->moved;
    const tbk_tileset *b = ((const tbki_source *)second)->moved;
    bool same_grid = a->grid.orientation == b->grid.orientation &&
                     (a->grid.orientation == TBK_ORTHOGONAL ||
                      (a->grid.width == b->grid.width && a->grid.height == b->grid.height));
    return same_grid && a->object_alignment == b->object_alignment &&
           a->render_size == b->render_size && a->fill_mode == b->fill_mode &&
           strcmp(a->class_name, b->class_name) == 0 &&
           same_properties(a->properties, b->properties);
}

tbki_source *tbki_fold_family(tbki_packing *packing, tbki_source *source)
{
    const tbk_tileset *tileset = source->moved;
    return intern(packing, source,
                  (fingerprint){same_family,
                                {(uint64_t)tileset->offset_x, (uint64_t)tileset->offset_y,
                                 hash_properties(&tileset->properties)}});
}

// The ids of collision shapes only tell how they were edited.
static bool same_collision(const tbk_layer *a, const tbk_layer *b)
{
    static const tbk_layer none = {0};
    a = a ? a : &none;
    b = b ? b : &none;
    bool same = a->objects.count == b->objects.count;
    for (size_t i = 0; same && i < a->objects.count; i++) {
        tbk_object shape = *a->objects.items[i];
        shape.id = b->objects.items[i]->id;
        same = tbk_element_equal(&shape.node, &b->objects.items[i]->node);
    }
    return same && same_properties(a->properties, b->properties);
}

static bool same_record(const void *first, const void *second)
{
    static const tbk_tile plain = {.class_name = ""};
    const tbk_tile *a = ((const tbki_piece *)first)->record;
    const tbk_tile *b = ((const tbki_piece *)second)->record;
    a = a ? a : &plain;
    b = b ? b : &plain;
    return strcmp(a->class_name, b->class_name) == 0 &&
           same_properties(a->properties, b->properties) &&
           same_collision(a->collision, b->collision);
}

static int32_t duration(const tbki_piece *piece, size_t frame)
{
    return piece->record->animation.items[frame]->duration;
}

static bool same_animation(const void *first, const void *second)
{
    const tbki_piece *a = first, *b = second;
    bool same = true;
    for (size_t i = 0; same && i < tbki_frame_count(a); i++) {
        same = a->frames[i]->alike == b->frames[i]->alike && duration(a, i) == duration(b, i);
    }
    return same;
}

static bool folds(const tbki_piece *piece)
{
    return piece->sprite.image && !piece->source->keeps_ids;
}

static tbki_piece *first_alike(tbki_packing *packing, tbki_piece *piece, tbki_table *looks,
                               tbki_buffer *key)
{
    const tbki_entry *look = tbki_area_key(key, piece->sprite.image, piece->sprite.area, 0)
                                 ? tbki_table_put(looks, key->data, key->size)
                                 : NULL;
    fingerprint print = {
        same_record, {(uintptr_t)look, piece->source->family->index, hash_record(piece->record)}};
    return look ? intern(packing, piece, print) : NULL;
}

static tbki_piece *first_same(tbki_packing *packing, tbki_piece *piece)
{
    uint64_t frames = 0;
    for (size_t i = 0; i < tbki_frame_count(piece); i++) {
        uint64_t parts[] = {frames, (uintptr_t)piece->frames[i]->alike,
                            (uint64_t)duration(piece, i)};
        frames = tbki_hash(parts, sizeof parts);
    }
    return intern(
        packing, piece,
        (fingerprint){same_animation, {(uintptr_t)piece->alike, tbki_frame_count(piece), frames}});
}

// Two rounds, as a frame shows its tile's own pixels, whatever animation that tile has.
bool tbki_packing_fold(tbki_packing *packing, tbk_error *error)
{
    tbki_piece **pieces = TBKI_ITEMS(tbki_piece, packing->pieces);
    tbki_arena scratch = tbki_arena_start(packing->options);
    tbki_table looks = {.arena = &scratch};
    tbki_buffer key = tbki_buffer_start(packing->options);
    bool ok = true;
    for (size_t i = 0; ok && i < TBKI_ITEM_COUNT(packing->pieces); i++) {
        tbki_piece *piece = pieces[i];
        ok = (piece->alike = folds(piece) ? first_alike(packing, piece, &looks, &key) : piece);
    }
    tbki_buffer_free(&key);
    tbki_arena_free(&scratch);
    for (size_t i = 0; ok && i < TBKI_ITEM_COUNT(packing->pieces); i++) {
        ok = (pieces[i]->kept = first_same(packing, pieces[i]));
    }
    return ok || tbki_fail_memory(error);
}
