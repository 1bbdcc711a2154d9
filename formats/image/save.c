#include "image/save.h"

#include "base/output.h"
#include "image/colors.h"
#include "image/png_write.h"

static const void *rows_in_memory(void *user, int32_t y, int32_t count, void *room,
                                  tbk_error *error)
{
    (void)count, (void)room, (void)error;
    const tbk_image *image = user;
    size_t at = (size_t)y * (size_t)image->width;
    return image->pixels ? (const void *)(image->pixels + at) : image->indices + at;
}

bool tbk_image_write(const tbk_image *image, tbk_sink sink, const tbk_options *options,
                     tbk_error *error)
{
    tbki_banded_picture picture = {.width = image->width,
                                   .height = image->height,
                                   .rows = rows_in_memory,
                                   .user = (void *)image};
    tbk_palette palette;
    if (image->indices) {
        palette = tbki_palette_in_use(image);
        picture.palette = &palette;
    }
    return tbki_png_write(&picture, sink, options, error);
}

typedef struct saving {
    const tbk_image *image;
    const tbk_options *options;
} saving;

static bool produce(void *user, const char *path, tbk_sink sink, tbk_error *error)
{
    (void)path;
    const saving *job = user;
    return tbk_image_write(job->image, sink, job->options, error);
}

bool tbk_image_save(const tbk_image *image, const char *path, const tbk_options *options,
                    tbk_error *error)
{
    return tbk_output_file(path, produce, &(saving){image, options}, options, error);
}

bool tbki_image_save_derived(const tbk_image *image, const char *path, const tbk_options *options,
                             tbk_error *error)
{
    return tbki_output_derived_file(path, produce, &(saving){image, options}, options, error);
}

bool tbk_outputs_add_image(tbk_outputs *outputs, const char *name, const tbk_image *image,
                           const tbk_options *options, tbk_error *error)
{
    return tbk_outputs_add(outputs, name, produce, &(saving){image, options}, error);
}
