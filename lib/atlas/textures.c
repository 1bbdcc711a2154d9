// Drawing the pictures that the new tilesets show.
#include "atlas/layout.h"
#include "atlas/packing.h"
#include "base/options.h"
#include "base/path.h"

// Takes the image over, even if that fails. A null one has set the error already.
static tbki_texture *add_texture(tbki_packing *packing, const char *stem, tbk_image *image,
                                 tbk_error *error)
{
    if (!image) {
        return NULL;
    }
    tbki_texture model = {tbki_namer_take(packing->namer, stem, ".png"), image};
    tbki_texture *texture =
        model.name ? tbki_arena_copy(packing->arena, &model, 1, sizeof model) : NULL;
    if (!tbki_items_add(&packing->textures, texture, error)) {
        tbk_image_free(image);
        return NULL;
    }
    return texture;
}

// Afterwards a sprite's page counts among all of the packing's textures.
static bool add_atlas(tbki_packing *packing, tbk_sprite *sprites, size_t count, tbk_error *error)
{
    size_t first = TBKI_ITEM_COUNT(packing->textures);
    tbk_atlas *atlas =
        tbk_atlas_create(sprites, count, &packing->settings.layout, packing->options, error);
    bool ok = atlas;
    for (size_t i = 0; ok && i < atlas->page_count; i++) {
        ok = add_texture(packing, packing->settings.name, atlas->pages[i], error);
        atlas->pages[i] = NULL;
    }
    for (size_t i = 0; i < count; i++) {
        sprites[i].page += first;
    }
    tbk_atlas_free(atlas);
    return ok;
}

static bool add_region(tbki_packing *packing, tbki_texture *texture, const char *name,
                       tbk_rect frame, tbk_error *error)
{
    tbki_region *region = tbki_arena_alloc(packing->arena, 1, sizeof *region);
    if (!region || !name) {
        return tbki_fail_memory(error);
    }
    *region = (tbki_region){name, frame};
    *(texture->last_region ? &texture->last_region->next : &texture->regions) = region;
    texture->last_region = region;
    return true;
}

bool tbki_packing_add_sprites(tbki_packing *packing, tbk_sprite *sprites, size_t count,
                              tbk_error *error)
{
    bool ok = add_atlas(packing, sprites, count, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_region(packing, TBKI_ITEMS(tbki_texture, packing->textures)[sprites[i].page],
                        sprites[i].name, sprites[i].frame, error);
    }
    return ok;
}

bool tbki_packing_name_tiles(tbki_packing *packing, tbk_error *error)
{
    tbki_namer namer = {.taken.arena = packing->arena};
    const tbki_source *source = NULL;
    const char *prefix = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < TBKI_ITEM_COUNT(packing->pieces); i++) {
        const tbki_piece *piece = TBKI_ITEMS(tbki_piece, packing->pieces)[i];
        if (piece->source != source) {
            source = piece->source;
            prefix = tbki_namer_take(&namer, source->moved->name, "");
        }
        const tbki_slot *slot = piece->kept->home;
        const char *name =
            prefix ? tbki_arena_format(packing->arena, "%s/%u", prefix, piece->id) : NULL;
        ok = !slot->texture || add_region(packing, slot->texture, name, slot->frame, error);
    }
    return ok;
}

// Appends the sprites of the page's tiles that exist.
static size_t list_sprites(const tbki_page *page, tbk_sprite *sprites)
{
    size_t count = 0;
    for (const tbki_slot *slot = page->first; slot; slot = slot->next) {
        if (slot->piece->sprite.image) {
            sprites[count++] = slot->piece->sprite;
        }
    }
    return count;
}

// Tells the slots where the sprites of list_sprites went, and returns how many those were.
static size_t settle_slots(const tbki_packing *packing, tbki_page *page, const tbk_sprite *sprites)
{
    size_t count = 0;
    for (tbki_slot *slot = page->first; slot; slot = slot->next) {
        if (slot->piece->sprite.image) {
            slot->texture = TBKI_ITEMS(tbki_texture, packing->textures)[sprites[count].page];
            slot->frame = sprites[count++].frame;
        }
    }
    return count;
}

static bool draw_grid(tbki_packing *packing, tbki_page *page, const char *name, tbk_sprite *sprites,
                      tbk_sheet *sheet, tbk_error *error)
{
    enum { TILES_FOR_A_SPARE_CELL = 24 };
    size_t count = list_sprites(page, sprites);
    tbki_tile_atlas grid =
        tbki_grid_plan(&packing->settings.layout, page->tile_width, page->tile_height, count,
                       count / TILES_FOR_A_SPARE_CELL,
                       page->family->keeps_ids ? page->family->art.sheet.columns : 0);
    for (size_t i = 0; i < count; i++) {
        sprites[i].page = TBKI_ITEM_COUNT(packing->textures);
    }
    *sheet = grid.sheet;
    if (!page->family->keeps_ids) {
        // The ids of tiles that do not exist lie past the spare cells.
        uint32_t spare = (uint32_t)(sheet->columns * sheet->rows) - (uint32_t)count;
        for (tbki_slot *slot = page->first; slot; slot = slot->next) {
            slot->id += slot->piece->sprite.image ? 0 : spare;
        }
        page->id_limit += spare;
    }
    if (!add_texture(packing, name, tbki_grid_draw(&grid, sprites, count, packing->options, error),
                     error)) {
        return false;
    }
    settle_slots(packing, page, sprites);
    return true;
}

// A picture of its own needs no border, and with none Tiled 1.8 can show it.
static bool draw_singly(tbki_packing *packing, tbki_page *page, const char *name, tbk_error *error)
{
    bool ok = true;
    for (tbki_slot *slot = page->first; ok && slot; slot = slot->next) {
        const tbk_sprite *sprite = &slot->piece->sprite;
        if (sprite->image) {
            slot->frame = (tbk_rect){0, 0, sprite->area.width, sprite->area.height};
            slot->texture = add_texture(
                packing, tbki_arena_format(packing->arena, "%s/%u", name, slot->id),
                tbk_image_crop(sprite->image, sprite->area, packing->options, error), error);
            ok = slot->texture;
        }
    }
    return ok;
}

static bool draw_collections_together(tbki_packing *packing, tbk_sprite *sprites, tbk_error *error)
{
    tbki_page **pages = TBKI_ITEMS(tbki_page, packing->pages);
    size_t count = 0;
    for (size_t i = 0; i < TBKI_ITEM_COUNT(packing->pages); i++) {
        count += pages[i]->tile_width ? 0 : list_sprites(pages[i], sprites + count);
    }
    if (!add_atlas(packing, sprites, count, error)) {
        return false;
    }
    for (size_t i = 0; i < TBKI_ITEM_COUNT(packing->pages); i++) {
        sprites += pages[i]->tile_width ? 0 : settle_slots(packing, pages[i], sprites);
    }
    return true;
}

// The name of a page's files, without an extension.
static const char *name_page(tbki_packing *packing, const tbki_page *page)
{
    tbki_arena *arena = packing->arena;
    const char *part = "images";
    if (page->family->keeps_ids) {
        part = tbki_path_safe_name(arena, page->family->moved->name);
    } else if (page->tile_width) {
        part = tbki_arena_format(arena, "%dx%d", page->tile_width, page->tile_height);
    }
    const char *stem =
        part ? tbki_arena_format(arena, "%s-%s", packing->settings.name, part) : NULL;
    return tbki_namer_take(packing->namer, stem, "");
}

static bool build_page(tbki_packing *packing, tbki_page *page, tbk_sprite *sprites,
                       tbk_error *error)
{
    const char *name = name_page(packing, page);
    if (!name) {
        return tbki_fail_memory(error);
    }
    if (!page->tile_width) {
        return (packing->settings.mixed_sizes || draw_singly(packing, page, name, error)) &&
               tbki_page_describe(packing, page, name, NULL, error);
    }
    tbk_sheet sheet;
    return draw_grid(packing, page, name, sprites, &sheet, error) &&
           tbki_page_describe(packing, page, name, &sheet, error);
}

bool tbki_packing_build(tbki_packing *packing, tbk_error *error)
{
    tbk_sprite *sprites = tbki_arena_alloc(packing->arena, packing->slots.count, sizeof *sprites);
    if (!sprites) {
        return tbki_fail_memory(error);
    }
    bool ok = !packing->settings.mixed_sizes || draw_collections_together(packing, sprites, error);
    // A tile has the same gid in every map.
    uint64_t next_gid = 1;
    for (size_t i = 0; ok && i < TBKI_ITEM_COUNT(packing->pages); i++) {
        tbki_page *page = TBKI_ITEMS(tbki_page, packing->pages)[i];
        ok = tbki_keep_going(packing->options, error) && build_page(packing, page, sprites, error);
        page->first_gid = (uint32_t)next_gid;
        uint32_t recorded = ok ? tbk_tileset_id_limit(page->tileset) : 0;
        next_gid += TBKI_MAX(recorded, page->id_limit);
        if (ok && next_gid - 1 > ~TBK_GID_FLAGS) {
            ok = tbki_fail(error, TBK_ERROR_LIMIT, TBKI_NOWHERE,
                           "the kept tilesets' ids are too high for gids to tell them apart");
        }
    }
    return ok;
}
