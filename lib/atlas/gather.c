// The tilesets and tiles that a packing needs, and their pixels.
#include "atlas/layout.h"
#include "atlas/packing.h"
#include "base/path.h"
#include "base/thread.h"
#include "map/document.h"

#include <stdlib.h>
#include <string.h>

bool tbki_packing_start(tbki_packing *packing, tbk_error *error)
{
    packing->source_of = packing->interned = packing->slots = (tbki_table){.arena = packing->arena};
    packing->sources = packing->pieces = packing->pages = packing->textures =
        tbki_buffer_start(packing->options);
    tbk_atlas_options given = packing->settings.layout;
    return tbki_layout_start(&packing->settings.layout, &given, error);
}

void tbki_packing_free(tbki_packing *packing)
{
    for (size_t i = 0; i < TBKI_ITEM_COUNT(packing->sources); i++) {
        tbki_source *source = TBKI_ITEMS(tbki_source, packing->sources)[i];
        tbki_art_free(&source->art);
        tbki_buffer_free(&source->always);
        tbk_document_free(source->moved->document);
    }
    for (size_t i = 0; i < TBKI_ITEM_COUNT(packing->pages); i++) {
        const tbk_tileset *tileset = TBKI_ITEMS(tbki_page, packing->pages)[i]->tileset;
        tbk_document_free(tileset ? tileset->document : NULL);
    }
    for (size_t i = 0; i < TBKI_ITEM_COUNT(packing->textures); i++) {
        tbk_image_free(TBKI_ITEMS(tbki_texture, packing->textures)[i]->image);
    }
    tbki_buffer_free(&packing->sources);
    tbki_buffer_free(&packing->pieces);
    tbki_buffer_free(&packing->pages);
    tbki_buffer_free(&packing->textures);
}

tbki_piece *tbki_packing_need(tbki_packing *packing, tbki_source *source, uint32_t id,
                              tbk_error *error)
{
    tbki_entry *entry = tbki_table_put(&source->pieces, &id, sizeof id);
    if (entry && entry->pointer) {
        return entry->pointer;
    }
    tbki_piece *piece = entry ? tbki_arena_alloc(packing->arena, 1, sizeof *piece) : NULL;
    if (!piece || !tbki_items_add(&packing->pieces, piece, error)) {
        tbki_fail_memory(error);
        return NULL;
    }
    *piece = (tbki_piece){source, id, tbki_art_record(&source->moved_art, id)};
    return entry->pointer = piece;
}

static bool is_listed(const char *name, tbk_pack_names names)
{
    for (size_t i = 0; i < names.count; i++) {
        if (strcmp(name, names.items[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool keep_whole(tbki_packing *packing, tbki_source *source, tbk_error *error)
{
    size_t count = 0;
    const uint32_t *ids = tbki_art_ids(&source->art, &count, error);
    if (!ids) {
        return false;
    }
    const tbk_sheet *sheet = &source->art.sheet;
    source->keeps_ids =
        !source->art.image || count <= tbki_grid_capacity(&packing->settings.layout,
                                                          sheet->tile_width, sheet->tile_height);
    if (!source->keeps_ids) {
        tbki_warn(packing->options, tbki_in_file(source->art.tileset->document->path),
                  "tileset \"%s\" does not fit one atlas, so it keeps its tiles but not their ids",
                  source->moved->name);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        tbki_piece *piece = tbki_packing_need(packing, source, ids[i], error);
        ok = piece && tbki_items_add(&source->always, piece, error);
    }
    return ok;
}

// Adds the tiles that only game code places.
static bool keep_requested(tbki_packing *packing, tbki_source *source, tbk_error *error)
{
    const tbk_tileset *tileset = source->moved;
    source->is_artless = tbki_tileset_is_artless(tileset);
    if (source->is_artless || is_listed(tileset->name, packing->settings.keep_tilesets) ||
        is_listed(tileset->class_name, packing->settings.keep_classes)) {
        return keep_whole(packing, source, error);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < tileset->tiles.count; i++) {
        const tbk_tile *tile = tileset->tiles.items[i];
        if (is_listed(tile->class_name, packing->settings.keep_classes)) {
            tbki_piece *piece = tbki_packing_need(packing, source, tile->id, error);
            ok = piece && tbki_items_add(&source->always, piece, error);
        }
    }
    return ok;
}

static bool start_source(tbki_packing *packing, tbki_source *source, const tbk_tileset *tileset,
                         tbk_error *error)
{
    if (!tbki_art_start(&source->art, tileset, packing->arena, packing->options, error) ||
        !tbki_art_start(&source->moved_art, source->moved, packing->arena, packing->options,
                        error)) {
        return false;
    }
    source->art.made_pixels = &packing->copied_pixels;
    if (!keep_requested(packing, source, error)) {
        return false;
    }
    source->family = source->keeps_ids ? source : tbki_fold_family(packing, source);
    return source->family || tbki_fail_memory(error);
}

bool tbki_packing_add_source(tbki_packing *packing, const tbk_tileset *tileset, tbk_error *error)
{
    tbki_entry *entry = tbki_table_put(&packing->source_of, &tileset, sizeof tileset);
    if (entry && entry->pointer) {
        return true;
    }
    tbki_source *source = tbki_arena_alloc(packing->arena, 1, sizeof *source);
    const char *path = tbki_path_join(packing->arena, packing->folder, "tileset.tsx");
    if (!entry || !source || !path) {
        return tbki_fail_memory(error);
    }
    *source = (tbki_source){.index = TBKI_ITEM_COUNT(packing->sources),
                            .moved = tbk_tileset_copy(tileset, packing->options, error),
                            .pieces.arena = packing->arena,
                            .always = tbki_buffer_start(packing->options)};
    if (!source->moved) {
        return false;
    }
    tbk_document *moved = source->moved->document;
    entry->pointer = tbk_document_move(moved, path) ? tbki_fold_source(packing, source) : NULL;
    if (entry->pointer == source && tbki_items_add(&packing->sources, source, error)) {
        return start_source(packing, source, tileset, error);
    }
    tbk_document_free(moved);
    return (entry->pointer && entry->pointer != source) || tbki_fail_memory(error);
}

tbki_source *tbki_packing_source(const tbki_packing *packing, const tbk_tileset *tileset)
{
    const tbki_entry *entry = tbki_table_find(&packing->source_of, &tileset, sizeof tileset);
    return entry ? entry->pointer : NULL;
}

static bool add_frames(tbki_packing *packing, tbki_piece *piece, tbk_error *error)
{
    size_t count = tbki_frame_count(piece);
    piece->frames = tbki_arena_alloc(packing->arena, count, sizeof *piece->frames);
    bool ok = piece->frames || tbki_fail_memory(error);
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t id = piece->record->animation.items[i]->tile_id;
        ok = (piece->frames[i] = tbki_packing_need(packing, piece->source, id, error));
    }
    return ok;
}

static int in_input_order(const void *first, const void *second)
{
    const tbki_piece *a = *(tbki_piece *const *)first, *b = *(tbki_piece *const *)second;
    if (a->source != b->source) {
        return a->source->index < b->source->index ? -1 : 1;
    }
    return TBKI_COMPARE(a->id, b->id);
}

// Decodes pictures into the assets on all cores. Each sheet is left to the first of its pieces.
static bool preload(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    const tbki_packing *packing = user;
    tbki_piece *const *piece = TBKI_ITEMS(tbki_piece, packing->pieces) + index;
    const tbki_art *art = &piece[0]->source->art;
    const tbk_image_ref *ref = tbki_art_image_ref(art, piece[0]->id);
    bool taken = index > 0 && piece[-1]->source == piece[0]->source && ref == &art->tileset->image;
    return !ref || taken || tbk_image_from_ref(ref, art->tileset->document, art->options, error);
}

static bool load_piece(tbki_packing *packing, tbki_piece *piece, tbk_error *error)
{
    const tbk_tileset *tileset = piece->source->art.tileset;
    tbk_sprite *sprite = &piece->sprite;
    if (piece->source->is_artless) {
        return true;
    }
    if (!tbki_art_sprite(&piece->source->art, piece->id, sprite, error)) {
        return false;
    }
    if (!sprite->image) {
        tbki_warn(packing->options, tbki_in_file(tileset->document->path),
                  "tileset \"%s\" has no tile %u, which is in use; its new gid has no tile either",
                  tileset->name, piece->id);
        return true;
    }
    const tbk_atlas_options *layout = &packing->settings.layout;
    if (!tbki_layout_fits(layout, sprite)) {
        sprite->name = tbki_arena_format(packing->arena, "%s: tile %u of \"%s\"",
                                         tileset->document->path, piece->id, tileset->name);
        return tbki_layout_refuse(layout, sprite, error);
    }
    return true;
}

static bool has_class(const tbk_tileset *tileset, const char *class_name)
{
    bool found = strcmp(tileset->class_name, class_name) == 0;
    for (size_t i = 0; !found && i < tileset->tiles.count; i++) {
        found = strcmp(tileset->tiles.items[i]->class_name, class_name) == 0;
    }
    return found;
}

// No error, since one command line may serve many maps, of which only some have the class.
static void warn_of_unknown_classes(const tbki_packing *packing)
{
    tbk_pack_names names = packing->settings.keep_classes;
    for (size_t i = 0; i < names.count; i++) {
        bool found = false;
        for (size_t k = 0; !found && k < TBKI_ITEM_COUNT(packing->sources); k++) {
            found = has_class(TBKI_ITEMS(tbki_source, packing->sources)[k]->moved, names.items[i]);
        }
        if (!found) {
            tbki_warn(packing->options, TBKI_NOWHERE,
                      "no tile or tileset has the class \"%s\" to keep", names.items[i]);
        }
    }
}

// A misspelt name would drop the very tiles that it was meant to save.
static bool check_kept_names(const tbki_packing *packing, tbk_error *error)
{
    warn_of_unknown_classes(packing);
    tbk_pack_names names = packing->settings.keep_tilesets;
    for (size_t i = 0; i < names.count; i++) {
        bool found = false;
        for (size_t k = 0; !found && k < TBKI_ITEM_COUNT(packing->sources); k++) {
            found = strcmp(TBKI_ITEMS(tbki_source, packing->sources)[k]->moved->name,
                           names.items[i]) == 0;
        }
        if (!found) {
            return tbki_fail(
                error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE,
                "no map has a tileset named \"%s\" to keep; `tilebake info MAP` shows the names",
                names.items[i]);
        }
    }
    return true;
}

bool tbki_packing_complete(tbki_packing *packing, tbk_error *error)
{
    bool ok = check_kept_names(packing, error);
    for (size_t i = 0; ok && i < TBKI_ITEM_COUNT(packing->pieces); i++) {
        ok = add_frames(packing, TBKI_ITEMS(tbki_piece, packing->pieces)[i], error);
    }
    size_t count = TBKI_ITEM_COUNT(packing->pieces);
    if (ok && count > 0) {
        qsort(packing->pieces.data, count, sizeof(tbki_piece *), in_input_order);
        ok = tbki_parallel(packing->options, count, preload, packing, error);
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = load_piece(packing, TBKI_ITEMS(tbki_piece, packing->pieces)[i], error);
    }
    return ok;
}
