// A tileset's tiles side by side, each above its id.
#include "render/picture.h"

#include "base/number.h"
#include "scene/scene.h"

#include <math.h>

enum { GAP = 2 }; // pixels between slots, and around their content

static tbk_scene_tile tile_in_slot(const tbk_renderer *renderer, size_t slot)
{
    const tbki_scene_tileset *set = renderer->scene->tilesets;
    tbk_scene_tile tile;
    tbki_scene_tile_of(set, set->sheet ? (uint32_t)slot : set->records[slot].id, &tile);
    return tile;
}

bool tbki_contact_sheet_start(tbk_renderer *renderer, tbk_error *error)
{
    const tbki_scene_tileset *set = renderer->scene->tilesets;
    size_t count = set->sheet ? set->sheet_tiles : set->record_count;
    if (set->sheet && renderer->art[0].failure) {
        return tbki_fail_with(error, renderer->art[0].failure);
    }
    if (count == 0) {
        return tbki_fail(error, TBK_ERROR_INVALID, tbki_in_file(set->ref->tileset->document->path),
                         "the tileset has no tiles");
    }
    char last_id[TBKI_NUMBER_SIZE];
    double digits = (double)tbki_format_int(last_id, tile_in_slot(renderer, count - 1).id);
    renderer->sheet = (tbki_contact_sheet){
        .count = count,
        .columns = set->sheet ? set->columns : (size_t)ceil(sqrt((double)count)),
        .slot_width = tbki_max(set->largest_width, digits * tbk_label("0", NULL, NULL)) + 3 * GAP,
        .slot_height = set->largest_height + TBK_LABEL_HEIGHT + 3 * GAP};
    return true;
}

tbk_box tbki_contact_sheet_bounds(const tbki_contact_sheet *sheet)
{
    size_t rows = (sheet->count + sheet->columns - 1) / sheet->columns;
    return (tbk_box){0, 0, (double)sheet->columns * sheet->slot_width + GAP,
                     (double)rows * sheet->slot_height + GAP};
}

// The first slot of the row at a height.
static size_t slot_at(const tbki_contact_sheet *sheet, double y)
{
    return (size_t)tbki_clamp(floor(y / sheet->slot_height) * (double)sheet->columns, 0,
                              (double)sheet->count);
}

static tbk_box slot_box(const tbki_contact_sheet *sheet, size_t slot)
{
    size_t row = slot / sheet->columns, column = slot % sheet->columns;
    return (tbk_box){(double)column * sheet->slot_width + GAP,
                     (double)row * sheet->slot_height + GAP, sheet->slot_width - GAP,
                     sheet->slot_height - GAP};
}

static void fill_box(tbki_canvas *canvas, tbk_box box, tbk_rgba color)
{
    tbk_point corners[4];
    tbki_box_corners(box, corners);
    tbki_canvas_fill_polygon(canvas, &(tbk_quad){.opacity = 1}, corners, 4, color);
}

void tbki_contact_sheet_draw_slots(const tbk_renderer *renderer, tbki_canvas *canvas, tbk_box area)
{
    const tbki_contact_sheet *sheet = &renderer->sheet;
    area = tbki_box_grow(area, 0, TBK_LABEL_HEIGHT / canvas->from_map.yy);
    fill_box(canvas, tbki_contact_sheet_bounds(sheet), (tbk_rgba){32, 34, 40, 255});
    size_t end = slot_at(sheet, area.y + area.height + sheet->slot_height);
    for (size_t slot = slot_at(sheet, area.y); slot < end; slot++) {
        tbk_box box = slot_box(sheet, slot);
        fill_box(canvas, box, (tbk_rgba){72, 76, 88, 255});
        char id[TBKI_NUMBER_SIZE];
        tbki_format_int(id, tile_in_slot(renderer, slot).id);
        tbk_point at = tbk_transform_point(
            &canvas->from_map,
            (tbk_point){box.x + box.width / 2, box.y + box.height - TBK_LABEL_HEIGHT / 2.0});
        tbki_canvas_label(canvas, tbki_round(at.x - tbk_label(id, NULL, NULL) / 2.0),
                          tbki_round(at.y - TBK_LABEL_HEIGHT / 2.0), id,
                          (tbk_rgba){255, 255, 255, 255});
    }
}

bool tbki_contact_sheet_walk(const tbk_renderer *renderer, tbk_box area, tbk_quad_fn *visit,
                             void *user)
{
    const tbki_contact_sheet *sheet = &renderer->sheet;
    size_t end = slot_at(sheet, area.y + area.height + sheet->slot_height);
    for (size_t slot = slot_at(sheet, area.y); slot < end; slot++) {
        tbk_scene_tile tile = tile_in_slot(renderer, slot);
        tbk_box box = slot_box(sheet, slot);
        tbk_quad quad = {.image = tile.image,
                         .source = tile.source,
                         .box = {box.x + floor((box.width - tile.source.width) / 2),
                                 box.y + box.height - TBK_LABEL_HEIGHT - GAP - tile.source.height,
                                 tile.source.width, tile.source.height},
                         .opacity = 1,
                         .tile = tile};
        if (tile.image && !visit(user, &quad)) {
            return false;
        }
    }
    return true;
}
