// Walks over everything below an element.
#include "map/schema.h"

typedef struct visitor {
    tbk_path_fn *path;
    tbk_gids_fn *gids;
    tbk_element_fn *element;
    tbk_element_kind kind;
    unsigned entered; // a bit for each kind of element that can hold what is looked for
    void *user;
} visitor;

#define KIND(name) (1U << TBK_ELEMENT_##name)

static bool visit_field(const visitor *walk, const tbki_field *field, tbk_node *node)
{
    void *member = tbki_member(field, node);
    switch (tbki_type_of(field, node)) {
    case TBKI_PATH:
        return !walk->path || !**(const char **)member ||
               walk->path(walk->user, member, (tbk_file_kind)field->constant, node);
    case TBKI_GID:
        return !walk->gids || !*(uint32_t *)member || walk->gids(walk->user, member, 1, node);
    case TBKI_CELLS: {
        tbki_cells cells = tbki_cells_of(node);
        return !walk->gids || !*cells.gids ||
               walk->gids(walk->user, *cells.gids, tbki_cell_count(cells.width, cells.height),
                          node);
    }
    default:
        return true;
    }
}

static bool visit(const visitor *walk, tbk_node *node)
{
    if (walk->element && node->kind == walk->kind && !walk->element(walk->user, node)) {
        return false;
    }
    if (walk->element && node->kind == TBK_ELEMENT_OBJECT && !(walk->entered & KIND(PROPERTY))) {
        return true;
    }
    const tbki_schema *schema = tbki_schema_of(node);
    unsigned variant = tbki_variant(node);
    for (const tbki_field *field = schema->fields; field < schema->fields + schema->count;
         field++) {
        bool has_children = field->type == TBKI_CHILD || field->type == TBKI_LIST;
        bool wanted = has_children ? walk->entered >> field->constant & 1 : !walk->element;
        if (!wanted || !tbki_field_applies(field, variant) || (field->flags & TBKI_ALIAS)) {
            continue;
        }
        if (!has_children && !visit_field(walk, field, node)) {
            return false;
        }
        // The list is looked up each time, since a visit may add to it.
        for (size_t i = 0; has_children && i < tbki_children(field, node).count; i++) {
            if (!visit(walk, tbki_children(field, node).items[i])) {
                return false;
            }
        }
    }
    return true;
}

bool tbk_each_path(tbk_node *element, tbk_path_fn *visit_path, void *user)
{
    return visit(&(visitor){.path = visit_path, .entered = ~KIND(CHUNK), .user = user}, element);
}

bool tbk_each_gids(tbk_node *element, tbk_gids_fn *visit_gids, void *user)
{
    return visit(&(visitor){.gids = visit_gids, .entered = ~KIND(PROPERTY), .user = user}, element);
}

bool tbk_each_element(tbk_node *element, tbk_element_kind kind, tbk_element_fn *visit_element,
                      void *user)
{
    // Objects hold only properties, and these hold nothing else.
    unsigned entered = ~(KIND(OBJECT) | KIND(PROPERTY) | KIND(CHUNK)) | 1U << kind;
    if (kind == TBK_ELEMENT_PROPERTY) {
        entered |= KIND(OBJECT);
    }
    return visit(
        &(visitor){.element = visit_element, .kind = kind, .entered = entered, .user = user},
        element);
}
