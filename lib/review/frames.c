// Maps that were resized, or turned finite or infinite. No file says by how much their content
// moved, so the cells have to tell.
#include "map/frame.h"
#include "map/layer.h"
#include "review/versions.h"

#include <stdlib.h>
#include <string.h>

// ---- Finding the shift

enum { MOST_SAMPLES = 1024, FEWEST_SAMPLES = 16, MOST_LOOKS = 1 << 27 };

// A cell of the base that differs from the one before it, and so says something about its place.
typedef struct sample {
    const tbk_layer *counterpart; // finite
    tbk_cell cell;
    uint32_t gid, gid_before;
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

static bool holds(const tbk_layer *layer, int64_t x, int64_t y, uint32_t gid)
{
    bool inside = x >= 0 && y >= 0 && x < layer->width && y < layer->height;
    return (inside ? layer->cells[y * layer->width + x] : 0) == gid;
}

// Gives up once `best` is out of reach.
static size_t score(const sample *samples, size_t count, tbk_cell by, size_t best)
{
    size_t hits = 0;
    for (size_t i = 0; i < count && hits + (count - i) > best; i++) {
        int64_t x = (int64_t)samples[i].cell.x + by.x;
        int64_t y = (int64_t)samples[i].cell.y + by.y;
        hits += holds(samples[i].counterpart, x, y, samples[i].gid) &&
                holds(samples[i].counterpart, x - 1, y, samples[i].gid_before);
    }
    return hits;
}

// The shifts along one axis that keep the smaller extent inside the larger.
static void shifts_along(int32_t start, int32_t size, int32_t new_size, int32_t *first,
                         int32_t *count)
{
    *first = (new_size < size ? new_size - size : 0) - start;
    *count = abs(new_size - size) + 1;
}

static tbk_cell find_shift(tbki_versions *versions, tbki_side side)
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
    size_t count = TBKI_MIN(taken.seen, taken.wanted);
    tbk_cell found = {0, 0};
    size_t best = score(taken.samples, count, found, 0);
    for (int32_t y = range.y; y < range.y + range.height && best < count; y++) {
        for (int32_t x = range.x; x < range.x + range.width; x++) {
            size_t hits = score(taken.samples, count, (tbk_cell){x, y}, best);
            found = hits > best ? (tbk_cell){x, y} : found;
            best = TBKI_MAX(best, hits);
        }
    }
    return found;
}

static bool same_size(const tbk_map *a, const tbk_map *b)
{
    return a->infinite == b->infinite &&
           (a->infinite || (a->width == b->width && a->height == b->height));
}

// ---- One frame for all

// The earlier version takes the coordinates of the later.
static bool unify_for_diff(tbki_versions *versions)
{
    tbk_rect frame = versions->frames[TBKI_OURS];
    return !versions->shifted ||
           tbki_map_shift(tbki_map_in(versions, TBKI_BASE), -frame.x, -frame.y) ||
           tbki_fail_memory(versions->error);
}

static bool unify_for_merge(tbki_versions *versions, bool infinite)
{
    for (tbki_side side = 0; side < TBKI_SIDES && !infinite; side++) {
        const tbk_map *map = tbki_map_in(versions, side);
        tbk_rect needed = map && map->infinite ? tbki_map_used_bounds(map) : versions->frames[side];
        versions->frame = tbki_rect_union(versions->frame, needed);
    }
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        tbk_map *map = tbki_map_in(versions, side);
        tbk_rect own = versions->frames[side];
        tbk_rect all = versions->frame;
        if (map && infinite && !map->infinite) {
            map->infinite = true;
            if (!tbki_map_shift(map, own.x, own.y)) {
                return tbki_fail_memory(versions->error);
            }
        } else if (map && !infinite && memcmp(&own, &all, sizeof own) != 0 &&
                   !tbki_map_crop(map,
                                  (tbk_rect){all.x - own.x, all.y - own.y, all.width, all.height},
                                  versions->error)) {
            return false;
        }
    }
    return true;
}

bool tbki_unify_frames(tbki_versions *versions)
{
    const tbk_map *base = tbki_map_in(versions, TBKI_BASE);
    const tbk_map *ours = tbki_map_in(versions, TBKI_OURS);
    const tbk_map *theirs = tbki_map_in(versions, TBKI_THEIRS);
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        const tbk_map *map = tbki_map_in(versions, side);
        if (map && !map->infinite) {
            tbk_cell by =
                base && !same_size(base, map) ? find_shift(versions, side) : (tbk_cell){0};
            versions->frames[side] = (tbk_rect){-by.x, -by.y, map->width, map->height};
            versions->shifted |= by.x || by.y;
        }
    }
    if (!ours || !theirs) {
        return unify_for_diff(versions);
    }
    bool infinite = base && base->infinite ? ours->infinite && theirs->infinite
                                           : ours->infinite || theirs->infinite;
    return unify_for_merge(versions, infinite);
}
