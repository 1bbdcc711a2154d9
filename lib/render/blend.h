// Laying rows of premultiplied pixels over rows with straight alpha, as Qt does in Tiled's
// pictures.
#ifndef TBKI_RENDER_BLEND_H
#define TBKI_RENDER_BLEND_H

#include <tilebake/image.h>
#include <tilebake/map.h>

enum { TBKI_SPAN = 256 }; // the most pixels that are blended at once

typedef struct tbki_blender {
    union pixman_image *source_image, *target_image; // of the two arrays, once they are needed
    float source[TBKI_SPAN][4], target[TBKI_SPAN][4];
} tbki_blender;

void tbki_premultiply(tbk_rgba *pixels, size_t count);
void tbki_tint(tbk_rgba *tinted, const tbk_rgba *pixels, size_t count, tbk_color tint);

// `opacity` runs to 255.
void tbki_blend_normal(tbk_rgba *restrict target, const tbk_rgba *restrict source, size_t count,
                       uint8_t opacity);

// Any other mode. Returns false if memory ran out.
bool tbki_blend(tbki_blender *blender, tbk_blend_mode mode, tbk_rgba *target,
                const tbk_rgba *source, size_t count, uint8_t opacity);
void tbki_blender_free(tbki_blender *blender);

#endif
