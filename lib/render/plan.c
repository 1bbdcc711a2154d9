// From the options of a picture to its size and layers.
#include "render/picture.h"

#include "base/text.h"
#include "image/colors.h"
#include "scene/scene.h"

#include <math.h>

// Pictures that are written in bands may be this many times larger than one in memory.
enum { STREAMED_FACTOR = 64 };

tbk_box tbk_renderer_bounds(const tbk_renderer *renderer)
{
    return renderer->sheet.count ? tbki_contact_sheet_bounds(&renderer->sheet)
                                 : tbk_scene_bounds(renderer->scene);
}

const tbk_scene *tbk_renderer_scene(const tbk_renderer *renderer)
{
    return renderer->scene;
}

static tbki_place map_place(const tbki_picture *picture)
{
    return tbki_in_file(tbk_scene_map(picture->renderer->scene)->document->path);
}

static bool choose_size(tbki_picture *picture, tbk_error *error)
{
    tbk_render_options *render = &picture->render;
    if (render->region.width == 0 && render->region.height == 0) {
        render->region = tbk_renderer_bounds(picture->renderer);
    }
    render->scale = render->scale == 0 ? 1 : render->scale;
    if (!(render->region.width > 0 && render->region.height > 0 && render->scale > 0)) {
        return tbki_fail(error, TBK_ERROR_INVALID, map_place(picture),
                         "the picture would have no pixels");
    }
    double width = tbki_max(1, floor(render->region.width * render->scale));
    double height = tbki_max(1, floor(render->region.height * render->scale));
    if (width > TBKI_LONGEST_SIDE || height > TBKI_LONGEST_SIDE ||
        width * height > (double)picture->renderer->options.limits.pixels * STREAMED_FACTOR) {
        return tbki_fail(error, TBK_ERROR_LIMIT, map_place(picture),
                         "a picture of %.0fx%.0f is too large: choose a region or a smaller scale",
                         width, height);
    }
    picture->width = (int32_t)width;
    picture->height = (int32_t)height;
    if (render->filter == TBK_FILTER_AUTO) {
        bool whole = render->scale >= 2 && render->scale == floor(render->scale);
        render->filter = whole ? TBK_FILTER_NEAREST : TBK_FILTER_LINEAR;
    }
    return true;
}

// Marks the layers of that name or, if there are none, those that differ from it by letter case.
static bool mark_named(tbki_picture *picture, const char *name, tbk_error *error)
{
    bool found = false;
    for (int pass = 0; pass < 2 && !found; pass++) {
        const tbk_scene_layer *layer;
        for (size_t i = 0; (layer = tbk_scene_layer_at(picture->renderer->scene, i)); i++) {
            if (pass ? tbki_equal_nocase(layer->layer->name, name)
                     : strcmp(layer->layer->name, name) == 0) {
                found = picture->shown[i] = true;
            }
        }
    }
    return found || tbki_fail(error, TBK_ERROR_ARGUMENT, map_place(picture),
                              "there is no layer named \"%s\"", name);
}

// An instance may show a tile that only its template knows of.
static bool require_templates(const tbk_layer *layer, tbk_error *error)
{
    for (size_t i = 0; i < layer->objects.count; i++) {
        if (layer->objects.items[i]->template_error) {
            return tbki_fail_with(error, layer->objects.items[i]->template_error);
        }
    }
    return true;
}

static bool choose_layers(tbki_picture *picture, tbk_error *error)
{
    const tbk_render_options *render = &picture->render;
    for (size_t i = 0; i < render->layer_count; i++) {
        if (!mark_named(picture, render->layers[i], error)) {
            return false;
        }
    }
    const tbk_scene_layer *layer;
    for (size_t i = 0; (layer = tbk_scene_layer_at(picture->renderer->scene, i)); i++) {
        bool *shown = &picture->shown[i];
        bool offered =
            layer->parent ? picture->shown[layer->parent->index] : render->layer_count == 0;
        *shown |= offered && (layer->layer->visible || render->hidden_layers);
        *shown &= !(render->no_objects && layer->layer->kind == TBK_LAYER_OBJECTS);
        if (*shown && !require_templates(layer->layer, error)) {
            return false;
        }
    }
    return true;
}

// A tile without art fills its cell, which a skew or a diagonal flip leaves partly outside its
// quad.
static double find_overhang(const tbk_scene *scene)
{
    bool all_art = scene->tileset_count > 0;
    for (size_t i = 0; i < scene->tileset_count; i++) {
        all_art &= scene->tilesets[i].has_art;
    }
    const tbki_grid *grid = &scene->grid;
    double skew = scene->map->orientation == TBK_OBLIQUE
                      ? tbki_max(fabs(grid->to_pixels.xy), fabs(grid->to_pixels.yx))
                      : 0;
    return all_art ? 0 : fabs(grid->width - grid->height) + skew;
}

bool tbki_picture_start(tbki_picture *picture, const tbk_renderer *renderer,
                        const tbk_render_options *render, tbk_error *error)
{
    *picture = (tbki_picture){.renderer = renderer, .overhang = find_overhang(renderer->scene)};
    if (render) {
        picture->render = *render;
    }
    picture->shown = tbki_alloc(&renderer->options.allocator,
                                tbk_scene_layer_count(renderer->scene), sizeof(bool));
    return (picture->shown || tbki_fail_memory(error)) && choose_size(picture, error) &&
           choose_layers(picture, error);
}

void tbki_picture_free(tbki_picture *picture)
{
    tbki_free(&picture->renderer->options.allocator, picture->shown);
}
