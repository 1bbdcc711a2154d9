// A camera over a map. "Screen" points count from the top left of what it shows.
#ifndef TILEBAKE_CAMERA_H
#define TILEBAKE_CAMERA_H

#include <tilebake/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// Assigning to any field is a valid move.
typedef struct tbk_camera {
    tbk_point center; // the map's pixel in the middle of the screen, with its fractions
    double zoom;      // screen points for each pixel of the map
    double min_zoom, max_zoom;
    double width, height; // of the screen
} tbk_camera;

// At zoom 1, with limits of 0.5 and 4, and with the map's origin in the top left corner.
tbk_camera tbk_camera_start(double width, double height);

tbk_point tbk_camera_to_screen(const tbk_camera *camera, tbk_point pixel);
tbk_point tbk_camera_to_map(const tbk_camera *camera, tbk_point screen);

// What to hand to tbk_scene_walk: the visible area, with parallax.
tbk_view tbk_camera_view(const tbk_camera *camera, int64_t time);

// Moves by a distance on the screen, such as a speed times the seconds since the last frame.
void tbk_camera_scroll(tbk_camera *camera, tbk_point distance);

// Zooms as near to `zoom` as the limits allow, and keeps what lies at the screen point `pivot`
// there. A camera that is outside its limits can only come nearer to them.
void tbk_camera_zoom(tbk_camera *camera, double zoom, tbk_point pivot);

// Centres `bounds`, to the nearest whole screen point so that art stays sharp.
void tbk_camera_center(tbk_camera *camera, tbk_box bounds);

// Shows all of `bounds`, even if that takes a zoom below the lower limit.
void tbk_camera_fit(tbk_camera *camera, tbk_box bounds);

// Keeps the view inside `bounds`, or centres them along a side on which they are too short.
void tbk_camera_clamp(tbk_camera *camera, tbk_box bounds);

#ifdef __cplusplus
}
#endif

#endif
