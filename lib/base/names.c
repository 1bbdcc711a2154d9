#include "base/names.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

char *tbki_folded(tbki_arena *arena, const char *name)
{
    char *copy = tbki_arena_text(arena, name);
    if (copy) {
        tbki_fold_case(copy);
    }
    return copy;
}

static tbki_entry *put_folded(tbki_table *table, const char *name)
{
    return tbki_table_put_text(table, tbki_folded(table->arena, name));
}

const char *tbki_namer_take(tbki_namer *namer, const char *stem, const char *extension)
{
    tbki_arena *arena = namer->taken.arena;
    const char *name = stem ? tbki_arena_format(arena, "%s%s", stem, extension) : NULL;
    tbki_entry *plain = put_folded(&namer->taken, name);
    tbki_entry *entry = plain;
    while (entry && entry->number > 0) {
        name = tbki_arena_format(arena, "%s-%zu%s", stem, ++plain->number, extension);
        entry = put_folded(&namer->taken, name);
    }
    if (!entry) {
        return NULL;
    }
    entry->number = 1;
    return name;
}

// The length of the folders that two paths start with, with the last slash.
static size_t shared_folders(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++) {
        length = a[i] == '/' ? i + 1 : length;
    }
    return length;
}

bool tbki_namer_name_inputs(tbki_namer *namer, const char **paths, size_t count,
                            const char *extension)
{
    tbki_arena *arena = namer->taken.arena;
    tbki_table roots = {.arena = arena}; // a name, to the folder that holds all inputs of that name
    tbki_entry **root_of = tbki_arena_alloc(arena, count, sizeof *root_of);
    for (size_t i = 0; root_of && i < count; i++) {
        const char *path = tbki_path_absolute(arena, paths[i]);
        paths[i] = extension ? tbki_path_with_extension(arena, path, extension) : path;
        root_of[i] = paths[i] ? put_folded(&roots, tbki_path_name(paths[i])) : NULL;
        if (!root_of[i]) {
            return false;
        }
        const char *root = root_of[i]->pointer ? root_of[i]->pointer : paths[i];
        root_of[i]->pointer = tbki_arena_slice(arena, root, shared_folders(root, paths[i]));
        if (!root_of[i]->pointer) {
            return false;
        }
    }
    for (size_t i = 0; root_of && i < count; i++) {
        const char *name = paths[i] + strlen(root_of[i]->pointer);
        paths[i] = tbki_namer_take(namer, tbki_path_with_extension(arena, name, ""),
                                   tbki_path_extension(name));
    }
    return !arena->failed;
}
