#include <tilebake/sheets.h>

#include "atlas/art.h"
#include "atlas/canvas.h"
#include "base/output.h"
#include "base/path.h"
#include "jobs/image/sheets/input.h"

#include <string.h>
#include <tilebake/edit.h>

typedef struct extruder {
    tbki_job job;
    int32_t border;
    const char *output;
    tbk_map *map;
    tbki_table replacements; // an external tileset or template, to the document in its place
} extruder;

// ---- Pictures

// With the margin at both ends, as tile-extruder counts, where that fits the picture exactly. Tiled
// counts the same unless the margin is wide enough to hold a tile.
static void count_with_both_margins(const extruder *extrude, const char *input,
                                    const tbk_image *image, tbk_sheet *sheet)
{
    int64_t width = image->width - 2 * (int64_t)sheet->margin + sheet->spacing;
    int64_t height = image->height - 2 * (int64_t)sheet->margin + sheet->spacing;
    int64_t step_x = (int64_t)sheet->tile_width + sheet->spacing;
    int64_t step_y = (int64_t)sheet->tile_height + sheet->spacing;
    if (width <= 0 || height <= 0 || width % step_x || height % step_y ||
        (width / step_x == sheet->columns && height / step_y == sheet->rows)) {
        return;
    }
    sheet->columns = (int32_t)(width / step_x);
    sheet->rows = (int32_t)(height / step_y);
    tbki_warn(&extrude->job.options, tbki_in_file(input),
              "taken as %d by %d tiles with the margin on all sides; Tiled finds more tiles in so "
              "wide a margin, so extrude its tileset instead",
              sheet->columns, sheet->rows);
}

static bool extrude_picture(extruder *extrude, const char *input, tbk_sheet *sheet)
{
    tbki_job *job = &extrude->job;
    if (!tbki_path_has_extension(extrude->output, ".png")) {
        return tbki_fail(job->error, TBK_ERROR_ARGUMENT, tbki_in_file(extrude->output),
                         "an extruded picture is a PNG, so its name must end in .png");
    }
    tbk_image *image = tbki_job_load_sheet(job, input, sheet);
    if (!image) {
        return false;
    }
    count_with_both_margins(extrude, input, image, sheet);
    tbk_image *padded =
        tbk_sheet_extrude(sheet, image, extrude->border, 0, &job->options, job->error);
    tbk_image_free(image);
    bool ok = padded && tbki_job_add_image(job, tbki_path_name(extrude->output), padded);
    tbk_image_free(padded);
    return ok;
}

// ---- Tilesets

// "OUTPUT-PART-extruded", which no original art is likely to be called. `part` may be null.
static const char *new_stem(extruder *extrude, const char *part)
{
    static const char suffix[] = "-extruded";
    tbki_arena *arena = &extrude->job.arena;
    char *stem = tbki_path_stem(arena, extrude->output);
    const char *safe_part = part ? tbki_path_safe_name(arena, part) : "";
    if (!stem || !safe_part) {
        return NULL;
    }
    char *last_dash = strrchr(stem, '-');
    if (last_dash && strcmp(last_dash, suffix) == 0) {
        *last_dash = '\0';
    }
    return tbki_arena_format(arena, "%s%s%s%s", stem, part ? "-" : "", safe_part, suffix);
}

// Writes a picture, and returns its path.
static const char *add_picture(extruder *extrude, const char *stem, const tbk_image *image)
{
    tbki_job *job = &extrude->job;
    const char *name = tbki_namer_take(&job->namer, stem, ".png");
    const char *path = tbki_job_path(job, name);
    return tbki_job_add_image(job, path ? name : NULL, image) ? path : NULL;
}

static bool extrude_sheet(extruder *extrude, tbk_tileset *tileset, const char *stem)
{
    tbki_job *job = &extrude->job;
    tbk_sheet sheet;
    const tbk_image *image = tbki_sheet_load(tileset, &sheet, &job->options, job->error);
    if (!image) {
        return false;
    }
    int32_t present = tbk_sheet_border(&sheet, image, TBK_MAX_BORDER);
    int32_t border = TBKI_MAX(present, extrude->border);
    tbk_image *padded =
        tbk_sheet_extrude(&sheet, image, border, present, &job->options, job->error);
    const char *path = padded ? add_picture(extrude, stem, padded) : NULL;
    bool ok = path && (tbki_tileset_set_sheet(tileset, path, padded, &sheet) ||
                       tbki_fail_memory(job->error));
    tbk_image_free(padded);
    return ok;
}

static bool show_atlas(extruder *extrude, tbk_tileset *tileset, tbk_tile **tiles,
                       tbk_sprite *sprites, size_t count, const char *stem)
{
    tbki_job *job = &extrude->job;
    tbk_atlas *atlas = tbk_atlas_create(
        sprites, count, &(tbk_atlas_options){.border = extrude->border}, &job->options, job->error);
    if (!atlas) {
        return tbki_job_blame(job, tileset->document->path);
    }
    const char **paths = tbki_arena_alloc(&job->arena, atlas->page_count, sizeof *paths);
    bool ok = paths || tbki_fail_memory(job->error);
    for (size_t i = 0; ok && i < atlas->page_count; i++) {
        ok = (paths[i] = add_picture(extrude, stem, atlas->pages[i]));
    }
    for (size_t i = 0; ok && i < count; i++) {
        size_t page = sprites[i].page;
        ok = tbki_tile_set_frame(tileset, tiles[i], paths[page], atlas->pages[page],
                                 sprites[i].frame) ||
             tbki_fail_memory(job->error);
    }
    tbk_atlas_free(atlas);
    return ok;
}

// Only a tile that is a part of its picture has neighbours to keep away.
static bool extrude_collection(extruder *extrude, tbk_tileset *tileset, const char *stem)
{
    tbki_job *job = &extrude->job;
    tbk_tile **tiles = tbki_arena_alloc(&job->arena, tileset->tiles.count, sizeof *tiles);
    tbk_sprite *sprites = tbki_arena_alloc(&job->arena, tileset->tiles.count, sizeof *sprites);
    tbki_art art;
    bool ok = tbki_art_start(&art, tileset, &job->arena, &job->options, job->error) &&
              ((tiles && sprites) || tbki_fail_memory(job->error));
    size_t count = 0;
    for (size_t i = 0; ok && i < tileset->tiles.count; i++) {
        tbk_tile *tile = tiles[count] = tileset->tiles.items[i];
        if (tile->image_rect.width > 0 && tile->image_rect.height > 0) {
            ok = tbki_art_sprite(&art, tile->id, &sprites[count], job->error);
            count += sprites[count].image != NULL;
        }
    }
    ok = ok && show_atlas(extrude, tileset, tiles, sprites, count, stem);
    tbki_art_free(&art);
    return ok;
}

static bool extrude_tileset(extruder *extrude, tbk_tileset *tileset, const char *stem)
{
    return tbk_image_ref_is_set(&tileset->image) ? extrude_sheet(extrude, tileset, stem)
                                                 : extrude_collection(extrude, tileset, stem);
}

// ---- Maps

// Writes the document beside the output, in its syntax, and moves it there.
static bool add_beside(extruder *extrude, tbk_document *document, const char *stem,
                       tbk_file_kind kind)
{
    tbki_job *job = &extrude->job;
    const char *name = tbki_namer_take(&job->namer, stem,
                                       tbk_file_extension(kind, tbk_path_syntax(extrude->output)));
    const char *path = tbki_job_path(job, name);
    return tbki_job_add_document(job, path ? name : NULL, document) &&
           (tbk_document_move(document, path) || tbki_fail_memory(job->error));
}

static tbki_entry *find_replacement(extruder *extrude, const void *original)
{
    tbki_entry *entry = tbki_table_put(&extrude->replacements, &original, sizeof original);
    if (!entry) {
        tbki_fail_memory(extrude->job.error);
    }
    return entry;
}

static bool extrude_ref(extruder *extrude, tbk_document *document, tbk_tileset_ref *ref)
{
    tbki_job *job = &extrude->job;
    if (!ref->tileset) {
        return tbki_fail_with(job->error, ref->error);
    }
    const char *stem = new_stem(extrude, ref->tileset->name);
    if (!ref->source[0]) {
        return extrude_tileset(extrude, &ref->embedded, stem);
    }
    tbki_entry *entry = find_replacement(extrude, ref->tileset);
    if (entry && !entry->pointer) {
        tbk_tileset *copy = tbk_tileset_copy(ref->tileset, &job->options, job->error);
        if (!copy || !extrude_tileset(extrude, copy, stem) ||
            !add_beside(extrude, copy->document, stem, TBK_FILE_TILESET)) {
            tbk_document_free(copy ? copy->document : NULL);
            return false;
        }
        entry->pointer = copy->document;
    }
    const tbk_document *written = entry ? entry->pointer : NULL;
    return written && ((tbk_tileset_ref_link(document, ref, written->tileset) &&
                        tbki_refer_to(document, &ref->source, written->path)) ||
                       tbki_fail_memory(job->error));
}

// An instance draws from its template's tileset, so it needs a new template too.
static bool extrude_template(void *user, tbk_node *element)
{
    extruder *extrude = user;
    tbki_job *job = &extrude->job;
    tbk_object *object = (tbk_object *)element;
    const tbk_template *original = object->object_template;
    if (!original || !original->tileset || !original->tileset->tileset) {
        return true;
    }
    tbki_entry *entry = find_replacement(extrude, original);
    tbk_document *copy = entry ? entry->pointer : NULL;
    if (entry && !copy) {
        copy = entry->pointer = tbk_document_copy(original->document, &job->options, job->error);
        const char *stem = new_stem(extrude, tbki_path_stem(&job->arena, original->document->path));
        if (!copy || !extrude_ref(extrude, copy, copy->object_template->tileset) ||
            !add_beside(extrude, copy, stem, TBK_FILE_TEMPLATE)) {
            return false;
        }
    }
    if (!copy) {
        return false;
    }
    object->object_template = copy->object_template;
    return tbki_refer_to(extrude->map->document, &object->template_source, copy->path) ||
           tbki_fail_memory(job->error);
}

typedef struct tileset_search {
    const tbk_map *map;
    const tbk_tileset_ref *ref;
} tileset_search;

static bool avoids_tileset(void *user, uint32_t *gids, size_t count, tbk_node *owner)
{
    (void)owner;
    const tileset_search *search = user;
    for (size_t i = 0; i < count; i++) {
        if (gids[i] && tbk_map_find_tileset(search->map, gids[i]) == search->ref) {
            return false;
        }
    }
    return true;
}

static bool extrude_map(extruder *extrude)
{
    tbki_job *job = &extrude->job;
    tbk_map *map = extrude->map;
    for (size_t i = 0; i < map->tilesets.count; i++) {
        tileset_search search = {map, map->tilesets.items[i]};
        if (extrude_ref(extrude, map->document, map->tilesets.items[i])) {
            continue;
        }
        // A missing file that nothing is drawn from may stay missing.
        if (job->error->kind != TBK_ERROR_NOT_FOUND ||
            !tbk_each_gids(&map->node, avoids_tileset, &search)) {
            return false;
        }
        if (search.ref->tileset) { // or else loading the map has warned of it
            tbki_warn(
                &job->options, tbki_in_file(job->error->file),
                "this file is missing, so its tileset, which the map does not use, stays as it is");
        }
    }
    return tbk_each_element(&map->node, TBK_ELEMENT_OBJECT, extrude_template, extrude);
}

static bool extrude_document(extruder *extrude, const char *input, const tbk_sheet *sheet)
{
    tbki_job *job = &extrude->job;
    tbk_document *document = tbki_job_load_document(job, input, sheet);
    bool ok = document;
    if (ok && document->object_template) {
        ok = tbki_fail(job->error, TBK_ERROR_UNSUPPORTED, tbki_in_file(input),
                       "a template cannot be extruded; give its tileset or a map");
    } else if (ok && tbk_path_syntax(extrude->output) == TBK_SYNTAX_NONE) {
        tbk_file_kind kind = tbk_document_kind(document);
        ok = tbki_fail(job->error, TBK_ERROR_ARGUMENT, tbki_in_file(extrude->output),
                       "end this name in %s or %s; the extruded sheets will lie beside it",
                       tbk_file_extension(kind, TBK_SYNTAX_XML),
                       tbk_file_extension(kind, TBK_SYNTAX_JSON));
    } else if (ok) {
        extrude->map = document->map;
        ok = (document->map
                  ? extrude_map(extrude)
                  : extrude_tileset(extrude, document->tileset, new_stem(extrude, NULL))) &&
             tbki_job_add_document(job, tbki_path_name(extrude->output), document);
    }
    tbk_document_free(document);
    for (const tbki_entry *entry = extrude->replacements.first; entry; entry = entry->next) {
        tbk_document_free(entry->pointer);
    }
    return ok;
}

bool tbk_extrude_file(const char *input, const char *output, int32_t border, tbk_sheet *sheet,
                      const tbk_options *options, tbk_error *error)
{
    extruder extrude = {
        .border = border, .output = output, .replacements.arena = &extrude.job.arena};
    tbk_error cause;
    bool ok = tbki_job_start(&extrude.job, tbk_outputs_for_file, output, options, &cause) &&
              tbki_check_border(border, &cause) &&
              tbki_outputs_allow_in_place(extrude.job.outputs, output, input, &cause) &&
              (tbk_path_syntax(input) == TBK_SYNTAX_NONE
                   ? extrude_picture(&extrude, input, sheet ? sheet : &(tbk_sheet){0})
                   : extrude_document(&extrude, input, sheet));
    return tbki_job_finish(&extrude.job, ok) || tbki_fail_with(error, &cause);
}
