// Loads a map, walks a box through it, and draws what a camera on that box sees.
//
//   cc walk.c $(pkg-config --cflags --libs tilebake-image) -o walk
//   ./walk grid.csv ssseeen frame.png
//
// Each letter is a step of one cell to the north, east, south or west. A fourth argument names the
// tileset of a CSV.
#include <stdio.h>
#include <tilebake/tilebake.h>

static bool walk(tbk_walker *walker, const tbk_scene *scene, const char *steps, tbk_error *error)
{
    const tbk_map *map = tbk_scene_map(scene);
    tbk_solids *solids = tbk_solids_create(scene, NULL, NULL, error);
    if (!solids) {
        return false;
    }
    tbk_box bounds = tbk_scene_bounds(scene);
    tbk_point middle = {bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
    *walker = tbk_walker_start(solids, middle);
    walker->wraps = true;
    bool ok = tbk_walker_place(walker, solids, error);
    for (; ok && *steps; steps++) {
        tbk_point motion = {((*steps == 'e') - (*steps == 'w')) * map->tile_width,
                            ((*steps == 's') - (*steps == 'n')) * map->tile_height};
        ok = tbk_walker_move(walker, solids, motion, error);
    }
    tbk_solids_free(solids);
    return ok;
}

static void mark(tbk_image *frame, const tbk_camera *camera, tbk_box box)
{
    for (int32_t y = 0; y < frame->height; y++) {
        for (int32_t x = 0; x < frame->width; x++) {
            tbk_point at = tbk_camera_to_map(camera, (tbk_point){x + 0.5, y + 0.5});
            if (at.x > box.x && at.x < box.x + box.width && at.y > box.y &&
                at.y < box.y + box.height) {
                frame->pixels[y * frame->width + x] = (tbk_rgba){255, 214, 64, 255};
            }
        }
    }
}

// A game with textures of its own would hand the camera's view to tbk_scene_walk instead.
static bool draw(const tbk_renderer *renderer, const tbk_walker *walker, const char *path,
                 tbk_error *error)
{
    tbk_camera camera = tbk_camera_start(320, 240);
    camera.zoom = 2;
    camera.center = tbk_walker_center(walker);
    tbk_camera_clamp(&camera, tbk_renderer_bounds(renderer));

    tbk_render_options render = {.region = tbk_camera_view(&camera, 0).area, .scale = camera.zoom};
    tbk_image *frame = tbk_render_image(renderer, &render, error);
    if (frame) {
        mark(frame, &camera, walker->box);
    }
    bool ok = frame && tbk_image_save(frame, path, NULL, error);
    tbk_image_free(frame);
    return ok;
}

int main(int count, char **arguments)
{
    if (count != 4 && count != 5) {
        fputs("usage: walk MAP STEPS OUT.png [TILESET]\n", stderr);
        return 2;
    }
    tbk_error error = {.message = "this is no map"};
    tbk_csv_context csv = {.tileset = arguments[4]};
    tbk_document *document = tbk_open(arguments[1], &csv, NULL, &error);
    tbk_map *map = document ? document->map : NULL;
    tbk_renderer *renderer = map ? tbk_renderer_create(map, NULL, &error) : NULL;

    tbk_walker walker;
    bool ok = renderer && walk(&walker, tbk_renderer_scene(renderer), arguments[2], &error) &&
              draw(renderer, &walker, arguments[3], &error);
    if (ok) {
        tbk_cell cell = tbk_pixel_to_cell(map, tbk_walker_center(&walker));
        printf("stopped in cell %d,%d\n", cell.x, cell.y);
    } else {
        char text[sizeof error];
        fprintf(stderr, "%s\n", tbk_error_format(&error, "error", text, sizeof text));
    }
    tbk_renderer_free(renderer);
    tbk_document_free(document);
    return ok ? 0 : 2;
}
