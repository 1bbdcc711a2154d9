// A map as a subject: map.c opens, draws and walks it, and map_notes.c draws what lies over it.
#ifndef VIEW_MAP_H
#define VIEW_MAP_H

#include "tilebake-view/stage.h"

enum { LAYER_KEYS = 10 };

typedef struct map_subject {
    subject base;
    stage stage;
    bool bare; // it has tiles, but no art at all
    tbk_solids *solids;
    tbk_walker walker;
    bool *toggled; // for each layer, whether a key has reversed its visibility
    bool *shown;   // and what follows from that
    struct map_toggles {
        bool grid, hide_objects, collision, layer_list;
        size_t first_listed; // the layer of key 1
    } on;
} map_subject;

tbk_view map_view(const map_subject *self);

// Paints a cell of a layer that lies at `shift`, or just its outline.
void map_paint_cell(const map_subject *self, tbk_cell cell, tbk_point shift, tbk_rgba color,
                    bool filled);

void map_annotate(subject *base, viewer *app);

#endif
