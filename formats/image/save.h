// What the project alone does to save pictures.
#ifndef TBKI_IMAGE_SAVE_H
#define TBKI_IMAGE_SAVE_H

#include <tilebake/image.h>

// As tbk_image_save, for a drawing of the inputs, which never replaces one of them.
bool tbki_image_save_derived(const tbk_image *image, const char *path, const tbk_options *options,
                             tbk_error *error);

#endif
