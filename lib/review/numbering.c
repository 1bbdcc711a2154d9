// One numbering of gids for all versions of a map.
#include "map/document.h"
#include "review/versions.h"

enum { ROOM_FOR_UNKNOWN_SIZE = 1 << 16 };

// A tileset as one version has it.
typedef struct range {
    const tbki_item *item;
    uint32_t room; // up to the next tileset; 0 for the last
    uint32_t used; // one more than the highest id in use
    uint32_t new_first_gid;
} range;

typedef struct numbering {
    const tbki_gid_index *index;
    range *ranges; // in the order of the map's list
} numbering;

static bool measure_use(void *user, uint32_t *gids, size_t count, tbk_node *owner)
{
    (void)owner;
    const numbering *side = user;
    for (size_t i = 0; i < count; i++) {
        const tbki_gid_range *found = tbki_gid_index_find(side->index, gids[i]);
        uint32_t id = found ? (gids[i] & ~TBK_GID_FLAGS) - found->first_gid : 0;
        if (found && id >= side->ranges[found->index].used) {
            side->ranges[found->index].used = id + 1;
        }
    }
    return true;
}

static bool renumber(void *user, uint32_t *gids, size_t count, tbk_node *owner)
{
    (void)owner;
    const numbering *side = user;
    for (size_t i = 0; i < count; i++) {
        const tbki_gid_range *found = tbki_gid_index_find(side->index, gids[i]);
        gids[i] += found ? side->ranges[found->index].new_first_gid - found->first_gid : 0;
    }
    return true;
}

static bool measure(tbki_versions *versions, tbki_side side, numbering *result)
{
    tbk_map *map = tbki_map_in(versions, side);
    tbki_gid_index *index = &versions->gids[side];
    result->index = index;
    result->ranges = tbki_arena_alloc(&versions->arena, map->tilesets.count, sizeof(range));
    uint32_t *rooms = versions->rooms[side] =
        tbki_arena_alloc(&versions->arena, map->tilesets.count, sizeof *rooms);
    if (!result->ranges || !rooms || !tbki_gid_index_build(index, &versions->arena, map)) {
        return tbki_fail_memory(versions->error);
    }
    for (const tbki_item *item = versions->tilesets.first[side]; item; item = item->next) {
        result->ranges[item->index].item = item;
    }
    for (size_t i = 0; i + 1 < index->count; i++) {
        size_t own = index->ranges[i].index;
        result->ranges[own].room = rooms[own] =
            index->ranges[i + 1].first_gid - index->ranges[i].first_gid;
    }
    return tbk_each_gids(&map->node, measure_use, result);
}

static range range_in(const numbering *sides, const tbki_match *match, tbki_side side)
{
    return match->in[side] ? sides[side].ranges[match->in[side]->index] : (range){0};
}

static uint32_t known_size(range tileset)
{
    const tbk_tileset_ref *ref = tileset.item ? (tbk_tileset_ref *)tileset.item->node : NULL;
    if (!ref || !ref->tileset) {
        return 0;
    }
    uint32_t limit = tbk_tileset_id_limit(ref->tileset);
    return TBKI_MAX(limit, 1);
}

// How many gids a tileset needs in the merged map.
static uint32_t span_of(const numbering *sides, const tbki_match *match)
{
    range base = range_in(sides, match, TBKI_BASE);
    range ours = range_in(sides, match, TBKI_OURS);
    range theirs = range_in(sides, match, TBKI_THEIRS);
    uint32_t our_size = known_size(ours), their_size = known_size(theirs);
    uint32_t size = TBKI_MAX(our_size, their_size);

    // Their copy of an external tileset may have grown, which only the room that they left shows.
    bool room_tells = !size || (base.room && theirs.room > base.room);
    size = TBKI_MAX(size, room_tells ? theirs.room : 0);
    if (ours.room && size <= our_size) {
        size = TBKI_MIN(size, ours.room);
    } else if (!size) {
        size = base.room ? base.room : ROOM_FOR_UNKNOWN_SIZE;
    }
    size = TBKI_MAX(size, base.used);
    size = TBKI_MAX(size, ours.used);
    return TBKI_MAX(size, theirs.used);
}

// Places those tilesets of `side` that have no place yet, from `*next` on.
static bool place(tbki_versions *versions, numbering *sides, tbki_side side, uint64_t *next)
{
    const tbki_gid_index *index = &versions->gids[side];
    for (size_t i = 0; sides[side].ranges && i < index->count; i++) {
        const range *own = &sides[side].ranges[index->ranges[i].index];
        if (own->new_first_gid) {
            continue;
        }
        uint32_t wanted = side == TBKI_OURS ? index->ranges[i].first_gid : 1;
        uint64_t first_gid = TBKI_MAX(*next, wanted);
        const tbki_match *match = own->item->match;
        *next = first_gid + span_of(sides, match);
        if (*next > (uint64_t)~TBK_GID_FLAGS + 1 && first_gid != index->ranges[i].first_gid) {
            return tbki_fail(versions->error, TBK_ERROR_LIMIT,
                             tbki_place_of(versions->documents[side], own->item->node),
                             "no gids are left for this tileset beside those of the other version");
        }
        for (tbki_side other = 0; other < TBKI_SIDES; other++) {
            if (match->in[other]) {
                sides[other].ranges[match->in[other]->index].new_first_gid = (uint32_t)first_gid;
            }
        }
    }
    return true;
}

static bool apply(tbki_versions *versions, tbki_side side, numbering *planned)
{
    tbk_map *map = tbki_map_in(versions, side);
    bool changed = false;
    for (size_t i = 0; i < map->tilesets.count; i++) {
        changed |= map->tilesets.items[i]->first_gid != planned->ranges[i].new_first_gid;
        map->tilesets.items[i]->first_gid = planned->ranges[i].new_first_gid;
    }
    return !changed || (tbk_each_gids(&map->node, renumber, planned) &&
                        (tbki_gid_index_build(&versions->gids[side], &versions->arena, map) ||
                         tbki_fail_memory(versions->error)));
}

bool tbki_unify_gids(tbki_versions *versions)
{
    numbering sides[TBKI_SIDES] = {0};
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        if (versions->documents[side] && !measure(versions, side, &sides[side])) {
            return false;
        }
    }
    uint64_t next = 1;
    bool ok = place(versions, sides, TBKI_OURS, &next) &&
              place(versions, sides, TBKI_THEIRS, &next) &&
              place(versions, sides, TBKI_BASE, &next);
    for (tbki_side side = 0; ok && side < TBKI_SIDES; side++) {
        ok = !sides[side].ranges || apply(versions, side, &sides[side]);
    }
    return ok;
}
