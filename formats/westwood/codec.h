// The compression methods, and the container that names one.
#ifndef TBKI_WESTWOOD_CODEC_H
#define TBKI_WESTWOOD_CODEC_H

#include "base/cursor.h"
#include "westwood/put.h"
#include "westwood/result.h"

// A stream on its way into an output of known size. Decoders stop once that is full, and shorten
// a command that would overrun it, as a real file needs.
typedef struct tbki_unpacking {
    tbki_cursor in;
    uint8_t *out;
    size_t size, done;
} tbki_unpacking;

// As much of `count` as the output has room for.
static inline size_t tbki_unpacking_room(const tbki_unpacking *job, size_t count)
{
    return TBKI_MIN(count, job->size - job->done);
}

static inline bool tbki_unpacking_goes_on(const tbki_unpacking *job)
{
    return job->done < job->size && !job->in.failed;
}

// Each does nothing once the stream has run out. Copying fails if `from` is not written yet.
void tbki_unpack_literals(tbki_unpacking *job, size_t count);
void tbki_unpack_run(tbki_unpacking *job, size_t count);
bool tbki_unpack_copy(tbki_unpacking *job, size_t from, size_t count);

// Each returns null or what is wrong with the stream, and leaves one that ends early to its caller.
const char *tbki_lcw_decode(tbki_unpacking *job);
const char *tbki_lzw_decode(tbki_unpacking *job);
const char *tbki_rle_decode(tbki_unpacking *job, bool big_endian);
const char *tbki_amiga_bits_decode(tbki_unpacking *job);

// Each marks `out` as failed if memory runs out.
void tbki_lcw_encode(tbk_bytes data, tbki_buffer *out);
void tbki_lzw_encode(tbk_bytes data, tbki_buffer *out);
void tbki_rle_encode(tbk_bytes data, tbki_buffer *out);

// Decodes the rest of `in` into memory that belongs to `result`.
bool tbki_codec_decode(tbk_codec codec, tbki_cursor in, size_t size, const char *path, void *result,
                       tbk_bytes *data, tbk_error *error);
bool tbki_codec_encode(tbk_codec codec, tbk_bytes data, tbki_buffer *out, tbk_error *error);

// An Amiga picture's five planes, which a palette may follow.
enum { TBKI_AMIGA_SCREEN_SIZE = 40000, TBKI_AMIGA_PALETTE_SIZE = 64 };

typedef struct tbki_container_header {
    tbk_codec codec;
    size_t unpacked_size;
    tbk_bytes palette;
    tbki_cursor stream;
} tbki_container_header;

bool tbki_container_header_read(tbk_bytes bytes, const char *path, tbki_container_header *header,
                                tbk_error *error);

// Whether a file of these kinds is in a container, as some releases leave it out.
bool tbki_vcn_is_packed(tbk_bytes bytes);
bool tbki_inf_is_packed(tbk_bytes bytes);

// A container's content or, unless `packed`, the bytes themselves.
tbk_container *tbki_container_read_if(bool packed, tbk_bytes bytes, const char *path,
                                      const tbk_options *options, tbk_error *error);

#endif
