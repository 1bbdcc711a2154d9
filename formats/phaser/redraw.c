// Phaser turns no tile by 60 degrees, turns an oblong one about the wrong point, scales none to the
// grid and reads no tint. Each such look of a tile is drawn once, on a layer of its own in a probe
// map, and becomes a new tile.
#include "phaser/adapter.h"

#include "scene/box.h"

#include <math.h>

enum { SHEET_WIDTH = 2048 };

typedef struct look_key {
    uint32_t gid;
    uint8_t tint[4];
    uint32_t of_object;
} look_key;

// Looks of one tileset, size and offset share a sheet.
typedef struct sheet_key {
    uint32_t first_gid;
    tbk_rect box; // from the bottom left corner of the cell
} sheet_key;

typedef struct look {
    tbk_scene_tile tile;
    tbk_layer *layer; // in the probe
    size_t layer_index;
    tbk_box region; // of the probe's pixels
    uint32_t gid;   // the new one
    struct look *next_on_sheet;
} look;

typedef struct sheet_plan {
    sheet_key key;
    look *first, *last;
    int32_t count;
} sheet_plan;

typedef struct redrawer {
    tbki_adapter *job;
    tbk_map *probe; // made when it is first needed
    tbk_renderer *renderer;
    tbki_table looks, sheets;
} redrawer;

static bool is_tinted(const tbk_scene_layer *layer)
{
    tbk_color tint = layer->tint;
    return tint.set && (tint.r & tint.g & tint.b & tint.a) != 255;
}

static tbk_layer *add_probe_layer(redrawer *work, tbk_layer_kind kind, const tbk_scene_layer *like)
{
    tbki_adapter *job = work->job;
    const tbk_map *map = job->map;
    if (!work->probe) {
        work->probe = tbk_map_create(map->document->path, 1, 1, map->tile_width, map->tile_height,
                                     &job->options, job->error);
    }
    tbk_map *probe = work->probe;
    if (!probe) {
        return NULL;
    }
    probe->orientation = map->orientation;
    probe->hex_side_length = map->hex_side_length;
    probe->stagger_axis = map->stagger_axis;
    probe->tilesets = map->tilesets;
    const char *name = tbki_arena_format(&job->scratch, "%zu", probe->layers.count);
    tbk_layer *layer = name ? tbk_map_add_layer(probe, NULL, kind, name) : NULL;
    if (!layer) {
        tbki_fail_memory(job->error);
        return NULL;
    }
    layer->tint = like->tint;
    return layer;
}

static bool add_look(redrawer *work, tbki_entry *entry, const tbk_scene_layer *layer,
                     const look_key *key)
{
    tbki_adapter *job = work->job;
    look *added = entry->pointer = tbki_arena_alloc(&job->scratch, 1, sizeof *added);
    if (!added) {
        return tbki_fail_memory(job->error);
    }
    added->tile = tbk_scene_find_tile(job->scene, key->gid);
    added->layer = add_probe_layer(work, layer->layer->kind, layer);
    if (!added->layer) {
        return false;
    }
    added->layer_index = work->probe->layers.count - 1;
    if (layer->layer->kind == TBK_LAYER_TILES) {
        added->layer->cells[0] = key->gid;
    } else if (layer->layer->kind == TBK_LAYER_IMAGE) {
        added->layer->image = layer->layer->image;
    } else {
        tbk_object *object = tbk_map_add_object(work->probe, added->layer, "", 0, 0);
        if (!object) {
            return tbki_fail_memory(job->error);
        }
        object->gid = key->gid;
    }
    return true;
}

static bool phaser_draws(const tbk_map *map, tbk_scene_tile tile, uint32_t gid)
{
    bool is_hexagonal = map->orientation == TBK_HEXAGONAL;
    bool turned = is_hexagonal ? gid & (TBK_FLIP_DIAGONAL | TBK_ROTATE_HEX_120)
                               : gid & TBK_FLIP_DIAGONAL && tile.source.width != tile.source.height;
    bool scaled = tile.ref->tileset->render_size == TBK_RENDER_SIZE_GRID &&
                  (tile.source.width != map->tile_width || tile.source.height != map->tile_height);
    return !turned && !scaled;
}

static bool refuse_gid(const tbki_adapter *job, const tbk_layer *layer, uint32_t gid)
{
    tbk_scene_tile tile = tbk_scene_find_tile(job->scene, gid);
    const tbk_image_ref *image = tile.record ? &tile.record->image : NULL;
    if (tile.ref && tbk_image_ref_is_set(&tile.ref->tileset->image)) {
        image = &tile.ref->tileset->image;
    }
    if (image && tbk_image_ref_is_set(image) &&
        !tbk_image_from_ref(image, job->map->document, &job->options, job->error)) {
        return false;
    }
    return tbki_fail(job->error, TBK_ERROR_UNSUPPORTED,
                     tbki_place_of(job->map->document, &layer->node),
                     "layer \"%s\" uses gid %u, which has no picture, and Phaser stops at that",
                     layer->name, gid & ~TBK_GID_FLAGS);
}

// Notes the look that a gid needs or, once the looks are drawn, replaces the gid.
static bool visit_gid(redrawer *work, const tbk_scene_layer *layer, uint32_t *gid)
{
    tbki_adapter *job = work->job;
    if (!(*gid & ~TBK_GID_FLAGS)) {
        *gid = 0;
        return true;
    }
    tbk_scene_tile tile = tbk_scene_find_tile(job->scene, *gid);
    if (!tbki_phaser_has_art(tile)) {
        return refuse_gid(job, layer->layer, *gid);
    }
    bool of_object = layer->layer->kind == TBK_LAYER_OBJECTS;
    if (!is_tinted(layer) && (of_object || phaser_draws(job->map, tile, *gid))) {
        *gid &= ~TBK_ROTATE_HEX_120;
        return true;
    }
    uint32_t kept_flags = of_object ? *gid & TBK_GID_FLAGS : 0;
    tbk_color tint = layer->tint;
    look_key key = {*gid ^ kept_flags, {tint.r, tint.g, tint.b, tint.a}, of_object};
    tbki_entry *entry = tbki_table_put(&work->looks, &key, sizeof key);
    if (!entry) {
        return tbki_fail_memory(job->error);
    }
    if (work->renderer) {
        *gid = ((const look *)entry->pointer)->gid | kept_flags;
    }
    return entry->pointer || add_look(work, entry, layer, &key);
}

static tbk_image *draw(redrawer *work, const look *which)
{
    tbk_render_options render = {which->region, .layers = &which->layer->name, .layer_count = 1};
    return tbk_render_image(work->renderer, &render, work->job->error);
}

static bool visit_picture(redrawer *work, const tbk_scene_layer *layer)
{
    tbki_adapter *job = work->job;
    tbk_image_ref *image = (tbk_image_ref *)&layer->layer->image;
    if (!tbk_image_ref_is_set(image) || !(is_tinted(layer) || image->transparent.set)) {
        return true;
    }
    tbki_entry *entry = tbki_table_put(&work->looks, &layer->index, sizeof layer->index);
    if (!entry) {
        return tbki_fail_memory(job->error);
    }
    if (!work->renderer) {
        return tbk_image_from_ref(image, job->map->document, &job->options, job->error) &&
               add_look(work, entry, layer, &(look_key){0});
    }
    return tbki_phaser_embed(job, image, draw(work, entry->pointer));
}

static bool visit_layer(redrawer *work, const tbk_scene_layer *in_scene)
{
    const tbk_layer *layer = in_scene->layer;
    bool ok = layer->kind != TBK_LAYER_IMAGE || visit_picture(work, in_scene);
    for (size_t i = 0; ok && i < layer->objects.count; i++) {
        ok = visit_gid(work, in_scene, &layer->objects.items[i]->gid);
    }
    for (size_t i = 0; ok && i < tbk_layer_block_count(layer); i++) {
        tbk_block block = tbk_layer_block(layer, i);
        size_t count = tbki_cell_count(block.width, block.height);
        for (size_t j = 0; ok && j < count; j++) {
            ok = visit_gid(work, in_scene, &block.cells[j]);
        }
    }
    return ok;
}

static bool visit_layers(redrawer *work)
{
    bool ok = true;
    for (size_t i = 0; ok && i < tbk_scene_layer_count(work->job->scene); i++) {
        ok = visit_layer(work, tbk_scene_layer_at(work->job->scene, i));
    }
    return ok;
}

// ---- Sheets of looks

static bool measure(void *user, const tbk_quad *quad)
{
    const double slack = 1e-6;
    tbk_point corners[4];
    tbk_quad_corners(quad, corners);
    tbk_box exact = tbki_box_around(corners, 4);
    tbk_point low = {floor(exact.x + slack), floor(exact.y + slack)};
    tbk_point high = {exact.x + exact.width, exact.y + exact.height};
    *(tbk_box *)user =
        (tbk_box){low.x, low.y, ceil(high.x - low.x - slack), ceil(high.y - low.y - slack)};
    return true;
}

static bool plan(redrawer *work, look *which)
{
    const double far = 1 << 28;
    tbki_adapter *job = work->job;
    const tbk_scene *scene = tbk_renderer_scene(work->renderer);
    if (!tbk_scene_walk_layer(scene, tbk_scene_layer_at(scene, which->layer_index),
                              &(tbk_view){{-far, -far, 2 * far, 2 * far}}, measure, &which->region,
                              job->error)) {
        return false;
    }
    tbk_box box = which->region;
    if (!(box.width >= 1 && box.height >= 1 && box.width < far && box.height < far)) {
        return tbki_fail(job->error, TBK_ERROR_LIMIT, tbki_in_file(job->map->document->path),
                         "a tile is too large or too far from its cell to be redrawn");
    }
    if (which->layer->kind == TBK_LAYER_IMAGE) {
        return true;
    }
    tbk_box cell = tbki_phaser_cell_box(work->probe);
    sheet_key key = {which->tile.ref->first_gid, {0, 0, (int32_t)box.width, (int32_t)box.height}};
    if (which->layer->kind == TBK_LAYER_TILES) {
        key.box.x = (int32_t)lround(box.x - cell.x);
        key.box.y = (int32_t)lround(box.y + box.height - (cell.y + cell.height));
    }
    tbki_entry *entry = tbki_table_put(&work->sheets, &key, sizeof key);
    if (entry && !entry->pointer) {
        entry->pointer = tbki_arena_copy(&job->scratch, &(sheet_plan){key}, 1, sizeof(sheet_plan));
    }
    sheet_plan *sheet = entry ? entry->pointer : NULL;
    if (!sheet) {
        return tbki_fail_memory(job->error);
    }
    *(sheet->last ? &sheet->last->next_on_sheet : &sheet->first) = which;
    sheet->last = which;
    sheet->count++;
    return true;
}

static bool draw_sheet(redrawer *work, const sheet_plan *planned)
{
    tbki_adapter *job = work->job;
    tbk_rect box = planned->key.box;
    uint32_t first_gid = job->next_gid;
    const char *name =
        tbki_arena_format(&job->scratch, "%s-redrawn", planned->first->tile.ref->tileset->name);
    tbk_tileset *sheet = tbki_phaser_add_sheet(job, name, first_gid, box.width, box.height);
    if (!sheet) {
        return false;
    }
    int32_t columns = box.width < SHEET_WIDTH ? SHEET_WIDTH / box.width : 1;
    sheet->columns = columns = TBKI_MIN(columns, planned->count);
    int32_t rows = (planned->count + columns - 1) / columns;
    sheet->tile_count = columns * rows;
    sheet->offset_x = box.x;
    sheet->offset_y = box.y;
    job->next_gid = first_gid + (uint32_t)sheet->tile_count;
    if ((job->next_gid & TBK_GID_FLAGS) || rows > INT32_MAX / box.height) {
        return tbki_fail(job->error, TBK_ERROR_LIMIT, tbki_in_file(job->map->document->path),
                         "there is no room for the tiles that must be redrawn");
    }
    tbk_image *picture =
        tbk_image_create(columns * box.width, rows * box.height, NULL, &job->options, job->error);
    int32_t id = 0;
    for (look *which = planned->first; picture && which; which = which->next_on_sheet, id++) {
        which->gid = first_gid + (uint32_t)id;
        tbk_image *tile = draw(work, which);
        if (tile && tbki_phaser_copy_record(job, sheet, (uint32_t)id, which->tile.record)) {
            tbk_image_blit(picture, id % columns * box.width, id / columns * box.height, tile,
                           (tbk_rect){0, 0, box.width, box.height}, 0);
        } else {
            tbk_image_free(picture);
            picture = NULL;
        }
        tbk_image_free(tile);
    }
    return tbki_phaser_embed(job, &sheet->image, picture);
}

bool tbki_phaser_redraw(tbki_adapter *job)
{
    redrawer work = {job, .looks.arena = &job->scratch, .sheets.arena = &job->scratch};
    bool ok = visit_layers(&work);
    if (ok && work.probe) {
        work.renderer = tbk_renderer_create(work.probe, &job->options, job->error);
        ok = work.renderer != NULL;
        for (const tbki_entry *entry = work.looks.first; ok && entry; entry = entry->next) {
            ok = plan(&work, entry->pointer);
        }
        for (const tbki_entry *entry = work.sheets.first; ok && entry; entry = entry->next) {
            ok = draw_sheet(&work, entry->pointer);
        }
        ok = ok && visit_layers(&work);
    }
    tbk_renderer_free(work.renderer);
    tbk_map_free(work.probe);
    return ok;
}
