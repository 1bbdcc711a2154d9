// Names for the outputs of one job, of which no two differ by letter case at most.
#ifndef TBKI_BASE_NAMES_H
#define TBKI_BASE_NAMES_H

#include "base/table.h"

// A copy in lower case, as the key of a table in which letter case does not count. Null if memory
// ran out or `name` is null.
char *tbki_folded(tbki_arena *arena, const char *name);

// Start one as `{.taken.arena = &arena}`. Its names live in that arena.
typedef struct tbki_namer {
    tbki_table taken; // a name in lower case, to how often it was asked for
} tbki_namer;

// "STEM.EXT" or, once that is taken, "STEM-2.EXT" and so on. `extension` has its dot. Null if
// memory ran out or `stem` is null.
const char *tbki_namer_take(tbki_namer *namer, const char *stem, const char *extension);

// Replaces each input's path with a name for its output: its own, with `extension` unless that is
// null. Inputs of one name keep the folders that tell them apart, as "a/map.tmx" and "b/map.tmx".
bool tbki_namer_name_inputs(tbki_namer *namer, const char **paths, size_t count,
                            const char *extension);

#endif
