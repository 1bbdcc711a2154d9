// Gives one frame to maps that were resized, or turned finite or infinite.
#include "map/frame.h"
#include "map/layer.h"
#include "review/versions.h"

#include <string.h>

static bool same_size(const tbk_map *a, const tbk_map *b)
{
    return a->infinite == b->infinite &&
           (a->infinite || (a->width == b->width && a->height == b->height));
}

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

// Maps without rows or columns have no frame. Their sizes are merged like any other values.
static bool is_frameless(const tbki_versions *versions)
{
    bool lacks_cells = false;
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        const tbk_map *map = tbki_map_in(versions, side);
        if (map && map->infinite) {
            return false;
        }
        lacks_cells |= map && tbki_cell_count(map->width, map->height) == 0;
    }
    return lacks_cells;
}

bool tbki_unify_frames(tbki_versions *versions)
{
    if (is_frameless(versions)) {
        return true;
    }
    const tbk_map *base = tbki_map_in(versions, TBKI_BASE);
    const tbk_map *ours = tbki_map_in(versions, TBKI_OURS);
    const tbk_map *theirs = tbki_map_in(versions, TBKI_THEIRS);
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        const tbk_map *map = tbki_map_in(versions, side);
        if (map && !map->infinite) {
            tbk_cell by =
                base && !same_size(base, map) ? tbki_find_shift(versions, side) : (tbk_cell){0};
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
