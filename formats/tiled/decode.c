// Turns the text of layers and chunks into cells, once the rest of the file has been read.
#include "base/options.h"
#include "base/text.h"
#include "base/thread.h"
#include "map/layer.h"
#include "tiled/base64.h"
#include "tiled/compress.h"
#include "tiled/digits.h"
#include "tiled/reader.h"

typedef struct pending {
    tbk_node *owner;
    const tbk_layer *layer;
    tbk_bytes text;
    size_t offset;
    size_t room; // cells; fewer than the owner claims if its text cannot hold so many
    tbk_payload *payload;
} pending;

typedef struct decoding {
    const tbki_reader *reader;
    pending *items;
    tbki_compressor *compressors; // each worker's
} decoding;

static bool within_reach(const tbk_node *owner)
{
    tbki_cells cells = tbki_cells_of(owner);
    const tbk_chunk *chunk = owner->kind == TBK_ELEMENT_CHUNK ? (const tbk_chunk *)owner : NULL;
    tbk_rect area = {chunk ? chunk->x : 0, chunk ? chunk->y : 0, cells.width ? cells.width : 1,
                     cells.height ? cells.height : 1};
    const int32_t reach = TBKI_FARTHEST_CELL;
    return tbki_rect_contains((tbk_rect){-reach, -reach, 2 * reach, 2 * reach}, area);
}

bool tbki_queue_cells(tbki_reader *reader, tbk_node *owner, const tbk_layer *layer, tbk_bytes text,
                      size_t offset)
{
    tbki_cells cells = tbki_cells_of(owner);
    size_t count = tbki_cell_count(cells.width, cells.height);
    reader->cell_count += count;
    if (!tbki_check_cells(reader->document, owner, reader->cell_count, reader->error)) {
        return false;
    }
    if (!within_reach(owner)) {
        return tbki_fail(reader->error, TBK_ERROR_LIMIT, tbki_place_of(reader->document, owner),
                         "cells lie further from the origin than the limit of %d",
                         TBKI_FARTHEST_CELL);
    }
    pending item = {owner, layer, text, offset, count};
    return tbki_buffer_append(&reader->pending_cells, &item, sizeof item) ||
           tbki_fail_memory(reader->error);
}

bool tbki_queue_plain_data(tbki_reader *reader, tbki_draft *draft, tbk_rect area)
{
    if (draft->variant == TBKI_FINITE_LAYER || draft->cells.size == 0) {
        return true;
    }
    tbk_layer *layer = (tbk_layer *)draft->node;
    tbk_chunk *chunk = tbk_element_create(reader->document, TBK_ELEMENT_CHUNK);
    if (!chunk || !tbk_list_append(reader->document, &layer->chunks, chunk)) {
        return tbki_fail_memory(reader->error);
    }
    *chunk = (tbk_chunk){{TBK_ELEMENT_CHUNK, layer->node.line, layer->node.column},
                         area.x,
                         area.y,
                         area.width > 0 ? area.width : 0,
                         area.height > 0 ? area.height : 0};
    return tbki_queue_cells(reader, &chunk->node, layer, draft->cells, draft->cells_offset);
}

// A worker cannot count lines, so the error carries the offset until they have all stopped.
static bool refuse(const decoding *job, const pending *item, size_t offset, const char *cause,
                   tbk_error *error)
{
    tbki_cells cells = tbki_cells_of(item->owner);
    tbki_place place = tbki_place_of(job->reader->document, item->owner);
    place.has_offset = item->offset > 0;
    place.offset = item->offset + offset;
    return tbki_fail(error, TBK_ERROR_INVALID, place, "%slayer \"%s\", of %d by %d cells, %s",
                     item->owner->kind == TBK_ELEMENT_CHUNK ? "a chunk of " : "", item->layer->name,
                     cells.width, cells.height, cause);
}

static bool has_elements(const tbk_document *document, const pending *item)
{
    return document->syntax == TBK_SYNTAX_XML && item->layer->encoding == TBK_ENCODING_XML;
}

static bool decode_digits(const decoding *job, const pending *item, uint32_t *gids, size_t count,
                          tbk_error *error)
{
    bool strict = job->reader->document->syntax == TBK_SYNTAX_JSON;
    tbki_digits_result read = tbki_digits_read(item->text, strict, gids, count);
    if (read.offset == item->text.size) {
        // Tiled leaves the cells empty that have no element.
        return read.count == count || has_elements(job->reader->document, item) ||
               refuse(job, item, read.offset, "has too few gids", error);
    }
    bool surplus = read.count == count && tbki_is_digit((char)item->text.data[read.offset]);
    return refuse(job, item, read.offset,
                  surplus ? "has too many gids" : "has something here that is not a gid", error);
}

static bool decode_base64(const decoding *job, const pending *item, size_t worker, uint32_t *gids,
                          size_t size, tbk_error *error)
{
    tbk_payload *payload = item->payload;
    uint8_t *bytes = payload ? (uint8_t *)payload->bytes.data : (uint8_t *)gids;
    size_t capacity = payload ? payload->bytes.size : size;
    size_t got;
    if (!tbki_base64_read(item->text, bytes, capacity, &got) && got <= capacity) {
        return refuse(job, item, 0, "has data that is not base64", error);
    }
    tbki_unpacked result = got < size ? TBKI_UNPACK_TOO_SHORT : TBKI_UNPACK_TOO_LONG;
    if (payload) {
        payload->bytes.size = got;
        result = tbki_unpack(&job->compressors[worker], item->layer->encoding, payload->bytes, gids,
                             size);
        payload->cells_hash = result == TBKI_UNPACKED ? tbki_hash(gids, size) : 0;
    } else if (got == size) {
        result = TBKI_UNPACKED;
    }
    // zstd takes blocks that are larger than its format allows, and these can fill a lesser room.
    tbki_cells cells = tbki_cells_of(item->owner);
    if (item->room < tbki_cell_count(cells.width, cells.height) &&
        (result == TBKI_UNPACKED || result == TBKI_UNPACK_TOO_LONG)) {
        result = TBKI_UNPACK_DAMAGED;
    }
    static const char *const causes[] = {[TBKI_UNPACK_DAMAGED] = "has damaged compressed data",
                                         [TBKI_UNPACK_TOO_SHORT] = "has too little data",
                                         [TBKI_UNPACK_TOO_LONG] = "has too much data"};
    if (result == TBKI_UNPACK_NO_MEMORY) {
        return tbki_fail_memory(error);
    }
    return result == TBKI_UNPACKED || refuse(job, item, 0, causes[result], error);
}

static bool decode(void *user, size_t index, size_t worker, tbk_error *error)
{
    const decoding *job = user;
    const pending *item = &job->items[index];
    tbki_cells cells = tbki_cells_of(item->owner);
    if (!item->text.data) {
        return true;
    }
    return item->layer->encoding < TBK_ENCODING_BASE64
               ? decode_digits(job, item, *cells.gids, item->room, error)
               : decode_base64(job, item, worker, *cells.gids, item->room * sizeof(uint32_t),
                               error);
}

// More than a text of that size can hold, so that decoding into so much room ends as too short.
static uint64_t cells_out_of_reach(tbk_encoding encoding, uint64_t size)
{
    // Deflate makes at most 1032 bytes of one, and zstd 128 KiB of four.
    uint64_t each = encoding == TBK_ENCODING_ZSTD ? 8192 : tbki_is_compressed(encoding) ? 258 : 1;
    return size * each + 1;
}

static bool add_payload(tbk_document *document, pending *item)
{
    size_t room = tbki_base64_most_bytes(item->text.size);
    item->payload = tbk_document_alloc(document, 1, sizeof *item->payload + room);
    if (item->payload) {
        *item->payload =
            (tbk_payload){.bytes = {(const uint8_t *)(item->payload + 1), room},
                          .encoding = (int)item->layer->encoding,
                          .level = document->map ? document->map->compression_level : -1};
        *tbki_cells_of(item->owner).payload = item->payload;
    }
    return item->payload != NULL;
}

// Comes after all limits were checked, so that a refusal costs no memory.
static bool make_room(tbk_document *document, pending *item)
{
    tbk_encoding encoding = item->layer->encoding;
    uint64_t most = item->text.data && !has_elements(document, item)
                        ? cells_out_of_reach(encoding, item->text.size)
                        : item->room;
    item->room = most < item->room ? (size_t)most : item->room;
    uint32_t **gids = tbki_cells_of(item->owner).gids;
    *gids = tbk_document_alloc(document, item->room, sizeof **gids);
    return *gids &&
           (!item->text.data || !tbki_is_compressed(encoding) || add_payload(document, item));
}

bool tbki_decode_cells(tbki_reader *reader)
{
    tbk_options options = tbki_options_for_cells(reader->options, reader->cell_count);
    size_t count = reader->pending_cells.size / sizeof(pending);
    size_t workers = tbki_worker_count(&options, count);
    decoding job = {reader, (pending *)reader->pending_cells.data,
                    tbki_arena_alloc(&reader->scratch, workers, sizeof *job.compressors)};
    bool ok = job.compressors;
    for (size_t i = 0; ok && i < count; i++) {
        ok = make_room(reader->document, &job.items[i]);
    }
    if (!ok) {
        return tbki_fail_memory(reader->error);
    }
    tbk_error error;
    ok = tbki_parallel(&options, count, decode, &job, &error);
    for (size_t i = 0; i < workers; i++) {
        tbki_compressor_free(&job.compressors[i]);
    }
    if (!ok && error.has_offset) {
        return tbki_fail(reader->error, error.kind,
                         tbki_lines_place(reader->lines, (size_t)error.offset), "%s",
                         error.message);
    }
    return ok || tbki_fail_with(reader->error, &error);
}
