#include "base/output.h"

#include "base/assets.h"
#include "base/names.h"
#include "base/options.h"
#include "base/path.h"
#include "base/staged.h"
#include "base/table.h"
#include "base/thread.h"

#include <string.h>

typedef struct pending {
    tbki_staged staged;
    bool may_replace_input;
    tbki_entry *claim;
    struct pending *next;
} pending;

// What a set and its branches have in common. The lock guards all of it, and each set's list.
typedef struct family {
    tbki_lock lock;
    tbki_arena arena;
    tbk_options options;
    const char *folder, *real_folder;
    tbki_table claims;          // a real path in lower case, to the path that took it
    tbki_table replaceable;     // names
    tbki_buffer created;        // folders
    const char *sparing_advice; // null unless every file that is there is spared
} family;

struct tbk_outputs {
    family *shared;
    bool is_branch;
    pending *first, **end;
};

static tbk_outputs *add_set(family *shared, bool is_branch, tbk_error *error)
{
    tbk_outputs *outputs = tbki_arena_alloc(&shared->arena, 1, sizeof *outputs);
    if (!outputs) {
        tbki_fail_memory(error);
        return NULL;
    }
    *outputs = (tbk_outputs){.shared = shared, .is_branch = is_branch, .end = &outputs->first};
    return outputs;
}

static void free_family(family *shared)
{
    tbki_remove_empty_folders(&shared->created);
    tbki_buffer_free(&shared->created);
    tbki_lock_free(&shared->lock);
    tbki_arena_free(&shared->arena);
}

tbk_outputs *tbk_outputs_in_folder(const char *folder, const tbk_options *options, tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    family *shared = tbki_arena_alloc(&arena, 1, sizeof *shared);
    if (!shared) {
        tbki_fail_memory(error);
        return NULL;
    }
    tbki_table empty = {.arena = &shared->arena};
    *shared = (family){.arena = arena,
                       .options = tbki_options(options),
                       .claims = empty,
                       .replaceable = empty,
                       .created = tbki_buffer_start(options)};
    tbki_lock_start(&shared->lock);
    shared->folder = tbki_path_join(&shared->arena, ".", folder);
    shared->real_folder = tbki_real_path(&shared->arena, shared->folder);

    bool ok = shared->real_folder || tbki_fail_memory(error);
    tbk_outputs *outputs = ok ? add_set(shared, false, error) : NULL;
    if (!outputs) {
        free_family(shared);
    }
    return outputs;
}

tbk_outputs *tbk_outputs_for_file(const char *path, const tbk_options *options, tbk_error *error)
{
    if (!*tbki_path_name(path)) {
        tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(path), "the output needs a file's name");
        return NULL;
    }
    tbki_arena scratch = tbki_arena_start(options);
    tbk_outputs *outputs = tbk_outputs_in_folder(tbki_path_folder(&scratch, path), options, error);
    tbki_arena_free(&scratch);
    return outputs;
}

tbk_outputs *tbk_outputs_branch(tbk_outputs *parent, tbk_error *error)
{
    tbki_lock_take(&parent->shared->lock);
    tbk_outputs *branch = add_set(parent->shared, true, error);
    tbki_lock_release(&parent->shared->lock);
    return branch;
}

bool tbk_outputs_allow_replacing(tbk_outputs *outputs, const char *name, tbk_error *error)
{
    family *shared = outputs->shared;
    tbki_lock_take(&shared->lock);
    bool ok = tbki_table_put_text(&shared->replaceable, tbki_path_join(&shared->arena, ".", name));
    tbki_lock_release(&shared->lock);
    return ok || tbki_fail_memory(error);
}

bool tbki_outputs_allow_in_place(tbk_outputs *outputs, const char *output, const char *input,
                                 tbk_error *error)
{
    return !tbki_is_same_file(output, input) ||
           tbk_outputs_allow_replacing(outputs, tbki_path_name(output), error);
}

void tbki_outputs_spare_existing(tbk_outputs *outputs, const char *advice)
{
    outputs->shared->sparing_advice = advice;
}

const char *tbk_outputs_folder(const tbk_outputs *outputs)
{
    return outputs->shared->folder;
}

// `name` is clean.
static bool stays_inside(const char *name)
{
    return !tbki_path_is_absolute(name) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
           strncmp(name, "../", 3) != 0;
}

static bool check_target(const family *shared, const pending *file, tbk_error *error)
{
    tbki_place place = tbki_in_file(file->staged.path);
    tbki_file_info info = tbki_file_stat(file->staged.target);
    if (info.type == TBKI_FOLDER || info.type == TBKI_SPECIAL) {
        return tbki_fail(error, TBK_ERROR_IO, place, "cannot write a file in place of this %s",
                         info.type == TBKI_FOLDER ? "folder" : "device or pipe");
    }
    if (!file->staged.temporary || info.type != TBKI_REGULAR || file->may_replace_input) {
        return true;
    }
    if (tbki_assets_hold(shared->options.assets, info.id)) {
        return tbki_fail(error, TBK_ERROR_ARGUMENT, place,
                         "this file is an input and would be overwritten; choose another output");
    }
    return !shared->sparing_advice ||
           tbki_fail(error, TBK_ERROR_ARGUMENT, place,
                     "this file may be your own work and would be overwritten; %s",
                     shared->sparing_advice);
}

// Takes the name, and makes its folder. Runs under the lock.
static bool claim(family *shared, const char *given_name, pending *file, tbk_error *error)
{
    tbki_arena *arena = &shared->arena;
    const char *name = tbki_path_join(arena, ".", given_name);
    if (name && !stays_inside(name)) {
        return tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(shared->folder),
                         "\"%s\" does not name a file in this folder", given_name);
    }
    const char *path = tbki_path_join(arena, shared->folder, name);
    const char *target = tbki_real_path(arena, tbki_path_join(arena, shared->real_folder, name));
    const char *key = tbki_folded(arena, target);
    if (!path || !key) {
        return tbki_fail_memory(error);
    }
    *file = (pending){.staged = {.path = path, .target = target},
                      .may_replace_input = tbki_table_find_text(&shared->replaceable, name)};
    tbki_entry *taken = tbki_table_put_text(&shared->claims, key);
    if (!taken) {
        return tbki_fail_memory(error);
    }
    if (taken->pointer) {
        return tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(path),
                         "another output has this name: %s", (const char *)taken->pointer);
    }
    if (!check_target(shared, file, error) ||
        !tbki_make_folders(arena, tbki_path_folder(arena, target), &shared->created, error)) {
        return false;
    }
    taken->pointer = (void *)path;
    file->claim = taken;
    return true;
}

// Moves a written file into the set's list. Runs under the lock.
static bool keep(tbk_outputs *outputs, const pending *file, tbk_error *error)
{
    tbki_arena *arena = &outputs->shared->arena;
    pending *kept = tbki_arena_copy(arena, file, 1, sizeof *file);
    char *temporary = tbki_arena_text(arena, file->staged.temporary);
    if (!kept || (file->staged.temporary && !temporary)) {
        return tbki_fail_memory(error);
    }
    kept->staged.temporary = temporary;
    *outputs->end = kept;
    outputs->end = &kept->next;
    return true;
}

static void drop(pending *file)
{
    tbki_staged_discard(&file->staged);
    file->claim->pointer = NULL;
}

bool tbk_outputs_add(tbk_outputs *outputs, const char *name, tbk_produce_fn *produce, void *user,
                     tbk_error *error)
{
    family *shared = outputs->shared;
    pending file;
    tbki_lock_take(&shared->lock);
    bool ok = claim(shared, name, &file, error);
    tbki_lock_release(&shared->lock);
    if (!ok) {
        return false;
    }
    tbki_arena scratch = tbki_arena_start(&shared->options);
    ok = tbki_staged_write(&file.staged, &scratch, produce, user, &shared->options, error);

    tbki_lock_take(&shared->lock);
    ok = ok && keep(outputs, &file, error);
    if (!ok) {
        drop(&file);
    }
    tbki_lock_release(&shared->lock);
    tbki_arena_free(&scratch);
    return ok;
}

static bool produce_bytes(void *user, const char *path, tbk_sink sink, tbk_error *error)
{
    (void)path;
    const tbk_bytes *bytes = user;
    return sink.write(sink.user, bytes->data, bytes->size, error);
}

bool tbk_outputs_add_bytes(tbk_outputs *outputs, const char *name, tbk_bytes bytes,
                           tbk_error *error)
{
    return tbk_outputs_add(outputs, name, produce_bytes, &bytes, error);
}

void tbki_outputs_each_waiting(tbk_outputs *outputs,
                               void (*visit)(void *user, const char *path, const char *place),
                               void *user)
{
    tbki_lock_take(&outputs->shared->lock);
    for (const pending *file = outputs->first; file; file = file->next) {
        const tbki_staged *staged = &file->staged;
        visit(user, staged->path, staged->temporary ? staged->temporary : staged->target);
    }
    tbki_lock_release(&outputs->shared->lock);
}

bool tbk_outputs_commit(tbk_outputs *outputs, tbk_error *error)
{
    family *shared = outputs->shared;
    tbki_lock_take(&shared->lock);
    // Whatever can be foreseen is checked before the first file is replaced.
    bool ok = tbki_keep_going(&shared->options, error);
    for (const pending *file = outputs->first; ok && file; file = file->next) {
        ok = check_target(shared, file, error);
    }
    while (ok && outputs->first && (ok = tbki_staged_commit(&outputs->first->staged, error))) {
        outputs->first = outputs->first->next;
    }
    if (ok) {
        outputs->end = &outputs->first;
    }
    tbki_lock_release(&shared->lock);
    return ok;
}

void tbk_outputs_free(tbk_outputs *outputs)
{
    if (!outputs) {
        return;
    }
    tbki_lock_take(&outputs->shared->lock);
    for (pending *file = outputs->first; file; file = file->next) {
        drop(file);
    }
    tbki_lock_release(&outputs->shared->lock);
    if (!outputs->is_branch) {
        free_family(outputs->shared);
    }
}

static bool write_one(const char *path, bool may_replace_input, tbk_produce_fn *produce, void *user,
                      const tbk_options *options, tbk_error *error)
{
    const char *name = tbki_path_name(path);
    tbk_outputs *outputs = tbk_outputs_for_file(path, options, error);
    bool ok =
        outputs && (!may_replace_input || tbk_outputs_allow_replacing(outputs, name, error)) &&
        tbk_outputs_add(outputs, name, produce, user, error) && tbk_outputs_commit(outputs, error);
    tbk_outputs_free(outputs);
    return ok;
}

bool tbk_output_file(const char *path, tbk_produce_fn *produce, void *user,
                     const tbk_options *options, tbk_error *error)
{
    return write_one(path, true, produce, user, options, error);
}

bool tbki_output_derived_file(const char *path, tbk_produce_fn *produce, void *user,
                              const tbk_options *options, tbk_error *error)
{
    return write_one(path, false, produce, user, options, error);
}
