// Objects' shapes as polygons.
#include "scene/scene.h"

#include <math.h>

enum { ARC_STEPS = 8, ROUND_POINTS = 4 * (ARC_STEPS + 1) }; // for each quarter, and in all

static bool is_round(const tbk_object *object)
{
    return object->shape == TBK_SHAPE_ELLIPSE || object->shape == TBK_SHAPE_CAPSULE;
}

// A tile object is its tile's box, whatever shape it states.
static bool has_points(const tbk_object *object)
{
    return (object->shape == TBK_SHAPE_POLYGON || object->shape == TBK_SHAPE_POLYLINE) &&
           object->points.count > 0 && !tbki_object_has_tile(object);
}

tbk_outline tbki_shape_outline(const tbk_object *object, tbk_transform space)
{
    tbk_point position = tbk_transform_point(&space, (tbk_point){object->x, object->y});
    tbk_outline outline = {.object = object,
                           .count = is_round(object) ? ROUND_POINTS : 4,
                           .closed = object->shape != TBK_SHAPE_POLYLINE,
                           .box = {0, 0, object->width, object->height}};
    if (has_points(object)) {
        outline.count = object->points.count;
    } else if (object->shape == TBK_SHAPE_POINT || (object->width == 0 && object->height == 0)) {
        outline.count = 1;
        outline.closed = false;
    }
    // Text stays upright on any grid, and every object turns on the screen.
    tbk_transform placed = object->shape == TBK_SHAPE_TEXT ? TBKI_IDENTITY : space;
    placed.dx = position.x;
    placed.dy = position.y;
    outline.transform = tbki_transform_then(placed, tbki_rotation(object->rotation, position));
    return outline;
}

size_t tbk_quad_shape_count(const tbk_quad *quad)
{
    const tbk_tile *record = quad->tile.record;
    return record && record->collision ? record->collision->objects.count : 0;
}

tbk_outline tbk_quad_shape(const tbk_quad *quad, size_t index)
{
    // Shapes are drawn on the tile itself, whichever frame it shows.
    tbk_quad tile = *quad;
    tile.source = quad->tile.source;
    const tbk_tileset *tileset = quad->tile.ref->tileset;
    tbk_transform space = TBKI_IDENTITY;
    if (tileset->grid.orientation == TBK_ISOMETRIC) {
        space = tbki_object_space(&(tbk_map){.orientation = TBK_ISOMETRIC,
                                             .height = 1,
                                             .tile_width = tileset->grid.width,
                                             .tile_height = tileset->grid.height});
        space.dy += (double)tile.source.height - tileset->grid.height;
    }
    tbk_outline outline =
        tbki_shape_outline(quad->tile.record->collision->objects.items[index], space);
    outline.transform = tbki_transform_then(outline.transform, tbk_quad_transform(&tile));
    return outline;
}

// An ellipse is a box whose rounded corners meet.
static tbk_point round_point(const tbk_outline *outline, size_t index)
{
    tbk_box box = outline->box;
    tbk_point half = {fabs(box.width) / 2, fabs(box.height) / 2}, radius = half;
    if (outline->object->shape == TBK_SHAPE_CAPSULE) {
        radius.x = radius.y = tbki_min(half.x, half.y);
    }
    size_t quarter = index / (ARC_STEPS + 1);
    double angle = (double)(index - quarter) * M_PI_2 / ARC_STEPS;
    double side_x = quarter == 0 || quarter == 3 ? 1 : -1, side_y = quarter < 2 ? 1 : -1;
    return (tbk_point){box.width / 2 + side_x * (half.x - radius.x) + radius.x * cos(angle),
                       box.height / 2 + side_y * (half.y - radius.y) + radius.y * sin(angle)};
}

tbk_point tbk_outline_point(const tbk_outline *outline, size_t index)
{
    const tbk_object *object = outline->object;
    tbk_point point;
    if (outline->count == ROUND_POINTS && is_round(object)) {
        point = round_point(outline, index);
    } else if (has_points(object)) {
        point = object->points.items[index];
    } else {
        tbk_point corners[4];
        tbki_box_corners(outline->box, corners);
        point = corners[index];
    }
    return tbk_transform_point(&outline->transform, point);
}

tbk_box tbk_outline_bounds(const tbk_outline *outline)
{
    tbk_box box = {0};
    for (size_t i = 0; i < outline->count; i++) {
        tbk_point point = tbk_outline_point(outline, i);
        tbk_box here = {point.x, point.y, 0, 0};
        box = i ? tbki_box_union(box, here) : here;
    }
    return box;
}
