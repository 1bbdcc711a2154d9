// Maps for Phaser 3. Part of the tilebake-image library.
#ifndef TILEBAKE_PHASER_H
#define TILEBAKE_PHASER_H

#include <tilebake/map.h>

#ifdef __cplusplus
extern "C" {
#endif

// What converting and packing can write for.
typedef enum tbk_engine { TBK_ENGINE_NONE, TBK_ENGINE_PHASER } tbk_engine;

// Rewrites a map so that, saved as JSON without hints, Phaser loads it and draws it as Tiled drew
// the original. It is no longer one for Tiled, which reads tile offsets the other way round.
// Pictures that had to be redrawn are left embedded, as PNG, and Phaser needs them as files:
// tbk_convert does all of this. After a failure the map is fit only to be freed.
bool tbk_map_adapt_to_phaser(tbk_map *map, const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
