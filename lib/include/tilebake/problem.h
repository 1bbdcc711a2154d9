// Something that is broken in a map, tileset or template, as tbk_check reports it.
#ifndef TILEBAKE_PROBLEM_H
#define TILEBAKE_PROBLEM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct tbk_problem {
    bool is_error;    // or else a warning
    const char *code; // the kind of problem, such as "missing-image"; these names do not change
    const char *file;
    uint32_t line, column; // 0 where unknown
    const char *layer;     // its name after those of its groups, such as "Inside/Floor"; or null
    bool has_cell;
    int32_t x, y;
    uint32_t object;     // its id, or 0
    const char *message; // starts with the layer, cell and object
} tbk_problem;

#endif
