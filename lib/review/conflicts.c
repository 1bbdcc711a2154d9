// Collects a merge's conflicts, and marks them in the result so that Tiled shows them.
#include "map/document.h"
#include "review/merge.h"

typedef struct conflict {
    const char *place;
    const tbki_item *layer; // in place of `place`, for cells, which may yet move
    tbk_region region;
    const char *what;
} conflict;

static const tbk_color alarm_color = {255, 0, 64, 255, true};

static tbk_layer *create_layer(tbki_merger *merger, tbk_layer_kind kind, const char *name)
{
    tbk_layer *layer = tbk_element_create(merger->document, TBK_ELEMENT_LAYER);
    if (layer) {
        layer->kind = kind;
        layer->name = name;
        layer->id = merger->next_layer_id++;
        layer->color = kind == TBK_LAYER_OBJECTS ? alarm_color : layer->color;
        merger->document->map->next_layer_id = merger->next_layer_id;
    }
    return layer;
}

static bool ensure_marks(tbki_merger *merger)
{
    if (!merger->marks) {
        merger->marks = create_layer(merger, TBK_LAYER_GROUP, TBK_CONFLICT_MARK);
    }
    return merger->marks != NULL;
}

tbk_layer *tbki_add_mark_layer(tbki_merger *merger, tbk_layer_kind kind, const char *name)
{
    tbk_layer *layer = ensure_marks(merger) ? create_layer(merger, kind, name) : NULL;
    return layer && tbk_list_append(merger->document, &merger->marks->layers, layer) ? layer : NULL;
}

void tbki_add_conflict(tbki_merger *merger, const tbki_item *item, const char *what)
{
    conflict found = {tbki_place_words(merger->arena, item), .what = what};
    tbki_buffer_append(&merger->conflicts, &found, sizeof found);
}

void tbki_add_cell_conflict(tbki_merger *merger, const tbki_item *layer, tbk_region region,
                            const char *what)
{
    ensure_marks(merger); // for the outline, which is added last
    tbki_buffer_append(&merger->conflicts, &(conflict){NULL, layer, region, what},
                       sizeof(conflict));
}

size_t tbki_conflict_count(const tbki_merger *merger)
{
    return merger->conflicts.size / sizeof(conflict);
}

const char *tbki_three_ways(tbki_arena *arena, const char *base, const char *ours,
                            const char *theirs)
{
    return tbki_words(arena, "ours %s, theirs %s%s%s", ours, theirs, base ? ", was " : "",
                      tbki_or_empty(base));
}

// A note is a property that is added without a search, as there can be many.
static void add_note(tbki_merger *merger, tbk_properties *properties, size_t index,
                     const char *text)
{
    tbk_property *note = tbk_element_create(merger->document, TBK_ELEMENT_PROPERTY);
    if (note) {
        note->name =
            tbki_words(merger->arena, TBK_CONFLICT_MARK " %zu", merger->old_notes + index + 1);
        note->string = text;
        tbk_list_append(merger->document, properties, note);
    }
}

static bool add_object(tbki_merger *merger, tbk_layer **layer, const char *layer_name,
                       tbk_object *object)
{
    *layer = *layer ? *layer : tbki_add_mark_layer(merger, TBK_LAYER_OBJECTS, layer_name);
    if (!*layer || !object) {
        return false;
    }
    object->id = merger->next_object_id++;
    merger->document->map->next_object_id = merger->next_object_id;
    return tbk_list_append(merger->document, &(*layer)->objects, object);
}

void tbki_mark_object(tbki_merger *merger, const tbk_object *theirs, size_t first_conflict)
{
    tbk_object *copy = tbk_element_copy(merger->document, &theirs->node, merger->document);
    const conflict *found = (const conflict *)merger->conflicts.data;
    if (add_object(merger, &merger->marked_objects, "objects (theirs)", copy)) {
        for (size_t i = first_conflict; i < tbki_conflict_count(merger); i++) {
            add_note(merger, &copy->properties, i,
                     tbki_words(merger->arena, "%s: %s", found[i].place, found[i].what));
        }
    }
}

// A rectangle of cells in the coordinates of objects.
static tbk_box box_of(const tbk_map *map, tbk_rect cells)
{
    if (map->orientation == TBK_STAGGERED || map->orientation == TBK_HEXAGONAL) {
        return tbk_cells_to_pixels(map, cells);
    }
    double across = map->orientation == TBK_ISOMETRIC ? map->tile_height : map->tile_width;
    double down = map->tile_height;
    return (tbk_box){cells.x * across, cells.y * down, cells.width * across, cells.height * down};
}

static void outline(tbki_merger *merger, tbk_layer **outlines, const tbk_conflict *done,
                    size_t index)
{
    tbk_object *object = tbk_element_create(merger->document, TBK_ELEMENT_OBJECT);
    if (add_object(merger, outlines, "cells", object)) {
        tbk_box box = box_of(merger->document->map, done->region.bounds);
        object->name = done->place;
        object->x = box.x;
        object->y = box.y;
        object->width = box.width;
        object->height = box.height;
        add_note(merger, &object->properties, index, done->text);
    }
}

static tbk_region moved(tbk_region region, tbk_cell shift)
{
    for (size_t i = 0; i < region.run_count; i++) {
        ((tbk_rect *)region.runs)[i].x += shift.x;
        ((tbk_rect *)region.runs)[i].y += shift.y;
    }
    region.bounds.x += shift.x;
    region.bounds.y += shift.y;
    return region;
}

void tbki_finish_conflicts(tbki_merger *merger, tbk_cell shift, tbk_merge *merge)
{
    size_t count = tbki_conflict_count(merger);
    tbk_conflict *list = tbki_arena_alloc(merger->arena, count, sizeof *list);
    tbk_layer *outlines = NULL;
    for (size_t i = 0; list && i < count; i++) {
        const conflict *found = (const conflict *)merger->conflicts.data + i;
        tbk_conflict *done = &list[i];
        done->place = found->place;
        if (found->layer) {
            done->region = moved(found->region, shift);
            done->place = tbki_region_words(merger->arena, found->layer, done->region.bounds);
        }
        done->text = tbki_words(merger->arena, "%s: %s", done->place, found->what);
        add_note(merger, tbki_note_holder(merger->document), i, done->text);
        if (found->layer) {
            outline(merger, &outlines, done, i);
        }
    }
    merge->conflicts = list;
    merge->conflict_count = count;
}
