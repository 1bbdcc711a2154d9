// A scene's art on the GPU, which maps and tilesets both draw from.
#ifndef VIEW_STAGE_H
#define VIEW_STAGE_H

#include "tilebake-view/viewer.h"

enum { SMALLEST_CELL = 4 }; // points; lines that lie closer only blot the picture out

#define COLLISION_COLOR ((tbk_rgba){255, 64, 64, 255})
#define GRID_COLOR ((tbk_rgba){0, 0, 0, 96})
#define HOVER_COLOR ((tbk_rgba){255, 255, 255, 255})
#define CHOSEN_COLOR ((tbk_rgba){255, 214, 64, 255})

typedef struct stage {
    subject *owner;
    viewer *app;
    tbk_padded_scene *art;
    const tbk_scene *scene;
    picture *pages;
} stage;

// Close it even after a failure.
bool stage_open(stage *self, subject *owner, viewer *app, const tbk_map *map, tbk_error *error);
void stage_close(stage *self);

// These take `place` from the map's pixels to the screen.
void stage_draw_quad(stage *self, const tbk_quad *quad, tbk_transform place);
void stage_draw_outline(stage *self, const tbk_outline *outline, tbk_transform place,
                        tbk_rgba color);

// Lines about a tile's class, animation, shapes and properties. `record` may be null.
void text_add_tile(tbki_buffer *text, const tbk_tile *record);

#endif
