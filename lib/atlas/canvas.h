// Putting sprites on a new picture, and telling which of them look the same.
#ifndef TBKI_ATLAS_CANVAS_H
#define TBKI_ATLAS_CANVAS_H

#include "base/table.h"

#include <tilebake/atlas.h>

bool tbki_check_border(int32_t border, tbk_error *error);

// A picture that can hold the sprites' colours. With `gaps` it starts transparent; without, the
// caller covers all of it.
tbk_image *tbki_canvas_create(int64_t width, int64_t height, const tbk_sprite *sprites,
                              size_t count, bool gaps, const tbk_options *options,
                              tbk_error *error);

// Copies a sprite to its frame, and draws its border.
void tbki_canvas_put(tbk_image *canvas, const tbk_sprite *sprite, int32_t border);

// Both of the above, for sprites whose frames and borders do not overlap.
tbk_image *tbki_canvas_compose(int64_t width, int64_t height, const tbk_sprite *sprites,
                               size_t count, int32_t border, const tbk_options *options,
                               tbk_error *error);

bool tbki_area_is_empty(const tbk_image *image, tbk_rect area);

// Fills `key` with bytes that are equal for areas that look the same once `flips`, which are a
// gid's, are applied to this one.
bool tbki_area_key(tbki_buffer *key, const tbk_image *image, tbk_rect area, uint32_t flips);

#endif
