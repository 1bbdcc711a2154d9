// What checking and repairing a project both need to know of its files.
#ifndef TBKI_JOBS_IMAGE_CHECK_SURVEY_H
#define TBKI_JOBS_IMAGE_CHECK_SURVEY_H

#include "jobs/image/finder.h"
#include "review/sheet.h"

// Starts a finder in the arena, with the maps, tilesets and templates that the paths lead to.
bool tbki_survey_files(tbki_finder *finder, tbki_arena *arena, const char *const *paths,
                       size_t count, const tbk_options *options, tbk_error *error);

// Decodes the whole image once, and keeps only its size in `options->assets`.
tbki_measure_fn tbki_measure_image;

#endif
