// A maze as a map that Tiled edits, and back.
#include "base/text.h"
#include "map/document.h"
#include "map/gids.h"
#include "map/layer.h"
#include "westwood/level.h"

#include <tilebake/edit.h>

enum { CELLS = TBK_MAZ_SIDE * TBK_MAZ_SIDE };

static const char *const face_names[] = {"north", "east", "south", "west"};

// ---- Reading

typedef struct face_layers {
    const tbk_layer *of_face[4];
    const tbk_layer *repeated, *other;
} face_layers;

static bool note_layer(void *user, tbk_layer *layer)
{
    face_layers *found = user;
    for (size_t face = 0; layer->kind == TBK_LAYER_TILES && face < 4; face++) {
        if (tbki_equal_nocase(layer->name, face_names[face])) {
            found->repeated = found->of_face[face] ? layer : found->repeated;
            found->of_face[face] = layer;
            return true;
        }
    }
    found->other = layer->kind == TBK_LAYER_TILES ? layer : found->other;
    return true;
}

static face_layers find_layers(const tbk_map *map)
{
    face_layers found = {0};
    tbk_map_each_layer(map, note_layer, &found);
    return found;
}

bool tbki_is_floor_plan(const tbk_map *map)
{
    face_layers found = find_layers(map);
    return found.of_face[0] && found.of_face[1] && found.of_face[2] && found.of_face[3];
}

static bool read_face(const tbk_map *map, const tbki_gid_index *gids, const tbk_layer *layer,
                      size_t face, tbk_maze *maze, tbk_error *error)
{
    if (!layer) {
        return tbki_fail(error, TBK_ERROR_INVALID, tbki_place_of(map->document, &map->node),
                         "the floor plan has no tile layer named \"%s\"", face_names[face]);
    }
    uint32_t cells[CELLS] = {0};
    tbki_layer_flatten(layer, (tbk_block){0, 0, TBK_MAZ_SIDE, TBK_MAZ_SIDE, cells});
    for (int32_t at = 0; at < CELLS; at++) {
        uint32_t gid = cells[at] & ~TBK_GID_FLAGS;
        if (!gid) {
            continue;
        }
        const tbki_gid_range *range = tbki_gid_index_find(gids, gid);
        const tbk_tileset_ref *ref = range ? map->tilesets.items[range->index] : NULL;
        if (!ref || gid - ref->first_gid >= TBKI_PLAN_TILES ||
            (map->tilesets.count > 1 &&
             (!ref->tileset || ref->tileset->tile_count != TBKI_PLAN_TILES))) {
            return tbki_fail(
                error, TBK_ERROR_INVALID, tbki_place_of(map->document, &layer->node),
                "cell %d,%d of layer \"%s\" has a tile that is not of the wall tileset",
                at % TBK_MAZ_SIDE, at / TBK_MAZ_SIDE, layer->name);
        }
        maze->cells[at].faces[face] = (uint8_t)(gid - ref->first_gid);
    }
    return true;
}

tbk_maze *tbki_floor_plan_read(const tbk_map *map, const tbk_options *options, tbk_error *error)
{
    face_layers found = find_layers(map);
    tbk_rect bounds = tbk_map_bounds(map);
    if (bounds.x || bounds.y || bounds.width != TBK_MAZ_SIDE || bounds.height != TBK_MAZ_SIDE) {
        tbki_fail(error, TBK_ERROR_INVALID, tbki_place_of(map->document, &map->node),
                  "a floor plan must have 32x32 cells from 0,0, but this one has %dx%d from %d,%d",
                  bounds.width, bounds.height, bounds.x, bounds.y);
        return NULL;
    }
    if (found.repeated) {
        tbki_fail(error, TBK_ERROR_INVALID, tbki_place_of(map->document, &found.repeated->node),
                  "there are two layers named \"%s\"", found.repeated->name);
        return NULL;
    }
    if (found.other) {
        tbki_warn(options, tbki_place_of(map->document, &found.other->node),
                  "the layer \"%s\" is not used: walls lie in north, east, south and west",
                  found.other->name);
    }
    tbk_maze *maze = tbki_result_create(sizeof *maze, options, error);
    if (!maze) {
        return NULL;
    }
    *maze = (tbk_maze){TBK_MAZ_SIDE, TBK_MAZ_SIDE, true,
                       tbki_result_alloc(maze, CELLS, sizeof *maze->cells, error)};
    tbki_gid_index gids;
    bool ok = maze->cells && (tbki_gid_index_build(&gids, tbki_result_arena(maze), map) ||
                              tbki_fail_memory(error));
    for (size_t face = 0; ok && face < 4; face++) {
        ok = read_face(map, &gids, found.of_face[face], face, maze, error);
    }
    return tbki_result_finish(maze, ok);
}

static bool same_objects(const tbk_layer *a, const tbk_layer *b)
{
    bool same = a->objects.count == b->objects.count;
    for (size_t i = 0; same && i < a->objects.count; i++) {
        same = tbk_element_equal(&a->objects.items[i]->node, &b->objects.items[i]->node);
    }
    return same;
}

void tbki_floor_plan_warn_of_markers(const tbk_map *plan, const tbk_map *original,
                                     const tbk_options *options)
{
    for (size_t i = 0; i < original->layers.count; i++) {
        const tbk_layer *before = original->layers.items[i];
        const tbk_layer *after = tbk_map_find_layer(plan, before->name);
        if (after ? !same_objects(before, after) : before->objects.count > 0) {
            tbki_warn(options, tbki_place_of(plan->document, after ? &after->node : &plan->node),
                      "changes to the layer \"%s\" are not built; only walls are", before->name);
        }
    }
}

// ---- Writing. Each step is false if memory ran out.

static bool add_walls(tbk_map *map, const tbk_maze *maze, const char *tiles_name,
                      const tbk_options *options)
{
    tbk_tileset *tileset = tbk_tileset_create(map->document->path, "walls", TBKI_PLAN_TILE,
                                              TBKI_PLAN_TILE, options, NULL);
    bool ok = tileset &&
              tbk_tileset_set_image(tileset, tiles_name, TBKI_PLAN_COLUMNS * TBKI_PLAN_TILE,
                                    TBKI_PLAN_TILES / TBKI_PLAN_COLUMNS * TBKI_PLAN_TILE) &&
              tbk_map_embed_tileset(map, tileset);
    tbk_document_free(tileset ? tileset->document : NULL);
    for (uint32_t face = 0; ok && face < 4; face++) {
        uint32_t gids[CELLS];
        for (size_t at = 0; at < CELLS; at++) {
            uint32_t id = maze->cells[at].faces[face];
            gids[at] = id ? 1 + face * 256 + id : 0;
        }
        ok = tbk_map_add_cells(map, face_names[face], gids);
    }
    return ok;
}

typedef struct named_number {
    const char *name;
    int64_t value;
} named_number;

// A square in a cell, `inset` pixels from its edges. The numbers end with a null name.
static tbk_object *add_marker(tbk_map *map, tbk_layer *layer, const char *class_name, size_t cell,
                              double inset, const named_number *numbers)
{
    size_t row = cell / TBK_MAZ_SIDE % TBK_MAZ_SIDE;
    tbk_object *object =
        tbk_map_add_object(map, layer, "", (double)(cell % TBK_MAZ_SIDE * TBKI_PLAN_TILE) + inset,
                           (double)(row * TBKI_PLAN_TILE) + inset);
    if (!object) {
        return NULL;
    }
    object->class_name = class_name;
    object->width = object->height = TBKI_PLAN_TILE - 2 * inset;
    for (; numbers->name; numbers++) {
        if (!tbk_property_put_int(map->document, &object->properties, numbers->name,
                                  numbers->value)) {
            return NULL;
        }
    }
    return object;
}

static bool add_monster(tbk_map *map, tbk_layer *layer, int32_t level,
                        const tbk_inf_monster *monster)
{
    const named_number numbers[] = {
        {"facing", monster->facing},     {"index", monster->index}, {"item1", monster->items[0]},
        {"item2", monster->items[1]},    {"level", level},          {"mode", monster->mode},
        {"position", monster->position}, {"sheet", monster->sheet}, {"state", monster->state},
        {"timer", monster->timer},       {"type", monster->type},   {NULL}};
    tbk_object *object = add_marker(map, layer, "monster", monster->cell, 9, numbers);
    if (object) {
        object->shape = TBK_SHAPE_ELLIPSE;
    }
    return object;
}

// Locked, since edits to them are not written back.
static tbk_layer *add_marker_layer(tbk_map *map, const char *name, tbk_color color)
{
    tbk_layer *layer = tbk_map_add_layer(map, NULL, TBK_LAYER_OBJECTS, name);
    if (layer) {
        layer->color = color;
        layer->locked = true;
    }
    return layer;
}

static bool add_markers(tbk_map *map, const tbk_eob_game *game, const tbk_eob_member *maze)
{
    tbk_layer *triggers = add_marker_layer(map, "triggers", (tbk_color){0, 168, 200, 255, true});
    tbk_layer *monsters = add_marker_layer(map, "monsters", (tbk_color){224, 32, 32, 255, true});
    bool ok = triggers && monsters;
    for (size_t index = 0; index < game->level_count; index++) {
        const tbk_inf *inf = tbki_eob_level_in(game, index, maze);
        int32_t level = game->levels[index];
        for (size_t i = 0; ok && inf && i < inf->trigger_count; i++) {
            const tbk_inf_trigger *trigger = &inf->triggers[i];
            const named_number numbers[] = {
                {"flags", trigger->flags}, {"level", level}, {"script", trigger->script}, {NULL}};
            ok = add_marker(map, triggers, "trigger", trigger->cell, 12, numbers);
        }
        for (size_t i = 0; ok && inf && i < inf->monster_count; i++) {
            ok = add_monster(map, monsters, level, &inf->monsters[i]);
        }
    }
    return ok;
}

tbk_map *tbki_floor_plan_create(const tbk_eob_game *game, const tbk_eob_member *maze,
                                const char *path, const char *tiles_name,
                                const tbk_options *options, tbk_error *error)
{
    tbk_maze *cells = tbk_maz_read(maze->bytes, maze->path, options, error);
    tbk_map *map = cells ? tbk_map_create(path, TBK_MAZ_SIDE, TBK_MAZ_SIDE, TBKI_PLAN_TILE,
                                          TBKI_PLAN_TILE, options, error)
                         : NULL;
    if (map && add_walls(map, cells, tiles_name, options) && add_markers(map, game, maze)) {
        tbk_rgba floor = tbk_wall_kind_color(TBK_WALL_OPEN);
        map->background = (tbk_color){floor.r, floor.g, floor.b, 255, true};
    } else if (map) {
        tbki_fail_memory(error);
        tbk_map_free(map);
        map = NULL;
    }
    tbk_westwood_free(cells);
    return map;
}
