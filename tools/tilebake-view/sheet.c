// A tileset or a bare sheet as a subject. Its tiles are drawn through a map that has no cells.
#include "tilebake-view/stage.h"

#include "base/path.h"

#include <math.h>
#include <tilebake/atlas.h>

enum { USUAL_TILE = 16, COLLECTION_SPACING = 4, SIDE_WIDTH = 216, PATCH_SIDE = 192 };

typedef struct sheet_subject {
    subject base;
    tbk_map *map;
    const tbk_tileset *tileset;
    stage stage;
    const tbk_scene_image *sheet; // null in a collection
    tbk_sheet slots;              // where the tiles lie: for a sheet, as they do on it
    size_t count;
    struct {
        bool hide_grid, hide_ids, hide_shapes;
        size_t chosen;
    } on;
} sheet_subject;

static bool is_bare(const sheet_subject *self)
{
    return !self->base.document;
}

static const tbk_tileset *embed_tileset(sheet_subject *self, const tbk_csv_context *cut)
{
    tbk_document *document = self->map->document;
    if (!is_bare(self)) {
        tbk_tileset_ref *ref = tbk_map_embed_tileset(self->map, self->base.document->tileset);
        return ref ? ref->tileset : NULL;
    }
    tbk_tileset *bare = tbk_tileset_create(
        document->path, "", cut->tile_width ? cut->tile_width : USUAL_TILE,
        cut->tile_height ? cut->tile_height : USUAL_TILE, &self->base.options, NULL);
    if (!bare) {
        return NULL;
    }
    bare->margin = cut->margin;
    bare->spacing = cut->spacing;
    bare->image.source = tbki_path_name(self->base.path);
    tbk_tileset_ref *ref = tbk_map_embed_tileset(self->map, bare);
    tbk_document_free(bare->document);
    return ref ? ref->tileset : NULL;
}

static tbk_scene_tile tile_in(const sheet_subject *self, size_t slot)
{
    uint32_t id = self->sheet ? (uint32_t)slot : self->tileset->tiles.items[slot]->id;
    return tbk_scene_find_tile(self->stage.scene, id + 1);
}

static void lay_out_sheet(sheet_subject *self)
{
    const tbk_tileset *set = self->tileset;
    self->slots = (tbk_sheet){set->tile_width, set->tile_height, set->margin, set->spacing};
    if (tbk_sheet_measure(&self->slots, self->stage.art->pages[0], NULL)) {
        self->count = (size_t)self->slots.columns * (size_t)self->slots.rows;
    }
    self->base.bounds = (tbk_box){0, 0, self->sheet->width, self->sheet->height};
}

static void lay_out_collection(sheet_subject *self)
{
    tbk_sheet *slots = &self->slots;
    self->count = self->tileset->tiles.count;
    *slots = (tbk_sheet){1, 1, .spacing = COLLECTION_SPACING};
    for (size_t i = 0; i < self->count; i++) {
        slots->tile_width = SDL_max(slots->tile_width, tile_in(self, i).source.width);
        slots->tile_height = SDL_max(slots->tile_height, tile_in(self, i).source.height);
    }
    slots->columns = (int32_t)tbki_max(ceil(sqrt((double)self->count)), 1);
    slots->rows = (int32_t)ceil((double)self->count / slots->columns);
    self->base.bounds =
        (tbk_box){0, 0, slots->columns * ((double)slots->tile_width + slots->spacing),
                  slots->rows * ((double)slots->tile_height + slots->spacing)};
}

static bool open_sheet(subject *base, viewer *app, const subject *previous, tbk_error *error)
{
    sheet_subject *self = (sheet_subject *)base;
    self->map = tbk_map_create(base->path, 1, 1, 1, 1, &base->options, error);
    self->tileset = self->map ? embed_tileset(self, &app->settings.csv) : NULL;
    if (!self->tileset) {
        return tbki_fail_memory(error);
    }
    if (!stage_open(&self->stage, base, app, self->map, error)) {
        return false;
    }
    if (!tbk_image_ref_is_set(&self->tileset->image)) {
        lay_out_collection(self);
    } else if (base->flaw) {
        return tbki_fail_with(error, base->flaw);
    } else {
        self->sheet = tbk_scene_image_at(self->stage.scene, 0);
        lay_out_sheet(self);
    }
    base->background = self->tileset->background;
    if (previous) {
        self->on = ((const sheet_subject *)previous)->on;
        self->on.chosen = self->on.chosen < self->count ? self->on.chosen : 0;
    }
    return true;
}

static void close_sheet(subject *base)
{
    sheet_subject *self = (sheet_subject *)base;
    stage_close(&self->stage);
    tbk_map_free(self->map);
}

static tbk_box slot_box(const sheet_subject *self, size_t slot)
{
    tbk_rect place = tbk_sheet_tile(&self->slots, slot);
    return (tbk_box){place.x, place.y, place.width, place.height};
}

// A tile in its current frame, standing in the bottom left of its slot.
static tbk_quad quad_in(const sheet_subject *self, size_t slot)
{
    tbk_scene_tile tile = tile_in(self, slot), frame = tile;
    if (tile.record) {
        uint32_t id = tbk_tile_frame_at(tile.record, self->stage.app->time);
        frame = tbk_scene_find_tile(self->stage.scene, id + 1);
    }
    tbk_box box = slot_box(self, slot);
    return (tbk_quad){.image = frame.image,
                      .source = frame.source,
                      .box = {box.x, box.y + box.height - tile.source.height, tile.source.width,
                              tile.source.height},
                      .opacity = 1,
                      .tint = {255, 255, 255, 255},
                      .gid = tile.id + 1,
                      .tile = tile};
}

// The column or row that a position lies in or after. It may be outside the sheet.
static int32_t line_at(const tbk_sheet *slots, double position, int32_t tile_size)
{
    return tbki_floor((position - slots->margin) / ((double)tile_size + slots->spacing));
}

static void each_slot(sheet_subject *self, tbk_box area, void (*visit)(sheet_subject *, size_t))
{
    const tbk_sheet *slots = &self->slots;
    if (self->count == 0) {
        return;
    }
    int32_t left = SDL_max(line_at(slots, area.x, slots->tile_width), 0);
    int32_t right = line_at(slots, area.x + area.width, slots->tile_width);
    int32_t bottom = line_at(slots, area.y + area.height, slots->tile_height);
    for (int32_t y = SDL_max(line_at(slots, area.y, slots->tile_height), 0);
         y <= bottom && y < slots->rows; y++) {
        for (int32_t x = left; x <= right && x < slots->columns; x++) {
            size_t slot = (size_t)y * (size_t)slots->columns + (size_t)x;
            if (slot < self->count) {
                visit(self, slot);
            }
        }
    }
}

static void draw_tile(sheet_subject *self, size_t slot)
{
    tbk_quad quad = quad_in(self, slot);
    stage_draw_quad(&self->stage, &quad, viewer_transform(self->stage.app));
}

static bool draw_sheet(subject *base, viewer *app, tbk_error *error)
{
    (void)error;
    sheet_subject *self = (sheet_subject *)base;
    if (is_bare(self)) {
        // All of it, so that one sees what the cut leaves out.
        paint_picture(app->painter, &self->stage.pages[0],
                      (tbk_rect){0, 0, self->sheet->width, self->sheet->height},
                      viewer_transform(app), PLAIN_STYLE);
    } else {
        each_slot(self, tbk_camera_view(&app->camera, 0).area, draw_tile);
    }
    return true;
}

static void annotate_tile(sheet_subject *self, size_t slot)
{
    viewer *app = self->stage.app;
    tbk_quad quad = quad_in(self, slot);
    tbk_box box = viewer_box(app, slot_box(self, slot));
    if (!self->on.hide_grid && tbki_min(box.width, box.height) >= SMALLEST_CELL) {
        paint_frame(app->painter, box, (tbk_rgba){255, 255, 255, 72});
    }
    for (size_t i = 0; !self->on.hide_shapes && i < tbk_quad_shape_count(&quad); i++) {
        tbk_outline shape = tbk_quad_shape(&quad, i);
        stage_draw_outline(&self->stage, &shape, viewer_transform(app), COLLISION_COLOR);
    }
    char id[16];
    snprintf(id, sizeof id, "%u", quad.tile.id);
    if (!self->on.hide_ids && box.height >= 2 * TBK_LABEL_HEIGHT &&
        box.width >= tbk_label(id, NULL, NULL) + 4) {
        paint_label(app->painter, (tbk_point){box.x + 1, box.y + 1}, id);
    }
}

// The chosen tile three times each way, and what the tileset says of it.
static void draw_side(sheet_subject *self, viewer *app)
{
    tbk_quad quad = quad_in(self, self->on.chosen);
    tbk_box patch = {app->camera.width - PATCH_SIDE - PANEL_GAP, PANEL_GAP, PATCH_SIDE, PATCH_SIDE};
    double scale = PATCH_SIDE / (3 * tbki_max(tbki_max(quad.box.width, quad.box.height), 1));
    scale = scale > 1 ? floor(scale) : scale;
    tbk_transform place = {.xx = scale, .yy = scale, .dx = patch.x, .dy = patch.y};
    paint_box(app->painter, tbki_box_grow(patch, 2, 2), (tbk_rgba){16, 18, 24, 255});
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            quad.box.x = x * quad.box.width;
            quad.box.y = y * quad.box.height;
            stage_draw_quad(&self->stage, &quad, place);
        }
    }
    tbki_buffer text = {0};
    text_add(&text, "tile %u\n", quad.tile.id);
    text_add_tile(&text, quad.tile.record);
    paint_panel(app->painter, (tbk_point){patch.x - 2, patch.y + patch.height + PANEL_GAP}, &text,
                PANEL_DARK);
}

static void annotate_sheet(subject *base, viewer *app)
{
    sheet_subject *self = (sheet_subject *)base;
    each_slot(self, tbk_camera_view(&app->camera, 0).area, annotate_tile);
    if (self->count > 0) {
        tbk_box box = viewer_box(app, slot_box(self, self->on.chosen));
        paint_frame(app->painter, tbki_box_grow(box, 0.5, 0.5), CHOSEN_COLOR);
        draw_side(self, app);
    }
}

static void describe_sheet(const subject *base, const viewer *app, tbki_buffer *text)
{
    (void)app;
    const sheet_subject *self = (const sheet_subject *)base;
    const tbk_sheet *slots = &self->slots;
    text_add(text, "%zu tiles", self->count);
    if (self->sheet) {
        text_add(text, ": --tile %dx%d --margin %d --spacing %d", slots->tile_width,
                 slots->tile_height, slots->margin, slots->spacing);
    }
}

static void choose(sheet_subject *self, size_t slot)
{
    self->on.chosen = slot;
}

static void click_sheet(subject *base, tbk_point pixel)
{
    each_slot((sheet_subject *)base, (tbk_box){pixel.x, pixel.y, 0, 0}, choose);
}

static void adjust_cut(const sheet_subject *self, viewer *app, SDL_Keysym key)
{
    tbk_csv_context *cut = &app->settings.csv;
    int32_t step = key.mod & KMOD_SHIFT ? -1 : 1;
    bool both = key.sym == SDLK_t;
    int32_t wider = both || key.sym == SDLK_x, higher = both || key.sym == SDLK_y;
    int32_t inset = key.sym == SDLK_b, apart = key.sym == SDLK_p;
    cut->tile_width = SDL_clamp(self->slots.tile_width + step * wider, 1, INT16_MAX);
    cut->tile_height = SDL_clamp(self->slots.tile_height + step * higher, 1, INT16_MAX);
    cut->margin = SDL_max(self->slots.margin + step * inset, 0);
    cut->spacing = SDL_max(self->slots.spacing + step * apart, 0);
    viewer_reload(app);
}

static bool adjusts_cut(SDL_Keysym key)
{
    return key.sym == SDLK_t || key.sym == SDLK_x || key.sym == SDLK_y || key.sym == SDLK_b ||
           key.sym == SDLK_p;
}

static void press_sheet_key(subject *base, viewer *app, SDL_Keysym key)
{
    sheet_subject *self = (sheet_subject *)base;
    self->on.hide_grid ^= key.sym == SDLK_g;
    self->on.hide_ids ^= key.sym == SDLK_i;
    self->on.hide_shapes ^= key.sym == SDLK_c;
    app->settings.unpadded ^= key.sym == SDLK_u;
    self->on.chosen = step_around(self->on.chosen, self->count, key);
    if (is_bare(self) && adjusts_cut(key)) {
        adjust_cut(self, app, key);
    }
}

const subject_type sheet_type = {
    .size = sizeof(sheet_subject),
    .keys = "Arrows, WASD\tscroll\n"
            "Click, N, Shift+N\tchoose a tile, the next, the one before\n"
            "G, I, C\tgrid, ids, collision shapes\n"
            "U\tunpadded sheet\n"
            "\nFor a bare sheet; with Shift, less:\n"
            "T, X, Y\ttile size, width, height\n"
            "B, P\tmargin, spacing\n",
    .fills_window = true,
    .side_width = SIDE_WIDTH,
    .open = open_sheet,
    .close = close_sheet,
    .draw = draw_sheet,
    .status = describe_sheet,
    .press = press_sheet_key,
    .repeats = adjusts_cut,
    .annotate = annotate_sheet,
    .click = click_sheet,
};
