// Phaser's tilesets are sheets with the same margin all round and no colour key. Of a collection it
// forgets all but the files, so each of those tiles becomes a sheet of its own.
#include "phaser/adapter.h"

#include "base/path.h"
#include "base/writer.h"
#include "map/document.h"
#include "scene/box.h"

tbk_box tbki_phaser_cell_box(const tbk_map *map)
{
    tbk_point corners[6];
    return tbki_box_around(corners, tbk_cell_corners(map, (tbk_cell){0, 0}, corners));
}

bool tbki_phaser_embed(tbki_adapter *job, tbk_image_ref *ref, tbk_image *picture)
{
    tbki_buffer png = tbki_buffer_start(&job->options);
    bool ok =
        picture && tbk_image_write(picture, tbki_buffer_sink(&png), &job->options, job->error);
    if (ok) {
        const uint8_t *kept =
            tbki_arena_copy(tbki_arena_of(job->map->document), png.data, png.size, 1);
        *ref = (tbk_image_ref){"", picture->width, picture->height, {0}, "png", {kept, png.size}};
        ok = kept || tbki_fail_memory(job->error);
    }
    tbki_buffer_free(&png);
    tbk_image_free(picture);
    return ok;
}

// Makes `to` hold a picture of that size with `part` of the scene's image in its top left corner.
static bool embed_part(tbki_adapter *job, tbk_image_ref *to, const tbk_scene_image *from,
                       tbk_rect part, int32_t width, int32_t height)
{
    tbk_image *whole = tbk_scene_image_load(from, &job->options, job->error);
    tbk_image *picture =
        whole ? tbk_image_create(width, height, NULL, &job->options, job->error) : NULL;
    if (picture) {
        tbk_image_blit(picture, 0, 0, whole, part, 0);
    }
    tbk_image_free(whole);
    return tbki_phaser_embed(job, to, picture);
}

static bool keep(tbki_adapter *job, tbk_tileset_ref *ref)
{
    uint32_t end = ref->first_gid + (uint32_t)ref->embedded.tile_count;
    job->next_gid = TBKI_MAX(job->next_gid, end);
    return tbk_list_append(job->map->document, &job->tilesets, ref) || tbki_fail_memory(job->error);
}

tbk_tileset *tbki_phaser_add_sheet(tbki_adapter *job, const char *name, uint32_t first_gid,
                                   int32_t tile_width, int32_t tile_height)
{
    tbk_document *document = job->map->document;
    tbk_tileset_ref *ref = tbk_element_create(document, TBK_ELEMENT_TILESET_REF);
    name = name ? tbk_document_text(document, name) : NULL;
    if (!ref || !name) {
        tbki_fail_memory(job->error);
        return NULL;
    }
    ref->first_gid = first_gid;
    ref->tileset = &ref->embedded;
    ref->embedded.document = document;
    ref->embedded.name = name;
    ref->embedded.tile_width = ref->embedded.image.width = tile_width;
    ref->embedded.tile_height = ref->embedded.image.height = tile_height;
    ref->embedded.columns = ref->embedded.tile_count = 1;
    return keep(job, ref) ? &ref->embedded : NULL;
}

bool tbki_phaser_copy_record(tbki_adapter *job, tbk_tileset *sheet, uint32_t id,
                             const tbk_tile *record)
{
    if (!record || !(record->class_name[0] || record->properties.count || record->collision)) {
        return true;
    }
    tbk_tile *tile = tbk_element_create(sheet->document, TBK_ELEMENT_TILE);
    if (!tile || !tbk_list_append(sheet->document, &sheet->tiles, tile)) {
        return tbki_fail_memory(job->error);
    }
    tile->id = id;
    tile->class_name = record->class_name;
    tile->properties = record->properties;
    tile->collision = record->collision;
    return true;
}

// Frames count from the tile's own gid now, so they can name only later tiles.
static bool carry_animation(tbki_adapter *job, tbk_tileset *sheet, const tbk_tile *from)
{
    for (size_t i = 0; i < from->animation.count; i++) {
        if (from->animation.items[i]->tile_id < from->id) {
            tbki_warn(&job->options, tbki_place_of(job->map->document, &job->map->node),
                      "the animation of \"%s\" is left out, since it goes back to earlier tiles",
                      sheet->name);
            return true;
        }
    }
    tbk_tile *tile = from->animation.count ? tbk_tileset_put_tile(sheet, 0) : NULL;
    for (size_t i = 0; i < from->animation.count; i++) {
        tbk_frame *frame =
            tbk_element_copy(sheet->document, &from->animation.items[i]->node, sheet->document);
        if (!tile || !frame || !tbk_list_append(sheet->document, &tile->animation, frame)) {
            return tbki_fail_memory(job->error);
        }
        frame->tile_id -= from->id;
    }
    return true;
}

static bool split_off_tile(tbki_adapter *job, const tbk_tileset_ref *ref, const tbk_tile *record)
{
    uint32_t gid = ref->first_gid + record->id;
    tbk_scene_tile tile = tbk_scene_find_tile(job->scene, gid);
    if (tile.record != record || !tbki_phaser_has_art(tile)) {
        return true; // it has no art, or the gid is another tileset's
    }
    const tbk_tileset *collection = ref->tileset;
    const char *stem = record->image.source[0] ? tbki_path_stem(&job->scratch, record->image.source)
                                               : tbki_arena_format(&job->scratch, "%u", record->id);
    const char *name =
        stem ? tbki_arena_format(&job->scratch, "%s/%s", collection->name, stem) : NULL;
    tbk_rect part = tile.source;
    tbk_tileset *sheet = tbki_phaser_add_sheet(job, name, gid, part.width, part.height);
    if (!sheet) {
        return false;
    }
    sheet->class_name = collection->class_name;
    sheet->properties = collection->properties;
    sheet->offset_x = collection->offset_x;
    sheet->offset_y = collection->offset_y;
    sheet->image = record->image;
    sheet->image.transparent = (tbk_color){0}; // Tiled ignores it on a tile
    sheet->image.width = part.width;
    sheet->image.height = part.height;
    bool is_whole = part.x == 0 && part.y == 0 && part.width == tile.image->width &&
                    part.height == tile.image->height;
    return (is_whole ||
            embed_part(job, &sheet->image, tile.image, part, part.width, part.height)) &&
           tbki_phaser_copy_record(job, sheet, 0, record) && carry_animation(job, sheet, record);
}

// The length of a side on which Phaser, which counts the margin twice, finds Tiled's tiles.
static int32_t side_for(const tbk_tileset *sheet, int32_t pixels, int32_t tile_size)
{
    int32_t count = tbk_sheet_tiles_along(pixels, tile_size, sheet->margin, sheet->spacing);
    int64_t side =
        2 * (int64_t)sheet->margin + count * ((int64_t)tile_size + sheet->spacing) - sheet->spacing;
    return side < INT32_MAX ? (int32_t)side : INT32_MAX;
}

static bool adapt_sheet(tbki_adapter *job, tbk_tileset_ref *ref)
{
    tbk_tileset *sheet = &ref->embedded;
    tbk_scene_tile first = tbk_scene_find_tile(job->scene, ref->first_gid);
    const tbk_scene_image *image = first.image;
    if (first.ref != ref || !tbki_phaser_has_art(first)) {
        return true; // none of its tiles can be used, so it is left out
    }
    tbk_rect whole = {0, 0, image->width, image->height};
    int32_t width = side_for(sheet, whole.width, sheet->tile_width);
    int32_t height = side_for(sheet, whole.height, sheet->tile_height);
    // The scene's own tileset stays as it is, for the tiles that are redrawn from it.
    tbk_tileset_ref *copy = tbk_document_alloc(job->map->document, 1, sizeof *copy);
    if (!copy) {
        return tbki_fail_memory(job->error);
    }
    *copy = *ref;
    copy->tileset = sheet = &copy->embedded;
    sheet->image.width = whole.width;
    sheet->image.height = whole.height;
    tbki_tileset_count_tiles(sheet, &sheet->columns, &sheet->tile_count);
    tbki_warn_if_resized(&ref->embedded, sheet->columns, &job->options);
    bool serves = width <= whole.width && height <= whole.height && !sheet->image.transparent.set;
    return (serves || embed_part(job, &sheet->image, image, whole, width, height)) &&
           keep(job, copy);
}

bool tbki_phaser_make_sheets(tbki_adapter *job)
{
    bool ok = true;
    for (size_t i = 0; ok && i < job->map->tilesets.count; i++) {
        tbk_tileset_ref *ref = job->map->tilesets.items[i];
        if (tbk_image_ref_is_set(&ref->embedded.image)) {
            ok = adapt_sheet(job, ref);
            continue;
        }
        for (size_t j = 0; ok && j < ref->embedded.tiles.count; j++) {
            ok = split_off_tile(job, ref, ref->embedded.tiles.items[j]);
        }
    }
    return ok;
}
