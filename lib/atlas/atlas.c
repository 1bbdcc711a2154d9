// Atlases of mixed sizes, laid out along a skyline.
#include "atlas/canvas.h"
#include "atlas/layout.h"
#include "base/options.h"

#include <math.h>
#include <stdlib.h>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

typedef struct owned_atlas {
    tbk_atlas atlas;
    tbki_buffer pages;
} owned_atlas;

typedef struct packer {
    tbk_atlas_options layout;
    stbrp_node *nodes;
    tbk_sprite **originals; // for each sprite, the first that looks the same
    tbk_sprite **waiting;   // the originals that have no page yet, tallest first
    size_t waiting_count;
    tbk_sprite *page_sprites;
} packer;

static bool find_originals(packer *packing, tbk_sprite *sprites, size_t count,
                           const tbk_options *options, tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    tbki_table seen = {.arena = &arena};
    tbki_buffer key = tbki_buffer_start(options);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        tbk_sprite *sprite = &sprites[i];
        tbki_entry *entry = NULL;
        if (sprite->area.width <= 0 || sprite->area.height <= 0) {
            ok = tbki_fail(error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE, "sprite %zu has no pixels", i);
        } else if (!tbki_layout_fits(&packing->layout, sprite)) {
            ok = tbki_layout_refuse(&packing->layout, sprite, error);
        } else if (!tbki_area_key(&key, sprite->image, sprite->area, 0) ||
                   !(entry = tbki_table_put(&seen, key.data, key.size))) {
            ok = tbki_fail_memory(error);
        } else {
            if (!entry->pointer) {
                entry->pointer = packing->waiting[packing->waiting_count++] = sprite;
            }
            packing->originals[i] = entry->pointer;
        }
    }
    tbki_buffer_free(&key);
    tbki_arena_free(&arena);
    return ok;
}

static int tallest_first(const void *first, const void *second)
{
    const tbk_sprite *a = *(tbk_sprite *const *)first, *b = *(tbk_sprite *const *)second;
    if (a->area.height != b->area.height) {
        return b->area.height - a->area.height;
    }
    return a->area.width != b->area.width ? b->area.width - a->area.width : TBKI_COMPARE(a, b);
}

static int32_t round_side(const packer *packing, int32_t length)
{
    int32_t side = packing->layout.power_of_two ? 1 : length;
    while (side < length) {
        side *= 2;
    }
    return side;
}

typedef struct trial {
    int32_t width, height;
    int64_t covered;
} trial;

// Places what fits of the waiting sprites on a page of `width`. The others get an empty frame.
static trial try_width(const packer *packing, int32_t width)
{
    int32_t border = packing->layout.border;
    stbrp_context skyline;
    stbrp_init_target(&skyline, width, packing->layout.max_size, packing->nodes, width);
    stbrp_setup_heuristic(&skyline, STBRP_HEURISTIC_Skyline_BL_sortHeight);
    trial result = {0};
    stbrp_rect refused = {.w = INT32_MAX};
    for (size_t i = 0; i < packing->waiting_count; i++) {
        tbk_sprite *sprite = packing->waiting[i];
        stbrp_rect box = {.w = sprite->area.width + 2 * border,
                          .h = sprite->area.height + 2 * border};
        sprite->frame = (tbk_rect){0};
        if (box.w >= refused.w && box.h >= refused.h) {
            continue;
        }
        // One at a time, as stb leaves the order of equal sizes to qsort.
        if (!stbrp_pack_rects(&skyline, &box, 1)) {
            refused = box;
            continue;
        }
        sprite->frame =
            (tbk_rect){box.x + border, box.y + border, sprite->area.width, sprite->area.height};
        result.width = TBKI_MAX(result.width, box.x + box.w);
        result.height = TBKI_MAX(result.height, box.y + box.h);
        result.covered += (int64_t)box.w * box.h;
    }
    return (trial){round_side(packing, result.width), round_side(packing, result.height),
                   result.covered};
}

// Area counts first, and of two similar areas the squarer is cheaper.
static int64_t cost(trial page)
{
    int64_t excess = page.width - page.height;
    return (int64_t)page.width * page.height + excess * excess / 64;
}

// Tries narrower and narrower pages, and leaves the sprites on the best that holds as much.
static trial lay_out_page(const packer *packing)
{
    int32_t best_width = packing->layout.max_size;
    trial best = try_width(packing, best_width);
    int32_t square = (int32_t)sqrt((double)best.covered);
    int32_t width = best.width < 4 * square ? best.width : round_side(packing, 4 * square);
    while ((width -= packing->layout.power_of_two ? width - width / 2 : width / 12 + 1) >
           square / 3) {
        trial next = try_width(packing, width);
        if (next.covered < best.covered) {
            break;
        }
        if (next.covered > best.covered || cost(next) < cost(best)) {
            best = next;
            best_width = width;
        }
    }
    return try_width(packing, best_width);
}

static bool add_page(owned_atlas *owned, packer *packing, const tbk_options *options,
                     tbk_error *error)
{
    trial size = lay_out_page(packing);
    size_t placed = 0, left = 0;
    for (size_t i = 0; i < packing->waiting_count; i++) {
        tbk_sprite *sprite = packing->waiting[i];
        sprite->page = owned->atlas.page_count;
        if (sprite->frame.width) {
            packing->page_sprites[placed++] = *sprite;
        } else {
            packing->waiting[left++] = sprite;
        }
    }
    packing->waiting_count = left;
    tbk_image **page = tbki_buffer_extend(&owned->pages, sizeof *page);
    if (!page) {
        return tbki_fail_memory(error);
    }
    *page = tbki_canvas_compose(size.width, size.height, packing->page_sprites, placed,
                                packing->layout.border, options, error);
    owned->atlas = (tbk_atlas){(tbk_image **)owned->pages.data, owned->atlas.page_count + 1};
    return *page && tbki_keep_going(options, error);
}

static bool fill_atlas(owned_atlas *owned, packer *packing, tbk_sprite *sprites, size_t count,
                       const tbk_options *options, tbk_error *error)
{
    bool ok = find_originals(packing, sprites, count, options, error);
    qsort(packing->waiting, packing->waiting_count, sizeof *packing->waiting, tallest_first);
    while (ok && packing->waiting_count > 0) {
        ok = add_page(owned, packing, options, error);
    }
    for (size_t i = 0; ok && i < count; i++) {
        sprites[i].page = packing->originals[i]->page;
        sprites[i].frame = packing->originals[i]->frame;
    }
    return ok;
}

tbk_atlas *tbk_atlas_create(tbk_sprite *sprites, size_t count, const tbk_atlas_options *layout,
                            const tbk_options *options, tbk_error *error)
{
    packer packing = {0};
    if (!tbki_layout_start(&packing.layout, layout, error)) {
        return NULL;
    }
    owned_atlas *owned = tbki_alloc(tbki_allocator(options), 1, sizeof *owned);
    if (!owned) {
        tbki_fail_memory(error);
        return NULL;
    }
    owned->pages = tbki_buffer_start(options);
    tbki_arena arena = tbki_arena_start(options);
    packing.nodes = tbki_arena_alloc(&arena, (size_t)packing.layout.max_size, sizeof(stbrp_node));
    packing.originals = tbki_arena_alloc(&arena, count, sizeof *packing.originals);
    packing.waiting = tbki_arena_alloc(&arena, count, sizeof *packing.waiting);
    packing.page_sprites = tbki_arena_alloc(&arena, count, sizeof *packing.page_sprites);
    bool ok = arena.failed ? tbki_fail_memory(error)
                           : fill_atlas(owned, &packing, sprites, count, options, error);
    tbki_arena_free(&arena);
    if (!ok) {
        tbk_atlas_free(&owned->atlas);
        return NULL;
    }
    return &owned->atlas;
}

void tbk_atlas_free(tbk_atlas *atlas)
{
    if (!atlas) {
        return;
    }
    for (size_t i = 0; i < atlas->page_count; i++) {
        tbk_image_free(atlas->pages[i]);
    }
    owned_atlas *owned = (owned_atlas *)atlas;
    tbk_allocator allocator = owned->pages.allocator;
    tbki_buffer_free(&owned->pages);
    tbki_free(&allocator, owned);
}
