// Compares what a frame of tilebake-view costs on a small map and on a huge one with the same view.
// Run it on a display, or as: xvfb-run build/tests/frame-cost samples/maze/maze.tsx
#include "tilebake-view/viewer.h"

#include <stdlib.h>

enum { SMALL = 128, LARGE = 4096, LAYERS = 2, ROUNDS = 7, FRAMES = 30 };

// Both maps repeat one pattern, so that their frames show the same tiles.
static bool save_map(const char *path, int32_t side, const tbk_tileset *tileset, tbk_error *error)
{
    tbk_map *map =
        tbk_map_create(path, side, side, tileset->tile_width, tileset->tile_height, NULL, error);
    bool ok = map && tbk_map_add_tileset(map, tileset);
    for (uint32_t k = 0; ok && k < LAYERS; k++) {
        tbk_layer *layer = tbk_map_add_layer(map, NULL, TBK_LAYER_TILES, "tiles");
        ok = layer != NULL;
        for (int32_t i = 0; ok && i < side * side; i++) {
            uint32_t x = (uint32_t)(i % side % 64), y = (uint32_t)(i / side % 64);
            layer->cells[i] = 1 + (x * 7 + y * 13 + x * y + k) % tbk_tileset_id_limit(tileset);
        }
    }
    if (ok) {
        tbk_map_set_encoding(map, TBK_ENCODING_ZSTD);
    }
    ok = ok && tbk_map_save(map, path, NULL, NULL, error);
    tbk_map_free(map);
    return ok;
}

// Milliseconds for a frame while scrolling, until the GPU has finished it.
static double time_frames(viewer *window)
{
    SDL_Renderer *renderer = window->painter->renderer;
    viewer_draw(window); // uploads the art
    Uint64 start = SDL_GetPerformanceCounter();
    for (int i = 0; i < FRAMES; i++) {
        uint32_t pixel;
        tbk_camera_scroll(&window->camera, (tbk_point){3.7, 1.3});
        viewer_draw(window);
        SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_RGBA32, &pixel, 4);
    }
    return (double)(SDL_GetPerformanceCounter() - start) * 1000 /
           (double)SDL_GetPerformanceFrequency() / FRAMES;
}

static bool compare(const char *const paths[2], tbk_error *error)
{
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "0");
    view_settings settings = settings_default();
    viewer window;
    bool ok = viewer_start(&window, &settings, &(tbk_options){0}, error);
    double best[2] = {1e9, 1e9};
    for (int i = 0; ok && i < 2 * ROUNDS; i++) {
        SDL_ShowWindow(window.window);
        ok = viewer_open(&window, paths[i % 2]) || tbki_fail_with(error, &window.problem);
        best[i % 2] = ok ? tbki_min(best[i % 2], time_frames(&window)) : 0;
    }
    viewer_stop(&window);
    if (ok) {
        printf("%dx%d: %.2f ms a frame\n%dx%d: %.2f ms a frame\nratio: %.2f\n", SMALL, SMALL,
               best[0], LARGE, LARGE, best[1], best[1] / best[0]);
    }
    return ok;
}

int main(int count, char **arguments)
{
    char folder[] = "/tmp/tilebake-frames-XXXXXX";
    if (count != 2 || !mkdtemp(folder)) {
        fputs("usage: frame-cost TILESET, with room in /tmp\n", stderr);
        return CLI_FAILED;
    }
    char small[64], large[64];
    snprintf(small, sizeof small, "%s/small.tmx", folder);
    snprintf(large, sizeof large, "%s/large.tmx", folder);
    tbk_error error = {.message = "out of memory"};
    tbk_tileset *tileset = tbk_tileset_load(arguments[1], NULL, &error);
    bool ok = tileset && save_map(small, SMALL, tileset, &error) &&
              save_map(large, LARGE, tileset, &error) &&
              compare((const char *[]){small, large}, &error);
    if (!ok) {
        cli_report("error", &error);
    }
    tbk_document_free(tileset ? tileset->document : NULL);
    remove(small);
    remove(large);
    remove(folder);
    return cli_status(ok);
}
