#include "westwood/codec.h"

#include <string.h>

const char *tbk_codec_name(tbk_codec codec)
{
    static const char *const names[] = {"stored", "lzw-12",    "lzw-14",     "rle",
                                        "lcw",    "amiga-rle", "amiga-bits", "none"};
    return (size_t)codec < TBKI_COUNT(names) ? names[codec] : "unknown";
}

void tbki_unpack_literals(tbki_unpacking *job, size_t count)
{
    count = tbki_unpacking_room(job, count);
    const uint8_t *bytes = tbki_cursor_take(&job->in, count);
    if (bytes) {
        memcpy(job->out + job->done, bytes, count);
        job->done += count;
    }
}

void tbki_unpack_run(tbki_unpacking *job, size_t count)
{
    count = tbki_unpacking_room(job, count);
    const uint8_t *value = tbki_cursor_take(&job->in, 1);
    if (value) {
        memset(job->out + job->done, *value, count);
        job->done += count;
    }
}

bool tbki_unpack_copy(tbki_unpacking *job, size_t from, size_t count)
{
    if (job->in.failed || from >= job->done) {
        return job->in.failed;
    }
    count = tbki_unpacking_room(job, count);
    uint8_t *target = job->out + job->done;
    const uint8_t *source = job->out + from;
    // Byte by byte, since a copy may read what it has just written.
    for (size_t i = 0; i < count; i++) {
        target[i] = source[i];
    }
    job->done += count;
    return true;
}

static const char *run_decoder(tbk_codec codec, tbki_unpacking *job)
{
    switch (codec) {
    case TBK_CODEC_LZW12:
        return tbki_lzw_decode(job);
    case TBK_CODEC_RLE:
    case TBK_CODEC_AMIGA_RLE:
        return tbki_rle_decode(job, codec == TBK_CODEC_RLE);
    case TBK_CODEC_LCW:
        return tbki_lcw_decode(job);
    case TBK_CODEC_AMIGA_BITS:
        return tbki_amiga_bits_decode(job);
    default:
        tbki_unpack_literals(job, job->size);
        return NULL;
    }
}

static bool check_size(size_t size, const char *path, tbk_error *error)
{
    return size <= TBK_WESTWOOD_MAX_UNPACKED ||
           tbki_fail(error, TBK_ERROR_LIMIT, tbki_at_offset(path, 0),
                     "%zu bytes of unpacked data are more than the limit of %d", size,
                     TBK_WESTWOOD_MAX_UNPACKED);
}

bool tbki_codec_decode(tbk_codec codec, tbki_cursor in, size_t size, const char *path, void *result,
                       tbk_bytes *data, tbk_error *error)
{
    if (codec == TBK_CODEC_LZW14) {
        return tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(path),
                         "LZW-14 compression is not supported");
    }
    tbki_unpacking job = {.in = in, .size = size};
    job.out = check_size(size, path, error) ? tbki_result_alloc(result, size, 1, error) : NULL;
    if (!job.out) {
        return false;
    }
    const char *fault = run_decoder(codec, &job);
    if (fault || job.done < size) {
        return tbki_fail(error, TBK_ERROR_INVALID, tbki_at_offset(path, job.in.at),
                         "the %s stream %s, after %zu of %zu bytes", tbk_codec_name(codec),
                         fault ? fault : "ends early", job.done, size);
    }
    *data = (tbk_bytes){job.out, size};
    return true;
}

bool tbki_codec_encode(tbk_codec codec, tbk_bytes data, tbki_buffer *out, tbk_error *error)
{
    if (!check_size(data.size, NULL, error)) {
        return false;
    }
    switch (codec) {
    case TBK_CODEC_STORED:
    case TBK_CODEC_NONE:
        tbki_buffer_append(out, data.data, data.size);
        break;
    case TBK_CODEC_LZW12:
        tbki_lzw_encode(data, out);
        break;
    case TBK_CODEC_RLE:
        tbki_rle_encode(data, out);
        break;
    case TBK_CODEC_LCW:
        tbki_lcw_encode(data, out);
        break;
    default:
        return tbki_fail(error, TBK_ERROR_UNSUPPORTED, TBKI_NOWHERE,
                         "%s compression cannot be written", tbk_codec_name(codec));
    }
    return !out->failed || tbki_fail_memory(error);
}

tbk_bytes *tbk_codec_decode(tbk_codec codec, tbk_bytes stream, size_t unpacked_size,
                            const char *path, const tbk_options *options, tbk_error *error)
{
    tbk_bytes *data = tbki_result_create(sizeof *data, options, error);
    tbki_cursor in = {.bytes = stream};
    return tbki_result_finish(
        data, data && tbki_codec_decode(codec, in, unpacked_size, path, data, data, error));
}

tbk_bytes *tbk_codec_encode(tbk_codec codec, tbk_bytes data, const tbk_options *options,
                            tbk_error *error)
{
    tbki_buffer out = tbki_buffer_start(options);
    bool ok = tbki_codec_encode(codec, data, &out, error);
    return tbki_result_from_buffer(&out, ok, options, error);
}
