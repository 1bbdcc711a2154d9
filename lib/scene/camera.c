#include "scene/box.h"

#include <math.h>
#include <tilebake/camera.h>

tbk_camera tbk_camera_start(double width, double height)
{
    return (tbk_camera){.center = {width / 2, height / 2},
                        .zoom = 1,
                        .min_zoom = 0.5,
                        .max_zoom = 4,
                        .width = width,
                        .height = height};
}

tbk_point tbk_camera_to_screen(const tbk_camera *camera, tbk_point pixel)
{
    return (tbk_point){(pixel.x - camera->center.x) * camera->zoom + camera->width / 2,
                       (pixel.y - camera->center.y) * camera->zoom + camera->height / 2};
}

tbk_point tbk_camera_to_map(const tbk_camera *camera, tbk_point screen)
{
    return (tbk_point){(screen.x - camera->width / 2) / camera->zoom + camera->center.x,
                       (screen.y - camera->height / 2) / camera->zoom + camera->center.y};
}

tbk_view tbk_camera_view(const tbk_camera *camera, int64_t time)
{
    tbk_point corner = tbk_camera_to_map(camera, (tbk_point){0, 0});
    return (tbk_view){
        .area = {corner.x, corner.y, camera->width / camera->zoom, camera->height / camera->zoom},
        .time = time,
        .parallax = true,
        .camera = camera->center};
}

void tbk_camera_scroll(tbk_camera *camera, tbk_point distance)
{
    camera->center.x += distance.x / camera->zoom;
    camera->center.y += distance.y / camera->zoom;
}

void tbk_camera_zoom(tbk_camera *camera, double zoom, tbk_point pivot)
{
    tbk_point from_middle = {pivot.x - camera->width / 2, pivot.y - camera->height / 2};
    tbk_camera_scroll(camera, from_middle);
    camera->zoom = tbki_clamp(zoom, tbki_min(camera->min_zoom, camera->zoom),
                              tbki_max(camera->max_zoom, camera->zoom));
    tbk_camera_scroll(camera, (tbk_point){-from_middle.x, -from_middle.y});
}

static double centered(double start, double length, double screen, double zoom)
{
    return start + (screen / 2 - floor((screen - length * zoom) / 2)) / zoom;
}

void tbk_camera_center(tbk_camera *camera, tbk_box bounds)
{
    camera->center = (tbk_point){centered(bounds.x, bounds.width, camera->width, camera->zoom),
                                 centered(bounds.y, bounds.height, camera->height, camera->zoom)};
}

void tbk_camera_fit(tbk_camera *camera, tbk_box bounds)
{
    double zoom = tbki_min(camera->width / tbki_max(bounds.width, 1),
                           camera->height / tbki_max(bounds.height, 1));
    camera->zoom = tbki_min(zoom, camera->max_zoom);
    camera->center = tbki_box_center(bounds);
}

static double clamped(double center, double start, double length, double screen, double zoom)
{
    double half = screen / zoom / 2;
    return length > 2 * half ? tbki_clamp(center, start + half, start + length - half)
                             : centered(start, length, screen, zoom);
}

void tbk_camera_clamp(tbk_camera *camera, tbk_box bounds)
{
    tbk_point at = camera->center;
    camera->center =
        (tbk_point){clamped(at.x, bounds.x, bounds.width, camera->width, camera->zoom),
                    clamped(at.y, bounds.y, bounds.height, camera->height, camera->zoom)};
}
