// One picture of a renderer's scene, which is drawn a band at a time.
#ifndef TBKI_RENDER_PICTURE_H
#define TBKI_RENDER_PICTURE_H

#include "render/canvas.h"

#include <stdatomic.h>

// The texture of a scene's image: one of the two is set.
typedef struct tbki_loaded_art {
    tbk_image *image; // premultiplied RGBA
    tbk_error *failure;
} tbki_loaded_art;

// A tileset's tiles in slots, row by row.
typedef struct tbki_contact_sheet {
    size_t count, columns; // no tiles where a map is shown
    double slot_width, slot_height;
} tbki_contact_sheet;

struct tbk_renderer {
    tbk_options options;
    tbk_scene *scene;
    tbki_loaded_art *art;
    size_t art_count;
    tbki_contact_sheet sheet;
    struct {
        tbk_map map;
        tbk_tileset_ref ref, *refs;
    } stand_in; // a map that holds the tileset of a contact sheet
};

typedef struct tbki_picture {
    const tbk_renderer *renderer;
    tbk_render_options render; // with its defaults filled in
    int32_t width, height;
    bool *shown;
    double overhang;         // how far outside its quad a tile may be drawn, in the map's pixels
    atomic_bool lacks_tiles; // a gid that was drawn names no tile
} tbki_picture;

// Free the picture even after a failure.
bool tbki_picture_start(tbki_picture *picture, const tbk_renderer *renderer,
                        const tbk_render_options *render, tbk_error *error);
void tbki_picture_free(tbki_picture *picture);

// Draws `count` rows from `y` on. Threads may draw at once.
bool tbki_picture_draw(tbki_picture *picture, int32_t y, int32_t count, tbk_rgba *pixels,
                       tbk_error *error);

// For a scene whose one tileset starts at gid 1.
bool tbki_contact_sheet_start(tbk_renderer *renderer, tbk_error *error);
tbk_box tbki_contact_sheet_bounds(const tbki_contact_sheet *sheet);

void tbki_contact_sheet_draw_slots(const tbk_renderer *renderer, tbki_canvas *canvas, tbk_box area);
bool tbki_contact_sheet_walk(const tbk_renderer *renderer, tbk_box area, tbk_quad_fn *visit,
                             void *user);

#endif
