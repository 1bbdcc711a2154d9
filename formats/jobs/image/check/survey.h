// The files that checking and repairing a project start from.
#ifndef TBKI_JOBS_IMAGE_CHECK_SURVEY_H
#define TBKI_JOBS_IMAGE_CHECK_SURVEY_H

#include "jobs/image/finder.h"

// Starts a finder in the arena, with the maps, tilesets and templates that the paths lead to.
bool tbki_survey_files(tbki_finder *finder, tbki_arena *arena, const char *const *paths,
                       size_t count, const tbk_options *options, tbk_error *error);

#endif
