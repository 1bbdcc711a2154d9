// The shapes that a game's levels cut from its pictures: decorations, doors and monsters.
#ifndef TBKI_JOBS_IMAGE_EOB_CUTOUTS_H
#define TBKI_JOBS_IMAGE_EOB_CUTOUTS_H

#include "westwood/game.h"

typedef struct tbki_cutout {
    const char *name; // such as "door_x0_y0_80x72"
    tbk_rect shape;
    struct tbki_cutout *next;
} tbki_cutout;

// A list for each member, in the arena. Null if memory ran out.
tbki_cutout **tbki_eob_find_cutouts(const tbk_eob_game *game, tbki_arena *arena,
                                    const tbk_options *options);

#endif
