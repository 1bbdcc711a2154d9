// Draws two versions of a map side by side, with what changed in colour.
#include "base/error.h"
#include "image/save.h"

#include <math.h>
#include <tilebake/render.h>
#include <tilebake/review.h>

enum { LONGEST_SIDE = 2048, GAP = 8, TITLE_HEIGHT = TBK_LABEL_HEIGHT + 8, MARGIN = 4 };

static const tbk_rgba paper = {32, 32, 36, 255};
static const tbk_rgba ink = {235, 235, 235, 255};
static const tbk_rgba marks[] = {[TBK_CHANGE_ADDED] = {60, 230, 90, 255},
                                 [TBK_CHANGE_REMOVED] = {255, 60, 70, 255},
                                 [TBK_CHANGE_FIELD] = {255, 200, 0, 255},
                                 [TBK_CHANGE_MOVED] = {255, 200, 0, 255},
                                 [TBK_CHANGE_CELLS] = {255, 200, 0, 255}};

// One version's half of the picture.
typedef struct panel {
    tbk_renderer *renderer; // null where the version does not exist
    tbk_box region;         // in the map's pixels
    double scale;
    int32_t width, height;
    tbk_image *mask; // an index for each pixel: 0, or 1 more than the kind of its change
} panel;

// Fills a convex polygon, and at least one pixel.
static void fill(panel *half, const tbk_point *corners, size_t count, tbk_change_kind kind)
{
    tbk_point points[6];
    double top = INFINITY;
    double bottom = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        points[i] = (tbk_point){(corners[i].x - half->region.x) * half->scale,
                                (corners[i].y - half->region.y) * half->scale};
        top = fmin(top, points[i].y);
        bottom = fmax(bottom, points[i].y);
    }
    int32_t first = (int32_t)fmin(fmax(round(top), 0), half->height);
    int32_t end = (int32_t)fmax(fmin(fmax(round(bottom), round(top) + 1), half->height), 0);
    for (int32_t y = first; y < end; y++) {
        double level = fmin(fmax(y + 0.5, top), bottom);
        double left = INFINITY;
        double right = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            tbk_point a = points[i];
            tbk_point b = points[(i + 1) % count];
            if (level >= fmin(a.y, b.y) && level <= fmax(a.y, b.y)) {
                double x = a.y == b.y ? a.x : a.x + (b.x - a.x) * (level - a.y) / (b.y - a.y);
                left = fmin(left, x);
                right = fmax(right, x);
            }
        }
        int32_t last = (int32_t)fmax(fmin(fmax(round(right), round(left) + 1), half->width), 0);
        for (int32_t x = (int32_t)fmin(fmax(round(left), 0), half->width); x < last; x++) {
            half->mask->indices[(size_t)y * (size_t)half->width + (size_t)x] = (uint8_t)(kind + 1);
        }
    }
}

static void mark_cell(panel *half, tbk_cell cell, tbk_point shift, tbk_change_kind kind)
{
    tbk_point corners[6];
    size_t count =
        tbk_cell_corners(tbk_scene_map(tbk_renderer_scene(half->renderer)), cell, corners);
    for (size_t i = 0; i < count; i++) {
        corners[i] = (tbk_point){corners[i].x + shift.x, corners[i].y + shift.y};
    }
    fill(half, corners, count, kind);
}

static void mark_object(panel *half, const tbk_object *object, tbk_point shift,
                        tbk_change_kind kind)
{
    tbk_outline outline = tbk_object_outline(tbk_renderer_scene(half->renderer), object, shift);
    tbk_box box = tbk_outline_bounds(&outline);
    double pad = 3 / half->scale;
    double right = box.x + box.width + pad;
    double bottom = box.y + box.height + pad;
    const tbk_point corners[] = {
        {box.x - pad, box.y - pad}, {right, box.y - pad}, {right, bottom}, {box.x - pad, bottom}};
    fill(half, corners, 4, kind);
}

static void mark_layer(panel *half, const tbk_layer *layer, tbk_point shift, tbk_change_kind kind)
{
    for (size_t i = 0; i < tbk_layer_block_count(layer); i++) {
        tbk_block block = tbk_layer_block(layer, i);
        for (int32_t y = block.y; y < block.y + block.height; y++) {
            for (int32_t x = block.x; x < block.x + block.width; x++) {
                if (*block.cells++) {
                    mark_cell(half, (tbk_cell){x, y}, shift, kind);
                }
            }
        }
    }
}

// Changes come layer by layer, so the search goes on from the last one.
static tbk_point offset_of(const panel *half, const tbk_layer *layer, size_t *index)
{
    const tbk_scene *scene = tbk_renderer_scene(half->renderer);
    while (tbk_scene_layer_at(scene, *index)->layer != layer) {
        *index = (*index + 1) % tbk_scene_layer_count(scene);
    }
    return tbk_scene_layer_at(scene, *index)->offset;
}

static void mark_changes(panel *half, const tbk_diff *diff, size_t side)
{
    size_t layer_index = 0;
    for (size_t i = 0; i < diff->count; i++) {
        const tbk_change *change = &diff->changes[i];
        if (!change->layers[side]) {
            continue;
        }
        tbk_point shift = offset_of(half, change->layers[side], &layer_index);
        bool is_alone = !change->layers[!side];
        if (change->objects[side]) {
            mark_object(half, change->objects[side], shift,
                        is_alone ? change->kind : TBK_CHANGE_FIELD);
        } else if (is_alone) {
            mark_layer(half, change->layers[side], shift, change->kind);
        }
        for (size_t j = 0; j < change->region.run_count; j++) {
            tbk_rect run = change->region.runs[j];
            for (int32_t x = run.x; x < run.x + run.width; x++) {
                mark_cell(half, (tbk_cell){x, run.y}, shift, change->kind);
            }
        }
    }
}

static uint8_t mark_at(const panel *half, int32_t x, int32_t y)
{
    bool inside = x >= 0 && y >= 0 && x < half->width && y < half->height;
    return inside ? half->mask->indices[(size_t)y * (size_t)half->width + (size_t)x] : 0;
}

static uint8_t mix(uint8_t under, uint8_t over, unsigned alpha)
{
    return (uint8_t)((over * alpha + under * (255 - alpha)) / 255);
}

// What changed keeps its colours inside a coloured rim, and the rest is dimmed.
static void paint(tbk_image *picture, int32_t left, const panel *half, const tbk_image *drawn)
{
    for (int32_t y = 0; y < half->height; y++) {
        for (int32_t x = 0; x < half->width; x++) {
            uint8_t mark = mark_at(half, x, y);
            tbk_rgba pixel = tbk_image_pixel(drawn, x, y);
            unsigned alpha = mark ? pixel.a : pixel.a * 2U / 5;
            bool on_rim =
                mark && (mark_at(half, x - 2, y) != mark || mark_at(half, x + 2, y) != mark ||
                         mark_at(half, x, y - 2) != mark || mark_at(half, x, y + 2) != mark);
            picture
                ->pixels[(size_t)(y + TITLE_HEIGHT) * (size_t)picture->width + (size_t)(left + x)] =
                on_rim ? marks[mark - 1]
                       : (tbk_rgba){mix(paper.r, pixel.r, alpha), mix(paper.g, pixel.g, alpha),
                                    mix(paper.b, pixel.b, alpha), 255};
        }
    }
}

typedef struct pen {
    tbk_image *picture;
    int32_t left;
} pen;

static void write_stroke(void *user, tbk_rect rect)
{
    const pen *at = user;
    for (int32_t y = MARGIN + rect.y; y < MARGIN + rect.y + rect.height; y++) {
        for (int32_t x = at->left + rect.x; x < at->left + rect.x + rect.width; x++) {
            at->picture->pixels[y * at->picture->width + x] = ink;
        }
    }
}

static bool draw_panel(tbk_image *picture, int32_t left, panel *half, const tbk_diff *diff,
                       size_t side, const tbk_options *options, tbk_error *error)
{
    tbk_label(side ? "after" : "before", write_stroke, &(pen){picture, left + MARGIN});
    if (!half->renderer) {
        return true;
    }
    tbk_render_options render = {half->region, half->scale, .shapes = true};
    tbk_image *drawn = tbk_render_image(half->renderer, &render, error);
    if (drawn) {
        half->width = TBKI_MIN(half->width, drawn->width);
        half->height = TBKI_MIN(half->height, drawn->height);
        half->mask =
            tbk_image_create(half->width, half->height, &(tbk_palette){.count = 1}, options, error);
    }
    if (half->mask) {
        mark_changes(half, diff, side);
        paint(picture, left, half, drawn);
    }
    tbk_image_free(drawn);
    return half->mask != NULL;
}

// Both halves show the same pixels, so that a place is found at once in the other.
static void choose_region(panel halves[2])
{
    tbk_point low = {INFINITY, INFINITY};
    tbk_point high = {-INFINITY, -INFINITY};
    for (size_t side = 0; side < 2; side++) {
        if (halves[side].renderer) {
            tbk_box box = tbk_renderer_bounds(halves[side].renderer);
            low = (tbk_point){fmin(low.x, box.x), fmin(low.y, box.y)};
            high = (tbk_point){fmax(high.x, box.x + box.width), fmax(high.y, box.y + box.height)};
        }
    }
    tbk_box region = {low.x, low.y, fmax(high.x - low.x, 1), fmax(high.y - low.y, 1)};
    double scale = fmin(1, LONGEST_SIDE / fmax(region.width, region.height));
    for (size_t side = 0; side < 2; side++) {
        halves[side] =
            (panel){halves[side].renderer, region, scale, (int32_t)ceil(region.width * scale),
                    (int32_t)ceil(region.height * scale)};
    }
}

static tbk_image *draw(panel halves[2], const tbk_diff *diff, const tbk_options *options,
                       tbk_error *error)
{
    choose_region(halves);
    int32_t title_width = tbk_label("before", NULL, NULL) + 2 * MARGIN;
    int32_t width = TBKI_MAX(halves[0].width, title_width);
    tbk_image *picture =
        tbk_image_create(2 * width + GAP, halves[0].height + TITLE_HEIGHT, NULL, options, error);
    for (int32_t i = 0; picture && i < picture->width * picture->height; i++) {
        picture->pixels[i] = paper;
    }
    if (picture && !(draw_panel(picture, 0, &halves[0], diff, 0, options, error) &&
                     draw_panel(picture, width + GAP, &halves[1], diff, 1, options, error))) {
        tbk_image_free(picture);
        return NULL;
    }
    return picture;
}

bool tbk_diff_save_picture(const tbk_diff *diff, const char *path, const tbk_options *options,
                           tbk_error *error)
{
    const tbk_document *known = diff->documents[diff->documents[1] ? 1 : 0];
    if (!known || !known->map) {
        return tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(known ? known->path : NULL),
                         "only the changes of a map can be drawn");
    }
    panel halves[2] = {0};
    bool ok = true;
    for (size_t side = 0; ok && side < 2; side++) {
        const tbk_document *document = diff->documents[side];
        ok = !document ||
             (halves[side].renderer = tbk_renderer_create(document->map, options, error));
    }
    tbk_image *picture = ok ? draw(halves, diff, options, error) : NULL;
    ok = picture && tbki_image_save_derived(picture, path, options, error);
    tbk_image_free(picture);
    for (size_t side = 0; side < 2; side++) {
        tbk_image_free(halves[side].mask);
        tbk_renderer_free(halves[side].renderer);
    }
    return ok;
}
