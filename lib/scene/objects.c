// Placing, indexing and walking an object layer's objects.
#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>

// The part of a tile object's width and height that lies left of and above its position.
static tbk_point alignment_of(const tbk_scene *scene, const tbk_scene_tile *tile)
{
    const tbk_tileset *tileset = tile->ref ? tile->ref->tileset : NULL;
    tbk_alignment alignment = tileset ? tileset->object_alignment : TBK_ALIGN_UNSPECIFIED;
    if (alignment == TBK_ALIGN_UNSPECIFIED) {
        alignment =
            scene->map->orientation == TBK_ISOMETRIC ? TBK_ALIGN_BOTTOM : TBK_ALIGN_BOTTOM_LEFT;
    }
    div_t place = div((int)alignment - TBK_ALIGN_TOP_LEFT, 3);
    return (tbk_point){place.rem / 2.0, place.quot / 2.0};
}

static double first_nonzero(double own, int32_t tile, int32_t grid)
{
    if (own != 0) {
        return own;
    }
    return tile != 0 ? tile : grid;
}

static void place_tile_object(tbk_quad *quad, const tbk_scene *scene, const tbk_object *object,
                              tbk_point shift, int64_t time)
{
    quad->object = object;
    tbki_quad_show(quad, scene, object->gid, time);
    double width = first_nonzero(object->width, quad->tile.source.width, scene->map->tile_width);
    double height =
        first_nonzero(object->height, quad->tile.source.height, scene->map->tile_height);
    tbk_point pivot = tbk_transform_point(&scene->object_space, (tbk_point){object->x, object->y});
    tbk_point alignment = alignment_of(scene, &quad->tile);
    pivot = (tbk_point){pivot.x + shift.x, pivot.y + shift.y};
    tbki_quad_fit(
        quad, scene,
        (tbk_box){pivot.x - alignment.x * width, pivot.y - alignment.y * height, width, height});

    // A negative size mirrors the tile.
    tbk_box box = quad->box;
    quad->flip_x ^= box.width < 0;
    quad->flip_y ^= box.height < 0;
    quad->box = (tbk_box){box.x + tbki_min(0, box.width), box.y + tbki_min(0, box.height),
                          fabs(box.width), fabs(box.height)};
    if (object->rotation != 0) {
        tbk_transform turn = tbki_rotation(object->rotation, pivot);
        tbk_point centre = tbk_transform_point(&turn, tbki_box_center(box));
        quad->box.x = centre.x - quad->box.width / 2;
        quad->box.y = centre.y - quad->box.height / 2;
        quad->rotation += object->rotation;
    }
}

tbk_outline tbk_object_outline(const tbk_scene *scene, const tbk_object *object, tbk_point shift)
{
    if (!tbki_object_has_tile(object)) {
        return tbki_shape_outline(
            object, tbki_transform_then(scene->object_space, tbki_translation(shift.x, shift.y)));
    }
    tbk_quad quad;
    place_tile_object(&quad, scene, object, shift, 0);
    return (tbk_outline){object, 4, true, quad.box,
                         tbki_rotation(quad.rotation, tbki_box_center(quad.box))};
}

// Holds the object at any time: frames of other sizes stretch its tileset's offset differently.
static tbk_box reach_of(const tbk_scene *scene, const tbk_object *object)
{
    tbk_outline outline = tbk_object_outline(scene, object, (tbk_point){0, 0});
    tbk_box box = tbk_outline_bounds(&outline);
    const tbki_scene_tileset *set = tbki_scene_find_tileset(scene, object->gid);
    double slack = 0;
    if (set && set->animated && !set->sheet) {
        double side = tbki_max(tbki_max(fabs(object->width), fabs(object->height)),
                               tbki_max(set->largest_width, set->largest_height));
        tbk_box offsets = tbki_scene_offset_range(set, side);
        slack = side + offsets.width + offsets.height;
    }
    // The 1 keeps points and straight lines from having no area.
    return tbki_box_grow(box, slack + 1, slack + 1);
}

static int compare_heights(const void *first, const void *second)
{
    const tbki_scene_object *a = first, *b = second;
    if (a->object->y != b->object->y) {
        return a->object->y < b->object->y ? -1 : 1;
    }
    return TBKI_COMPARE(a->place, b->place);
}

bool tbki_scene_index_objects(tbk_scene *scene, tbki_scene_layer *layer)
{
    const tbk_layer *source = layer->base.layer;
    layer->objects = tbki_arena_alloc(&scene->arena, source->objects.count, sizeof *layer->objects);
    if (!layer->objects) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < source->objects.count; i++) {
        if (source->objects.items[i]->visible) {
            layer->objects[count++] = (tbki_scene_object){source->objects.items[i], i};
        }
    }
    if (source->draw_order == TBK_DRAW_TOP_DOWN) {
        qsort(layer->objects, count, sizeof *layer->objects, compare_heights);
    }
    tbk_box *boxes = tbki_alloc(&scene->arena.allocator, count, sizeof *boxes);
    for (size_t i = 0; boxes && i < count; i++) {
        boxes[i] = reach_of(scene, layer->objects[i].object);
    }
    bool ok = boxes && tbki_box_index_build(&layer->index, &scene->arena, boxes, count);
    tbki_free(&scene->arena.allocator, boxes);
    return ok;
}

static bool visit_object(tbki_walk *walk, const tbk_object *object)
{
    if (walk->visit_outline) {
        tbk_outline outline = tbk_object_outline(walk->scene, object, walk->shift);
        return walk->visit_outline(walk->user, &walk->layer->base, &outline);
    }
    if (!tbki_object_has_tile(object)) {
        return true;
    }
    place_tile_object(&walk->quad, walk->scene, object, walk->shift, walk->view->time);
    walk->quad.opacity = walk->layer->base.opacity * object->opacity;
    return tbki_walk_offer(walk);
}

bool tbki_walk_objects(tbki_walk *walk)
{
    tbki_buffer found = {.allocator = walk->scene->arena.allocator};
    bool ok = tbki_box_index_find(&walk->layer->index, walk->area, &found) ||
              tbki_fail_memory(walk->error);
    const size_t *numbers = (const size_t *)found.data;
    for (size_t i = 0; ok && i < found.size / sizeof *numbers; i++) {
        ok = visit_object(walk, walk->layer->objects[numbers[i]].object);
    }
    tbki_buffer_free(&found);
    return ok;
}
