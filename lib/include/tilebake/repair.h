// Renumbering tiles after their sheet has changed, so that maps draw as before. Part of the
// tilebake-image library.
#ifndef TILEBAKE_REPAIR_H
#define TILEBAKE_REPAIR_H

#include <tilebake/options.h>

#ifdef __cplusplus
extern "C" {
#endif

// Null or zeroed means defaults: every sheet whose size is no longer the recorded one is repaired,
// and nothing is written.
typedef struct tbk_repair_options {
    bool write;          // replaces the files, all or none
    const char *tileset; // only this one: its file, or its name
    int32_t columns;     // how many that tileset had, where its file no longer says so
    const char *table;   // a file of old and new ids, to apply instead

    // Hears of each file that changes, and how, once all has gone well.
    void (*report)(void *user, const char *path, const char *change);
    void *user;
} tbk_repair_options;

// Repairs files, and all that lie in and below folders. It changes no others, and fails if a
// tileset or template that they use would have to change too.
bool tbk_repair(const char *const *paths, size_t count, const tbk_repair_options *repair,
                const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
