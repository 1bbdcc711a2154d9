// Loading what split and extrude work on: a bare picture, or a document.
#ifndef TBKI_JOBS_IMAGE_SHEETS_INPUT_H
#define TBKI_JOBS_IMAGE_SHEETS_INPUT_H

#include "jobs/image/job.h"

#include <tilebake/atlas.h>

// Loads a bare picture and measures it as `sheet`, with a warning about pixels that no tile has.
tbk_image *tbki_job_load_sheet(tbki_job *job, const char *path, tbk_sheet *sheet);

// Loads a map or tileset, with a warning if `sheet`, which may be null, holds needless settings.
tbk_document *tbki_job_load_document(tbki_job *job, const char *path, const tbk_sheet *sheet);

void tbki_job_warn_of_spare_pixels(const tbki_job *job, const char *path, const tbk_image *image,
                                   const tbk_sheet *sheet);

#endif
