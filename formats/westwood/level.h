// Mazes from maps, and the meaning of a level's wall ids.
#ifndef TBKI_WESTWOOD_LEVEL_H
#define TBKI_WESTWOOD_LEVEL_H

#include "westwood/game.h"

// Gives all 256 ids their defaults.
void tbki_eob_reset_walls(tbk_wall *walls);

// Gives the ids that a sub-level defines its meaning. If it `decorates`, walls that have a
// decoration get an empty list, which marks them until their art is loaded.
void tbki_eob_define_walls(const tbk_inf_sub_level *level, bool decorates, tbk_wall *walls);

// Gives the dungeon, which is a result and has its wall set, a maze and walls from a plain grid.
bool tbki_eob_use_grid(tbk_dungeon *dungeon, const tbk_map *map, const tbk_options *options,
                       tbk_error *error);

// A floor plan is a map with a layer for each face, in which a tile's id modulo 256 is a wall id.
bool tbki_is_floor_plan(const tbk_map *map);
tbk_maze *tbki_floor_plan_read(const tbk_map *map, const tbk_options *options, tbk_error *error);

// Warns of monsters and triggers in `plan` that are not those of `original`, since only walls are
// built.
void tbki_floor_plan_warn_of_markers(const tbk_map *plan, const tbk_map *original,
                                     const tbk_options *options);

// The plan of a maze, with the monsters and triggers of the levels that use it. It will lie at
// `path`, and its tiles in the file `tiles_name` beside it.
tbk_map *tbki_floor_plan_create(const tbk_eob_game *game, const tbk_eob_member *maze,
                                const char *path, const char *tiles_name,
                                const tbk_options *options, tbk_error *error);

// The tiles: for each face and wall id, the quarter of a cell along that face.
enum { TBKI_PLAN_TILE = 32, TBKI_PLAN_COLUMNS = 16, TBKI_PLAN_TILES = 4 * 256 };
tbk_image *tbki_floor_plan_tiles(const tbk_eob_game *game, const tbk_eob_member *maze,
                                 const tbk_options *options, tbk_error *error);

#endif
