// Properties that come from a class, a tile or a template: looking them up, and writing them in.
#include "map/growth.h"
#include "map/lookup.h"
#include "map/project.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *tbk_object_class(const tbk_map *map, const tbk_object *object)
{
    const tbk_tile *tile = object->class_name[0] ? NULL : tbk_map_find_tile(map, object->gid);
    return tile ? tile->class_name : object->class_name;
}

static const tbk_properties *template_properties(const tbk_object *object)
{
    return object->object_template ? &object->object_template->object->properties : NULL;
}

const tbk_property *tbk_object_property(const tbk_map *map, const tbk_object *object,
                                        const tbk_project *project, const char *name)
{
    const tbk_tile *tile = tbk_map_find_tile(map, object->gid);
    const tbk_properties *strongest_first[] = {
        &object->properties, template_properties(object), tile ? &tile->properties : NULL,
        tbk_project_class(project, tbk_object_class(map, object))};
    const tbk_property *found = NULL;
    for (size_t i = 0; !found && i < TBKI_COUNT(strongest_first); i++) {
        found = tbk_property_find(strongest_first[i], name);
    }
    return found;
}

static int compare_properties(const void *left, const void *right)
{
    const tbk_property *a = *(tbk_property *const *)left;
    const tbk_property *b = *(tbk_property *const *)right;
    int order = strcmp(a->name, b->name);
    order = order ? order : TBKI_COMPARE(a->node.line, b->node.line);
    return order ? order : TBKI_COMPARE(a->node.column, b->node.column);
}

static bool note_names(tbki_table *names, const tbk_properties *properties)
{
    for (size_t i = 0; properties && i < properties->count; i++) {
        tbki_entry *entry = tbki_table_put_text(names, properties->items[i]->name);
        if (!entry) {
            return false;
        }
        entry->number = true;
    }
    return true;
}

// Copies those of `weaker`, which lie in `from`, that neither `own` nor `stronger` has.
static bool add_missing(tbk_document *document, tbk_properties *own, const tbk_properties *stronger,
                        const tbk_properties *weaker, const tbk_document *from)
{
    if (!weaker || weaker->count == 0) {
        return true;
    }
    tbki_arena scratch = tbki_scratch_for(document);
    tbki_table names = {.arena = &scratch};
    size_t before = own->count;
    bool ok = note_names(&names, own) && note_names(&names, stronger);
    for (size_t i = weaker->count; ok && i > 0; i--) {
        const tbk_property *property = weaker->items[i - 1];
        tbki_entry *entry = tbki_table_put_text(&names, property->name);
        ok = entry &&
             (entry->number++ ||
              tbk_list_append(document, own, tbk_element_copy(document, &property->node, from)));
    }
    tbki_arena_free(&scratch);
    if (own->count > before) {
        qsort(own->items, own->count, sizeof *own->items, compare_properties);
    }
    return ok;
}

typedef struct edit {
    tbk_map *map;
    const tbk_project *project;
    tbki_lookup lookup;
    tbki_growth growth;
    tbk_error *error;
} edit;

static edit start_edit(tbk_map *map, const tbk_project *project, tbki_arena *scratch,
                       tbk_error *error)
{
    return (edit){map, project, tbki_lookup_start(map, scratch),
                  tbki_growth_start(map, project, scratch), error};
}

// A lookup that ran out of memory has left the edit incomplete.
static bool finish_edit(edit *job, tbki_arena *scratch, bool ok)
{
    bool failed = scratch->failed;
    tbki_arena_of(job->map->document)->failed |= failed;
    tbki_arena_free(scratch);
    return failed ? tbki_fail_memory(job->error) : ok;
}

// ---- Detaching templates

static bool measure_instance(void *growth, tbk_node *element)
{
    tbki_growth_add_properties(growth, template_properties((tbk_object *)element));
    return true;
}

static bool detach(void *user, tbk_node *element)
{
    edit *job = user;
    tbk_document *document = job->map->document;
    tbk_object *object = (tbk_object *)element;
    const tbk_template *from = object->object_template;
    if (!from) {
        return true;
    }
    tbk_tileset_ref *ref = tbki_lookup_tileset(&job->lookup, object->gid);
    if (ref) {
        ref->implied = false;
    }
    object->template_source = "";
    object->object_template = NULL;
    // It now needs the fields that any other object is written with.
    object->node.present = 0;
    return (add_missing(document, &object->properties, NULL, &from->object->properties,
                        from->document) &&
            tbki_forget_syntax(document, element)) ||
           tbki_fail_memory(job->error);
}

bool tbk_map_detach_templates(tbk_map *map, tbk_error *error)
{
    tbki_arena scratch = tbki_scratch_for(map->document);
    edit job = start_edit(map, NULL, &scratch, error);
    bool ok = tbki_require_templates(map->document, error) &&
              tbk_each_element(&map->node, TBK_ELEMENT_OBJECT, measure_instance, &job.growth) &&
              tbki_growth_check(&job.growth, "the properties from templates", error) &&
              tbk_each_element(&map->node, TBK_ELEMENT_OBJECT, detach, &job);
    return finish_edit(&job, &scratch, ok);
}

// ---- Resolving types

static bool refuse_nesting(const edit *job)
{
    return tbki_fail(job->error, TBK_ERROR_LIMIT, tbki_in_file(job->project->document->path),
                     "a class contains itself, or classes are nested deeper than the limit of %zu",
                     tbki_inside(job->map->document)->limits.depth);
}

static const tbk_tile *tile_shown_by(edit *job, const tbk_node *element)
{
    uint32_t gid = element->kind == TBK_ELEMENT_OBJECT ? ((const tbk_object *)element)->gid : 0;
    return gid ? tbki_lookup_tile(&job->lookup, gid) : NULL;
}

static bool measure_classed(void *user, tbk_node *element)
{
    edit *job = user;
    const tbk_tile *tile = tile_shown_by(job, element);
    const char *class_name = tbki_class_of(element);
    if (tile) {
        tbki_growth_add_properties(&job->growth, &tile->properties);
    }
    if (tile && !class_name[0]) {
        class_name = tile->class_name;
        job->growth.bytes += (double)strlen(class_name);
    }
    tbki_growth_add_properties(&job->growth, tbk_project_class(job->project, class_name));
    tbki_growth_add_members(&job->growth, tbki_properties_of(element));
    return isfinite(job->growth.bytes)
               ? tbki_growth_check(&job->growth, "the properties from tiles and classes",
                                   job->error)
               : refuse_nesting(job);
}

static bool add_class_defaults(edit *job, tbk_properties *own, const tbk_properties *stronger,
                               const char *class_name)
{
    return !job->project ||
           add_missing(job->map->document, own, stronger,
                       tbk_project_class(job->project, class_name), job->project->document) ||
           tbki_fail_memory(job->error);
}

// Gives each class value all of its members.
static bool complete_values(edit *job, const tbk_properties *properties, size_t depth)
{
    if (depth > tbki_inside(job->map->document)->limits.depth) {
        return refuse_nesting(job);
    }
    for (size_t i = 0; i < properties->count; i++) {
        tbk_property *value = properties->items[i];
        if ((value->type == TBK_PROPERTY_CLASS &&
             !add_class_defaults(job, &value->members, NULL, value->custom_type)) ||
            (tbki_property_variant(value->type) != TBKI_SINGLE_VALUE &&
             !complete_values(job, &value->members, depth + 1))) {
            return false;
        }
    }
    return true;
}

static bool inherit_from_tile(edit *job, tbk_object *object, const tbk_tile *tile)
{
    tbk_document *document = job->map->document;
    const char *class_name =
        object->class_name[0] ? object->class_name : tbk_document_text(document, tile->class_name);
    object->class_name = class_name ? class_name : "";
    const tbk_document *from = tbki_lookup_tileset(&job->lookup, object->gid)->tileset->document;
    return (class_name && add_missing(document, &object->properties, template_properties(object),
                                      &tile->properties, from)) ||
           tbki_fail_memory(job->error);
}

static bool resolve(void *user, tbk_node *element)
{
    edit *job = user;
    tbk_object *object = element->kind == TBK_ELEMENT_OBJECT ? (tbk_object *)element : NULL;
    const tbk_tile *tile = object ? tile_shown_by(job, element) : NULL;
    tbk_properties *own = tbki_properties_of(element);
    return (!tile || inherit_from_tile(job, object, tile)) &&
           add_class_defaults(job, own, object ? template_properties(object) : NULL,
                              tbki_class_of(element)) &&
           (!job->project || complete_values(job, own, 0));
}

static bool each_classed(edit *job, tbk_element_fn *visit)
{
    // Objects come before tiles, so that a tile hands down only what it states.
    static const tbk_element_kind classed[] = {
        TBK_ELEMENT_OBJECT, TBK_ELEMENT_MAP,      TBK_ELEMENT_LAYER,     TBK_ELEMENT_TILESET_REF,
        TBK_ELEMENT_TILE,   TBK_ELEMENT_WANG_SET, TBK_ELEMENT_WANG_COLOR};
    bool ok = true;
    for (size_t i = 0; ok && i < TBKI_COUNT(classed); i++) {
        ok = tbk_each_element(&job->map->node, classed[i], visit, job);
    }
    return ok;
}

bool tbk_map_resolve_types(tbk_map *map, const tbk_project *project, tbk_error *error)
{
    tbki_arena scratch = tbki_scratch_for(map->document);
    edit job = start_edit(map, project, &scratch, error);
    bool ok = tbk_document_require_references(map->document, error) &&
              each_classed(&job, measure_classed) && each_classed(&job, resolve);
    return finish_edit(&job, &scratch, ok);
}
