// Draws a floor plan's tiles. Four of them fill a cell, each coloured by what its wall is.
#include "westwood/level.h"

#include <stdio.h>

enum { SIZE = TBKI_PLAN_TILE, SHEET_WIDTH = TBKI_PLAN_COLUMNS * SIZE };

// The palette's indices. A colour for each kind of wall follows.
enum { CLEAR, INK, SECOND_SOLID, FIRST_KIND };

// The face that a pixel is nearest to. Ties go round the cell, so that no pixel is left out.
static size_t nearest_face(int32_t x, int32_t y)
{
    bool above_rising = x + y < SIZE - 1 || (x + y == SIZE - 1 && y >= SIZE / 2);
    bool above_falling = y < x || (y == x && y < SIZE / 2);
    if (above_rising) {
        return above_falling ? TBK_NORTH : TBK_WEST;
    }
    return above_falling ? TBK_EAST : TBK_SOUTH;
}

static void draw_number(uint8_t *tile, size_t face, size_t number)
{
    // Three by five pixels, an octal digit for each row.
    static const uint16_t digits[] = {075557, 026227, 071747, 071317, 055711,
                                      074717, 074757, 071122, 075757, 075717};
    static const int32_t middles[4][2] = {{16, 5}, {26, 16}, {16, 27}, {6, 16}};
    char text[4];
    int32_t length = snprintf(text, sizeof text, "%u", (uint8_t)number);
    uint8_t *corner = tile + (middles[face][1] - 3) * SHEET_WIDTH + middles[face][0] - 2 * length;
    for (int32_t i = 0; i < length; i++) {
        for (int32_t bit = 0; bit < 15; bit++) {
            if (digits[text[i] - '0'] >> (14 - bit) & 1) {
                corner[bit / 3 * SHEET_WIDTH + i * 4 + bit % 3] = INK;
            }
        }
    }
}

static void draw_tile(uint8_t *tile, size_t face, size_t id, const tbk_wall *wall)
{
    tbk_wall_kind kind = tbk_wall_kind_of(wall);
    kind = kind == TBK_WALL_OPEN ? TBK_WALL_FEATURE : kind; // so that its number can be read
    bool is_plain = kind == TBK_WALL_SOLID && id <= TBK_WALL_ID_SOLID + 1;
    uint8_t color =
        is_plain && id != TBK_WALL_ID_SOLID ? SECOND_SOLID : (uint8_t)(FIRST_KIND + kind);
    for (int32_t y = 0; y < SIZE; y++) {
        for (int32_t x = 0; x < SIZE; x++) {
            tile[y * SHEET_WIDTH + x] = nearest_face(x, y) == face ? color : CLEAR;
        }
    }
    if (!is_plain) {
        draw_number(tile, face, id);
    }
}

tbk_image *tbki_floor_plan_tiles(const tbk_eob_game *game, const tbk_eob_member *maze,
                                 const tbk_options *options, tbk_error *error)
{
    // Several levels may share the maze. The first that defines an id has the last word.
    tbk_wall walls[256];
    tbki_eob_reset_walls(walls);
    for (size_t i = game->level_count; i-- > 0;) {
        const tbk_inf *inf = tbki_eob_level_in(game, i, maze);
        for (size_t sub = inf ? inf->sub_level_count : 0; sub-- > 0;) {
            tbki_eob_define_walls(&inf->sub_levels[sub], true, walls);
        }
    }

    tbk_palette palette = {{[INK] = {255, 255, 255, 255}, [SECOND_SOLID] = {77, 81, 93, 255}},
                           FIRST_KIND};
    for (tbk_wall_kind kind = TBK_WALL_OPEN; kind <= TBK_WALL_STAIRS_DOWN; kind++) {
        palette.colors[palette.count++] = tbk_wall_kind_color(kind);
    }
    tbk_image *image = tbk_image_create(SHEET_WIDTH, TBKI_PLAN_TILES / TBKI_PLAN_COLUMNS * SIZE,
                                        &palette, options, error);
    for (size_t tile = 0; image && tile < TBKI_PLAN_TILES; tile++) {
        size_t at = (tile / TBKI_PLAN_COLUMNS * SHEET_WIDTH + tile % TBKI_PLAN_COLUMNS) * SIZE;
        if (tile % 256 != TBK_WALL_ID_OPEN) {
            draw_tile(image->indices + at, tile / 256, tile % 256, &walls[tile % 256]);
        }
    }
    return image;
}
