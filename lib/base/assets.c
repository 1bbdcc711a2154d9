#include "base/assets.h"

#include "base/path.h"
#include "base/table.h"
#include "base/thread.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct cached {
    tbki_lock loading;
    const tbki_asset_type *type;
    void *asset;
    tbk_error *failure;
    struct cached *older;
} cached;

struct tbk_assets {
    tbki_lock lock;
    tbki_arena arena;
    const char *working_folder;
    tbki_table cache;    // "TYPE PATH" to `cached`
    tbki_table files;    // path to whether it was found
    tbki_table file_ids; // a set
    cached *newest;
};

tbk_assets *tbk_assets_create(const tbk_options *options, tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    tbk_assets *assets = tbki_arena_alloc(&arena, 1, sizeof *assets);
    const char *working_folder = tbki_working_folder(&arena);
    if (!assets || !working_folder) {
        tbki_arena_free(&arena);
        tbki_fail_memory(error);
        return NULL;
    }
    tbki_table empty = {.arena = &assets->arena};
    *assets = (tbk_assets){.arena = arena,
                           .working_folder = working_folder,
                           .cache = empty,
                           .files = empty,
                           .file_ids = empty};
    tbki_lock_start(&assets->lock);
    return assets;
}

bool tbki_assets_ensure(tbk_options *options, tbk_assets **own, tbk_error *error)
{
    if (!options->assets) {
        options->assets = *own = tbk_assets_create(options, error);
    }
    return options->assets != NULL;
}

void tbk_assets_free(tbk_assets *assets)
{
    if (!assets) {
        return;
    }
    for (cached *entry = assets->newest; entry; entry = entry->older) {
        if (entry->asset) {
            entry->type->free(entry->asset);
        }
        tbki_free(&assets->arena.allocator, entry->failure);
        tbki_lock_free(&entry->loading);
    }
    tbki_lock_free(&assets->lock);
    tbki_arena_free(&assets->arena);
}

static cached *add_entry(tbk_assets *assets, const tbki_asset_type *type)
{
    cached *entry = tbki_arena_alloc(&assets->arena, 1, sizeof *entry);
    if (entry) {
        *entry = (cached){.type = type, .older = assets->newest};
        tbki_lock_start(&entry->loading);
        assets->newest = entry;
    }
    return entry;
}

static cached *find_entry(tbk_assets *assets, const tbki_asset_type *type, const char *path,
                          const tbk_options *options)
{
    tbki_arena scratch = tbki_arena_start(options);
    const char *absolute = tbki_path_join(&scratch, assets->working_folder, path);
    const char *key =
        absolute ? tbki_arena_format(&scratch, "%p %s", (const void *)type, absolute) : NULL;

    tbki_lock_take(&assets->lock);
    tbki_entry *slot = tbki_table_put_text(&assets->cache, key);
    if (slot && !slot->pointer) {
        slot->pointer = add_entry(assets, type);
    }
    cached *entry = slot ? slot->pointer : NULL;
    tbki_lock_release(&assets->lock);

    tbki_arena_free(&scratch);
    return entry;
}

// The asset comes from `embedded` unless that is null.
static const void *get(const tbki_asset_type *type, const char *path, const tbk_bytes *embedded,
                       const tbk_options *options, tbk_error *error)
{
    tbk_assets *assets = options->assets;
    cached *entry = find_entry(assets, type, path, options);
    if (!entry) {
        tbki_fail_memory(error);
        return NULL;
    }
    tbki_lock_take(&entry->loading);
    tbk_error failure;
    if (entry->failure) {
        tbki_fail_with(error, entry->failure);
    } else if (!entry->asset &&
               !(entry->asset = embedded ? type->decode(*embedded, options, &failure)
                                         : type->load(path, options, &failure))) {
        tbki_fail_with(error, &failure);
        if (failure.kind != TBK_ERROR_MEMORY && failure.kind != TBK_ERROR_CANCELLED) {
            entry->failure = tbki_alloc(&assets->arena.allocator, 1, sizeof failure);
            tbki_fail_with(entry->failure, &failure);
        }
    }
    const void *asset = entry->asset;
    tbki_lock_release(&entry->loading);
    return asset;
}

const void *tbki_assets_get(const tbki_asset_type *type, const char *path,
                            const tbk_options *options, tbk_error *error)
{
    return get(type, path, NULL, options, error);
}

const void *tbki_assets_get_embedded(const tbki_asset_type *type, tbk_bytes bytes,
                                     const tbk_options *options, tbk_error *error)
{
    char name[64];
    (void)snprintf(name, sizeof name, "embedded:%zu:%" PRIx64, bytes.size,
                   tbki_hash(bytes.data, bytes.size));
    return get(type, name, &bytes, options, error);
}

bool tbki_assets_note(tbk_assets *assets, const char *path, bool found, const tbki_file_id *id)
{
    if (!assets) {
        return true;
    }
    tbki_lock_take(&assets->lock);
    tbki_entry *file = tbki_table_put_text(&assets->files, path);
    if (file) {
        file->number = found;
    }
    bool ok = file && (!id || tbki_table_put(&assets->file_ids, id, sizeof *id));
    tbki_lock_release(&assets->lock);
    return ok;
}

bool tbki_assets_hold(tbk_assets *assets, tbki_file_id id)
{
    if (!assets) {
        return false;
    }
    tbki_lock_take(&assets->lock);
    bool held = tbki_table_find(&assets->file_ids, &id, sizeof id) != NULL;
    tbki_lock_release(&assets->lock);
    return held;
}

void tbk_assets_each_file(tbk_assets *assets,
                          void (*visit)(void *user, const char *path, bool found), void *user)
{
    tbki_lock_take(&assets->lock);
    tbki_table_sort(&assets->files);
    for (const tbki_entry *file = assets->files.first; file; file = file->next) {
        visit(user, file->key, file->number);
    }
    tbki_lock_release(&assets->lock);
}
