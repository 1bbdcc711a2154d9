// Noticing that a job is about to replace somebody's work, which it has not read, by a slip.
// Each of these fails if the file at `path` holds more than the job would put in its place.
#ifndef TBKI_JOBS_IMAGE_SPARE_H
#define TBKI_JOBS_IMAGE_SPARE_H

#include "base/error.h"

// For a map of one tile layer. `advice` ends the message.
bool tbki_spare_richer_map(const char *path, const char *advice, const tbk_options *options,
                           tbk_error *error);

// For a collection of the tiles that were cut from a sheet.
bool tbki_spare_sheet_tileset(const char *path, const tbk_options *options, tbk_error *error);

// For a map as C arrays.
bool tbki_spare_own_header(const char *path, const tbk_options *options, tbk_error *error);

#endif
