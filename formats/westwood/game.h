// What an open game knows beyond its public members.
#ifndef TBKI_WESTWOOD_GAME_H
#define TBKI_WESTWOOD_GAME_H

#include "base/file.h"
#include "base/table.h"
#include "westwood/result.h"

#include <tilebake/eob.h>

// A file of the game's folder: an archive, or one loose member.
typedef struct tbki_eob_file {
    const char *name, *path;
    tbki_file content;
    const tbk_pak *pak; // null for a loose file
    const tbk_error *damage;
    size_t first_member;
} tbki_eob_file;

typedef struct tbki_eob_notes {
    const tbk_inf *inf;                   // of a level's description, unless it is damaged
    const tbk_palette *palette;           // null if the game has none for it
    const tbk_eob_member *palette_source; // where that is stored, unless it is built in
} tbki_eob_notes;

typedef struct tbki_eob {
    tbk_eob_game game;
    bool is_folder;
    tbki_eob_file *files;
    size_t file_count;
    tbki_eob_notes *notes;               // for each member
    const tbk_eob_member **descriptions; // for each level
    tbki_table names;                    // in lower case, to the member that counts
} tbki_eob;

static inline const tbki_eob *tbki_eob_of(const tbk_eob_game *game)
{
    return (const tbki_eob *)game;
}

static inline tbki_eob_notes *tbki_eob_notes_of(const tbk_eob_game *game,
                                                const tbk_eob_member *member)
{
    return &tbki_eob_of(game)->notes[member - game->members];
}

// The description of `game->levels[index]`, or null if it is damaged.
static inline const tbk_inf *tbki_eob_level(const tbk_eob_game *game, size_t index)
{
    return tbki_eob_notes_of(game, tbki_eob_of(game)->descriptions[index])->inf;
}

// Fails with the member's damage, if it has any.
static inline bool tbki_eob_check(const tbk_eob_member *member, tbk_error *error)
{
    return !member->damage || tbki_fail_with(error, member->damage);
}

// Fills in what the member's name and bytes tell: its kind, codec, unpacked size and level.
void tbki_eob_classify(tbk_eob_member *member);

// ---- Finding members. Each gives null if there is none.

const tbk_eob_member *tbki_eob_find_stem(const tbk_eob_game *game, const char *stem,
                                         const char *extension);

// The member that is named as `member` is, but for its extension.
const tbk_eob_member *tbki_eob_find_sibling(const tbk_eob_game *game, const tbk_eob_member *member,
                                            const char *extension);

// The picture or the wall tiles that a level names by a stem, preferably in EGA or in VGA form.
const tbk_eob_member *tbki_eob_find_sheet(const tbk_eob_game *game, const char *stem, bool ega);
const tbk_eob_member *tbki_eob_find_tiles(const tbk_eob_game *game, const char *stem, bool ega);

// The codes that go with wall tiles, or the tiles that go with codes.
const tbk_eob_member *tbki_eob_find_partner(const tbk_eob_game *game, const tbk_eob_member *member);

bool tbki_eob_is_ega(const tbk_eob_member *member);

// The description of `game->levels[index]` if that level uses the maze, or null.
const tbk_inf *tbki_eob_level_in(const tbk_eob_game *game, size_t index,
                                 const tbk_eob_member *maze);

// ---- Palettes

// Fills in each member's notes. False if memory ran out.
bool tbki_eob_choose_palettes(tbki_eob *eob, const tbk_options *options);

// The member whose colours a sub-level is shown in, or null.
const tbk_eob_member *tbki_eob_level_palette(const tbk_eob_game *game,
                                             const tbk_inf_sub_level *level);

// Adds black up to 256 colours, so that every index has one.
void tbki_eob_fill_palette(tbk_palette *palette);

void tbki_eob_warn_of_grey(const tbk_eob_member *member, const tbk_options *options);

// ---- Wall sets

// Reads into memory that belongs to `result`. Either member may be null, and its part stays empty.
bool tbki_eob_read_wall_set(const tbk_eob_member *tiles, const tbk_eob_member *codes, void *result,
                            tbk_wall_set *set, const tbk_options *options, tbk_error *error);

// A sheet has this many tiles in a row. A tile's pixels are the sheet's colours 0 to 15, or 16 to
// 31 if only the backdrop uses it. Stored folders depend on this layout.
enum { TBKI_SHEET_COLUMNS = 32, TBKI_TILE_COLORS = 16 };

// Where a tile's pixel lies among a sheet's indices.
static inline size_t tbki_sheet_position(size_t tile, size_t pixel)
{
    size_t y = tile / TBKI_SHEET_COLUMNS * 8 + pixel / 8;
    return (y * TBKI_SHEET_COLUMNS + tile % TBKI_SHEET_COLUMNS) * 8 + pixel % 8;
}

#endif
