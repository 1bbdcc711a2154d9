// The cache behind `tbk_assets`.
#ifndef TBKI_BASE_ASSETS_H
#define TBKI_BASE_ASSETS_H

#include "base/file.h"

// One kind of cached thing. Its address tells it from the other kinds.
typedef struct tbki_asset_type {
    void *(*load)(const char *path, const tbk_options *options, tbk_error *error);
    void (*free)(void *asset);
    void *(*decode)(tbk_bytes bytes, const tbk_options *options, tbk_error *error); // may be null
} tbki_asset_type;

// The asset at `path` from `options->assets`, loaded on first use. A failure is remembered too.
// Threads load different assets at once, and wait for each other on the same one, so a type's
// `load` must never lead back to that type.
const void *tbki_assets_get(const tbki_asset_type *type, const char *path,
                            const tbk_options *options, tbk_error *error);

// The same for an asset that is embedded in another file, through the type's `decode`.
const void *tbki_assets_get_embedded(const tbki_asset_type *type, tbk_bytes bytes,
                                     const tbk_options *options, tbk_error *error);

// Gives `options` a cache if the caller has shared none. `*own` is then that cache, to be freed.
bool tbki_assets_ensure(tbk_options *options, tbk_assets **own, tbk_error *error);

// Notes a file that a job depends on. `id` is null if it is not on the disk.
bool tbki_assets_note(tbk_assets *assets, const char *path, bool found, const tbki_file_id *id);

// Whether the file was noted, under any name.
bool tbki_assets_hold(tbk_assets *assets, tbki_file_id id);

#endif
