// Outlines and names, which keep their size at any scale.
#include "render/canvas.h"

#include <math.h>

static const tbk_rgba shadow = {0, 0, 0, 255};

typedef struct pen {
    tbki_canvas *canvas;
    int32_t x, y;
    tbk_rgba color;
} pen;

static void fill_stroke(void *user, tbk_rect rect)
{
    const pen *self = user;
    if (rect.x + rect.width <= TBKI_LONGEST_LABEL) {
        tbki_canvas_fill(self->canvas,
                         (tbk_rect){self->x + rect.x, self->y + rect.y, rect.width, rect.height},
                         self->color);
    }
}

void tbki_canvas_label(tbki_canvas *canvas, int32_t x, int32_t y, const char *text, tbk_rgba color)
{
    if (x < canvas->width && y < canvas->bottom && y >= canvas->top - TBK_LABEL_HEIGHT) {
        tbk_label(text, fill_stroke, &(pen){canvas, x + 1, y + 1, shadow});
        tbk_label(text, fill_stroke, &(pen){canvas, x, y, color});
    }
}

// Gives each row the run of pixels that the line crosses in it.
static void draw_line(tbki_canvas *canvas, tbk_point a, tbk_point b, tbk_rgba color)
{
    double top = tbki_min(a.y, b.y), bottom = tbki_max(a.y, b.y);
    double slope = top < bottom ? (b.x - a.x) / (b.y - a.y) : 0;
    int32_t last = tbki_floor(tbki_min(bottom, canvas->bottom - 1));
    for (int32_t y = tbki_floor(tbki_max(top, canvas->top)); y <= last; y++) {
        double enter = top < bottom ? a.x + (tbki_max(top, y - 0.5) - a.y) * slope : a.x;
        double leave = top < bottom ? a.x + (tbki_min(bottom, y + 0.5) - a.y) * slope : b.x;
        double from = tbki_min(enter, leave), to = tbki_max(enter, leave);
        if (to - from <= 1 && top < bottom) {
            from = to = round(a.x + (y - a.y) * slope);
        }
        int32_t left = tbki_floor(tbki_clamp(ceil(from), -1, canvas->width));
        int32_t right = tbki_floor(tbki_clamp(to, -1, canvas->width));
        tbki_canvas_fill(canvas, (tbk_rect){left, y, right - left + 1, 1}, color);
    }
}

static tbk_point pixel_of(const tbk_outline *outline, size_t index, int shift)
{
    tbk_point point = tbk_outline_point(outline, index % outline->count);
    return (tbk_point){round(point.x) + shift, round(point.y) + shift};
}

static void trace(tbki_canvas *canvas, const tbk_outline *outline, int shift, tbk_rgba color)
{
    tbk_point from = pixel_of(outline, 0, shift);
    if (outline->count == 1) {
        draw_line(canvas, (tbk_point){from.x - 3, from.y}, (tbk_point){from.x + 3, from.y}, color);
        draw_line(canvas, (tbk_point){from.x, from.y - 3}, (tbk_point){from.x, from.y + 3}, color);
    }
    for (size_t i = 1; i < outline->count + outline->closed; i++) {
        tbk_point to = pixel_of(outline, i, shift);
        draw_line(canvas, from, to, color);
        from = to;
    }
}

void tbki_canvas_outline(tbki_canvas *canvas, const tbk_outline *outline, tbk_rgba color)
{
    tbk_outline placed = *outline;
    placed.transform = tbki_transform_then(outline->transform, canvas->from_map);
    trace(canvas, &placed, 1, shadow);
    trace(canvas, &placed, 0, color);
    const tbk_object *object = outline->object;
    tbk_box box = tbk_outline_bounds(&placed);
    int32_t x = tbki_round(box.x), y = tbki_round(tbki_max(box.y, -2 * TBK_LABEL_HEIGHT));
    // A name that would lie above the picture goes inside its shape.
    int32_t above = y - TBK_LABEL_HEIGHT - (outline->count == 1 ? 3 : 0);
    bool textual = object->shape == TBK_SHAPE_TEXT && !object->name[0];
    tbki_canvas_label(canvas, x, above < 0 && y >= 0 ? y + 2 : above,
                      textual ? object->text.content : object->name, color);
}
