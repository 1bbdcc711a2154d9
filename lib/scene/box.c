#include "scene/box.h"

#include <math.h>
#include <stdlib.h>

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

typedef struct located {
    uint32_t x, y;
    size_t number;
} located;

// Along the Z-order curve: the axis that differs in the higher bit decides.
static int compare_locations(const void *first, const void *second)
{
    const located *a = first, *b = second;
    uint32_t across = a->x ^ b->x, down = a->y ^ b->y;
    if (down < across && down < (down ^ across)) {
        return a->x < b->x ? -1 : 1;
    }
    return TBKI_COMPARE(a->y, b->y);
}

// Keeps the sums in the tree exact enough, however far off a box claims to lie.
static tbk_box tame(tbk_box box)
{
    const double far = 0x1p50;
    return (tbk_box){tbki_clamp(box.x, -far, far), tbki_clamp(box.y, -far, far),
                     tbki_clamp(box.width, 0, 2 * far), tbki_clamp(box.height, 0, 2 * far)};
}

bool tbki_box_index_build(tbki_box_index *index, tbki_arena *arena, const tbk_box *boxes,
                          size_t count)
{
    if (count == 0) {
        return true;
    }
    located *order = tbki_alloc(&arena->allocator, count, sizeof *order);
    index->nodes = tbki_arena_alloc(arena, 2 * count, sizeof *index->nodes);
    index->numbers = tbki_arena_alloc(arena, count, sizeof *index->numbers);
    bool ok = order && index->nodes && index->numbers;
    if (ok) {
        for (size_t i = 0; i < count; i++) {
            order[i] =
                (located){(uint32_t)tbki_floor(boxes[i].x), (uint32_t)tbki_floor(boxes[i].y), i};
        }
        qsort(order, count, sizeof *order, compare_locations);
        for (size_t i = 0; i < count; i++) {
            index->numbers[i] = order[i].number;
            index->nodes[count + i] = tame(boxes[order[i].number]);
        }
        for (size_t node = count - 1; node > 0; node--) {
            index->nodes[node] = tbki_box_union(index->nodes[2 * node], index->nodes[2 * node + 1]);
        }
        index->count = count;
    }
    tbki_free(&arena->allocator, order);
    return ok;
}

static void search(const tbki_box_index *index, size_t node, const tbk_box *area,
                   tbki_buffer *numbers)
{
    if (!tbki_boxes_meet(index->nodes[node], *area)) {
        return;
    }
    if (node >= index->count) {
        tbki_buffer_append(numbers, &index->numbers[node - index->count], sizeof(size_t));
    } else {
        search(index, 2 * node, area, numbers);
        search(index, 2 * node + 1, area, numbers);
    }
}

static int compare_numbers(const void *first, const void *second)
{
    const size_t *a = first, *b = second;
    return TBKI_COMPARE(*a, *b);
}

bool tbki_box_index_find(const tbki_box_index *index, tbk_box area, tbki_buffer *numbers)
{
    if (index->count > 0) {
        search(index, 1, &area, numbers);
    }
    if (numbers->size > 0) {
        qsort(numbers->data, numbers->size / sizeof(size_t), sizeof(size_t), compare_numbers);
    }
    return !numbers->failed;
}
