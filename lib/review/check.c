// Walks a document by the field tables, and checks its ids, references and images.
#include "review/check.h"

#include "map/document.h"
#include "review/identity.h"
#include "review/merge.h"

#include <string.h>

// ---- Problems

static tbk_problem *add(tbki_checker *checker, const tbki_item *item, tbk_problem problem)
{
    problem.file = checker->document->path;
    for (const tbki_item *at = item; at; at = at->parent) {
        const tbk_node *node = at->node;
        if (!problem.line) {
            problem.line = node->line;
            problem.column = node->column;
        }
        if (node->kind == TBK_ELEMENT_OBJECT) {
            problem.object = *tbki_id_of(node);
        } else if (node->kind == TBK_ELEMENT_LAYER && !problem.layer && !tbki_is_collision(at)) {
            problem.layer = tbki_layer_path(checker->arena, at);
        }
    }
    tbk_problem *kept = tbki_buffer_extend(&checker->problems, sizeof problem);
    return kept ? memcpy(kept, &problem, sizeof problem) : NULL;
}

tbk_problem *tbki_add_problem(tbki_checker *checker, const tbki_item *item, bool is_error,
                              const char *code, const char *what)
{
    if (item->parent) {
        what = tbki_words(checker->arena, "%s: %s", tbki_place_words(checker->arena, item), what);
    }
    return add(checker, item, (tbk_problem){is_error, code, .message = what});
}

void tbki_add_cell_problem(tbki_checker *checker, const tbki_item *layer, tbk_cell cell,
                           const char *code, const char *what)
{
    const char *place = tbki_region_words(checker->arena, layer, (tbk_rect){cell.x, cell.y, 1, 1});
    add(checker, layer,
        (tbk_problem){TBKI_ERROR, code, .has_cell = true, .x = cell.x, .y = cell.y,
                      .message = tbki_words(checker->arena, "%s: %s", place, what)});
}

// ---- The walk

typedef struct walk {
    tbki_checker *checker;
    tbki_arena scratch;
    tbki_gid_check gids;
    tbki_table paths;
    tbki_table layer_ids, object_ids; // to the first element that has each
    const tbk_node *tileset;          // that the walk is in, or null
    tbki_table tile_ids;              // the same within that tileset
    tbki_tile_set tiles;
} walk;

// Returns the first element with the id.
static const tbk_node *claim_id(tbki_table *ids, uint32_t id, const tbk_node *node)
{
    tbki_entry *entry = tbki_table_put(ids, &id, sizeof id);
    if (entry && !entry->pointer) {
        entry->pointer = (void *)node;
    }
    return entry ? entry->pointer : node;
}

static void check_unique(walk *state, tbki_table *ids, uint32_t id, const tbki_item *item)
{
    const tbk_node *first = claim_id(ids, id, item->node);
    if (first != item->node) {
        tbki_add_problem(state->checker, item, TBKI_ERROR, "duplicate-id",
                         tbki_words(state->checker->arena, "the %s on line %u has id %u too",
                                    tbki_schema_of(first)->name, first->line, id));
    }
}

// Of a map's layer or object.
static void check_id(walk *state, const tbki_item *item)
{
    const tbk_map *map = state->checker->document->map;
    bool is_layer = item->node->kind == TBK_ELEMENT_LAYER;
    uint32_t id = *tbki_id_of(item->node);
    uint32_t next = is_layer ? map->next_layer_id : map->next_object_id;
    if (id) {
        check_unique(state, is_layer ? &state->layer_ids : &state->object_ids, id, item);
    }
    if (next && id >= next) {
        tbki_add_problem(state->checker, item, TBKI_WARNING, "stale-counter",
                         tbki_words(state->checker->arena,
                                    "Tiled will give out id %u again, since the map's \"%s\" is %u",
                                    id, is_layer ? "nextlayerid" : "nextobjectid", next));
    }
}

static void check_property(walk *state, const tbki_item *item)
{
    const tbk_property *property = (const tbk_property *)item->node;
    tbki_checker *checker = state->checker;
    if (property->type == TBK_PROPERTY_OBJECT && property->integer && checker->document->map &&
        !state->tileset) {
        uint32_t id = (uint32_t)property->integer;
        if (id != property->integer || !tbki_table_find(&state->object_ids, &id, sizeof id)) {
            tbki_add_problem(checker, item, TBKI_ERROR, "dangling-reference",
                             tbki_words(checker->arena, "there is no object %lld",
                                        (long long)property->integer));
        }
    }
    if (tbki_note_number(property) && property->type == TBK_PROPERTY_STRING && item->parent &&
        tbki_properties_of(item->parent->node) == tbki_note_holder(checker->document)) {
        tbki_add_problem(checker, item, TBKI_ERROR, "merge-conflict",
                         tbki_words(checker->arena, "not resolved: %s", property->string));
    }
}

static void check_frame(walk *state, const tbki_item *item)
{
    uint32_t id = ((const tbk_frame *)item->node)->tile_id;
    const tbk_node *tileset = state->tileset;
    // To Phaser a frame is a gid, which may lie in a later tileset.
    bool counts_on = state->checker->for_phaser && tileset &&
                     tileset->kind == TBK_ELEMENT_TILESET_REF &&
                     tbki_use_gid(&state->gids, ((tbk_tileset_ref *)tileset)->first_gid + id);
    if (!tbki_has_tile(&state->tiles, id) && !counts_on) {
        tbki_add_problem(state->checker, item, TBKI_ERROR, "bad-frame",
                         tbki_words(state->checker->arena, "the tileset has no tile %u", id));
    }
}

const tbki_image_size *tbki_real_size(const tbki_checker *checker, const tbk_image_ref *image,
                                      const tbk_document *document, tbk_error *cause)
{
    tbk_error failure;
    const tbki_image_size *size = checker->measure(image, document, checker->options, &failure);
    if (!size) {
        checker->arena->failed |= failure.kind == TBK_ERROR_MEMORY;
        tbki_fail_with(cause, &failure);
    }
    return size;
}

static void check_image(walk *state, const tbki_item *item, const tbk_image_ref *image)
{
    tbki_checker *checker = state->checker;
    tbk_error cause;
    const tbki_image_size *real = tbki_real_size(checker, image, checker->document, &cause);
    const char *name = image->source[0] ? image->source : "the embedded image";
    if (!real && cause.kind != TBK_ERROR_NOT_FOUND) { // the check of its path tells that
        bool is_other = tbki_is_other_format(image, &cause);
        tbki_add_problem(checker, item, !is_other, is_other ? "image-format" : "unreadable-image",
                         tbki_words(checker->arena, "%s: %s", name, cause.message));
    } else if (real && ((image->width && image->width != real->width) ||
                        (image->height && image->height != real->height))) {
        tbki_add_problem(checker, item, TBKI_WARNING, "image-size",
                         tbki_words(checker->arena, "%s is %dx%d, and was recorded as %dx%d%s",
                                    name, real->width, real->height, image->width, image->height,
                                    tbki_is_tileset(item->node) ? "; see `tilebake repair`" : ""));
    }
}

static void check_element(walk *state, const tbki_item *item)
{
    tbki_checker *checker = state->checker;
    switch (item->node->kind) {
    case TBK_ELEMENT_LAYER:
    case TBK_ELEMENT_OBJECT:
        if (!state->tileset && checker->document->map) {
            check_id(state, item);
        }
        if (!state->tileset) {
            tbki_check_gids(&state->gids, item);
        }
        break;
    case TBK_ELEMENT_TILE:
        check_unique(state, &state->tile_ids, ((const tbk_tile *)item->node)->id, item);
        break;
    case TBK_ELEMENT_FRAME:
        check_frame(state, item);
        break;
    case TBK_ELEMENT_PROPERTY:
        check_property(state, item);
        break;
    default:
        break;
    }
    if (checker->for_phaser && checker->document->map) {
        tbki_check_for_phaser(checker, item);
    }
}

static void check_path(walk *state, const tbki_field *field, const tbki_item *item)
{
    const char *const *path = tbki_member(field, item->node);
    tbk_file_kind kind = (tbk_file_kind)field->constant;
    bool is_export_target = field->type == TBKI_PATH && kind == TBK_FILE_OTHER;
    tbki_entry *seen =
        **path && !is_export_target ? tbki_table_put_text(&state->paths, *path) : NULL;
    if (seen && !(seen->number >> kind & 1)) {
        seen->number |= (size_t)1 << kind;
        state->checker->check_path(state->checker, item, *path, kind);
    }
    if (kind == TBK_FILE_IMAGE && tbk_image_ref_is_set((const tbk_image_ref *)path)) {
        check_image(state, item, (const tbk_image_ref *)path);
    }
}

static void visit(walk *state, const tbki_item *item)
{
    tbk_node *node = item->node;
    bool is_tileset = tbki_is_tileset(node);
    if (node->kind == TBK_ELEMENT_TILESET_REF && ((const tbk_tileset_ref *)node)->implied) {
        return;
    }
    if (is_tileset) {
        state->tileset = node;
        state->tile_ids = (tbki_table){.arena = &state->scratch};
        state->tiles = tbki_tiles_of(state->checker, &state->scratch, (const tbk_tileset *)node);
    }
    check_element(state, item);
    const tbki_schema *schema = tbki_schema_of(node);
    unsigned variant = tbki_variant(node);
    for (const tbki_field *field = schema->fields; field < schema->fields + schema->count;
         field++) {
        if (!tbki_field_applies(field, variant) || (field->flags & TBKI_ALIAS)) {
            continue;
        }
        if (tbki_type_of(field, node) == TBKI_PATH) {
            check_path(state, field, item);
        }
        tbki_list children = tbki_children(field, node);
        for (size_t i = 0; i < children.count; i++) {
            visit(state, &(tbki_item){children.items[i], item, i});
        }
    }
    state->tileset = is_tileset ? NULL : state->tileset;
}

static bool note_objects(void *user, tbk_layer *layer)
{
    for (size_t i = 0; i < layer->objects.count; i++) {
        claim_id(user, layer->objects.items[i]->id, &layer->objects.items[i]->node);
    }
    return true;
}

void tbki_check(tbki_checker *checker)
{
    walk state = {checker, tbki_arena_start(checker->options)};
    state.paths = state.layer_ids = state.object_ids = (tbki_table){.arena = &state.scratch};
    tbki_item root = {tbki_document_root(checker->document)};
    const tbk_map *map = checker->document->map;
    if (map) {
        tbk_map_each_layer(map, note_objects, &state.object_ids);
    }
    if (tbki_gid_check_start(&state.gids, checker, &state.scratch)) {
        visit(&state, &root);
        if (map) {
            tbki_check_ranges(&state.gids, &root);
        }
    }
    checker->arena->failed |= state.scratch.failed || checker->problems.failed;
    tbki_arena_free(&state.scratch);
}
