// libpng's classic interface, since the simplified one applies gamma.
#include "base/memory.h"
#include "base/options.h"
#include "image/colors.h"
#include "image/decode.h"

#include <png.h>

enum { PIXELS_PER_BYTE = 8 * 1032 };

static void on_error(png_structp png, png_const_charp message)
{
    tbki_decoding_fail(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

// libpng has no code for running out of memory, and carries on after some failures.
static png_voidp on_allocate(png_structp png, png_alloc_size_t size)
{
    tbki_decoding *job = png_get_mem_ptr(png);
    void *block = tbki_resize(tbki_allocator(job->options), NULL, size, 1);
    job->out_of_memory |= !block;
    return block;
}

static void on_free(png_structp png, png_voidp block)
{
    const tbki_decoding *job = png_get_mem_ptr(png);
    tbki_free(tbki_allocator(job->options), block);
}

static void on_read(png_structp png, png_bytep bytes, size_t size)
{
    if (tbki_decoding_read(png_get_io_ptr(png), bytes, size) < size) {
        png_error(png, TBKI_CUT_SHORT);
    }
}

static tbk_palette read_palette(png_structp png, png_infop info)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colors, &count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    tbk_palette palette = {.count = (uint32_t)count};
    for (int i = 0; i < count; i++) {
        // A true-colour picture may suggest a palette, and its one key then comes without alphas.
        uint8_t alpha = alphas && i < alpha_count ? alphas[i] : 255;
        palette.colors[i] = (tbk_rgba){colors[i].red, colors[i].green, colors[i].blue, alpha};
    }
    return palette;
}

static bool read_image(tbki_decoding *job, png_structp png, png_infop info)
{
    png_set_read_fn(png, job, on_read);
    png_set_user_limits(png, INT32_MAX, INT32_MAX);
    // Some writers declare a smaller window than they use. Tiled reads their files, too.
    png_set_option(png, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);
    // Passes over every chunk that says nothing of the stored pixels.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);

    bool indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    tbk_palette palette = read_palette(png, info);
    if (!tbki_decoding_start(job, png_get_image_width(png, info), png_get_image_height(png, info),
                             PIXELS_PER_BYTE, indexed ? &palette : NULL)) {
        return false;
    }
    if (indexed) {
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    tbk_image *image = job->image;
    uint8_t *rows = indexed ? image->indices : (uint8_t *)image->pixels;
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < (size_t)image->height; y++) {
            png_read_row(png, rows + y * png_get_rowbytes(png, info), NULL);
        }
    }
    if (indexed) {
        image->palette = tbki_palette_in_use(image);
    }
    return true;
}

static bool try_reading(tbki_decoding *job, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_image(job, png, info);
}

bool tbki_decode_png(tbki_decoding *job)
{
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, job, on_error, on_warning,
                                               job, on_allocate, on_free);
    png_infop info = png_create_info_struct(png);
    bool ok = info ? try_reading(job, png, info) : tbki_fail_memory(job->error);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
