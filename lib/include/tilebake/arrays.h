// A map as C arrays, for a game that reads no files.
#ifndef TILEBAKE_ARRAYS_H
#define TILEBAKE_ARRAYS_H

#include <tilebake/map.h>
#include <tilebake/output.h>

#ifdef __cplusplus
extern "C" {
#endif

// Writes a header for C89 with <stdint.h>, or C++: an array of the narrowest type for each tile
// layer, and one of structs for each object layer. Every identifier starts with `prefix`, which is
// made valid as the map's own names are.
bool tbk_map_write_arrays(const tbk_map *map, const char *prefix, tbk_sink sink,
                          const tbk_options *options, tbk_error *error);

// The same, as the file `name` of an output set, with its stem as the prefix.
bool tbk_outputs_add_arrays(tbk_outputs *outputs, const char *name, const tbk_map *map,
                            const tbk_options *options, tbk_error *error);

#ifdef __cplusplus
}
#endif

#endif
