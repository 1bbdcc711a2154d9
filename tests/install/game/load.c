// Prints a map's size in cells. It needs only the tilebake library.
#include <stdio.h>
#include <tilebake/tilebake.h>

int main(int count, char **arguments)
{
    tbk_map *map = count == 2 ? tbk_map_load(arguments[1], NULL, NULL) : NULL;
    if (!map) {
        return 1;
    }
    printf("%dx%d\n", map->width, map->height);
    tbk_map_free(map);
    return 0;
}
