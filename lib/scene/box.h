// Boxes and transforms.
#ifndef TBKI_SCENE_BOX_H
#define TBKI_SCENE_BOX_H

#include "base/memory.h"

#include <tilebake/grid.h>

// These take any mix of numbers and, unlike fmin and fmax, compile to one instruction.
static inline double tbki_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double tbki_max(double a, double b)
{
    return a > b ? a : b;
}

// These three let any number through safely: NaN counts as `low`.
static inline double tbki_clamp(double value, double low, double high)
{
    return value > low ? (value < high ? value : high) : low;
}

static inline int32_t tbki_floor(double value)
{
    double held = tbki_clamp(value, -INT32_MAX, INT32_MAX);
    return (int32_t)held - ((int32_t)held > held);
}

// Halves go up, as they do in Qt.
static inline int32_t tbki_round(double value)
{
    return tbki_floor(value + 0.5);
}

static inline bool tbki_boxes_meet(tbk_box a, tbk_box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline tbk_box tbki_box_grow(tbk_box box, double x, double y)
{
    return (tbk_box){box.x - x, box.y - y, box.width + 2 * x, box.height + 2 * y};
}

static inline tbk_box tbki_box_moved(tbk_box box, double x, double y)
{
    return (tbk_box){box.x + x, box.y + y, box.width, box.height};
}

static inline tbk_point tbki_box_center(tbk_box box)
{
    return (tbk_point){box.x + box.width / 2, box.y + box.height / 2};
}

// All that `a` covers when it is moved by any point of `b`.
static inline tbk_box tbki_box_sum(tbk_box a, tbk_box b)
{
    return (tbk_box){a.x + b.x, a.y + b.y, a.width + b.width, a.height + b.height};
}

tbk_box tbki_box_union(tbk_box a, tbk_box b);
tbk_box tbki_box_around(const tbk_point *points, size_t count);

// Clockwise from the top left.
void tbki_box_corners(tbk_box box, tbk_point corners[4]);

#define TBKI_IDENTITY ((tbk_transform){.xx = 1, .yy = 1})

void tbki_transform_corners(const tbk_transform *transform, tbk_box box, tbk_point corners[4]);
tbk_transform tbki_transform_then(tbk_transform first, tbk_transform second);
tbk_transform tbki_translation(double x, double y);

// Clockwise, and exact at quarter turns.
tbk_transform tbki_rotation(double degrees, tbk_point pivot);

// Returns false if the transform flattens the plane.
bool tbki_transform_invert(tbk_transform transform, tbk_transform *inverse);

#endif
