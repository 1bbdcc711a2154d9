// Putting edited cells back into the map that they came from.
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "csv/sheets.h"
#include "csv/table.h"
#include "map/document.h"
#include "map/layer.h"

#include <string.h>
#include <tilebake/csv.h>

typedef struct applying {
    tbk_map *map;
    tbki_csv_sheets sheets;
    const tbk_tileset_ref *chosen; // the tileset that the caller named, or null
    const tbk_options *options;
    tbk_error *error;
} applying;

// A tileset that edited cells may be from.
typedef struct candidate {
    const tbk_tileset_ref *ref;
    uint32_t id_limit;
} candidate;

// Ids run from 0, so the two tilesets with the most ids tell whether none, one or several have an
// id.
typedef struct candidates {
    candidate widest, second;
} candidates;

static const char *name_of(const tbk_tileset_ref *ref)
{
    return ref->tileset && ref->tileset->name[0] ? ref->tileset->name : ref->source;
}

// Those that the layer uses, or for an empty layer all of the map's.
static bool list_candidates(applying *job, tbk_block cells, tbki_arena *scratch, candidates *list)
{
    const tbki_gid_index *gids = &job->sheets.gids;
    bool *used = tbki_arena_alloc(scratch, gids->count, sizeof *used);
    *list = (candidates){0};
    if (!used) {
        return tbki_fail_memory(job->error);
    }
    bool has_strays;
    bool is_empty = tbki_csv_used_tilesets(&job->sheets, cells, used, &has_strays) == 0;
    for (size_t i = 0; i < gids->count; i++) {
        const tbk_tileset_ref *ref = job->map->tilesets.items[gids->ranges[i].index];
        if (job->chosen ? ref != job->chosen : !used[gids->ranges[i].index] && !is_empty) {
            continue;
        }
        uint32_t next = i + 1 < gids->count ? gids->ranges[i + 1].first_gid : ~TBK_GID_FLAGS;
        uint32_t room = next - ref->first_gid;
        uint32_t limit = ref->tileset ? tbk_tileset_id_limit(ref->tileset) : 0;
        candidate found = {ref, limit && limit < room ? limit : room};
        if (found.id_limit > list->widest.id_limit) {
            *list = (candidates){found, list->widest};
        } else if (found.id_limit > list->second.id_limit) {
            list->second = found;
        }
    }
    return true;
}

static bool gid_for(const applying *job, const candidates *list, const tbki_csv_table *table,
                    size_t cell, uint32_t *gid)
{
    uint32_t number = ((const uint32_t *)table->cells.data)[cell];
    uint32_t id = number & ~TBK_GID_FLAGS;
    if (number == TBKI_CSV_EMPTY) {
        *gid = 0;
        return true;
    }
    if (id < list->second.id_limit) {
        return tbki_fail(job->error, TBK_ERROR_INVALID, tbki_csv_place(table, cell),
                         "this cell was changed to tile %u, which could be that of \"%s\" or "
                         "of \"%s\"; name the tileset with --tileset",
                         id, name_of(list->widest.ref), name_of(list->second.ref));
    }
    if (id >= list->widest.id_limit) {
        return tbki_fail(job->error, TBK_ERROR_INVALID, tbki_csv_place(table, cell),
                         "this cell was changed to tile %u, which %s", id,
                         job->chosen ? "that tileset does not have"
                                     : "no tileset of its layer has");
    }
    *gid = number + list->widest.ref->first_gid;
    return true;
}

// Whether two blocks of one area differ within `part`.
static bool differ_in(tbk_block a, tbk_block b, tbk_rect part)
{
    int32_t left = TBKI_MAX(part.x, a.x), right = TBKI_MIN(part.x + part.width, a.x + a.width);
    int32_t bottom = TBKI_MIN(part.y + part.height, a.y + a.height);
    for (int32_t y = TBKI_MAX(part.y, a.y); y < bottom; y++) {
        size_t at = (size_t)(y - a.y) * (size_t)a.width + (size_t)(left - a.x);
        if (memcmp(a.cells + at, b.cells + at, (size_t)(right - left) * sizeof *a.cells) != 0) {
            return true;
        }
    }
    return false;
}

// A chunk on the map's grid of chunks, cut off where cells may lie no farther out.
static tbk_rect chunk_at(int32_t x, int32_t y, int32_t width, int32_t height)
{
    int32_t left = TBKI_MAX(x, -TBKI_FARTHEST_CELL), top = TBKI_MAX(y, -TBKI_FARTHEST_CELL);
    return (tbk_rect){left, top, TBKI_MIN(x + width, TBKI_FARTHEST_CELL) - left,
                      TBKI_MIN(y + height, TBKI_FARTHEST_CELL) - top};
}

// Fills the layer's chunks, and adds new ones for the edits that those do not cover.
static bool put_into_chunks(tbk_map *map, tbk_layer *layer, tbk_block edited, tbki_arena *scratch)
{
    tbk_block covered = edited;
    covered.cells = tbki_arena_alloc(scratch, tbki_cell_count(edited.width, edited.height),
                                     sizeof *covered.cells);
    if (!covered.cells) {
        return false;
    }
    for (size_t i = 0; i < tbk_layer_block_count(layer); i++) {
        tbki_block_copy(tbk_layer_block(layer, i), edited);
    }
    tbki_layer_flatten(layer, covered);
    int32_t width = tbki_chunk_side(map->chunk_width), height = tbki_chunk_side(map->chunk_height);
    for (int32_t y = tbki_round_down(edited.y, height); y < edited.y + edited.height; y += height) {
        for (int32_t x = tbki_round_down(edited.x, width); x < edited.x + edited.width;
             x += width) {
            tbk_rect area = chunk_at(x, y, width, height);
            if (!differ_in(edited, covered, area)) {
                continue;
            }
            if (!tbki_add_chunk(map->document, layer, area)) {
                return false;
            }
            tbki_block_copy(tbk_layer_block(layer, layer->chunks.count - 1), edited);
        }
    }
    return true;
}

static bool apply_table(applying *job, tbk_layer *layer, const tbki_csv_table *table,
                        tbki_arena *scratch)
{
    tbk_block old;
    candidates list;
    if (!tbki_csv_sheet_cells(&job->sheets, layer, scratch, &old, job->error) ||
        !list_candidates(job, old, scratch, &list)) {
        return false;
    }
    size_t count = tbki_cell_count(old.width, old.height);
    if (count ? table->width != old.width || table->height != old.height : table->height > 0) {
        return tbki_fail(job->error, TBK_ERROR_INVALID, tbki_in_file(table->path),
                         "this has %d columns and %d rows, and layer \"%s\" has %d and %d",
                         table->width, table->height, layer->name, old.width, old.height);
    }
    const int32_t *numbers = (const int32_t *)table->cells.data;
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] != tbki_csv_number(&job->sheets.gids, old.cells[i])) {
            if (!gid_for(job, &list, table, i, &old.cells[i])) {
                return false;
            }
            changed = true;
        }
    }
    return layer->cells || !changed || put_into_chunks(job->map, layer, old, scratch) ||
           tbki_fail_memory(job->error);
}

static bool apply_file(applying *job, const tbki_csv_sheet *sheet, const char *path)
{
    tbki_arena scratch = tbki_arena_start(job->options);
    tbki_csv_table table;
    bool ok = tbki_csv_read(&table, path, job->options, job->error) &&
              apply_table(job, sheet->layer, &table, &scratch);
    tbki_csv_free(&table);
    tbki_arena_free(&scratch);
    return ok;
}

// The sheet with the longest suffix that the file's name ends in, or that it is.
static const tbki_csv_sheet *sheet_for_file(applying *job, const char *path)
{
    const char *stem = tbki_path_stem(&job->sheets.arena, path);
    const char *name = stem ? tbki_arena_format(&job->sheets.arena, "_%s", stem) : NULL;
    const tbki_csv_sheet *best = NULL;
    for (size_t i = 0; name && i < job->sheets.count; i++) {
        const tbki_csv_sheet *sheet = &job->sheets.items[i];
        size_t length = strlen(sheet->suffix);
        if (length <= strlen(name) &&
            tbki_equal_nocase(name + strlen(name) - length, sheet->suffix) &&
            (!best || length > strlen(best->suffix))) {
            best = sheet;
        }
    }
    return best;
}

static bool apply_to_named(applying *job, const char *path, const char *layer)
{
    const tbki_csv_sheet *found = NULL;
    size_t matches = 0;
    for (size_t i = 0; i < job->sheets.count; i++) {
        const tbki_csv_sheet *sheet = &job->sheets.items[i];
        if (strcmp(sheet->suffix + 1, layer) == 0 || strcmp(sheet->layer->name, layer) == 0) {
            found = sheet;
            matches++;
        }
    }
    return matches == 1
               ? apply_file(job, found, path)
               : tbki_fail(job->error, TBK_ERROR_INVALID, tbki_in_file(job->map->document->path),
                           "the map has %zu tile layers called \"%s\"", matches, layer);
}

// `path` is the name that was given for all of the sheets. Those without a file stay as they are.
static bool apply_all(applying *job, const char *path)
{
    size_t applied = 0;
    for (size_t i = 0; i < job->sheets.count; i++) {
        const tbki_csv_sheet *sheet = &job->sheets.items[i];
        const char *file = tbki_csv_sheet_path(&job->sheets, sheet, path);
        if (!file) {
            return tbki_fail_memory(job->error);
        }
        if (tbki_file_exists(file, job->options)) {
            if (!apply_file(job, sheet, file)) {
                return false;
            }
            applied++;
        }
    }
    return applied > 0 || tbki_fail(job->error, TBK_ERROR_NOT_FOUND, tbki_in_file(path),
                                    "there is no such file, nor one for any layer, such as %s",
                                    tbki_csv_sheet_path(&job->sheets, job->sheets.items, path));
}

static bool choose_tileset(applying *job, const char *name)
{
    tbki_arena *arena = &job->sheets.arena;
    const char *wanted = tbki_real_path(arena, name);
    for (size_t i = 0; wanted && i < job->map->tilesets.count; i++) {
        const tbk_tileset_ref *ref = job->map->tilesets.items[i];
        const char *source = ref->source[0] ? ref->source : ref->embedded.image.source;
        const char *path =
            tbki_real_path(arena, tbki_path_resolve(arena, job->map->document->path, source));
        if (strcmp(name_of(ref), name) == 0 || (source[0] && path && strcmp(path, wanted) == 0)) {
            job->chosen = ref;
            return true;
        }
    }
    return arena->failed
               ? tbki_fail_memory(job->error)
               : tbki_fail(job->error, TBK_ERROR_INVALID, tbki_in_file(job->map->document->path),
                           "the map has no tileset \"%s\"", name);
}

static bool apply(applying *job, const char *path, const tbk_csv_target *target)
{
    if (target->tileset && !choose_tileset(job, target->tileset)) {
        return false;
    }
    if (target->layer) {
        return apply_to_named(job, path, target->layer);
    }
    if (job->sheets.count == 1) {
        return apply_file(job, job->sheets.items, path);
    }
    if (!tbki_file_exists(path, job->options)) {
        return apply_all(job, path);
    }
    const tbki_csv_sheet *sheet = sheet_for_file(job, path);
    if (job->sheets.arena.failed) {
        return tbki_fail_memory(job->error);
    }
    return sheet ? apply_file(job, sheet, path)
                 : tbki_fail(job->error, TBK_ERROR_INVALID, tbki_in_file(path),
                             "the map has %zu tile layers, and this name ends in that of none; "
                             "name one with --layer",
                             job->sheets.count);
}

bool tbk_csv_apply(tbk_map *map, const char *path, const tbk_csv_target *target,
                   const tbk_options *options, tbk_error *error)
{
    applying job = {map, .options = options, .error = error};
    bool ok = tbki_csv_sheets_list(&job.sheets, map, options, error) &&
              apply(&job, path, target ? target : &(tbk_csv_target){0});
    tbki_csv_sheets_free(&job.sheets);
    return ok;
}
