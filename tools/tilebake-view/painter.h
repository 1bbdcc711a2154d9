// Draws pictures and flat shapes through SDL, in batches. All positions are points of the screen,
// of which each may be several pixels.
#ifndef VIEW_PAINTER_H
#define VIEW_PAINTER_H

#include "scene/box.h"

#include <SDL.h>
#include <tilebake/image.h>

// An image on the GPU, in as many pieces as the renderer's limit demands. Each piece is uploaded
// when it is first seen. Start one as `{image}`.
typedef struct picture {
    const tbk_image *image;
    SDL_Texture **pieces;
    size_t piece_count;
    bool linear;
} picture;

// Frees the textures, and leaves the image alone.
void picture_unload(picture *self);

typedef struct paint_style {
    tbk_rgba tint;
    tbk_blend_mode blend_mode;
} paint_style;

#define PLAIN_STYLE ((paint_style){{255, 255, 255, 255}})

enum { BATCH_QUADS = 2048 };

typedef struct painter {
    SDL_Renderer *renderer;
    int32_t piece_side;
    // SDL's software renderer takes only straight alpha, and leaves gaps at fractions of a pixel.
    bool software;

    double width, height; // of this frame, in points
    double density;       // pixels for each point
    bool linear;
    tbk_error failure; // the first of this frame

    SDL_Texture *texture; // of the batch
    tbk_blend_mode blend_mode;
    int quad_count;
    SDL_Vertex vertices[4 * BATCH_QUADS];
    int indices[6 * BATCH_QUADS];
} painter;

bool fail_sdl(tbk_error *error, const char *action);

painter *painter_create(SDL_Window *window, tbk_error *error);
void painter_free(painter *self);

// A frame. Drawing calls report nothing, and their first failure is that of `painter_end`.
void painter_begin(painter *self, double width, double height, double density, tbk_rgba background);
bool painter_end(painter *self, tbk_error *error);

// What has been drawn, as a new picture.
tbk_image *painter_read(painter *self, const tbk_options *options, tbk_error *error);

// Whether a box may hold the centre of a pixel of the frame.
bool painter_sees(const painter *self, tbk_box box);

// `place` takes the pixels of `source`, counted from its corner, to the screen.
void paint_picture(painter *self, picture *from, tbk_rect source, tbk_transform place,
                   paint_style style);

void paint_convex(painter *self, const tbk_point *points, size_t count, tbk_rgba color);
void paint_box(painter *self, tbk_box box, tbk_rgba color);
void paint_line(painter *self, tbk_point from, tbk_point to, tbk_rgba color);
void paint_loop(painter *self, const tbk_point *points, size_t count, tbk_rgba color);
void paint_frame(painter *self, tbk_box box, tbk_rgba color);

#endif
