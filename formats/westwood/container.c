// The header that pictures, tiles and level descriptions put before their compressed stream.
#include "westwood/codec.h"

enum { LARGEST_FILE = 65535 };

// The backward packer has a header of its own, which a palette may precede. It is known by the
// packed size there.
static bool read_amiga_bits_header(tbk_bytes bytes, size_t palette_size,
                                   tbki_container_header *header)
{
    tbki_cursor in = {.bytes = bytes, .big_endian = true};
    tbki_cursor_seek(&in, palette_size);
    size_t packed_size = tbki_cursor_u32(&in);
    size_t unpacked_size = tbki_cursor_u32(&in);
    *header = (tbki_container_header){
        TBK_CODEC_AMIGA_BITS, unpacked_size, {bytes.data, palette_size}, in};
    return packed_size > 0 && packed_size % 4 == 0 && packed_size + 4 == tbki_cursor_left(&in) &&
           unpacked_size <= TBK_WESTWOOD_MAX_UNPACKED;
}

bool tbki_container_header_read(tbk_bytes bytes, const char *path, tbki_container_header *header,
                                tbk_error *error)
{
    tbki_cursor in = {.bytes = bytes};
    size_t stated_size = tbki_cursor_u16(&in); // the methods disagree on what it counts
    size_t method = tbki_cursor_u16(&in);
    bool is_usual =
        method <= TBK_CODEC_LCW && (stated_size == bytes.size || stated_size + 2 == bytes.size);
    if (!is_usual && (read_amiga_bits_header(bytes, 0, header) ||
                      read_amiga_bits_header(bytes, TBKI_AMIGA_PALETTE_SIZE, header))) {
        return true;
    }
    if (method > TBK_CODEC_LCW) {
        return tbki_fail(error, TBK_ERROR_INVALID, tbki_at_offset(path, 2),
                         "there is no compression method %zu", method);
    }
    header->codec = (tbk_codec)method;
    header->unpacked_size = tbki_cursor_u32(&in);
    header->palette.size = tbki_cursor_u16(&in);
    header->palette.data = tbki_cursor_take(&in, header->palette.size);
    header->stream = in;
    if (method == TBK_CODEC_RLE &&
        (header->unpacked_size == TBKI_AMIGA_SCREEN_SIZE ||
         header->unpacked_size == TBKI_AMIGA_SCREEN_SIZE + TBKI_AMIGA_PALETTE_SIZE)) {
        header->codec = TBK_CODEC_AMIGA_RLE;
    }
    return tbki_cursor_check(&in, path, "the header", error);
}

tbk_container *tbki_container_read_if(bool packed, tbk_bytes bytes, const char *path,
                                      const tbk_options *options, tbk_error *error)
{
    tbki_container_header header = {TBK_CODEC_NONE, bytes.size, .stream = {.bytes = bytes}};
    if (packed && !tbki_container_header_read(bytes, path, &header, error)) {
        return NULL;
    }
    tbk_container *container = tbki_result_create(sizeof *container, options, error);
    if (!container) {
        return NULL;
    }
    container->codec = header.codec;
    container->palette.size = header.palette.size;
    container->palette.data =
        tbki_arena_copy(tbki_result_arena(container), header.palette.data, header.palette.size, 1);
    bool ok = (container->palette.data || tbki_fail_memory(error)) &&
              tbki_codec_decode(header.codec, header.stream, header.unpacked_size, path, container,
                                &container->data, error);
    return tbki_result_finish(container, ok);
}

tbk_container *tbk_container_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                                  tbk_error *error)
{
    return tbki_container_read_if(true, bytes, path, options, error);
}

static bool put_container(const tbk_container *container, tbk_codec codec, tbki_buffer *out,
                          tbk_error *error)
{
    out->size = 0;
    tbki_put_u16(out, 0);
    tbki_put_u16(out, codec);
    tbki_put_u32(out, container->data.size);
    tbki_put_u16(out, container->palette.size);
    tbki_buffer_append(out, container->palette.data, container->palette.size);
    if (!tbki_codec_encode(codec, container->data, out, error)) {
        return false;
    }
    size_t stated = codec == TBK_CODEC_STORED || codec == TBK_CODEC_LCW ? out->size - 2 : out->size;
    out->data[0] = (uint8_t)stated;
    out->data[1] = (uint8_t)(stated >> 8);
    return true;
}

tbk_bytes *tbk_container_write(const tbk_container *container, const tbk_options *options,
                               tbk_error *error)
{
    if (container->codec == TBK_CODEC_NONE) {
        return tbk_codec_encode(TBK_CODEC_NONE, container->data, options, error);
    }
    tbki_buffer out = tbki_buffer_start(options);
    bool ok = put_container(container, container->codec, &out, error);
    // What was written may also pass for an Amiga picture's runs, which count the other way round.
    tbki_container_header header;
    if (ok && (out.size > LARGEST_FILE ||
               !tbki_container_header_read(tbki_buffer_bytes(&out), NULL, &header, NULL) ||
               header.codec != container->codec)) {
        ok = put_container(container, TBK_CODEC_STORED, &out, error);
    }
    if (ok && out.size > LARGEST_FILE) {
        ok = tbki_fail(error, TBK_ERROR_UNSUPPORTED, TBKI_NOWHERE,
                       "the data does not pack into the %d bytes that a file can have",
                       LARGEST_FILE);
    }
    return tbki_result_from_buffer(&out, ok, options, error);
}
