// Mazes, wall sets and the first-person view of Eye of the Beholder, as plain structs. eob.h loads
// them from a game. Part of the tilebake-image library.
#ifndef TILEBAKE_DUNGEON_H
#define TILEBAKE_DUNGEON_H

#include <tilebake/image.h>
#include <tilebake/map.h>

#ifdef __cplusplus
extern "C" {
#endif

// A screen is a whole picture of the game: this many palette indices, row by row.
enum { TBK_SCREEN_WIDTH = 320, TBK_SCREEN_HEIGHT = 200, TBK_SCREEN_SIZE = 64000 };
enum { TBK_VIEW_WIDTH = 176, TBK_VIEW_HEIGHT = 120 };

// ---- Mazes

typedef enum tbk_facing { TBK_NORTH, TBK_EAST, TBK_SOUTH, TBK_WEST } tbk_facing;

// The wall id on the outside of each face: looking north, one sees the next cell's south face.
typedef struct tbk_maze_cell {
    uint8_t faces[4];
} tbk_maze_cell;

typedef struct tbk_maze {
    int32_t width, height;
    bool wraps;           // each row runs on into the next, as in the games; else rock lies outside
    tbk_maze_cell *cells; // row by row, from the north-west
} tbk_maze;

// Wall ids that mean the same in every level. A door takes five in a row, from shut to open.
enum {
    TBK_WALL_ID_OPEN = 0,
    TBK_WALL_ID_SOLID = 1,
    TBK_WALL_ID_BUTTON_DOOR = 3,
    TBK_WALL_ID_PLAIN_DOOR = 8,
    TBK_WALL_ID_STAIRS_UP = 23,
    TBK_WALL_ID_STAIRS_DOWN = 24,
    TBK_DOOR_STEPS = 5
};

// Any x and y will do.
tbk_maze_cell tbk_maze_at(const tbk_maze *maze, int32_t x, int32_t y);

// ---- Wall sets

typedef struct tbk_wall_tile {
    uint8_t pixels[64]; // 8 by 8, each below 16, or below 32 on the Amiga
} tbk_wall_tile;

// A pixel's palette index comes from one of two tables, by what its tile is being used for.
typedef struct tbk_wall_tiles {
    tbk_wall_tile *items;
    size_t count;
    uint8_t backdrop_colors[32], wall_colors[32];
} tbk_wall_tiles;

// A code is a tile's number with these flags on top. 0 places nothing.
enum { TBK_CODE_TILE = 0x3FFF, TBK_CODE_MIRRORED = 0x4000, TBK_CODE_SEE_THROUGH = 0x8000 };
enum { TBK_BACKDROP_CODES = 330, TBK_WALL_TYPE_CODES = 431, TBK_WALL_FACES = 9 };

// The backdrop's codes, and then those of each wall type from 1.
typedef struct tbk_wall_codes {
    uint16_t *items;
    size_t count;
} tbk_wall_codes;

typedef struct tbk_wall_set {
    tbk_wall_tiles tiles;
    tbk_wall_codes codes;
} tbk_wall_set;

// One of the pictures that make up a wall type.
typedef struct tbk_wall_face {
    const char *name;      // such as "front-1" or "side-2", by the steps ahead
    int32_t first;         // among the type's codes
    int32_t width, height; // tiles
} tbk_wall_face;

extern const tbk_wall_face tbk_wall_faces[TBK_WALL_FACES];

size_t tbk_wall_type_count(const tbk_wall_set *set);

// The floor and ceiling, and one face of a wall type, as indexed pictures.
tbk_image *tbk_wall_set_backdrop(const tbk_wall_set *set, const tbk_palette *palette,
                                 const tbk_options *options, tbk_error *error);
tbk_image *tbk_wall_set_face(const tbk_wall_set *set, size_t type, const tbk_wall_face *face,
                             const tbk_palette *palette, const tbk_options *options,
                             tbk_error *error);

// ---- Decorations and doors. Their art is rectangles of a screen, in which index 0 is transparent.

enum { TBK_DECORATION_SLOTS = 10, TBK_NO_SHAPE = 0xFF };
enum {
    TBK_DECORATION_MIRRORED = 1,
    TBK_DECORATION_ALTERNATES = 2, // mirrored whenever the backdrop is
    TBK_DECORATION_ON_FLOOR = 4
};

// Slots 0 to 3 are front faces that many steps ahead, 4 to 7 side faces one column to the left,
// and 8 and 9 side faces two columns to the left, two and three steps ahead.
typedef struct tbk_decoration {
    uint8_t shapes[TBK_DECORATION_SLOTS];
    uint8_t next; // another decoration that is drawn with this one, or 0
    uint8_t flags;
    int16_t x[TBK_DECORATION_SLOTS], y[TBK_DECORATION_SLOTS];
} tbk_decoration;

typedef struct tbk_decorations {
    tbk_decoration *items;
    size_t count;
    tbk_rect *shapes; // pixels
    size_t shape_count;
} tbk_decorations;

// How a door opens. The first three are the second game's, and the others those of the first
// game's levels. Where there are two parts, the other is the leaf of door slot 1.
typedef enum tbk_door_motion {
    TBK_DOOR_RISES,
    TBK_DOOR_RISES_OVER_LEAF,
    TBK_DOOR_PARTS,
    TBK_DOOR_LEVELS_1_TO_3,
    TBK_DOOR_LEVELS_4_TO_6,
    TBK_DOOR_LEVELS_7_TO_9,
    TBK_DOOR_LEVELS_10_TO_11,
    TBK_DOOR_LEVEL_12
} tbk_door_motion;

typedef struct tbk_door_button {
    tbk_rect shape; // empty if there is none
    int32_t x, y;
} tbk_door_button;

// Each array runs from one step ahead to three.
typedef struct tbk_door {
    const uint8_t *screen; // null if the level has no such door
    tbk_door_motion motion;
    tbk_rect leaves[3];
    tbk_door_button buttons[3];
} tbk_door;

// A rectangle of a screen as an indexed picture, with index 0 transparent.
tbk_image *tbk_screen_cut(const uint8_t *screen, tbk_rect shape, const tbk_palette *palette,
                          const tbk_options *options, tbk_error *error);

// ---- Levels

enum { TBK_WALL_LETS_PASS = 1, TBK_WALL_IS_DOOR = 8 };

// What a wall id stands for.
typedef struct tbk_wall {
    uint8_t type;   // in the wall set; 0 for none
    uint8_t action; // what a click does in the game
    uint8_t flags;
    uint8_t decoration;
    const tbk_decorations *decorations; // null if it is bare
    const uint8_t *screen;              // the decorations' art
} tbk_wall;

typedef struct tbk_dungeon {
    tbk_maze maze;
    tbk_wall_set wall_set;
    tbk_palette palette;
    tbk_wall walls[256];
    tbk_door doors[2];
    bool first_game;      // which has other stuck doors, and draws shapes at even columns only
    const uint8_t *frame; // the screen that surrounds the view, or null
} tbk_dungeon;

// What a wall id means before a level says otherwise.
tbk_wall tbk_wall_default(uint8_t id);

// What a floor plan shows, from the least to the most noteworthy.
typedef enum tbk_wall_kind {
    TBK_WALL_OPEN,
    TBK_WALL_SOLID,
    TBK_WALL_DECORATED, // solid, with something on it
    TBK_WALL_FEATURE,   // no wall but something, such as a plate or a pit
    TBK_WALL_ILLUSION,  // a wall that lets the party pass
    TBK_WALL_OPEN_DOOR,
    TBK_WALL_DOOR,
    TBK_WALL_STAIRS_UP,
    TBK_WALL_STAIRS_DOWN
} tbk_wall_kind;

tbk_wall_kind tbk_wall_kind_of(const tbk_wall *wall);
tbk_rgba tbk_wall_kind_color(tbk_wall_kind kind);

// The most noteworthy of a cell's faces, for a minimap.
tbk_wall_kind tbk_dungeon_cell_kind(const tbk_dungeon *dungeon, int32_t x, int32_t y);

// Moves the door in a cell one step. False if there is none, it is stuck, or it has arrived.
bool tbk_dungeon_step_door(tbk_dungeon *dungeon, int32_t x, int32_t y, bool opening);

// ---- The party

typedef struct tbk_party {
    int32_t x, y;
    tbk_facing facing;
} tbk_party;

typedef enum tbk_step { TBK_STEP_FORWARD, TBK_STEP_RIGHT, TBK_STEP_BACK, TBK_STEP_LEFT } tbk_step;

// An open cell with a long way ahead, from among the maze's first 65,536 open ones.
tbk_party tbk_party_start(const tbk_dungeon *dungeon);

// By quarters, clockwise if positive.
void tbk_party_turn(tbk_party *party, int quarters);

// Where a step would lead if nothing were in the way.
tbk_party tbk_party_after(tbk_party party, const tbk_maze *maze, tbk_step step);

// False, leaving the party where it is, if a wall or a door that is not fully open blocks the way.
bool tbk_party_step(tbk_party *party, const tbk_dungeon *dungeon, tbk_step step);

// ---- The view

// Draws what the party sees as palette indices, in rows that lie `stride` bytes apart.
void tbk_dungeon_draw(const tbk_dungeon *dungeon, tbk_party party, uint8_t *indices, size_t stride);

// The same as an indexed picture: the view alone or, if `framed`, a whole screen. Fails if the
// party is outside the maze, or the dungeon lacks the frame that is asked for.
tbk_image *tbk_dungeon_view(const tbk_dungeon *dungeon, tbk_party party, bool framed,
                            const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
