// Writes a game's members in forms that editors open. Each member's files appear together.
#include "base/names.h"
#include "base/options.h"
#include "base/output.h"
#include "base/path.h"
#include "base/thread.h"
#include "jobs/image/eob/cutouts.h"
#include "jobs/image/eob/folder.h"
#include "westwood/level.h"

#include <stdio.h>
#include <tilebake/files.h>

// One member on its way out. What is read for it belongs to this, which is a result.
typedef struct extraction {
    const struct extractor *job;
    const tbk_eob_member *member;
    const char *stem;
    tbk_outputs *outputs;
    tbk_palette shown; // the palette of its PNG; the count is 0 if it has none
    bool is_grey;      // for want of a palette
    bool failed;       // with `error`, which otherwise holds a warning or nothing
    tbk_error error;
} extraction;

typedef struct extractor {
    tbki_eob_folder folder;
    tbk_eob_extract_options wanted;
    tbk_options task_options; // members run side by side, so each gets one thread and no progress
    tbki_eob_folder as_found; // a copy that the workers read while `folder` takes new records
    tbk_outputs *outputs;
    tbki_cutout **cutouts;
    bool *is_repeat;    // for each member: an earlier one writes its files
    extraction **slots; // for each worker
    size_t failures;
} extractor;

// ---- Files

static const char *file_name(extraction *out, const char *ending)
{
    return tbki_arena_format(tbki_result_arena(out), "%s%s", out->stem, ending);
}

static bool add_bytes(extraction *out, const char *ending, tbk_bytes bytes)
{
    const char *name = file_name(out, ending);
    return (name || tbki_fail_memory(&out->error)) &&
           tbk_outputs_add_bytes(out->outputs, name, bytes, &out->error);
}

// Takes over `image`, which is null after a failure.
static bool add_image(extraction *out, const char *name, tbk_image *image)
{
    bool ok =
        image && (name || tbki_fail_memory(&out->error)) &&
        tbk_outputs_add_image(out->outputs, name, image, &out->job->task_options, &out->error);
    tbk_image_free(image);
    return ok;
}

static bool add_cutout(extraction *out, const char *name, tbk_image *image)
{
    return add_image(
        out,
        tbki_arena_format(tbki_result_arena(out), TBKI_EOB_CUTOUTS "/%s/%s.png", out->stem, name),
        image);
}

static bool add_palette(extraction *out, const tbk_palette *palette)
{
    const tbk_bytes *text = tbki_result_adopt(
        out, tbk_gpl_write(palette, out->stem, &out->job->task_options, &out->error));
    return text && add_bytes(out, ".gpl", *text);
}

// ---- Each kind of member

static tbk_palette choose_palette(extraction *out)
{
    tbk_palette palette;
    if (out->job->wanted.palette) {
        palette = *out->job->wanted.palette;
        tbki_eob_fill_palette(&palette);
    } else {
        out->is_grey = !tbk_eob_palette(out->job->folder.game, out->member, &palette);
    }
    return palette;
}

static bool add_png(extraction *out, const tbk_palette *palette)
{
    tbk_image *image = tbk_eob_image(out->job->folder.game, out->member, palette,
                                     &out->job->task_options, &out->error);
    if (image && palette) {
        out->shown = image->palette;
    }
    return add_image(out, file_name(out, ".png"), image);
}

static bool extract_picture(extraction *out)
{
    const extractor *job = out->job;
    const tbk_options *options = &job->task_options;
    const tbk_cps *cps = tbki_result_adopt(
        out, tbk_cps_read(out->member->bytes, out->member->path, options, &out->error));
    if (!cps) {
        // It is sound but of a form that cannot be shown, so it is treated as any unknown file is.
        return out->error.kind == TBK_ERROR_UNSUPPORTED && add_bytes(out, "", out->member->bytes);
    }
    tbk_palette palette = choose_palette(out);
    bool ok = add_png(out, &palette) && (!cps->palette.count || add_palette(out, &cps->palette));
    const tbki_cutout *cutout = job->cutouts[out->member - job->folder.game->members];
    for (; ok && cutout; cutout = cutout->next) {
        ok = add_cutout(out, cutout->name,
                        tbk_screen_cut(cps->screen, cutout->shape, &palette, options, &out->error));
    }
    return ok;
}

static bool extract_faces(extraction *out)
{
    const tbk_options *options = &out->job->task_options;
    const tbk_eob_member *tiles = tbki_eob_find_partner(out->job->folder.game, out->member);
    tbk_wall_set set = {0};
    if (!tbki_eob_read_wall_set(NULL, out->member, out, &set, options, &out->error)) {
        return false;
    }
    // Damaged tiles are reported when their own turn comes.
    tbk_error fault = {0};
    if (!tiles || !tbki_eob_read_wall_set(tiles, NULL, out, &set, options, &fault)) {
        return fault.kind != TBK_ERROR_MEMORY || tbki_fail_memory(&out->error);
    }
    tbk_palette palette = choose_palette(out);
    bool ok =
        add_cutout(out, "backdrop", tbk_wall_set_backdrop(&set, &palette, options, &out->error));
    for (size_t type = 1; type <= tbk_wall_type_count(&set); type++) {
        for (size_t i = 0; ok && i < TBK_WALL_FACES; i++) {
            const tbk_wall_face *face = &tbk_wall_faces[i];
            char name[64];
            snprintf(name, sizeof name, "wall-%zu_%s", type, face->name);
            ok = add_cutout(out, name,
                            tbk_wall_set_face(&set, type, face, &palette, options, &out->error));
        }
    }
    return ok;
}

static bool extract_maze(extraction *out)
{
    const tbk_eob_game *game = out->job->folder.game;
    const tbk_options *options = &out->job->task_options;
    const char *name = file_name(out, ".tmx");
    const char *tiles_name = file_name(out, TBKI_EOB_PLAN_TILES);
    const char *path = tbki_path_join(tbki_result_arena(out), out->job->folder.path, name);
    if (!tiles_name || !path) {
        return tbki_fail_memory(&out->error);
    }
    tbk_map *plan =
        tbki_floor_plan_create(game, out->member, path, tiles_name, options, &out->error);
    bool ok =
        plan &&
        tbk_outputs_add_document(out->outputs, name, plan->document, NULL, options, &out->error) &&
        add_image(out, tiles_name, tbki_floor_plan_tiles(game, out->member, options, &out->error));
    tbk_map_free(plan);
    return ok;
}

// Kinds that have no editable form are checked, and copied.
static bool convert(extraction *out)
{
    const tbk_options *options = &out->job->task_options;
    tbk_bytes bytes = out->member->bytes;
    const char *path = out->member->path;
    tbk_palette palette;
    switch (out->member->kind) {
    case TBK_EOB_PICTURE:
        return extract_picture(out);
    case TBK_EOB_PALETTE:
        return tbk_pal_read(bytes, path, &palette, &out->error) && add_palette(out, &palette);
    case TBK_EOB_WALL_TILES:
        palette = choose_palette(out);
        return add_png(out, &palette);
    case TBK_EOB_WALL_CODES:
        return extract_faces(out) && add_bytes(out, "", bytes);
    case TBK_EOB_MAZE:
        return extract_maze(out);
    case TBK_EOB_LEVEL:
        return tbki_result_adopt(out, tbk_inf_read(bytes, path, options, &out->error)) &&
               add_bytes(out, "", bytes);
    case TBK_EOB_DECORATIONS:
        return tbki_result_adopt(out, tbk_dec_read(bytes, path, options, &out->error)) &&
               add_bytes(out, "", bytes);
    case TBK_EOB_FONT:
        return add_png(out, NULL) && add_bytes(out, "", bytes);
    default:
        return add_bytes(out, "", bytes);
    }
}

// ---- The whole game

static void note_warning(void *user, const tbk_error *warning)
{
    (void)warning;
    *(bool *)user = true;
}

// Extracting into the same folder again must not undo a user's work.
static bool spares_edits(extraction *out)
{
    if (out->job->wanted.overwrite || out->job->wanted.raw) {
        return true;
    }
    // Changes that would not be built, such as to a plan's monsters, show only as warnings.
    bool has_warned = false;
    tbki_eob_folder folder = out->job->as_found;
    folder.options.listener = (tbk_listener){.warning = note_warning, .user = &has_warned};
    tbk_bytes *edited;
    bool is_readable = tbki_eob_read_edit(&folder, out->member, &edited, &out->error);
    bool is_edited = edited || !is_readable || (has_warned && out->member->kind == TBK_EOB_MAZE);
    tbk_westwood_free(edited);
    return !is_edited ||
           (out->error.kind != TBK_ERROR_MEMORY &&
            tbki_fail(&out->error, TBK_ERROR_ARGUMENT, tbki_in_file(folder.path),
                      "the files of %s here differ from the game and may hold edits, so they are "
                      "kept; --overwrite replaces them",
                      out->stem));
}

static bool extract_member(void *user, size_t index, size_t worker, tbk_error *error)
{
    extractor *job = user;
    tbk_westwood_free(job->slots[worker]);
    extraction *out = job->slots[worker] =
        tbki_result_create(sizeof *out, &job->task_options, error);
    if (!out || !tbki_keep_going(&job->task_options, error)) {
        return false;
    }
    out->job = job;
    out->member = &job->folder.game->members[index];
    out->stem = job->folder.records[index]->stem;
    if (!tbki_eob_check(out->member, &out->error)) {
        out->failed = true;
    } else if (!job->is_repeat[index]) {
        out->outputs = tbk_outputs_branch(job->outputs, &out->error);
        out->failed = !out->outputs ||
                      !(job->wanted.raw ? add_bytes(out, "", out->member->bytes) : convert(out)) ||
                      !spares_edits(out) || !tbk_outputs_commit(out->outputs, &out->error);
        tbk_outputs_free(out->outputs);
    }
    // What would befall every other member too ends the job.
    tbk_error_kind kind = out->failed ? out->error.kind : TBK_ERROR_NONE;
    return (kind != TBK_ERROR_MEMORY && kind != TBK_ERROR_CANCELLED && kind != TBK_ERROR_IO) ||
           tbki_fail_with(error, &out->error);
}

static bool record_member(extractor *job, size_t index, const extraction *out)
{
    tbki_arena *arena = &job->folder.arena;
    tbki_eob_record record = *job->folder.records[index];
    record.palette =
        out->shown.count ? tbki_arena_copy(arena, &out->shown, 1, sizeof out->shown) : NULL;
    tbki_entry *entry = tbki_table_put_text(&job->folder.manifest, tbki_folded(arena, record.stem));
    if (entry) {
        entry->pointer = tbki_arena_copy(arena, &record, 1, sizeof record);
    }
    return !arena->failed;
}

// Runs in the members' order.
static bool report_member(void *user, size_t index, size_t worker, tbk_error *error)
{
    extractor *job = user;
    const tbk_options *options = &job->folder.options;
    const extraction *out = job->slots[worker];
    tbki_progress(options, index + 1, job->folder.game->member_count);
    if (out->failed) {
        job->failures++;
        if (job->wanted.failed) {
            job->wanted.failed(job->wanted.user, &out->error);
        }
        return true;
    }
    if (out->error.kind) {
        tbki_warn(options, tbki_in_file(out->member->path), "copied as it is: %s",
                  out->error.message);
    } else if (out->is_grey && out->shown.count) {
        tbki_eob_warn_of_grey(out->member, options);
    }
    return job->is_repeat[index] || record_member(job, index, out) || tbki_fail_memory(error);
}

// False if memory ran out.
static bool prepare(extractor *job, size_t workers)
{
    tbki_arena *arena = &job->folder.arena;
    const tbk_eob_game *game = job->folder.game;
    job->task_options = job->folder.options;
    job->task_options.threads = 1;
    job->task_options.listener.progress = NULL;
    job->as_found = job->folder;
    job->as_found.options = job->task_options;
    job->as_found.options.assets = NULL; // or a file that was looked at could not be replaced
    job->cutouts = tbki_eob_find_cutouts(game, arena, &job->task_options);
    job->slots = tbki_arena_alloc(arena, workers, sizeof *job->slots);
    job->is_repeat = tbki_arena_alloc(arena, game->member_count, sizeof *job->is_repeat);
    tbki_table stems = {.arena = arena};
    for (size_t i = 0; !arena->failed && i < game->member_count; i++) {
        size_t known = stems.count;
        tbki_table_put_text(&stems, job->folder.records[i]->stem);
        job->is_repeat[i] = stems.count == known;
    }
    return !arena->failed;
}

static bool write_manifest(extractor *job, tbk_error *error)
{
    tbki_table_sort(&job->folder.manifest);
    return job->folder.manifest.count == 0 ||
           (tbk_outputs_allow_replacing(job->outputs, TBKI_EOB_MANIFEST, error) &&
            tbk_outputs_add(job->outputs, TBKI_EOB_MANIFEST, tbki_eob_manifest_write,
                            &job->folder.manifest, error) &&
            tbk_outputs_commit(job->outputs, error));
}

// Loose files take the place of archives' members, in the game and in every later build.
static bool lies_outside_game(const tbk_eob_game *game, const char *folder, tbk_error *error)
{
    return !tbki_is_same_file(game->path, folder) ||
           tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(folder),
                     "this is the original game, which is never written to; choose another output");
}

// A game is often installed in a subfolder of the one that bears its name.
static void warn_if_no_game(const tbk_eob_game *game, const tbk_options *options)
{
    for (size_t i = 0; i < game->member_count; i++) {
        if (game->members[i].archive[0] || game->members[i].kind != TBK_EOB_OTHER) {
            return;
        }
    }
    tbki_warn(options, tbki_in_file(game->path),
              "nothing here is a game's archive, picture or level, so all was copied as it is");
}

bool tbk_eob_extract(const tbk_eob_game *game, const char *folder,
                     const tbk_eob_extract_options *extract, const tbk_options *options,
                     tbk_error *error)
{
    extractor job = {.wanted = extract ? *extract : (tbk_eob_extract_options){0}};
    size_t workers = tbki_worker_count(options, game->member_count);
    if (tbki_eob_folder_open(&job.folder, game, folder, options, error) &&
        lies_outside_game(game, folder, error) &&
        (prepare(&job, workers) || tbki_fail_memory(error))) {
        job.outputs = tbk_outputs_in_folder(folder, &job.folder.options, error);
    }
    if (job.outputs && job.wanted.raw && !job.wanted.overwrite) {
        tbki_outputs_spare_existing(job.outputs, "--overwrite replaces it");
    }
    bool ok = job.outputs &&
              tbki_parallel_in_order(&job.folder.options, game->member_count, extract_member,
                                     report_member, &job, error) &&
              (job.wanted.raw || write_manifest(&job, error));
    if (ok && job.failures == 0) {
        warn_if_no_game(game, options);
    }
    for (size_t i = 0; job.slots && i < workers; i++) {
        tbk_westwood_free(job.slots[i]);
    }
    tbk_outputs_free(job.outputs);
    tbki_eob_folder_close(&job.folder);
    return ok && (job.failures == 0 || tbki_fail(error, TBK_ERROR_INVALID, tbki_in_file(game->path),
                                                 "%zu of %zu members could not be extracted",
                                                 job.failures, game->member_count));
}
