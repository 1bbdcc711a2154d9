#include "review/cells.h"

#include "map/document.h"
#include "map/layer.h"

#include <stdlib.h>
#include <string.h>

static tbk_block block_of(const tbki_patch *patch, tbki_side side)
{
    tbk_rect area = patch->area;
    return (tbk_block){area.x, area.y, area.width, area.height, patch->cells[side]};
}

static tbki_patch *find_patch(const tbki_overlay *overlay, int32_t x, int32_t y)
{
    const int32_t corner[] = {tbki_round_down(x, overlay->width),
                              tbki_round_down(y, overlay->height)};
    const tbki_entry *entry = tbki_table_find(&overlay->patches, corner, sizeof corner);
    return entry ? entry->pointer : NULL;
}

// Versions whose `cells` are null get empty ones.
static tbki_patch *add_patch(tbki_overlay *overlay, int32_t x, int32_t y,
                             uint32_t *const cells[TBKI_SIDES])
{
    const int32_t corner[] = {x, y};
    tbki_entry *entry = tbki_table_put(&overlay->patches, corner, sizeof corner);
    tbki_patch *patch = tbki_arena_alloc(&overlay->arena, 1, sizeof *patch);
    if (!entry || !patch) {
        return NULL;
    }
    patch->area = (tbk_rect){x, y, overlay->width, overlay->height};
    size_t count = tbki_patch_size(overlay);
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        patch->cells[side] =
            cells[side] ? cells[side] : tbki_arena_alloc(&overlay->arena, count, sizeof(uint32_t));
    }
    if (overlay->arena.failed) {
        return NULL;
    }
    patch->next = overlay->first;
    return entry->pointer = overlay->first = patch;
}

// Copies a block into the patches that it reaches, or back from those that have changed.
static void exchange(tbki_overlay *overlay, tbki_side side, tbk_block block, bool back)
{
    static uint32_t *const empty[TBKI_SIDES] = {NULL};
    for (int32_t y = tbki_round_down(block.y, overlay->height);
         y < block.y + block.height && block.width > 0; y += overlay->height) {
        for (int32_t x = tbki_round_down(block.x, overlay->width); x < block.x + block.width;
             x += overlay->width) {
            tbki_patch *patch = find_patch(overlay, x, y);
            if (!patch && !(patch = add_patch(overlay, x, y, empty))) {
                return;
            }
            if (!back) {
                size_t copied = tbki_block_copy(block_of(patch, side), block);
                patch->covered += side == TBKI_OURS ? copied : 0;
            } else if (patch->changed && patch->cells[side] != block.cells) {
                tbki_block_copy(block, block_of(patch, side));
            }
        }
    }
}

void tbki_overlay_start(tbki_overlay *overlay, tbki_versions *versions, const tbki_match *layers)
{
    const tbk_layer *newest = (const tbk_layer *)layers->newest->node;
    *overlay = (tbki_overlay){versions,
                              tbki_arena_start(&versions->options),
                              NULL,
                              {.arena = &overlay->arena},
                              newest->width,
                              newest->height,
                              tbki_buffer_start(&versions->options)};
    uint32_t *cells[TBKI_SIDES] = {NULL};
    bool alike = tbki_cell_count(newest->width, newest->height) > 0;
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        const tbk_layer *layer = (const tbk_layer *)tbki_node_in(layers, side);
        cells[side] = layer ? layer->cells : NULL;
        alike &= !layer ||
                 (layer->cells && layer->width == newest->width && layer->height == newest->height);
    }
    if (alike) {
        add_patch(overlay, 0, 0, cells);
        return;
    }
    const tbk_map *map = tbki_map_in(versions, TBKI_OURS);
    overlay->width = tbki_chunk_side(map->chunk_width);
    overlay->height = tbki_chunk_side(map->chunk_height);
    for (tbki_side side = 0; side < TBKI_SIDES; side++) {
        const tbk_layer *layer = (const tbk_layer *)tbki_node_in(layers, side);
        for (size_t i = 0; layer && i < tbk_layer_block_count(layer); i++) {
            exchange(overlay, side, tbk_layer_block(layer, i), false);
        }
    }
}

void tbki_overlay_free(tbki_overlay *overlay)
{
    overlay->versions->arena.failed |= overlay->arena.failed || overlay->runs.failed;
    tbki_arena_free(&overlay->arena);
    tbki_buffer_free(&overlay->runs);
}

static int compare_places(tbk_rect a, tbk_rect b)
{
    return a.y != b.y ? TBKI_COMPARE(a.y, b.y) : TBKI_COMPARE(a.x, b.x);
}

static int compare_chunks(const void *left, const void *right)
{
    const tbk_chunk *a = *(tbk_chunk *const *)left;
    const tbk_chunk *b = *(tbk_chunk *const *)right;
    return compare_places((tbk_rect){a->x, a->y}, (tbk_rect){b->x, b->y});
}

void tbki_overlay_store(tbki_overlay *overlay, tbk_layer *layer)
{
    tbk_document *document = overlay->versions->documents[TBKI_OURS];
    for (size_t i = 0; i < tbk_layer_block_count(layer); i++) {
        exchange(overlay, TBKI_OURS, tbk_layer_block(layer, i), true);
    }
    size_t old_count = layer->chunks.count;
    size_t patch_size = tbki_patch_size(overlay);
    for (const tbki_patch *patch = overlay->first; patch && !layer->cells; patch = patch->next) {
        if (patch->changed && patch->covered != patch_size) {
            tbk_chunk *chunk = tbki_add_chunk(document, layer, patch->area);
            if (!chunk) {
                return;
            }
            memcpy(chunk->cells, patch->cells[TBKI_OURS], patch_size * sizeof(uint32_t));
        }
    }
    if (layer->chunks.count > old_count) {
        qsort(layer->chunks.items, layer->chunks.count, sizeof(tbk_chunk *), compare_chunks);
    }
}

void tbki_overlay_mark(tbki_overlay *overlay, const tbki_patch *patch, size_t cell)
{
    size_t width = (size_t)patch->area.width;
    tbk_rect run = {patch->area.x + (int32_t)(cell % width),
                    patch->area.y + (int32_t)(cell / width), 1, 1};
    tbki_buffer *runs = &overlay->runs;
    tbk_rect *last = runs->size ? (tbk_rect *)(runs->data + runs->size) - 1 : NULL;
    if (last && last->y == run.y && last->x + last->width == run.x) {
        last->width++;
    } else {
        tbki_buffer_append(runs, &run, sizeof run);
    }
}

uint32_t tbki_overlay_cell(const tbki_overlay *overlay, tbki_side side, int32_t x, int32_t y)
{
    const tbki_patch *patch = find_patch(overlay, x, y);
    return patch->cells[side][(size_t)(y - patch->area.y) * (size_t)overlay->width +
                              (size_t)(x - patch->area.x)];
}

// ---- Regions: runs that touch, even at a corner, are joined under the first of them.

static int compare_runs(const void *a, const void *b)
{
    return compare_places(*(const tbk_rect *)a, *(const tbk_rect *)b);
}

static size_t leader_of(size_t *leaders, size_t run)
{
    while (leaders[run] != run) {
        run = leaders[run] = leaders[leaders[run]];
    }
    return run;
}

static void join(size_t *leaders, size_t a, size_t b)
{
    a = leader_of(leaders, a);
    b = leader_of(leaders, b);
    leaders[TBKI_MAX(a, b)] = TBKI_MIN(a, b);
}

static void join_neighbours(const tbk_rect *runs, size_t count, size_t *leaders)
{
    size_t above = 0;
    for (size_t i = 0; i < count; i++) {
        tbk_rect run = runs[i];
        leaders[i] = i;
        if (i > 0 && runs[i - 1].y == run.y && runs[i - 1].x + runs[i - 1].width == run.x) {
            join(leaders, i - 1, i);
        }
        while (runs[above].y < run.y - 1 ||
               (runs[above].y < run.y && runs[above].x + runs[above].width < run.x)) {
            above++;
        }
        for (size_t j = above; runs[j].y < run.y && runs[j].x <= run.x + run.width; j++) {
            join(leaders, j, i);
        }
    }
}

// Turns each run's leader into the index of its region, and returns how many regions there are.
static size_t number_regions(size_t *leaders, size_t count)
{
    size_t regions = 0;
    for (size_t i = 0; i < count; i++) {
        leaders[i] = leaders[i] == i ? regions++ : leaders[leaders[i]];
    }
    return regions;
}

tbk_region *tbki_overlay_regions(tbki_overlay *overlay, size_t *count)
{
    tbki_arena *arena = &overlay->versions->arena;
    tbk_rect *runs = (tbk_rect *)overlay->runs.data;
    size_t run_count = overlay->runs.size / sizeof *runs;
    size_t *owners = tbki_arena_alloc(&overlay->arena, run_count, sizeof *owners);
    tbk_rect *kept = tbki_arena_alloc(arena, run_count, sizeof *kept);
    *count = 0;
    if (!owners || !kept || run_count == 0) {
        return NULL;
    }
    qsort(runs, run_count, sizeof *runs, compare_runs);
    join_neighbours(runs, run_count, owners);
    size_t region_count = number_regions(owners, run_count);
    tbk_region *regions = tbki_arena_alloc(arena, region_count, sizeof *regions);
    if (!regions) {
        return NULL;
    }
    for (size_t i = 0; i < run_count; i++) {
        regions[owners[i]].run_count++;
    }
    for (size_t i = 0; i < region_count; i++) {
        regions[i].runs = kept;
        kept += regions[i].run_count;
        regions[i].run_count = 0;
    }
    for (size_t i = 0; i < run_count; i++) {
        tbk_region *region = &regions[owners[i]];
        ((tbk_rect *)region->runs)[region->run_count++] = runs[i];
        region->cell_count += (size_t)runs[i].width;
        region->bounds = tbki_rect_union(region->bounds, runs[i]);
    }
    *count = region_count;
    return regions;
}
