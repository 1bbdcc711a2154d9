// Deep copies, within a document or into another.
#include "map/document.h"

#include "base/path.h"

#include <string.h>

static bool assign(tbk_document *document, tbk_node *to, const tbk_node *from);

static tbk_node *copy_element(tbk_document *document, const tbk_node *from)
{
    tbk_node *copy = tbk_element_create(document, from->kind);
    return copy && assign(document, copy, from) ? copy : NULL;
}

static bool copy_children(tbk_document *document, const tbki_field *field, tbk_node *to,
                          const tbk_node *from)
{
    tbki_list children = tbki_children(field, from);
    if (field->type == TBKI_CHILD) {
        tbk_node *copy = children.count ? copy_element(document, children.items[0]) : NULL;
        *(tbk_node **)tbki_member(field, to) = copy;
        return copy || children.count == 0;
    }
    tbki_list *list = tbki_member(field, to);
    *list = (tbki_list){0};
    for (size_t i = 0; i < children.count; i++) {
        if (!tbk_list_append(document, list, copy_element(document, children.items[i]))) {
            return false;
        }
    }
    return true;
}

// Leaves `*items` pointing at a copy of what it pointed at.
static bool own(tbki_arena *arena, void *items, size_t count, size_t size)
{
    void **pointer = items;
    if (!*pointer) {
        return true;
    }
    *pointer = tbki_arena_copy(arena, *pointer, count, size);
    return *pointer != NULL;
}

static bool copy_cells(tbki_arena *arena, tbki_cells to, tbki_cells from)
{
    *to.gids = *from.gids;
    tbk_payload *payload = (tbk_payload *)*from.payload;
    bool ok = own(arena, to.gids, tbki_cell_count(from.width, from.height), sizeof(uint32_t)) &&
              own(arena, &payload, 1, sizeof *payload) &&
              (!payload || own(arena, &payload->bytes.data, payload->bytes.size, 1));
    *to.payload = ok ? payload : NULL;
    return ok;
}

bool tbki_field_copy(tbk_document *document, const tbki_field *field, tbk_node *to,
                     const tbk_node *from)
{
    tbki_arena *arena = tbki_arena_of(document);
    void *member = tbki_member(field, to);
    const void *original = tbki_member(field, from);
    tbki_type type = tbki_type_of(field, from);
    switch (type) {
    case TBKI_TEXT:
    case TBKI_VERSION:
    case TBKI_PATH: {
        const char *text = tbk_document_text(document, *(const char *const *)original);
        *(const char **)member = text ? text : "";
        return text != NULL;
    }
    case TBKI_POINTS: {
        tbk_points *points = memmove(member, original, sizeof *points);
        return own(arena, &points->items, points->count, sizeof *points->items);
    }
    case TBKI_BYTES: {
        tbk_bytes *bytes = memmove(member, original, sizeof *bytes);
        return own(arena, &bytes->data, bytes->size, 1);
    }
    case TBKI_CELLS:
        return copy_cells(arena, tbki_cells_of(to), tbki_cells_of(from));
    case TBKI_CHILD:
    case TBKI_LIST:
        return copy_children(document, field, to, from);
    default:
        memmove(member, original, tbki_plain_size(type));
        return true;
    }
}

static bool copy_spelling(tbki_arena *arena, tbk_node *to, const tbk_node *from)
{
    tbk_spelling *spelling = (tbk_spelling *)from->spelling;
    to->spelling = NULL;
    if (!spelling) {
        return true;
    }
    if (!own(arena, &spelling, 1, sizeof *spelling + spelling->count)) {
        return false;
    }
    for (tbki_extra **link = (tbki_extra **)&spelling->extras; *link; link = &(*link)->next) {
        if (!own(arena, link, 1, sizeof **link) ||
            !own(arena, &(*link)->name, strlen((*link)->name) + 1, 1) ||
            !own(arena, &(*link)->text, strlen((*link)->text) + 1, 1)) {
            return false;
        }
    }
    to->spelling = spelling;
    return true;
}

bool tbki_forget_syntax(tbk_document *document, tbk_node *node)
{
    tbk_spelling plain = {.extras = tbki_extras(node)};
    node->spelling = plain.extras ? &plain : NULL;
    return own(tbki_arena_of(document), &node->spelling, 1, sizeof plain);
}

// The members that no file states, and so no table lists.
static bool copy_links(tbki_arena *arena, tbk_node *to, const tbk_node *from)
{
    if (from->kind == TBK_ELEMENT_PROPERTY) {
        ((tbk_property *)to)->type_guessed = ((const tbk_property *)from)->type_guessed;
    } else if (from->kind == TBK_ELEMENT_OBJECT) {
        tbk_object *object = (tbk_object *)to;
        object->object_template = ((const tbk_object *)from)->object_template;
        object->template_error = ((const tbk_object *)from)->template_error;
        return own(arena, &object->template_error, 1, sizeof(tbk_error));
    } else if (from->kind == TBK_ELEMENT_TILESET_REF && to->kind == from->kind) {
        tbk_tileset_ref *ref = (tbk_tileset_ref *)to;
        const tbk_tileset_ref *original = (const tbk_tileset_ref *)from;
        ref->tileset = original->source[0] ? original->tileset : &ref->embedded;
        ref->implied = original->implied;
        ref->error = original->error;
        return own(arena, &ref->error, 1, sizeof(tbk_error));
    }
    return true;
}

static bool assign(tbk_document *document, tbk_node *to, const tbk_node *from)
{
    const tbki_schema *schema = tbki_schema_of(from);
    unsigned variant = to->kind == from->kind ? tbki_variant(from) : TBKI_TILESET_FILE;
    to->line = from->line;
    to->column = from->column;
    to->present = from->present;
    for (size_t i = 0; i < schema->count; i++) {
        const tbki_field *field = &schema->fields[i];
        if (tbki_field_applies(field, variant) && !(field->flags & TBKI_ALIAS) &&
            !tbki_field_copy(document, field, to, from)) {
            return false;
        }
    }
    tbki_arena *arena = tbki_arena_of(document);
    return copy_spelling(arena, to, from) && copy_links(arena, to, from);
}

typedef struct relocation {
    tbk_document *document;
    const char *from, *to;
    bool started; // starting asks the disk, and most elements have no path
    tbki_rebase rebase;
    tbki_arena scratch;
} relocation;

static bool relocate_path(void *user, const char **path, tbk_file_kind kind, tbk_node *owner)
{
    (void)kind;
    (void)owner;
    relocation *move = user;
    move->started =
        move->started || tbki_rebase_start(&move->rebase, &move->scratch, move->from, move->to);
    const char *moved =
        move->started ? tbki_rebase_path(&move->rebase, &move->scratch, *path) : NULL;
    if (moved && moved != *path) {
        moved = tbk_document_text(move->document, moved);
    }
    *path = moved ? moved : *path;
    return moved != NULL;
}

static bool relocate(tbk_document *document, tbk_node *element, const char *from, const char *to)
{
    tbki_arena *arena = tbki_arena_of(document);
    relocation move = {document, from, to, .scratch = tbki_scratch_for(document)};
    bool ok = strcmp(from, to) == 0 || tbk_each_path(element, relocate_path, &move);
    tbki_arena_free(&move.scratch);
    arena->failed |= !ok;
    return ok;
}

bool tbki_element_assign(tbk_document *document, tbk_node *to, const tbk_node *from,
                         const tbk_document *from_document)
{
    return assign(document, to, from) &&
           relocate(document, to, from_document->path, document->path);
}

void *tbk_element_copy(tbk_document *document, const tbk_node *element, const tbk_document *from)
{
    tbk_node *copy = tbk_element_create(document, element->kind);
    return copy && tbki_element_assign(document, copy, element, from) ? copy : NULL;
}

bool tbk_document_move(tbk_document *document, const char *path)
{
    const char *kept = tbk_document_text(document, path);
    if (!kept || !relocate(document, tbki_document_root(document), document->path, kept)) {
        return false;
    }
    document->path = kept;
    return true;
}

// `root` lies in `original`, and becomes an element of `kind` at the root of a new document.
static tbk_document *copy_out(const tbk_document *original, const tbk_node *root,
                              tbk_element_kind kind, const tbk_options *options, tbk_error *error)
{
    tbk_document *document = tbki_document_create(original->path, options, error);
    if (!document) {
        return NULL;
    }
    document->syntax = original->syntax;
    tbki_inside(document)->style = tbki_inside(original)->style;
    tbk_node *copy = tbk_element_create(document, kind);
    if (copy && assign(document, copy, root)) {
        tbki_document_set_root(document, copy);
    }
    return tbki_document_checked(document, error);
}

tbk_document *tbk_document_copy(const tbk_document *document, const tbk_options *options,
                                tbk_error *error)
{
    const tbk_node *root = tbki_document_root(document);
    return copy_out(document, root, root->kind, options, error);
}

tbk_tileset *tbk_tileset_copy(const tbk_tileset *tileset, const tbk_options *options,
                              tbk_error *error)
{
    tbk_document *document =
        copy_out(tileset->document, &tileset->node, TBK_ELEMENT_TILESET, options, error);
    return document ? document->tileset : NULL;
}
