// The backdrop and the walls, put together from a wall set's tiles.
#include "base/error.h"
#include "dungeon/sight.h"

const tbk_wall_face tbk_wall_faces[TBK_WALL_FACES] = {
    {"side-0", 0, 3, 15},   {"side-1", 45, 3, 12},       {"side-2", 81, 2, 8},
    {"side-3", 97, 1, 5},   {"outer-side-3", 102, 3, 5}, {"outer-side-2", 117, 2, 6},
    {"front-3", 129, 6, 5}, {"front-2", 159, 10, 8},     {"front-1", 239, 16, 12}};

enum { SIDE_0, SIDE_1, SIDE_2, SIDE_3, OUTER_3, OUTER_2, FRONT_3, FRONT_2, FRONT_1 };

// Where a face of a cell appears, in tiles. It may hang over the view's edge.
typedef struct panel {
    uint8_t cell, face;
    int8_t column, row;
} panel;

// From the farthest to the nearest.
static const panel panels[] = {
    {0, OUTER_3, -2, 3},   {6, OUTER_3, 21, 3},  {1, OUTER_3, 2, 3},  {5, OUTER_3, 17, 3},
    {2, SIDE_3, 8, 3},     {4, SIDE_3, 13, 3},   {1, FRONT_3, -4, 3}, {5, FRONT_3, 20, 3},
    {2, FRONT_3, 2, 3},    {4, FRONT_3, 14, 3},  {3, FRONT_3, 8, 3},  {7, OUTER_2, 0, 3},
    {11, OUTER_2, 20, 3},  {8, SIDE_2, 6, 2},    {10, SIDE_2, 14, 2}, {8, FRONT_2, -4, 2},
    {10, FRONT_2, 16, 2},  {9, FRONT_2, 6, 2},   {12, SIDE_1, 3, 1},  {14, SIDE_1, 16, 1},
    {12, FRONT_1, -13, 1}, {14, FRONT_1, 19, 1}, {13, FRONT_1, 3, 1}, {15, SIDE_0, 0, 0},
    {17, SIDE_0, 19, 0}};

size_t tbk_wall_type_count(const tbk_wall_set *set)
{
    size_t count = set->codes.count;
    return count < TBK_BACKDROP_CODES ? 0 : (count - TBK_BACKDROP_CODES) / TBK_WALL_TYPE_CODES;
}

// Null if the set lacks the type.
static const uint16_t *face_codes(const tbk_wall_set *set, size_t type, const tbk_wall_face *face)
{
    if (type == 0 || type > tbk_wall_type_count(set)) {
        return NULL;
    }
    return set->codes.items + TBK_BACKDROP_CODES + (type - 1) * TBK_WALL_TYPE_CODES + face->first;
}

static void paint_tile(const tbk_wall_tiles *tiles, unsigned code, const uint8_t *colors,
                       uint8_t *out, size_t stride)
{
    static const tbk_wall_tile blank;
    size_t number = code & TBK_CODE_TILE;
    const uint8_t *pixels = number < tiles->count ? tiles->items[number].pixels : blank.pixels;
    size_t mirror = code & TBK_CODE_MIRRORED ? TBKI_TILE - 1 : 0;
    bool opaque = !(code & TBK_CODE_SEE_THROUGH);
    for (size_t y = 0; y < TBKI_TILE; y++, out += stride, pixels += TBKI_TILE) {
        for (size_t x = 0; x < TBKI_TILE; x++) {
            uint8_t index = colors[pixels[x ^ mirror] % sizeof tiles->wall_colors];
            out[x] = opaque || index ? index : out[x];
        }
    }
}

static void paint_backdrop_tile(const tbk_wall_set *set, size_t column, size_t row, bool mirrored,
                                uint8_t *out, size_t stride)
{
    size_t at = row * TBKI_VIEW_COLUMNS + (mirrored ? TBKI_VIEW_COLUMNS - 1 - column : column);
    unsigned code = at < set->codes.count ? set->codes.items[at] : 0;
    code = (code & ~(unsigned)TBK_CODE_SEE_THROUGH) ^ (mirrored ? TBK_CODE_MIRRORED : 0);
    paint_tile(&set->tiles, code, set->tiles.backdrop_colors, out, stride);
}

// The wall id that a panel shows. A door's frame is seen only from straight ahead or from its side.
static uint8_t shown_id(const tbki_sight *sight, const panel *place)
{
    const tbki_seen_cell *cell = &sight->cells[place->cell];
    if (place->face >= FRONT_3) {
        return cell->right != 0 && tbki_is_door(sight->dungeon, cell->front) ? 0 : cell->front;
    }
    if ((place->cell == 1 || place->cell == 5) && cell->side != 0) {
        uint8_t neighbour = sight->cells[place->cell == 1 ? 2 : 4].front;
        if (tbki_is_door(sight->dungeon, neighbour)) {
            return neighbour;
        }
        return tbki_is_door(sight->dungeon, cell->side) ? 0 : cell->side;
    }
    return cell->side;
}

static void place_panel(const tbki_sight *sight, const panel *place, uint32_t *grid)
{
    const tbk_wall_face *face = &tbk_wall_faces[place->face];
    size_t type = sight->dungeon->walls[shown_id(sight, place)].type;
    const uint16_t *codes = face_codes(&sight->dungeon->wall_set, type, face);
    bool flipped = place->face < FRONT_3 && sight->cells[place->cell].right > 0;
    for (int32_t y = 0; codes && y < face->height; y++) {
        for (int32_t x = 0; x < face->width; x++) {
            uint32_t code = codes[y * face->width + x];
            int32_t column = place->column + (flipped ? face->width - 1 - x : x);
            if (code && column >= 0 && column < TBKI_VIEW_COLUMNS) {
                grid[(place->row + y) * TBKI_VIEW_COLUMNS + column] =
                    code ^ (flipped ? TBK_CODE_MIRRORED : 0);
            }
        }
    }
}

void tbki_draw_walls(const tbki_sight *sight)
{
    const tbk_wall_set *set = &sight->dungeon->wall_set;
    uint32_t grid[TBK_BACKDROP_CODES] = {0};
    for (size_t i = 0; i < TBKI_COUNT(panels); i++) {
        place_panel(sight, &panels[i], grid);
    }
    for (size_t row = 0; row < TBKI_VIEW_ROWS; row++) {
        for (size_t column = 0; column < TBKI_VIEW_COLUMNS; column++) {
            uint32_t code = grid[row * TBKI_VIEW_COLUMNS + column];
            uint8_t *out = sight->indices + (row * sight->stride + column) * TBKI_TILE;
            if (!code || code & TBK_CODE_SEE_THROUGH) {
                paint_backdrop_tile(set, column, row, sight->mirrored, out, sight->stride);
            }
            if (code) {
                paint_tile(&set->tiles, code, set->tiles.wall_colors, out, sight->stride);
            }
        }
    }
}

tbk_image *tbk_wall_set_backdrop(const tbk_wall_set *set, const tbk_palette *palette,
                                 const tbk_options *options, tbk_error *error)
{
    tbk_image *image = tbk_image_create(TBK_VIEW_WIDTH, TBK_VIEW_HEIGHT, palette, options, error);
    for (size_t at = 0; image && at < TBK_BACKDROP_CODES; at++) {
        size_t column = at % TBKI_VIEW_COLUMNS;
        size_t row = at / TBKI_VIEW_COLUMNS;
        uint8_t *out = image->indices + (row * TBK_VIEW_WIDTH + column) * TBKI_TILE;
        paint_backdrop_tile(set, column, row, false, out, TBK_VIEW_WIDTH);
    }
    return image;
}

tbk_image *tbk_wall_set_face(const tbk_wall_set *set, size_t type, const tbk_wall_face *face,
                             const tbk_palette *palette, const tbk_options *options,
                             tbk_error *error)
{
    const uint16_t *codes = face_codes(set, type, face);
    if (!codes) {
        tbki_fail(error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE, "the wall set has no type %zu", type);
        return NULL;
    }
    int32_t width = face->width * TBKI_TILE;
    tbk_image *image = tbk_image_create(width, face->height * TBKI_TILE, palette, options, error);
    if (!image) {
        return NULL;
    }
    image->palette.colors[0].a = 0;
    for (int32_t at = 0; at < face->width * face->height; at++) {
        uint8_t *out = image->indices + (at / face->width * width + at % face->width) * TBKI_TILE;
        if (codes[at]) {
            paint_tile(&set->tiles, codes[at], set->tiles.wall_colors, out, (size_t)width);
        }
    }
    return image;
}
