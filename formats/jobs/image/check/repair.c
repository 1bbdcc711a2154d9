// Finds the tilesets whose ids have changed, and renumbers the files that use them.
#include "base/file.h"
#include "base/options.h"
#include "base/path.h"
#include "image/measure.h"
#include "jobs/id_table.h"
#include "jobs/image/check/survey.h"
#include "review/words.h"
#include "tiled/load.h"

#include <string.h>
#include <tilebake/repair.h>

typedef struct repair_job {
    tbk_repair_options asked;
    tbk_options options;
    tbk_error *error;
    tbki_arena arena;
    tbki_finder found;     // first those that may change, and then those that they refer to
    tbki_table references; // the paths that have been looked at for that
    tbki_id_moves table;
    bool found_document, found_tileset, found_map;
    const char *renumbered; // the first tileset file whose ids move
    tbk_outputs *outputs;
    tbki_table changes; // a path, to what happens to it
} repair_job;

typedef struct file_repair {
    repair_job *job;
    tbk_document *document;
    const char *summary;
} file_repair;

static void say(file_repair *file, const char *what)
{
    file->summary =
        tbki_words(&file->job->arena, "%s%s%s", file->summary, file->summary[0] ? "; " : "", what);
}

// A tileset is called by its name, or by its file.
static bool is_called(repair_job *job, const tbk_tileset *tileset, const char *called)
{
    if (strcmp(tileset->name, called) == 0) {
        return true;
    }
    const char *own = tbki_real_path(&job->arena, tileset->document->path);
    const char *other = tbki_real_path(&job->arena, called);
    return tileset->document->tileset && own && other && strcmp(own, other) == 0;
}

static bool was_resized(const tbk_tileset *tileset, tbki_image_size size)
{
    const tbk_image_ref *image = &tileset->image;
    return image->width
               ? image->width != size.width || (image->height && image->height != size.height)
               : tileset->columns && tileset->columns != tbki_sheet_of(tileset, size).columns;
}

// A sheet that is missing or damaged may be the very one that was resized.
static bool pass_over(const repair_job *job, const tbk_tileset *tileset, const tbk_error *cause)
{
    tbk_error fault;
    bool stops = job->asked.tileset || !tbki_is_other_format(&tileset->image, cause);
    tbki_fail(&fault, cause->kind, tbki_place_of(tileset->document, &tileset->node),
              "image %s: %s%s", tileset->image.source, cause->message,
              stops && !job->asked.tileset ? "; to repair another tileset alone, give --tileset"
                                           : "");
    if (stops) {
        return tbki_fail_with(job->error, &fault);
    }
    tbki_warn_with(&job->options, &fault);
    return true;
}

// What has become of a tileset's ids. `*size` is null unless its recorded size is to be replaced.
static bool plan(repair_job *job, const tbk_tileset *tileset, tbki_retiling *change,
                 const tbki_image_size **size)
{
    *change = (tbki_retiling){0};
    *size = NULL;
    if (!tileset || (job->asked.tileset && !is_called(job, tileset, job->asked.tileset))) {
        return true;
    }
    if (!tbki_id_moves_find(&job->table, tileset, &change->moves, job->error)) {
        return false;
    }
    if (job->asked.table && !change->moves) {
        return true;
    }
    job->found_tileset = true;
    if (job->table.is_packed || !tbk_image_ref_is_set(&tileset->image)) {
        return true;
    }
    tbk_error cause;
    const tbki_image_size *real =
        tbki_measure_image(&tileset->image, tileset->document, &job->options, &cause);
    if (!real) {
        return change->moves || pass_over(job, tileset, &cause);
    }
    tbki_sheet sheet = tbki_sheet_of(tileset, *real);
    *size = was_resized(tileset, *real) ? real : NULL;
    int32_t columns = job->asked.columns ? job->asked.columns : tileset->columns;
    if (*size || job->asked.columns || change->moves) {
        change->count = (uint32_t)sheet.count;
    }
    if (!change->moves && (*size || job->asked.columns) && columns > 0) {
        change->old_columns = (uint32_t)columns;
        change->new_columns = (uint32_t)sheet.columns;
    }
    return true;
}

static bool repair_tileset(file_repair *file, tbk_tileset *tileset, const tbki_retiling *change,
                           const tbki_image_size *size)
{
    repair_job *job = file->job;
    size_t records = 0;
    if (tbki_moves_tiles(change) && !tbki_retile_tileset(tileset, change, &records, job->error)) {
        return false;
    }
    if (size) {
        tbki_sheet sheet = tbki_sheet_of(tileset, *size);
        say(file, tbki_words(&job->arena, "\"%s\" goes from %d tiles in %d columns to %d in %d",
                             tileset->name, tileset->tile_count, tileset->columns, sheet.count,
                             sheet.columns));
        tileset->image.width = size->width;
        tileset->image.height = size->height;
        tileset->columns = sheet.columns;
        tileset->tile_count = sheet.count;
    }
    if (records) {
        say(file, tbki_words(&job->arena, "%zu ids change in \"%s\"", records, tileset->name));
    }
    return true;
}

static bool repair_document(file_repair *file)
{
    repair_job *job = file->job;
    tbk_document *document = file->document;
    const tbki_image_size *size;
    if (document->tileset) {
        tbki_retiling change;
        if (!plan(job, document->tileset, &change, &size)) {
            return false;
        }
        if (tbki_moves_tiles(&change) && !job->renumbered) {
            job->renumbered = tbki_arena_text(&job->arena, document->path);
        }
        return repair_tileset(file, document->tileset, &change, size);
    }
    job->found_map |= document->map != NULL;
    tbk_map holder = tbki_tilesets_of(document);
    tbki_retiling *changes = tbk_document_alloc(document, holder.tilesets.count, sizeof *changes);
    bool concerned = false;
    for (size_t i = 0; changes && i < holder.tilesets.count; i++) {
        tbk_tileset_ref *ref = holder.tilesets.items[i];
        if (!plan(job, ref->tileset, &changes[i], &size) ||
            (!ref->source[0] && !repair_tileset(file, &ref->embedded, &changes[i], size))) {
            return false;
        }
        concerned |= changes[i].count || tbki_moves_tiles(&changes[i]);
    }
    size_t gids = 0;
    if (!(changes || tbki_fail_memory(job->error)) ||
        (concerned && !tbki_retile_gids(document, changes, &gids, job->error))) {
        return false;
    }
    if (gids) {
        say(file, tbki_words(&job->arena, "%zu gid%s", gids, gids == 1 ? " changes" : "s change"));
    }
    return true;
}

static bool note_reference(void *user, const char **path, tbk_file_kind kind, tbk_node *owner)
{
    (void)owner;
    const file_repair *file = user;
    repair_job *job = file->job;
    // With --columns or a table, it is for the caller to say whether the tileset is done already.
    bool counts = kind == TBK_FILE_TEMPLATE ||
                  (kind == TBK_FILE_TILESET && !job->asked.columns && !job->asked.table);
    const char *target =
        counts ? tbki_path_resolve(&job->arena, file->document->path, *path) : NULL;
    tbki_entry *seen = tbki_table_put_text(&job->references, target);
    return !seen || seen->number++ || !tbki_file_exists(target, &job->options) ||
           tbki_finder_add(&job->found, target);
}

static bool keep(repair_job *job, const file_repair *file)
{
    const tbk_document *document = file->document;
    tbki_entry *entry = tbki_table_put_text(&job->changes, document->path);
    const char *absolute = tbki_path_absolute(&job->arena, document->path);
    if (!entry || !absolute) {
        return tbki_fail_memory(job->error);
    }
    entry->pointer = (void *)file->summary;
    return !job->outputs || (tbk_outputs_allow_replacing(job->outputs, absolute + 1, job->error) &&
                             tbk_outputs_add_document(job->outputs, absolute + 1, document,
                                                      &(tbk_save_options){document->syntax},
                                                      &job->options, job->error));
}

static bool leave_alone(const repair_job *job, const char *path)
{
    if (job->asked.columns || job->asked.table) {
        tbki_warn(&job->options, tbki_in_file(path),
                  "this template shows a tile that moves, and is left alone as it was not named");
        return true;
    }
    return tbki_fail(job->error, TBK_ERROR_ARGUMENT, tbki_in_file(path),
                     "this file has to change too; name it, or the folder that holds it and all "
                     "its maps");
}

static bool repair_file(repair_job *job, const tbki_found_file *found, bool is_own)
{
    tbk_options reading = job->options;
    reading.references = TBK_REFERENCES_SKIPPED;
    file_repair file = {job, .summary = ""};
    bool is_read = tbki_found_load(&job->found, found, &file.document, &reading, job->error);
    if (!file.document) {
        return is_read;
    }
    job->found_document = true;
    tbk_each_path(tbki_document_root(file.document), note_reference, &file);
    bool ok = tbki_load_tilesets(file.document, &job->options, job->error) &&
              repair_document(&file) &&
              (!file.summary[0] || (is_own ? keep(job, &file) : leave_alone(job, found->path)));
    tbk_document_free(file.document);
    return ok && (!job->arena.failed || tbki_fail_memory(job->error));
}

static bool check_request(const repair_job *job)
{
    const tbk_repair_options *asked = &job->asked;
    const char *fault = NULL;
    if (asked->columns < 0 || (asked->columns && (!asked->tileset || asked->table))) {
        fault = "a column count needs the tileset that it is for, and no id table";
    } else if (asked->table && !asked->tileset && !job->table.is_packed) {
        fault = "the id table names no tileset, so say which one it is for";
    }
    return !fault || tbki_fail(job->error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE, "%s", fault);
}

static bool repair_all(repair_job *job)
{
    size_t done = 0;
    size_t own_files = job->found.files.count;
    for (const tbki_entry *entry = job->found.files.first; entry; entry = entry->next, done++) {
        if (!tbki_keep_going(&job->options, job->error) ||
            !repair_file(job, entry->pointer, done < own_files)) {
            return false;
        }
        tbki_progress(&job->options, done + 1, job->found.files.count);
    }
    if (!job->found_document) {
        tbki_warn(&job->options, TBKI_NOWHERE, "there is no map, tileset or template here");
    }
    const char *wanted = job->asked.tileset ? job->asked.tileset : job->asked.table;
    if (wanted && !job->found_tileset) {
        return tbki_fail(job->error, TBK_ERROR_NOT_FOUND, tbki_in_file(wanted),
                         "none of the files has or uses %s",
                         job->asked.tileset ? "this tileset" : "a tileset of this table");
    }
    if (job->renumbered && !job->found_map && !job->asked.tileset) {
        return tbki_fail(job->error, TBK_ERROR_ARGUMENT, tbki_in_file(job->renumbered),
                         "its maps would be scrambled, since none is among the files; name the "
                         "folder that holds them too, or repair it alone with --tileset");
    }
    return !job->outputs || tbk_outputs_commit(job->outputs, job->error);
}

bool tbk_repair(const char *const *paths, size_t count, const tbk_repair_options *repair,
                const tbk_options *options, tbk_error *error)
{
    repair_job job = {repair ? *repair : (tbk_repair_options){0}, tbki_options(options), error,
                      tbki_arena_start(options)};
    job.references = job.changes = (tbki_table){.arena = &job.arena};
    job.options.references = TBK_REFERENCES_OPTIONAL;
    // Its own, since the files change.
    job.options.assets = tbk_assets_create(options, error);
    bool ok =
        job.options.assets &&
        (!job.asked.table ||
         tbki_id_moves_read(&job.table, &job.arena, job.asked.table, &job.options, error)) &&
        check_request(&job) &&
        tbki_survey_files(&job.found, &job.arena, paths, count, options, error) &&
        (!job.asked.write || (job.outputs = tbk_outputs_in_folder("/", &job.options, error))) &&
        repair_all(&job);
    for (const tbki_entry *entry = job.changes.first; ok && entry && job.asked.report;
         entry = entry->next) {
        job.asked.report(job.asked.user, entry->key, entry->pointer);
    }
    tbk_outputs_free(job.outputs);
    tbki_id_moves_free(&job.table);
    tbk_assets_free(job.options.assets);
    tbki_arena_free(&job.arena);
    return ok;
}
