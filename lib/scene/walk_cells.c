// Each visible block gives its pieces of the grid's lines, and sorting those gives the drawing
// order.
#include "scene/scene.h"

#include <stdlib.h>

typedef struct piece {
    int64_t major, minor; // its place in the drawing order
    const tbki_scene_block *block;
    tbki_line line;
} piece;

static int compare_pieces(const void *first, const void *second)
{
    const piece *a = first, *b = second;
    if (a->major != b->major) {
        return TBKI_COMPARE(a->major, b->major);
    }
    return TBKI_COMPARE(a->minor, b->minor);
}

static tbki_line reversed(tbki_line line)
{
    return (tbki_line){line.x + (line.count - 1) * line.step_x,
                       line.y + (line.count - 1) * line.step_y, line.count, -line.step_x,
                       -line.step_y};
}

static void add_pieces(const tbk_scene *scene, const tbki_scene_block *block, tbki_cell_rect near,
                       tbk_box anchors, tbki_buffer *pieces)
{
    tbk_render_order order =
        scene->grid.layout == TBKI_ROWS ? scene->map->render_order : TBK_RIGHT_DOWN;
    bool up = order == TBK_RIGHT_UP || order == TBK_LEFT_UP;
    bool left = order == TBK_LEFT_DOWN || order == TBK_LEFT_UP;
    tbki_cell_rect cells = tbki_cell_rect_intersection(block->place, near);
    int64_t number, last;
    tbki_grid_line_range(&scene->grid, cells, &number, &last);
    for (; number <= last && cells.width > 0 && cells.height > 0; number++) {
        tbki_line line = tbki_grid_line(&scene->grid, number, cells, anchors);
        if (line.count > 0) {
            piece found = {up ? -number : number, left ? -line.x : line.x, block,
                           left ? reversed(line) : line};
            tbki_buffer_append(pieces, &found, sizeof found);
        }
    }
}

// Holds each anchor from which `reach` meets `area`.
static tbk_box anchors_reaching(tbk_box area, tbk_box reach)
{
    return tbki_box_sum(area, (tbk_box){-reach.x - reach.width, -reach.y - reach.height,
                                        reach.width, reach.height});
}

static bool find_pieces(const tbki_walk *walk, tbki_buffer *pieces)
{
    tbk_box anchors = anchors_reaching(walk->area, walk->layer->reach);
    tbki_cell_rect near = tbki_grid_cells_near(&walk->scene->grid, anchors);
    tbki_buffer found = {.allocator = pieces->allocator};
    bool ok = tbki_box_index_find(&walk->layer->index, walk->area, &found);
    const size_t *numbers = (const size_t *)found.data;
    for (size_t i = 0; i < found.size / sizeof *numbers; i++) {
        add_pieces(walk->scene, &walk->layer->blocks[numbers[i]], near, anchors, pieces);
    }
    tbki_buffer_free(&found);
    if (pieces->size > 0) {
        qsort(pieces->data, pieces->size / sizeof(piece), sizeof(piece), compare_pieces);
    }
    return ok && !pieces->failed;
}

static bool visit_cell(tbki_walk *walk, int64_t x, int64_t y, uint32_t gid)
{
    const tbk_scene *scene = walk->scene;
    tbk_quad *quad = &walk->quad;
    if (gid != quad->gid) {
        tbki_quad_show(quad, scene, gid, walk->view->time);
    }
    bool own_size =
        quad->tile.image && quad->tile.ref->tileset->render_size == TBK_RENDER_SIZE_TILE;
    double width = own_size ? quad->tile.source.width : scene->map->tile_width;
    double height = own_size ? quad->tile.source.height : scene->map->tile_height;
    tbk_point anchor = tbki_grid_anchor(&scene->grid, x, y),
              nudge = walk->layer->nudges[(x + y) & 1];
    quad->cell = (tbk_cell){(int32_t)x, (int32_t)y};
    tbki_quad_fit(quad, scene,
                  (tbk_box){anchor.x + nudge.x + walk->shift.x,
                            anchor.y + nudge.y - height + walk->shift.y, width, height});
    return tbki_walk_offer(walk);
}

static bool visit_piece(tbki_walk *walk, const piece *part)
{
    tbki_cell_rect place = part->block->place;
    tbki_line line = part->line;
    for (int64_t i = 0; i < line.count; i++) {
        int64_t x = line.x + i * line.step_x, y = line.y + i * line.step_y;
        uint32_t gid = part->block->gids[(y - place.y) * place.width + x - place.x];
        if ((gid & ~TBK_GID_FLAGS) && !visit_cell(walk, x, y, gid)) {
            return false;
        }
    }
    return true;
}

bool tbki_walk_cells(tbki_walk *walk)
{
    tbki_buffer pieces = {.allocator = walk->scene->arena.allocator};
    bool ok = find_pieces(walk, &pieces) || tbki_fail_memory(walk->error);
    for (size_t i = 0; ok && i < pieces.size / sizeof(piece); i++) {
        ok = visit_piece(walk, (const piece *)pieces.data + i);
    }
    tbki_buffer_free(&pieces);
    return ok;
}

bool tbk_scene_walk_grid(const tbk_scene *scene, tbk_box area, tbk_cell_fn *visit, void *user)
{
    const tbki_grid *grid = &scene->grid;
    tbk_point corners[6], anchor = tbki_grid_anchor(grid, 0, 0);
    size_t count = tbk_cell_corners(scene->map, (tbk_cell){0, 0}, corners);
    tbk_box anchors = anchors_reaching(
        area, tbki_box_moved(tbki_box_around(corners, count), -anchor.x, -anchor.y));
    tbki_cell_rect cells =
        tbki_cell_rect_intersection(scene->cells, tbki_grid_cells_near(grid, anchors));
    int64_t number, last;
    tbki_grid_line_range(grid, cells, &number, &last);
    for (; number <= last && cells.width > 0 && cells.height > 0; number++) {
        tbki_line line = tbki_grid_line(grid, number, cells, anchors);
        for (int64_t i = 0; i < line.count; i++) {
            tbk_cell cell = {(int32_t)(line.x + i * line.step_x),
                             (int32_t)(line.y + i * line.step_y)};
            if (!visit(user, cell)) {
                return false;
            }
        }
    }
    return true;
}
