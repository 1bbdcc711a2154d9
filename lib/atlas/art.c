#include "atlas/art.h"

#include "base/path.h"
#include "image/colors.h"
#include "map/document.h"
#include "map/schema.h"

#include <tilebake/edit.h>

bool tbki_art_start(tbki_art *art, const tbk_tileset *tileset, tbki_arena *arena,
                    const tbk_options *options, tbk_error *error)
{
    *art = (tbki_art){.tileset = tileset,
                      .options = options,
                      .records.arena = arena,
                      .made = tbki_buffer_start(options),
                      .made_pixels = &art->own_pixels};
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        tbk_tile *tile = tileset->tiles.items[i];
        tbki_entry *entry = tbki_table_put(&art->records, &tile->id, sizeof tile->id);
        if (!entry) {
            return tbki_fail_memory(error);
        }
        entry->pointer = tile;
    }
    return true;
}

void tbki_art_free(tbki_art *art)
{
    for (size_t i = 0; i < art->made.size / sizeof(tbk_image *); i++) {
        tbk_image_free(((tbk_image **)art->made.data)[i]);
    }
    tbki_buffer_free(&art->made);
}

tbk_tile *tbki_art_record(const tbki_art *art, uint32_t id)
{
    const tbki_entry *entry = tbki_table_find(&art->records, &id, sizeof id);
    return entry ? entry->pointer : NULL;
}

bool tbki_record_matters(const tbk_tile *record)
{
    return record && (record->class_name[0] || record->properties.count || record->collision ||
                      record->animation.count);
}

const tbk_image_ref *tbki_art_image_ref(const tbki_art *art, uint32_t id)
{
    if (tbk_image_ref_is_set(&art->tileset->image)) {
        return &art->tileset->image;
    }
    const tbk_tile *tile = tbki_art_record(art, id);
    return tile && tbk_image_ref_is_set(&tile->image) ? &tile->image : NULL;
}

const tbk_image *tbki_sheet_load(const tbk_tileset *tileset, tbk_sheet *sheet,
                                 const tbk_options *options, tbk_error *error)
{
    *sheet =
        (tbk_sheet){tileset->tile_width, tileset->tile_height, tileset->margin, tileset->spacing};
    const tbk_image *image = tbk_image_from_ref(&tileset->image, tileset->document, options, error);
    tbk_error cause;
    if (image && !tbk_sheet_measure(sheet, image, &cause)) {
        tbki_fail(error, cause.kind, tbki_in_file(tileset->document->path), "tileset \"%s\": %s",
                  tileset->name, cause.message);
        return NULL;
    }
    if (image) {
        tbki_warn_if_resized(tileset, sheet->columns, options);
    }
    return image;
}

// A copy of `area` that belongs to the art. It is transparent where it leaves the image.
static tbk_image *make_copy(tbki_art *art, const tbk_image *image, tbk_rect area, bool indexed,
                            tbk_error *error)
{
    if (!tbki_count_pixels(art->made_pixels, tbki_cell_count(area.width, area.height),
                           art->tileset->document->path, art->options, error)) {
        return NULL;
    }
    tbk_image *copy = tbk_image_create(area.width, area.height, indexed ? &image->palette : NULL,
                                       art->options, error);
    if (copy && !tbki_buffer_append(&art->made, &copy, sizeof copy)) {
        tbk_image_free(copy);
        tbki_fail_memory(error);
        return NULL;
    }
    if (copy) {
        tbk_image_blit(copy, 0, 0, image, area, 0);
    }
    return copy;
}

static tbk_rect all_of(const tbk_image *image)
{
    return (tbk_rect){0, 0, image->width, image->height};
}

static bool load_sheet(tbki_art *art, tbk_error *error)
{
    if (art->image) {
        return true;
    }
    art->image = tbki_sheet_load(art->tileset, &art->sheet, art->options, error);
    if (art->image && art->tileset->image.transparent.set) {
        tbk_image *keyed =
            make_copy(art, art->image, all_of(art->image), art->image->indices, error);
        if (keyed) {
            tbk_image_apply_key(keyed, art->tileset->image.transparent);
        }
        art->image = keyed;
    }
    return art->image;
}

static bool collection_sprite(tbki_art *art, const tbk_tile *tile, tbk_sprite *sprite,
                              tbk_error *error)
{
    const tbk_image *image =
        tbk_image_from_ref(&tile->image, art->tileset->document, art->options, error);
    if (!image) {
        return false;
    }
    tbk_rect area = tile->image_rect;
    if (area.width <= 0 || area.height <= 0) {
        area = all_of(image);
    }
    if (area.x < 0 || area.y < 0 || area.width > image->width - area.x ||
        area.height > image->height - area.y) {
        image = make_copy(art, image, area, false, error);
        area.x = area.y = 0;
    }
    *sprite = (tbk_sprite){.image = image, .area = area};
    return image;
}

bool tbki_art_sprite(tbki_art *art, uint32_t id, tbk_sprite *sprite, tbk_error *error)
{
    *sprite = (tbk_sprite){0};
    const tbk_image_ref *ref = tbki_art_image_ref(art, id);
    if (ref != &art->tileset->image) {
        return !ref || collection_sprite(art, tbki_art_record(art, id), sprite, error);
    }
    if (!load_sheet(art, error)) {
        return false;
    }
    if (id < (int64_t)art->sheet.columns * art->sheet.rows) {
        *sprite = (tbk_sprite){.image = art->image, .area = tbk_sheet_tile(&art->sheet, id)};
    }
    return true;
}

uint32_t *tbki_art_ids(tbki_art *art, size_t *count, tbk_error *error)
{
    bool is_sheet = tbk_image_ref_is_set(&art->tileset->image);
    if (is_sheet && !load_sheet(art, error)) {
        return NULL;
    }
    *count = is_sheet ? (size_t)art->sheet.columns * (size_t)art->sheet.rows : art->records.count;
    uint32_t *ids = tbki_arena_alloc(art->records.arena, *count, sizeof *ids);
    if (!ids) {
        tbki_fail_memory(error);
        return NULL;
    }
    const tbki_entry *record = art->records.first;
    for (size_t i = 0; i < *count; i++) {
        ids[i] = is_sheet ? (uint32_t)i : ((const tbk_tile *)record->pointer)->id;
        record = is_sheet ? NULL : record->next;
    }
    return ids;
}

bool tbki_refer_to(tbk_document *document, const char **reference, const char *path)
{
    tbki_arena scratch = tbki_scratch_for(document);
    // The very way back of the move that saving will make, so that the two cancel out.
    tbki_rebase out;
    const char *way =
        path && tbki_rebase_start(&out, &scratch, document->path, path)
            ? tbki_rebase_path(&(tbki_rebase){out.to, out.from}, &scratch, tbki_path_name(path))
            : NULL;
    const char *kept = way ? tbk_document_text(document, way) : NULL;
    tbki_arena_free(&scratch);
    *reference = kept ? kept : *reference;
    return kept;
}

static bool set_image(tbk_document *document, tbk_node *owner, tbk_image_ref *ref, const char *path,
                      const tbk_image *image)
{
    tbki_unstate_group(owner, "image");
    *ref = (tbk_image_ref){"", image->width, image->height, ref->transparent, .format = ""};
    return tbki_refer_to(document, &ref->source, path);
}

bool tbki_tileset_set_sheet(tbk_tileset *tileset, const char *path, const tbk_image *image,
                            const tbk_sheet *sheet)
{
    tileset->margin = sheet->margin;
    tileset->spacing = sheet->spacing;
    tileset->columns = sheet->columns;
    tileset->tile_count = sheet->columns * sheet->rows;
    return set_image(tileset->document, &tileset->node, &tileset->image, path, image);
}

bool tbki_tile_set_frame(tbk_tileset *tileset, tbk_tile *tile, const char *path,
                         const tbk_image *image, tbk_rect frame)
{
    bool whole = frame.width == image->width && frame.height == image->height;
    // A file that stated a rectangle goes on stating one.
    tile->image_rect = whole && !tile->image_rect.width ? (tbk_rect){0} : frame;
    tileset->tile_width = TBKI_MAX(tileset->tile_width, frame.width);
    tileset->tile_height = TBKI_MAX(tileset->tile_height, frame.height);
    return set_image(tileset->document, &tile->node, &tile->image, path, image);
}
