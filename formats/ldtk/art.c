// Gids for the pictures that a level shows.
#include "ldtk/import.h"

#include "base/path.h"

#include <math.h>

tbk_rect tbki_ldtk_whole_pixels(const double values[4])
{
    int32_t x = (int32_t)lround(values[0]);
    int32_t y = (int32_t)lround(values[1]);
    return (tbk_rect){x, y, (int32_t)lround(values[0] + values[2]) - x,
                      (int32_t)lround(values[1] + values[3]) - y};
}

void tbki_ldtk_check_picture(const tbki_ldtk_project *project, const char *what, const char *source)
{
    if (!tbki_path_is_readable_image(source)) {
        tbki_warn(&project->options, tbki_in_file(project->path),
                  "the %s %s cannot be read, so it cannot be drawn; export it as PNG", what,
                  source);
    }
}

static void check_sheet(const tbki_ldtk_project *project, tbki_ldtk_sheet *sheet)
{
    const tbk_tileset *tileset = sheet->tileset;
    if (sheet->checked || tileset->image.data.size) {
        return;
    }
    sheet->checked = true;
    if (tileset->image.source[0]) {
        tbki_ldtk_check_picture(project, "atlas", tileset->image.source);
    } else {
        tbki_warn(&project->options, tbki_in_file(project->path),
                  "the atlas %s has no file, so its tiles cannot be drawn", tileset->name);
    }
}

static bool use_sheet(tbki_ldtk_level *level, tbki_ldtk_sheet *sheet)
{
    if (sheet->user == level->map) {
        return true;
    }
    sheet->user = level->map;
    sheet->first_gid = level->next_gid;
    level->next_gid += (uint32_t)sheet->tileset->tile_count;
    if (level->next_gid > ~TBK_GID_FLAGS / 2) {
        return tbki_ldtk_fail(level->in, TBK_ERROR_LIMIT, level->in->json.root,
                              "a level's atlases have more tiles than a map can number");
    }
    return tbki_ldtk_made(level->in,
                          tbki_map_add_ref(level->map, sheet->tileset, false, sheet->first_gid));
}

uint32_t tbki_ldtk_gid(tbki_ldtk_level *level, tbki_ldtk_sheet *sheet, tbk_rect source)
{
    check_sheet(level->project, sheet);
    const tbk_tileset *tileset = sheet->tileset;
    int32_t size = tileset->tile_width;
    int32_t step = size + tileset->spacing;
    int32_t x = source.x - tileset->margin;
    int32_t y = source.y - tileset->margin;
    int64_t id = (int64_t)(y / step) * tileset->columns + x / step;
    bool whole = source.width == size && source.height == size && x >= 0 && y >= 0 &&
                 x % step == 0 && y % step == 0 && x / step < tileset->columns &&
                 id < tileset->tile_count;
    return whole && use_sheet(level, sheet) ? sheet->first_gid + (uint32_t)id : 0;
}

bool tbki_ldtk_show_tile(tbki_ldtk_level *level, tbk_object *object, tbki_ldtk_sheet *sheet,
                         tbk_rect source)
{
    uint32_t gid = tbki_ldtk_gid(level, sheet, source);
    if (!gid) {
        return tbki_ldtk_show_part(level, object, &sheet->tileset->image, source);
    }
    object->gid |= gid;
    object->y += object->height;
    return true;
}

static bool add_part(tbk_tileset *parts, const tbk_image_ref *image, tbk_rect source)
{
    tbk_tile *tile = tbk_element_create(parts->document, TBK_ELEMENT_TILE);
    const char *path = tbk_document_text(parts->document, image->source);
    if (!tile || !path) {
        return false;
    }
    tile->id = (uint32_t)parts->tile_count++;
    tile->image.source = path;
    tile->image.width = image->width;
    tile->image.height = image->height;
    tile->image_rect = source;
    parts->tile_width = TBKI_MAX(parts->tile_width, source.width);
    parts->tile_height = TBKI_MAX(parts->tile_height, source.height);
    return tbk_list_append(parts->document, &parts->tiles, tile);
}

bool tbki_ldtk_show_part(tbki_ldtk_level *level, tbk_object *object, const tbk_image_ref *image,
                         tbk_rect source)
{
    tbki_ldtk_file *in = level->in;
    if (!image->source[0] || source.x < 0 || source.y < 0 || source.width <= 0 ||
        source.height <= 0) {
        object->gid = 0; // there is no such picture, so it stays a rectangle
        return !in->failed;
    }
    if (!level->parts && !in->failed) {
        level->parts = tbk_tileset_create(level->map->document->path, "Parts", 1, 1,
                                          &level->project->options, in->error);
    }
    if (!level->parts) {
        in->failed = true;
        return false;
    }
    struct {
        tbk_rect source;
        const char *file;
    } key = {source, image->source};
    tbki_entry *known = tbki_table_put(&level->part_ids, &key, sizeof key);
    if (!tbki_ldtk_made(in, known && (known->number || add_part(level->parts, image, source)))) {
        return false;
    }
    known->number = known->number ? known->number : level->parts->tiles.count;
    object->gid |= (uint32_t)known->number - 1;
    object->y += object->height;
    return tbki_ldtk_made(in,
                          tbki_buffer_append(&level->part_objects, &object, sizeof(tbk_object *)));
}

bool tbki_ldtk_finish_parts(tbki_ldtk_level *level)
{
    tbk_object **objects = (tbk_object **)level->part_objects.data;
    for (size_t i = 0; i < level->part_objects.size / sizeof(tbk_object *); i++) {
        objects[i]->gid += level->next_gid;
    }
    return tbki_ldtk_made(level->in, !level->parts || tbki_map_add_ref(level->map, level->parts,
                                                                       true, level->next_gid));
}
