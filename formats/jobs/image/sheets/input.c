#include "jobs/image/sheets/input.h"

void tbki_job_warn_of_spare_pixels(const tbki_job *job, const char *path, const tbk_image *image,
                                   const tbk_sheet *sheet)
{
    tbk_rect last = tbk_sheet_tile(sheet, (size_t)sheet->columns * (size_t)sheet->rows - 1);
    int32_t right = image->width - last.x - last.width;
    int32_t bottom = image->height - last.y - last.height;
    int32_t usual = TBKI_MAX(sheet->margin, sheet->spacing);
    if (right > usual || bottom > usual) {
        tbki_warn(&job->options, tbki_in_file(path),
                  "leftover pixels belong to no tile and are ignored, as in Tiled: %d at the right "
                  "and %d at the bottom",
                  right, bottom);
    }
}

tbk_image *tbki_job_load_sheet(tbki_job *job, const char *path, tbk_sheet *sheet)
{
    tbk_image *image = tbk_image_load(path, &job->options, job->error);
    if (image && !tbk_sheet_measure(sheet, image, job->error)) {
        tbki_job_blame(job, path);
        tbk_image_free(image);
        return NULL;
    }
    if (image) {
        tbki_job_warn_of_spare_pixels(job, path, image, sheet);
    }
    return image;
}

tbk_document *tbki_job_load_document(tbki_job *job, const char *path, const tbk_sheet *sheet)
{
    if (sheet && (sheet->tile_width || sheet->margin || sheet->spacing)) {
        tbki_warn(
            &job->options, tbki_in_file(path),
            "a tileset has its own tile size, margin and spacing; the given ones are ignored");
    }
    return tbk_document_load(path, &job->options, job->error);
}
