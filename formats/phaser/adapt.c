// Bends a map's layers, objects and grid to the way that Phaser 3.90 reads them.
#include <tilebake/phaser.h>

#include "base/assets.h"
#include "base/options.h"
#include "phaser/adapter.h"
#include "scene/box.h"

#include <math.h>
#include <stdlib.h>
#include <tilebake/render.h>

static tbki_place place_of(const tbki_adapter *job, const tbk_node *node)
{
    return tbki_place_of(job->map->document, node);
}

// ---- What cannot be done

static bool check_layer(void *user, tbk_layer *layer)
{
    tbki_adapter *job = user;
    if (layer->blend_mode != TBK_BLEND_NORMAL) {
        return tbki_fail(job->error, TBK_ERROR_UNSUPPORTED, place_of(job, &layer->node),
                         "layer \"%s\" has a blend mode, which Phaser does not read from a map; "
                         "make it normal, and call setBlendMode in the game",
                         layer->name);
    }
    return true;
}

static bool check_map(tbki_adapter *job)
{
    if (job->map->orientation == TBK_OBLIQUE) {
        return tbki_fail(job->error, TBK_ERROR_UNSUPPORTED, place_of(job, &job->map->node),
                         "Phaser cannot draw an oblique map");
    }
    return tbk_map_each_layer(job->map, check_layer, job);
}

// The real sizes cut the sheets. A browser reads more formats than we do, so where a picture cannot
// be loaded its recorded size has to serve.
static bool measure_images(void *user, tbk_scene_image *images, size_t count, tbk_error *error)
{
    const tbki_adapter *job = user;
    if (!tbk_scene_images_allowed(images, count, &job->options, error)) {
        return false;
    }
    for (tbk_scene_image *image = images; image < images + count; image++) {
        tbk_error cause;
        const tbk_image *loaded =
            tbk_image_from_ref(image->ref, image->document, &job->options, &cause);
        if (loaded) {
            image->width = loaded->width;
            image->height = loaded->height;
        } else if (cause.kind == TBK_ERROR_MEMORY || cause.kind == TBK_ERROR_CANCELLED) {
            return tbki_fail_with(error, &cause);
        } else {
            tbki_warn_with(&job->options, &cause);
        }
    }
    return true;
}

// ---- Objects

// Leaves a value alone that only rounding errors would change.
static void settle(double *value, double wanted)
{
    if (fabs(*value - wanted) > 1e-5 && isfinite(wanted * 1e5)) {
        *value = round(wanted * 1e5) / 1e5;
    }
}

// What createFromObjects takes to this pixel of an isometric map.
static tbk_point isometric_position(const tbk_map *map, tbk_point pixel, tbk_point layer_offset)
{
    tbk_box origin = tbki_phaser_cell_box(map);
    double across = pixel.x + layer_offset.x - origin.x;
    double down = (pixel.y + layer_offset.y - origin.y) * map->tile_width / map->tile_height;
    return (tbk_point){(down + across) / 2 - layer_offset.x, (down - across) / 2 - layer_offset.y};
}

// Phaser heeds only an object's two mirroring flags.
static void trade_turn_for_rotation(const tbk_map *map, tbk_object *object)
{
    uint32_t gid = object->gid;
    object->gid &= ~(TBK_FLIP_DIAGONAL | TBK_ROTATE_HEX_120);
    if (map->orientation == TBK_HEXAGONAL) {
        object->rotation +=
            (gid & TBK_FLIP_DIAGONAL ? 60 : 0) + (gid & TBK_ROTATE_HEX_120 ? 120 : 0);
    } else if (gid & TBK_FLIP_DIAGONAL) {
        object->rotation += 90;
        object->gid = (gid & ~TBK_GID_FLAGS) | (gid & TBK_FLIP_VERTICAL ? TBK_FLIP_HORIZONTAL : 0) |
                      (gid & TBK_FLIP_HORIZONTAL ? 0 : TBK_FLIP_VERTICAL);
    }
}

// Phaser stands every tile object on its bottom left corner, and knows no tile offset, no size of
// 0 and no opacity.
static bool place_tile_object(tbki_adapter *job, const tbk_scene_layer *layer, tbk_object *object)
{
    tbk_outline outline = tbk_object_outline(job->scene, object, (tbk_point){0, 0});
    tbk_point corner = tbk_transform_point(
        &outline.transform, (tbk_point){outline.box.x, outline.box.y + outline.box.height});
    if (job->map->orientation == TBK_ISOMETRIC) {
        corner = isometric_position(job->map, corner, layer->offset);
    }
    trade_turn_for_rotation(job->map, object);
    object->gid ^= (object->width < 0 ? TBK_FLIP_HORIZONTAL : 0) |
                   (object->height < 0 ? TBK_FLIP_VERTICAL : 0);
    settle(&object->x, corner.x);
    settle(&object->y, corner.y);
    settle(&object->width, outline.box.width);
    settle(&object->height, outline.box.height);
    // createFromObjects assigns such a property to the sprite.
    return object->opacity == 1 || tbk_property_find(&object->properties, "alpha") ||
           tbk_property_put_float(job->map->document, &object->properties, "alpha",
                                  object->opacity) ||
           tbki_fail_memory(job->error);
}

typedef struct ranked_object {
    tbk_object *object;
    size_t place;
} ranked_object;

static int compare_heights(const void *first, const void *second)
{
    const ranked_object *a = first;
    const ranked_object *b = second;
    if (a->object->y != b->object->y) {
        return a->object->y < b->object->y ? -1 : 1;
    }
    return a->place < b->place ? -1 : 1;
}

// Phaser draws in the file's order. Only tile objects are drawn, so the others keep their places.
static bool adapt_objects(tbki_adapter *job, const tbk_scene_layer *in_scene, tbk_layer *layer)
{
    ranked_object *tiles = tbki_arena_alloc(&job->scratch, layer->objects.count, sizeof *tiles);
    if (!tiles) {
        return tbki_fail_memory(job->error);
    }
    size_t count = 0;
    for (size_t i = 0; i < layer->objects.count; i++) {
        if (layer->objects.items[i]->gid & ~TBK_GID_FLAGS) {
            tiles[count++] = (ranked_object){layer->objects.items[i], i};
        }
    }
    if (layer->draw_order == TBK_DRAW_TOP_DOWN) {
        qsort(tiles, count, sizeof *tiles, compare_heights);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < layer->objects.count; i++) {
        if (layer->objects.items[i]->gid & ~TBK_GID_FLAGS) {
            layer->objects.items[i] = (tiles++)->object;
            ok = place_tile_object(job, in_scene, layer->objects.items[i]);
        }
    }
    return ok;
}

// ---- Layers and the grid

static bool is_staggered(const tbk_map *map)
{
    return map->orientation == TBK_STAGGERED || map->orientation == TBK_HEXAGONAL;
}

// Phaser takes a layer's x and y for pixels, and shifts an even map's odd rows back, where Tiled
// shifts its even rows forward.
static void shift_cells(const tbk_map *map, tbk_layer *layer)
{
    tbk_point moved = tbk_cell_to_pixel(map, (tbk_cell){layer->x, layer->y});
    tbk_point origin = tbk_cell_to_pixel(map, (tbk_cell){0, 0});
    layer->offset_x += moved.x - origin.x;
    layer->offset_y += moved.y - origin.y;
    layer->x = layer->y = 0;
    if (is_staggered(map) && map->stagger_index == TBK_STAGGER_EVEN) {
        layer->offset_x += map->stagger_axis == TBK_STAGGER_Y ? map->tile_width >> 1 : 0;
        layer->offset_y += map->stagger_axis == TBK_STAGGER_X ? map->tile_height >> 1 : 0;
    }
}

// Phaser places an infinite layer's first cell as if the map were orthogonal, and staggers from it.
// It makes one array of the bounds, which must hold every chunk.
static bool anchor_chunks(tbki_adapter *job, tbk_layer *layer)
{
    const tbk_map *map = job->map;
    tbk_rect bounds = tbk_layer_bounds(layer);
    tbk_cell first = {bounds.x & ~1, bounds.y & ~1};
    layer->stated_bounds =
        (tbk_rect){first.x, first.y, bounds.width + (bounds.x & 1), bounds.height + (bounds.y & 1)};
    layer->node.present |= TBKI_BIT(LAYER, tbk_layer, stated_bounds.width);
    tbk_point place = tbk_cell_to_pixel(map, first);
    tbk_point origin = tbk_cell_to_pixel(map, (tbk_cell){0, 0});
    layer->offset_x += place.x - origin.x - (double)first.x * map->tile_width;
    layer->offset_y += place.y - origin.y - (double)first.y * map->tile_height;
    return tbki_check_cells(map->document, &layer->node,
                            tbki_cell_count(bounds.width, bounds.height), job->error);
}

// Phaser has one kind of staggered grid and four hexagonal ones, and rounds none of their steps.
static void adapt_grid(tbk_map *map)
{
    if (map->orientation != TBK_ORTHOGONAL) {
        map->render_order = TBK_RIGHT_DOWN; // Tiled ignores it there
    }
    if (!is_staggered(map)) {
        return;
    }
    tbk_point origin = tbk_cell_to_pixel(map, (tbk_cell){0, 0});
    tbk_point further = tbk_cell_to_pixel(map, (tbk_cell){2, 2});
    int32_t two_across = tbki_round(further.x - origin.x);
    int32_t two_down = tbki_round(further.y - origin.y);
    if (map->stagger_axis == TBK_STAGGER_Y) {
        map->tile_width = two_across / 2;
        map->hex_side_length = two_down - map->tile_height;
    } else {
        map->tile_height = two_down / 2;
        map->hex_side_length = two_across - map->tile_width;
    }
    if (map->hex_side_length != 0 || map->stagger_axis != TBK_STAGGER_Y ||
        map->stagger_index != TBK_STAGGER_ODD) {
        map->orientation = TBK_HEXAGONAL;
    }
}

// Phaser finds tilesets and each kind of layer by name, and sees only the first of one name.
static bool make_distinct(tbki_adapter *job, tbki_table *taken, const char **name)
{
    tbki_entry *plain = tbki_table_put_text(taken, *name);
    tbki_entry *entry = plain;
    while (entry && entry->number > 0) {
        entry = tbki_table_put_text(
            taken, tbki_arena_format(&job->scratch, "%s-%zu", plain->key, ++plain->number));
    }
    const char *distinct = entry ? tbk_document_text(job->map->document, entry->key) : NULL;
    if (!distinct) {
        return tbki_fail_memory(job->error);
    }
    entry->number = 1;
    *name = distinct;
    return true;
}

static bool name_layers(tbki_adapter *job, const tbk_layers *layers)
{
    tbki_table empty = {.arena = &job->scratch};
    tbki_table taken[] = {empty, empty, empty, empty};
    bool ok = true;
    for (size_t i = 0; ok && i < layers->count; i++) {
        tbk_layer *layer = layers->items[i];
        layer->tint = (tbk_color){0}; // it is in the pictures now
        ok = make_distinct(job, &taken[layer->kind], &layer->name) &&
             name_layers(job, &layer->layers);
    }
    return ok;
}

// ---- Tilesets

static int compare_first_gids(const void *first, const void *second)
{
    uint32_t a = (*(tbk_tileset_ref *const *)first)->first_gid;
    uint32_t b = (*(tbk_tileset_ref *const *)second)->first_gid;
    return TBKI_COMPARE(a, b);
}

static bool install_tilesets(tbki_adapter *job)
{
    tbk_map *map = job->map;
    map->tilesets.items = job->tilesets.items;
    map->tilesets.count = job->tilesets.count;
    if (map->tilesets.count > 0) {
        qsort(map->tilesets.items, map->tilesets.count, sizeof(tbk_tileset_ref *),
              compare_first_gids);
    }
    double cell_height = tbki_phaser_cell_box(map).height;
    tbki_table taken = {.arena = &job->scratch};
    bool ok = true;
    for (size_t i = 0; ok && i < map->tilesets.count; i++) {
        map->tilesets.items[i]->implied = false;
        tbk_tileset *sheet = &map->tilesets.items[i]->embedded;
        // A sheet may have outgrown its gids. The next tileset has them, in Phaser as in Tiled.
        uint32_t end =
            i + 1 < map->tilesets.count ? map->tilesets.items[i + 1]->first_gid : INT32_MAX;
        int32_t room = (int32_t)(end - map->tilesets.items[i]->first_gid);
        sheet->tile_count = TBKI_MIN(sheet->tile_count, room);
        // Phaser hangs a tile from its cell's top edge, and subtracts the offset.
        sheet->offset_x = tbki_round(-(double)sheet->offset_x);
        sheet->offset_y = tbki_round(sheet->tile_height - cell_height - sheet->offset_y);
        ok = make_distinct(job, &taken, &sheet->name);
    }
    return ok;
}

// Old spellings, and the `class` of Tiled 1.9, give way to the one form that Phaser reads.
static bool respell(void *user, tbk_node *element)
{
    (void)user;
    element->spelling = NULL;
    if (element->kind != TBK_ELEMENT_PROPERTY) {
        element->present = 0;
    }
    return true;
}

static bool record_size(const tbki_adapter *job, tbk_image_ref *ref)
{
    tbk_error cause;
    const tbk_image *image = tbk_image_from_ref(ref, job->map->document, &job->options, &cause);
    if (image) {
        ref->width = image->width;
        ref->height = image->height;
    }
    return image || cause.kind != TBK_ERROR_MEMORY || tbki_fail_memory(job->error);
}

static bool adapt_scene(tbki_adapter *job)
{
    tbk_map *map = job->map;
    tbki_inside(map->document)->style = (tbki_style){0};
    for (int kind = TBK_ELEMENT_MAP; kind <= TBK_ELEMENT_PROPERTY; kind++) {
        tbk_each_element(&map->node, (tbk_element_kind)kind, respell, NULL);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < tbk_scene_layer_count(job->scene); i++) {
        const tbk_scene_layer *in_scene = tbk_scene_layer_at(job->scene, i);
        tbk_layer *layer = (tbk_layer *)in_scene->layer;
        // For an object layer, Phaser would count an inner group's opacity twice.
        layer->opacity = layer->kind == TBK_LAYER_GROUP ? 1 : tbki_clamp(in_scene->opacity, 0, 1);
        if (layer->kind == TBK_LAYER_TILES) {
            shift_cells(map, layer);
            ok = !map->infinite || anchor_chunks(job, layer);
        } else if (layer->kind == TBK_LAYER_OBJECTS) {
            ok = adapt_objects(job, in_scene, layer);
        } else if (tbk_image_ref_is_set(&layer->image)) {
            ok = record_size(job, &layer->image);
        }
    }
    if (!ok || !tbki_phaser_make_sheets(job) || !tbki_phaser_redraw(job) ||
        !install_tilesets(job) || !name_layers(job, &map->layers)) {
        return false;
    }
    adapt_grid(map);
    tbk_map_set_encoding(map, TBK_ENCODING_CSV);
    map->version = "1.10";
    return true;
}

bool tbk_map_adapt_to_phaser(tbk_map *map, const tbk_options *options, tbk_error *error)
{
    tbki_adapter job = {map, tbki_options(options), error, tbki_arena_start(options)};
    tbk_assets *own = NULL;
    // In this order, since the collision shapes of a tileset can be instances too.
    bool ok = tbki_assets_ensure(&job.options, &own, error) && tbk_map_embed_tilesets(map, error) &&
              tbk_map_detach_templates(map, error) && check_map(&job);
    job.scene = ok ? tbk_scene_create(map, measure_images, &job, &job.options, error) : NULL;
    ok = job.scene && adapt_scene(&job);
    tbk_scene_free(job.scene);
    tbki_arena_free(&job.scratch);
    tbk_assets_free(own);
    return ok;
}
