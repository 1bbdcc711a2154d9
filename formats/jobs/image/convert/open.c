// Opening a map in any format, with what a CSV needs beside it.
#include "base/assets.h"
#include "base/options.h"
#include "base/path.h"
#include "base/text.h"
#include "map/document.h"
#include "tiled/load.h"

#include <tilebake/convert.h>
#include <tilebake/csv.h>
#include <tilebake/image.h>
#include <tilebake/ldtk.h>

static bool describe_sheet(tbk_tileset *tileset, const char *path, const tbk_image *image,
                           tbk_error *error)
{
    const char *source = tbki_path_reference(tbki_arena_of(tileset->document), "", path);
    if (!source || !tbk_tileset_set_image(tileset, source, image->width, image->height)) {
        return tbki_fail_memory(error);
    }
    return tileset->tile_count > 0 ||
           tbki_fail(error, TBK_ERROR_INVALID, tbki_in_file(path),
                     "no tile of %dx%d fits this sheet of %dx%d", tileset->tile_width,
                     tileset->tile_height, image->width, image->height);
}

// A tileset without a file, which a map embeds.
static tbk_tileset *tileset_of_sheet(const tbk_csv_context *csv, const tbk_options *options,
                                     tbk_error *error)
{
    tbk_image *image = tbk_image_load(csv->tileset, options, error);
    if (image && csv->tile_width <= 0) {
        tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(csv->tileset),
                  "this is a picture, so give the size of its tiles with --tile WxH");
    }
    tbk_tileset *tileset =
        image && csv->tile_width > 0
            ? tbk_tileset_create(NULL, "", csv->tile_width, csv->tile_height, options, error)
            : NULL;
    if (tileset) {
        char *name = tbki_path_stem(tbki_arena_of(tileset->document), csv->tileset);
        if (name) {
            tbki_make_printable(name);
            tileset->name = name;
        }
        tileset->margin = csv->margin;
        tileset->spacing = csv->spacing;
        if (!(name ? describe_sheet(tileset, csv->tileset, image, error)
                   : tbki_fail_memory(error))) {
            tbk_document_free(tileset->document);
            tileset = NULL;
        }
    }
    tbk_image_free(image);
    return tileset;
}

// The map keeps its tileset alive through the assets cache: the caller's, or one of its own.
static tbk_map *open_with_tileset(const char *path, const char *tileset_path,
                                  const tbk_options *options, tbk_error *error)
{
    tbk_options shared = tbki_options(options);
    tbk_assets *own = NULL;
    const tbk_tileset *tileset = tbki_assets_ensure(&shared, &own, error)
                                     ? tbki_cached_tileset(tileset_path, &shared, error)
                                     : NULL;
    tbk_map *map = tileset ? tbk_csv_load(path, tileset, &shared, error) : NULL;
    if (map) {
        tbki_inside(map->document)->own_assets = own;
    } else {
        tbk_assets_free(own);
    }
    return map;
}

static tbk_map *open_like(const char *path, const tbk_csv_context *csv, const tbk_options *options,
                          tbk_error *error)
{
    tbk_map *map = tbk_map_load(csv->like, options, error);
    if (map &&
        !tbk_csv_apply(map, path, &(tbk_csv_target){csv->layer, csv->tileset}, options, error)) {
        tbk_map_free(map);
        return NULL;
    }
    return map;
}

static tbk_map *open_csv(const char *path, const tbk_csv_context *csv, const tbk_options *options,
                         tbk_error *error)
{
    if (csv->like) {
        return open_like(path, csv, options, error);
    }
    bool has_sheet = csv->tileset && tbk_path_syntax(csv->tileset) == TBK_SYNTAX_NONE;
    tbk_tileset *sheet = has_sheet ? tileset_of_sheet(csv, options, error) : NULL;
    tbk_map *map = NULL;
    if (csv->tileset && !has_sheet) {
        map = open_with_tileset(path, csv->tileset, options, error);
    } else if (sheet || !has_sheet) {
        map = tbk_csv_load(path, sheet, options, error);
    }
    tbk_document_free(sheet ? sheet->document : NULL);
    if (map && csv->tile_width > 0 && csv->tile_height > 0) {
        map->tile_width = csv->tile_width;
        map->tile_height = csv->tile_height;
    }
    if (map && !csv->tileset) {
        map->tilesets.items[0]->embedded.tile_width = map->tile_width;
        map->tilesets.items[0]->embedded.tile_height = map->tile_height;
    }
    return map;
}

static tbk_document *open_ldtk(const char *path, const tbk_options *options, tbk_error *error)
{
    tbk_ldtk *project = tbk_ldtk_load(path, options, error);
    tbk_document *document = NULL;
    if (project && project->world_count == 1 && project->worlds[0].level_count == 1) {
        tbk_map *map = project->worlds[0].levels[0].map;
        document = tbk_map_embed_tilesets(map, error)
                       ? tbk_document_copy(map->document, options, error)
                       : NULL;
    } else if (project) {
        tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(path),
                  "this project is more than one level; convert it with -o DIR --to tmx");
    }
    tbk_ldtk_free(project);
    return document;
}

tbk_document *tbk_open(const char *path, const tbk_csv_context *csv, const tbk_options *options,
                       tbk_error *error)
{
    csv = csv ? csv : &(const tbk_csv_context){0};
    if (tbk_path_is_csv(path)) {
        tbk_map *map = open_csv(path, csv, options, error);
        return map ? map->document : NULL;
    }
    if (csv->tileset || csv->like || csv->layer) {
        tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(path),
                  "this is no CSV, so it takes no --tileset, --like or --layer");
        return NULL;
    }
    if (csv->tile_width || csv->margin || csv->spacing) {
        tbki_warn(options, tbki_in_file(path),
                  "this is no CSV, so --tile, --margin and --spacing are ignored");
    }
    return tbk_file_is_ldtk(path, options) ? open_ldtk(path, options, error)
                                           : tbk_document_load(path, options, error);
}
