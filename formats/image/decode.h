// The decoders behind tbk_image_load_memory.
#ifndef TBKI_IMAGE_DECODE_H
#define TBKI_IMAGE_DECODE_H

#include "base/error.h"

#include <tilebake/image.h>

typedef struct tbki_decoding {
    tbk_bytes unread;
    size_t size; // of the whole file
    const char *path;
    const struct tbki_image_format *format;
    const tbk_options *options;
    tbk_error *error;
    tbk_image *image;   // the result, which the caller frees after a failure
    bool out_of_memory; // which is then the cause of any failure
    bool stops_at_size; // decoding then returns false, but with no error once `width` is set
    int32_t width, height;
} tbki_decoding;

// Decodes `unread` in the format that it starts with.
bool tbki_decode(tbki_decoding *job);

bool tbki_decode_png(tbki_decoding *job);
bool tbki_decode_jpeg(tbki_decoding *job);
bool tbki_decode_gif(tbki_decoding *job);
bool tbki_decode_bmp(tbki_decoding *job);

// Makes `job->image`, unless the size passes the limit or is more than the file can hold.
// `pixels_per_byte` is more than its compression can reach.
bool tbki_decoding_start(tbki_decoding *job, int64_t width, int64_t height, size_t pixels_per_byte,
                         const tbk_palette *palette);

// Copies up to `size` unread bytes, and returns their number.
size_t tbki_decoding_read(tbki_decoding *job, void *bytes, size_t size);

bool tbki_decoding_fail(tbki_decoding *job, const char *cause);

#define TBKI_CUT_SHORT "the file ends too soon"

#endif
