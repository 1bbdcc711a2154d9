#include "base/macros.h"
#include "image/colors.h"

#include <stddef.h>
#include <tilebake/map.h>

// One axis of a blit: `count` pixels go to `to` and on, from `from` in steps of 1 or -1.
typedef struct run {
    ptrdiff_t to, from, step, count;
} run;

static run clip(int64_t to, int64_t target_size, int64_t from, int64_t count, int64_t source_size,
                bool reversed)
{
    int64_t before = -from, after = from + count - source_size;
    int64_t head = TBKI_MAX(0, TBKI_MAX(-to, reversed ? after : before));
    int64_t tail = TBKI_MAX(0, TBKI_MAX(to + count - target_size, reversed ? before : after));
    return (run){.to = to + head,
                 .from = reversed ? from + count - 1 - head : from + head,
                 .step = reversed ? -1 : 1,
                 .count = count - head - tail};
}

static void copy_row(tbk_image *target, ptrdiff_t to, const tbk_image *source, ptrdiff_t from,
                     ptrdiff_t step, ptrdiff_t count)
{
    if (target->indices) {
        uint8_t *indices = target->indices + to;
        for (ptrdiff_t i = 0; i < count; i++) {
            indices[i] = source->indices[from + i * step];
        }
        return;
    }
    tbk_rgba *pixels = target->pixels + to;
    if (source->indices) {
        for (ptrdiff_t i = 0; i < count; i++) {
            pixels[i] = source->palette.colors[source->indices[from + i * step]];
        }
    } else if (step == 1) {
        memcpy(pixels, source->pixels + from, (size_t)count * sizeof *pixels);
    } else {
        for (ptrdiff_t i = 0; i < count; i++) {
            pixels[i] = source->pixels[from + i * step];
        }
    }
}

void tbk_image_blit(tbk_image *target, int32_t x, int32_t y, const tbk_image *source, tbk_rect part,
                    uint32_t flips)
{
    struct {
        int32_t start, count, size;
        ptrdiff_t stride;
    } axes[2] = {{part.x, part.width, source->width, 1},
                 {part.y, part.height, source->height, source->width}};
    bool swapped = flips & TBK_FLIP_DIAGONAL;
    int u = swapped, v = !swapped; // the source's axes that run across and down the target
    run across = clip(x, target->width, axes[u].start, axes[u].count, axes[u].size,
                      flips & TBK_FLIP_HORIZONTAL);
    run down = clip(y, target->height, axes[v].start, axes[v].count, axes[v].size,
                    flips & TBK_FLIP_VERTICAL);
    if (across.count <= 0 || (target->indices && !source->indices)) {
        return;
    }
    for (ptrdiff_t row = 0; row < down.count; row++) {
        ptrdiff_t from =
            across.from * axes[u].stride + (down.from + row * down.step) * axes[v].stride;
        copy_row(target, (down.to + row) * target->width + across.to, source, from,
                 across.step * axes[u].stride, across.count);
    }
}
