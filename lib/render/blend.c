#include "render/blend.h"

#include "image/colors.h"

#include <pixman.h>

static uint8_t times(unsigned a, unsigned b)
{
    unsigned product = a * b;
    return (uint8_t)((product + (product >> 8) + 128) >> 8);
}

static tbk_rgba faded(tbk_rgba color, uint8_t alpha)
{
    return (tbk_rgba){times(color.r, alpha), times(color.g, alpha), times(color.b, alpha),
                      times(color.a, alpha)};
}

void tbki_premultiply(tbk_rgba *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pixels[i] = faded((tbk_rgba){pixels[i].r, pixels[i].g, pixels[i].b, 255}, pixels[i].a);
    }
}

// Tiled multiplies the tint onto the art as if over white, so translucent pixels grow lighter.
void tbki_tint(tbk_rgba *tinted, const tbk_rgba *pixels, size_t count, tbk_color tint)
{
    for (size_t i = 0; i < count; i++) {
        tbk_rgba pixel = pixels[i];
        unsigned clear = 255U - pixel.a;
        tbk_rgba opaque = {times(pixel.r + clear, tint.r), times(pixel.g + clear, tint.g),
                           times(pixel.b + clear, tint.b), 255};
        tinted[i] = faded(faded(opaque, pixel.a), tint.a);
    }
}

static uint8_t nearest(float value)
{
    return (uint8_t)(int32_t)(value + 0.5F);
}

// Has no branches, so that the compiler can work on many pixels at once. Inlined, its set-up would
// slow down the rows that do not need it.
__attribute__((noinline)) static void blend_translucent(tbk_rgba *restrict target,
                                                        const tbk_rgba *restrict source,
                                                        size_t count, uint8_t opacity)
{
    float strength = (float)opacity / 255;
    for (size_t i = 0; i < count; i++) {
        tbk_rgba over = source[i], under = target[i];
        float covered = (float)over.a * strength,
              left = (float)under.a * (1 - covered * (1.0F / 255));
        float share = 1 / (covered + left + 1e-9F), new_part = 255 * strength * share,
              old_part = left * share;
        target[i] = (tbk_rgba){nearest((float)over.r * new_part + (float)under.r * old_part),
                               nearest((float)over.g * new_part + (float)under.g * old_part),
                               nearest((float)over.b * new_part + (float)under.b * old_part),
                               nearest(covered + left)};
    }
}

// Copies the opaque pixels, and returns whether all others are clear.
static bool copy_opaque(tbk_rgba *restrict target, const tbk_rgba *restrict source, size_t count)
{
    uint32_t alpha = tbki_rgba_bits((tbk_rgba){.a = 255}), others = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t over = tbki_rgba_bits(source[i]), mask = (over & alpha) == alpha ? UINT32_MAX : 0;
        uint32_t result = (over & mask) | (tbki_rgba_bits(target[i]) & ~mask);
        memcpy(&target[i], &result, sizeof result);
        others |= over & ~mask;
    }
    return others == 0;
}

void tbki_blend_normal(tbk_rgba *restrict target, const tbk_rgba *restrict source, size_t count,
                       uint8_t opacity)
{
    if (opacity < 255 || !copy_opaque(target, source, count)) {
        blend_translucent(target, source, count, opacity);
    }
}

static void to_floats(float out[4], tbk_rgba color, float scale)
{
    out[0] = (float)color.r * scale / 255;
    out[1] = (float)color.g * scale / 255;
    out[2] = (float)color.b * scale / 255;
    out[3] = (float)color.a / 255;
}

static tbk_rgba from_floats(const float color[4])
{
    uint8_t channels[3];
    for (size_t i = 0; i < 3; i++) {
        channels[i] = color[i] < color[3] ? nearest(color[i] / color[3] * 255) : 255;
    }
    uint8_t alpha = nearest(color[3] * 255);
    return alpha ? (tbk_rgba){channels[0], channels[1], channels[2], alpha} : (tbk_rgba){0};
}

static bool wrap(pixman_image_t **image, float pixels[TBKI_SPAN][4])
{
    if (!*image) {
        *image = pixman_image_create_bits(PIXMAN_rgba_float, TBKI_SPAN, 1, (void *)pixels,
                                          TBKI_SPAN * sizeof *pixels);
    }
    return *image != NULL;
}

bool tbki_blend(tbki_blender *blender, tbk_blend_mode mode, tbk_rgba *target,
                const tbk_rgba *source, size_t count, uint8_t opacity)
{
    static const pixman_op_t operators[] = {
        [TBK_BLEND_NORMAL] = PIXMAN_OP_OVER,
        [TBK_BLEND_ADD] = PIXMAN_OP_ADD,
        [TBK_BLEND_MULTIPLY] = PIXMAN_OP_MULTIPLY,
        [TBK_BLEND_SCREEN] = PIXMAN_OP_SCREEN,
        [TBK_BLEND_OVERLAY] = PIXMAN_OP_OVERLAY,
        [TBK_BLEND_DARKEN] = PIXMAN_OP_DARKEN,
        [TBK_BLEND_LIGHTEN] = PIXMAN_OP_LIGHTEN,
        [TBK_BLEND_COLOR_DODGE] = PIXMAN_OP_COLOR_DODGE,
        [TBK_BLEND_COLOR_BURN] = PIXMAN_OP_COLOR_BURN,
        [TBK_BLEND_HARD_LIGHT] = PIXMAN_OP_HARD_LIGHT,
        [TBK_BLEND_SOFT_LIGHT] = PIXMAN_OP_SOFT_LIGHT,
        [TBK_BLEND_DIFFERENCE] = PIXMAN_OP_DIFFERENCE,
        [TBK_BLEND_EXCLUSION] = PIXMAN_OP_EXCLUSION,
    };
    if (!wrap(&blender->source_image, blender->source) ||
        !wrap(&blender->target_image, blender->target)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        to_floats(blender->source[i], source[i], 1);
        to_floats(blender->target[i], target[i], (float)target[i].a / 255);
    }
    pixman_image_composite32(operators[mode], blender->source_image, NULL, blender->target_image, 0,
                             0, 0, 0, 0, 0, (int32_t)count, 1);
    // Opacity fades the result, not the source, which matters where adding saturates.
    for (size_t i = 0; i < count; i++) {
        float mixed[4];
        to_floats(mixed, target[i], (float)target[i].a / 255);
        for (size_t k = 0; k < 4; k++) {
            mixed[k] += (blender->target[i][k] - mixed[k]) * (float)opacity / 255;
        }
        target[i] = from_floats(mixed);
    }
    return true;
}

void tbki_blender_free(tbki_blender *blender)
{
    if (blender->source_image) {
        pixman_image_unref(blender->source_image);
    }
    if (blender->target_image) {
        pixman_image_unref(blender->target_image);
    }
}
