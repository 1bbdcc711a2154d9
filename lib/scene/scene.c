#include "scene/scene.h"

#include "base/options.h"
#include "base/path.h"

#include <math.h>

static bool count_layer(void *user, tbk_layer *layer)
{
    (void)layer;
    ++*(size_t *)user;
    return true;
}

// Leaves room for every reference to have an image of its own.
static bool reserve(tbk_scene *scene)
{
    size_t layers = 0;
    tbk_map_each_layer(scene->map, count_layer, &layers);
    size_t images = layers;
    for (size_t i = 0; i < scene->tileset_count; i++) {
        const tbk_tileset *tileset = scene->tilesets[i].ref->tileset;
        images += tileset && !scene->tilesets[i].earlier ? tileset->tiles.count + 1 : 0;
    }
    scene->layers = tbki_arena_alloc(&scene->arena, layers, sizeof *scene->layers);
    scene->images = tbki_arena_alloc(&scene->arena, images, sizeof *scene->images);
    return scene->layers && scene->images;
}

bool tbki_scene_add_image(tbk_scene *scene, const tbk_image_ref *ref, const tbk_tileset *tileset,
                          const tbk_scene_image **image)
{
    if (!tbk_image_ref_is_set(ref)) {
        return true;
    }
    const tbk_document *document = tileset ? tileset->document : scene->map->document;
    tbk_scene_image added = {.index = scene->image_count,
                             .ref = ref,
                             .document = document,
                             .tileset = tileset,
                             .width = ref->width,
                             .height = ref->height};
    if (!tileset || ref == &tileset->image) {
        added.key = ref->transparent;
    }
    if (ref->source[0]) {
        added.path = tbki_path_resolve(&scene->arena, document->path, ref->source);
        tbk_color key = added.key;
        const char *name = tbki_arena_format(&scene->arena, "%d %d %d %d %s", key.set, key.r, key.g,
                                             key.b, added.path ? added.path : "");
        tbki_entry *entry = tbki_table_put_text(&scene->image_names, name);
        if (!added.path || !entry) {
            return false;
        }
        if (entry->pointer) {
            *image = entry->pointer;
            return true;
        }
        entry->pointer = &scene->images[added.index];
    }
    scene->images[scene->image_count++] = added;
    *image = &scene->images[added.index];
    return true;
}

static uint8_t multiply(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static void inherit(tbk_scene_layer *self, const tbk_layer *layer)
{
    static const tbk_scene_layer root = {
        .visible = true, .opacity = 1, .tint = {255, 255, 255, 255}, .parallax = {1, 1}};
    const tbk_scene_layer *parent = self->parent ? self->parent : &root;
    tbk_color a = parent->tint, b = layer->tint;
    self->visible = parent->visible && layer->visible;
    self->opacity = parent->opacity * layer->opacity;
    self->tint = b.set ? (tbk_color){multiply(a.r, b.r), multiply(a.g, b.g), multiply(a.b, b.b),
                                     multiply(a.a, b.a), true}
                       : a;
    self->offset =
        (tbk_point){parent->offset.x + layer->offset_x, parent->offset.y + layer->offset_y};
    self->parallax =
        (tbk_point){parent->parallax.x * layer->parallax_x, parent->parallax.y * layer->parallax_y};
}

static bool add_layers(tbk_scene *scene, const tbk_layers *layers, const tbk_scene_layer *parent)
{
    for (size_t i = 0; i < layers->count; i++) {
        const tbk_layer *layer = layers->items[i];
        tbki_scene_layer *self = &scene->layers[scene->layer_count];
        self->base =
            (tbk_scene_layer){.index = scene->layer_count++, .layer = layer, .parent = parent};
        inherit(&self->base, layer);
        if (!tbki_scene_add_image(scene, &layer->image, NULL, &self->image) ||
            !add_layers(scene, &layer->layers, &self->base)) {
            return false;
        }
    }
    return true;
}

static bool index_layers(tbk_scene *scene)
{
    bool ok = true;
    for (size_t i = 0; ok && i < scene->layer_count; i++) {
        tbki_scene_layer *layer = &scene->layers[i];
        if (layer->base.layer->kind == TBK_LAYER_TILES) {
            ok = tbki_scene_index_cells(scene, layer);
        } else if (layer->base.layer->kind == TBK_LAYER_OBJECTS) {
            ok = tbki_scene_index_objects(scene, layer);
        }
    }
    return ok;
}

static tbki_cell_rect cell_bounds(const tbk_scene *scene)
{
    if (!scene->map->infinite) {
        return (tbki_cell_rect){0, 0, scene->map->width, scene->map->height};
    }
    tbki_cell_rect all = {0};
    for (size_t i = 0; i < scene->layer_count; i++) {
        all = tbki_cell_rect_union(all, scene->layers[i].filled);
    }
    return all.width > 0 ? all : (tbki_cell_rect){0, 0, 1, 1};
}

static tbk_box whole_pixels(tbk_point corner, double width, double height)
{
    double x = floor(corner.x), y = floor(corner.y);
    return (tbk_box){x, y, ceil(corner.x + width) - x, ceil(corner.y + height) - y};
}

// As in Tiled, hidden layers count, and objects and the parts of tiles that stick out do not.
static tbk_box picture_bounds(const tbk_scene *scene)
{
    tbk_box bounds = tbki_grid_pixels(&scene->grid, scene->cells), margins = {0};
    for (size_t i = 0; i < scene->layer_count; i++) {
        const tbk_layer *layer = scene->layers[i].base.layer;
        const tbk_scene_image *image = scene->layers[i].image;
        tbk_point offset = scene->layers[i].base.offset;
        if (layer->kind == TBK_LAYER_TILES) {
            margins = tbki_box_union(margins, whole_pixels(offset, 0, 0));
        } else if (layer->kind == TBK_LAYER_IMAGE) {
            tbk_box both = tbki_box_union(
                bounds, whole_pixels(offset, image ? image->width : 0, image ? image->height : 0));
            const tbk_box *across = layer->repeat_x ? &bounds : &both,
                          *down = layer->repeat_y ? &bounds : &both;
            bounds = (tbk_box){across->x, down->y, across->width, down->height};
        }
    }
    return (tbk_box){bounds.x + margins.x, bounds.y + margins.y, bounds.width + margins.width,
                     bounds.height + margins.height};
}

static bool build(tbk_scene *scene, tbk_load_images_fn *load, void *user, tbk_error *error)
{
    if (!tbki_scene_list_tilesets(scene) || !reserve(scene) || !tbki_scene_add_tilesets(scene) ||
        !add_layers(scene, &scene->map->layers, NULL)) {
        return tbki_fail_memory(error);
    }
    if (load && !load(user, scene->images, scene->image_count, error)) {
        return false;
    }
    tbki_scene_cut_tilesets(scene);
    if (!index_layers(scene)) {
        return tbki_fail_memory(error);
    }
    scene->cells = cell_bounds(scene);
    scene->bounds = picture_bounds(scene);
    return true;
}

tbk_scene *tbk_scene_create(const tbk_map *map, tbk_load_images_fn *load, void *user,
                            const tbk_options *options, tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    tbk_scene *scene = tbki_arena_alloc(&arena, 1, sizeof *scene);
    if (!scene) {
        tbki_fail_memory(error);
        return NULL;
    }
    *scene = (tbk_scene){.arena = arena,
                         .map = map,
                         .grid = tbki_grid_of(map),
                         .object_space = tbki_object_space(map),
                         .most_repeats = tbki_options(options).limits.cells,
                         .image_names = {.arena = &scene->arena},
                         .animated = tbki_buffer_start(options)};
    if (!build(scene, load, user, error)) {
        tbk_scene_free(scene);
        return NULL;
    }
    return scene;
}

void tbk_scene_free(tbk_scene *scene)
{
    if (scene) {
        tbki_buffer_free(&scene->animated);
        tbki_arena arena = scene->arena;
        tbki_arena_free(&arena);
    }
}

const tbk_map *tbk_scene_map(const tbk_scene *scene)
{
    return scene->map;
}

tbk_box tbk_scene_bounds(const tbk_scene *scene)
{
    return scene->bounds;
}

size_t tbk_scene_image_count(const tbk_scene *scene)
{
    return scene->image_count;
}

size_t tbk_scene_layer_count(const tbk_scene *scene)
{
    return scene->layer_count;
}

const tbk_scene_image *tbk_scene_image_at(const tbk_scene *scene, size_t index)
{
    return index < scene->image_count ? &scene->images[index] : NULL;
}

const tbk_scene_layer *tbk_scene_layer_at(const tbk_scene *scene, size_t index)
{
    return index < scene->layer_count ? &scene->layers[index].base : NULL;
}
