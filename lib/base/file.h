// Reading files and folders.
#ifndef TBKI_BASE_FILE_H
#define TBKI_BASE_FILE_H

#include "base/memory.h"

typedef struct tbki_file {
    tbk_bytes bytes;
    tbk_file_source source;
    tbk_allocator allocator;
} tbki_file;

// Reads a whole regular file, from `options->files` or the disk, within the size limit, and notes
// it in `options->assets`. Close it even after a failure.
bool tbki_file_read(tbki_file *file, const char *path, tbk_file_kind kind,
                    const tbk_options *options, tbk_error *error);
void tbki_file_close(tbki_file *file);

// Copies up to `*size` bytes from the start of a file, none if it cannot be read, and notes it as
// reading does. `options` is not null. False if memory ran out.
bool tbki_file_peek(const char *path, tbk_file_kind kind, const tbk_options *options, uint8_t *room,
                    size_t *size);

// Fails if a file of that size passes the limit. `options` has its defaults filled in.
bool tbki_file_size_allowed(uint64_t size, const char *path, const tbk_options *options,
                            tbk_error *error);

// Whether `options->files`, or else the disk, has anything of that name.
bool tbki_file_exists(const char *path, const tbk_options *options);

typedef enum tbki_file_type {
    TBKI_MISSING,
    TBKI_REGULAR,
    TBKI_FOLDER,
    TBKI_SPECIAL // a device, pipe or socket
} tbki_file_type;

// The same for all names of one file.
typedef struct tbki_file_id {
    uint64_t device, inode;
} tbki_file_id;

typedef struct tbki_file_info {
    tbki_file_type type;
    tbki_file_id id;
    uint64_t size;
    int64_t modified; // nanoseconds
} tbki_file_info;

// Follows links.
tbki_file_info tbki_file_stat(const char *path);

// Whether both paths lead to one file or folder that exists.
bool tbki_is_same_file(const char *a, const char *b);

typedef struct tbki_names {
    const char **items;
    size_t count;
} tbki_names;

// The names in a folder, sorted by their bytes, without "." and "..".
bool tbki_folder_list(tbki_arena *arena, const char *folder, tbki_names *names, tbk_error *error);

// The paths of the regular files in a folder and below it, sorted. Hidden names and links to
// folders are passed over.
bool tbki_folder_walk(tbki_arena *arena, const char *folder, tbki_names *paths, tbk_error *error);

// The absolute path with links followed, as far as it exists.
char *tbki_real_path(tbki_arena *arena, const char *path);
char *tbki_working_folder(tbki_arena *arena);

// Fails with the system's words for `errno`: "cannot ACTION: REASON".
bool tbki_fail_system(tbk_error *error, const char *path, const char *action);

#endif
