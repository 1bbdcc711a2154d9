// What lies over a map: the grid, outlines, the walker, the layer list and what the pointer is on.
#include "tilebake-view/map.h"

enum { POINTER_REACH = 3, POINTER_SIZE = 16 }; // points

static const tbk_rgba OBJECT_COLOR = {96, 208, 255, 255};

static bool draw_grid_cell(void *user, tbk_cell cell)
{
    map_paint_cell(user, cell, (tbk_point){0}, GRID_COLOR, false);
    return true;
}

static bool draw_solid(void *user, const tbk_scene_layer *layer, const tbk_outline *outline)
{
    (void)layer;
    stage *on = user;
    stage_draw_outline(on, outline, viewer_transform(on->app), COLLISION_COLOR);
    return true;
}

static bool draw_object(void *user, const tbk_scene_layer *layer, const tbk_outline *outline)
{
    stage *on = user;
    const tbk_object *object = outline->object;
    if (object->gid) {
        return true;
    }
    tbk_color own = layer->layer->color;
    stage_draw_outline(on, outline, viewer_transform(on->app),
                       own.set ? (tbk_rgba){own.r, own.g, own.b, 255} : OBJECT_COLOR);
    if (object->shape == TBK_SHAPE_TEXT) {
        tbk_point corner = tbk_camera_to_screen(&on->app->camera, tbk_outline_point(outline, 0));
        paint_label(on->app->painter, corner, object->text.content);
    }
    return true;
}

static void draw_walker(const map_subject *self, viewer *app)
{
    tbk_box box = viewer_box(app, self->walker.box);
    paint_box(app->painter, box, (tbk_rgba){24, 24, 24, 255});
    paint_box(app->painter, tbki_box_grow(box, -1, -1), CHOSEN_COLOR);
}

static void list_layers(const map_subject *self, viewer *app)
{
    tbki_buffer text = {0};
    const tbk_scene_layer *layer;
    for (size_t i = 0; i < LAYER_KEYS &&
                       (layer = tbk_scene_layer_at(self->stage.scene, self->on.first_listed + i));
         i++) {
        int depth = 0;
        for (const tbk_scene_layer *group = layer->parent; group; group = group->parent) {
            depth++;
        }
        text_add(&text, "%zu [%c] %*s%.60s\n", (i + 1) % LAYER_KEYS,
                 self->shown[layer->index] ? 'x' : ' ', 2 * depth, "", layer->layer->name);
    }
    paint_panel(app->painter, (tbk_point){app->camera.width, 0}, &text, PANEL_DARK);
}

typedef struct hover {
    const map_subject *map;
    tbk_view view; // of a few points around the pointer
    tbki_buffer text;
} hover;

static void describe_gid(hover *self, uint32_t gid)
{
    tbk_scene_tile tile = tbk_scene_find_tile(self->map->stage.scene, gid);
    bool hexagonal = self->map->base.document->map->orientation == TBK_HEXAGONAL;
    if (tile.ref) {
        text_add(&self->text, "tile %u of %s, ", tile.id, tile.ref->tileset->name);
    }
    text_add(&self->text, "gid %u%s%s%s%s\n", gid & ~TBK_GID_FLAGS,
             gid & TBK_FLIP_HORIZONTAL ? ", flip H" : "", gid & TBK_FLIP_VERTICAL ? ", flip V" : "",
             gid & TBK_FLIP_DIAGONAL ? (hexagonal ? ", turn 60" : ", flip D") : "",
             gid & TBK_ROTATE_HEX_120 ? ", turn 120" : "");
    text_add_tile(&self->text, tile.record);
}

static bool describe_object(void *user, const tbk_scene_layer *layer, const tbk_outline *outline)
{
    hover *self = user;
    const tbk_object *object = outline->object;
    if (!tbki_boxes_meet(tbk_outline_bounds(outline), self->view.area)) {
        return true;
    }
    text_add(&self->text, "%s: object %u %s\n", layer->layer->name, object->id, object->name);
    if (object->class_name[0]) {
        text_add(&self->text, "  class %s\n", object->class_name);
    }
    text_add_properties(&self->text, &object->properties);
    if (object->gid) {
        text_add(&self->text, "  ");
        describe_gid(self, object->gid);
    }
    return true;
}

static void describe_pointer(const map_subject *map, viewer *app)
{
    const tbk_scene *scene = map->stage.scene;
    tbk_point pixel = tbk_camera_to_map(&app->camera, app->pointer);
    double reach = POINTER_REACH / app->camera.zoom;
    hover self = {map, map_view(map)};
    self.view.area = tbki_box_grow((tbk_box){pixel.x, pixel.y, 0, 0}, reach, reach);
    if (tbki_boxes_meet(self.view.area, map->base.bounds)) {
        tbk_cell cell = tbk_pixel_to_cell(tbk_scene_map(scene), pixel);
        map_paint_cell(map, cell, (tbk_point){0}, HOVER_COLOR, false);
        text_add(&self.text, "cell %d,%d\n", cell.x, cell.y);
    }
    tbk_scene_walk_outlines(scene, &self.view, describe_object, &self, &app->problem);
    for (size_t i = tbk_scene_layer_count(scene); i-- > 0;) {
        const tbk_scene_layer *layer = tbk_scene_layer_at(scene, i);
        tbk_point shift = tbk_scene_layer_shift(scene, layer, &self.view);
        tbk_point own = {pixel.x - shift.x, pixel.y - shift.y};
        uint32_t gid = tbk_scene_cell(layer, tbk_pixel_to_cell(tbk_scene_map(scene), own));
        if (gid && map->shown[i]) {
            text_add(&self.text, "%s: ", layer->layer->name);
            describe_gid(&self, gid);
        }
    }
    tbk_point beside = {app->pointer.x + POINTER_SIZE, app->pointer.y + POINTER_SIZE};
    paint_panel(app->painter, beside, &self.text, PANEL_DARK);
}

void map_annotate(subject *base, viewer *app)
{
    map_subject *self = (map_subject *)base;
    const tbk_map *map = base->document->map;
    tbk_view view = map_view(self);
    bool roomy = SDL_min(map->tile_width, map->tile_height) * app->camera.zoom >= SMALLEST_CELL;
    if (self->on.grid && roomy) {
        tbk_scene_walk_grid(self->stage.scene, view.area, draw_grid_cell, self);
    }
    if (self->on.collision && roomy) {
        tbk_solids_walk(self->solids, view.area, draw_solid, &self->stage, &app->problem);
    }
    tbk_scene_walk_outlines(self->stage.scene, &view, draw_object, &self->stage, &app->problem);
    if (app->settings.walk) {
        draw_walker(self, app);
    } else if (app->pointing) {
        describe_pointer(self, app);
    }
    if (self->on.layer_list) {
        list_layers(self, app);
    }
}
