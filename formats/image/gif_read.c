// GIF, through stb_image. Of an animation it gives the first frame.
#include "image/colors.h"
#include "image/decode.h"

#include <errno.h>

#ifndef __clang_analyzer__ // which would report on stb's own code
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_GIF
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

enum { PIXELS_PER_BYTE = 1 << 14, BACKGROUND_AT = 11 };

// stb reads zeros past the end of a file, and only its callbacks can tell.
typedef struct reader {
    tbki_decoding *job;
    bool starved;
} reader;

static int on_read(void *user, char *bytes, int size)
{
    reader *self = user;
    bool is_first = self->job->unread.size == self->job->size;
    size_t count = tbki_decoding_read(self->job, bytes, (size_t)size);
    // Around a frame that is smaller than the picture, stb would paint any other background colour
    // opaque, and with red and blue swapped.
    if (is_first && count > BACKGROUND_AT) {
        bytes[BACKGROUND_AT] = 0;
    }
    self->starved |= count == 0;
    return (int)count;
}

static void on_skip(void *user, int count)
{
    tbk_bytes *unread = &((reader *)user)->job->unread;
    size_t size = (size_t)count < unread->size ? (size_t)count : unread->size;
    *unread = (tbk_bytes){unread->data + size, unread->size - size};
}

static int at_end(void *user)
{
    return ((reader *)user)->job->unread.size == 0;
}

bool tbki_decode_gif(tbki_decoding *job)
{
    int width = 0, height = 0, channels = 0;
    int size = job->size < INT32_MAX ? (int)job->size : INT32_MAX;
    // stb's own reason is overwritten once it has run out of formats to try.
    errno = 0;
    if (!stbi_info_from_memory(job->unread.data, size, &width, &height, &channels)) {
        job->out_of_memory = errno == ENOMEM;
        return tbki_decoding_fail(job, "it is damaged");
    }
    if (!tbki_decoding_start(job, width, height, PIXELS_PER_BYTE, NULL)) {
        return false;
    }
    reader input = {job, false};
    stbi_io_callbacks callbacks = {on_read, on_skip, at_end};
    stbi_uc *pixels = stbi_load_from_callbacks(&callbacks, &input, &width, &height, &channels, 4);
    job->out_of_memory = errno == ENOMEM;
    bool ok = pixels && !input.starved;
    if (ok) {
        memcpy(job->image->pixels, pixels, tbki_image_area(job->image) * sizeof(tbk_rgba));
    }

    stbi_image_free(pixels);
    return ok || tbki_decoding_fail(job, input.starved ? TBKI_CUT_SHORT : "it is damaged");
}
