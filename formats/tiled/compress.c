#include "tiled/compress.h"

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

static tbki_unpacked unpack_deflate(tbki_compressor *state, tbk_bytes packed, void *bytes,
                                    size_t size)
{
    if (!state->inflater && !(state->inflater = libdeflate_alloc_decompressor())) {
        return TBKI_UNPACK_NO_MEMORY;
    }
    // Like Tiled, go by the stream's own header and not by what the file calls it.
    bool is_gzip = packed.size > 0 && packed.data[0] == 0x1F;
    size_t taken = 0;
    switch ((is_gzip ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex)(
        state->inflater, packed.data, packed.size, bytes, size, &taken, NULL)) {
    case LIBDEFLATE_SUCCESS:
        return taken == packed.size ? TBKI_UNPACKED : TBKI_UNPACK_DAMAGED;
    case LIBDEFLATE_SHORT_OUTPUT:
        return TBKI_UNPACK_TOO_SHORT;
    case LIBDEFLATE_INSUFFICIENT_SPACE:
        return TBKI_UNPACK_TOO_LONG;
    default:
        return TBKI_UNPACK_DAMAGED;
    }
}

static tbki_unpacked unpack_zstd(tbki_compressor *state, tbk_bytes packed, void *bytes, size_t size)
{
    if (!state->zstd_reader && !(state->zstd_reader = ZSTD_createDCtx())) {
        return TBKI_UNPACK_NO_MEMORY;
    }
    // As in Tiled, frames may follow each other. In one call, a frame's window takes no memory.
    size_t made = ZSTD_decompressDCtx(state->zstd_reader, bytes, size, packed.data, packed.size);
    if (!ZSTD_isError(made)) {
        return made == size ? TBKI_UNPACKED : TBKI_UNPACK_TOO_SHORT;
    }
    return ZSTD_getErrorCode(made) == ZSTD_error_dstSize_tooSmall ? TBKI_UNPACK_TOO_LONG
                                                                  : TBKI_UNPACK_DAMAGED;
}

tbki_unpacked tbki_unpack(tbki_compressor *state, tbk_encoding encoding, tbk_bytes packed,
                          void *bytes, size_t size)
{
    return (encoding == TBK_ENCODING_ZSTD ? unpack_zstd : unpack_deflate)(state, packed, bytes,
                                                                          size);
}

static bool pack_deflate(tbki_compressor *state, bool as_gzip, int32_t level, tbk_bytes bytes,
                         tbki_buffer *packed)
{
    if (!state->deflater) {
        // To libdeflate 0 means not to compress, whereas Tiled takes it for 1.
        state->deflater =
            libdeflate_alloc_compressor(level < 0 ? 6 : TBKI_MAX(TBKI_MIN(level, 9), 1));
    }
    size_t room = libdeflate_gzip_compress_bound(state->deflater, bytes.size);
    if (!state->deflater || !tbki_buffer_extend(packed, room)) {
        return false;
    }
    packed->size = (as_gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress)(
        state->deflater, bytes.data, bytes.size, packed->data, room);
    return packed->size > 0;
}

static bool pack_zstd(tbki_compressor *state, int32_t level, tbk_bytes bytes, tbki_buffer *packed)
{
    size_t room = ZSTD_compressBound(bytes.size);
    if ((!state->zstd_writer && !(state->zstd_writer = ZSTD_createCCtx())) ||
        !tbki_buffer_extend(packed, room)) {
        return false;
    }
    // Without a checksum, damage often unpacks to wrong cells unnoticed.
    ZSTD_CCtx_setParameter(state->zstd_writer, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(state->zstd_writer, ZSTD_c_compressionLevel,
                           level < 1 ? ZSTD_CLEVEL_DEFAULT : level);
    size_t made = ZSTD_compress2(state->zstd_writer, packed->data, room, bytes.data, bytes.size);
    packed->size = ZSTD_isError(made) ? 0 : made;
    return packed->size > 0;
}

bool tbki_pack(tbki_compressor *state, tbk_encoding encoding, int32_t level, tbk_bytes bytes,
               tbki_buffer *packed)
{
    packed->size = 0;
    return encoding == TBK_ENCODING_ZSTD
               ? pack_zstd(state, level, bytes, packed)
               : pack_deflate(state, encoding == TBK_ENCODING_GZIP, level, bytes, packed);
}

void tbki_compressor_free(tbki_compressor *state)
{
    libdeflate_free_decompressor(state->inflater);
    libdeflate_free_compressor(state->deflater);
    ZSTD_freeDCtx(state->zstd_reader);
    ZSTD_freeCCtx(state->zstd_writer);
}
