#ifndef TBKI_IMAGE_LOAD_H
#define TBKI_IMAGE_LOAD_H

#include <tilebake/image.h>

// As tbk_image_from_ref, but a new picture that the caller may change and must free.
tbk_image *tbki_image_load_ref(const tbk_image_ref *ref, const tbk_document *document,
                               const tbk_options *options, tbk_error *error);

#endif
