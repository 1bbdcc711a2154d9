// Making the new tilesets.
#include "atlas/packing.h"
#include "base/path.h"

static bool copy_properties(tbk_document *document, tbk_properties *copy,
                            const tbk_properties *properties, const tbk_document *from)
{
    bool ok = true;
    for (size_t i = 0; ok && i < properties->count; i++) {
        ok = tbk_list_append(document, copy,
                             tbk_element_copy(document, &properties->items[i]->node, from));
    }
    return ok;
}

// Copies what a family's tilesets agree on.
static bool copy_family(tbk_tileset *tileset, const tbk_tileset *family)
{
    tileset->offset_x = family->offset_x;
    tileset->offset_y = family->offset_y;
    tileset->object_alignment = family->object_alignment;
    tileset->render_size = family->render_size;
    tileset->fill_mode = family->fill_mode;
    if (family->grid.orientation != TBK_ORTHOGONAL) {
        tileset->grid = family->grid;
    }
    tileset->class_name = tbk_document_text(tileset->document, family->class_name);
    return tileset->class_name && copy_properties(tileset->document, &tileset->properties,
                                                  &family->properties, family->document);
}

static bool copy_animation(const tbki_packing *packing, tbk_tile *tile, const tbki_slot *slot)
{
    tbk_document *document = slot->page->tileset->document;
    const tbki_piece *piece = slot->piece;
    for (size_t i = 0; i < tbki_frame_count(piece); i++) {
        tbk_frame *frame = tbk_element_create(document, TBK_ELEMENT_FRAME);
        if (!tbk_list_append(document, &tile->animation, frame)) {
            return false;
        }
        frame->tile_id = tbki_packing_slot(packing, slot->page, piece->frames[i]->kept)->id;
        frame->duration = piece->record->animation.items[i]->duration;
    }
    return true;
}

// Terrains and probabilities stay behind with the brushes that they serve.
static bool copy_record(const tbki_packing *packing, tbk_tile *tile, const tbki_slot *slot)
{
    tbk_document *document = slot->page->tileset->document;
    const tbk_document *from = slot->piece->source->moved->document;
    const tbk_tile *record = slot->piece->record;
    return (tile->class_name = tbk_document_text(document, record->class_name)) &&
           copy_properties(document, &tile->properties, &record->properties, from) &&
           (!record->collision ||
            (tile->collision = tbk_element_copy(document, &record->collision->node, from))) &&
           copy_animation(packing, tile, slot);
}

static bool add_records(const tbki_packing *packing, const tbki_page *page)
{
    tbk_document *document = page->tileset->document;
    for (const tbki_slot *slot = page->first; slot; slot = slot->next) {
        bool has_record = tbki_record_matters(slot->piece->record);
        if (has_record || (slot->texture && !page->tile_width)) {
            tbk_tile *tile = tbk_element_create(document, TBK_ELEMENT_TILE);
            if (!tbk_list_append(document, &page->tileset->tiles, tile) ||
                (has_record && !copy_record(packing, tile, slot))) {
                return false;
            }
            tile->id = slot->id;
        }
    }
    return true;
}

static const char *texture_path(const tbki_packing *packing, const tbki_texture *texture)
{
    return tbki_path_join(packing->arena, packing->folder, texture->name);
}

static bool show_frames(const tbki_packing *packing, const tbki_page *page, tbk_error *error)
{
    tbk_tileset *tileset = page->tileset;
    tbki_art art;
    bool ok = tbki_art_start(&art, tileset, packing->arena, packing->options, error);
    for (const tbki_slot *slot = page->first; ok && slot; slot = slot->next) {
        ok = !slot->texture || tbki_tile_set_frame(tileset, tbki_art_record(&art, slot->id),
                                                   texture_path(packing, slot->texture),
                                                   slot->texture->image, slot->frame);
    }
    tileset->tile_count = (int32_t)tileset->tiles.count;
    tbki_art_free(&art);
    return ok;
}

bool tbki_page_describe(tbki_packing *packing, tbki_page *page, const char *name,
                        const tbk_sheet *sheet, tbk_error *error)
{
    const char *path = tbki_path_join(packing->arena, packing->folder,
                                      tbki_namer_take(packing->namer, name, ".tsx"));
    if (!path) {
        return tbki_fail_memory(error);
    }
    const tbki_source *family = page->family;
    page->tileset =
        family->keeps_ids
            ? tbk_tileset_copy(family->moved, packing->options, error)
            : tbk_tileset_create(path, name, sheet ? sheet->tile_width : 1,
                                 sheet ? sheet->tile_height : 1, packing->options, error);
    if (!page->tileset) {
        return false;
    }
    bool ok = family->keeps_ids
                  ? tbk_document_move(page->tileset->document, path)
                  : copy_family(page->tileset, family->moved) && add_records(packing, page);
    page->tileset->image.transparent = (tbk_color){0};
    if (ok && sheet) {
        const tbki_texture *texture = page->first->texture;
        ok = tbki_tileset_set_sheet(page->tileset, texture_path(packing, texture), texture->image,
                                    sheet);
    } else if (ok && !family->is_artless) {
        ok = show_frames(packing, page, error);
    }
    return ok || tbki_fail_memory(error);
}
