// Refusing a job when a file that it needs was not loaded.
#include "map/document.h"

typedef struct demand {
    const tbk_document *document;
    tbk_error *error;
} demand;

static bool refuse(const demand *need, const tbk_node *node, const char *source,
                   const tbk_error *reason)
{
    if (reason) {
        return tbki_fail_with(need->error, reason);
    }
    return tbki_fail(need->error, TBK_ERROR_ARGUMENT, tbki_place_of(need->document, node),
                     "\"%s\" is needed, and was not loaded", source);
}

static bool has_tileset(void *user, tbk_node *element)
{
    const tbk_tileset_ref *ref = (tbk_tileset_ref *)element;
    return ref->tileset || refuse(user, element, ref->source, ref->error);
}

static bool has_template(void *user, tbk_node *element)
{
    const demand *need = user;
    const tbk_object *object = (tbk_object *)element;
    const tbk_template *from = object->object_template;
    if (from) {
        // Only a map has gids that the template's tile could be given.
        return !need->document->map || tbki_require_tilesets(from->document, need->error);
    }
    return !object->template_source[0] ||
           refuse(need, element, object->template_source, object->template_error);
}

bool tbki_require_tilesets(const tbk_document *document, tbk_error *error)
{
    return tbk_each_element(tbki_document_root(document), TBK_ELEMENT_TILESET_REF, has_tileset,
                            &(demand){document, error});
}

bool tbki_require_templates(const tbk_document *document, tbk_error *error)
{
    return document->object_template ||
           tbk_each_element(tbki_document_root(document), TBK_ELEMENT_OBJECT, has_template,
                            &(demand){document, error});
}

bool tbk_document_require_references(const tbk_document *document, tbk_error *error)
{
    return tbki_require_tilesets(document, error) && tbki_require_templates(document, error);
}
