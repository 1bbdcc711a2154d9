#include "jobs/image/bundle.h"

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
} mover;

void tbki_bundle_start(tbki_bundle *bundle, tbk_outputs *outputs, const tbk_options *options)
{
    *bundle = (tbki_bundle){outputs, ".", .options = options, .arena = tbki_arena_start(options)};
    bundle->names.taken.arena = bundle->files.arena = &bundle->arena;
}

void tbki_bundle_free(tbki_bundle *bundle)
{
    tbki_arena_free(&bundle->arena);
}

// Null if memory ran out.
static cargo *meet(tbki_bundle *bundle, const char *key, bool *is_new)
{
    tbki_entry *entry = tbki_table_put_text(&bundle->files, key);
    *is_new = entry && !entry->pointer;
    if (*is_new) {
        entry->pointer = tbki_arena_alloc(&bundle->arena, 1, sizeof(cargo));
    }
    return entry ? entry->pointer : NULL;
}

// Keeps the reason, for each document that needs the file.
static void note_failure(tbki_bundle *bundle, cargo *file, const tbk_error *cause)
{
    file->failure = tbki_arena_copy(&bundle->arena, cause, 1, sizeof *cause);
}

static bool check(const mover *job, const cargo *file)
{
    if (!file || job->bundle->arena.failed) {
        return tbki_fail_memory(job->error);
    }
    return !file->failure || tbki_fail_with(job->error, file->failure);
}

bool tbki_bundle_expect(tbki_bundle *bundle, const char *path, const char *name, tbk_error *error)
{
    bool is_new;
    cargo *file = meet(bundle, tbki_path_absolute(&bundle->arena, path), &is_new);
    if (file) {
        file->name = name;
    }
    return file || tbki_fail_memory(error);
}

// The file's place below the root. From outside, it keeps the folders that lead down to it.
static const char *take_mirrored_name(tbki_bundle *bundle, const char *path, const char *extension)
{
    tbki_arena *arena = &bundle->arena;
    const char *top = tbki_path_join(arena, bundle->root, "file");
    const char *way = top ? tbki_path_reference(arena, top, path) : NULL;
    while (way && strncmp(way, "../", 3) == 0) {
        way += 3;
    }
    return tbki_namer_take(&bundle->names, tbki_path_with_extension(arena, way, ""), extension);
}

// A name in the folder of the document `name`.
static const char *take_name_beside(tbki_bundle *bundle, const char *name, const char *stem,
                                    const char *extension)
{
    tbki_arena *arena = &bundle->arena;
    const char *folder = tbki_path_folder(arena, name);
    return tbki_namer_take(
        &bundle->names, tbki_path_join(arena, folder, tbki_path_safe_name(arena, stem)), extension);
}

static const char *reference_to(const mover *job, const char *from, const cargo *file)
{
    tbki_arena *arena = tbki_arena_of(job->document);
    const char *path = tbki_path_join(arena, tbk_outputs_folder(job->bundle->outputs), file->name);
    return path ? tbki_path_reference(arena, from, path) : NULL;
}

// ---- Bringing files

static void bring_document(const mover *job, cargo *file, const tbk_document *shared)
{
    tbki_bundle *bundle = job->bundle;
    tbk_syntax syntax = bundle->save.syntax ? bundle->save.syntax : shared->syntax;
    const char *extension = tbk_file_extension(tbk_document_kind(shared), syntax);
    bool has_file = shared->syntax != TBK_SYNTAX_NONE;
    const char *stem = tbki_path_stem(&bundle->arena, shared->path);
    const char *name = has_file ? take_mirrored_name(bundle, shared->path, extension)
                                : take_name_beside(bundle, job->name, stem, extension);
    if (!name) {
        return;
    }
    file->name = name;
    tbk_error cause;
    tbk_document *copy = tbk_document_copy(shared, bundle->options, &cause);
    if (!copy || !tbki_bundle_move(bundle, copy, name, &cause) ||
        !(has_file || tbki_bundle_unpack_images(bundle, copy, name, &cause)) ||
        !tbk_outputs_add_document(bundle->outputs, name, copy, &bundle->save, bundle->options,
                                  &cause)) {
        note_failure(bundle, file, &cause);
    }
    tbk_document_free(copy);
}

static void bring_image(const mover *job, cargo *file, const char *path, tbki_place referrer)
{
    tbki_bundle *bundle = job->bundle;
    tbki_file content;
    tbk_error cause;
    bool was_read = tbki_file_read(&content, path, TBK_FILE_IMAGE, bundle->options, &cause);
    const char *extension = was_read ? tbki_sniff_image(content.bytes) : NULL;
    if (extension) {
        // A picture must not arrive under the name of a script or of a map.
        file->name = take_mirrored_name(
            bundle, path, tbki_path_is_image(path) ? tbki_path_extension(path) : extension);
        if (file->name &&
            !tbk_outputs_add_bytes(bundle->outputs, file->name, content.bytes, &cause)) {
            note_failure(bundle, file, &cause);
        }
    } else if (!was_read && cause.kind == TBK_ERROR_MEMORY) {
        note_failure(bundle, file, &cause);
    } else {
        tbki_warn(bundle->options, referrer, "image %s is not copied: %s", path,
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

static const char *follow(mover *job, const char *written, tbk_file_kind kind,
                          const tbk_node *owner)
{
    tbki_bundle *bundle = job->bundle;
    tbki_arena *scratch = job->rewritten.arena;
    const tbk_document *target = target_of(owner, kind);
    const char *path = tbki_path_resolve(scratch, job->document->path, written);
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
        bring_document(job, file, target);
    } else if (file && is_new) {
        bring_image(job, file, path, tbki_place_of(job->document, owner));
    }
    if (!check(job, file)) {
        return NULL;
    }
    const char *result =
        file->name ? reference_to(job, job->new_path, file)
                   : tbki_rebase_path(&job->rebase, tbki_arena_of(job->document), written);
    if (!result) {
        tbki_fail_memory(job->error);
    }
    return result;
}

static bool rewrite(void *user, const char **path, tbk_file_kind kind, tbk_node *owner)
{
    mover *job = user;
    if (kind == TBK_FILE_OTHER && owner->kind != TBK_ELEMENT_PROPERTY) {
        // The target of Tiled's Export command is no input, whatever it names.
        const char *rebased = tbki_rebase_path(&job->rebase, tbki_arena_of(job->document), *path);
        *path = rebased ? rebased : *path;
        return rebased || tbki_fail_memory(job->error);
    }
    tbki_entry *known = tbki_table_put_text(
        &job->rewritten, tbki_arena_format(job->rewritten.arena, "%d %s", (int)kind, *path));
    if (!known) {
        return tbki_fail_memory(job->error);
    }
    known->pointer = known->pointer ? known->pointer : (void *)follow(job, *path, kind, owner);
    *path = known->pointer ? known->pointer : *path;
    return known->pointer != NULL;
}

bool tbki_bundle_move(tbki_bundle *bundle, tbk_document *document, const char *name,
                      tbk_error *error)
{
    tbki_arena scratch = tbki_arena_start(bundle->options);
    mover job = {bundle, document, name, error, .rewritten.arena = &scratch};
    job.new_path =
        tbki_path_join(tbki_arena_of(document), tbk_outputs_folder(bundle->outputs), name);
    bool ok = job.new_path && tbki_rebase_start(&job.rebase, &scratch, document->path, job.new_path)
                  ? tbk_each_path(tbki_document_root(document), rewrite, &job)
                  : tbki_fail_memory(error);
    if (ok) {
        document->path = job.new_path;
    }
    tbki_arena_free(&scratch);
    return ok;
}

// ---- Embedded pictures

static bool add_embedded(tbki_bundle *bundle, const char *name, tbk_bytes bytes, tbk_error *error)
{
    if (strcmp(tbki_sniff_image(bytes), tbki_path_extension(name)) == 0) {
        return tbk_outputs_add_bytes(bundle->outputs, name, bytes, error);
    }
    tbk_image *image = tbk_image_load_memory(bytes.data, bytes.size, name, bundle->options, error);
    bool ok = image && tbk_outputs_add_image(bundle->outputs, name, image, bundle->options, error);
    tbk_image_free(image);
    return ok;
}

static bool unpack(const mover *job, tbk_image_ref *image, const char *label)
{
    tbki_bundle *bundle = job->bundle;
    tbki_arena *arena = &bundle->arena;
    const char *extension = image->source[0] ? NULL : tbki_sniff_image(image->data);
    if (!extension) {
        return true;
    }
    bool is_new;
    cargo *file = meet(bundle,
                       tbki_arena_format(arena, "embedded %zu %" PRIx64, image->data.size,
                                         tbki_hash(image->data.data, image->data.size)),
                       &is_new);
    const char *stem = tbki_path_stem(arena, job->name);
    if (file && is_new && stem) {
        stem = job->document->map ? tbki_arena_format(arena, "%s-%s", stem, label) : stem;
        file->name = take_name_beside(bundle, job->name, stem,
                                      strcmp(extension, ".bmp") == 0 ? ".png" : extension);
        tbk_error cause;
        if (file->name && !add_embedded(bundle, file->name, image->data, &cause)) {
            note_failure(bundle, file, &cause);
        }
    }
    if (!check(job, file)) {
        return false;
    }
    const char *source = reference_to(job, job->document->path, file);
    if (source) {
        *image = (tbk_image_ref){source, image->width, image->height, image->transparent, ""};
    }
    return source || tbki_fail_memory(job->error);
}

static bool unpack_layer(void *user, tbk_layer *layer)
{
    return layer->kind != TBK_LAYER_IMAGE || unpack(user, &layer->image, layer->name);
}

static bool unpack_tileset(const mover *job, tbk_tileset *tileset)
{
    bool ok = unpack(job, &tileset->image, tileset->name);
    for (size_t i = 0; ok && i < tileset->tiles.count; i++) {
        ok = unpack(job, &tileset->tiles.items[i]->image, tileset->name);
    }
    return ok;
}

bool tbki_bundle_unpack_images(tbki_bundle *bundle, tbk_document *document, const char *name,
                               tbk_error *error)
{
    mover job = {bundle, document, name, error};
    tbk_map *map = document->map;
    if (!map) {
        return !document->tileset || unpack_tileset(&job, document->tileset);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < map->tilesets.count; i++) {
        ok = unpack_tileset(&job, &map->tilesets.items[i]->embedded);
    }
    return ok && tbk_map_each_layer(map, unpack_layer, &job);
}
