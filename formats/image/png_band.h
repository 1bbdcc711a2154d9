// Filters and deflates a band of a PNG's rows, so that bands can be joined into one zlib stream.
#ifndef TBKI_IMAGE_PNG_BAND_H
#define TBKI_IMAGE_PNG_BAND_H

#include "base/memory.h"

// Start one zeroed but for its buffers and `quick`. It serves one band after another.
typedef struct tbki_png_band {
    bool quick;
    tbki_buffer rows; // each after a byte for its filter, which is 0
    tbki_buffer filtered, deflated;
    uint32_t checksum; // the Adler-32 of what was deflated
} tbki_png_band;

// `stride` counts the filter's byte. Returns false if memory ran out.
bool tbki_png_band_deflate(tbki_png_band *band, size_t stride, size_t pixel_size, bool last);
void tbki_png_band_free(tbki_png_band *band);

#endif
