#include "scene/box_index.h"

#include <stdlib.h>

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
