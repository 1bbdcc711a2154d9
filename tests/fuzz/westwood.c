// The targets for Eye of the Beholder's formats. A level's part is drawn in place of that of the
// made-up game.
#include "fuzz/trial.h"

#include "base/error.h"

#include <string.h>

#define READ(function, bytes) function(bytes, "input", &t->options, &t->error)
#define WRITE(function, value) function(value, &t->options, &t->error)

// Saves a value, and gives what `read` makes of that. `*saved` is for the caller to free.
#define RELOAD(read, write, value, saved)                                                          \
    ((*(saved) = WRITE(write, value)) ? READ(read, **(saved)) : NULL)

// Checks that both were made and are the same.
static bool check_reloaded(trial *t, const void *again, bool same)
{
    insist(t, !must(t, again, "what loads can be saved and loaded again") || same,
           "saving keeps all values");
    return again;
}

static bool same_items(const void *a, size_t a_count, const void *b, size_t b_count, size_t size)
{
    return same_bytes((tbk_bytes){a, a_count * size}, (tbk_bytes){b, b_count * size});
}

// ---- Codecs. The input is the unpacked size in two bytes, and then the stream.

static bool check_packing(trial *t, tbk_codec codec, tbk_bytes data)
{
    tbk_bytes *packed = tbk_codec_encode(codec, data, &t->options, &t->error);
    tbk_bytes *again =
        packed ? tbk_codec_decode(codec, *packed, data.size, NULL, &t->options, &t->error) : NULL;
    bool ok = check_reloaded(t, again, again && same_bytes(*again, data));
    tbk_westwood_free(packed);
    tbk_westwood_free(again);
    return ok;
}

static bool try_codec(trial *t, tbk_codec codec, tbk_codec written_as)
{
    if (t->input.size < 2) {
        return tbki_fail(&t->error, TBK_ERROR_INVALID, TBKI_NOWHERE, "there is no size");
    }
    size_t size = t->input.data[0] | (size_t)t->input.data[1] << 8;
    tbk_bytes stream = {t->input.data + 2, t->input.size - 2};
    if (!check_packing(t, written_as, stream)) {
        return false;
    }
    tbk_bytes *data = tbk_codec_decode(codec, stream, size, "input", &t->options, &t->error);
    bool ok = data && check_packing(t, written_as, *data);
    if (ok) {
        digest_bytes(t, data->data, data->size);
    }
    tbk_westwood_free(data);
    return ok;
}

bool try_lcw(trial *t)
{
    return try_codec(t, TBK_CODEC_LCW, TBK_CODEC_LCW);
}

bool try_lzw(trial *t)
{
    return try_codec(t, TBK_CODEC_LZW12, TBK_CODEC_LZW12);
}

// The Amiga's differs only in the byte order of long runs.
bool try_rle(trial *t)
{
    return tolerate(t, try_codec(t, TBK_CODEC_AMIGA_RLE, TBK_CODEC_STORED)) &&
           try_codec(t, TBK_CODEC_RLE, TBK_CODEC_RLE);
}

bool try_amiga_bits(trial *t)
{
    return try_codec(t, TBK_CODEC_AMIGA_BITS, TBK_CODEC_STORED);
}

// ---- Whole games

static bool open_bytes(void *user, const char *path, tbk_file_kind kind, tbk_bytes *bytes)
{
    (void)path, (void)kind;
    *bytes = *(const tbk_bytes *)user;
    return true;
}

static bool draw_level(trial *t, const tbk_eob_game *game, size_t sub_level)
{
    tbk_eob_level_options level = {.sub_level = sub_level};
    tbk_dungeon *dungeon = tbk_eob_level_load(game, &level, &t->options, &t->error);
    bool ok = tolerate(t, dungeon);
    // Other inputs are seen from other places, so each needs only a few views.
    uint64_t place = t->digest;
    for (int view = 0; dungeon && ok && view < 3; view++, place >>= 12) {
        tbk_party party = {(int32_t)(place % (uint64_t)dungeon->maze.width),
                           (int32_t)((place >> 5) % (uint64_t)dungeon->maze.height),
                           (tbk_facing)(place >> 10 & 3)};
        party = view ? party : tbk_party_start(dungeon);
        tbk_image *image = tbk_dungeon_view(dungeon, party, false, &t->options, &t->error);
        ok = must(t, digest_image(t, image), "what loads can be drawn");
    }
    tbk_eob_level_free(dungeon);
    return ok;
}

// Draws the first level, and the first `pictures` members.
static bool draw_game(trial *t, tbk_bytes archive, size_t pictures)
{
    t->options.files = (tbk_file_source){open_bytes, NULL, &archive};
    tbk_eob_game *game = tbk_eob_open("input.pak", &t->options, &t->error);
    bool ok = must(t, game, "the archive opens") && draw_level(t, game, t->input.size % 4 == 3);
    for (size_t i = 0; ok && i < game->member_count && i < pictures; i++) {
        ok = tolerate(t, digest_image(t, tbk_eob_image(game, &game->members[i], NULL, &t->options,
                                                       &t->error)));
    }
    tbk_eob_close(game);
    t->options.files = (tbk_file_source){0};
    return ok;
}

static bool draw_as(trial *t, const char *name)
{
    static const char *const needed[] = {"LEVEL1.INF", "LEVEL1.MAZ", "STONE.PAL", "STONE.VCN",
                                         "STONE.VMP",  "STONE.DAT",  "PLAIN.CPS"};
    tbk_pak_entry entries[TBKI_COUNT(needed) + 2] = {{name, t->input}};
    tbk_pak pak = {entries, 1, .closes_with_size = true};
    const tbk_pak *game = game_members();
    for (size_t i = 0; i < TBKI_COUNT(needed); i++) {
        for (size_t j = 0; j < game->count && strcmp(needed[i], name) != 0; j++) {
            if (strcmp(needed[i], game->entries[j].name) == 0) {
                entries[pak.count++] = game->entries[j];
            }
        }
    }
    // The picture that is not compressed stands in for the sheets, which would take long to unpack.
    entries[pak.count - 1].name = "STONE1.CPS";
    entries[pak.count] = (tbk_pak_entry){"DOOR.CPS", entries[pak.count - 1].bytes};
    pak.count++;
    tbk_bytes *archive = WRITE(tbk_pak_write, &pak);
    bool ok = must(t, archive, "the archive is written") && draw_game(t, *archive, 1);
    tbk_westwood_free(archive);
    return ok;
}

bool try_pak(trial *t)
{
    tbk_pak *pak = READ(tbk_pak_read, t->input);
    bool whole = pak;
    for (size_t i = 0; whole && i < pak->count; i++) {
        whole = !pak->entries[i].damaged;
    }
    tbk_bytes *saved = NULL;
    tbk_pak *again = whole ? RELOAD(tbk_pak_read, tbk_pak_write, pak, &saved) : NULL;
    bool same = again && again->count == pak->count;
    for (size_t i = 0; same && i < pak->count; i++) {
        same = strcmp(again->entries[i].name, pak->entries[i].name) == 0 &&
               same_bytes(again->entries[i].bytes, pak->entries[i].bytes);
    }
    bool ok = pak && (!whole || check_reloaded(t, again, same)) && draw_game(t, t->input, 4);
    tbk_westwood_free(again);
    tbk_westwood_free(saved);
    tbk_westwood_free(pak);
    return ok;
}

// ---- Members

// The Amiga's files are only read.
static bool is_written(bool amiga, tbk_codec codec)
{
    return !amiga && codec != TBK_CODEC_AMIGA_RLE && codec != TBK_CODEC_AMIGA_BITS;
}

bool try_cps(trial *t)
{
    tbk_cps *picture = READ(tbk_cps_read, t->input);
    bool ok = picture;
    if (ok && is_written(picture->amiga, picture->codec)) {
        tbk_bytes *saved;
        digest_bytes(t, picture->screen, TBK_SCREEN_SIZE);
        tbk_cps *again = RELOAD(tbk_cps_read, tbk_cps_write, picture, &saved);
        ok = check_reloaded(t, again,
                            again && memcmp(again->screen, picture->screen, TBK_SCREEN_SIZE) == 0);
        tbk_westwood_free(again);
        tbk_westwood_free(saved);
    }
    tbk_westwood_free(picture);
    return ok;
}

bool try_palette(trial *t)
{
    tbk_palette palette;
    tbk_palette again;
    if (!tbk_pal_read(t->input, "input", &palette, NULL) &&
        !tbk_gpl_read(t->input, "input", &palette, &t->error)) {
        return false;
    }
    tbk_bytes *saved = tbk_gpl_write(&palette, "name", &t->options, &t->error);
    bool read = saved && tbk_gpl_read(*saved, "again", &again, &t->error);
    tbk_westwood_free(saved);
    return check_reloaded(t, read ? &again : NULL,
                          read && same_items(palette.colors, palette.count, again.colors,
                                             again.count, sizeof(tbk_rgba)));
}

bool try_fnt(trial *t)
{
    tbk_font *font = READ(tbk_fnt_read, t->input);
    bool ok = font;
    if (ok) {
        digest_bytes(t, font->pixels, (size_t)(font->width * font->height) * TBK_FONT_GLYPHS);
    }
    tbk_westwood_free(font);
    return ok && draw_as(t, "INPUT.FNT");
}

bool try_vcn(trial *t)
{
    tbk_vcn *vcn = READ(tbk_vcn_read, t->input);
    bool ok = vcn;
    if (ok && is_written(vcn->amiga, vcn->codec)) {
        const tbk_wall_tiles *tiles = &vcn->tiles;
        tbk_bytes *saved;
        digest_bytes(t, tiles->items, tiles->count * sizeof *tiles->items);
        tbk_vcn *again = RELOAD(tbk_vcn_read, tbk_vcn_write, vcn, &saved);
        ok = check_reloaded(t, again,
                            again && same_items(tiles->items, tiles->count, again->tiles.items,
                                                again->tiles.count, sizeof *tiles->items));
        tbk_westwood_free(again);
        tbk_westwood_free(saved);
    }
    tbk_westwood_free(vcn);
    return ok && draw_as(t, "STONE.VCN");
}

bool try_vmp(trial *t)
{
    tbk_wall_codes *codes = READ(tbk_vmp_read, t->input);
    bool ok = codes;
    if (ok) {
        tbk_bytes *saved;
        digest_bytes(t, codes->items, codes->count * sizeof *codes->items);
        tbk_wall_codes *again = RELOAD(tbk_vmp_read, tbk_vmp_write, codes, &saved);
        ok = check_reloaded(t, again,
                            again && same_items(codes->items, codes->count, again->items,
                                                again->count, sizeof *codes->items));
        tbk_westwood_free(again);
        tbk_westwood_free(saved);
    }
    tbk_westwood_free(codes);
    return ok && draw_as(t, "STONE.VMP");
}

bool try_maz(trial *t)
{
    tbk_maze *maze = READ(tbk_maz_read, t->input);
    bool ok = maze;
    if (ok) {
        size_t size = (size_t)(maze->width * maze->height) * sizeof *maze->cells;
        tbk_bytes *saved;
        digest_bytes(t, maze->cells, size);
        tbk_maze *again = RELOAD(tbk_maz_read, tbk_maz_write, maze, &saved);
        ok = check_reloaded(t, again,
                            again && again->width == maze->width && again->height == maze->height &&
                                memcmp(again->cells, maze->cells, size) == 0);
        tbk_westwood_free(again);
        tbk_westwood_free(saved);
    }
    tbk_westwood_free(maze);
    return ok && draw_as(t, "LEVEL1.MAZ");
}

bool try_inf(trial *t)
{
    tbk_inf *inf = READ(tbk_inf_read, t->input);
    bool ok = inf;
    if (ok) {
        digest_bytes(t, inf->triggers, inf->trigger_count * sizeof *inf->triggers);
        digest_bytes(t, inf->script.data, inf->script.size);
    }
    tbk_westwood_free(inf);
    return ok && draw_as(t, "LEVEL1.INF");
}

bool try_dec(trial *t)
{
    tbk_decorations *decorations = READ(tbk_dec_read, t->input);
    bool ok = decorations;
    if (ok) {
        digest_bytes(t, decorations->items, decorations->count * sizeof *decorations->items);
        digest_bytes(t, decorations->shapes, decorations->shape_count * sizeof(tbk_rect));
    }
    tbk_westwood_free(decorations);
    return ok && draw_as(t, "STONE.DAT");
}
