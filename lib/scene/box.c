#include "scene/box.h"

#include <math.h>

tbk_box tbki_box_union(tbk_box a, tbk_box b)
{
    double x = tbki_min(a.x, b.x), y = tbki_min(a.y, b.y);
    return (tbk_box){x, y, tbki_max(a.x + a.width, b.x + b.width) - x,
                     tbki_max(a.y + a.height, b.y + b.height) - y};
}

tbk_box tbki_box_around(const tbk_point *points, size_t count)
{
    tbk_box box = {points[0].x, points[0].y, 0, 0};
    for (size_t i = 1; i < count; i++) {
        box = tbki_box_union(box, (tbk_box){points[i].x, points[i].y, 0, 0});
    }
    return box;
}

void tbki_box_corners(tbk_box box, tbk_point corners[4])
{
    corners[0] = (tbk_point){box.x, box.y};
    corners[1] = (tbk_point){box.x + box.width, box.y};
    corners[2] = (tbk_point){box.x + box.width, box.y + box.height};
    corners[3] = (tbk_point){box.x, box.y + box.height};
}

void tbki_transform_corners(const tbk_transform *transform, tbk_box box, tbk_point corners[4])
{
    tbki_box_corners(box, corners);
    for (size_t i = 0; i < 4; i++) {
        corners[i] = tbk_transform_point(transform, corners[i]);
    }
}

tbk_transform tbki_transform_then(tbk_transform first, tbk_transform second)
{
    tbk_point origin = tbk_transform_point(&second, (tbk_point){first.dx, first.dy});
    return (tbk_transform){.xx = second.xx * first.xx + second.xy * first.yx,
                           .xy = second.xx * first.xy + second.xy * first.yy,
                           .yx = second.yx * first.xx + second.yy * first.yx,
                           .yy = second.yx * first.xy + second.yy * first.yy,
                           .dx = origin.x,
                           .dy = origin.y};
}

tbk_transform tbki_translation(double x, double y)
{
    return (tbk_transform){.xx = 1, .yy = 1, .dx = x, .dy = y};
}

tbk_transform tbki_rotation(double degrees, tbk_point pivot)
{
    static const double quarter_sines[] = {0, 1, 0, -1, 0};
    double quarters = degrees / 90, sine, cosine;
    int32_t whole = tbki_floor(quarters);
    if (whole == quarters) {
        sine = quarter_sines[whole & 3];
        cosine = quarter_sines[(whole & 3) + 1];
    } else {
        sine = sin(quarters * M_PI_2);
        cosine = cos(quarters * M_PI_2);
    }
    return (tbk_transform){cosine, -sine,  pivot.x - cosine * pivot.x + sine * pivot.y,
                           sine,   cosine, pivot.y - sine * pivot.x - cosine * pivot.y};
}

bool tbki_transform_invert(tbk_transform transform, tbk_transform *inverse)
{
    double determinant = transform.xx * transform.yy - transform.xy * transform.yx;
    if (!isnormal(determinant)) {
        return false;
    }
    tbk_transform linear = {transform.yy / determinant,  -transform.xy / determinant, 0,
                            -transform.yx / determinant, transform.xx / determinant,  0};
    *inverse = tbki_transform_then(tbki_translation(-transform.dx, -transform.dy), linear);
    return true;
}
