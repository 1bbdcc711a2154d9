// Pictures in memory, and their files. Part of the tilebake-image library.
#ifndef TILEBAKE_IMAGE_H
#define TILEBAKE_IMAGE_H

#include <tilebake/element.h>
#include <tilebake/output.h>

#ifdef __cplusplus
extern "C" {
#endif

// Alpha is straight, not premultiplied.
typedef struct tbk_rgba {
    uint8_t r, g, b, a;
} tbk_rgba;

typedef struct tbk_palette {
    tbk_rgba colors[256];
    uint32_t count;
} tbk_palette;

// Exactly one of `pixels` and `indices` is set. Rows run from the top, without padding.
typedef struct tbk_image {
    int32_t width, height;
    tbk_rgba *pixels;
    uint8_t *indices;
    tbk_palette palette; // for `indices`
} tbk_image;

// A transparent picture or, given a palette, an indexed one filled with index 0.
tbk_image *tbk_image_create(int32_t width, int32_t height, const tbk_palette *palette,
                            const tbk_options *options, tbk_error *error);
void tbk_image_free(tbk_image *image);

tbk_rgba tbk_image_pixel(const tbk_image *image, int32_t x, int32_t y);

// Reads PNG, JPEG, BMP or GIF, by content, with the stored values unchanged.
tbk_image *tbk_image_load(const char *path, const tbk_options *options, tbk_error *error);
tbk_image *tbk_image_load_memory(const void *bytes, size_t size, const char *path,
                                 const tbk_options *options, tbk_error *error);

// Writes a PNG. An indexed picture keeps its palette and indices.
bool tbk_image_save(const tbk_image *image, const char *path, const tbk_options *options,
                    tbk_error *error);
bool tbk_outputs_add_image(tbk_outputs *outputs, const char *name, const tbk_image *image,
                           const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
