#include "image/colors.h"

#include "base/error.h"

#include <stdlib.h>

tbk_palette tbki_palette_in_use(const tbk_image *image)
{
    uint8_t highest = 0;
    for (size_t i = 0, area = tbki_image_area(image); i < area; i++) {
        highest = TBKI_MAX(highest, image->indices[i]);
    }
    tbk_palette palette = image->palette;
    while (palette.count <= highest) {
        palette.colors[palette.count++] = (tbk_rgba){.a = 255};
    }
    return palette;
}

// The slot that holds a colour, or the free one where it belongs.
static size_t find_slot(const tbki_color_set *set, uint32_t color)
{
    size_t at = (color * 0x9E3779B1U) >> (32 - TBKI_COLOR_SLOT_BITS);
    while (set->slots[at].color != color && set->slots[at].number != 0) {
        at = (at + 1) % TBKI_COUNT(set->slots);
    }
    return at;
}

static bool add_color(tbki_color_set *set, tbk_rgba color)
{
    struct tbki_color_slot *slot = &set->slots[find_slot(set, tbki_rgba_bits(color))];
    if (slot->number == 0) {
        if (set->palette.count == TBKI_COUNT(set->palette.colors)) {
            return false;
        }
        set->palette.colors[set->palette.count++] = color;
        *slot = (struct tbki_color_slot){tbki_rgba_bits(color), set->palette.count};
    }
    return true;
}

static bool all_opaque(const tbk_rgba *pixels, size_t count)
{
    uint32_t alpha = tbki_rgba_bits((tbk_rgba){.a = 255}), common = alpha;
    for (size_t i = 0; i < count; i++) {
        common &= tbki_rgba_bits(pixels[i]);
    }
    return common == alpha;
}

void tbki_color_set_add(tbki_color_set *set, const tbk_rgba *pixels, size_t count)
{
    set->translucent = set->translucent || !all_opaque(pixels, count);
    bool fits = !set->overflowed;
    for (size_t i = 0; i < count && fits; i++) {
        fits = add_color(set, pixels[i]);
    }
    set->overflowed = !fits;
}

void tbki_color_set_merge(tbki_color_set *set, const tbki_color_set *other)
{
    set->overflowed |= other->overflowed;
    set->translucent |= other->translucent;
    tbki_color_set_add(set, other->palette.colors, other->palette.count);
}

static int compare_colors(const void *first, const void *second)
{
    const tbk_rgba *a = first, *b = second;
    return a->a != b->a ? a->a - b->a : memcmp(a, b, sizeof *a);
}

void tbki_color_set_sort(tbki_color_set *set)
{
    qsort(set->palette.colors, set->palette.count, sizeof(tbk_rgba), compare_colors);
    for (uint32_t i = 0; i < set->palette.count; i++) {
        set->slots[find_slot(set, tbki_rgba_bits(set->palette.colors[i]))].number = i + 1;
    }
}

void tbki_color_set_index(const tbki_color_set *set, const tbk_rgba *pixels, size_t count,
                          uint8_t *indices)
{
    for (size_t i = 0; i < count; i++) {
        indices[i] = (uint8_t)(set->slots[find_slot(set, tbki_rgba_bits(pixels[i]))].number - 1);
    }
}
