#include "art.h"

#include <math.h>
#include <stdlib.h>

const uint8_t wall_colors[SHADES] = {
    0,         STONE,     STONE + 1, STONE + 2,  STONE + 3, STONE + 4, STONE + 5, STONE + 6,
    STONE + 7, STONE + 8, STONE + 9, STONE + 10, MOSS + 2,  MOSS + 4,  MOSS + 6,  MOSS + 8};

static uint8_t blend(uint8_t dark, uint8_t middle, uint8_t light, int shade)
{
    return (uint8_t)(shade < 8 ? dark + (middle - dark) * shade / 8
                               : middle + (light - middle) * (shade - 8) / 7);
}

tbk_palette make_palette(void)
{
    static const tbk_rgba ramps[][3] = {{{8, 8, 12}, {120, 120, 132}, {232, 228, 220}},
                                        {{8, 8, 16}, {108, 116, 136}, {236, 228, 208}},
                                        {{12, 8, 8}, {108, 84, 64}, {208, 180, 140}},
                                        {{20, 8, 4}, {136, 80, 36}, {228, 172, 100}},
                                        {{24, 4, 12}, {164, 28, 40}, {252, 132, 112}},
                                        {{72, 20, 0}, {244, 152, 24}, {255, 252, 208}},
                                        {{4, 16, 12}, {92, 132, 64}, {192, 224, 132}},
                                        {{4, 8, 32}, {48, 92, 176}, {168, 212, 252}}};
    tbk_palette palette = {.count = 256};
    for (int i = 0; i < 8 * SHADES; i++) {
        const tbk_rgba *ramp = ramps[i / SHADES];
        palette.colors[i] = (tbk_rgba){blend(ramp[0].r, ramp[1].r, ramp[2].r, i % SHADES),
                                       blend(ramp[0].g, ramp[1].g, ramp[2].g, i % SHADES),
                                       blend(ramp[0].b, ramp[1].b, ramp[2].b, i % SHADES), 255};
    }
    // The other half is a spread of colours for whoever edits the pictures.
    for (int i = 0; i < 128; i++) {
        palette.colors[128 + i] = (tbk_rgba){(uint8_t)(i / 32 * 85), (uint8_t)(i / 4 % 8 * 255 / 7),
                                             (uint8_t)(i % 4 * 80 + 15), 255};
    }
    palette.colors[0] = (tbk_rgba){0, 0, 0, 255};
    return palette;
}

// From 0 to 1, and the same throughout each square of the grid.
static double hash(double x, double y)
{
    uint32_t bits = (uint32_t)(int)floor(x) * 374761393U + (uint32_t)(int)floor(y) * 668265263U;
    bits = (bits ^ bits >> 13) * 1274126177U;
    return (bits >> 16) / 65535.0;
}

static double noise(double x, double y)
{
    double across = x - floor(x);
    double down = y - floor(y);
    return (hash(x, y) * (1 - across) + hash(x + 1, y) * across) * (1 - down) +
           (hash(x, y + 1) * (1 - across) + hash(x + 1, y + 1) * across) * down;
}

// One of the shades up to `lightest`, lightly dithered.
static int shade(spot at, double brightness, int lightest)
{
    static const double dither[2][2] = {{0.3, 0.6}, {0.7, 0.4}};
    return (int)fmax(0, fmin(lightest, brightness * at.light + dither[at.y & 1][at.x & 1]));
}

// The brightness of rough blocks in staggered rows, lit from the top left: about 1 on their faces.
static double masonry(double u, double v, double across, double down)
{
    double row = v * down;
    double column = u * across + ((int)floor(row) & 1) * 0.5;
    double chipping = (noise(u * 30, v * 24) - 0.5) * 0.016;
    double left = (column - floor(column)) / across + chipping;
    double top = (row - floor(row)) / down + chipping;
    if (left < 0.013 || top < 0.016) {
        return 0.3;
    }
    double face = 0.68 + 0.26 * hash(fmod(column + across * 8, across), row + 40) +
                  0.2 * noise(u * 14, v * 14) + 0.1 * noise(u * 50, v * 40);
    if (left < 0.028 || top < 0.036) {
        return face + 0.22;
    }
    return left > 1 / across - 0.018 || top > 1 / down - 0.024 ? face - 0.26 : face;
}

static double wall_brightness(spot at)
{
    double soot = 1 - 1.3 * (at.v - 0.45) * (at.v - 0.45);
    return 9.5 * masonry(at.u, at.v, 3, 6) * soot;
}

uint8_t stone_wall(spot at)
{
    return (uint8_t)(STONE + shade(at, wall_brightness(at), 10));
}

uint8_t mossy_wall(spot at)
{
    double growth = noise(at.u * 7, at.v * 5) + 0.45 * noise(at.u * 40, at.v * 30) + 0.9 * at.v;
    return growth > 1.42 ? (uint8_t)(MOSS + 2 + 2 * shade(at, wall_brightness(at) / 3, 3))
                         : stone_wall(at);
}

uint8_t door_post(spot at)
{
    return (uint8_t)(STONE + shade(at, 12 * masonry(at.u + 0.4, at.v, 1, 7), 10));
}

// A round arch in the wall, whose inside has this brightness.
static uint8_t archway(spot at, double inside)
{
    double radius = hypot(at.u - 0.5, fmax(0, 0.42 - at.v) * 0.85);
    if (radius < 0.27) {
        return (uint8_t)(STONE + shade(at, inside, 10));
    }
    bool is_joint = radius > 0.335 || fmod(at.v * 9, 1) < 0.14;
    return radius < 0.35 ? (uint8_t)(STONE + shade(at, is_joint ? 4 : 11, 10)) : stone_wall(at);
}

uint8_t stairs_up(spot at)
{
    return archway(at, (fmod(at.v * 11, 1) < 0.35 ? 12 : 6) * (at.v - 0.15));
}

uint8_t stairs_down(spot at)
{
    return archway(at, (fmod(at.v * 18, 1) < 0.5 ? 34 : 16) * (at.v - 0.72));
}

uint8_t side_doorway(spot at)
{
    return archway(at, 1.5);
}

uint8_t flagstones(spot at)
{
    return (uint8_t)(EARTH + shade(at, 10 * masonry(at.u, at.v, 3, 3), 14));
}

uint8_t door_leaf(spot at)
{
    double band = fmin(fabs(at.v - 0.22), fabs(at.v - 0.8));
    double ring = hypot(at.u - 0.76, at.v - 0.53);
    if (ring > 0.035 && ring < 0.07) {
        return (uint8_t)(FIRE + 4 + 3 * shade(at, at.v < 0.53 ? 2.9 : 1.4, 2));
    }
    if (band < 0.045) {
        bool is_rivet = band < 0.02 && fabs(fmod(at.u * 6, 1) - 0.5) < 0.12;
        return (uint8_t)(STONE + 1 + 3 * shade(at, is_rivet ? 4.5 : 0.9, 3));
    }
    double plank = fmod(at.u * 6, 1);
    double grain = 3.4 + 1.3 * hash(at.u * 6, 3) + 2.2 * noise(at.u * 60, at.v * 5);
    return (uint8_t)(WOOD + 1 + shade(at, plank < 0.13 ? 0.8 : grain * 1.45, 7));
}

uint8_t door_button(spot at)
{
    return fabs(at.u - 0.5) < 0.3 ? (uint8_t)(FIRE + (at.v < 0.4 ? 11 : 6)) : 0;
}

uint8_t torch(spot at)
{
    double off = fabs(at.u - 0.5);
    double rise = (0.4 - at.v) / 0.27;
    double sway = 0.1 * (noise(3, at.v * 22) - 0.5) * rise;
    double width = rise > 0 && rise < 1 ? 0.22 * sqrt(rise) * (1 - rise) : 0;
    double heat = width - fabs(at.u - 0.5 - sway);
    if (heat > 0) {
        return (uint8_t)(FIRE + 5 + 2 * (int)fmin(5, heat * 80));
    }
    if ((at.v > 0.39 && at.v < 0.45 && off < 0.07 - (at.v - 0.39) / 2) ||
        (fabs(at.v - 0.54) < 0.015 && off < 0.05)) {
        return at.u < 0.5 ? STONE + 3 : STONE + 1;
    }
    bool is_shaft = at.v >= 0.45 && at.v < 0.64 && off < 0.028;
    return is_shaft ? (uint8_t)(WOOD + (at.u < 0.5 ? 8 : 4)) : 0;
}

uint8_t banner(spot at)
{
    double off = fabs(at.u - 0.5);
    double hem = 0.82 - off * 0.55;
    if (fabs(at.v - 0.13) < 0.016 && off < 0.33) {
        return WOOD + 4;
    }
    if (off > 0.27 || at.v < 0.13 || at.v > hem) {
        return 0;
    }
    double fold = 0.8 + 0.5 * fabs(fmod(at.u * 7, 1) - 0.5);
    double emblem = off * 1.15 + fabs(at.v - 0.42);
    bool is_gold = off > 0.235 || at.v > hem - 0.03 || emblem < 0.06 || fabs(emblem - 0.15) < 0.022;
    return is_gold ? (uint8_t)(FIRE + 5 + 2 * shade(at, 2.8 * fold, 3))
                   : (uint8_t)(RED + 2 + shade(at, 7 * fold, 7));
}

// ---- The frame

// A bevelled panel, raised or sunken.
static void draw_panel(uint8_t *screen, tbk_rect box, int ramp, int brightness, int relief)
{
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            spot at = {.light = 1, .x = box.x + x, .y = box.y + y};
            double value = brightness + noise(at.x / 6.0, at.y / 4.0) * 1.2;
            if (x == 0 || y == 0) {
                value += relief;
            } else if (x == box.width - 1 || y == box.height - 1) {
                value -= relief;
            }
            screen[at.y * TBK_SCREEN_WIDTH + at.x] = (uint8_t)(ramp + shade(at, value, SHADES - 1));
        }
    }
}

static void draw_arrow(uint8_t *screen, int x, int y, int towards_x, int towards_y)
{
    draw_panel(screen, (tbk_rect){x - 10, y - 9, 21, 19}, STONE, 6, 3);
    for (int along = -5; along <= 5; along++) {
        int reach = along >= 0 ? 5 - along : 1;
        for (int across = -reach; across <= reach; across++) {
            screen[(y + along * towards_y + across * towards_x) * TBK_SCREEN_WIDTH + x +
                   along * towards_x + across * towards_y] = (uint8_t)(FIRE + 10 - abs(across) / 2);
        }
    }
}

// A party member's place: a shield, two hands and a bar of health.
static void draw_member(uint8_t *screen, int x, int y, int ramp, int number)
{
    draw_panel(screen, (tbk_rect){x, y, 64, 52}, STONE, 5, 3);
    draw_panel(screen, (tbk_rect){x + 3, y + 3, 35, 37}, STONE, 1, -2);
    draw_panel(screen, (tbk_rect){x + 41, y + 3, 20, 17}, STONE, 3, -3);
    draw_panel(screen, (tbk_rect){x + 41, y + 23, 20, 17}, STONE, 3, -3);
    draw_panel(screen, (tbk_rect){x + 3, y + 43, 58, 6}, STONE, 1, -2);
    draw_panel(screen, (tbk_rect){x + 4, y + 44, 56 - number * 17 % 29, 4}, MOSS, 9, 2);
    for (int row = 0; row < 29; row++) {
        int reach = row < 13 ? 12 : 12 - (row - 13) * (row - 13) / 20;
        for (int column = -reach; column <= reach; column++) {
            int mark = number % 3 == 0   ? row - abs(column) - 10
                       : number % 3 == 1 ? column
                                         : row - 11;
            bool is_gold =
                row == 0 || row == 28 || abs(column) >= reach - row / 22 || abs(mark) < 2;
            screen[(y + 7 + row) * TBK_SCREEN_WIDTH + x + 20 + column] =
                (uint8_t)((is_gold ? FIRE + 9 : ramp + 8) - (column > 0) * 2);
        }
    }
}

void draw_frame(uint8_t *screen)
{
    static const int ramps[] = {RED, BLUE, MOSS, RED, BLUE, WOOD};
    draw_panel(screen, (tbk_rect){0, 0, TBK_SCREEN_WIDTH, TBK_SCREEN_HEIGHT}, STONE, 3, 2);
    draw_panel(screen, (tbk_rect){0, 0, TBK_VIEW_WIDTH + 1, TBK_VIEW_HEIGHT + 1}, STONE, 0, -7);
    draw_panel(screen, (tbk_rect){3, 172, 314, 25}, STONE, 1, -3);
    draw_panel(screen, (tbk_rect){76, 127, 98, 39}, WOOD, 4, 3);
    draw_arrow(screen, 37, 136, 0, -1);
    draw_arrow(screen, 15, 156, -1, 0);
    draw_arrow(screen, 37, 156, 0, 1);
    draw_arrow(screen, 59, 156, 1, 0);
    for (int i = 0; i < 6; i++) {
        draw_member(screen, 183 + i % 2 * 68, 3 + i / 2 * 56, ramps[i], i);
    }
}
