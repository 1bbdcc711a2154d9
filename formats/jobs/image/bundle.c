#include "jobs/image/bundle.h"

#include "atlas/art.h"
#include "base/file.h"
#include "base/path.h"
#include "image/sniff.h"
#include "map/document.h"

#include <inttypes.h>
#include <string.h>
#include <tilebake/edit.h>
#include <tilebake/image.h>

typedef struct cargo {
    const char *name;         // in the output; null if the file stays where it is
    const tbk_error *failure; // why it could not be written
} cargo;

// A document on its way into the output.
typedef struct mover {
    tbki_bundle *bundle;
    tbk_document *document;
    const char *name;
    tbk_error *error;
    const char *new_path;
    tbki_rebase rebase;
    tbki_table rewritten; // a path as it was written, to what it becomes
    bool last_is_inside;  // the last path that was followed
} mover;

// Null if memory ran out.
static cargo *meet(tbki_bundle *bundle, const char *key, bool *is_new)
{
    tbki_entry *entry = tbki_table_put_text(&bundle->files, key);
    *is_new = entry && !entry->pointer;
    if (*is_new) {
        entry->pointer = tbki_arena_alloc(&bundle->job->arena, 1, sizeof(cargo));
    }
    return entry ? entry->pointer : NULL;
}

// Keeps the reason, for each document that needs the file.
static void note_failure(tbki_bundle *bundle, cargo *file, const tbk_error *cause)
{
    file->failure = tbki_arena_copy(&bundle->job->arena, cause, 1, sizeof *cause);
}

static bool check(const mover *move, const cargo *file)
{
    if (!file || move->bundle->job->arena.failed) {
        return tbki_fail_memory(move->error);
    }
    return !file->failure || tbki_fail_with(move->error, file->failure);
}

bool tbki_bundle_expect(tbki_bundle *bundle, const char *path, const char *name, tbk_error *error)
{
    bool is_new;
    cargo *file = meet(bundle, tbki_path_absolute(&bundle->job->arena, path), &is_new);
    if (file) {
        file->name = name;
    }
    return file || tbki_fail_memory(error);
}

static const char *take_prefixed_name(tbki_bundle *bundle, const char *stem, const char *extension)
{
    tbki_arena *arena = &bundle->job->arena;
    const char *safe = tbki_path_safe_name(arena, stem);
    return tbki_namer_take(&bundle->job->namer,
                           safe ? tbki_arena_format(arena, "%s-%s", bundle->prefix, safe) : NULL,
                           extension);
}

// The file's place below the root. From outside, it keeps the folders that lead down to it.
static const char *take_name(tbki_bundle *bundle, const char *path, const char *extension)
{
    tbki_arena *arena = &bundle->job->arena;
    if (bundle->prefix) {
        return take_prefixed_name(bundle, tbki_path_stem(arena, path), extension);
    }
    const char *top = tbki_path_join(arena, bundle->root, "file");
    const char *way = top ? tbki_path_reference(arena, top, path) : NULL;
    while (way && strncmp(way, "../", 3) == 0) {
        way += 3;
    }
    return tbki_namer_take(&bundle->job->namer, tbki_path_with_extension(arena, way, ""),
                           extension);
}

// A name in the folder of the document `name`.
static const char *take_name_beside(tbki_bundle *bundle, const char *name, const char *stem,
                                    const char *extension)
{
    tbki_arena *arena = &bundle->job->arena;
    const char *folder = tbki_path_folder(arena, name);
    return tbki_namer_take(&bundle->job->namer,
                           tbki_path_join(arena, folder, tbki_path_safe_name(arena, stem)),
                           extension);
}

static const char *reference_to(const mover *move, const char *from, const cargo *file)
{
    tbki_arena *arena = tbki_arena_of(move->document);
    const char *path =
        tbki_path_join(arena, tbk_outputs_folder(move->bundle->job->outputs), file->name);
    return path ? tbki_path_reference(arena, from, path) : NULL;
}

// ---- Bringing files

static void bring_document(const mover *move, cargo *file, const tbk_document *shared)
{
    tbki_bundle *bundle = move->bundle;
    tbk_syntax syntax = bundle->save.syntax ? bundle->save.syntax : shared->syntax;
    const char *extension = tbk_file_extension(tbk_document_kind(shared), syntax);
    bool has_file = shared->syntax != TBK_SYNTAX_NONE;
    const char *stem = tbki_path_stem(&bundle->job->arena, shared->path);
    const char *name = has_file ? take_name(bundle, shared->path, extension)
                                : take_name_beside(bundle, move->name, stem, extension);
    if (!name) {
        return;
    }
    file->name = name;
    tbk_error cause;
    tbk_document *copy = tbk_document_copy(shared, &bundle->job->options, &cause);
    if (!copy || !tbki_bundle_move(bundle, copy, name, &cause) ||
        !(has_file || tbki_bundle_unpack_images(bundle, copy, name, &cause)) ||
        !tbk_outputs_add_document(bundle->job->outputs, name, copy, &bundle->save,
                                  &bundle->job->options, &cause)) {
        note_failure(bundle, file, &cause);
    }
    tbk_document_free(copy);
}

static void bring_image(const mover *move, cargo *file, const char *path, tbki_place referrer)
{
    tbki_bundle *bundle = move->bundle;
    tbki_file content;
    tbk_error cause;
    bool was_read = tbki_file_read(&content, path, TBK_FILE_IMAGE, &bundle->job->options, &cause);
    const char *extension = was_read ? tbki_sniff_image(content.bytes) : NULL;
    if (extension) {
        // A picture must not arrive under the name of a script or of a map.
        file->name = take_name(bundle, path,
                               tbki_path_is_image(path) ? tbki_path_extension(path) : extension);
        if (file->name &&
            !tbk_outputs_add_bytes(bundle->job->outputs, file->name, content.bytes, &cause)) {
            note_failure(bundle, file, &cause);
        }
    } else if (!was_read && cause.kind == TBK_ERROR_MEMORY) {
        note_failure(bundle, file, &cause);
    } else {
        tbki_warn(&bundle->job->options, referrer, "image %s is not copied: %s", path,
                  was_read ? "it is no picture of a known format" : cause.message);
    }
    tbki_file_close(&content);
}

static const tbk_document *target_of(const tbk_node *owner, tbk_file_kind kind)
{
    if (kind == TBK_FILE_TILESET) {
        const tbk_tileset *tileset = ((const tbk_tileset_ref *)owner)->tileset;
        return tileset ? tileset->document : NULL;
    }
    const tbk_template *from =
        kind == TBK_FILE_TEMPLATE ? ((const tbk_object *)owner)->object_template : NULL;
    return from ? from->document : NULL;
}

// What a path becomes, or null after an error.
static const char *follow(mover *move, const char *written, tbk_file_kind kind,
                          const tbk_node *owner)
{
    tbki_bundle *bundle = move->bundle;
    tbki_arena *scratch = move->rewritten.arena;
    const tbk_document *target = target_of(owner, kind);
    const char *path = tbki_path_resolve(scratch, move->document->path, written);
    const char *key = target && target->syntax == TBK_SYNTAX_NONE
                          ? tbki_arena_format(scratch, "made %p", (const void *)target)
                          : tbki_path_absolute(scratch, path);
    bool is_image = kind == TBK_FILE_IMAGE ||
                    (owner->kind == TBK_ELEMENT_PROPERTY && tbki_path_is_image(written));
    // What stays behind for this reference may still be brought for another.
    bool stays = !target && !is_image && key && !tbki_table_find_text(&bundle->files, key);
    bool is_new = false;
    cargo *file = stays ? &(cargo){0} : meet(bundle, key, &is_new);
    if (file && is_new && target) {
        bring_document(move, file, target);
    } else if (file && is_new) {
        bring_image(move, file, path, tbki_place_of(move->document, owner));
    }
    if (!check(move, file)) {
        return NULL;
    }
    move->last_is_inside = file->name;
    const char *result =
        file->name ? reference_to(move, move->new_path, file)
                   : tbki_rebase_path(&move->rebase, tbki_arena_of(move->document), written);
    if (!result) {
        tbki_fail_memory(move->error);
    }
    return result;
}

static bool rewrite(void *user, const char **path, tbk_file_kind kind, tbk_node *owner)
{
    mover *move = user;
    if (kind == TBK_FILE_OTHER && owner->kind != TBK_ELEMENT_PROPERTY) {
        // The target of Tiled's Export command is no input, whatever it names.
        const char *rebased = tbki_rebase_path(&move->rebase, tbki_arena_of(move->document), *path);
        *path = rebased ? rebased : *path;
        return rebased || tbki_fail_memory(move->error);
    }
    tbki_entry *known = tbki_table_put_text(
        &move->rewritten, tbki_arena_format(move->rewritten.arena, "%d %s", (int)kind, *path));
    if (!known) {
        return tbki_fail_memory(move->error);
    }
    known->pointer = known->pointer ? known->pointer : (void *)follow(move, *path, kind, owner);
    *path = known->pointer ? known->pointer : *path;
    return known->pointer != NULL;
}

bool tbki_bundle_move(tbki_bundle *bundle, tbk_document *document, const char *name,
                      tbk_error *error)
{
    tbki_arena scratch = tbki_arena_start(&bundle->job->options);
    mover move = {bundle, document, name, error, .rewritten.arena = &scratch};
    move.new_path =
        tbki_path_join(tbki_arena_of(document), tbk_outputs_folder(bundle->job->outputs), name);
    bool ok =
        move.new_path && tbki_rebase_start(&move.rebase, &scratch, document->path, move.new_path)
            ? tbk_each_path(tbki_document_root(document), rewrite, &move)
            : tbki_fail_memory(error);
    if (ok) {
        document->path = move.new_path;
    }
    tbki_arena_free(&scratch);
    return ok;
}

bool tbki_bundle_bring(tbki_bundle *bundle, tbk_document *document, const char **path,
                       tbk_file_kind kind, const tbk_node *owner, bool *inside, tbk_error *error)
{
    tbki_arena scratch = tbki_arena_start(&bundle->job->options);
    mover move = {bundle, document, "", error, document->path, .rewritten.arena = &scratch};
    const char *followed = follow(&move, *path, kind, owner);
    *path = followed ? followed : *path;
    *inside = move.last_is_inside;
    tbki_arena_free(&scratch);
    return followed != NULL;
}

// ---- Embedded pictures

static bool add_embedded(tbki_bundle *bundle, const char *name, tbk_bytes bytes, tbk_error *error)
{
    if (strcmp(tbki_sniff_image(bytes), tbki_path_extension(name)) == 0) {
        return tbk_outputs_add_bytes(bundle->job->outputs, name, bytes, error);
    }
    tbk_image *image =
        tbk_image_load_memory(bytes.data, bytes.size, name, &bundle->job->options, error);
    bool ok = image && tbk_outputs_add_image(bundle->job->outputs, name, image,
                                             &bundle->job->options, error);
    tbk_image_free(image);
    return ok;
}

static bool unpack(const mover *move, tbk_image_ref *image, const char *label)
{
    tbki_bundle *bundle = move->bundle;
    tbki_arena *arena = &bundle->job->arena;
    const char *extension = image->source[0] ? NULL : tbki_sniff_image(image->data);
    if (!extension) {
        return true;
    }
    bool is_new;
    cargo *file = meet(bundle,
                       tbki_arena_format(arena, "embedded %zu %" PRIx64, image->data.size,
                                         tbki_hash(image->data.data, image->data.size)),
                       &is_new);
    const char *stem = tbki_path_stem(arena, move->name);
    if (file && is_new && stem) {
        extension = strcmp(extension, ".bmp") == 0 ? ".png" : extension;
        stem = move->document->map ? tbki_arena_format(arena, "%s-%s", stem, label) : stem;
        file->name = bundle->prefix ? take_prefixed_name(bundle, label, extension)
                                    : take_name_beside(bundle, move->name, stem, extension);
        tbk_error cause;
        if (file->name && !add_embedded(bundle, file->name, image->data, &cause)) {
            note_failure(bundle, file, &cause);
        }
    }
    if (!check(move, file)) {
        return false;
    }
    const char *source = NULL;
    tbki_refer_to(move->document, &source, tbki_job_path(move->bundle->job, file->name));
    if (source) {
        *image = (tbk_image_ref){source, image->width, image->height, image->transparent, ""};
    }
    return source || tbki_fail_memory(move->error);
}

static bool unpack_layer(void *user, tbk_layer *layer)
{
    return layer->kind != TBK_LAYER_IMAGE || unpack(user, &layer->image, layer->name);
}

static bool unpack_tileset(const mover *move, tbk_tileset *tileset)
{
    bool ok = unpack(move, &tileset->image, tileset->name);
    for (size_t i = 0; ok && i < tileset->tiles.count; i++) {
        ok = unpack(move, &tileset->tiles.items[i]->image, tileset->name);
    }
    return ok;
}

bool tbki_bundle_unpack_images(tbki_bundle *bundle, tbk_document *document, const char *name,
                               tbk_error *error)
{
    mover move = {bundle, document, name, error};
    tbk_map *map = document->map;
    if (!map) {
        return !document->tileset || unpack_tileset(&move, document->tileset);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < map->tilesets.count; i++) {
        ok = unpack_tileset(&move, &map->tilesets.items[i]->embedded);
    }
    return ok && tbk_map_each_layer(map, unpack_layer, &move);
}
