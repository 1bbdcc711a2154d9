#include <tilebake/sheets.h>

#include "atlas/art.h"
#include "atlas/canvas.h"
#include "base/number.h"
#include "base/options.h"
#include "base/path.h"
#include "base/text.h"
#include "base/thread.h"
#include "jobs/image/sheets/input.h"
#include "jobs/image/spare.h"
#include "map/schema.h"

#include <string.h>
#include <tilebake/edit.h>

typedef struct loose_tile {
    uint32_t id;
    tbk_sprite sprite; // named after its file
} loose_tile;

typedef struct splitter {
    tbki_job job;
    const tbk_split_options *settings;
    loose_tile *tiles;
    size_t count;
    tbki_table spoken_of; // the ids that the tileset to write cannot do without
} splitter;

static bool note_ids(splitter *split, const tbk_tileset *tileset)
{
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        const tbk_tile *tile = tileset->tiles.items[i];
        if (tbki_record_matters(tile)) {
            tbki_table_put(&split->spoken_of, &tile->id, sizeof tile->id);
        }
        for (size_t k = 0; k < tile->animation.count; k++) {
            tbki_table_put(&split->spoken_of, &tile->animation.items[k]->tile_id, sizeof tile->id);
        }
    }
    for (size_t i = 0; i < tileset->wang_sets.count; i++) {
        const tbk_wang_set *set = tileset->wang_sets.items[i];
        for (size_t k = 0; k < set->tiles.count; k++) {
            tbki_table_put(&split->spoken_of, &set->tiles.items[k]->tile_id, sizeof(uint32_t));
        }
    }
    return !split->job.arena.failed || tbki_fail_memory(split->job.error);
}

static bool list_tiles(splitter *split, tbki_art *art)
{
    tbki_job *job = &split->job;
    size_t count = 0;
    const uint32_t *ids = tbki_art_ids(art, &count, job->error);
    if (!ids || (split->settings->tileset && !note_ids(split, art->tileset))) {
        return false;
    }
    split->tiles = tbki_arena_alloc(&job->arena, count, sizeof *split->tiles);
    for (size_t i = 0; split->tiles && i < count; i++) {
        tbk_sprite sprite;
        if (!tbki_art_sprite(art, ids[i], &sprite, job->error)) {
            return false;
        }
        bool skips = split->settings->skip_empty &&
                     !tbki_table_find(&split->spoken_of, &ids[i], sizeof ids[i]);
        if (sprite.image && !(skips && tbki_area_is_empty(sprite.image, sprite.area))) {
            sprite.name = tbki_arena_format(&job->arena, "%u.png", ids[i]);
            split->tiles[split->count++] = (loose_tile){ids[i], sprite};
        }
    }
    return !job->arena.failed || tbki_fail_memory(job->error);
}

static bool write_tile(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    const splitter *split = user;
    const tbk_sprite *sprite = &split->tiles[index].sprite;
    tbk_options options = tbki_job_task_options(&split->job, split->count);
    tbk_image *image =
        tbk_image_extrude(sprite->image, sprite->area, split->settings->border, &options, error);
    bool ok =
        image && tbk_outputs_add_image(split->job.outputs, sprite->name, image, &options, error);
    tbk_image_free(image);
    tbki_progress(&split->job.options, index + 1, split->count);
    return ok;
}

// Turns the tileset into a collection of the written tiles, in their order.
static bool describe_tiles(splitter *split, tbki_art *art, tbk_tileset *tileset)
{
    int32_t border = split->settings->border;
    while (tileset->tiles.count > 0) {
        tbk_list_remove(&tileset->tiles, tileset->tiles.count - 1);
    }
    for (size_t i = 0; i < split->count; i++) {
        const loose_tile *loose = &split->tiles[i];
        tbk_tile *tile = tbki_art_record(art, loose->id);
        tile = tile ? tile : tbk_element_create(tileset->document, TBK_ELEMENT_TILE);
        tbk_rect frame = {border, border, loose->sprite.area.width, loose->sprite.area.height};
        tbk_image size = {frame.width + 2 * border, frame.height + 2 * border};
        if (!tbk_list_append(tileset->document, &tileset->tiles, tile) ||
            !tbki_tile_set_frame(tileset, tile, tbki_job_path(&split->job, loose->sprite.name),
                                 &size, frame)) {
            return tbki_fail_memory(split->job.error);
        }
        tile->id = loose->id;
    }
    tbki_unstate_group(&tileset->node, "image");
    tileset->image = (tbk_image_ref){.source = "", .format = ""};
    tileset->margin = tileset->spacing = 0;
    tileset->columns = art->sheet.columns;
    tileset->tile_count = (int32_t)split->count;
    return true;
}

// `image` is the sheet of a tileset that no file describes, or null.
static bool split_tileset(splitter *split, tbk_tileset *tileset, const tbk_image *image,
                          tbk_sheet sheet)
{
    tbki_job *job = &split->job;
    tbki_art art;
    bool ok = tbki_art_start(&art, tileset, &job->arena, &job->options, job->error);
    art.image = image;
    art.sheet = sheet;
    ok = ok && list_tiles(split, &art) &&
         tbki_parallel(&job->options, split->count, write_tile, split, job->error);
    if (ok && art.image && !image) {
        tbki_job_warn_of_spare_pixels(job, tileset->document->path, art.image, &art.sheet);
    }
    ok = ok && (!split->settings->tileset ||
                (describe_tiles(split, &art, tileset) &&
                 tbki_job_add_document(job, split->settings->tileset, tileset->document)));
    tbki_art_free(&art);
    return ok;
}

static bool split_picture(splitter *split, const char *input)
{
    tbki_job *job = &split->job;
    const char *name = tbki_path_stem(&job->arena, input);
    if (!name) {
        return tbki_fail_memory(job->error);
    }
    tbk_sheet sheet = split->settings->sheet;
    tbk_image *image = tbki_job_load_sheet(job, input, &sheet);
    tbk_tileset *tileset = image ? tbk_tileset_create(input, name, sheet.tile_width,
                                                      sheet.tile_height, &job->options, job->error)
                                 : NULL;
    bool ok = tileset;
    if (ok) {
        tileset->image.source = tbki_path_name(input);
        ok = split_tileset(split, tileset, image, sheet);
        tbk_document_free(tileset->document);
    }
    tbk_image_free(image);
    return ok;
}

static bool split_document(splitter *split, const char *input)
{
    tbk_document *document = tbki_job_load_document(&split->job, input, &split->settings->sheet);
    bool ok =
        document &&
        (document->tileset ? split_tileset(split, document->tileset, NULL, (tbk_sheet){0})
                           : tbki_fail(split->job.error, TBK_ERROR_UNSUPPORTED, tbki_in_file(input),
                                       "only a picture or a tileset can be split"));
    tbk_document_free(document);
    return ok;
}

// Nothing says that such files are still as an earlier run wrote them, so they are never deleted.
static bool warn_of_other_tiles(splitter *split)
{
    tbki_job *job = &split->job;
    tbki_names names;
    if (!tbki_job_list_folder(job, &names)) {
        return false;
    }
    tbki_table written = {.arena = &job->arena};
    for (size_t i = 0; names.count > 0 && i < split->count; i++) {
        tbki_table_put_text(&written, split->tiles[i].sprite.name);
    }
    size_t count = 0;
    int64_t lowest = INT64_MAX, highest = 0;
    for (size_t i = 0; i < names.count; i++) {
        int64_t id = 0;
        const char *name = names.items[i];
        const char *end = tbki_is_digit(name[0]) ? tbki_scan_int(name, &id) : NULL;
        if (end && strcmp(end, ".png") == 0 && (name[0] != '0' || end == name + 1) &&
            !tbki_table_find_text(&written, name)) {
            count++;
            lowest = TBKI_MIN(lowest, id);
            highest = TBKI_MAX(highest, id);
        }
    }
    if (job->arena.failed) {
        return tbki_fail_memory(job->error);
    }
    tbki_place folder = tbki_in_file(tbk_outputs_folder(job->outputs));
    if (count == 1) {
        tbki_warn(&job->options, folder, "%lld.png was here before and is no part of this result",
                  (long long)lowest);
    } else if (count > 1) {
        tbki_warn(&job->options, folder,
                  "%zu tiles, from %lld.png to %lld.png, were here before and are no part of this "
                  "result; split into an empty folder",
                  count, (long long)lowest, (long long)highest);
    }
    return true;
}

static bool check_tileset_name(splitter *split)
{
    tbki_job *job = &split->job;
    const char *path = tbki_job_path(job, split->settings->tileset);
    return path ? tbki_spare_sheet_tileset(path, &job->options, job->error)
                : tbki_fail_memory(job->error);
}

bool tbk_split_file(const char *input, const char *folder, const tbk_split_options *split,
                    size_t *written, const tbk_options *options, tbk_error *error)
{
    const tbk_split_options defaults = {0};
    splitter state = {.settings = split ? split : &defaults, .spoken_of.arena = &state.job.arena};
    bool ok = tbki_job_start(&state.job, tbk_outputs_in_folder, folder, options, error) &&
              (!state.settings->tileset || check_tileset_name(&state)) &&
              (tbk_path_syntax(input) == TBK_SYNTAX_NONE ? split_picture(&state, input)
                                                         : split_document(&state, input)) &&
              warn_of_other_tiles(&state);
    if (written) {
        *written = state.count;
    }
    return tbki_job_finish(&state.job, ok);
}
