#include "image/colors.h"
#include "image/decode.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

enum { MOST_SCANS = 500 }; // each is a pass over the whole picture, and real files have about ten
enum { PIXELS_PER_BYTE = 1 << 16 };

typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    tbki_decoding *job;
    bool tells_of_missing_data, ended;
} decoder;

static _Noreturn void give_up(j_common_ptr jpeg, const char *cause)
{
    decoder *self = (decoder *)jpeg;
    tbki_decoding_fail(self->job, cause);
    longjmp(self->escape, 1);
}

static void on_error(j_common_ptr jpeg)
{
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    ((decoder *)jpeg)->job->out_of_memory = jpeg->err->msg_code == JERR_OUT_OF_MEMORY;
    give_up(jpeg, message);
}

static bool is_harmless(int warning)
{
    return warning == JWRN_EXTRANEOUS_DATA || warning == JWRN_JFIF_MAJOR ||
           warning == JWRN_ADOBE_XFORM || warning == JWRN_NOT_SEQUENTIAL ||
           warning == JWRN_BOGUS_PROGRESSION;
}

// libjpeg only warns when it has to make pixels up. It reads ahead, so it also meets the end of a
// file that lacks nothing but its last marker.
static void on_message(j_common_ptr jpeg, int level)
{
    decoder *self = (decoder *)jpeg;
    int code = jpeg->err->msg_code;
    self->ended |= code == JWRN_JPEG_EOF;
    if (level >= 0 || is_harmless(code) || (code == JWRN_JPEG_EOF && self->tells_of_missing_data)) {
        return;
    }
    if (self->ended) {
        give_up(jpeg, TBKI_CUT_SHORT);
    }
    on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    if (((j_decompress_ptr)jpeg)->input_scan_number > MOST_SCANS) {
        give_up(jpeg, "it has too many scans");
    }
}

// Files store the inks inverted, so that each is the light that it lets through.
static void convert_cmyk(tbk_image *image)
{
    for (size_t i = 0; i < tbki_image_area(image); i++) {
        tbk_rgba ink = image->pixels[i];
        image->pixels[i] =
            (tbk_rgba){(uint8_t)(ink.r * ink.a / 255), (uint8_t)(ink.g * ink.a / 255),
                       (uint8_t)(ink.b * ink.a / 255), 255};
    }
}

static bool read_image(decoder *self)
{
    j_decompress_ptr jpeg = &self->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &self->progress;
    jpeg_mem_src(jpeg, self->job->unread.data, self->job->unread.size);
    jpeg_read_header(jpeg, TRUE);
    if (!tbki_decoding_start(self->job, jpeg->image_width, jpeg->image_height, PIXELS_PER_BYTE,
                             NULL)) {
        return false;
    }
    self->tells_of_missing_data = !jpeg->arith_code && !jpeg_has_multiple_scans(jpeg);
    bool cmyk = jpeg->out_color_space == JCS_CMYK;
    jpeg->out_color_space = cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    tbk_image *image = self->job->image;
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row =
            (JSAMPROW)(image->pixels + (size_t)jpeg->output_scanline * jpeg->output_width);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (cmyk) {
        convert_cmyk(image);
    }
    return true;
}

static bool try_reading(decoder *self)
{
    if (setjmp(self->escape)) {
        return false;
    }
    return read_image(self);
}

bool tbki_decode_jpeg(tbki_decoding *job)
{
    decoder self = {.job = job, .progress.progress_monitor = on_progress};
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = on_error;
    self.errors.emit_message = on_message;
    bool ok = try_reading(&self);
    jpeg_destroy_decompress(&self.jpeg);
    return ok;
}
