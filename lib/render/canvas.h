// Drawing on a band of a picture. Positions are those of the whole picture, so that cutting it into
// bands cannot change a pixel.
#ifndef TBKI_RENDER_CANVAS_H
#define TBKI_RENDER_CANVAS_H

#include "render/blend.h"
#include "scene/box.h"

#include <tilebake/render.h>

typedef struct tbki_canvas {
    tbk_rgba *pixels;
    int32_t width, top, bottom;
    tbk_transform from_map;
    bool smooth;
    bool failed; // memory ran out
    tbki_blender blender;
} tbki_canvas;

// Draws a quad with its `source` taken from premultiplied RGBA art.
void tbki_canvas_draw(tbki_canvas *canvas, const tbk_quad *quad, const tbk_image *art);

// Draws a convex polygon of up to six corners in one opaque colour, with a quad's opacity, tint and
// blend mode.
void tbki_canvas_fill_polygon(tbki_canvas *canvas, const tbk_quad *style, const tbk_point *corners,
                              size_t count, tbk_rgba color);

// These take the picture's pixels, and replace what is there.
void tbki_canvas_fill(tbki_canvas *canvas, tbk_rect rect, tbk_rgba color);
void tbki_canvas_label(tbki_canvas *canvas, int32_t x, int32_t y, const char *text, tbk_rgba color);

// A line of one pixel with a shadow, and the object's name above it.
void tbki_canvas_outline(tbki_canvas *canvas, const tbk_outline *outline, tbk_rgba color);

enum { TBKI_LONGEST_LABEL = 400 }; // pixels; names are cut off there

#endif
