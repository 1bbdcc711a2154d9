// A picture does not name its palette, so this works out which one the game shows it in.
#include "base/path.h"
#include "base/text.h"
#include "westwood/codec.h"
#include "westwood/colors.h"
#include "westwood/game.h"

#include <string.h>

// The second game's cutscenes, chosen by eye. A name that ends in '*' stands for all that start so.
static const struct {
    const char *palette;
    const char *pictures[8];
} cutscenes[] = {{"PALETTE1.PAL",
                  {"street*", "doorway*", "winding.cps", "khelban*", "coin.cps", "westwood.cps"}},
                 {"FINALE_7.PAL", {"credits*"}},
                 {"FOREST.PAL", {"sout1.cps"}},
                 {"FINALE_0.PAL",
                  {"dragon1.cps", "dragon2.cps", "hurry*", "destroy*", "magic.cps", "thanks.cps"}}};

static bool matches(const char *pattern, const char *name)
{
    while (*pattern && *pattern == tbki_lower(*name)) {
        pattern++;
        name++;
    }
    return *pattern == '*' || (!*pattern && !*name);
}

void tbki_eob_fill_palette(tbk_palette *palette)
{
    while (palette->count < TBKI_COUNT(palette->colors)) {
        palette->colors[palette->count++] = (tbk_rgba){.a = 255};
    }
}

// Each of the following rules speaks only for members that no earlier one has given a palette.
static void share(const tbk_eob_game *game, const tbk_eob_member *member,
                  const tbk_eob_member *source)
{
    tbki_eob_notes *notes = member && source ? tbki_eob_notes_of(game, member) : NULL;
    if (notes && !notes->palette) {
        notes->palette = tbki_eob_notes_of(game, source)->palette;
        notes->palette_source = tbki_eob_notes_of(game, source)->palette_source;
    }
}

static void keep(tbki_eob *eob, const tbk_eob_member *member, tbk_palette palette,
                 const tbk_eob_member *source)
{
    tbki_eob_fill_palette(&palette);
    tbki_eob_notes *notes = tbki_eob_notes_of(&eob->game, member);
    notes->palette = tbki_arena_copy(tbki_result_arena(eob), &palette, 1, sizeof palette);
    notes->palette_source = source;
}

// A damaged member has no palette. Whoever reads it is told why.
static bool note_own_palette(tbki_eob *eob, const tbk_eob_member *member,
                             const tbk_options *options)
{
    tbk_palette palette;
    tbki_container_header header;
    tbk_error fault = {0};
    if (tbki_eob_is_ega(member)) {
        keep(eob, member, tbki_ega_palette(), NULL);
    } else if (member->kind == TBK_EOB_PALETTE) {
        if (tbk_pal_read(member->bytes, NULL, &palette, NULL)) {
            keep(eob, member, palette, member);
        }
    } else if (member->kind == TBK_EOB_PICTURE && member->unpacked_size <= TBK_SCREEN_SIZE &&
               tbki_container_header_read(member->bytes, NULL, &header, NULL) &&
               (header.palette.size ||
                header.unpacked_size == TBKI_AMIGA_SCREEN_SIZE + TBKI_AMIGA_PALETTE_SIZE)) {
        tbk_cps *picture = tbk_cps_read(member->bytes, NULL, options, &fault);
        if (picture) {
            keep(eob, member, picture->palette, member);
        }
        tbk_westwood_free(picture);
    }
    return fault.kind != TBK_ERROR_MEMORY;
}

// The first game on the Amiga has no PAL files: wall tiles change five of the inventory's colours.
static bool note_tiles_palette(tbki_eob *eob, const tbk_eob_member *tiles,
                               const tbk_options *options)
{
    const tbk_eob_game *game = &eob->game;
    share(game, tiles, tbki_eob_find_sibling(game, tiles, ".PAL"));
    const tbk_eob_member *inventory = tbk_eob_find(game, "INVENT.CPS");
    const tbk_palette *base = inventory ? tbki_eob_notes_of(game, inventory)->palette : NULL;
    if (!base || tbki_eob_notes_of(game, tiles)->palette) {
        return true;
    }
    tbk_error fault = {0};
    tbk_vcn *vcn = tbk_vcn_read(tiles->bytes, NULL, options, &fault);
    if (vcn && vcn->amiga) {
        tbk_palette palette = *base;
        memcpy(palette.colors + 1, vcn->amiga_colors, sizeof vcn->amiga_colors);
        keep(eob, tiles, palette, NULL);
    }
    tbk_westwood_free(vcn);
    return fault.kind != TBK_ERROR_MEMORY;
}

const tbk_eob_member *tbki_eob_level_palette(const tbk_eob_game *game,
                                             const tbk_inf_sub_level *level)
{
    const tbk_eob_member *palette = tbki_eob_find_stem(game, level->palette, ".PAL");
    return palette ? palette : tbki_eob_find_stem(game, level->wall_set, ".VCN");
}

static void share_with_level_art(const tbk_eob_game *game, const tbk_inf_sub_level *level)
{
    const tbk_eob_member *source = tbki_eob_level_palette(game, level);
    share(game, tbki_eob_find_tiles(game, level->wall_set, false), source);
    for (size_t slot = 0; slot < 2; slot++) {
        share(game, tbki_eob_find_sheet(game, level->doors[slot].sheet, false), source);
        share(game, tbki_eob_find_sheet(game, level->monster_sheets[slot].sheet, false), source);
    }
    for (size_t i = 0; i < level->wall_count; i++) {
        share(game, tbki_eob_find_sheet(game, level->walls[i].sheet, false), source);
    }
}

static void share_by_name(const tbk_eob_game *game, const tbk_eob_member *picture)
{
    for (size_t i = 0; i < TBKI_COUNT(cutscenes); i++) {
        for (const char *const *pattern = cutscenes[i].pictures; *pattern; pattern++) {
            if (matches(*pattern, picture->name)) {
                share(game, picture, tbk_eob_find(game, cutscenes[i].palette));
            }
        }
    }
    share(game, picture, tbki_eob_find_sibling(game, picture, ".COL"));
    share(game, picture, tbki_eob_find_sibling(game, picture, ".PAL"));
}

// The second game's scripts show pictures and load monsters by their stems, which end in a NUL.
static void share_with_script_art(const tbk_eob_game *game, const tbk_inf *inf)
{
    enum { SHORTEST = 3, LONGEST = 8 };
    const tbk_eob_member *source = tbki_eob_level_palette(game, &inf->sub_levels[0]);
    const char *script = (const char *)inf->script.data;
    for (size_t at = 0, length = 0; at < inf->script.size; at++) {
        const tbk_eob_member *picture = NULL;
        for (; !script[at] && !picture && length >= SHORTEST; length--) {
            picture = tbki_eob_find_stem(game, script + at - length, ".CPS");
        }
        share(game, picture, source);
        length = script[at] > ' ' ? length + (length < LONGEST) : 0;
    }
}

// What the menus, items and portraits are shown in. The second game's level palettes differ
// almost only in the colours of their walls.
static void share_fallback(const tbk_eob_game *game, const tbk_eob_member *picture)
{
    const tbk_inf *first = game->level_count ? tbki_eob_level(game, 0) : NULL;
    share(game, picture, tbk_eob_find(game, "EOBPAL.COL"));
    if (first && !first->first_game) {
        share(game, picture, tbki_eob_level_palette(game, &first->sub_levels[0]));
    }
    if (picture->unpacked_size == TBKI_AMIGA_SCREEN_SIZE) {
        share(game, picture, tbk_eob_find(game, "INVENT.CPS"));
    }
}

static void each_of_kind(const tbk_eob_game *game, tbk_eob_kind kind,
                         void (*rule)(const tbk_eob_game *, const tbk_eob_member *))
{
    for (size_t i = 0; i < game->member_count; i++) {
        if (game->members[i].kind == kind) {
            rule(game, &game->members[i]);
        }
    }
}

static void share_from_tiles(const tbk_eob_game *game, const tbk_eob_member *codes)
{
    share(game, codes, tbki_eob_find_partner(game, codes));
}

bool tbki_eob_choose_palettes(tbki_eob *eob, const tbk_options *options)
{
    const tbk_eob_game *game = &eob->game;
    bool ok = true;
    for (size_t i = 0; ok && i < game->member_count; i++) {
        ok = note_own_palette(eob, &game->members[i], options);
    }
    for (size_t i = 0; ok && i < game->member_count; i++) {
        ok = game->members[i].kind != TBK_EOB_WALL_TILES ||
             note_tiles_palette(eob, &game->members[i], options);
    }
    for (size_t i = 0; i < game->level_count; i++) {
        const tbk_inf *inf = tbki_eob_level(game, i);
        for (size_t sub = 0; inf && sub < inf->sub_level_count; sub++) {
            share_with_level_art(game, &inf->sub_levels[sub]);
        }
    }
    each_of_kind(game, TBK_EOB_PICTURE, share_by_name);
    for (size_t i = 0; i < game->level_count; i++) {
        const tbk_inf *inf = tbki_eob_level(game, i);
        if (inf && !inf->first_game) {
            share_with_script_art(game, inf);
        }
    }
    each_of_kind(game, TBK_EOB_PICTURE, share_fallback);
    each_of_kind(game, TBK_EOB_WALL_CODES, share_from_tiles);
    return ok && !tbki_result_arena(eob)->failed;
}

bool tbk_eob_palette(const tbk_eob_game *game, const tbk_eob_member *member, tbk_palette *palette)
{
    const tbk_palette *chosen = tbki_eob_notes_of(game, member)->palette;
    if (chosen) {
        *palette = *chosen;
        return true;
    }
    bool amiga = member->kind == TBK_EOB_PICTURE && member->unpacked_size == TBKI_AMIGA_SCREEN_SIZE;
    *palette = (tbk_palette){.count = amiga ? TBKI_AMIGA_COLORS : 256};
    for (uint32_t i = 0; i < palette->count; i++) {
        uint8_t grey = (uint8_t)(i * 255 / (palette->count - 1));
        palette->colors[i] = (tbk_rgba){grey, grey, grey, 255};
    }
    tbki_eob_fill_palette(palette);
    return false;
}

void tbki_eob_warn_of_grey(const tbk_eob_member *member, const tbk_options *options)
{
    tbki_warn(options, tbki_in_file(member->path),
              "the source holds no palette for this, so it gets a grey ramp");
}

bool tbk_eob_palette_load(const tbk_eob_game *game, const char *name, tbk_palette *palette,
                          const tbk_options *options, tbk_error *error)
{
    const tbk_eob_member *member = tbk_eob_find(game, name);
    if (member && member->kind != TBK_EOB_PALETTE && tbk_eob_palette(game, member, palette)) {
        return true;
    }
    tbki_file file = {0};
    bool ok = member ? tbki_eob_check(member, error)
                     : tbki_file_read(&file, name, TBK_FILE_OTHER, options, error);
    tbk_bytes bytes = member ? member->bytes : file.bytes;
    const char *path = member ? member->path : name;
    ok = ok && (tbki_path_has_extension(name, ".gpl") ? tbk_gpl_read(bytes, path, palette, error)
                                                      : tbk_pal_read(bytes, path, palette, error));
    tbki_file_close(&file);
    if (ok) {
        tbki_eob_fill_palette(palette);
    }
    return ok;
}
