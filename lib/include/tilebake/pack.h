// Packing a game's maps with just the tiles that they use. Part of the tilebake-image library.
#ifndef TILEBAKE_PACK_H
#define TILEBAKE_PACK_H

#include <tilebake/atlas.h>
#include <tilebake/phaser.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tbk_pack_names {
    const char *const *items;
    size_t count;
} tbk_pack_names;

// Null or zeroed means defaults.
typedef struct tbk_pack_options {
    tbk_atlas_options layout; // the command's border is 1
    bool mixed_sizes;         // atlases of any tile sizes, through Tiled 1.9's sub-rectangles

    // For tiles that only game code places. A tileset of such a name or class stays whole and keeps
    // its tile ids, and a tile of such a class stays.
    tbk_pack_names keep_tilesets, keep_classes;

    const char *name;      // starts the new files' names; by default a lone map's, or "atlas"
    const char *extension; // of the maps, such as ".tmj"; by default each keeps its own
    bool embed_tilesets;   // by default only a map that embeds all of its tilesets does
    bool texture_packer;   // a JSON descriptor for each atlas; the default for loose pictures
    bool libgdx;           // a descriptor for all atlases
    bool verify;           // draws each map before and after, and fails on any difference
    tbk_engine engine;     // to write the maps for; Phaser's are .json by default
} tbk_pack_options;

typedef struct tbk_pack_totals {
    size_t tiles, textures;
    uint64_t texture_bytes; // at four for each pixel
} tbk_pack_totals;

typedef struct tbk_pack_report {
    size_t maps;
    tbk_pack_totals before, after;
} tbk_pack_report;

// Writes maps and their atlases to `folder`, all or nothing. The inputs are either maps or loose
// pictures; a folder stands for the maps in and below it or, if it has none, for its pictures.
// `report` may be null.
bool tbk_pack_files(const char *const *inputs, size_t input_count, const char *folder,
                    const tbk_pack_options *pack, tbk_pack_report *report,
                    const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
