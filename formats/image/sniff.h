// Telling a picture by its first bytes, also in formats that only Tiled or an engine reads.
#ifndef TBKI_IMAGE_SNIFF_H
#define TBKI_IMAGE_SNIFF_H

#include <tilebake/options.h>

// The usual extension of the picture's format, such as ".png", or null if it is no picture.
const char *tbki_sniff_image(tbk_bytes bytes);

// Whether a name ends as pictures of those formats do.
bool tbki_path_is_image(const char *path);

#endif
