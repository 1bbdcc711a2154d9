// Merges what a map holds: tilesets, layers, cells and objects.
#include "map/document.h"
#include "map/frame.h"
#include "map/layer.h"
#include "review/cells.h"
#include "review/identity.h"
#include "review/merge.h"

#include <string.h>

// ---- Tilesets

static void merge_tileset(tbki_merger *merger, tbki_match *match)
{
    tbki_merge_match(merger, match);
    tbk_tileset_ref *ref = (tbk_tileset_ref *)match->result;
    const tbk_tileset_ref *theirs = (const tbk_tileset_ref *)tbki_node_in(match, TBKI_THEIRS);
    if (!ref) {
        // One side removed it. It stays only if the other has put its tiles to new use.
        ref = (tbk_tileset_ref *)match->newest->node;
        ref->implied = true;
    } else if (theirs && ref->source[0] && strcmp(ref->source, theirs->source) == 0) {
        ref->tileset = theirs->tileset;
        ref->error = theirs->error;
    }
    ref->embedded.document = merger->document;
    tbk_list_append(merger->document, &merger->document->map->tilesets, ref);
}

static void merge_tilesets(tbki_merger *merger)
{
    const tbki_lineup *lineup = &merger->versions->tilesets;
    merger->document->map->tilesets.count = 0;
    for (tbki_side side = TBKI_OURS; side <= TBKI_THEIRS; side++) {
        for (const tbki_item *item = lineup->first[side]; item; item = item->next) {
            if (item == item->match->newest) {
                merge_tileset(merger, item->match);
            }
        }
    }
}

typedef struct use_search {
    const tbk_map *map;
    tbki_gid_index index;
} use_search;

static bool keep_used(void *user, uint32_t *gids, size_t count, tbk_node *owner)
{
    (void)owner;
    const use_search *search = user;
    for (size_t i = 0; i < count; i++) {
        const tbki_gid_range *range = tbki_gid_index_find(&search->index, gids[i]);
        if (range) {
            search->map->tilesets.items[range->index]->implied = false;
        }
    }
    return true;
}

static void drop_removed_tilesets(tbki_merger *merger)
{
    tbk_map *map = merger->document->map;
    use_search search = {map};
    if (!tbki_gid_index_build(&search.index, merger->arena, map)) {
        return;
    }
    tbk_each_gids(&map->node, keep_used, &search);
    size_t count = 0;
    for (size_t i = 0; i < map->tilesets.count; i++) {
        map->tilesets.items[count] = map->tilesets.items[i];
        count += !map->tilesets.items[i]->implied;
    }
    map->tilesets.count = count;
}

// ---- Cells

typedef struct cell_merge {
    tbki_merger *merger;
    const tbki_item *ours;
    tbki_overlay overlay;
    tbk_layer *rejected; // their cells that conflict, or null
} cell_merge;

static uint32_t *room_for_rejected(cell_merge *job, const tbki_patch *patch)
{
    const tbk_layer *layer = (const tbk_layer *)job->ours->node;
    if (!job->rejected) {
        job->rejected =
            tbki_add_mark_layer(job->merger, TBK_LAYER_TILES,
                                tbki_words(job->merger->arena, "%s (theirs)", layer->name));
    }
    tbk_chunk *chunk =
        job->rejected ? tbki_add_chunk(job->merger->document, job->rejected, patch->area) : NULL;
    return chunk ? chunk->cells : NULL;
}

static void merge_patch(cell_merge *job, tbki_patch *patch)
{
    const uint32_t *base = patch->cells[TBKI_BASE];
    uint32_t *ours = patch->cells[TBKI_OURS];
    const uint32_t *theirs = patch->cells[TBKI_THEIRS];
    uint32_t *rejected = NULL;
    size_t count = tbki_patch_size(&job->overlay);
    for (size_t i = 0; i < count; i++) {
        if (theirs[i] == base[i] || theirs[i] == ours[i]) {
            continue;
        }
        if (ours[i] == base[i]) {
            ours[i] = theirs[i];
            patch->changed = true;
        } else if (rejected || (rejected = room_for_rejected(job, patch))) {
            rejected[i] = theirs[i];
            tbki_overlay_mark(&job->overlay, patch, i);
        }
    }
}

static void report_cells(cell_merge *job)
{
    tbki_arena *arena = job->merger->arena;
    size_t count;
    const tbk_region *regions = tbki_overlay_regions(&job->overlay, &count);
    for (const tbk_region *region = regions; count > 0; region++, count--) {
        const char *gids[TBKI_SIDES] = {NULL};
        for (tbki_side side = 0; side < TBKI_SIDES && region->cell_count == 1; side++) {
            uint32_t gid =
                tbki_overlay_cell(&job->overlay, side, region->bounds.x, region->bounds.y);
            gids[side] = tbki_gid_words(job->merger->versions, side, gid);
        }
        tbki_add_cell_conflict(
            job->merger, job->ours, *region,
            gids[0] ? tbki_three_ways(arena, gids[0], gids[1], gids[2])
                    : tbki_words(arena, "both sides changed %zu cells", region->cell_count));
    }
    const tbk_layer *layer = (const tbk_layer *)job->ours->node;
    tbk_layer *rejected = job->rejected;
    rejected->encoding = layer->encoding;
    rejected->width = layer->width;
    rejected->height = layer->height;
    rejected->offset_x = layer->offset_x;
    rejected->offset_y = layer->offset_y;
    if (layer->cells) {
        tbki_layer_resize(job->merger->document, rejected, layer->width, layer->height);
    }
}

static void merge_cells(tbki_merger *merger, const tbki_match *match)
{
    tbk_layer *ours = (tbk_layer *)tbki_node_in(match, TBKI_OURS);
    tbk_rect needed = tbki_rect_union(
        tbk_layer_bounds(ours), tbk_layer_bounds((tbk_layer *)tbki_node_in(match, TBKI_THEIRS)));
    if (ours->cells && !tbki_rect_contains(tbk_layer_bounds(ours), needed) && needed.x >= 0 &&
        needed.y >= 0 &&
        tbki_check_cells(merger->document, &ours->node,
                         tbki_cell_count(needed.width, needed.height), NULL)) {
        tbki_layer_resize(merger->document, ours, needed.width, needed.height);
    }
    cell_merge job = {merger, match->in[TBKI_OURS]};
    tbki_overlay_start(&job.overlay, merger->versions, match);
    for (tbki_patch *patch = job.overlay.first; patch; patch = patch->next) {
        merge_patch(&job, patch);
    }
    tbki_overlay_store(&job.overlay, ours);
    if (job.rejected) {
        report_cells(&job);
    }
    tbki_overlay_free(&job.overlay);
}

// Whether the one side that still has a layer changed its cells.
static bool was_painted(tbki_merger *merger, const tbki_match *match)
{
    tbki_side side = tbki_newest_side(match);
    tbki_overlay overlay;
    tbki_overlay_start(&overlay, merger->versions, match);
    bool painted = false;
    for (const tbki_patch *patch = overlay.first; patch; patch = patch->next) {
        painted |= memcmp(patch->cells[TBKI_BASE], patch->cells[side],
                          tbki_patch_size(&overlay) * sizeof(uint32_t)) != 0;
    }
    tbki_overlay_free(&overlay);
    return painted;
}

// ---- Layers and objects

static bool was_dropped_by_one(const tbki_match *match)
{
    return !match->result && (match->in[TBKI_OURS] || match->in[TBKI_THEIRS]);
}

static void merge_layer(tbki_merger *merger, tbki_match *match)
{
    tbki_merge_match(merger, match);
    if (((const tbk_layer *)match->newest->node)->kind != TBK_LAYER_TILES) {
        return;
    }
    if (match->in[TBKI_OURS] && match->in[TBKI_THEIRS]) {
        merge_cells(merger, match);
    } else if (was_dropped_by_one(match) && was_painted(merger, match)) {
        tbki_rescue(merger, match, "changed its cells");
    }
}

static void merge_object(tbki_merger *merger, tbki_match *match)
{
    size_t earlier = tbki_conflict_count(merger);
    tbki_merge_match(merger, match);
    if (match->in[TBKI_OURS] && match->in[TBKI_THEIRS] && tbki_conflict_count(merger) > earlier) {
        tbki_mark_object(merger, (const tbk_object *)tbki_node_in(match, TBKI_THEIRS), earlier);
    } else if (was_dropped_by_one(match) &&
               tbki_gained_references(merger, tbki_newest_side(match),
                                      *tbki_id_of(match->newest->node))) {
        tbki_rescue(merger, match, "refers to it");
    }
}

// What is kept needs the layers around it.
static void rescue_homes(tbki_merger *merger, const tbki_lineup *lineup)
{
    for (const tbki_match *match = lineup->matches; match; match = match->next) {
        for (tbki_match *home = match->home; match->result && !home->result; home = home->home) {
            tbki_rescue(merger, home, "changed what it holds");
        }
    }
}

// A layer that is kept after all is kept whole.
static void rescue_content(const tbki_lineup *lineup)
{
    for (tbki_side side = TBKI_OURS; side <= TBKI_THEIRS; side++) {
        for (const tbki_item *item = lineup->first[side]; item; item = item->next) {
            if (!item->match->result && item->parent->match->rescued) {
                item->match->result = item->node;
                item->match->rescued = true;
            }
        }
    }
}

static void rebuild_tree(tbki_merger *merger)
{
    tbki_versions *versions = merger->versions;
    const tbki_lineup *lineups[] = {&versions->layers, &versions->objects};
    for (size_t i = 0; i < 2; i++) {
        tbki_choose_homes(merger, lineups[i]);
        rescue_homes(merger, lineups[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        rescue_content(lineups[i]);
        tbki_chain_children(lineups[i]);
    }
    tbk_map *map = merger->document->map;
    tbki_fill_list(merger, &map->layers, &versions->root);
    for (const tbki_match *match = versions->layers.matches; match; match = match->next) {
        tbk_layer *layer = (tbk_layer *)match->result;
        if (layer) {
            tbki_fill_list(
                merger, layer->kind == TBK_LAYER_GROUP ? (void *)&layer->layers : &layer->objects,
                match);
        }
    }
    if (merger->marks) {
        tbk_list_append(merger->document, &map->layers, merger->marks);
    }
}

// ---- The size

// Where they disagree, the edge further out holds. `outward` is -1 or 1.
static int32_t merge_edge(const int32_t edges[TBKI_SIDES], bool has_base, int outward, bool *clash)
{
    int32_t ours = edges[TBKI_OURS];
    int32_t theirs = edges[TBKI_THEIRS];
    if (has_base && (ours == edges[TBKI_BASE] || theirs == edges[TBKI_BASE])) {
        return ours == edges[TBKI_BASE] ? theirs : ours;
    }
    *clash |= ours != theirs;
    return (ours > theirs) == (outward > 0) ? ours : theirs;
}

static tbk_rect merge_frames(tbki_merger *merger)
{
    const tbk_rect *frames = merger->versions->frames;
    if (!frames[TBKI_OURS].width || !frames[TBKI_THEIRS].width) {
        return tbki_rect_union(frames[TBKI_OURS], frames[TBKI_THEIRS]);
    }
    int32_t edges[4][TBKI_SIDES];
    const char *sizes[TBKI_SIDES];
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        tbk_rect frame = frames[side];
        edges[0][side] = frame.x;
        edges[1][side] = frame.y;
        edges[2][side] = frame.x + frame.width;
        edges[3][side] = frame.y + frame.height;
        sizes[side] =
            frame.width ? tbki_words(merger->arena, "%dx%d", frame.width, frame.height) : NULL;
    }
    bool clash = false;
    int32_t merged[4];
    for (int i = 0; i < 4; i++) {
        merged[i] = merge_edge(edges[i], sizes[TBKI_BASE], i < 2 ? -1 : 1, &clash);
    }
    bool vanishes = merged[2] <= merged[0] || merged[3] <= merged[1];
    if (clash || vanishes) {
        tbki_add_conflict(merger, &merger->versions->roots[TBKI_OURS],
                          tbki_words(merger->arena, "size: %s",
                                     tbki_three_ways(merger->arena, sizes[0], sizes[1], sizes[2])));
    }
    return vanishes
               ? merger->versions->frame
               : (tbk_rect){merged[0], merged[1], merged[2] - merged[0], merged[3] - merged[1]};
}

// All versions were grown to one frame. This cuts off what a side cut off, if that is empty.
static bool crop(tbki_merger *merger, tbk_cell *shift)
{
    tbk_map *map = merger->document->map;
    tbk_rect frame = merger->versions->frame;
    tbk_rect wanted = merge_frames(merger);
    if (tbki_rect_contains(wanted, frame)) {
        return true;
    }
    wanted.x -= frame.x;
    wanted.y -= frame.y;
    tbk_rect used = tbki_map_used_bounds(map);
    if (!tbki_rect_contains(wanted, used)) {
        tbki_add_conflict(merger, &merger->versions->roots[TBKI_OURS],
                          "one side cut off cells that the other changed, so they are kept");
        wanted = tbki_rect_union(wanted, used);
    }
    *shift = (tbk_cell){-wanted.x, -wanted.y};
    return tbki_map_crop(map, wanted, merger->versions->error);
}

bool tbki_merge_map(tbki_merger *merger, tbk_cell *shift)
{
    tbki_versions *versions = merger->versions;
    tbki_merge_ids(merger);
    if (!tbki_merge_numberings(merger)) {
        return false;
    }
    tbki_merge_match(merger, &versions->root);
    for (tbki_match *match = versions->layers.matches; match; match = match->next) {
        merge_layer(merger, match);
    }
    for (tbki_match *match = versions->objects.matches; match; match = match->next) {
        merge_object(merger, match);
    }
    merge_tilesets(merger); // last, since conflicts name tiles by each side's own list
    rebuild_tree(merger);
    drop_removed_tilesets(merger);
    return !versions->frame.width || crop(merger, shift);
}
