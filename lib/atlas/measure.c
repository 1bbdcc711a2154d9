// Counting tiles and texture bytes, before and after.
#include "atlas/packing.h"
#include "base/path.h"

typedef struct tally {
    const tbki_packing *packing;
    tbki_table files;
    tbk_pack_totals *totals;
} tally;

void tbki_count_texture(tbk_pack_totals *totals, int32_t width, int32_t height)
{
    totals->textures++;
    totals->texture_bytes += (uint64_t)width * (uint64_t)height * sizeof(tbk_rgba);
}

// Counts a picture unless it was counted before, and returns its size. One that no map needs is
// taken at the word of its tileset, if that has one, rather than loaded.
static tbk_rect count_picture(tally *count, const tbki_source *source, const tbk_image_ref *ref,
                              bool is_needed)
{
    const tbk_image *image = NULL;
    if (is_needed || ref->width <= 0 || ref->height <= 0) {
        tbk_error cause;
        image = tbk_image_from_ref(ref, source->art.tileset->document, source->art.options, &cause);
        count->packing->arena->failed |= !image && cause.kind == TBK_ERROR_MEMORY;
        ref = image ? ref : NULL;
    }
    if (!ref) {
        return (tbk_rect){0};
    }
    tbk_rect size = {0, 0, image ? image->width : ref->width, image ? image->height : ref->height};
    tbki_arena *arena = count->packing->arena;
    const char *path = tbki_path_absolute(
        arena, tbki_path_resolve(arena, source->art.tileset->document->path, ref->source));
    tbki_entry *file = path ? tbki_table_put_text(&count->files, path) : NULL;
    if (file && (file->number++ == 0 || !ref->source[0])) {
        tbki_count_texture(count->totals, size.width, size.height);
    }
    return size;
}

static void count_source(tally *count, const tbki_source *source)
{
    const tbk_tileset *tileset = source->art.tileset;
    if (tbk_image_ref_is_set(&tileset->image)) {
        tbk_rect size = count_picture(count, source, &tileset->image, source->art.image);
        count->totals->tiles += (size_t)tbk_sheet_tiles_along(size.width, tileset->tile_width,
                                                              tileset->margin, tileset->spacing) *
                                (size_t)tbk_sheet_tiles_along(size.height, tileset->tile_height,
                                                              tileset->margin, tileset->spacing);
        return;
    }
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        const tbk_tile *tile = tileset->tiles.items[i];
        if (tbk_image_ref_is_set(&tile->image)) {
            count_picture(count, source, &tile->image,
                          tbki_table_find(&source->pieces, &tile->id, sizeof tile->id));
            count->totals->tiles++;
        }
    }
}

bool tbki_packing_measure(tbki_packing *packing, tbk_pack_report *report, tbk_error *error)
{
    tally count = {packing, {packing->arena}, &report->before};
    for (size_t i = 0; i < TBKI_ITEM_COUNT(packing->sources); i++) {
        count_source(&count, TBKI_ITEMS(tbki_source, packing->sources)[i]);
    }
    for (const tbki_entry *slot = packing->slots.first; slot; slot = slot->next) {
        report->after.tiles += ((const tbki_slot *)slot->pointer)->texture != NULL;
    }
    for (size_t i = 0; i < TBKI_ITEM_COUNT(packing->textures); i++) {
        const tbk_image *image = TBKI_ITEMS(tbki_texture, packing->textures)[i]->image;
        tbki_count_texture(&report->after, image->width, image->height);
    }
    return !packing->arena->failed || tbki_fail_memory(error);
}
