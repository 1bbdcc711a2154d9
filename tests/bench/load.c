// Loads a map with default options, and prints the sum of its gids and its number of objects, as
// the benchmark asks of each loader.
#include <tilebake/tilebake.h>

#include <inttypes.h>
#include <stdio.h>

int main(int count, char **arguments)
{
    tbk_error error = {.message = "usage: bench-load MAP"};
    tbk_map *map = count == 2 ? tbk_map_load(arguments[1], NULL, &error) : NULL;
    if (!map) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    uint64_t sum = 0;
    size_t objects = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const tbk_layer *layer = map->layers.items[i];
        size_t cells = layer->cells ? (size_t)layer->width * (size_t)layer->height : 0;
        for (size_t at = 0; at < cells; at++) {
            sum += layer->cells[at] & ~TBK_GID_FLAGS;
        }
        objects += layer->objects.count;
    }
    printf("%" PRIu64 " %zu\n", sum, objects);
    tbk_map_free(map);
    return 0;
}
