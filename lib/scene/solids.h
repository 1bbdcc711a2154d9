#ifndef TBKI_SCENE_SOLIDS_H
#define TBKI_SCENE_SOLIDS_H

#include "scene/scene.h"

#include <tilebake/collision.h>

struct tbk_solids {
    tbki_arena arena;
    const tbk_scene *scene;
    tbk_solid_rule rule;
    bool by_custom;
    tbk_box bounds;    // the pixels of the map's cells
    bool *every_layer; // all true, as a view's `shown`
    bool *whole_layer; // for each layer, whether all that it holds is solid
};

#endif
