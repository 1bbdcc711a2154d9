// Pixels as numbers, and the search for a palette.
#ifndef TBKI_IMAGE_COLORS_H
#define TBKI_IMAGE_COLORS_H

#include <string.h>
#include <tilebake/image.h>

// For comparing and hashing: the order of the channels depends on the processor.
static inline uint32_t tbki_rgba_bits(tbk_rgba color)
{
    uint32_t packed;
    memcpy(&packed, &color, sizeof packed);
    return packed;
}

static inline size_t tbki_image_area(const tbk_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

// Fails unless a picture of that size may be held in memory. `path` is to blame, and may be null.
bool tbki_image_size_allowed(int64_t width, int64_t height, const char *path,
                             const tbk_options *options, tbk_error *error);

// Pictures that are held together may have this many times the pixels of one.
enum { TBKI_MOST_FULL_PICTURES = 4 };

// Adds a picture's `area` to the sum of those that are held together, and fails past their limit.
bool tbki_count_pixels(double *sum, size_t area, const char *path, const tbk_options *options,
                       tbk_error *error);

// An indexed picture's palette, with black added for indices that lie past its end.
tbk_palette tbki_palette_in_use(const tbk_image *image);

enum { TBKI_LONGEST_SIDE = 1000000 }; // of a PNG that libpng reads by default

enum { TBKI_COLOR_SLOT_BITS = 12 };

// The colours that some pixels have, while they fit a palette. Start one zeroed.
typedef struct tbki_color_set {
    tbk_palette palette;
    bool overflowed;
    bool translucent; // a pixel was not opaque
    struct tbki_color_slot {
        uint32_t color;
        uint32_t number; // its place in the palette, from 1; 0 in a free slot
    } slots[1 << TBKI_COLOR_SLOT_BITS];
} tbki_color_set;

void tbki_color_set_add(tbki_color_set *set, const tbk_rgba *pixels, size_t count);
void tbki_color_set_merge(tbki_color_set *set, const tbki_color_set *other);

// Puts the palette in an order that the colours alone decide, with the opaque ones last.
void tbki_color_set_sort(tbki_color_set *set);

// The places in the palette of pixels that were all added.
void tbki_color_set_index(const tbki_color_set *set, const tbk_rgba *pixels, size_t count,
                          uint8_t *indices);

#endif
