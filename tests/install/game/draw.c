// Draws a map into a PNG. It needs the tilebake-image library.
#include <tilebake/tilebake.h>

int main(int count, char **arguments)
{
    tbk_map *map = count == 3 ? tbk_map_load(arguments[1], NULL, NULL) : NULL;
    tbk_renderer *renderer = map ? tbk_renderer_create(map, NULL, NULL) : NULL;
    bool drawn = renderer && tbk_render_file(renderer, arguments[2], NULL, NULL);
    tbk_renderer_free(renderer);
    tbk_map_free(map);
    return drawn ? 0 : 1;
}
