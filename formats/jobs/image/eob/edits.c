// Finds out whether a member's files have been edited, and if so encodes the member again.
#include "base/path.h"
#include "jobs/image/eob/folder.h"
#include "westwood/colors.h"
#include "westwood/level.h"

#include <string.h>
#include <tilebake/files.h>

// Whatever is read on the way belongs to this, which is a result.
typedef struct edit {
    const tbki_eob_folder *folder;
    const tbk_eob_member *member;
    const tbk_options *options;
    tbk_bytes *encoded; // null while nothing has changed
    tbk_error *error;
} edit;

// `*path` is null if the folder has no such file.
static bool find_path(edit *job, const tbk_eob_member *member, const char *ending,
                      const char **path)
{
    const char *name = tbki_eob_folder_find(job->folder, member, ending);
    *path = name ? tbki_path_join(tbki_result_arena(job), job->folder->path, name) : NULL;
    return !name || *path || tbki_fail_memory(job->error);
}

static bool same_bytes(tbk_bytes a, tbk_bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

// Takes what an encoder returned. Its errors name no file.
static bool finish(edit *job, tbk_bytes *encoded)
{
    job->encoded = encoded;
    if (!encoded && job->error && job->error->kind != TBK_ERROR_MEMORY) {
        tbki_fail(job->error, job->error->kind, tbki_in_file(job->member->path),
                  "cannot take the edits: %s", job->error->message);
    }
    return encoded;
}

static bool replace_bytes(edit *job, tbk_bytes bytes)
{
    tbki_buffer copy = tbki_buffer_start(job->options);
    tbki_buffer_append(&copy, bytes.data, bytes.size);
    return finish(job, tbki_result_from_buffer(&copy, true, job->options, job->error));
}

// ---- Palettes

// Replaces `palette` with the member's .gpl file, if there is one.
static bool read_colors(edit *job, const tbk_eob_member *member, tbk_palette *palette)
{
    const char *path;
    if (!find_path(job, member, ".gpl", &path)) {
        return false;
    }
    tbki_file file = {0};
    bool ok = !path || (tbki_file_read(&file, path, TBK_FILE_OTHER, job->options, job->error) &&
                        tbk_gpl_read(file.bytes, path, palette, job->error));
    tbki_file_close(&file);
    return ok;
}

// Gives a member's own palette its edits. Only those count that survive the rounding to 6 bits.
static bool edit_colors(edit *job, tbk_palette *palette, bool *changed)
{
    tbk_palette original = *palette;
    if (!read_colors(job, job->member, palette)) {
        return false;
    }
    const char *path;
    if (palette->count != original.count) {
        return find_path(job, job->member, ".gpl", &path) &&
               tbki_fail(job->error, TBK_ERROR_INVALID, tbki_in_file(path),
                         "the palette has %u colours, but must have %u", palette->count,
                         original.count);
    }
    uint8_t before[TBK_PAL_SIZE];
    uint8_t after[TBK_PAL_SIZE];
    tbk_pal_write(&original, before);
    tbk_pal_write(palette, after);
    *changed = memcmp(before, after, TBK_PAL_SIZE) != 0;
    return true;
}

static bool edit_palette(edit *job)
{
    const tbk_eob_member *member = job->member;
    tbk_palette palette;
    bool changed;
    if (!tbk_pal_read(member->bytes, member->path, &palette, job->error) ||
        !edit_colors(job, &palette, &changed)) {
        return false;
    }
    if (changed && palette.count == TBKI_AMIGA_COLORS) {
        return tbki_fail(job->error, TBK_ERROR_UNSUPPORTED, tbki_in_file(member->path),
                         "cannot take the edits: Amiga palettes cannot be written");
    }
    uint8_t bytes[TBK_PAL_SIZE];
    tbk_pal_write(&palette, bytes);
    return !changed || replace_bytes(job, (tbk_bytes){bytes, sizeof bytes});
}

// ---- Pictures and wall tiles

// The member's picture in the colours of its palette's .gpl file, which an artist may have applied.
static tbk_image *draw_recolored(edit *job)
{
    const tbk_eob_game *game = job->folder->game;
    const tbk_eob_member *source = tbki_eob_notes_of(game, job->member)->palette_source;
    tbk_palette palette;
    tbk_eob_palette(game, job->member, &palette);
    return !source || read_colors(job, source, &palette)
               ? tbk_eob_image(game, job->member, &palette, job->options, job->error)
               : NULL;
}

static bool find_extracted_palette(const edit *job, tbk_palette *palette)
{
    const tbk_eob_game *game = job->folder->game;
    const tbk_palette *recorded = job->folder->records[job->member - game->members]->palette;
    if (recorded) {
        *palette = *recorded;
        return true;
    }
    tbk_image *original = tbk_eob_image(game, job->member, NULL, job->options, job->error);
    if (!original) {
        return false;
    }
    *palette = original->palette;
    tbk_image_free(original);
    return true;
}

// `*picture` is the member's with the edits of its .png file, or null if there are none.
static bool edit_pixels(edit *job, uint32_t group_size, tbk_image **picture)
{
    *picture = NULL;
    const char *path;
    if (!find_path(job, job->member, ".png", &path)) {
        return false;
    }
    if (!path) {
        return true;
    }
    tbk_palette extracted;
    tbk_image *edited = tbk_image_load(path, job->options, job->error);
    tbk_image *original = edited ? draw_recolored(job) : NULL;
    bool changed = false;
    bool ok = original && find_extracted_palette(job, &extracted) &&
              tbki_repaint_picture(&(tbki_repaint){edited, path, original, group_size}, &extracted,
                                   &original->palette, &changed, job->options, job->error);
    tbk_image_free(edited);
    if (changed) {
        *picture = original;
    } else {
        tbk_image_free(original);
    }
    return ok;
}

static bool edit_picture(edit *job)
{
    const tbk_eob_member *member = job->member;
    tbk_cps *cps =
        tbki_result_adopt(job, tbk_cps_read(member->bytes, member->path, job->options, job->error));
    bool changed = false;
    tbk_image *picture;
    if (!cps || (cps->palette.count && !edit_colors(job, &cps->palette, &changed)) ||
        !edit_pixels(job, 256, &picture)) {
        return false;
    }
    if (picture) {
        memcpy(cps->screen, picture->indices, TBK_SCREEN_SIZE);
        changed = true;
    }
    tbk_image_free(picture);
    return !changed || finish(job, tbk_cps_write(cps, job->options, job->error));
}

// Moves a sheet's pixels into the tiles. The rest of its last row must stay empty.
static bool take_tiles(edit *job, tbk_image *sheet, tbk_wall_tiles *tiles)
{
    int32_t size = sheet->width * sheet->height;
    for (size_t i = 0; i < (size_t)size; i++) {
        size_t tile = i / sizeof *tiles->items;
        size_t at = tbki_sheet_position(tile, i % sizeof *tiles->items);
        const char *path;
        if (tile < tiles->count) {
            tiles->items[tile].pixels[i % sizeof *tiles->items] =
                sheet->indices[at] % TBKI_TILE_COLORS;
        } else if (sheet->indices[at]) {
            return find_path(job, job->member, ".png", &path) &&
                   tbki_fail(job->error, TBK_ERROR_INVALID, tbki_in_file(path),
                             "pixel %zu,%zu lies past the last tile", at % (size_t)sheet->width,
                             at / (size_t)sheet->width);
        }
    }
    return true;
}

static bool edit_tiles(edit *job)
{
    const tbk_eob_member *member = job->member;
    tbk_vcn *vcn =
        tbki_result_adopt(job, tbk_vcn_read(member->bytes, member->path, job->options, job->error));
    tbk_image *sheet;
    if (!vcn || !edit_pixels(job, vcn->amiga ? TBKI_AMIGA_COLORS : TBKI_TILE_COLORS, &sheet)) {
        return false;
    }
    bool ok = !sheet || (take_tiles(job, sheet, &vcn->tiles) &&
                         finish(job, tbk_vcn_write(vcn, job->options, job->error)));
    tbk_image_free(sheet);
    return ok;
}

static bool check_font(edit *job)
{
    tbk_image *sheet;
    bool ok =
        edit_pixels(job, 2, &sheet) &&
        (!sheet || tbki_fail(job->error, TBK_ERROR_UNSUPPORTED, tbki_in_file(job->member->path),
                             "cannot take the edits: fonts cannot be written"));
    tbk_image_free(sheet);
    return ok;
}

// ---- Mazes

static bool edit_maze(edit *job)
{
    const tbk_eob_member *member = job->member;
    tbk_options lenient = *job->options;
    lenient.references = TBK_REFERENCES_OPTIONAL;
    const tbk_maze *original =
        tbki_result_adopt(job, tbk_maz_read(member->bytes, member->path, job->options, job->error));
    const char *path;
    tbk_map *plan = original && find_path(job, member, ".tmx", &path)
                        ? tbk_map_load(path, &lenient, job->error)
                        : NULL;
    const tbk_maze *maze =
        plan ? tbki_result_adopt(job, tbki_floor_plan_read(plan, job->options, job->error)) : NULL;
    tbk_map *unedited =
        maze ? tbki_floor_plan_create(job->folder->game, member, path, "", job->options, job->error)
             : NULL;
    bool ok = unedited;
    if (ok) {
        tbki_floor_plan_warn_of_markers(plan, unedited, job->options);
    }
    tbk_map_free(unedited);
    tbk_map_free(plan);
    size_t size = sizeof *maze->cells * TBK_MAZ_SIDE * TBK_MAZ_SIDE;
    return ok && (memcmp(maze->cells, original->cells, size) == 0 ||
                  finish(job, tbk_maz_write(maze, job->options, job->error)));
}

// ---- Any member

static bool edit_converted(edit *job)
{
    const tbk_eob_member *member = job->member;
    bool has_png = tbki_eob_folder_find(job->folder, member, ".png");
    bool has_gpl = tbki_eob_folder_find(job->folder, member, ".gpl");
    bool (*apply)(edit *) = NULL;
    if (member->kind == TBK_EOB_PICTURE && (has_png || has_gpl)) {
        apply = edit_picture;
    } else if (member->kind == TBK_EOB_PALETTE && has_gpl) {
        apply = edit_palette;
    } else if (member->kind == TBK_EOB_WALL_TILES && has_png) {
        apply = edit_tiles;
    } else if (member->kind == TBK_EOB_FONT && has_png) {
        apply = check_font;
    } else if (member->kind == TBK_EOB_MAZE && tbki_eob_folder_find(job->folder, member, ".tmx")) {
        apply = edit_maze;
    }
    return !apply || (tbki_eob_check(member, job->error) && apply(job));
}

static bool edit_stored(edit *job)
{
    const char *path;
    if (!find_path(job, job->member, "", &path)) {
        return false;
    }
    tbki_file file = {0};
    bool ok = !path || tbki_file_read(&file, path, TBK_FILE_OTHER, job->options, job->error);
    if (ok && path && !same_bytes(file.bytes, job->member->bytes)) {
        ok = (!job->encoded || tbki_fail(job->error, TBK_ERROR_INVALID, tbki_in_file(path),
                                         "both this file and its editable form have been changed; "
                                         "remove one of them")) &&
             tbki_eob_check_link(job->folder->path, path, job->options, job->error) &&
             replace_bytes(job, file.bytes);
    }
    tbki_file_close(&file);
    return ok;
}

bool tbki_eob_read_edit(const tbki_eob_folder *folder, const tbk_eob_member *member,
                        tbk_bytes **edited, tbk_error *error)
{
    *edited = NULL;
    edit *job = tbki_result_create(sizeof *job, &folder->options, error);
    if (!job) {
        return false;
    }
    *job = (edit){folder, member, &folder->options, .error = error};
    bool ok = edit_converted(job) && edit_stored(job);
    *edited = tbki_result_finish(job->encoded, ok);
    tbk_westwood_free(job);
    return ok;
}
