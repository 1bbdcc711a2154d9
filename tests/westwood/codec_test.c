// The compression methods, on streams worked out from the formats' rules and on seeded data.
#include "support/support.h"

#include <string.h>

#define BYTES(text) ((tbk_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static void assert_decodes(tbk_codec codec, tbk_bytes stream, const char *expected)
{
    tbk_error error;
    tbk_bytes *data = tbk_codec_decode(codec, stream, strlen(expected), NULL, NULL, &error);
    assert_ok(data, error);
    assert_memory_equal(data->data, expected, strlen(expected));
    tbk_westwood_free(data);
}

static void assert_refused(tbk_codec codec, tbk_bytes stream, size_t size, const char *message)
{
    tbk_error error;
    assert_null(tbk_codec_decode(codec, stream, size, "X", NULL, &error));
    assert_contains(error.message, message);
}

static void lcw_copies_overlap_and_stop_at_the_size(void **state)
{
    (void)state;
    assert_decodes(TBK_CODEC_LCW, BYTES("\x82xy\x20\x02\x80"), "xyxyxyx");
    assert_decodes(TBK_CODEC_LCW, BYTES("\x82xy\xC1\x01\x00\x80"), "xyyyyy");
    assert_decodes(TBK_CODEC_LCW, BYTES("\x83xyz\xFF\x05\x00\x00\x00\x80"), "xyzxyzxy");
    assert_decodes(TBK_CODEC_LCW, BYTES("\xFE\x00\x01z"), "zzz");
    assert_refused(TBK_CODEC_LCW, BYTES("\x81x\x00\x00"), 4, "copies from outside");
    assert_refused(TBK_CODEC_LCW, BYTES("\x81x\x00\x02"), 4, "copies from outside");
    assert_refused(TBK_CODEC_LCW, BYTES("\x81x\xC0\x01\x00"), 4, "copies from outside");
    assert_refused(TBK_CODEC_LCW, BYTES("\x81x\x80\x81y"), 2, "ends early, after 1 of 2");
}

static void rle_counts_are_big_endian_except_on_the_amiga(void **state)
{
    (void)state;
    assert_decodes(TBK_CODEC_RLE, BYTES("\x02xy\xFDz\x00\x00\x02w\x01v"), "xyzzzwwv");
    assert_decodes(TBK_CODEC_AMIGA_RLE, BYTES("\x00\x02\x00w\x01v"), "wwv");
}

static void lzw_defines_a_code_as_it_is_used(void **state)
{
    (void)state;
    assert_decodes(TBK_CODEC_LZW12, BYTES("\x07\x80\x79\x10\x01\x02"), "xyxyxyx");
    assert_refused(TBK_CODEC_LZW12, BYTES("\x10\x00"), 2, "not defined");
    assert_refused(TBK_CODEC_LZW14, BYTES(""), 2, "not supported");
}

// Packs up to 95 bits, given in the order in which they are read, behind their checksum.
static tbk_bytes pack_backwards(const char *bits, uint8_t stream[16])
{
    uint32_t words[4] = {0};
    size_t count = 0;
    for (const char *bit = bits; *bit; bit++) {
        if (*bit != ' ') {
            size_t at = count < 31 ? count : count + 1;
            words[3 - at / 32] |= (uint32_t)(*bit == '1') << at % 32;
            count++;
        }
    }
    words[3] |= 1U << 31;
    words[0] = words[1] ^ words[2] ^ words[3];
    for (size_t i = 0; i < 16; i++) {
        stream[i] = (uint8_t)(words[i / 4] >> (24 - i % 4 * 8));
    }
    return (tbk_bytes){stream, 16};
}

static void the_amiga_packer_writes_backwards(void **state)
{
    (void)state;
    uint8_t stream[16];
    const char *bits = "00 001 01111001 01111000  01 00000010  100 000000001  101 0000000100"
                       "110 00000001 000000001011";
    assert_decodes(TBK_CODEC_AMIGA_BITS, pack_backwards(bits, stream), "xyxxxxxxxxyxy");
    assert_refused(TBK_CODEC_AMIGA_BITS, pack_backwards(bits, stream), 99, "ends early");
    stream[0] ^= 1;
    assert_refused(TBK_CODEC_AMIGA_BITS, (tbk_bytes){stream, 16}, 13, "wrong checksum");
    assert_refused(TBK_CODEC_AMIGA_BITS, pack_backwards("01 00000001", stream), 2, "outside");
    assert_refused(TBK_CODEC_AMIGA_BITS, pack_backwards("111 00000010", stream), 11, "10 of 11");
}

// Noise, runs and repeats, of lengths on both sides of every command's limits.
static void make_data(uint64_t *seed, uint8_t *data, size_t size)
{
    uint32_t colors = 1 + random_below(seed, 256);
    for (size_t at = 0; at < size;) {
        uint32_t kind = at ? random_below(seed, 3) : 0;
        size_t back = kind == 2 ? 1 + random_below(seed, (uint32_t)at) : 1;
        size_t end = at + 1 + random_below(seed, 2U << random_below(seed, size > 70000 ? 17 : 9));
        for (; at < end && at < size; at++) {
            data[at] = kind ? data[at - back] : (uint8_t)random_below(seed, colors);
        }
    }
}

static void every_codec_round_trips(void **state)
{
    (void)state;
    static uint8_t data[200000];
    const tbk_codec codecs[] = {TBK_CODEC_STORED, TBK_CODEC_LZW12, TBK_CODEC_RLE, TBK_CODEC_LCW};
    uint64_t seed = 5;
    for (size_t round = 0; round < 300; round++) {
        size_t size = round < 20 ? round : random_below(&seed, round % 20 ? 9000 : sizeof data);
        make_data(&seed, data, size);
        for (size_t i = 0; i < 4; i++) {
            tbk_error error;
            tbk_bytes *packed = tbk_codec_encode(codecs[i], (tbk_bytes){data, size}, NULL, &error);
            assert_ok(packed, error);
            tbk_bytes *again = tbk_codec_decode(codecs[i], *packed, size, NULL, NULL, &error);
            assert_ok(again, error);
            assert_memory_equal(again->data, data, size);
            if (size > 0) {
                assert_refused(codecs[i], (tbk_bytes){packed->data, packed->size / 2}, size + 999,
                               "ends early");
            }
            tbk_westwood_free(packed);
            tbk_westwood_free(again);
        }
    }
}

static void a_container_states_its_size_as_its_method_does(void **state)
{
    (void)state;
    tbk_error error;
    tbk_container container = {TBK_CODEC_RLE, .data = BYTES("zzzz")};
    tbk_bytes *rle = tbk_container_write(&container, NULL, &error);
    assert_ok(rle, error);
    assert_memory_equal(rle->data, "\x0C\0\3\0\4\0\0\0\0\0\xFCz", 12);
    container.codec = TBK_CODEC_LCW;
    tbk_bytes *lcw = tbk_container_write(&container, NULL, &error);
    assert_ok(lcw, error);
    assert_memory_equal(lcw->data, "\x0D\0\4\0\4\0\0\0\0\0\x81z\0\1\x80", 15);
    tbk_westwood_free(rle);
    tbk_westwood_free(lcw);

    assert_null(tbk_container_read(BYTES("\x08\0\4\0\0\0\0\x7F\0\0"), "X", NULL, &error));
    assert_int_equal(error.kind, TBK_ERROR_LIMIT);
    container.codec = TBK_CODEC_AMIGA_BITS;
    assert_null(tbk_container_write(&container, NULL, &error));
    assert_int_equal(error.kind, TBK_ERROR_UNSUPPORTED);
}

static void noise_that_would_outgrow_the_header_is_stored(void **state)
{
    (void)state;
    static uint8_t noise[70000];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (uint8_t)random_below(&seed, 256);
    }
    tbk_error error;
    tbk_container container = {TBK_CODEC_LZW12, .data = {noise, TBK_SCREEN_SIZE}};
    tbk_bytes *bytes = tbk_container_write(&container, NULL, &error);
    assert_ok(bytes, error);
    assert_memory_equal(bytes->data, "\x08\xFA\0\0", 4);
    tbk_westwood_free(bytes);
    container.data.size = sizeof noise;
    assert_null(tbk_container_write(&container, NULL, &error));
    assert_contains(error.message, "does not pack");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lcw_copies_overlap_and_stop_at_the_size),
        cmocka_unit_test(rle_counts_are_big_endian_except_on_the_amiga),
        cmocka_unit_test(lzw_defines_a_code_as_it_is_used),
        cmocka_unit_test(the_amiga_packer_writes_backwards),
        cmocka_unit_test(every_codec_round_trips),
        cmocka_unit_test(a_container_states_its_size_as_its_method_does),
        cmocka_unit_test(noise_that_would_outgrow_the_header_is_stored)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
