#include "render/picture.h"

#include "base/thread.h"
#include "scene/scene.h"

#include <string.h>

enum { BAND_ROWS = 64 }; // of a picture in memory

typedef struct painter {
    tbki_picture *picture;
    tbki_canvas canvas;
    tbk_error *error;
} painter;

// A tile that its tileset lacks is a dark square with a red cross, as in Tiled.
static void draw_missing_tile(painter *self, tbk_quad quad)
{
    enum { SIDE = 16 };
    tbk_rgba marker[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        bool red = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0 || x == y || x + y == SIDE - 1;
        marker[i] = red ? (tbk_rgba){255, 0, 0, 255} : (tbk_rgba){0, 0, 0, 128};
    }
    quad.source = (tbk_rect){0, 0, SIDE, SIDE};
    tbki_canvas_draw(&self->canvas, &quad, &(tbk_image){SIDE, SIDE, marker});
    self->picture->lacks_tiles = true;
}

// Fills a cell's shape, or an object's box, with the colour of its gid.
static void draw_colored_tile(painter *self, const tbk_quad *quad)
{
    const tbk_map *map = tbk_scene_map(self->picture->renderer->scene);
    tbk_point corners[6];
    size_t count = 4;
    if (quad->object) {
        tbk_quad_corners(quad, corners);
    } else {
        count = tbk_cell_corners(map, quad->cell, corners);
        for (size_t i = 0; i < count; i++) {
            corners[i].x += quad->layer->offset.x;
            corners[i].y += quad->layer->offset.y;
        }
    }
    tbki_canvas_fill_polygon(&self->canvas, quad, corners, count, tbk_gid_color(quad->gid));
}

static bool draw_quad(void *user, const tbk_quad *quad)
{
    painter *self = user;
    const tbk_tileset_ref *ref = quad->tile.ref;
    if (quad->image) {
        const tbki_loaded_art *art = quad->image->texture;
        if (art->failure) {
            return tbki_fail_with(self->error, art->failure);
        }
        tbki_canvas_draw(&self->canvas, quad, art->image);
    } else if (ref && ref->error) {
        return tbki_fail_with(self->error, ref->error);
    } else if (ref && tbki_scene_find_tileset(self->picture->renderer->scene, quad->gid)->has_art) {
        draw_missing_tile(self, *quad);
    } else {
        draw_colored_tile(self, quad);
    }
    return !self->canvas.failed || tbki_fail_memory(self->error);
}

static bool draw_tile_shapes(void *user, const tbk_quad *quad)
{
    painter *self = user;
    for (size_t i = 0; i < tbk_quad_shape_count(quad); i++) {
        tbk_outline outline = tbk_quad_shape(quad, i);
        tbki_canvas_outline(&self->canvas, &outline, (tbk_rgba){255, 96, 208, 255});
    }
    return true;
}

static bool draw_object(void *user, const tbk_scene_layer *layer, const tbk_outline *outline)
{
    tbk_color own = layer->layer->color;
    tbk_rgba color =
        own.set ? (tbk_rgba){own.r, own.g, own.b, 255} : (tbk_rgba){255, 255, 255, 255};
    tbki_canvas_outline(&((painter *)user)->canvas, outline, color);
    return true;
}

// Tiles are sought in `near`, which holds the view's area. Images may repeat, so they keep to that.
static bool draw_tiles(painter *self, const tbk_view *view, tbk_box near, tbk_quad_fn *draw)
{
    const tbk_renderer *renderer = self->picture->renderer;
    if (renderer->sheet.count) {
        return tbki_contact_sheet_walk(renderer, near, draw, self);
    }
    bool ok = true;
    const tbk_scene_layer *layer;
    for (size_t i = 0; ok && (layer = tbk_scene_layer_at(renderer->scene, i)); i++) {
        tbk_view part = *view;
        part.area = layer->layer->kind == TBK_LAYER_IMAGE ? view->area : near;
        ok = !view->shown[i] ||
             tbk_scene_walk_layer(renderer->scene, layer, &part, draw, self, self->error);
    }
    return ok;
}

// Looks farther afield, as names and tiles' shapes stick out of what they belong to.
static bool draw_shapes(painter *self, const tbk_view *view)
{
    const tbk_scene *scene = self->picture->renderer->scene;
    const tbk_map *map = tbk_scene_map(scene);
    double scale = self->picture->render.scale;
    tbk_view wide = *view;
    wide.area = tbki_box_grow(view->area, TBKI_LONGEST_LABEL / scale + 2.0 * map->tile_width,
                              2 * TBK_LABEL_HEIGHT / scale + 2.0 * map->tile_height);
    return draw_tiles(self, view, wide.area, draw_tile_shapes) &&
           tbk_scene_walk_outlines(scene, &wide, draw_object, self, self->error);
}

bool tbki_picture_draw(tbki_picture *picture, int32_t y, int32_t count, tbk_rgba *pixels,
                       tbk_error *error)
{
    const tbk_render_options *render = &picture->render;
    double scale = render->scale;
    tbk_box region = render->region;
    painter self = {picture,
                    {.pixels = pixels,
                     .width = picture->width,
                     .top = y,
                     .bottom = y + count,
                     .from_map = {scale, 0, -region.x * scale, 0, scale, -region.y * scale},
                     .smooth = render->filter == TBK_FILTER_LINEAR},
                    error};
    tbk_view view = {
        .area = {region.x, region.y + y / scale, picture->width / scale, count / scale},
        .time = render->time,
        .shown = picture->shown};
    tbk_color back = render->background;
    memset(pixels, 0, (size_t)picture->width * (size_t)count * sizeof *pixels);
    if (back.set) {
        tbki_canvas_fill(&self.canvas, (tbk_rect){0, y, picture->width, count},
                         (tbk_rgba){back.r, back.g, back.b, back.a});
    }
    if (picture->renderer->sheet.count) {
        tbki_contact_sheet_draw_slots(picture->renderer, &self.canvas, view.area);
    }
    tbk_box near = tbki_box_grow(view.area, picture->overhang, picture->overhang);
    bool ok =
        draw_tiles(&self, &view, near, draw_quad) && (!render->shapes || draw_shapes(&self, &view));
    tbki_blender_free(&self.canvas.blender);
    return ok;
}

typedef struct image_job {
    tbki_picture picture;
    tbk_image *image;
} image_job;

static bool draw_band(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    image_job *job = user;
    int32_t y = (int32_t)index * BAND_ROWS, left = job->image->height - y;
    return tbki_picture_draw(&job->picture, y, TBKI_MIN(left, BAND_ROWS),
                             job->image->pixels + (size_t)y * (size_t)job->image->width, error);
}

tbk_image *tbk_render_image(const tbk_renderer *renderer, const tbk_render_options *render,
                            tbk_error *error)
{
    image_job job = {.image = NULL};
    if (tbki_picture_start(&job.picture, renderer, render, error)) {
        job.image = tbk_image_create(job.picture.width, job.picture.height, NULL,
                                     &renderer->options, error);
    }
    size_t bands = ((size_t)job.picture.height + BAND_ROWS - 1) / BAND_ROWS;
    if (job.image && !tbki_parallel(&renderer->options, bands, draw_band, &job, error)) {
        tbk_image_free(job.image);
        job.image = NULL;
    }
    tbki_picture_free(&job.picture);
    return job.image;
}
