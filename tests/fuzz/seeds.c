// Where the targets' first inputs come from.
#include "fuzz/trial.h"

#include "base/file.h"
#include "base/path.h"
#include "support/support.h"

#include <string.h>

static tbki_arena kept;
static tbki_buffer members;

// Takes over `bytes`.
static void add_member(const char *stem, const char *ending, tbk_bytes *bytes)
{
    assert_non_null(bytes);
    tbk_pak_entry entry = {tbki_arena_format(&kept, "%s.%s", stem, ending),
                           {tbki_arena_copy(&kept, bytes->data, bytes->size, 1), bytes->size}};
    assert_true(tbki_buffer_append(&members, &entry, sizeof entry));
    tbk_westwood_free(bytes);
}

static void add_packed_samples(tbk_codec codec)
{
    static tbk_cps picture;
    static const char text[] = "walls walls and doors,,,,,,,,,,,,,, walls and stairs";
    memcpy(picture.screen + 1000, text, sizeof text);
    picture.codec = codec;
    add_member(tbk_codec_name(codec), "CPS", tbk_cps_write(&picture, NULL, NULL));

    // As the codecs' targets take it: the unpacked size, and then the stream.
    tbk_bytes *stream =
        tbk_codec_encode(codec, (tbk_bytes){(const uint8_t *)text, sizeof text}, NULL, NULL);
    assert_non_null(stream);
    uint8_t sized[2 * sizeof text] = {sizeof text};
    memcpy(sized + 2, stream->data, stream->size);
    *stream = (tbk_bytes){sized, stream->size + 2};
    add_member("stream", tbk_codec_name(codec), stream);
}

static tbk_pak listed_members(void)
{
    return (tbk_pak){(tbk_pak_entry *)members.data, members.size / sizeof(tbk_pak_entry),
                     .closes_with_size = true};
}

const tbk_pak *game_members(void)
{
    static tbk_pak all;
    if (all.count > 0) {
        return &all;
    }
    for (int i = 1; i <= 3; i++) {
        const char *path = tbki_arena_format(&kept, "tests/westwood/made-up/game/EOBDATA%d.PAK", i);
        tbk_pak *pak = tbk_pak_read(read_bytes(source_path(path)), NULL, NULL, NULL);
        assert_non_null(pak);
        tbki_buffer_append(&members, pak->entries, pak->count * sizeof *pak->entries);
        tbk_westwood_free(pak);
    }
    add_packed_samples(TBK_CODEC_LCW);
    add_packed_samples(TBK_CODEC_LZW12);
    add_packed_samples(TBK_CODEC_RLE);
    tbk_pak small = listed_members();
    small.count = 1;
    add_member("small", "PAK", tbk_pak_write(&small, NULL, NULL));
    all = listed_members();
    return &all;
}

static bool suits(const fuzz_target *target, const char *name)
{
    for (const char *const *extension = target->extensions; *extension; extension++) {
        if (tbki_path_has_extension(name, *extension)) {
            return true;
        }
    }
    return false;
}

static void each_file(const fuzz_target *target, const char *folder, bool all, seed_fn *visit)
{
    tbk_error error;
    tbki_names paths = {0};
    if (file_exists(source_path(folder))) {
        assert_ok(tbki_folder_walk(&kept, source_path(folder), &paths, &error), error);
    }
    for (size_t i = 0; i < paths.count; i++) {
        if (all || suits(target, paths.items[i])) {
            visit(target, paths.items[i], read_bytes(paths.items[i]));
        }
    }
}

void each_seed(const fuzz_target *target, seed_fn *visit)
{
    each_file(target, tbki_path_join(&kept, "tests/fuzz/seeds", target->name), true, visit);
    each_file(target, "tests/cases", false, visit);
    each_file(target, "samples", false, visit);
    const tbk_pak *game = game_members();
    for (size_t i = 0; i < game->count; i++) {
        if (suits(target, game->entries[i].name)) {
            visit(target, game->entries[i].name, game->entries[i].bytes);
        }
    }
}

void each_finding(const fuzz_target *target, seed_fn *visit)
{
    each_file(target, tbki_path_join(&kept, "tests/fuzz/findings", target->name), true, visit);
}
