// Opening any file that holds a map, and `tilebake convert` as one call. Part of the tilebake-image
// library, since a CSV's tileset may be a picture.
#ifndef TILEBAKE_CONVERT_H
#define TILEBAKE_CONVERT_H

#include <tilebake/files.h>
#include <tilebake/phaser.h>

#ifdef __cplusplus
extern "C" {
#endif

// What a CSV does not say. Null or zeroed means a map without art.
typedef struct tbk_csv_context {
    const char *tileset;             // the path of a tileset or of a sheet
    int32_t tile_width, tile_height; // needed for a sheet
    int32_t margin, spacing;         // of a sheet

    // The path of the map that it was exported from. `tileset` and `layer` are then as in
    // tbk_csv_target.
    const char *like;
    const char *layer;
} tbk_csv_context;

// A map, tileset or template in any format that tilebake reads, such as the one level of an LDtk
// project. Free it with tbk_document_free.
tbk_document *tbk_open(const char *path, const tbk_csv_context *csv, const tbk_options *options,
                       tbk_error *error);

// Null or zeroed means a plain conversion.
typedef struct tbk_convert_options {
    tbk_csv_context csv;
    bool change_encoding;
    tbk_encoding encoding;
    bool embed_tilesets;
    bool detach_templates;
    bool resolve_types; // with `tbk_options.project`, if there is one
    bool finite;
    bool minify;
    tbk_engine engine; // to write for; pictures that must be redrawn for it go beside the map

    const char *depfile;        // the path of a Make rule that lists all that was read
    const char *depfile_target; // that rule's target; by default the converted inputs
} tbk_convert_options;

// The extensions choose the formats. A missing tileset or template is only a warning, unless one of
// the options needs it.
bool tbk_convert(const char *input, const char *output, const tbk_convert_options *convert,
                 const tbk_options *options, tbk_error *error);

typedef struct tbk_batch {
    const char *const *inputs; // files, and folders to search for maps and LDtk projects
    size_t input_count;
    const char *folder;    // for the outputs
    const char *extension; // "tmx", "tmj", "json", "csv" or "h"

    // Hears of each input that could not be converted, in their order. May be null.
    void (*failed)(void *user, const char *input, const tbk_error *error);
    void *user;
} tbk_batch;

// Converts the inputs into one folder, in their own tree, and brings their tilesets, templates and
// images. It goes on past an input that fails, and then fails itself, with a count.
bool tbk_convert_batch(const tbk_batch *batch, const tbk_convert_options *convert,
                       const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
