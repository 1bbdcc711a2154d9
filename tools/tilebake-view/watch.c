#include "tilebake-view/watch.h"

#include "base/file.h"
#include "base/table.h"

#include <string.h>
#include <time.h>

enum { FILE_TIME_SLACK = 20 * 1000 * 1000 }; // nanoseconds by which files' times lag the clock

int64_t watch_clock(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000 * 1000 * 1000 + now.tv_nsec;
}

// A file that was written from `since` to `until` spoils the hash, which then matches no other.
static uint64_t hash_files(const watch *self, int64_t since, int64_t until)
{
    uint64_t hash = 0;
    const char *paths = (const char *)self->paths.data;
    for (size_t at = 0; at < self->paths.size; at += strlen(paths + at) + 1) {
        tbki_file_info info = tbki_file_stat(paths + at);
        bool recent = info.modified >= since && info.modified < until;
        uint64_t facts[] = {hash, info.id.inode, info.size, (uint64_t)info.modified, recent};
        hash = tbki_hash(facts, sizeof facts);
    }
    return hash;
}

static void add_path(void *user, const char *path, bool found)
{
    (void)found;
    tbki_buffer_append(user, path, strlen(path) + 1);
}

void watch_files(watch *self, const char *path, tbk_assets *assets, int64_t read_since)
{
    watch_free(self);
    add_path(&self->paths, path, true);
    tbk_assets_each_file(assets, add_path, &self->paths);
    // A file that was saved while it was being read must be read again.
    self->loaded = hash_files(self, read_since - FILE_TIME_SLACK, watch_clock());
    self->noticed = self->loaded;
}

bool watch_poll(watch *self)
{
    uint64_t before = self->noticed;
    self->noticed = hash_files(self, 0, 0);
    return self->noticed != self->loaded && self->noticed == before;
}

void watch_free(watch *self)
{
    tbki_buffer_free(&self->paths);
    *self = (watch){0};
}
