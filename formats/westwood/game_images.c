// Members as pictures: screens, sheets of wall tiles, and sheets of glyphs.
#include "westwood/colors.h"
#include "westwood/game.h"

#include <string.h>

bool tbki_eob_read_wall_set(const tbk_eob_member *tiles, const tbk_eob_member *codes, void *result,
                            tbk_wall_set *set, const tbk_options *options, tbk_error *error)
{
    if ((tiles && !tbki_eob_check(tiles, error)) || (codes && !tbki_eob_check(codes, error))) {
        return false;
    }
    if (tiles) {
        const tbk_vcn *vcn =
            tbki_result_adopt(result, tbk_vcn_read(tiles->bytes, tiles->path, options, error));
        if (!vcn) {
            return false;
        }
        set->tiles = vcn->tiles;
        for (size_t i = 0; tbki_eob_is_ega(tiles) && i < TBKI_EGA_COLORS; i++) {
            set->tiles.backdrop_colors[i] = set->tiles.wall_colors[i] = (uint8_t)i;
        }
    }
    if (codes) {
        const tbk_wall_codes *vmp =
            tbki_result_adopt(result, tbk_vmp_read(codes->bytes, codes->path, options, error));
        if (!vmp) {
            return false;
        }
        set->codes = *vmp;
    }
    return true;
}

static tbk_image *draw_screen(const tbk_eob_member *member, const tbk_palette *palette,
                              const tbk_options *options, tbk_error *error)
{
    tbk_cps *picture = tbk_cps_read(member->bytes, member->path, options, error);
    tbk_image *image =
        picture ? tbk_image_create(TBK_SCREEN_WIDTH, TBK_SCREEN_HEIGHT, palette, options, error)
                : NULL;
    if (image) {
        memcpy(image->indices, picture->screen, TBK_SCREEN_SIZE);
    }
    tbk_westwood_free(picture);
    return image;
}

// Only the Amiga's tiles have more than 16 colours, and then one table serves for both uses.
static bool has_one_table(const tbk_wall_tiles *tiles)
{
    return tiles->wall_colors[TBKI_TILE_COLORS] != 0;
}

static tbk_image *draw_tiles(const tbk_wall_set *set, const tbk_palette *palette,
                             const tbk_options *options, tbk_error *error)
{
    const tbk_wall_tiles *tiles = &set->tiles;
    tbk_palette colors = {.count = 2 * TBKI_TILE_COLORS};
    for (size_t i = 0; i < colors.count; i++) {
        bool of_wall = i < TBKI_TILE_COLORS || has_one_table(tiles);
        colors.colors[i] = palette->colors[of_wall ? tiles->wall_colors[i]
                                                   : tiles->backdrop_colors[i % TBKI_TILE_COLORS]];
    }
    uint8_t first_color[TBK_CODE_TILE + 1] = {0};
    for (size_t i = 0; !has_one_table(tiles) && i < set->codes.count; i++) {
        first_color[set->codes.items[i] & TBK_CODE_TILE] =
            i < TBK_BACKDROP_CODES ? TBKI_TILE_COLORS : 0;
    }
    size_t rows = tiles->count ? (tiles->count - 1) / TBKI_SHEET_COLUMNS + 1 : 1;
    tbk_image *image =
        tbk_image_create(TBKI_SHEET_COLUMNS * 8, (int32_t)rows * 8, &colors, options, error);
    for (size_t tile = 0; image && tile < tiles->count; tile++) {
        for (size_t i = 0; i < sizeof(tbk_wall_tile); i++) {
            image->indices[tbki_sheet_position(tile, i)] =
                (uint8_t)(first_color[tile & TBK_CODE_TILE] + tiles->items[tile].pixels[i]);
        }
    }
    return image;
}

static tbk_image *draw_wall_set(const tbk_eob_game *game, const tbk_eob_member *tiles,
                                const tbk_palette *palette, const tbk_options *options,
                                tbk_error *error)
{
    tbk_wall_set *set = tbki_result_create(sizeof *set, options, error);
    bool ok = set && tbki_eob_read_wall_set(tiles, NULL, set, set, options, error);
    // The codes only say which table suits a tile, so the tiles are shown even if they are damaged.
    tbk_error fault;
    if (ok &&
        !tbki_eob_read_wall_set(NULL, tbki_eob_find_partner(game, tiles), set, set, options,
                                &fault) &&
        fault.kind == TBK_ERROR_MEMORY) {
        ok = tbki_fail_memory(error);
    }
    tbk_image *image = ok ? draw_tiles(set, palette, options, error) : NULL;
    tbk_westwood_free(set);
    return image;
}

static tbk_image *draw_font(const tbk_eob_member *member, const tbk_options *options,
                            tbk_error *error)
{
    enum { COLUMNS = 16, ROWS = TBK_FONT_GLYPHS / COLUMNS };
    static const tbk_palette ink = {{{0, 0, 0, 255}, {255, 255, 255, 255}}, 2};
    tbk_font *font = tbk_fnt_read(member->bytes, member->path, options, error);
    tbk_image *image =
        font ? tbk_image_create(COLUMNS * font->width, ROWS * font->height, &ink, options, error)
             : NULL;
    for (int32_t row = 0; image && row < TBK_FONT_GLYPHS * font->height; row++) {
        int32_t glyph = row / font->height;
        int32_t y = glyph / COLUMNS * font->height + row % font->height;
        memcpy(image->indices + y * image->width + glyph % COLUMNS * font->width,
               font->pixels + row * font->width, (size_t)font->width);
    }
    tbk_westwood_free(font);
    return image;
}

tbk_image *tbk_eob_image(const tbk_eob_game *game, const tbk_eob_member *member,
                         const tbk_palette *palette, const tbk_options *options, tbk_error *error)
{
    if (!tbki_eob_check(member, error)) {
        return NULL;
    }
    tbk_palette colors;
    if (palette) {
        colors = *palette;
        tbki_eob_fill_palette(&colors);
    } else {
        tbk_eob_palette(game, member, &colors);
    }
    switch (member->kind) {
    case TBK_EOB_PICTURE:
        return draw_screen(member, &colors, options, error);
    case TBK_EOB_WALL_TILES:
        return draw_wall_set(game, member, &colors, options, error);
    case TBK_EOB_FONT:
        return draw_font(member, options, error);
    default:
        tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(member->path),
                  "this is not a picture, wall tiles or a font");
        return NULL;
    }
}
