// A plain grid map as a maze: each tile id is a wall type.
#include "base/options.h"
#include "map/gids.h"
#include "westwood/level.h"

#include <string.h>

// The games have wall ids for the first five types. Those for the others follow.
static const uint8_t usual_ids[] = {TBK_WALL_ID_OPEN,      TBK_WALL_ID_SOLID,
                                    TBK_WALL_ID_SOLID + 1, TBK_WALL_ID_BUTTON_DOOR,
                                    TBK_WALL_ID_STAIRS_UP, TBK_WALL_ID_STAIRS_DOWN};

typedef struct grid {
    tbk_dungeon *dungeon;
    int64_t left, top;
    tbki_gid_index gids;
    size_t strangers; // cells whose tile id is no wall type
    uint32_t first_stranger;
} grid;

static uint8_t wall_id(grid *job, uint32_t gid)
{
    const tbki_gid_range *tileset = tbki_gid_index_find(&job->gids, gid);
    uint32_t type = (gid & ~TBK_GID_FLAGS) - (tileset ? tileset->first_gid : 1);
    if (type > tbk_wall_type_count(&job->dungeon->wall_set)) {
        job->first_stranger = job->strangers++ ? job->first_stranger : type;
        return TBK_WALL_ID_SOLID;
    }
    if (type < TBKI_COUNT(usual_ids)) {
        return usual_ids[type];
    }
    uint8_t id = (uint8_t)(TBK_WALL_ID_STAIRS_DOWN + 1 + type - TBKI_COUNT(usual_ids));
    job->dungeon->walls[id].type = (uint8_t)type;
    return id;
}

static void place_block(grid *job, tbk_block block)
{
    tbk_maze *maze = &job->dungeon->maze;
    for (int64_t i = 0; i < (int64_t)block.width * block.height; i++) {
        int64_t x = block.x + i % block.width - job->left;
        int64_t y = block.y + i / block.width - job->top;
        bool inside = x >= 0 && x < maze->width && y >= 0 && y < maze->height;
        uint8_t id = inside && block.cells[i] & ~TBK_GID_FLAGS ? wall_id(job, block.cells[i]) : 0;
        if (id) {
            memset(&maze->cells[y * maze->width + x], id, sizeof *maze->cells);
        }
    }
}

static void place_layers(grid *job, const tbk_layers *layers)
{
    for (size_t i = 0; i < layers->count; i++) {
        const tbk_layer *layer = layers->items[i];
        if (layer->visible && layer->kind == TBK_LAYER_GROUP) {
            place_layers(job, &layer->layers);
        } else if (layer->visible && layer->kind == TBK_LAYER_TILES) {
            for (size_t block = 0; block < tbk_layer_block_count(layer); block++) {
                place_block(job, tbk_layer_block(layer, block));
            }
        }
    }
}

bool tbki_eob_use_grid(tbk_dungeon *dungeon, const tbk_map *map, const tbk_options *options,
                       tbk_error *error)
{
    // Cells keep the editor's numbers, unless an infinite map has some below zero.
    tbk_rect bounds = tbk_map_bounds(map);
    grid job = {dungeon, TBKI_MIN(bounds.x, 0), TBKI_MIN(bounds.y, 0)};
    int64_t width = (int64_t)bounds.x + bounds.width - job.left;
    int64_t height = (int64_t)bounds.y + bounds.height - job.top;
    tbki_place place = tbki_in_file(map->document->path);
    if (width <= 0 || height <= 0) {
        return tbki_fail(error, TBK_ERROR_UNSUPPORTED, place, "the map has no cells");
    }
    size_t limit = tbki_options(options).limits.cells;
    if (width > INT32_MAX || height > INT32_MAX || (uint64_t)(width * height) > limit) {
        return tbki_fail(error, TBK_ERROR_LIMIT, place, "the map spans more than %zu cells", limit);
    }
    dungeon->maze = (tbk_maze){(int32_t)width, (int32_t)height};
    dungeon->maze.cells =
        tbki_result_alloc(dungeon, (size_t)(width * height), sizeof(tbk_maze_cell), error);
    if (!dungeon->maze.cells) {
        return false;
    }
    if (!tbki_gid_index_build(&job.gids, tbki_result_arena(dungeon), map)) {
        return tbki_fail_memory(error);
    }
    place_layers(&job, &map->layers);
    if (job.strangers) {
        tbki_warn(options, place,
                  "the wall set has types 1 to %zu; %zu cells with other tile ids, such as %u, "
                  "are drawn as type 1",
                  tbk_wall_type_count(&dungeon->wall_set), job.strangers, job.first_stranger);
    }
    return true;
}
