// A whole copy of Eye of the Beholder 1 or 2: its members, pictures and levels, and the jobs that
// extract and rebuild it. Part of the tilebake-image library.
#ifndef TILEBAKE_EOB_H
#define TILEBAKE_EOB_H

#include <tilebake/westwood.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tbk_eob_kind {
    TBK_EOB_OTHER,
    TBK_EOB_PICTURE,
    TBK_EOB_PALETTE,
    TBK_EOB_WALL_TILES,
    TBK_EOB_WALL_CODES,
    TBK_EOB_MAZE,
    TBK_EOB_LEVEL,
    TBK_EOB_DECORATIONS,
    TBK_EOB_FONT
} tbk_eob_kind;

// Such as "picture".
const char *tbk_eob_kind_name(tbk_eob_kind kind);

// A loose file, or one in an archive.
typedef struct tbk_eob_member {
    const char *name;    // as stored: not to be trusted as a path
    const char *archive; // the PAK's name; empty for a loose file
    const char *path;    // for messages, such as "game/EOBDATA2.PAK(DOOR.CPS)"
    tbk_eob_kind kind;
    tbk_codec codec;
    tbk_bytes bytes; // as stored
    size_t unpacked_size;
    int32_t level;           // the number in a level description's name; otherwise 0
    const tbk_error *damage; // why its bytes cannot be had, or null
} tbk_eob_member;

// It never changes, so threads may share it.
typedef struct tbk_eob_game {
    const char *path;
    tbk_eob_member *members; // by their files' names, and then in each archive's order
    size_t member_count;
    int32_t *levels; // their numbers, rising
    size_t level_count;
} tbk_eob_game;

// `path` is a game's folder, a PAK or any one file.
tbk_eob_game *tbk_eob_open(const char *path, const tbk_options *options, tbk_error *error);
void tbk_eob_close(tbk_eob_game *game);

// In any letter case; null if there is none. A loose file counts before one in an archive.
const tbk_eob_member *tbk_eob_find(const tbk_eob_game *game, const char *name);

// The colours of a palette, or those that a picture, or a wall set's tiles or codes, are shown in.
// Where the game holds none, it gives a grey ramp and returns false.
bool tbk_eob_palette(const tbk_eob_game *game, const tbk_eob_member *member, tbk_palette *palette);

// The palette that a user names: a member, or else a PAL, COL or GPL file.
bool tbk_eob_palette_load(const tbk_eob_game *game, const char *name, tbk_palette *palette,
                          const tbk_options *options, tbk_error *error);

// A picture, a sheet of wall tiles or a sheet of a font's glyphs, indexed. A null `palette` stands
// for that of tbk_eob_palette. Other kinds of member are TBK_ERROR_UNSUPPORTED.
tbk_image *tbk_eob_image(const tbk_eob_game *game, const tbk_eob_member *member,
                         const tbk_palette *palette, const tbk_options *options, tbk_error *error);

// ---- Levels

// Null or zeroed means the first level.
typedef struct tbk_eob_level_options {
    int32_t level;        // by default the first that uses `wall_set`, or else the first of all
    size_t sub_level;     // some of the second game's levels have a second set of art
    const char *wall_set; // a stem such as "BRICK", in place of the level's own
    bool ega;             // prefer the first game's EGA art
    // In place of the level's maze: an extracted floor plan, or any grid whose tile ids are wall
    // types. In a grid, 0 and empty cells are open, and the topmost wall in a visible layer counts.
    const tbk_map *map;
} tbk_eob_level_options;

// The result needs neither the game nor the map any longer. Missing decorations and doors are
// warnings. With a map, a wall set is all that the game must hold.
tbk_dungeon *tbk_eob_level_load(const tbk_eob_game *game, const tbk_eob_level_options *level,
                                const tbk_options *options, tbk_error *error);
void tbk_eob_level_free(tbk_dungeon *dungeon);

// ---- Jobs

// Null or zeroed means defaults.
typedef struct tbk_eob_extract_options {
    bool raw;                   // write each member as it is stored
    bool overwrite;             // replace files that have been edited since an earlier extraction
    const tbk_palette *palette; // for every picture and wall set, in place of its own
    // Hears of each member that could not be extracted, in order. May be null.
    void (*failed)(void *user, const tbk_error *error);
    void *user;
} tbk_eob_extract_options;

// Writes every member into `folder`, in a form that editors open. A damaged one does not stop the
// others, but fails the call in the end.
bool tbk_eob_extract(const tbk_eob_game *game, const char *folder,
                     const tbk_eob_extract_options *extract, const tbk_options *options,
                     tbk_error *error);

// Null or zeroed means defaults.
typedef struct tbk_eob_build_options {
    // Hears of each member that was replaced, in order, once all is written. May be null.
    void (*changed)(void *user, const tbk_eob_member *member);
    void *user;
} tbk_eob_build_options;

// Writes a copy of `base` into the folder `output`, with the edits in the folder `extracted`.
bool tbk_eob_build(const tbk_eob_game *base, const char *extracted, const char *output,
                   const tbk_eob_build_options *build, const tbk_options *options,
                   tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
