// Deciding what is solid, and finding its outlines.
#include "scene/solids.h"

#include "base/text.h"

#include <string.h>

// Whether `name` is the one that the rule asks for in `wanted`, which may be null.
static bool is_named(const tbk_solids *solids, const char *name, const char *wanted)
{
    static const char *const customary[] = {"solid", "collides", "collision", "collisions"};
    for (size_t i = 0; solids->by_custom && i < TBKI_COUNT(customary); i++) {
        if (tbki_equal_nocase(name, customary[i])) {
            return true;
        }
    }
    return wanted && strcmp(name, wanted) == 0;
}

static bool is_true(const tbk_property *property)
{
    switch (property->type) {
    case TBK_PROPERTY_BOOL:
        return property->boolean;
    case TBK_PROPERTY_INT:
    case TBK_PROPERTY_OBJECT:
        return property->integer != 0;
    case TBK_PROPERTY_FLOAT:
        return property->number != 0;
    case TBK_PROPERTY_STRING: // old files have no other type, and often leave a flag empty
        return strcmp(property->string, "0") != 0 && !tbki_equal_nocase(property->string, "false");
    default:
        return true;
    }
}

// What the properties say, or `otherwise` if they are silent.
static bool says_solid(const tbk_solids *solids, const tbk_properties *properties, bool otherwise)
{
    for (size_t i = properties->count; i > 0; i--) {
        if (is_named(solids, properties->items[i - 1]->name, solids->rule.property)) {
            return is_true(properties->items[i - 1]);
        }
    }
    return otherwise;
}

static bool object_says_solid(const tbk_solids *solids, const tbk_object *object, bool otherwise)
{
    const tbk_template *base = object->object_template;
    return says_solid(solids, &object->properties,
                      base ? says_solid(solids, &base->object->properties, otherwise) : otherwise);
}

static bool has_shapes(const tbk_solids *solids, const tbk_scene_tile *tile)
{
    return solids->rule.shapes && tbk_quad_shape_count(&(tbk_quad){.tile = *tile}) > 0;
}

static bool is_solid_tile(const tbk_solids *solids, const tbk_scene_tile *tile)
{
    const tbk_solid_rule *rule = &solids->rule;
    bool listed = rule->has_threshold && tile->id >= rule->threshold;
    for (size_t i = 0; !listed && i < rule->id_count; i++) {
        listed = rule->ids[i] == tile->id;
    }
    return listed || (tile->record && says_solid(solids, &tile->record->properties, false));
}

// A gid that belongs to no tileset has the id that it would have in a CSV file.
static tbk_scene_tile tile_of(const tbk_solids *solids, uint32_t gid)
{
    tbk_scene_tile tile = tbk_scene_find_tile(solids->scene, gid);
    tile.id = tile.ref ? tile.id : (gid & ~TBK_GID_FLAGS) - 1;
    return tile;
}

bool tbk_solids_has_tile(const tbk_solids *solids, const tbk_scene_layer *layer, uint32_t gid)
{
    tbk_scene_tile tile = tile_of(solids, gid);
    return (gid & ~TBK_GID_FLAGS) && (solids->whole_layer[layer->index] ||
                                      has_shapes(solids, &tile) || is_solid_tile(solids, &tile));
}

static bool mark_layers(tbk_solids *solids, tbk_error *error)
{
    const tbk_scene *scene = solids->scene;
    bool found = !solids->rule.layer;
    for (size_t i = 0; i < scene->layer_count; i++) {
        const tbk_scene_layer *layer = &scene->layers[i].base;
        bool named = is_named(solids, layer->layer->name, solids->rule.layer);
        found |= named;
        solids->every_layer[i] = true;
        solids->whole_layer[i] = named || says_solid(solids, &layer->layer->properties, false) ||
                                 (layer->parent && solids->whole_layer[layer->parent->index]);
    }
    return found || tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(scene->map->document->path),
                              "there is no layer named \"%s\"", solids->rule.layer);
}

tbk_solids *tbk_solids_create(const tbk_scene *scene, const tbk_solid_rule *rule,
                              const tbk_options *options, tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    tbk_solids *solids = tbki_arena_alloc(&arena, 1, sizeof *solids);
    bool *flags = tbki_arena_alloc(&arena, scene->layer_count, 2 * sizeof *flags);
    if (!solids || !flags) {
        tbki_arena_free(&arena);
        tbki_fail_memory(error);
        return NULL;
    }
    bool stated = rule && (rule->property || rule->layer || rule->shapes || rule->id_count > 0 ||
                           rule->has_threshold);
    tbk_solid_rule customary = {
        .shapes = true, .has_threshold = scene->image_count == 0, .threshold = 1};
    *solids = (tbk_solids){.arena = arena,
                           .scene = scene,
                           .rule = stated ? *rule : customary,
                           .by_custom = !stated,
                           .bounds = tbki_grid_pixels(&scene->grid, scene->cells),
                           .every_layer = flags,
                           .whole_layer = flags + scene->layer_count};
    if (!mark_layers(solids, error)) {
        tbk_solids_free(solids);
        return NULL;
    }
    return solids;
}

void tbk_solids_free(tbk_solids *solids)
{
    if (solids) {
        tbki_arena arena = solids->arena;
        tbki_arena_free(&arena);
    }
}

typedef struct search {
    const tbk_solids *solids;
    tbk_outline_fn *visit;
    void *user;
    const tbk_scene_layer *layer;
} search;

static bool visit_cell(void *user, tbk_cell cell)
{
    const search *self = user;
    uint32_t gid = tbk_scene_cell(self->layer, cell);
    tbk_scene_tile tile = tile_of(self->solids, gid);
    if (has_shapes(self->solids, &tile) || !tbk_solids_has_tile(self->solids, self->layer, gid)) {
        return true;
    }
    tbk_point corners[6];
    size_t count = tbk_cell_corners(self->solids->scene->map, cell, corners);
    tbk_object polygon = {.shape = TBK_SHAPE_POLYGON, .points = {corners, count}};
    tbk_outline outline = {.object = &polygon,
                           .count = count,
                           .closed = true,
                           .transform =
                               tbki_translation(self->layer->offset.x, self->layer->offset.y)};
    return self->visit(self->user, self->layer, &outline);
}

static bool visit_shapes(void *user, const tbk_quad *quad)
{
    const search *self = user;
    if (quad->object && !object_says_solid(self->solids, quad->object, true)) {
        return true;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < tbk_quad_shape_count(quad); i++) {
        tbk_outline outline = tbk_quad_shape(quad, i);
        ok = self->visit(self->user, quad->layer, &outline);
    }
    return ok;
}

static bool visit_object(void *user, const tbk_scene_layer *layer, const tbk_outline *outline)
{
    const search *self = user;
    const tbk_solids *solids = self->solids;
    const tbk_object *object = outline->object;
    tbk_scene_tile tile = tile_of(solids, object->gid);
    bool solid = solids->whole_layer[layer->index] ||
                 (tbki_object_has_tile(object) && is_solid_tile(solids, &tile));
    return has_shapes(solids, &tile) || !object_says_solid(solids, object, solid) ||
           self->visit(self->user, layer, outline);
}

bool tbk_solids_walk(const tbk_solids *solids, tbk_box area, tbk_outline_fn *visit, void *user,
                     tbk_error *error)
{
    const tbk_scene *scene = solids->scene;
    search self = {solids, visit, user};
    // Shapes often stick out of their tiles a little.
    tbk_view view = {.area = tbki_box_grow(area, scene->grid.width, scene->grid.height),
                     .shown = solids->every_layer};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->layer_count; i++) {
        self.layer = &scene->layers[i].base;
        if (self.layer->layer->kind == TBK_LAYER_TILES) {
            tbk_box unshifted = tbki_box_moved(area, -self.layer->offset.x, -self.layer->offset.y);
            ok = tbk_scene_walk_grid(scene, unshifted, visit_cell, &self);
        }
        if (ok && solids->rule.shapes && self.layer->layer->kind != TBK_LAYER_IMAGE) {
            ok = tbk_scene_walk_layer(scene, self.layer, &view, visit_shapes, &self, error);
        }
    }
    return ok && tbk_scene_walk_outlines(scene, &view, visit_object, &self, error);
}
