#include "tilebake-view/stage.h"

enum { MOST_FILLED_POINTS = 64, FILL_ALPHA = 72 };

bool stage_open(stage *self, subject *owner, viewer *app, const tbk_map *map, tbk_error *error)
{
    *self = (stage){owner, app, tbk_padded_scene_create(map, &owner->options, error)};
    if (!self->art) {
        return false;
    }
    self->scene = self->art->scene;
    self->pages = tbki_alloc(NULL, self->art->page_count + 1, sizeof *self->pages);
    for (size_t i = 0; self->pages && i < self->art->page_count; i++) {
        self->pages[i].image = self->art->pages[i];
    }
    for (size_t i = 0; !owner->flaw && i < tbk_scene_image_count(self->scene); i++) {
        owner->flaw = self->art->failures[i];
    }
    return self->pages || tbki_fail_memory(error);
}

void stage_close(stage *self)
{
    for (size_t i = 0; self->pages && i < self->art->page_count; i++) {
        picture_unload(&self->pages[i]);
    }
    tbki_free(NULL, self->pages);
    tbk_padded_scene_free(self->art);
}

static void draw_stand_in(stage *self, const tbk_quad *quad, tbk_transform place, uint8_t alpha)
{
    tbk_point corners[4];
    tbk_quad_corners(quad, corners);
    for (size_t i = 0; i < 4; i++) {
        corners[i] = tbk_transform_point(&place, corners[i]);
    }
    tbk_rgba color = tbk_gid_color(quad->gid);
    color.a = alpha;
    paint_convex(self->app->painter, corners, 4, color);
}

void stage_draw_quad(stage *self, const tbk_quad *quad, tbk_transform place)
{
    viewer *app = self->app;
    if (quad->tile.record) {
        viewer_expire(app, tbk_tile_next_change(quad->tile.record, app->time));
    }
    uint8_t alpha = (uint8_t)tbki_round(tbki_clamp(quad->opacity, 0, 1) * quad->tint.a);
    const tbk_error *failure = quad->image ? self->art->failures[quad->image->index] : NULL;
    if (!quad->image || failure) {
        self->owner->gap_seen = failure ? failure : self->owner->gap_seen;
        draw_stand_in(self, quad, place, alpha);
        return;
    }
    tbk_page_area area = app->settings.unpadded ? (tbk_page_area){quad->image->index, quad->source}
                                                : tbk_padded_scene_find(self->art, quad);
    paint_style style = {{quad->tint.r, quad->tint.g, quad->tint.b, alpha}, quad->blend_mode};
    paint_picture(app->painter, &self->pages[area.page], area.source,
                  tbki_transform_then(tbk_quad_transform(quad), place), style);
}

static bool is_convex(const tbk_point *points, size_t count)
{
    bool left = false, right = false;
    for (size_t i = 0; i < count; i++) {
        tbk_point a = points[i], b = points[(i + 1) % count], c = points[(i + 2) % count];
        double turn = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
        left |= turn < -1e-6;
        right |= turn > 1e-6;
    }
    return !(left && right);
}

void stage_draw_outline(stage *self, const tbk_outline *outline, tbk_transform place,
                        tbk_rgba color)
{
    painter *brush = self->app->painter;
    tbk_outline placed = *outline;
    placed.transform = tbki_transform_then(outline->transform, place);
    tbk_point points[MOST_FILLED_POINTS] = {tbk_outline_point(&placed, 0)}, last = points[0];
    if (placed.count == 1) {
        paint_box(brush, tbki_box_grow((tbk_box){last.x, last.y, 0, 0}, 3, 3), color);
    }
    for (size_t i = 1; i < placed.count + placed.closed; i++) {
        tbk_point next = tbk_outline_point(&placed, i % placed.count);
        paint_line(brush, last, next, color);
        points[i % MOST_FILLED_POINTS] = last = next;
    }
    if (placed.closed && placed.count < MOST_FILLED_POINTS && is_convex(points, placed.count)) {
        color.a = FILL_ALPHA;
        paint_convex(brush, points, placed.count, color);
    }
}

void text_add_tile(tbki_buffer *text, const tbk_tile *record)
{
    if (!record) {
        return;
    }
    if (record->class_name[0]) {
        text_add(text, "  class %s\n", record->class_name);
    }
    if (record->animation.count > 0) {
        text_add(text, "  frames: %zu\n", record->animation.count);
    }
    if (record->collision && record->collision->objects.count > 0) {
        text_add(text, "  collision shapes: %zu\n", record->collision->objects.count);
    }
    text_add_properties(text, &record->properties);
}
