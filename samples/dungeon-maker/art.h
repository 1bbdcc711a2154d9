// The sample dungeon's art, computed pixel by pixel.
#ifndef DUNGEON_MAKER_ART_H
#define DUNGEON_MAKER_ART_H

#include <tilebake/dungeon.h>

// The palette is ramps of 16 shades, from dark to light.
enum { SHADES = 16 };
enum { STONE = 16, EARTH = 32, WOOD = 48, RED = 64, FIRE = 80, MOSS = 96, BLUE = 112 };

// A place on a wall, with u across and v downwards from 0 to 1, and the view's pixel that shows it.
typedef struct spot {
    double u, v;
    double light; // 1 at the party's feet
    int x, y;
} spot;

// Gives a palette index; 0 is transparent.
typedef uint8_t texture(spot at);

tbk_palette make_palette(void);

// The 16 colours that wall tiles may have.
extern const uint8_t wall_colors[SHADES];

texture stone_wall, mossy_wall, door_post, stairs_up, stairs_down, side_doorway;
texture flagstones, door_leaf, door_button, torch, banner;

// Draws what surrounds the view onto a screen.
void draw_frame(uint8_t *screen);

#endif
