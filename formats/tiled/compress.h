// The three compressions of layer data.
#ifndef TBKI_TILED_COMPRESS_H
#define TBKI_TILED_COMPRESS_H

#include "base/memory.h"

#include <tilebake/map.h>

// One thread's state, which is costly to set up. Start it zeroed.
typedef struct tbki_compressor {
    struct libdeflate_decompressor *inflater;
    struct libdeflate_compressor *deflater;
    struct ZSTD_DCtx_s *zstd_reader;
    struct ZSTD_CCtx_s *zstd_writer;
} tbki_compressor;

typedef enum tbki_unpacked {
    TBKI_UNPACKED,
    TBKI_UNPACK_DAMAGED,
    TBKI_UNPACK_TOO_SHORT,
    TBKI_UNPACK_TOO_LONG,
    TBKI_UNPACK_NO_MEMORY
} tbki_unpacked;

// Succeeds only if all of `packed` gives exactly `size` bytes.
tbki_unpacked tbki_unpack(tbki_compressor *state, tbk_encoding encoding, tbk_bytes packed,
                          void *bytes, size_t size);

// Replaces the content of `packed`. `level` is a map's compression level, the same in each call.
bool tbki_pack(tbki_compressor *state, tbk_encoding encoding, int32_t level, tbk_bytes bytes,
               tbki_buffer *packed);

void tbki_compressor_free(tbki_compressor *state);

static inline bool tbki_is_compressed(tbk_encoding encoding)
{
    return encoding > TBK_ENCODING_BASE64;
}

// A copy that starts no thread for so few cells that it would cost more than it saves.
static inline tbk_options tbki_options_for_cells(const tbk_options *options, size_t cells)
{
    tbk_options chosen = *options;
    chosen.threads = cells < 65536 ? 1 : chosen.threads;
    return chosen;
}

// Cells go to and from files as they lie in memory.
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "layer data is little-endian");

#endif
