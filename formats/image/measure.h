// The sizes of pictures, which `options->assets` keeps without their pixels.
#ifndef TBKI_IMAGE_MEASURE_H
#define TBKI_IMAGE_MEASURE_H

#include "review/sheet.h"

// Decodes the whole picture, and so fails for a damaged one.
tbki_measure_fn tbki_measure_image;

// Goes by its header, and takes no memory for pixels.
tbki_measure_fn tbki_measure_image_header;

#endif
