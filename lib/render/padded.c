#include "base/table.h"
#include "image/colors.h"
#include "scene/scene.h"

#include <tilebake/atlas.h>
#include <tilebake/padded.h>
#include <tilebake/render.h>

enum { BORDER = 1, LARGEST_SPRITE = 512, ATLAS_SIDE = 4096 };

typedef struct sprite_key {
    const tbk_scene_image *image;
    tbk_rect source;
} sprite_key;

// Tilesets that cut one picture alike share its padded copy.
typedef struct sheet_key {
    const tbk_scene_image *image;
    int32_t tile_width, tile_height, margin, spacing;
} sheet_key;

typedef struct padded_scene {
    tbk_padded_scene base;
    tbki_arena arena;
    tbk_scene *scene;
    const tbk_options *options; // while it is being built
    tbki_buffer pages;          // of `tbk_image *`; the atlas owns the last ones
    tbk_atlas *atlas;
    size_t first_atlas_page;
    double sheet_pixels; // tilesets may cut one picture in any number of ways
    tbki_table sheets;   // from a `sheet_key` to its page
    tbki_table sprites;  // from a `sprite_key` to its index in `sprite_list`
    tbki_buffer sprite_list;
} padded_scene;

static bool add_page(padded_scene *self, tbk_image *page, tbk_error *error)
{
    if (!tbki_buffer_append(&self->pages, &page, sizeof page)) {
        tbk_image_free(page);
        return tbki_fail_memory(error);
    }
    self->first_atlas_page++;
    return true;
}

static bool load_images(void *user, tbk_scene_image *images, size_t count, tbk_error *error)
{
    padded_scene *self = user;
    if (!tbk_scene_images_allowed(images, count, self->options, error)) {
        return false;
    }
    const tbk_error **failures = tbki_arena_alloc(&self->arena, count, sizeof *failures);
    self->base.failures = failures;
    for (size_t i = 0; failures && i < count; i++) {
        tbk_error failure;
        tbk_image *image = tbk_scene_image_load(&images[i], self->options, &failure);
        if (image) {
            images[i].width = image->width;
            images[i].height = image->height;
            images[i].texture = image;
        } else if (failure.kind == TBK_ERROR_MEMORY || failure.kind == TBK_ERROR_CANCELLED) {
            return tbki_fail_with(error, &failure);
        } else {
            failures[i] = tbki_arena_copy(&self->arena, &failure, 1, sizeof failure);
        }
        if (!add_page(self, image, error)) {
            return false;
        }
    }
    return !self->arena.failed || tbki_fail_memory(error);
}

static sheet_key key_of_sheet(const tbk_scene_image *image, const tbk_tileset *tileset)
{
    return (sheet_key){image, tileset->tile_width, tileset->tile_height, tileset->margin,
                       tileset->spacing};
}

static bool pad_sheet(padded_scene *self, const tbk_scene_image *image, const tbk_tileset *tileset,
                      tbk_error *error)
{
    sheet_key key = key_of_sheet(image, tileset);
    tbk_sheet sheet = {tileset->tile_width, tileset->tile_height, tileset->margin,
                       tileset->spacing};
    if (!image->texture || tbki_table_find(&self->sheets, &key, sizeof key) ||
        !tbk_sheet_measure(&sheet, image->texture, NULL)) {
        return true;
    }
    tbki_entry *entry = tbki_table_put(&self->sheets, &key, sizeof key);
    if (!entry) {
        return tbki_fail_memory(error);
    }
    entry->number = self->first_atlas_page;
    tbk_image *page = tbk_sheet_extrude(&sheet, image->texture, BORDER, 0, self->options, error);
    return page && add_page(self, page, error) &&
           tbki_count_pixels(&self->sheet_pixels, tbki_image_area(page), tileset->document->path,
                             self->options, error);
}

static bool add_sprite(padded_scene *self, tbk_scene_tile tile)
{
    const tbk_image *image = tile.image ? tile.image->texture : NULL;
    tbk_rect area = tile.source;
    if (!image || area.x < 0 || area.y < 0 || area.width > image->width - area.x ||
        area.height > image->height - area.y) {
        return true;
    }
    // Clamping its edges serves a whole picture as well, and a large one gains nothing by a batch.
    bool whole = area.width == image->width && area.height == image->height;
    int32_t side = TBKI_MAX(area.width, area.height);
    if (side > (whole ? LARGEST_SPRITE : ATLAS_SIDE - 2 * BORDER)) {
        return true;
    }
    sprite_key key = {tile.image, area};
    if (tbki_table_find(&self->sprites, &key, sizeof key)) {
        return true;
    }
    tbki_entry *entry = tbki_table_put(&self->sprites, &key, sizeof key);
    if (entry) {
        entry->number = self->sprite_list.size / sizeof(tbk_sprite);
    }
    tbk_sprite sprite = {.image = image, .area = area};
    return entry && tbki_buffer_append(&self->sprite_list, &sprite, sizeof sprite);
}

static bool add_tileset(padded_scene *self, const tbki_scene_tileset *set, tbk_error *error)
{
    if (set->sheet) {
        return pad_sheet(self, set->sheet, set->ref->tileset, error);
    }
    for (size_t i = 0; !set->earlier && i < set->record_count; i++) {
        tbk_scene_tile tile;
        tbki_scene_tile_of(set, set->records[i].id, &tile);
        if (!add_sprite(self, tile)) {
            return tbki_fail_memory(error);
        }
    }
    return true;
}

static bool build(padded_scene *self, const tbk_map *map, tbk_error *error)
{
    self->scene = tbk_scene_create(map, load_images, self, self->options, error);
    bool ok = self->scene != NULL;
    for (size_t i = 0; ok && i < self->scene->tileset_count; i++) {
        ok = add_tileset(self, &self->scene->tilesets[i], error);
    }
    if (ok && self->sprite_list.size > 0) {
        tbk_atlas_options layout = {.border = BORDER, .max_size = ATLAS_SIDE};
        self->atlas = tbk_atlas_create((tbk_sprite *)self->sprite_list.data,
                                       self->sprite_list.size / sizeof(tbk_sprite), &layout,
                                       self->options, error);
        ok = self->atlas && (tbki_buffer_append(&self->pages, self->atlas->pages,
                                                self->atlas->page_count * sizeof(tbk_image *)) ||
                             tbki_fail_memory(error));
    }
    self->base.scene = self->scene;
    self->base.pages = (const tbk_image *const *)self->pages.data;
    self->base.page_count = self->pages.size / sizeof(tbk_image *);
    return ok;
}

tbk_padded_scene *tbk_padded_scene_create(const tbk_map *map, const tbk_options *options,
                                          tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    padded_scene *self = tbki_arena_alloc(&arena, 1, sizeof *self);
    if (!self) {
        tbki_fail_memory(error);
        return NULL;
    }
    *self = (padded_scene){.arena = arena,
                           .options = options,
                           .pages = tbki_buffer_start(options),
                           .sheets = {.arena = &self->arena},
                           .sprites = {.arena = &self->arena},
                           .sprite_list = tbki_buffer_start(options)};
    if (!build(self, map, error)) {
        tbk_padded_scene_free(&self->base);
        return NULL;
    }
    return &self->base;
}

void tbk_padded_scene_free(tbk_padded_scene *padded)
{
    padded_scene *self = (padded_scene *)padded;
    if (!self) {
        return;
    }
    for (size_t i = 0; i < self->first_atlas_page; i++) {
        tbk_image_free(((tbk_image **)self->pages.data)[i]);
    }
    tbk_atlas_free(self->atlas);
    tbk_scene_free(self->scene);
    tbki_buffer_free(&self->pages);
    tbki_buffer_free(&self->sprite_list);
    tbki_arena arena = self->arena;
    tbki_arena_free(&arena);
}

// Each tile before this one on the sheet has gained two borders, and this one's own comes first.
static int32_t padded_position(int32_t position, int32_t tile_size, const tbk_tileset *tileset)
{
    int64_t before = (position - tileset->margin) / ((int64_t)tile_size + tileset->spacing);
    return position + (int32_t)(2 * before + 1) * BORDER;
}

tbk_page_area tbk_padded_scene_find(const tbk_padded_scene *padded, const tbk_quad *quad)
{
    const padded_scene *self = (const padded_scene *)padded;
    const tbk_tileset *tileset = quad->tile.ref ? quad->tile.ref->tileset : NULL;
    tbk_rect source = quad->source;
    const tbki_entry *entry = NULL;
    if (tileset && tbk_image_ref_is_set(&tileset->image)) {
        sheet_key sheet = key_of_sheet(quad->image, tileset);
        entry = tbki_table_find(&self->sheets, &sheet, sizeof sheet);
    }
    if (entry) {
        source.x = padded_position(source.x, source.width, tileset);
        source.y = padded_position(source.y, source.height, tileset);
        return (tbk_page_area){entry->number, source};
    }
    sprite_key key = {quad->image, source};
    entry = tbki_table_find(&self->sprites, &key, sizeof key);
    if (entry) {
        const tbk_sprite *sprite = (const tbk_sprite *)self->sprite_list.data + entry->number;
        return (tbk_page_area){self->first_atlas_page + sprite->page, sprite->frame};
    }
    return (tbk_page_area){quad->image->index, source};
}
