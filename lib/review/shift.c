// No file says by how much a resize moved a map's content, so the content has to tell.
#include "map/frame.h"
#include "review/identity.h"
#include "review/versions.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SAMPLES = 1024, FEWEST_SAMPLES = 16, MOST_LOOKS = 1 << 27 };

// A cell of the base that differs from the one before it, and so says something about its place.
typedef struct sample {
    const tbk_layer *counterpart; // finite
    tbk_cell cell;
    uint32_t gid, gid_before;
    const struct sample *twin; // the first with its gid
} sample;

typedef struct sampler {
    sample *samples;
    size_t wanted, seen;
} sampler;

// Each such cell has the same chance to be kept.
static void take_samples(sampler *taken, tbk_block block, const tbk_layer *counterpart)
{
    const uint32_t *cell = block.cells;
    for (int32_t y = 0; y < block.height; y++) {
        for (int32_t x = 0; x < block.width; x++, cell++) {
            uint32_t before = x ? cell[-1] : 0;
            if (*cell == before) {
                continue;
            }
            size_t slot = taken->seen++;
            slot = slot < taken->wanted ? slot : tbki_hash(&slot, sizeof slot) % taken->seen;
            if (slot < taken->wanted) {
                taken->samples[slot] =
                    (sample){counterpart, {block.x + x, block.y + y}, *cell, before};
            }
        }
    }
}

static uint32_t gid_at(const sample *taken, int64_t right, int64_t down)
{
    const tbk_layer *layer = taken->counterpart;
    int64_t x = taken->cell.x + right, y = taken->cell.y + down;
    bool inside = x >= 0 && y >= 0 && x < layer->width && y < layer->height;
    return inside ? layer->cells[y * layer->width + x] : 0;
}

typedef bool fits_fn(const sample *taken, tbk_cell by);

static bool has_same_tiles(const sample *taken, tbk_cell by)
{
    return gid_at(taken, by.x, by.y) == taken->gid &&
           gid_at(taken, by.x - INT64_C(1), by.y) == taken->gid_before;
}

// This much is left where the tiles were renumbered as well.
static bool has_same_pattern(const sample *taken, tbk_cell by)
{
    uint32_t gid = gid_at(taken, by.x, by.y), before = gid_at(taken, by.x - INT64_C(1), by.y);
    return gid != before && !gid == !taken->gid && !before == !taken->gid_before &&
           gid == gid_at(taken->twin, by.x, by.y);
}

static void find_twins(tbki_arena *arena, sample *samples, size_t count)
{
    tbki_table firsts = {.arena = arena};
    for (sample *taken = samples; count > 0; taken++, count--) {
        tbki_entry *first = tbki_table_put(&firsts, &taken->gid, sizeof taken->gid);
        taken->twin = first && first->pointer ? first->pointer : taken;
        if (first) {
            first->pointer = (void *)taken->twin;
        }
    }
}

typedef struct search {
    const sample *samples;
    size_t count;
    tbk_rect range; // of the shifts
    tbk_cell found;
    size_t best; // how many samples a shift has to beat
} search;

static void try_shift(search *job, fits_fn *fits, tbk_cell by)
{
    size_t hits = 0;
    for (size_t i = 0; i < job->count && hits + (job->count - i) > job->best; i++) {
        hits += fits(&job->samples[i], by);
    }
    job->found = hits > job->best ? by : job->found;
    job->best = TBKI_MAX(job->best, hits);
}

static void try_shifts(search *job, fits_fn *fits)
{
    tbk_rect range = job->range;
    try_shift(job, fits, (tbk_cell){0, 0});
    for (int32_t y = range.y; y < range.y + range.height && job->best < job->count; y++) {
        for (int32_t x = range.x; x < range.x + range.width; x++) {
            try_shift(job, fits, (tbk_cell){x, y});
        }
    }
}

static const tbk_object *first_alike(tbki_table *firsts, const tbk_object *object)
{
    uint64_t look = tbki_digest_but_for_position(object);
    tbki_entry *entry = tbki_table_put(firsts, &look, sizeof look);
    if (entry && !entry->pointer) {
        entry->pointer = (void *)object;
    }
    return entry ? entry->pointer : object;
}

// How far most objects have moved, or else not at all. The first of each look stands for all.
static tbk_point common_step(tbki_versions *versions, tbki_side side)
{
    tbki_table firsts = {.arena = &versions->arena}, steps = firsts;
    for (const tbki_item *item = versions->objects.first[side]; item; item = item->next) {
        first_alike(&firsts, (const tbk_object *)item->node);
    }
    tbki_table seen = {.arena = &versions->arena};
    tbk_point found = {0, 0};
    size_t most = 0, all = 0;
    for (const tbki_item *item = versions->objects.first[TBKI_BASE]; item; item = item->next) {
        const tbk_object *old = (const tbk_object *)item->node;
        const tbk_object *now = first_alike(&seen, old) == old ? first_alike(&firsts, old) : old;
        tbk_point step = {round(now->x - old->x) + 0.0, round(now->y - old->y) + 0.0}; // no -0
        tbki_entry *votes = now != old ? tbki_table_put(&steps, &step, sizeof step) : NULL;
        all += votes != NULL;
        if (votes && ++votes->number > most) {
            most = votes->number;
            found = step;
        }
    }
    return 2 * most > all ? found : (tbk_point){0, 0};
}

// For a map without tiles.
static tbk_cell shift_of_objects(tbki_versions *versions, tbki_side side, tbk_rect range)
{
    const tbk_map *base = tbki_map_in(versions, TBKI_BASE), *map = tbki_map_in(versions, side);
    tbk_point step = common_step(versions, side);
    tbk_point old = tbk_pixel_to_object(base, tbk_cell_to_pixel(base, (tbk_cell){0, 0}));
    tbk_point now = tbk_object_to_pixel(map, (tbk_point){old.x + step.x, old.y + step.y});
    tbk_cell by = tbk_pixel_to_cell(map, now);
    bool is_possible = by.x >= range.x && by.x - (int64_t)range.x < range.width &&
                       by.y >= range.y && by.y - (int64_t)range.y < range.height;
    return is_possible ? by : (tbk_cell){0, 0};
}

// The shifts along one axis that keep the smaller extent inside the larger.
static void shifts_along(int32_t start, int32_t size, int32_t new_size, int32_t *first,
                         int32_t *count)
{
    *first = (new_size < size ? new_size - size : 0) - start;
    *count = abs(new_size - size) + 1;
}

tbk_cell tbki_find_shift(tbki_versions *versions, tbki_side side)
{
    const tbk_map *base = tbki_map_in(versions, TBKI_BASE);
    const tbk_map *map = tbki_map_in(versions, side);
    tbk_rect old = base->infinite ? tbki_map_used_bounds(base) : tbk_map_bounds(base);
    tbk_rect range;
    shifts_along(old.x, old.width, map->width, &range.x, &range.width);
    shifts_along(old.y, old.height, map->height, &range.y, &range.height);
    size_t affordable = MOST_LOOKS / (size_t)range.width / (size_t)range.height;
    if (affordable < FEWEST_SAMPLES) {
        return (tbk_cell){0, 0};
    }
    sampler taken = {.wanted = TBKI_MIN(affordable, MOST_SAMPLES)};
    taken.samples = tbki_arena_alloc(&versions->arena, taken.wanted, sizeof(sample));
    for (const tbki_item *item = versions->layers.first[TBKI_BASE]; taken.samples && item;
         item = item->next) {
        const tbk_layer *layer = (const tbk_layer *)item->node;
        const tbk_layer *counterpart = (const tbk_layer *)tbki_node_in(item->match, side);
        for (size_t i = 0; counterpart && counterpart->cells && i < tbk_layer_block_count(layer);
             i++) {
            take_samples(&taken, tbk_layer_block(layer, i), counterpart);
        }
    }
    if (!taken.seen) {
        return shift_of_objects(versions, side, range);
    }
    search job = {taken.samples, TBKI_MIN(taken.seen, taken.wanted), range};
    try_shifts(&job, has_same_tiles);
    find_twins(&versions->arena, taken.samples, job.count);
    job.best = TBKI_MAX(job.best + job.best / 2, job.count / 2);
    try_shifts(&job, has_same_pattern);
    return job.found;
}
