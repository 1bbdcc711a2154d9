// From gids to tiles and their art.
#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>

static int compare_ids(const void *first, const void *second)
{
    const tbki_scene_record *a = first, *b = second;
    if (a->id != b->id) {
        return TBKI_COMPARE(a->id, b->id);
    }
    return TBKI_COMPARE(a->place, b->place);
}

static bool add_records(tbk_scene *scene, tbki_scene_tileset *set, const tbk_tileset *tileset)
{
    set->records = tbki_arena_alloc(&scene->arena, tileset->tiles.count, sizeof *set->records);
    if (!set->records || !tbki_scene_add_image(scene, &tileset->image, tileset, &set->sheet)) {
        return false;
    }
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        const tbk_tile *tile = tileset->tiles.items[i];
        tbki_scene_record *record = &set->records[set->record_count++];
        *record = (tbki_scene_record){.id = tile->id, .place = i, .tile = tile};
        if (!set->sheet && !tbki_scene_add_image(scene, &tile->image, tileset, &record->image)) {
            return false;
        }
        if (tile->animation.count > 0) {
            set->animated = true;
            if (!tbki_record_time_frames(record, &scene->arena) ||
                !tbki_buffer_append(&scene->animated, &tile, sizeof tile)) {
                return false;
            }
        }
    }
    qsort(set->records, set->record_count, sizeof *set->records, compare_ids);
    return true;
}

bool tbki_scene_list_tilesets(tbk_scene *scene)
{
    size_t count = scene->map->tilesets.count;
    tbki_table first_uses = {.arena = &scene->arena};
    scene->tilesets = tbki_arena_alloc(&scene->arena, count, sizeof *scene->tilesets);
    if (!scene->tilesets) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const tbk_tileset_ref *ref = scene->map->tilesets.items[i];
        tbki_entry *first = tbki_table_put(&first_uses, &ref->tileset, sizeof ref->tileset);
        if (!first) {
            return false;
        }
        scene->tilesets[i] = (tbki_scene_tileset){.ref = ref, .earlier = first->pointer};
        first->pointer = first->pointer ? first->pointer : &scene->tilesets[i];
    }
    scene->tileset_count = count;
    return tbki_gid_index_build(&scene->gids, &scene->arena, scene->map);
}

bool tbki_scene_add_tilesets(tbk_scene *scene)
{
    for (size_t i = 0; i < scene->tileset_count; i++) {
        tbki_scene_tileset *set = &scene->tilesets[i];
        if (set->ref->tileset && !set->earlier && !add_records(scene, set, set->ref->tileset)) {
            return false;
        }
    }
    return true;
}

static bool has_size(const tbk_scene_image *image)
{
    return image->width > 0 && image->height > 0;
}

// The part of its own image that a tile of a collection shows.
static tbk_rect own_source(const tbki_scene_record *record, const tbk_tileset *tileset)
{
    if (record->tile->image_rect.width > 0 && record->tile->image_rect.height > 0) {
        return record->tile->image_rect;
    }
    return has_size(record->image) ? (tbk_rect){0, 0, record->image->width, record->image->height}
                                   : (tbk_rect){0, 0, tileset->tile_width, tileset->tile_height};
}

static void note_art(tbki_scene_tileset *set, int32_t width, int32_t height)
{
    set->has_art = true;
    set->largest_width = tbki_max(set->largest_width, width);
    set->largest_height = tbki_max(set->largest_height, height);
    set->smallest_side = tbki_max(1, tbki_min(set->smallest_side, tbki_min(width, height)));
}

static void cut_sheet(tbki_scene_tileset *set, const tbk_tileset *tileset)
{
    if (!has_size(set->sheet)) {
        // Any id may lie on a sheet of unknown size.
        set->columns = tileset->columns > 0 ? (uint32_t)tileset->columns : 1;
        set->sheet_tiles = ~TBK_GID_FLAGS;
        return;
    }
    int32_t columns = tbk_sheet_tiles_along(set->sheet->width, tileset->tile_width, tileset->margin,
                                            tileset->spacing);
    int32_t rows = tbk_sheet_tiles_along(set->sheet->height, tileset->tile_height, tileset->margin,
                                         tileset->spacing);
    set->columns = (uint32_t)columns;
    set->sheet_tiles = (uint32_t)tbki_floor((double)columns * rows);
}

static void cut_tileset(tbki_scene_tileset *set, const tbk_tileset *tileset)
{
    set->smallest_side = INFINITY;
    if (set->sheet) {
        cut_sheet(set, tileset);
        note_art(set, tileset->tile_width, tileset->tile_height);
    }
    for (size_t i = 0; i < set->record_count; i++) {
        if (set->records[i].image) {
            tbk_rect source = own_source(&set->records[i], tileset);
            note_art(set, source.width, source.height);
        }
    }
}

void tbki_scene_cut_tilesets(tbk_scene *scene)
{
    for (size_t i = 0; i < scene->tileset_count; i++) {
        tbki_scene_tileset *set = &scene->tilesets[i];
        if (set->earlier) {
            tbki_scene_tileset again = *set->earlier;
            again.ref = set->ref;
            again.earlier = set->earlier;
            *set = again;
        } else {
            cut_tileset(set, set->ref->tileset);
        }
    }
}

const tbki_scene_tileset *tbki_scene_find_tileset(const tbk_scene *scene, uint32_t gid)
{
    const tbki_gid_range *range = tbki_gid_index_find(&scene->gids, gid);
    return range ? &scene->tilesets[range->index] : NULL;
}

static const tbki_scene_record *find_record(const tbki_scene_tileset *set, uint32_t id)
{
    size_t low = 0, high = set->record_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (set->records[middle].id <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 && set->records[low - 1].id == id ? &set->records[low - 1] : NULL;
}

static int32_t sheet_position(const tbk_tileset *tileset, uint32_t index, int32_t tile_size)
{
    return tbki_floor(tileset->margin + index * ((double)tile_size + tileset->spacing));
}

void tbki_scene_tile_of(const tbki_scene_tileset *set, uint32_t id, tbk_scene_tile *tile)
{
    const tbk_tileset *tileset = set->ref->tileset;
    const tbki_scene_record *record = find_record(set, id);
    *tile = (tbk_scene_tile){.ref = set->ref, .id = id, .record = record ? record->tile : NULL};
    if (id < set->sheet_tiles) {
        tile->image = set->sheet;
        tile->source = (tbk_rect){sheet_position(tileset, id % set->columns, tileset->tile_width),
                                  sheet_position(tileset, id / set->columns, tileset->tile_height),
                                  tileset->tile_width, tileset->tile_height};
    } else if (record && record->image) {
        tile->image = record->image;
        tile->source = own_source(record, tileset);
    }
}

static tbk_scene_tile tile_in(const tbki_scene_tileset *set, uint32_t gid)
{
    tbk_scene_tile tile = {0};
    if (set) {
        tbki_scene_tile_of(set, (gid & ~TBK_GID_FLAGS) - set->ref->first_gid, &tile);
    }
    return tile;
}

tbk_scene_tile tbk_scene_find_tile(const tbk_scene *scene, uint32_t gid)
{
    return tile_in(tbki_scene_find_tileset(scene, gid), gid);
}

void tbki_quad_show(tbk_quad *quad, const tbk_scene *scene, uint32_t gid, int64_t time)
{
    const tbki_scene_tileset *set = tbki_scene_find_tileset(scene, gid);
    quad->gid = gid;
    quad->tile = tile_in(set, gid);
    tbk_scene_tile frame;
    const tbk_scene_tile *shown = &quad->tile;
    if (shown->record && shown->record->animation.count > 0) {
        tbki_scene_tile_of(set, tbki_record_frame_at(find_record(set, shown->id), time), &frame);
        shown = &frame;
    }
    quad->image = shown->image;
    quad->source = shown->source;
}

tbk_box tbki_scene_offset_range(const tbki_scene_tileset *set, double side)
{
    const tbk_tileset *tileset = set->ref->tileset;
    double scale = side > 0 ? tbki_max(1, side / set->smallest_side) : 1;
    tbk_point ends[] = {{0, 0}, {tileset->offset_x * scale, tileset->offset_y * scale}};
    return tbki_box_around(ends, 2);
}
