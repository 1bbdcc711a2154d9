#include "perspective.h"

#include <math.h>
#include <string.h>

enum { MIDDLE = TBK_VIEW_WIDTH / 2, HORIZON = 40, DOOR_FRAME = 3 };

// Where each of tbk_wall_faces lies in the view, in the same order.
typedef struct placement {
    int x, y;
    int ahead;
    int out;  // for a side, half cells to the left; 0 for a front
    int slot; // among a decoration's
} placement;

static const placement placements[TBK_WALL_FACES] = {
    {0, 0, 0, 1, 4},  {24, 8, 1, 1, 5},  {48, 16, 2, 1, 6}, {64, 24, 3, 1, 7}, {16, 24, 3, 3, 9},
    {0, 24, 2, 3, 8}, {64, 24, 3, 0, 3}, {48, 16, 2, 0, 2}, {24, 8, 1, 0, 1}};

// Half the width in pixels of a wall that many steps ahead. It reaches half as far above the
// horizon, and as far below.
static const double half_widths[] = {112, 64, 40, 24, 16, 10};

static double steps_ahead(double half_width)
{
    int near = 0;
    while (near < 4 && half_width < half_widths[near + 1]) {
        near++;
    }
    return near + (1 / half_width - 1 / half_widths[near]) /
                      (1 / half_widths[near + 1] - 1 / half_widths[near]);
}

static double light_at(double ahead)
{
    return fmax(0, fmin(1, 1.16 - 0.23 * ahead));
}

static uint8_t wall_pixel(texture *paint, const placement *place, int x, int y)
{
    double left = MIDDLE - (x + 0.5);
    double half = place->out ? left / place->out : half_widths[place->ahead];
    double ahead = half > 0 ? steps_ahead(half) : 0;
    spot at = {place->out ? ahead - place->ahead : 0.5 - left / (2 * half),
               (y + 0.5 - HORIZON + half / 2) / (1.5 * half),
               light_at(ahead) * (place->out ? 0.9 : 1), x, y};
    return half > 0 && at.u >= 0 && at.u < 1 && at.v >= 0 && at.v < 1 ? paint(at) : 0;
}

// Two posts and a beam in the middle of the cell, on whole tiles so that what lies behind shows.
static uint8_t door_frame_pixel(const placement *place, int x, int y)
{
    static const struct {
        int opening, top, beam_bottom, bottom;
    } frames[] = {{40, 8, 16, 88}, {24, 19, 24, 72}, {16, 26, 30, 60}};
    int index = place->ahead - 1;
    double off = fabs(x + 0.5 - MIDDLE) - frames[index].opening;
    int top = frames[index].top;
    int beam = frames[index].beam_bottom - top;
    if (off > 8 || y < top || y >= frames[index].bottom || (off < 0 && y >= top + beam)) {
        return 0;
    }
    spot at = {off / 80 + 0.62, (y - top) / (double)(frames[index].bottom - top),
               light_at(place->ahead + 0.5), x, y};
    if (y < top + beam) {
        at.u = (y - top) / (beam * 10.0) + 0.62;
        at.v = (x - MIDDLE) / (2.0 * frames[index].opening) + 1;
    }
    return door_post(at);
}

static uint8_t backdrop_pixel(int x, int y)
{
    bool is_floor = y >= HORIZON;
    double half = fabs(y + 0.5 - HORIZON) * (is_floor ? 1 : 2);
    double ahead = steps_ahead(half);
    return flagstones((spot){(x + 0.5 - MIDDLE) / (2 * half) + 4.5, fmin(ahead, 9),
                             light_at(ahead) * (is_floor ? 1 : 0.55), x, y});
}

static uint8_t face_pixel(size_t type, const placement *place, int x, int y)
{
    static texture *const textures[WALL_TYPES] = {stone_wall, mossy_wall, side_doorway, stairs_up,
                                                  stairs_down};
    if (type == 0) {
        return backdrop_pixel(x, y);
    }
    return type == DOOR_FRAME && !place->out ? door_frame_pixel(place, x, y)
                                             : wall_pixel(textures[type - 1], place, x, y);
}

// Returns the code of the tile at x, y. Tiles that are alike are stored once.
static uint16_t add_tile(tbk_wall_tiles *tiles, size_t type, const placement *place, int x, int y)
{
    const uint8_t *colors = type ? tiles->wall_colors : tiles->backdrop_colors;
    tbk_wall_tile tile = {{0}};
    for (int i = 0; i < 64; i++) {
        uint8_t index = face_pixel(type, place, x + i % 8, y + i / 8);
        while (colors[tile.pixels[i]] != index && tile.pixels[i] < SHADES - 1) {
            tile.pixels[i]++;
        }
    }
    size_t number = 0;
    while (number < tiles->count && memcmp(&tiles->items[number], &tile, sizeof tile) != 0) {
        number++;
    }
    tiles->items[number] = tile;
    tiles->count += number == tiles->count;
    bool has_holes = number > 0 && memchr(tile.pixels, 0, sizeof tile);
    return (uint16_t)(number | (has_holes ? TBK_CODE_SEE_THROUGH : 0));
}

static void add_face(tbk_wall_set *set, size_t type, const placement *place, int width, int height)
{
    for (int i = 0; i < width * height; i++) {
        set->codes.items[set->codes.count++] =
            add_tile(&set->tiles, type, place, place->x + i % width * 8, place->y + i / width * 8);
    }
}

void make_wall_set(tbk_wall_set *set)
{
    set->tiles.count = 1; // tile 0 is blank
    memcpy(set->tiles.wall_colors, wall_colors, SHADES);
    for (int i = 1; i < SHADES; i++) {
        set->tiles.backdrop_colors[i] = (uint8_t)(EARTH + i - 1);
    }
    add_face(set, 0, &(placement){0}, TBK_VIEW_WIDTH / 8, TBK_VIEW_HEIGHT / 8);
    for (size_t type = 1; type <= WALL_TYPES; type++) {
        for (size_t i = 0; i < TBK_WALL_FACES; i++) {
            add_face(set, type, &placements[i], tbk_wall_faces[i].width, tbk_wall_faces[i].height);
        }
    }
}

// ---- Shapes. Their x and width are multiples of 8.

static tbk_rect make_room(shape_sheet *sheet, int width, int height)
{
    if (sheet->x + width > TBK_SCREEN_WIDTH) {
        *sheet = (shape_sheet){sheet->screen, 0, sheet->y + sheet->row_height};
    }
    sheet->x += width;
    sheet->row_height = height > sheet->row_height ? height : sheet->row_height;
    return (tbk_rect){sheet->x - width, sheet->y, width, height};
}

tbk_rect add_flat_shape(shape_sheet *sheet, texture *paint, int width, int height, double ahead)
{
    tbk_rect shape = make_room(sheet, width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            sheet->screen[(shape.y + y) * TBK_SCREEN_WIDTH + shape.x + x] =
                paint((spot){(x + 0.5) / width, (y + 0.5) / height, light_at(ahead), x, y});
        }
    }
    return shape;
}

// The pixels of the view that a texture covers, widened to a multiple of 8.
static tbk_rect find_bounds(texture *paint, const placement *place)
{
    int left = TBK_VIEW_WIDTH;
    int top = TBK_VIEW_HEIGHT;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < TBK_VIEW_HEIGHT; y++) {
        for (int x = 0; x < TBK_VIEW_WIDTH; x++) {
            if (wall_pixel(paint, place, x, y)) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x > right ? x : right;
                bottom = y;
            }
        }
    }
    return (tbk_rect){left, top, (right - left + 8) / 8 * 8, bottom - top + 1};
}

void add_decoration(shape_sheet *sheet, texture *paint, tbk_decorations *decorations)
{
    tbk_decoration *decoration = &decorations->items[decorations->count++];
    memset(decoration->shapes, TBK_NO_SHAPE, sizeof decoration->shapes);
    for (const placement *place = placements; place < placements + TBK_WALL_FACES; place++) {
        tbk_rect bounds = find_bounds(paint, place);
        if (bounds.height <= 0) {
            continue;
        }
        tbk_rect shape = make_room(sheet, bounds.width, bounds.height);
        for (int y = 0; y < shape.height; y++) {
            for (int x = 0; x < shape.width; x++) {
                sheet->screen[(shape.y + y) * TBK_SCREEN_WIDTH + shape.x + x] =
                    wall_pixel(paint, place, bounds.x + x, bounds.y + y);
            }
        }
        decoration->shapes[place->slot] = (uint8_t)decorations->shape_count;
        decoration->x[place->slot] = (int16_t)bounds.x;
        decoration->y[place->slot] = (int16_t)bounds.y;
        decorations->shapes[decorations->shape_count++] = shape;
    }
}
