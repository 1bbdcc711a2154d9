// Loads the versions that are compared or merged, and writes the results.
#include "base/assets.h"
#include "base/file.h"
#include "base/options.h"
#include "base/path.h"
#include "base/thread.h"
#include "map/document.h"
#include "review/diff.h"
#include "review/merge.h"
#include "tiled/base64.h"
#include "tiled/load.h"
#include "tiled/scalar.h"
#include "json/emit.h"

#include <stdio.h>

typedef struct review_job {
    union {
        tbk_diff diff;
        tbk_merge merge;
    };
    tbki_versions versions;
    const char *paths[TBKI_SIDES]; // of the files that are read
    const char *home;              // what they are versions of, or null
    bool on_one_line[TBKI_SIDES];
} review_job;

static const char *spell_bytes(tbki_arena *arena, tbk_bytes bytes)
{
    tbki_buffer text = {.allocator = arena->allocator};
    tbki_writer *out = tbki_arena_alloc(arena, 1, sizeof *out);
    if (out) {
        tbki_writer_start(out, tbki_buffer_sink(&text), NULL);
        tbki_base64_write(out, bytes, false);
        arena->failed |= !tbki_writer_flush(out);
    }
    const char *kept = tbki_arena_text(arena, tbki_buffer_text(&text));
    tbki_buffer_free(&text);
    return kept;
}

static const char *spell(tbki_arena *arena, const tbki_field *field, const tbk_node *node)
{
    const void *member = tbki_member(field, node);
    tbki_type type = tbki_type_of(field, node);
    if (type == TBKI_POINTS) {
        return tbki_format_points(arena, *(const tbk_points *)member);
    }
    if (type == TBKI_BYTES) {
        return spell_bytes(arena, *(const tbk_bytes *)member);
    }
    char room[TBKI_SCALAR_SIZE];
    return tbki_arena_text(arena, tbki_scalar_format(field, type, TBK_SYNTAX_JSON, member, room));
}

static review_job *start(const tbk_review_options *review, const tbk_options *options,
                         tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    review_job *job = tbki_arena_alloc(&arena, 1, sizeof *job);
    if (!job) {
        tbki_fail_memory(error);
        return NULL;
    }
    tbki_versions *versions = &job->versions;
    *versions = (tbki_versions){
        .options = tbki_options(options), .error = error, .spell = spell, .arena = arena};
    job->home = review ? review->path : NULL;
    if (!tbki_assets_ensure(&versions->options, &versions->own_assets, error)) {
        tbki_versions_free(versions);
        return NULL;
    }
    return job;
}

static void *finish(review_job *job, bool succeeded)
{
    if (job && !succeeded) {
        tbki_versions_free(&job->versions);
    }
    return succeeded ? job : NULL;
}

// ---- Loading

// Its references wait until it is known where they start from.
static bool read_version(void *user, size_t side, size_t worker, tbk_error *error)
{
    (void)worker;
    review_job *job = user;
    const char *path = job->paths[side];
    tbk_options options = job->versions.options;
    options.references = TBK_REFERENCES_SKIPPED;
    bool is_merged = job->paths[TBKI_THEIRS] && side != TBKI_BASE;
    if (!is_merged && strcmp(path, "/dev/null") == 0) {
        return true;
    }
    // git's copies have names that tell nobody anything.
    static const char *const sides[2][TBKI_SIDES] = {{"old", "new"}, {"base", "ours", "theirs"}};
    char name[sizeof error->file];
    (void)snprintf(name, sizeof name, "%s (%s)", job->home ? job->home : "",
                   sides[job->paths[TBKI_THEIRS] != NULL][side]);
    tbki_file file;
    bool ok = tbki_file_read(&file, path, tbk_path_kind(path), &options, error);
    if (ok && (file.bytes.size > 0 || is_merged)) {
        job->on_one_line[side] =
            file.bytes.size && !memchr(file.bytes.data, '\n', file.bytes.size - 1);
        job->versions.documents[side] = tbk_document_load_memory(
            file.bytes.data, file.bytes.size, job->home ? name : path, &options, error);
        ok = job->versions.documents[side] != NULL;
    }
    tbki_file_close(&file);
    return ok;
}

// Weighs whether a version's relative paths start from its own folder or from another version's.
typedef struct whereabouts {
    tbki_arena arena;
    const tbk_options *options;
    const char *own_path, *other_path;
    tbki_rebase to_other;
    tbki_table others, seen; // the other version's paths, and this one's
    size_t found_from_own, found_from_other;
    size_t alike_as_written, alike_as_rebased;
} whereabouts;

static bool note_path(void *user, const char **path, tbk_file_kind kind, tbk_node *owner)
{
    (void)kind;
    (void)owner;
    tbki_table *paths = user;
    return tbki_table_put_text(paths, tbki_path_resolve(paths->arena, "", *path)) != NULL;
}

static bool is_found(whereabouts *poll, const char *referrer, const char *reference)
{
    const char *path = tbki_path_resolve(&poll->arena, referrer, reference);
    return path && tbki_file_exists(path, poll->options);
}

static bool other_has(whereabouts *poll, const char *reference)
{
    const char *clean = tbki_path_resolve(&poll->arena, "", reference);
    return clean && tbki_table_find_text(&poll->others, clean);
}

static bool weigh_path(void *user, const char **path, tbk_file_kind kind, tbk_node *owner)
{
    (void)kind;
    (void)owner;
    whereabouts *poll = user;
    tbki_entry *seen = tbki_table_put_text(&poll->seen, *path);
    if (seen && !seen->number++ && !tbki_path_is_absolute(*path)) {
        poll->found_from_own += is_found(poll, poll->own_path, *path);
        poll->found_from_other += is_found(poll, poll->other_path, *path);
        poll->alike_as_written += other_has(poll, *path);
        poll->alike_as_rebased +=
            other_has(poll, tbki_rebase_path(&poll->to_other, &poll->arena, *path));
    }
    return seen != NULL;
}

// A copy that was put elsewhere, as by `git show`, still means the files beside the original. For a
// merge, so does a version in another checkout.
static bool belongs_with(review_job *job, const tbk_document *document, const tbk_document *other)
{
    whereabouts poll = {tbki_arena_start(&job->versions.options), &job->versions.options,
                        document->path, other->path};
    poll.others.arena = poll.seen.arena = &poll.arena;
    if (tbki_rebase_start(&poll.to_other, &poll.arena, document->path, other->path) &&
        poll.to_other.from && tbk_each_path(tbki_document_root(other), note_path, &poll.others)) {
        tbk_each_path(tbki_document_root(document), weigh_path, &poll);
    }
    job->versions.arena.failed |= poll.arena.failed;
    tbki_arena_free(&poll.arena);
    bool merging = job->paths[TBKI_THEIRS];
    if (merging && poll.alike_as_written != poll.alike_as_rebased) {
        return poll.alike_as_written > poll.alike_as_rebased;
    }
    return poll.found_from_own == 0 && (merging || poll.found_from_other > 0);
}

static bool settle_path(review_job *job, tbki_side side)
{
    tbk_document *document = job->versions.documents[side];
    const tbk_document *other = job->versions.documents[side == TBKI_OURS ? TBKI_BASE : TBKI_OURS];
    bool merging = job->paths[TBKI_THEIRS];
    const char *path = job->home;
    if (!path && other && !(merging && side == TBKI_OURS)) {
        if (belongs_with(job, document, other)) {
            path = other->path;
        } else if (merging) {
            return tbk_document_move(document, other->path);
        }
    }
    path = path ? tbk_document_text(document, path) : document->path;
    document->path = path ? path : document->path;
    return path != NULL;
}

// What is missing matters to neither job, and git has not checked it out yet.
static tbk_options lenient_options(const review_job *job)
{
    tbk_options options = job->versions.options;
    options.references = TBK_REFERENCES_OPTIONAL;
    options.listener.warning = NULL;
    return options;
}

static bool load_versions(review_job *job, size_t count)
{
    tbki_versions *versions = &job->versions;
    if (!tbki_parallel(&versions->options, count, read_version, job, versions->error)) {
        return false;
    }
    tbk_options quiet = lenient_options(job);
    for (tbki_side side = 0; side < count; side++) {
        tbk_document *document = versions->documents[side];
        if (document && !((settle_path(job, side) || tbki_fail_memory(versions->error)) &&
                          (count == TBKI_SIDES ? tbki_load_tilesets : tbki_load_references)(
                              document, &quiet, versions->error))) {
            return false;
        }
    }
    return tbki_versions_align(versions);
}

// ---- Comparing

tbk_diff *tbk_diff_files(const char *before, const char *after, const tbk_review_options *review,
                         const tbk_options *options, tbk_error *error)
{
    review_job *job = start(review, options, error);
    if (job) {
        job->paths[0] = before;
        job->paths[1] = after;
    }
    return finish(job, job && load_versions(job, 2) && tbki_diff(&job->versions, &job->diff));
}

tbk_diff *tbk_diff_documents(const tbk_document *before, const tbk_document *after,
                             const tbk_options *options, tbk_error *error)
{
    review_job *job = start(NULL, options, error);
    return finish(job,
                  job && (job->versions.documents[0] = tbk_document_copy(before, options, error)) &&
                      (job->versions.documents[1] = tbk_document_copy(after, options, error)) &&
                      tbki_versions_align(&job->versions) && tbki_diff(&job->versions, &job->diff));
}

void tbk_diff_free(tbk_diff *diff)
{
    finish((review_job *)diff, false);
}

static void write_change(tbki_json_emitter *json, const tbk_change *change)
{
    static const char *const kinds[] = {"added", "removed", "changed", "moved", "cells"};
    const char *const members[][2] = {{"kind", kinds[change->kind]}, {"place", change->place},
                                      {"field", change->field},      {"before", change->before},
                                      {"after", change->after},      {"text", change->text}};
    tbki_json_begin_object(json);
    for (size_t i = 0; i < TBKI_COUNT(members); i++) {
        if (members[i][1][0]) {
            tbki_json_string(tbki_json_key(json, members[i][0]), members[i][1]);
        }
    }
    size_t side = change->layers[1] ? 1 : 0;
    if (change->layers[side]) {
        tbki_json_string(tbki_json_key(json, "layer"), change->layers[side]->name);
    }
    if (change->objects[side]) {
        tbki_json_int(tbki_json_key(json, "object"), change->objects[side]->id);
    }
    if (change->kind == TBK_CHANGE_CELLS) {
        tbk_rect bounds = change->region.bounds;
        tbki_json_int(tbki_json_key(json, "x"), bounds.x);
        tbki_json_int(tbki_json_key(json, "y"), bounds.y);
        tbki_json_int(tbki_json_key(json, "width"), bounds.width);
        tbki_json_int(tbki_json_key(json, "height"), bounds.height);
        tbki_json_int(tbki_json_key(json, "count"), (int64_t)change->region.cell_count);
    }
    tbki_json_end_object(json);
}

bool tbk_diff_write_json(const tbk_diff *diff, tbk_sink sink, tbk_error *error)
{
    tbki_writer out;
    tbki_writer_start(&out, sink, error);
    tbki_json_emitter json = {.out = &out, .style = TBKI_JSON_INDENTED};
    tbki_json_begin_object(&json);
    tbki_json_begin_array(tbki_json_key(&json, "changes"));
    for (size_t i = 0; i < diff->count; i++) {
        write_change(&json, &diff->changes[i]);
    }
    tbki_json_end_array(&json);
    tbki_json_end_object(&json);
    return tbki_writer_flush(&out);
}

// ---- Merging

tbk_merge *tbk_merge_files(const char *base, const char *ours, const char *theirs,
                           const tbk_review_options *review, const tbk_options *options,
                           tbk_error *error)
{
    review_job *job = start(review, options, error);
    if (!job) {
        return NULL;
    }
    job->paths[TBKI_BASE] = base;
    job->paths[TBKI_OURS] = ours;
    job->paths[TBKI_THEIRS] = theirs;
    tbk_options quiet = lenient_options(job);
    // Instances are merged by what they override, and only then get the rest from their templates.
    return finish(job, load_versions(job, TBKI_SIDES) && tbki_merge(&job->versions, &job->merge) &&
                           tbki_load_references(job->merge.document, &quiet, error));
}

void tbk_merge_free(tbk_merge *merge)
{
    finish((review_job *)merge, false);
}

typedef struct saving {
    const review_job *job;
    const tbk_options *options;
} saving;

static bool produce(void *user, const char *path, tbk_sink sink, tbk_error *error)
{
    const saving *asked = user;
    const review_job *job = asked->job;
    const tbk_document *document = job->merge.document;
    tbk_syntax named = tbk_path_syntax(path);
    tbk_save_options save = {named ? named : document->syntax};
    save.minify = save.syntax == document->syntax && job->on_one_line[TBKI_OURS];
    return tbki_check_kind(document, tbk_path_kind(path), tbki_in_file(path), "the name is that of",
                           error) &&
           tbk_document_write(document, job->home ? NULL : path, sink, &save, asked->options,
                              error);
}

bool tbk_merge_save(const tbk_merge *merge, const char *path, const tbk_options *options,
                    tbk_error *error)
{
    return tbk_output_file(path, produce, &(saving){(const review_job *)merge, options}, options,
                           error);
}
