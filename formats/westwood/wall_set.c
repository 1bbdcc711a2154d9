// A wall set's two files: its tiles (VCN, ECN), and the codes that arrange them (VMP, EMP).
#include "westwood/codec.h"
#include "westwood/colors.h"

#include <string.h>

enum {
    TABLE_SIZE = 16,
    HEADER_SIZE = 34,
    TILE_SIZE = 32,
    AMIGA_TILE_SIZE = 40,
    MOST_ITEMS = 65535
};

static bool has_tiles_of(tbk_bytes bytes, size_t tile_size)
{
    tbki_cursor in = {.bytes = bytes};
    return bytes.size == HEADER_SIZE + tbki_cursor_u16(&in) * tile_size;
}

bool tbki_vcn_is_packed(tbk_bytes bytes)
{
    return !has_tiles_of(bytes, TILE_SIZE) && !has_tiles_of(bytes, AMIGA_TILE_SIZE);
}

static void read_amiga_tiles(tbk_vcn *vcn, const uint8_t *colors, const uint8_t *planes)
{
    for (size_t i = 0; i < TBKI_COUNT(vcn->amiga_colors); i++) {
        vcn->amiga_colors[i] = tbki_amiga_color(colors + 2 * i);
    }
    for (size_t i = 0; i < TBKI_AMIGA_COLORS; i++) {
        vcn->tiles.backdrop_colors[i] = vcn->tiles.wall_colors[i] = (uint8_t)i;
    }
    for (size_t row = 0; row < vcn->tiles.count * 8; row++) {
        tbki_amiga_pixels(planes + row * TBKI_AMIGA_PLANES, 1,
                          vcn->tiles.items[row / 8].pixels + row % 8 * 8);
    }
}

static void read_dos_tiles(tbk_wall_tiles *tiles, const uint8_t *tables, const uint8_t *nibbles)
{
    memcpy(tiles->backdrop_colors, tables, TABLE_SIZE);
    memcpy(tiles->wall_colors, tables + TABLE_SIZE, TABLE_SIZE);
    for (size_t i = 0; i < tiles->count * TILE_SIZE; i++) {
        uint8_t *pair = tiles->items[i / TILE_SIZE].pixels + i % TILE_SIZE * 2;
        pair[0] = nibbles[i] >> 4;
        pair[1] = nibbles[i] & 15;
    }
}

static bool read_tiles(tbk_vcn *vcn, tbk_bytes data, const char *path, tbk_error *error)
{
    tbki_cursor in = {.bytes = data};
    size_t count = tbki_cursor_u16(&in);
    vcn->amiga = count > 0 && has_tiles_of(data, AMIGA_TILE_SIZE);
    const uint8_t *tables = tbki_cursor_take(&in, 2 * (size_t)TABLE_SIZE);
    const uint8_t *tiles =
        tbki_cursor_take(&in, count * (vcn->amiga ? AMIGA_TILE_SIZE : TILE_SIZE));
    if (!tbki_cursor_check(&in, path, "the tiles", error)) {
        return false;
    }
    vcn->tiles.count = count;
    vcn->tiles.items = tbki_result_alloc(vcn, count, sizeof *vcn->tiles.items, error);
    if (!vcn->tiles.items) {
        return false;
    }
    if (vcn->amiga) {
        read_amiga_tiles(vcn, tables, tiles);
    } else {
        read_dos_tiles(&vcn->tiles, tables, tiles);
    }
    return true;
}

tbk_vcn *tbk_vcn_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                      tbk_error *error)
{
    tbk_container *container =
        tbki_container_read_if(tbki_vcn_is_packed(bytes), bytes, path, options, error);
    tbk_vcn *vcn = container ? tbki_result_create(sizeof *vcn, options, error) : NULL;
    bool ok = vcn && read_tiles(vcn, container->data, path, error);
    if (ok) {
        vcn->codec = container->codec;
    }
    tbk_westwood_free(container);
    return tbki_result_finish(vcn, ok);
}

static bool put_count(tbki_buffer *out, size_t count, tbk_error *error)
{
    tbki_put_u16(out, count);
    return count <= MOST_ITEMS ||
           tbki_fail(error, TBK_ERROR_UNSUPPORTED, TBKI_NOWHERE,
                     "a wall set cannot have more than %d tiles or codes", MOST_ITEMS);
}

tbk_bytes *tbk_vcn_write(const tbk_vcn *vcn, const tbk_options *options, tbk_error *error)
{
    const tbk_wall_tiles *tiles = &vcn->tiles;
    tbki_buffer data = tbki_buffer_start(options);
    bool ok = (!vcn->amiga || tbki_fail(error, TBK_ERROR_UNSUPPORTED, TBKI_NOWHERE,
                                        "Amiga wall tiles cannot be written")) &&
              put_count(&data, tiles->count, error);
    tbki_buffer_append(&data, tiles->backdrop_colors, TABLE_SIZE);
    tbki_buffer_append(&data, tiles->wall_colors, TABLE_SIZE);
    for (size_t i = 0; ok && i < tiles->count * TILE_SIZE; i++) {
        const uint8_t *pair = tiles->items[i / TILE_SIZE].pixels + i % TILE_SIZE * 2;
        tbki_put_u8(&data, (size_t)(pair[0] << 4 | (pair[1] & 15)));
    }
    ok = ok && (!data.failed || tbki_fail_memory(error));
    tbk_container container = {.codec = vcn->codec, .data = tbki_buffer_bytes(&data)};
    tbk_bytes *bytes = ok ? tbk_container_write(&container, options, error) : NULL;
    tbki_buffer_free(&data);
    return bytes;
}

// After the Amiga's big-endian count, the first game's codes are big-endian and the second's are
// not. Read the wrong way round, tile numbers come out far larger.
static bool has_big_endian_codes(tbki_cursor in)
{
    size_t as_big = 0;
    size_t as_little = 0;
    in.big_endian = true;
    while (tbki_cursor_left(&in) >= 2) {
        uint16_t code = tbki_cursor_u16(&in);
        as_big += code & TBK_CODE_TILE;
        as_little += __builtin_bswap16(code) & TBK_CODE_TILE;
    }
    return as_big <= as_little;
}

tbk_wall_codes *tbk_vmp_read(tbk_bytes bytes, const char *path, const tbk_options *options,
                             tbk_error *error)
{
    tbki_cursor in = {.bytes = bytes};
    uint16_t count = tbki_cursor_u16(&in);
    size_t present = tbki_cursor_left(&in) / 2;
    if (count != present && __builtin_bswap16(count) == present) {
        count = (uint16_t)present;
        in.big_endian = has_big_endian_codes(in);
    }
    if (count > present || count < TBK_BACKDROP_CODES) {
        tbki_fail(error, TBK_ERROR_INVALID, tbki_at_offset(path, count > present ? bytes.size : 0),
                  "it states %d codes and holds %zu; the backdrop alone needs %d", count, present,
                  TBK_BACKDROP_CODES);
        return NULL;
    }
    tbk_wall_codes *codes = tbki_result_create(sizeof *codes, options, error);
    uint16_t *items = codes ? tbki_result_alloc(codes, count, sizeof *items, error) : NULL;
    if (items) {
        *codes = (tbk_wall_codes){items, count};
        for (size_t i = 0; i < count; i++) {
            items[i] = tbki_cursor_u16(&in);
        }
    }
    return tbki_result_finish(codes, items);
}

tbk_bytes *tbk_vmp_write(const tbk_wall_codes *codes, const tbk_options *options, tbk_error *error)
{
    tbki_buffer out = tbki_buffer_start(options);
    bool ok = put_count(&out, codes->count, error);
    for (size_t i = 0; ok && i < codes->count; i++) {
        tbki_put_u16(&out, codes->items[i]);
    }
    return tbki_result_from_buffer(&out, ok, options, error);
}
