// Loads the tilesets and templates that a document refers to, through the assets cache.
#include "base/assets.h"
#include "base/options.h"
#include "base/path.h"
#include "base/table.h"
#include "map/document.h"
#include "map/template.h"
#include "tiled/load.h"

static void free_document(void *document)
{
    tbk_document_free(document);
}

// A cached file is shared by strict and lenient callers, so each judges its references for itself.
static void *load_cached(const char *path, tbk_file_kind kind, tbk_references references,
                         const tbk_options *options, tbk_error *error)
{
    tbk_options nested = *options;
    nested.references = references;
    return tbki_load(path, kind, &nested, error);
}

static void *load_tileset(const char *path, const tbk_options *options, tbk_error *error)
{
    return load_cached(path, TBK_FILE_TILESET, TBK_REFERENCES_OPTIONAL, options, error);
}

static void *load_template(const char *path, const tbk_options *options, tbk_error *error)
{
    return load_cached(path, TBK_FILE_TEMPLATE, TBK_REFERENCES_OPTIONAL, options, error);
}

static void *load_shape_template(const char *path, const tbk_options *options, tbk_error *error)
{
    return load_cached(path, TBK_FILE_TEMPLATE, TBK_REFERENCES_SKIPPED, options, error);
}

// A map leads to templates, they to tilesets, and those to the templates of their collision shapes,
// which lead nowhere. So there is no cycle, whatever the files say.
static const tbki_asset_type template_asset = {load_template, free_document};
static const tbki_asset_type tileset_asset = {load_tileset, free_document};
static const tbki_asset_type shape_template_asset = {load_shape_template, free_document};

const tbk_tileset *tbki_cached_tileset(const char *path, const tbk_options *options,
                                       tbk_error *error)
{
    const tbk_document *document = tbki_assets_get(&tileset_asset, path, options, error);
    return document ? document->tileset : NULL;
}

typedef struct target {
    const tbk_document *document; // or else the error
    const tbk_error *error;
    size_t inherited; // bytes that each instance of a template copies
} target;

typedef struct reference {
    tbk_node *element;
    tbki_entry *target;
} reference;

typedef struct linker {
    tbk_document *document;
    tbk_options options;
    tbk_error *error;
    tbki_arena scratch;
    tbki_table tilesets, templates; // a path as written, to its target
    tbki_buffer references;
    tbki_lookup lookup;
    uint64_t inherited; // bytes that instances are to copy
    uint32_t next_gid;  // for an implied tileset; 0 until one is needed
} linker;

static bool share_assets(linker *job)
{
    return tbki_assets_ensure(&job->options, &tbki_inside(job->document)->own_assets, job->error);
}

// A file that cannot be opened is the fault of the place that names it.
static const tbk_error *keep_reason(linker *job, const tbk_node *referrer, const tbk_error *cause)
{
    tbk_error *reason = tbk_document_alloc(job->document, 1, sizeof *reason);
    if (cause->line) {
        tbki_fail_with(reason, cause);
    } else {
        tbki_fail(reason, cause->kind, tbki_place_of(job->document, referrer), "%s %s: %s",
                  referrer->kind == TBK_ELEMENT_OBJECT ? "template" : "tileset", cause->file,
                  cause->message);
    }
    return reason;
}

static bool load_target(linker *job, const tbki_asset_type *type, const tbk_node *referrer,
                        const char *source, target *found)
{
    const char *path = tbki_path_resolve(&job->scratch, job->document->path, source);
    if (!(path || tbki_fail_memory(job->error)) || !share_assets(job)) {
        return false;
    }
    tbk_error cause;
    found->document = tbki_assets_get(type, path, &job->options, &cause);
    if (found->document) {
        const tbk_template *from = found->document->object_template;
        found->inherited = from ? tbki_template_size(from) : 0;
        return true;
    }
    found->error = keep_reason(job, referrer, &cause);
    if (!found->error || cause.kind == TBK_ERROR_MEMORY || cause.kind == TBK_ERROR_CANCELLED) {
        return found->error ? tbki_fail_with(job->error, &cause) : tbki_fail_memory(job->error);
    }
    if (job->options.references == TBK_REFERENCES_REQUIRED) {
        return tbki_fail_with(job->error, found->error);
    }
    tbki_warn_with(&job->options, found->error);
    return true;
}

static const char *source_of(const tbk_node *element)
{
    return element->kind == TBK_ELEMENT_OBJECT ? ((const tbk_object *)element)->template_source
                                               : ((const tbk_tileset_ref *)element)->source;
}

static bool list_referrer(void *user, tbk_node *element)
{
    linker *job = user;
    if (!source_of(element)[0]) {
        return true;
    }
    tbki_table *targets = element->kind == TBK_ELEMENT_OBJECT ? &job->templates : &job->tilesets;
    reference found = {element, tbki_table_put_text(targets, source_of(element))};
    if (!found.target || !tbki_buffer_append(&job->references, &found, sizeof found)) {
        return tbki_fail_memory(job->error);
    }
    return job->tilesets.count + job->templates.count <= job->options.limits.references ||
           tbki_fail(job->error, TBK_ERROR_LIMIT, tbki_place_of(job->document, element),
                     "more files are referred to than the limit of %zu",
                     job->options.limits.references);
}

static const target *follow(linker *job, const tbki_asset_type *type, const reference *from)
{
    if (from->target->pointer) {
        return from->target->pointer;
    }
    target *found = tbki_arena_alloc(&job->scratch, 1, sizeof *found);
    if (!found) {
        tbki_fail_memory(job->error);
        return NULL;
    }
    from->target->pointer = found;
    return load_target(job, type, from->element, from->target->key, found) ? found : NULL;
}

static bool link_tileset(linker *job, const reference *from)
{
    tbk_tileset_ref *ref = (tbk_tileset_ref *)from->element;
    const target *found = follow(job, &tileset_asset, from);
    if (found) {
        ref->tileset = found->document ? found->document->tileset : NULL;
        ref->error = found->error;
    }
    return found != NULL;
}

// A map need not list the tileset of a template's tile, but the instance's gid has to mean it.
static bool imply_tileset(linker *job, const tbk_template *from)
{
    enum { ROOM_FOR_UNKNOWN_SIZE = 1 << 16 };
    tbk_map *map = job->document->map;
    const tbk_tileset_ref *own = from->tileset;
    if (!map || !own || !own->tileset || !own->source[0] ||
        (from->object->gid & ~TBK_GID_FLAGS) < own->first_gid ||
        tbki_template_gid(&job->lookup, from)) {
        return true;
    }
    job->next_gid = job->next_gid ? job->next_gid : tbk_map_next_gid(map);
    tbk_tileset_ref *ref = tbki_map_add_ref(map, own->tileset, false, job->next_gid);
    if (!ref) {
        return tbki_arena_of(job->document)->failed
                   ? tbki_fail_memory(job->error)
                   : tbki_fail(job->error, TBK_ERROR_LIMIT, tbki_in_file(job->document->path),
                               "no gids are left for the tileset of %s", from->document->path);
    }
    ref->implied = true;
    uint32_t limit = tbk_tileset_id_limit(own->tileset);
    job->next_gid += limit ? limit : ROOM_FOR_UNKNOWN_SIZE;
    return true;
}

static bool link_template(linker *job, const reference *from)
{
    tbk_object *object = (tbk_object *)from->element;
    const target *found =
        follow(job, job->document->map ? &template_asset : &shape_template_asset, from);
    if (!found || !found->document) {
        object->template_error = found ? found->error : NULL;
        return found != NULL;
    }
    object->object_template = found->document->object_template;
    job->inherited += found->inherited;
    return job->inherited <= job->options.limits.file_size ||
           tbki_fail(job->error, TBK_ERROR_LIMIT, tbki_place_of(job->document, from->element),
                     "the instances of templates come to more than the limit of %zu bytes",
                     job->options.limits.file_size);
}

static bool inherit(linker *job, tbk_object *object)
{
    return !object->object_template ||
           ((object->gid || imply_tileset(job, object->object_template)) &&
            (tbki_object_inherit(job->document, &job->lookup, object) ||
             tbki_fail_memory(job->error)));
}

// Each limit is checked before the work that it guards begins.
static bool link_listed(linker *job)
{
    const reference *references = (const reference *)job->references.data;
    size_t count = job->references.size / sizeof *references;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        bool is_instance = references[i].element->kind == TBK_ELEMENT_OBJECT;
        ok = (is_instance ? link_template : link_tileset)(job, &references[i]);
    }
    for (size_t i = 0; ok && i < count; i++) {
        tbk_node *element = references[i].element;
        ok = element->kind != TBK_ELEMENT_OBJECT || inherit(job, (tbk_object *)element);
    }
    return ok && (!job->scratch.failed || tbki_fail_memory(job->error));
}

static bool link_all(tbk_document *document, bool with_templates, const tbk_options *options,
                     tbk_error *error)
{
    linker job = {document, tbki_options(options), error, tbki_arena_start(options)};
    if (job.options.references == TBK_REFERENCES_SKIPPED) {
        return true;
    }
    job.references = tbki_buffer_start(options);
    job.tilesets.arena = &job.scratch;
    job.templates.arena = &job.scratch;
    job.lookup = tbki_lookup_start(document->map, &job.scratch);
    tbk_node *root = tbki_document_root(document);
    bool ok =
        tbk_each_element(root, TBK_ELEMENT_TILESET_REF, list_referrer, &job) &&
        (!with_templates || tbk_each_element(root, TBK_ELEMENT_OBJECT, list_referrer, &job)) &&
        link_listed(&job);
    if (ok && job.templates.count > 0 && job.options.references == TBK_REFERENCES_REQUIRED) {
        ok = tbki_require_templates(document, error);
    }
    tbki_buffer_free(&job.references);
    tbki_arena_free(&job.scratch);
    return ok;
}

bool tbki_load_references(tbk_document *document, const tbk_options *options, tbk_error *error)
{
    return link_all(document, !document->object_template, options, error);
}

bool tbki_load_tilesets(tbk_document *document, const tbk_options *options, tbk_error *error)
{
    return link_all(document, false, options, error);
}
