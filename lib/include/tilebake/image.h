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

// Copies of a picture: a rectangle that lies inside it, with its palette, and all of it as RGBA.
tbk_image *tbk_image_crop(const tbk_image *image, tbk_rect part, const tbk_options *options,
                          tbk_error *error);
tbk_image *tbk_image_to_rgba(const tbk_image *image, const tbk_options *options, tbk_error *error);

// Replaces pixels of `target`, from x, y on, with a rectangle of `source`, and blends nothing.
// `flips` holds a gid's TBK_FLIP_ flags; the diagonal one swaps the rectangle's sides. Whatever
// lies outside either picture is left out. An indexed target takes the indices of its source, which
// must be indexed too. Within one picture, the two rectangles must not overlap.
void tbk_image_blit(tbk_image *target, int32_t x, int32_t y, const tbk_image *source, tbk_rect part,
                    uint32_t flips);

// Makes the opaque pixels or palette entries of the key's colour transparent black, if it is set.
void tbk_image_apply_key(tbk_image *image, tbk_color key);

// Reads PNG, JPEG, BMP or GIF, by content, with the stored values unchanged.
tbk_image *tbk_image_load(const char *path, const tbk_options *options, tbk_error *error);
tbk_image *tbk_image_load_memory(const void *bytes, size_t size, const char *path,
                                 const tbk_options *options, tbk_error *error);

// The picture of a tileset, tile or image layer of `document`, from its file or its embedded bytes,
// before the colour key. It is loaded once, and belongs to `options->assets`, which must be set.
// An error names both the picture and the document.
const tbk_image *tbk_image_from_ref(const tbk_image_ref *ref, const tbk_document *document,
                                    const tbk_options *options, tbk_error *error);

// Writes a PNG. An indexed picture keeps its palette and indices, and any other gets a palette if
// its colours fit one.
bool tbk_image_write(const tbk_image *image, tbk_sink sink, const tbk_options *options,
                     tbk_error *error);
bool tbk_image_save(const tbk_image *image, const char *path, const tbk_options *options,
                    tbk_error *error);
bool tbk_outputs_add_image(tbk_outputs *outputs, const char *name, const tbk_image *image,
                           const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
