// Paths as text, with '/' between their parts. Results live in the arena, and are null if memory
// ran out or a path that was passed in is null.
#ifndef TBKI_BASE_PATH_H
#define TBKI_BASE_PATH_H

#include "base/memory.h"

// "b.tmx" and ".tmx" of "a/b.tmx". The extension may be empty.
const char *tbki_path_name(const char *path);
const char *tbki_path_extension(const char *path);

// `extension` has its dot, and matches in any letter case.
bool tbki_path_has_extension(const char *path, const char *extension);
bool tbki_path_has_any_extension(const char *path, const char *const *extensions, size_t count);

// Whether the extension is that of a kind of picture which tilebake decodes.
bool tbki_path_is_readable_image(const char *path);

// Also true of a Windows drive, a URL and a Qt resource: none of them starts from a folder.
bool tbki_path_is_absolute(const char *path);

// "a" and "b" of "a/b.tmx". The folder of a bare name is ".".
char *tbki_path_folder(tbki_arena *arena, const char *path);
char *tbki_path_stem(tbki_arena *arena, const char *path);
char *tbki_path_with_extension(tbki_arena *arena, const char *path, const char *extension);

// `path` as seen from `folder`, without "." and "x/.." parts.
char *tbki_path_join(tbki_arena *arena, const char *folder, const char *path);

// The file that `reference`, as written in the file `referrer`, names. Backslashes count as '/'.
char *tbki_path_resolve(tbki_arena *arena, const char *referrer, const char *reference);

char *tbki_path_absolute(tbki_arena *arena, const char *path);

// What follows `folder` in a path that lies below it, or null. Both must be spelled alike.
const char *tbki_path_below(const char *folder, const char *path);

// What the file `referrer` must write to name `target`.
char *tbki_path_reference(tbki_arena *arena, const char *referrer, const char *target);

// Text from a file as one safe part of a file's name, on any system.
char *tbki_path_safe_name(tbki_arena *arena, const char *text);

// Rewrites the references of one file for another.
typedef struct tbki_rebase {
    const char *from, *to; // absolute folders; null when references stay as they are
} tbki_rebase;

bool tbki_rebase_start(tbki_rebase *rebase, tbki_arena *arena, const char *from_file,
                       const char *to_file);
const char *tbki_rebase_path(const tbki_rebase *rebase, tbki_arena *arena, const char *reference);

#endif
