// Tiled measures grids in whole pixels, so halves are dropped here wherever it drops them.
#include "scene/grid.h"

#include <math.h>

tbki_cell_rect tbki_cell_rect_union(tbki_cell_rect a, tbki_cell_rect b)
{
    if (a.width == 0 || b.width == 0) {
        return a.width == 0 ? b : a;
    }
    int64_t x = TBKI_MIN(a.x, b.x), y = TBKI_MIN(a.y, b.y);
    return (tbki_cell_rect){x, y, TBKI_MAX(a.x + a.width, b.x + b.width) - x,
                            TBKI_MAX(a.y + a.height, b.y + b.height) - y};
}

tbki_cell_rect tbki_cell_rect_intersection(tbki_cell_rect a, tbki_cell_rect b)
{
    int64_t x = TBKI_MAX(a.x, b.x), y = TBKI_MAX(a.y, b.y);
    return (tbki_cell_rect){x, y, TBKI_MIN(a.x + a.width, b.x + b.width) - x,
                            TBKI_MIN(a.y + a.height, b.y + b.height) - y};
}

static bool is_staggered(const tbki_grid *grid)
{
    return grid->layout == TBKI_STAGGERED_ROWS || grid->layout == TBKI_STAGGERED_COLUMNS;
}

static void stagger(tbki_grid *grid, const tbk_map *map)
{
    bool columns = map->stagger_axis == TBK_STAGGER_X;
    grid->layout = columns ? TBKI_STAGGERED_COLUMNS : TBKI_STAGGERED_ROWS;
    grid->stagger_even = map->stagger_index == TBK_STAGGER_EVEN;
    grid->hexagonal = map->orientation == TBK_HEXAGONAL;
    double side = grid->hexagonal ? map->hex_side_length : 0;
    double side_x = columns ? side : 0, side_y = columns ? 0 : side;
    grid->column_width = tbki_max(1, trunc((grid->width - side_x) / 2) + side_x);
    grid->row_height = tbki_max(1, trunc((grid->height - side_y) / 2) + side_y);
    grid->width = 2 * grid->column_width - side_x;
    grid->height = 2 * grid->row_height - side_y;
}

tbki_grid tbki_grid_of(const tbk_map *map)
{
    double width = tbki_max(1, map->tile_width), height = tbki_max(1, map->tile_height);
    tbki_grid grid = {.width = width, .height = height, .to_pixels = {.xx = width, .yy = height}};
    if (map->orientation == TBK_ISOMETRIC) {
        grid.layout = TBKI_DIAMONDS;
        grid.to_pixels = (tbk_transform){width / 2,  -width / 2, trunc(map->height * width / 2),
                                         height / 2, height / 2, 0};
    } else if (map->orientation == TBK_OBLIQUE) {
        grid.to_pixels.xy = map->skew_x;
        grid.to_pixels.yx = map->skew_y;
    } else if (map->orientation != TBK_ORTHOGONAL) {
        stagger(&grid, map);
    }
    return grid;
}

// 1 for a row or column that is shifted, and otherwise 0.
static int64_t shifted(const tbki_grid *grid, int64_t index)
{
    return (index & 1) ^ grid->stagger_even;
}

tbk_point tbki_grid_anchor(const tbki_grid *grid, int64_t x, int64_t y)
{
    switch (grid->layout) {
    case TBKI_STAGGERED_ROWS:
        return (tbk_point){(double)(2 * x + shifted(grid, y)) * grid->column_width,
                           (double)y * grid->row_height + grid->height};
    case TBKI_STAGGERED_COLUMNS:
        return (tbk_point){(double)x * grid->column_width,
                           (double)(2 * y + shifted(grid, x)) * grid->row_height + grid->height};
    default: {
        tbk_point corner =
            tbk_transform_point(&grid->to_pixels, (tbk_point){(double)x, (double)y + 1});
        corner.y += grid->layout == TBKI_DIAMONDS ? grid->height / 2 : 0;
        return corner;
    }
    }
}

tbk_box tbki_grid_anchors(const tbki_grid *grid, tbki_cell_rect cells)
{
    int64_t right = cells.x + cells.width - 1, bottom = cells.y + cells.height - 1;
    tbk_point corners[] = {
        tbki_grid_anchor(grid, cells.x, cells.y), tbki_grid_anchor(grid, right, cells.y),
        tbki_grid_anchor(grid, cells.x, bottom), tbki_grid_anchor(grid, right, bottom)};
    return tbki_box_grow(tbki_box_around(corners, 4), grid->column_width, grid->row_height);
}

// From pixels to cell coordinates: on a staggered grid, to within a cell.
static bool to_cells(const tbki_grid *grid, tbk_transform *inverse)
{
    tbk_transform rough = {.xx = grid->column_width * (grid->layout == TBKI_STAGGERED_ROWS ? 2 : 1),
                           .yy = grid->row_height * (grid->layout == TBKI_STAGGERED_ROWS ? 1 : 2)};
    return tbki_transform_invert(is_staggered(grid) ? rough : grid->to_pixels, inverse);
}

static tbk_box transform_box(const tbk_transform *transform, tbk_box box)
{
    tbk_point corners[4];
    tbki_transform_corners(transform, box, corners);
    return tbki_box_around(corners, 4);
}

tbki_cell_rect tbki_grid_cells_near(const tbki_grid *grid, tbk_box box)
{
    const double far = 0x1p40;
    tbk_box cells = {-far, -far, 2 * far, 2 * far};
    tbk_transform inverse;
    if (to_cells(grid, &inverse)) {
        box.y -= is_staggered(grid) ? grid->height : 0;
        cells = tbki_box_grow(transform_box(&inverse, box), 3, 3);
    }
    double x = tbki_clamp(cells.x, -far, far), y = tbki_clamp(cells.y, -far, far);
    return (tbki_cell_rect){(int64_t)x, (int64_t)y,
                            (int64_t)(tbki_clamp(cells.x + cells.width, x, far) - x),
                            (int64_t)(tbki_clamp(cells.y + cells.height, y, far) - y)};
}

static tbk_box staggered_pixels(const tbki_grid *grid, tbki_cell_rect cells)
{
    tbk_point anchor = tbki_grid_anchor(grid, cells.x, cells.y);
    tbk_box box = {anchor.x, anchor.y - grid->height, 0, 0};
    if (grid->layout == TBKI_STAGGERED_ROWS) {
        bool several = cells.height > 1;
        box.width = (double)(2 * cells.width + several) * grid->column_width;
        box.height = (double)(cells.height - 1) * grid->row_height + grid->height;
        box.x -= several && shifted(grid, cells.y) ? grid->column_width : 0;
    } else {
        bool several = cells.width > 1;
        box.width = (double)(cells.width - 1) * grid->column_width + grid->width;
        box.height = (double)(2 * cells.height + several) * grid->row_height;
        box.y -= several && shifted(grid, cells.x) ? grid->row_height : 0;
    }
    return box;
}

tbk_box tbki_grid_pixels(const tbki_grid *grid, tbki_cell_rect cells)
{
    if (is_staggered(grid)) {
        return staggered_pixels(grid, cells);
    }
    tbk_box box =
        transform_box(&grid->to_pixels, (tbk_box){(double)cells.x, (double)cells.y,
                                                  (double)cells.width, (double)cells.height});
    double origin = grid->to_pixels.dx;
    return (tbk_box){trunc(box.x - origin) + origin, trunc(box.y), trunc(box.width),
                     trunc(box.height)};
}

tbk_box tbk_cells_to_pixels(const tbk_map *map, tbk_rect cells)
{
    tbki_grid grid = tbki_grid_of(map);
    return tbki_grid_pixels(&grid, (tbki_cell_rect){cells.x, cells.y, cells.width, cells.height});
}

static tbk_point centre_of(const tbki_grid *grid, int64_t x, int64_t y)
{
    if (!is_staggered(grid)) {
        return tbk_transform_point(&grid->to_pixels, (tbk_point){(double)x + 0.5, (double)y + 0.5});
    }
    tbk_point anchor = tbki_grid_anchor(grid, x, y);
    return (tbk_point){anchor.x + grid->width / 2, anchor.y - grid->height / 2};
}

tbk_point tbk_cell_to_pixel(const tbk_map *map, tbk_cell cell)
{
    tbki_grid grid = tbki_grid_of(map);
    return centre_of(&grid, cell.x, cell.y);
}

// At most 1 inside a staggered cell, and more the farther outside.
static double distance_from_cell(const tbki_grid *grid, int64_t x, int64_t y, tbk_point pixel)
{
    tbk_point centre = centre_of(grid, x, y);
    bool rows = grid->layout == TBKI_STAGGERED_ROWS;
    double along = fabs(rows ? pixel.x - centre.x : pixel.y - centre.y);
    double across = fabs(rows ? pixel.y - centre.y : pixel.x - centre.x);
    double half = rows ? grid->column_width : grid->row_height;
    double tip = (rows ? grid->height : grid->width) / 2;
    double slant = 2 * tip - (rows ? grid->row_height : grid->column_width);
    return tbki_max(along / half, (across + along / half * slant) / tip);
}

tbk_cell tbk_pixel_to_cell(const tbk_map *map, tbk_point pixel)
{
    tbki_grid grid = tbki_grid_of(map);
    tbk_transform inverse = {.xx = 1 / grid.width, .yy = 1 / grid.height};
    to_cells(&grid, &inverse);
    tbk_point rough = tbk_transform_point(&inverse, pixel);
    tbk_cell guess = {tbki_floor(rough.x), tbki_floor(rough.y)}, best = guess;
    double nearest = INFINITY;
    for (int i = 0; i < 4 && is_staggered(&grid); i++) {
        tbk_cell cell = {guess.x - i % 2, guess.y - i / 2};
        double distance = distance_from_cell(&grid, cell.x, cell.y, pixel);
        if (distance < nearest) {
            nearest = distance;
            best = cell;
        }
    }
    return best;
}

size_t tbk_cell_corners(const tbk_map *map, tbk_cell cell, tbk_point corners[6])
{
    tbki_grid grid = tbki_grid_of(map);
    if (!is_staggered(&grid)) {
        tbki_transform_corners(&grid.to_pixels, (tbk_box){cell.x, cell.y, 1, 1}, corners);
        return 4;
    }
    // An octagon, of which two or four sides have no length.
    double right = grid.column_width, left = grid.width - right;
    double low = grid.row_height, high = grid.height - low;
    tbk_point octagon[] = {{left, 0},
                           {right, 0},
                           {grid.width, high},
                           {grid.width, low},
                           {right, grid.height},
                           {left, grid.height},
                           {0, low},
                           {0, high}};
    tbk_point anchor = tbki_grid_anchor(&grid, cell.x, cell.y);
    size_t count = 0;
    for (size_t i = 0; i < 8; i++) {
        if (i % 2 == 0 || octagon[i].x != octagon[i - 1].x || octagon[i].y != octagon[i - 1].y) {
            corners[count++] =
                (tbk_point){anchor.x + octagon[i].x, anchor.y - grid.height + octagon[i].y};
        }
    }
    return count;
}

tbk_transform tbki_object_space(const tbk_map *map)
{
    tbki_grid grid = tbki_grid_of(map);
    if (is_staggered(&grid)) {
        return TBKI_IDENTITY;
    }
    // A cell is as long as it is high in isometric coordinates.
    double width = grid.layout == TBKI_DIAMONDS ? grid.height : grid.width;
    tbk_transform cells = grid.to_pixels;
    return (tbk_transform){cells.xx / width, cells.xy / grid.height, cells.dx,
                           cells.yx / width, cells.yy / grid.height, cells.dy};
}

tbk_point tbk_object_to_pixel(const tbk_map *map, tbk_point position)
{
    tbk_transform space = tbki_object_space(map);
    return tbk_transform_point(&space, position);
}

tbk_point tbk_pixel_to_object(const tbk_map *map, tbk_point pixel)
{
    tbk_transform inverse = TBKI_IDENTITY;
    tbki_transform_invert(tbki_object_space(map), &inverse);
    return tbk_transform_point(&inverse, pixel);
}

void tbki_grid_line_range(const tbki_grid *grid, tbki_cell_rect cells, int64_t *first,
                          int64_t *last)
{
    *first = cells.y;
    *last = cells.y + cells.height - 1;
    if (grid->layout == TBKI_DIAMONDS) {
        *first += cells.x;
        *last += cells.x + cells.width - 1;
    } else if (grid->layout == TBKI_STAGGERED_COLUMNS) {
        *first *= 2;
        *last = *last * 2 + 1;
    }
}

// Narrows a range of steps to those at which `start + step * delta` lies from `low` to `high`.
static void narrow(double *first, double *last, double start, double delta, double low, double high)
{
    if (delta != 0) {
        *first = tbki_max(*first, ceil(((delta > 0 ? low : high) - start) / delta));
        *last = tbki_min(*last, floor(((delta > 0 ? high : low) - start) / delta));
    } else if (!(start >= low && start <= high)) {
        *last = -1;
    }
}

tbki_line tbki_grid_line(const tbki_grid *grid, int64_t number, tbki_cell_rect cells, tbk_box box)
{
    tbki_line line = {.x = cells.x, .y = number, .step_x = 1};
    if (grid->layout == TBKI_DIAMONDS) {
        line.y -= cells.x;
        line.step_y = -1;
    } else if (grid->layout == TBKI_STAGGERED_COLUMNS) {
        line.x += shifted(grid, cells.x) != (number & 1);
        line.y = (number - (number & 1)) / 2;
        line.step_x = 2;
    }
    tbk_point start = tbki_grid_anchor(grid, line.x, line.y);
    tbk_point next = tbki_grid_anchor(grid, line.x + line.step_x, line.y + line.step_y);
    double first = 0, last = (double)cells.width;
    narrow(&first, &last, (double)(line.x - cells.x), line.step_x, 0, (double)(cells.width - 1));
    narrow(&first, &last, (double)(line.y - cells.y), line.step_y, 0, (double)(cells.height - 1));
    narrow(&first, &last, start.x, next.x - start.x, box.x, box.x + box.width);
    narrow(&first, &last, start.y, next.y - start.y, box.y, box.y + box.height);
    if (first <= last) {
        line.x += (int64_t)first * line.step_x;
        line.y += (int64_t)first * line.step_y;
        line.count = (int64_t)(last - first) + 1;
    }
    return line;
}
