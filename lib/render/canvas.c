// Which pixels a quad covers, and what it shows at each, by the rules of Qt's raster engine. A quad
// is sampled from its own rectangle alone.
#include "render/canvas.h"

#include <math.h>
#include <stddef.h>

typedef struct brush {
    tbki_canvas *canvas;
    const tbk_quad *quad;
    const tbk_rgba *art; // the source's top left pixel
    ptrdiff_t stride;
    int32_t width, height;
    tbk_transform to_source;
    uint8_t opacity;
    bool tinted, smooth;
} brush;

static void lay(const brush *self, tbk_rgba *target, const tbk_rgba *pixels, int32_t count)
{
    if (self->quad->blend_mode == TBK_BLEND_NORMAL) {
        tbki_blend_normal(target, pixels, (size_t)count, self->opacity);
    } else if (!tbki_blend(&self->canvas->blender, self->quad->blend_mode, target, pixels,
                           (size_t)count, self->opacity)) {
        self->canvas->failed = true;
    }
}

static tbk_rgba *target_at(const tbki_canvas *canvas, int32_t x, int32_t y)
{
    return canvas->pixels + (ptrdiff_t)(y - canvas->top) * canvas->width + x;
}

static int32_t held(int64_t value, int32_t low, int32_t high)
{
    return (int32_t)(value < low ? low : value > high ? high : value);
}

static tbk_rgba texel(const brush *self, int64_t u, int64_t v)
{
    return self->art[held(v, 0, self->height - 1) * self->stride + held(u, 0, self->width - 1)];
}

// `u` and `v` have 16 bits of fraction.
static tbk_rgba sample(const brush *self, int64_t u, int64_t v)
{
    if (!self->smooth) {
        tbk_rgba pixel = texel(self, u >> 16, v >> 16);
        if (self->tinted) {
            tbki_tint(&pixel, &pixel, 1, self->quad->tint);
        }
        return pixel;
    }
    u -= 0x8000;
    v -= 0x8000;
    tbk_rgba near[] = {texel(self, u >> 16, v >> 16), texel(self, (u >> 16) + 1, v >> 16),
                       texel(self, u >> 16, (v >> 16) + 1),
                       texel(self, (u >> 16) + 1, (v >> 16) + 1)};
    if (self->tinted) {
        tbki_tint(near, near, 4, self->quad->tint);
    }
    uint32_t right = (uint32_t)((u & 0xFFFF) + 8) >> 4, low = (uint32_t)((v & 0xFFFF) + 8) >> 4;
    uint32_t weights[] = {(4096 - right) * (4096 - low), right * (4096 - low), (4096 - right) * low,
                          right * low};
    uint32_t r = 1 << 23, g = r, b = r, a = r;
    for (size_t i = 0; i < 4; i++) {
        r += near[i].r * weights[i];
        g += near[i].g * weights[i];
        b += near[i].b * weights[i];
        a += near[i].a * weights[i];
    }
    return (tbk_rgba){(uint8_t)(r >> 24), (uint8_t)(g >> 24), (uint8_t)(b >> 24),
                      (uint8_t)(a >> 24)};
}

static int64_t fixed(double value)
{
    return (int64_t)(tbki_clamp(value, -0x1p32, 0x1p32) * 65536);
}

static void draw_sampled_row(const brush *self, int32_t y, double from, double to)
{
    int32_t end = held(tbki_round(to), 0, self->canvas->width);
    int64_t step_u = fixed(self->to_source.xx), step_v = fixed(self->to_source.yx);
    tbk_rgba span[TBKI_SPAN];
    for (int32_t x = held(tbki_round(from), 0, end), count; x < end; x += count) {
        count = held(end - x, 0, TBKI_SPAN);
        tbk_point at = tbk_transform_point(&self->to_source, (tbk_point){x + 0.5, y + 0.5});
        // As in Qt, a point on the border of two pixels falls in the first.
        int64_t u = fixed(at.x) - 1, v = fixed(at.y) - 1;
        for (int32_t i = 0; i < count; i++) {
            span[i] = sample(self, u + i * step_u, v + i * step_v);
        }
        lay(self, target_at(self->canvas, x, y), span, count);
    }
}

// Covers the pixels whose centres lie inside a convex polygon. Qt keeps corners in 64ths of a
// pixel.
static void draw_sampled(const brush *self, const tbk_transform *transform,
                         const tbk_point *polygon, size_t count)
{
    tbk_point corners[6];
    for (size_t i = 0; i < count; i++) {
        tbk_point corner = tbk_transform_point(transform, polygon[i]);
        corners[i] =
            (tbk_point){floor(corner.x * 64 + 1e-6) / 64, floor(corner.y * 64 + 1e-6) / 64};
    }
    tbk_box box = tbki_box_around(corners, count);
    int32_t end = held(tbki_round(box.y + box.height), self->canvas->top, self->canvas->bottom);
    for (int32_t y = held(tbki_round(box.y), self->canvas->top, end); y < end; y++) {
        double from = INFINITY, to = -INFINITY, centre = y + 0.5;
        for (size_t i = 0; i < count; i++) {
            tbk_point a = corners[i], b = corners[(i + 1) % count];
            if ((a.y < centre) != (b.y < centre)) {
                double x = a.x + (centre - a.y) * (b.x - a.x) / (b.y - a.y);
                from = tbki_min(from, x);
                to = tbki_max(to, x);
            }
        }
        draw_sampled_row(self, y, from, to);
    }
}

// Whether each pixel of the source becomes one of the picture. Qt rounds the place of a tile that
// is only moved, and interpolates one that is also flipped.
static bool keeps_pixels(const tbk_transform *t)
{
    bool upright = fabs(t->xx) == 1 && fabs(t->yy) == 1 && t->xy == 0 && t->yx == 0;
    bool turned = fabs(t->xy) == 1 && fabs(t->yx) == 1 && t->xx == 0 && t->yy == 0;
    bool only_moves = upright && t->xx == 1 && t->yy == 1;
    return only_moves ||
           ((upright || turned) && t->dx == tbki_floor(t->dx) && t->dy == tbki_floor(t->dy));
}

static void draw_copied(const brush *self, const tbk_transform *t)
{
    const tbki_canvas *canvas = self->canvas;
    int64_t width = (int64_t)(t->xx * self->width + t->xy * self->height);
    int64_t height = (int64_t)(t->yx * self->width + t->yy * self->height);
    int64_t origin_x = tbki_round(t->dx), origin_y = tbki_round(t->dy);
    int32_t left = held(origin_x + TBKI_MIN(width, 0), 0, canvas->width);
    int32_t right = held(origin_x + TBKI_MAX(width, 0), 0, canvas->width);
    int32_t top = held(origin_y + TBKI_MIN(height, 0), canvas->top, canvas->bottom);
    int32_t bottom = held(origin_y + TBKI_MAX(height, 0), canvas->top, canvas->bottom);
    // Steps through the art for one pixel to the right and one down.
    ptrdiff_t across = (ptrdiff_t)t->xx + (ptrdiff_t)t->xy * self->stride;
    ptrdiff_t down = (ptrdiff_t)t->yx + (ptrdiff_t)t->yy * self->stride;
    tbk_rgba span[TBKI_SPAN];
    for (int32_t x = left, count; x < right; x += count) {
        count = held(right - x, 0, TBKI_SPAN);
        ptrdiff_t start =
            (x - origin_x + (width < 0)) * across + (top - origin_y + (height < 0)) * down;
        for (int32_t y = top; y < bottom; y++, start += down) {
            const tbk_rgba *pixels = self->art + start;
            if (across != 1) {
                for (int32_t i = 0; i < count; i++) {
                    span[i] = pixels[i * across];
                }
                pixels = span;
            }
            if (self->tinted) {
                tbki_tint(span, pixels, (size_t)count, self->quad->tint);
                pixels = span;
            }
            lay(self, target_at(canvas, x, y), pixels, count);
        }
    }
}

static brush start_brush(tbki_canvas *canvas, const tbk_quad *quad)
{
    tbk_color tint = quad->tint;
    return (brush){.canvas = canvas,
                   .quad = quad,
                   .opacity =
                       (uint8_t)(255 * tbki_floor(tbki_clamp(quad->opacity, 0, 1) * 256) >> 8),
                   .tinted = tint.set && (tint.r & tint.g & tint.b & tint.a) != 255,
                   .smooth = canvas->smooth};
}

void tbki_canvas_draw(tbki_canvas *canvas, const tbk_quad *quad, const tbk_image *art)
{
    // A source may claim more than the art has.
    tbk_rect source = quad->source;
    int32_t left = held(source.x, 0, art->width), top = held(source.y, 0, art->height);
    brush self = start_brush(canvas, quad);
    self.stride = art->width;
    self.width = held((int64_t)source.x + source.width, 0, art->width) - left;
    self.height = held((int64_t)source.y + source.height, 0, art->height) - top;
    if (self.width <= 0 || self.height <= 0 || self.opacity == 0) {
        return;
    }
    self.art = art->pixels + top * self.stride + left;
    tbk_transform transform = tbki_transform_then(tbk_quad_transform(quad), canvas->from_map);
    tbk_point origin = tbk_transform_point(
        &transform, (tbk_point){(double)left - source.x, (double)top - source.y});
    transform.dx = origin.x;
    transform.dy = origin.y;
    if (keeps_pixels(&transform)) {
        draw_copied(&self, &transform);
    } else if (tbki_transform_invert(transform, &self.to_source)) {
        tbk_point corners[4];
        tbki_box_corners((tbk_box){0, 0, self.width, self.height}, corners);
        draw_sampled(&self, &transform, corners, 4);
    }
}

void tbki_canvas_fill_polygon(tbki_canvas *canvas, const tbk_quad *style, const tbk_point *corners,
                              size_t count, tbk_rgba color)
{
    brush self = start_brush(canvas, style);
    self.art = &color;
    self.width = self.height = 1;
    self.smooth = false;
    draw_sampled(&self, &canvas->from_map, corners, count);
}

void tbki_canvas_fill(tbki_canvas *canvas, tbk_rect rect, tbk_rgba color)
{
    int32_t left = held(rect.x, 0, canvas->width),
            right = held((int64_t)rect.x + rect.width, 0, canvas->width);
    int32_t bottom = held((int64_t)rect.y + rect.height, canvas->top, canvas->bottom);
    for (int32_t y = held(rect.y, canvas->top, bottom); y < bottom; y++) {
        tbk_rgba *row = target_at(canvas, 0, y);
        for (int32_t x = left; x < right; x++) {
            row[x] = color;
        }
    }
}
