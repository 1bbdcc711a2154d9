// Indexing a tile layer's cells.
#include "scene/scene.h"

#include <math.h>
#include <string.h>

enum { SQUARE = 16 }; // cells along a side of Tiled's chunks in memory

static int64_t square_start(int64_t cell)
{
    return cell - (cell & (SQUARE - 1));
}

// Copies a run of cells that lies within one square. A square is made only for a tile.
static bool put_run(tbki_scene_layer *self, int64_t x, int64_t y, const uint32_t *gids,
                    size_t count)
{
    static const uint32_t empty[SQUARE];
    int64_t corner[] = {square_start(x), square_start(y)};
    tbki_entry *entry = tbki_table_find(&self->squares, corner, sizeof corner);
    if (!entry) {
        if (memcmp(gids, empty, count * sizeof *gids) == 0) {
            return true;
        }
        entry = tbki_table_put(&self->squares, corner, sizeof corner);
        if (!entry) {
            return false;
        }
        entry->pointer = tbki_arena_alloc(self->squares.arena, SQUARE * SQUARE, sizeof *gids);
    }
    uint32_t *square = entry->pointer;
    if (square) {
        memcpy(square + (y - corner[1]) * SQUARE + (x - corner[0]), gids, count * sizeof *gids);
    }
    return square != NULL;
}

// Chunks come in any size, and may overlap.
static bool put_chunk(tbki_scene_layer *self, const tbk_block *chunk)
{
    for (int64_t y = 0; y < chunk->height; y++) {
        for (int64_t x = 0, end; x < chunk->width; x = end) {
            end = square_start(chunk->x + x) + SQUARE - chunk->x;
            end = TBKI_MIN(end, chunk->width);
            if (!put_run(self, chunk->x + x, chunk->y + y, chunk->cells + y * chunk->width + x,
                         (size_t)(end - x))) {
                return false;
            }
        }
    }
    return true;
}

static bool make_blocks(tbk_scene *scene, tbki_scene_layer *self)
{
    const tbk_layer *layer = self->base.layer;
    self->squares.arena = &scene->arena;
    for (size_t i = 0; !layer->cells && i < layer->chunks.count; i++) {
        tbk_block chunk = tbk_layer_block(layer, i);
        if (!put_chunk(self, &chunk)) {
            return false;
        }
    }
    self->blocks = tbki_arena_alloc(&scene->arena, layer->cells ? 1 : self->squares.count,
                                    sizeof *self->blocks);
    if (!self->blocks) {
        return false;
    }
    if (layer->cells) {
        tbk_block whole = tbk_layer_block(layer, 0);
        self->blocks[self->block_count++] =
            (tbki_scene_block){{layer->x, layer->y, whole.width, whole.height}, whole.cells};
    }
    for (const tbki_entry *entry = self->squares.first; entry; entry = entry->next) {
        int64_t corner[2];
        memcpy(corner, entry->key, sizeof corner);
        self->blocks[self->block_count++] = (tbki_scene_block){
            {corner[0] + layer->x, corner[1] + layer->y, SQUARE, SQUARE}, entry->pointer};
    }
    return true;
}

uint32_t tbk_scene_cell(const tbk_scene_layer *layer, tbk_cell cell)
{
    const tbk_layer *tiles = layer->layer;
    int64_t x = (int64_t)cell.x - tiles->x, y = (int64_t)cell.y - tiles->y;
    if (tiles->cells) {
        bool inside = x >= 0 && y >= 0 && x < tiles->width && y < tiles->height;
        return inside ? tiles->cells[y * tiles->width + x] : 0;
    }
    int64_t corner[] = {square_start(x), square_start(y)};
    const tbki_entry *entry =
        tbki_table_find(&((const tbki_scene_layer *)layer)->squares, corner, sizeof corner);
    return entry ? ((const uint32_t *)entry->pointer)[(y - corner[1]) * SQUARE + x - corner[0]] : 0;
}

// What a layer's cells use.
typedef struct usage {
    const tbk_scene *scene;
    uint32_t flags;
    uint32_t first_gid, gid_count; // of the tileset that was met last
    double width, height;          // of the largest tile
    tbk_box offsets;
    double tiled_side; // the longest side of a tile, as Tiled reckons it
} usage;

static void use_tileset(usage *used, uint32_t gid)
{
    const tbk_scene *scene = used->scene;
    const tbki_gid_range *range = tbki_gid_index_find(&scene->gids, gid);
    if (!range) {
        return;
    }
    bool last = range == &scene->gids.ranges[scene->gids.count - 1];
    used->first_gid = range->first_gid;
    used->gid_count = (last ? UINT32_MAX : range[1].first_gid) - used->first_gid;
    const tbki_scene_tileset *set = &scene->tilesets[range->index];
    if (!set->ref->tileset) {
        return;
    }
    double side = tbki_max(set->largest_width, set->largest_height),
           stretched = set->animated ? side : 0;
    if (set->ref->tileset->render_size == TBK_RENDER_SIZE_GRID) {
        stretched = tbki_max(scene->map->tile_width, scene->map->tile_height);
    } else {
        used->width = tbki_max(used->width, set->largest_width);
        used->height = tbki_max(used->height, set->largest_height);
        used->tiled_side = tbki_max(used->tiled_side, side);
    }
    used->offsets = tbki_box_union(used->offsets, tbki_scene_offset_range(set, stretched));
}

static void survey_row(usage *used, const uint32_t *gids, int64_t count)
{
    for (int64_t x = 0; x < count; x++) {
        uint32_t gid = gids[x] & ~TBK_GID_FLAGS;
        used->flags |= gids[x];
        if (gid - used->first_gid >= used->gid_count && gid != 0) {
            use_tileset(used, gid);
        }
    }
}

static void survey_block(usage *used, tbki_scene_layer *self, const tbki_scene_block *block)
{
    const tbk_layer *layer = self->base.layer;
    tbki_cell_rect place = block->place;
    for (int64_t y = 0; y < place.height; y++) {
        const uint32_t *gids = block->gids + y * place.width;
        int64_t first = 0, end = place.width;
        while (first < end && gids[first] == 0) {
            first++;
        }
        while (first < end && gids[end - 1] == 0) {
            end--;
        }
        if (first < end) {
            survey_row(used, gids + first, end - first);
            int64_t left = square_start(place.x + first - layer->x);
            int64_t right = square_start(place.x + end - 1 - layer->x) + SQUARE;
            int64_t top = square_start(place.y + y - layer->y);
            self->filled =
                tbki_cell_rect_union(self->filled, (tbki_cell_rect){left + layer->x, top + layer->y,
                                                                    right - left, SQUARE});
        }
    }
}

static tbk_box reach_of(const usage *used)
{
    tbk_box tile = {0, -used->height, used->width, used->height};
    if (used->scene->grid.hexagonal && (used->flags & (TBK_FLIP_DIAGONAL | TBK_ROTATE_HEX_120))) {
        double radius = hypot(used->width, used->height) / 2;
        tile = tbki_box_grow(tile, radius, radius);
    } else if (used->flags & TBK_FLIP_DIAGONAL) {
        tile = tbki_box_union(tile, (tbk_box){0, -used->width, used->height, used->width});
    }
    return tbki_box_sum(tile, used->offsets);
}

// Tiled steps over an isometric layer in whole pixels from its top left, so with an odd tile size
// its lines land a little off their cells, by where it starts. This finds that start.
static void find_nudges(const usage *used, tbki_scene_layer *self)
{
    const tbki_grid *grid = &used->scene->grid;
    tbk_box area = tbki_grid_pixels(grid, self->filled), offsets = used->offsets;
    tbk_point corner = {area.x -
                            tbki_max(0, offsets.x + offsets.width + used->tiled_side - grid->width),
                        area.y - (offsets.y + offsets.height)};
    tbk_cell start = tbk_pixel_to_cell(used->scene->map, corner);
    int64_t x = start.x, y = start.y;
    double half_width = trunc(grid->width / 2), half_height = trunc(grid->height / 2);
    tbk_point at = tbki_grid_anchor(grid, x, y);
    at.x += grid->width / 2 - half_width;
    bool upper = at.y - corner.y > half_height, left = corner.x - at.x < half_width;
    if (upper) {
        *(left ? &x : &y) -= 1;
        at = (tbk_point){at.x + (left ? -half_width : half_width), at.y - half_height};
    }
    for (int line = 0; line < 2; line++) {
        tbk_point exact = tbki_grid_anchor(grid, x, y);
        self->nudges[(x + y) & 1] = (tbk_point){trunc(at.x) - exact.x, at.y - exact.y};
        *(upper != left ? &y : &x) += 1;
        at =
            (tbk_point){at.x + (upper != left ? -half_width : half_width), at.y + grid->height / 2};
    }
    tbk_box both = tbki_box_union(tbki_box_around(self->nudges, 2), (tbk_box){0});
    self->reach = tbki_box_sum(self->reach, both);
}

bool tbki_scene_index_cells(tbk_scene *scene, tbki_scene_layer *layer)
{
    if (!make_blocks(scene, layer)) {
        return false;
    }
    usage used = {scene, .width = scene->map->tile_width, .height = scene->map->tile_height};
    for (size_t i = 0; i < layer->block_count; i++) {
        survey_block(&used, layer, &layer->blocks[i]);
    }
    layer->reach = reach_of(&used);
    if (scene->grid.layout == TBKI_DIAMONDS) {
        find_nudges(&used, layer);
    }
    tbk_box *boxes = tbki_alloc(&scene->arena.allocator, layer->block_count, sizeof *boxes);
    for (size_t i = 0; boxes && i < layer->block_count; i++) {
        boxes[i] =
            tbki_box_sum(tbki_grid_anchors(&scene->grid, layer->blocks[i].place), layer->reach);
    }
    bool ok =
        boxes && tbki_box_index_build(&layer->index, &scene->arena, boxes, layer->block_count);
    tbki_free(&scene->arena.allocator, boxes);
    return ok;
}
