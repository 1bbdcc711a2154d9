// The compressed bytes of each layer and chunk: those that were read, while they still match.
#include "base/thread.h"
#include "tiled/compress.h"
#include "tiled/view.h"

typedef struct item {
    const tbk_node *owner;
    tbk_encoding encoding;
    tbk_bytes bytes;
} item;

typedef struct worker_state {
    tbki_compressor compressor;
    tbki_buffer packed;
} worker_state;

typedef struct packing {
    tbki_saver *saver;
    int32_t level;
    tbki_buffer items;
    size_t cell_count;
    worker_state *workers;
    tbki_lock arena_lock;
} packing;

static tbk_bytes raw_bytes(const tbk_node *owner)
{
    tbki_cells cells = tbki_cells_of(owner);
    return (tbk_bytes){(const uint8_t *)*cells.gids,
                       tbki_cell_count(cells.width, cells.height) * sizeof(uint32_t)};
}

static bool gather(void *user, tbk_layer *layer)
{
    packing *job = user;
    for (size_t i = 0; tbki_is_compressed(layer->encoding) && i < tbk_layer_block_count(layer);
         i++) {
        item found = {layer->cells ? &layer->node : &layer->chunks.items[i]->node, layer->encoding};
        job->cell_count += raw_bytes(found.owner).size / sizeof(uint32_t);
        tbki_buffer_append(&job->items, &found, sizeof found);
    }
    return !job->items.failed;
}

static bool pack(void *user, size_t index, size_t worker, tbk_error *error)
{
    packing *job = user;
    item *work = (item *)job->items.data + index;
    tbk_bytes raw = raw_bytes(work->owner);
    const tbk_payload *old = *tbki_cells_of(work->owner).payload;
    if (old && old->encoding == (int)work->encoding && old->level == job->level &&
        old->cells_hash == tbki_hash(raw.data, raw.size)) {
        work->bytes = old->bytes;
        return true;
    }
    worker_state *state = &job->workers[worker];
    state->packed.allocator = job->items.allocator;
    if (tbki_pack(&state->compressor, work->encoding, job->level, raw, &state->packed)) {
        tbki_lock_take(&job->arena_lock);
        work->bytes.data =
            tbki_arena_copy(&job->saver->scratch, state->packed.data, state->packed.size, 1);
        tbki_lock_release(&job->arena_lock);
        work->bytes.size = state->packed.size;
    }
    return work->bytes.data || tbki_fail_memory(error);
}

static bool pack_all(packing *job, tbk_error *error)
{
    tbki_saver *saver = job->saver;
    tbk_options options = tbki_options_for_cells(saver->options, job->cell_count);
    size_t count = job->items.size / sizeof(item);
    size_t workers = tbki_worker_count(&options, count);
    job->workers = tbki_arena_alloc(&saver->scratch, workers, sizeof *job->workers);
    if (!job->workers) {
        return tbki_fail_memory(error);
    }
    bool ok = tbki_parallel(&options, count, pack, job, error);
    for (size_t i = 0; i < workers; i++) {
        tbki_compressor_free(&job->workers[i].compressor);
        tbki_buffer_free(&job->workers[i].packed);
    }
    for (size_t i = 0; ok && i < count; i++) {
        const item *done = (item *)job->items.data + i;
        tbki_entry *entry = tbki_table_put(&saver->payloads, &done->owner, sizeof done->owner);
        ok = (entry && (entry->pointer = tbki_arena_copy(&saver->scratch, &done->bytes, 1,
                                                         sizeof done->bytes))) ||
             tbki_fail_memory(error);
    }
    return ok;
}

bool tbki_prepare_payloads(tbki_saver *saver, tbk_error *error)
{
    const tbk_map *map = saver->document->map;
    if (!map) {
        return true;
    }
    packing job = {saver, map->compression_level, tbki_buffer_start(saver->options)};
    tbki_lock_start(&job.arena_lock);
    bool ok =
        tbk_map_each_layer(map, gather, &job) ? pack_all(&job, error) : tbki_fail_memory(error);
    tbki_lock_free(&job.arena_lock);
    tbki_buffer_free(&job.items);
    return ok;
}

tbk_bytes tbki_payload_of(const tbki_saver *saver, const tbk_node *owner)
{
    const tbki_entry *entry = tbki_table_find(&saver->payloads, &owner, sizeof owner);
    return entry ? *(const tbk_bytes *)entry->pointer : raw_bytes(owner);
}
