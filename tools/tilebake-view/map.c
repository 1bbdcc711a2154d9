#include "tilebake-view/map.h"

#include <string.h>

static const tbk_rgba WALKABLE_COLOR = {64, 160, 72, 255}, SOLID_COLOR = {192, 56, 48, 255};

static bool are_empty(void *user, uint32_t *gids, size_t count, tbk_node *owner)
{
    (void)user, (void)owner;
    while (count > 0 && gids[count - 1] == 0) {
        count--;
    }
    return count == 0;
}

static void update_shown(map_subject *self)
{
    const tbk_scene_layer *layer;
    for (size_t i = 0; (layer = tbk_scene_layer_at(self->stage.scene, i)); i++) {
        self->shown[i] = layer->layer->visible != self->toggled[i] &&
                         (!layer->parent || self->shown[layer->parent->index]) &&
                         !(self->on.hide_objects && layer->layer->kind == TBK_LAYER_OBJECTS);
    }
}

// Layers may have come and gone, so they are known by their ids and names.
static void keep_toggles(map_subject *self, const map_subject *previous)
{
    const tbk_scene_layer *old, *new;
    for (size_t i = 0; (old = tbk_scene_layer_at(previous->stage.scene, i)); i++) {
        for (size_t k = 0; previous->toggled[i] && (new = tbk_scene_layer_at(self->stage.scene, k));
             k++) {
            self->toggled[k] |=
                new->layer->id == old->layer->id &&strcmp(new->layer->name, old->layer->name) == 0;
        }
    }
    self->on = previous->on;
    if (self->on.first_listed >= tbk_scene_layer_count(self->stage.scene)) {
        self->on.first_listed = 0;
    }
}

static bool place_walker(map_subject *self, tbk_point near, tbk_error *error)
{
    self->walker = tbk_walker_start(self->solids, near);
    return tbk_walker_place(&self->walker, self->solids, error);
}

static bool open_map(subject *base, viewer *app, const subject *previous, tbk_error *error)
{
    map_subject *self = (map_subject *)base;
    const map_subject *before = (const map_subject *)previous;
    const view_settings *settings = &app->settings;
    if (!stage_open(&self->stage, base, app, base->document->map, error)) {
        return false;
    }
    size_t layers = tbk_scene_layer_count(self->stage.scene);
    self->toggled = tbki_alloc(NULL, layers + 1, 2 * sizeof *self->toggled);
    if (!self->toggled) {
        return tbki_fail_memory(error);
    }
    self->shown = self->toggled + layers;
    self->on.grid = tbk_scene_image_count(self->stage.scene) == 0;
    self->bare = self->on.grid && !tbk_each_gids(&base->document->map->node, are_empty, NULL);
    if (before) {
        keep_toggles(self, before);
    }
    update_shown(self);
    base->bounds = tbk_scene_bounds(self->stage.scene);
    base->background = base->document->map->background;
    self->solids = tbk_solids_create(self->stage.scene, &settings->solid, &base->options, error);
    tbk_point start = before                 ? tbk_walker_center(&before->walker)
                      : settings->has_center ? settings->center
                                             : tbki_box_center(base->bounds);
    return self->solids && (!settings->walk || place_walker(self, start, error));
}

static void close_map(subject *base)
{
    map_subject *self = (map_subject *)base;
    tbki_free(NULL, self->toggled);
    tbk_solids_free(self->solids);
    stage_close(&self->stage);
}

tbk_view map_view(const map_subject *self)
{
    const viewer *app = self->stage.app;
    tbk_view view = tbk_camera_view(&app->camera, app->time);
    view.shown = self->shown;
    return view;
}

void map_paint_cell(const map_subject *self, tbk_cell cell, tbk_point shift, tbk_rgba color,
                    bool filled)
{
    const viewer *app = self->stage.app;
    tbk_point corners[6];
    size_t count = tbk_cell_corners(self->base.document->map, cell, corners);
    for (size_t i = 0; i < count; i++) {
        corners[i] = tbk_camera_to_screen(
            &app->camera, (tbk_point){corners[i].x + shift.x, corners[i].y + shift.y});
    }
    (filled ? paint_convex : paint_loop)(app->painter, corners, count, color);
}

static bool draw_quad(void *user, const tbk_quad *quad)
{
    map_subject *self = user;
    const viewer *app = self->stage.app;
    // Far out, most tiles fall between the pixels.
    if (quad->rotation == 0 && !painter_sees(app->painter, viewer_box(app, quad->box))) {
        return true;
    }
    if (!self->bare || quad->object) {
        stage_draw_quad(&self->stage, quad, viewer_transform(app));
    } else if (tbk_solids_has_tile(self->solids, quad->layer, quad->gid)) {
        map_paint_cell(self, quad->cell, quad->layer->offset, SOLID_COLOR, true);
    }
    return true;
}

static bool draw_map(subject *base, viewer *app, tbk_error *error)
{
    map_subject *self = (map_subject *)base;
    tbk_view view = map_view(self);
    view.parallax = !self->bare;
    if (self->bare) {
        paint_box(app->painter, viewer_box(app, base->bounds), WALKABLE_COLOR);
    }
    return tbk_scene_walk(self->stage.scene, &view, draw_quad, self, error);
}

static void describe_map(const subject *base, const viewer *app, tbki_buffer *text)
{
    const tbk_map *map = base->document->map;
    if (base->project) {
        text_add(text, "level %zu of %zu, ", base->level + 1, base->level_count);
    }
    if (app->settings.walk) {
        tbk_point at = tbk_walker_center(&((const map_subject *)base)->walker);
        tbk_cell cell = tbk_pixel_to_cell(map, at);
        text_add(text, "walking in cell %d,%d%s", cell.x, cell.y,
                 app->settings.wrap ? ", wrapping" : "");
    } else {
        text_add(text, "centre %.1f,%.1f", app->camera.center.x, app->camera.center.y);
    }
}

static void toggle_walking(map_subject *self, viewer *app)
{
    tbk_point near =
        app->pointing ? tbk_camera_to_map(&app->camera, app->pointer) : app->camera.center;
    app->settings.walk = !app->settings.walk && place_walker(self, near, &app->problem);
}

static void change_level(const subject *base, viewer *app, SDL_Keysym key)
{
    // That of the settings, so that a level which failed to load is passed over.
    int32_t *number = &app->settings.level.level;
    *number = 1 + (int32_t)step_around(*number ? (size_t)*number - 1 : 0, base->level_count, key);
    app->settings.has_center = false;
    if (viewer_reload(app)) {
        viewer_frame_subject(app);
    }
}

static void press_map_key(subject *base, viewer *app, SDL_Keysym key)
{
    map_subject *self = (map_subject *)base;
    struct map_toggles *on = &self->on;
    size_t layers = tbk_scene_layer_count(self->stage.scene);
    size_t digit = (size_t)key.scancode - SDL_SCANCODE_1; // 0 comes after 9
    if (digit < LAYER_KEYS && on->first_listed + digit < layers) {
        self->toggled[on->first_listed + digit] ^= true;
    } else if (key.sym == SDLK_l) {
        size_t next = on->layer_list ? on->first_listed + LAYER_KEYS : 0;
        on->layer_list = next < layers;
        on->first_listed = on->layer_list ? next : 0;
    } else if (key.sym == SDLK_SPACE) {
        toggle_walking(self, app);
    }
    on->grid ^= key.sym == SDLK_g;
    on->hide_objects ^= key.sym == SDLK_o;
    on->collision ^= key.sym == SDLK_c;
    app->settings.unpadded ^= key.sym == SDLK_u;
    app->settings.wrap ^= key.sym == SDLK_t;
    update_shown(self);
    if (key.sym == SDLK_n && base->project) {
        change_level(base, app, key);
    }
}

static bool walk(subject *base, viewer *app, tbk_point heading, double seconds)
{
    map_subject *self = (map_subject *)base;
    if (!app->settings.walk || (heading.x == 0 && heading.y == 0)) {
        return app->settings.walk;
    }
    const tbk_map *map = base->document->map;
    double cells = app->settings.speed * seconds;
    self->walker.wraps = app->settings.wrap;
    tbk_walker_move(
        &self->walker, self->solids,
        (tbk_point){heading.x * cells * map->tile_width, heading.y * cells * map->tile_height},
        &app->problem);
    // The camera follows, but shows no more of the void than it must.
    app->camera.center = tbk_walker_center(&self->walker);
    tbk_camera_clamp(&app->camera, base->bounds);
    return true;
}

const subject_type map_type = {
    .size = sizeof(map_subject),
    .keys = "Arrows, WASD\tscroll, or walk\n"
            "Space\twalk from the pointer, or stop\n"
            "T\twalk through the edges\n"
            "1 to 9, 0\tshow or hide a layer\n"
            "L\tlist the layers, ten at a time\n"
            "G, O, C\tgrid, objects, collision\n"
            "U\tunpadded sheets\n"
            "N, Shift+N\tLDtk's next level, the one before\n",
    .open = open_map,
    .close = close_map,
    .draw = draw_map,
    .status = describe_map,
    .press = press_map_key,
    .annotate = map_annotate,
    .advance = walk,
};
