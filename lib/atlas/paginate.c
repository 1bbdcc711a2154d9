// Sharing the kept tiles out among new tilesets.
#include "atlas/layout.h"
#include "atlas/packing.h"

// The pages for tiles of one family and size, or for that family's collection.
typedef struct page_kind {
    tbki_page *first, *last;
    tbki_page *open; // the first that may have room for a single tile
} page_kind;

typedef struct paginator {
    tbki_packing *packing;
    tbki_table kinds;
    tbki_buffer group; // the pieces that the last search found
    size_t search;
    tbki_page **hosts; // by family, and last for any: a page with art, whose ids may go on
    tbk_error *error;
} paginator;

tbki_slot *tbki_packing_slot(const tbki_packing *packing, const tbki_page *page,
                             const tbki_piece *piece)
{
    const void *key[] = {page, piece};
    const tbki_entry *entry = tbki_table_find(&packing->slots, key, sizeof key);
    return entry ? entry->pointer : NULL;
}

static bool add_slot(paginator *state, tbki_page *page, tbki_piece *piece)
{
    const void *key[] = {page, piece};
    tbki_entry *entry = tbki_table_put(&state->packing->slots, key, sizeof key);
    tbki_slot *slot = tbki_arena_alloc(state->packing->arena, 1, sizeof *slot);
    if (!entry || !slot) {
        return tbki_fail_memory(state->error);
    }
    if (piece->id > ~TBK_GID_FLAGS) {
        return tbki_fail(state->error, TBK_ERROR_INVALID,
                         tbki_in_file(piece->source->art.tileset->document->path),
                         "the tile id %u is too high for a gid", piece->id);
    }
    *slot = (tbki_slot){page, piece, piece->source->keeps_ids ? piece->id : (uint32_t)page->count};
    *(page->last ? &page->last->next : &page->first) = slot;
    entry->pointer = page->last = slot;
    page->count++;
    page->id_limit = slot->id < page->id_limit ? page->id_limit : slot->id + 1;
    piece->home = piece->home ? piece->home : slot;
    if (piece->sprite.image && !piece->source->keeps_ids) {
        state->hosts[page->family->index] = page;
        state->hosts[TBKI_ITEM_COUNT(state->packing->sources)] = page;
    }
    return true;
}

static bool add_page(paginator *state, page_kind *kind, tbki_page model)
{
    tbki_page *page = tbki_arena_copy(state->packing->arena, &model, 1, sizeof model);
    if (!page) {
        return tbki_fail_memory(state->error);
    }
    *(kind->last ? &kind->last->next_of_kind : &kind->first) = page;
    kind->open = kind->open ? kind->open : page;
    kind->last = page;
    return true;
}

static bool add_page_like_last(paginator *state, page_kind *kind)
{
    const tbki_page *last = kind->last;
    return add_page(
        state, kind,
        (tbki_page){last->family, last->tile_width, last->tile_height, .capacity = last->capacity});
}

// The size is 0 for a collection. A kind always has a page, though perhaps an empty one.
static page_kind *find_kind(paginator *state, const tbki_source *family, int32_t width,
                            int32_t height)
{
    size_t key[] = {family->index, (size_t)width, (size_t)height};
    tbki_entry *entry = tbki_table_put(&state->kinds, key, sizeof key);
    if (entry && entry->pointer) {
        return entry->pointer;
    }
    page_kind *kind = entry ? tbki_arena_alloc(state->packing->arena, 1, sizeof *kind) : NULL;
    if (!kind) {
        tbki_fail_memory(state->error);
        return NULL;
    }
    size_t capacity = width && !family->keeps_ids
                          ? tbki_grid_capacity(&state->packing->settings.layout, width, height)
                          : SIZE_MAX;
    entry->pointer = kind;
    return add_page(state, kind, (tbki_page){family, width, height, .capacity = capacity}) ? kind
                                                                                           : NULL;
}

// Finds the piece and all the frames that it leads to, but for those that `page` has already.
static bool find_group(paginator *state, tbki_piece *piece, const tbki_page *page)
{
    state->group.size = 0;
    piece->search = ++state->search;
    bool ok = tbki_items_add(&state->group, piece, state->error);
    for (size_t i = 0; ok && i < TBKI_ITEM_COUNT(state->group); i++) {
        const tbki_piece *member = TBKI_ITEMS(tbki_piece, state->group)[i];
        for (size_t k = 0; ok && k < tbki_frame_count(member); k++) {
            tbki_piece *frame = member->frames[k]->kept;
            if (frame->search != state->search && !tbki_packing_slot(state->packing, page, frame)) {
                frame->search = state->search;
                ok = tbki_items_add(&state->group, frame, state->error);
            }
        }
    }
    return ok;
}

static bool group_fits(const paginator *state, const tbki_page *page)
{
    bool fits = TBKI_ITEM_COUNT(state->group) <= page->capacity - page->count;
    for (size_t i = 0; fits && i < TBKI_ITEM_COUNT(state->group); i++) {
        tbk_rect area = TBKI_ITEMS(tbki_piece, state->group)[i]->sprite.area;
        fits = area.width == page->tile_width && area.height == page->tile_height;
    }
    return fits;
}

static bool add_group(paginator *state, tbki_page *page)
{
    bool ok = true;
    for (size_t i = 0; ok && i < TBKI_ITEM_COUNT(state->group); i++) {
        ok = add_slot(state, page, TBKI_ITEMS(tbki_piece, state->group)[i]);
    }
    return ok;
}

static bool place_in_collection(paginator *state, tbki_piece *piece)
{
    page_kind *kind = find_kind(state, piece->source->family, 0, 0);
    return kind && find_group(state, piece, kind->last) && add_group(state, kind->last);
}

// An animation's frames must lie in its own tileset. Where no grid can hold them all, because of
// their number or their sizes, a collection does.
static bool place_animation(paginator *state, page_kind *kind, tbki_piece *piece)
{
    if (!find_group(state, piece, kind->last)) {
        return false;
    }
    if (!group_fits(state, kind->last) && kind->last->count > 0 &&
        !(add_page_like_last(state, kind) && find_group(state, piece, kind->last))) {
        return false;
    }
    return group_fits(state, kind->last) ? add_group(state, kind->last)
                                         : place_in_collection(state, piece);
}

static bool place_still(paginator *state, page_kind *kind, tbki_piece *piece)
{
    while (kind->open->count == kind->open->capacity) {
        if (kind->open == kind->last && !add_page_like_last(state, kind)) {
            return false;
        }
        kind->open = kind->open->next_of_kind;
    }
    return add_slot(state, kind->open, piece);
}

// A gid without a tile gets an id past the end of a tileset, where it is drawn as missing again.
static bool place_missing(paginator *state, tbki_piece *piece)
{
    tbki_page *host = state->hosts[piece->source->family->index];
    host = host ? host : state->hosts[TBKI_ITEM_COUNT(state->packing->sources)];
    return host ? add_slot(state, host, piece) : place_in_collection(state, piece);
}

// Animations go first, so that single tiles fill the room that they leave.
typedef enum turn { ANIMATED, STILL, MISSING, TURN_COUNT } turn;

static turn turn_of(const tbki_piece *piece)
{
    if (piece->source->keeps_ids) {
        return STILL;
    }
    return tbki_frame_count(piece) > 0 ? ANIMATED : piece->sprite.image ? STILL : MISSING;
}

static bool place(paginator *state, tbki_piece *piece)
{
    const tbki_source *source = piece->source;
    if (source->keeps_ids) {
        page_kind *own =
            find_kind(state, source, source->art.sheet.tile_width, source->art.sheet.tile_height);
        return own && add_slot(state, own->last, piece);
    }
    if (turn_of(piece) == MISSING) {
        return place_missing(state, piece);
    }
    if (!piece->sprite.image || state->packing->settings.mixed_sizes) {
        return place_in_collection(state, piece);
    }
    page_kind *kind =
        find_kind(state, source->family, piece->sprite.area.width, piece->sprite.area.height);
    if (!kind) {
        return false;
    }
    return tbki_frame_count(piece) > 0 || kind->last->capacity == 0
               ? place_animation(state, kind, piece)
               : place_still(state, kind, piece);
}

static bool list_pages(paginator *state)
{
    bool ok = true;
    for (const tbki_entry *entry = state->kinds.first; entry; entry = entry->next) {
        const page_kind *kind = entry->pointer;
        for (tbki_page *page = kind->first; ok && page; page = page->next_of_kind) {
            ok = page->count == 0 || tbki_items_add(&state->packing->pages, page, state->error);
        }
    }
    return ok;
}

bool tbki_packing_paginate(tbki_packing *packing, tbk_error *error)
{
    paginator state = {
        packing, {packing->arena}, tbki_buffer_start(packing->options), .error = error};
    state.hosts = tbki_arena_alloc(packing->arena, TBKI_ITEM_COUNT(packing->sources) + 1,
                                   sizeof *state.hosts);
    bool ok = state.hosts || tbki_fail_memory(error);
    for (turn now = ANIMATED; now < TURN_COUNT; now++) {
        for (size_t i = 0; ok && i < TBKI_ITEM_COUNT(packing->pieces); i++) {
            tbki_piece *piece = TBKI_ITEMS(tbki_piece, packing->pieces)[i];
            ok = turn_of(piece) != now || piece->kept != piece || piece->home ||
                 place(&state, piece);
        }
    }
    tbki_buffer_free(&state.group);
    return ok && list_pages(&state);
}
