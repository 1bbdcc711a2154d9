#ifndef TBKI_IMAGE_LOAD_H
#define TBKI_IMAGE_LOAD_H

#include "base/assets.h"

#include <tilebake/image.h>

// What `type` makes of a picture's file or embedded bytes. With `shared`, it belongs to the assets.
const void *tbki_image_fetch(const tbki_asset_type *type, const tbk_image_ref *ref,
                             const tbk_document *document, bool shared, const tbk_options *options,
                             tbk_error *error);

// As tbk_image_from_ref, but a new picture that the caller may change and must free.
tbk_image *tbki_image_load_ref(const tbk_image_ref *ref, const tbk_document *document,
                               const tbk_options *options, tbk_error *error);

#endif
