#include "scene/scene.h"

#include <math.h>

tbk_point tbk_scene_layer_shift(const tbk_scene *scene, const tbk_scene_layer *layer,
                                const tbk_view *view)
{
    tbk_point shift = layer->offset;
    if (view->parallax) {
        shift.x += (1 - layer->parallax.x) * (view->camera.x - scene->map->parallax_origin_x);
        shift.y += (1 - layer->parallax.y) * (view->camera.y - scene->map->parallax_origin_y);
    }
    return shift;
}

static tbki_walk start_walk(const tbk_scene *scene, const tbk_scene_layer *layer,
                            const tbk_view *view, void *user, tbk_error *error)
{
    tbk_point shift = tbk_scene_layer_shift(scene, layer, view);
    return (tbki_walk){.scene = scene,
                       .layer = (const tbki_scene_layer *)layer,
                       .view = view,
                       .shift = shift,
                       .area = tbki_box_moved(view->area, -shift.x, -shift.y),
                       .quad = {.opacity = layer->opacity,
                                .tint = layer->tint,
                                .blend_mode = layer->layer->blend_mode,
                                .layer = layer},
                       .user = user,
                       .error = error};
}

bool tbki_walk_offer(const tbki_walk *walk)
{
    return !tbki_boxes_meet(tbki_quad_bounds(&walk->quad), walk->view->area) ||
           walk->visit(walk->user, &walk->quad);
}

// The copies of an image along one axis.
typedef struct copies {
    double first, count;
} copies;

static copies copies_along(bool repeats, double start, double length, double size)
{
    double first = floor(start / size);
    return repeats ? (copies){first, ceil((start + length) / size) - first} : (copies){0, 1};
}

static bool walk_image(tbki_walk *walk)
{
    const tbk_layer *layer = walk->layer->base.layer;
    const tbk_scene_image *image = walk->layer->image;
    if (!image) {
        return true;
    }
    int32_t width = image->width > 0 ? image->width : 1,
            height = image->height > 0 ? image->height : 1;
    copies across = copies_along(layer->repeat_x, walk->area.x, walk->area.width, width);
    copies down = copies_along(layer->repeat_y, walk->area.y, walk->area.height, height);
    if (!(across.count > 0 && down.count > 0)) {
        return true;
    }
    if (across.count * down.count > (double)walk->scene->most_repeats) {
        return tbki_fail(walk->error, TBK_ERROR_LIMIT, tbki_in_file(image->document->path),
                         "the image of layer \"%s\" would repeat more than %zu times", layer->name,
                         walk->scene->most_repeats);
    }
    walk->quad.image = image;
    walk->quad.source = (tbk_rect){0, 0, width, height};
    for (size_t y = 0; y < (size_t)down.count; y++) {
        for (size_t x = 0; x < (size_t)across.count; x++) {
            walk->quad.box =
                (tbk_box){walk->shift.x + (across.first + (double)x) * width,
                          walk->shift.y + (down.first + (double)y) * height, width, height};
            if (!tbki_walk_offer(walk)) {
                return false;
            }
        }
    }
    return true;
}

bool tbk_scene_walk_layer(const tbk_scene *scene, const tbk_scene_layer *layer,
                          const tbk_view *view, tbk_quad_fn *visit, void *user, tbk_error *error)
{
    tbki_walk walk = start_walk(scene, layer, view, user, error);
    walk.visit = visit;
    switch (layer->layer->kind) {
    case TBK_LAYER_TILES:
        return tbki_walk_cells(&walk);
    case TBK_LAYER_OBJECTS:
        return tbki_walk_objects(&walk);
    case TBK_LAYER_IMAGE:
        return walk_image(&walk);
    default:
        return true;
    }
}

static bool is_shown(const tbk_scene_layer *layer, const tbk_view *view)
{
    return view->shown ? view->shown[layer->index] : layer->visible;
}

bool tbk_scene_walk(const tbk_scene *scene, const tbk_view *view, tbk_quad_fn *visit, void *user,
                    tbk_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < scene->layer_count; i++) {
        const tbk_scene_layer *layer = &scene->layers[i].base;
        ok = !is_shown(layer, view) || tbk_scene_walk_layer(scene, layer, view, visit, user, error);
    }
    return ok;
}

bool tbk_scene_walk_outlines(const tbk_scene *scene, const tbk_view *view, tbk_outline_fn *visit,
                             void *user, tbk_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < scene->layer_count; i++) {
        const tbk_scene_layer *layer = &scene->layers[i].base;
        if (layer->layer->kind == TBK_LAYER_OBJECTS && is_shown(layer, view)) {
            tbki_walk walk = start_walk(scene, layer, view, user, error);
            walk.visit_outline = visit;
            ok = tbki_walk_objects(&walk);
        }
    }
    return ok;
}
