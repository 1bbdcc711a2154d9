// What every call that reads files or does long work can be told. Null or zeroed means defaults.
#ifndef TILEBAKE_OPTIONS_H
#define TILEBAKE_OPTIONS_H

#include <tilebake/error.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tbk_bytes {
    const uint8_t *data;
    size_t size;
} tbk_bytes;

// Passing a limit is TBK_ERROR_LIMIT. Zero selects the default.
typedef struct tbk_limits {
    size_t file_size;  // bytes in one file, or copied into one map; 1 GiB, and at most 2 GiB
    size_t cells;      // cells in all layers of one map; 2^28
    size_t pixels;     // pixels in one image held in memory; 2^28
    size_t depth;      // nesting of groups and values; 128, and never more than 400
    size_t references; // tileset and template files that one map refers to; 16,384
} tbk_limits;

// Serves tilebake's own memory; its dependencies use malloc. `resize` works as realloc does, and
// frees the block when `size` is 0. It must be thread-safe if threads are used.
typedef struct tbk_allocator {
    void *(*resize)(void *user, void *block, size_t size);
    void *user;
} tbk_allocator;

typedef enum tbk_file_kind {
    TBK_FILE_OTHER,
    TBK_FILE_MAP,
    TBK_FILE_TILESET,
    TBK_FILE_TEMPLATE,
    TBK_FILE_IMAGE
} tbk_file_kind;

// Stands in for the disk, so that files can come from memory or an archive.
typedef struct tbk_file_source {
    // Returns false if there is no such file. The bytes must last until `close`.
    bool (*open)(void *user, const char *path, tbk_file_kind kind, tbk_bytes *bytes);
    void (*close)(void *user, tbk_bytes bytes); // may be null
    void *user;
} tbk_file_source;

// Hears from running work, possibly on several threads at once. Each function may be null.
typedef struct tbk_listener {
    void (*warning)(void *user, const tbk_error *warning);
    void (*progress)(void *user, size_t done, size_t total);
    bool (*cancelled)(void *user); // asked often; true fails the call with TBK_ERROR_CANCELLED
    void *user;
} tbk_listener;

// What loading does about the tilesets and templates that a file refers to.
typedef enum tbk_references {
    TBK_REFERENCES_REQUIRED, // one that cannot be loaded fails the load
    TBK_REFERENCES_OPTIONAL, // it is a warning, and the reference keeps the reason
    TBK_REFERENCES_SKIPPED   // none is opened
} tbk_references;

// Loads each tileset, template and image once, and remembers every file that was read.
typedef struct tbk_assets tbk_assets;

// A .tiled-project file's custom types; see project.h.
typedef struct tbk_project tbk_project;

typedef struct tbk_options {
    tbk_references references;
    unsigned threads;           // how many may work at once; by default none is started
    tbk_assets *assets;         // must outlive what is loaded; by default each map has its own
    const tbk_project *project; // gives class members in JSON their types
    tbk_limits limits;
    tbk_file_source files;
    tbk_listener listener;
    tbk_allocator allocator;
} tbk_options;

// A cache that several maps and threads can share.
tbk_assets *tbk_assets_create(const tbk_options *options, tbk_error *error);
void tbk_assets_free(tbk_assets *assets);

// Calls `visit` with the path of each file that was read through `assets`, in order of name.
// `found` is false for one that was asked for in vain.
void tbk_assets_each_file(tbk_assets *assets,
                          void (*visit)(void *user, const char *path, bool found), void *user);

// The number of processors that this process may use.
unsigned tbk_processor_count(void);

// The library's version, such as "0.1.0".
const char *tbk_version(void);

#ifdef __cplusplus
}
#endif

#endif
