// Notices when the files behind a view change.
#ifndef VIEW_WATCH_H
#define VIEW_WATCH_H

#include "base/memory.h"

typedef struct watch {
    tbki_buffer paths;        // each with its NUL
    uint64_t loaded, noticed; // hashes of the files' sizes and times
} watch;

// The time to hand to `watch_files`, taken before they are read.
int64_t watch_clock(void);

// From now on watches `path`, and every file that was asked for through `assets`.
void watch_files(watch *self, const char *path, tbk_assets *assets, int64_t read_since);

// Whether they have changed, and have also kept still since the last call.
bool watch_poll(watch *self);

void watch_free(watch *self);

#endif
