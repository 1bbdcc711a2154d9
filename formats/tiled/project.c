// Reads the custom types of a .tiled-project file.
#include "map/project.h"

#include "base/file.h"
#include "base/options.h"
#include "tiled/json_read.h"

#include <string.h>

// Projects spell this one key with a capital, and maps do not.
static void respell_keys(cJSON *property)
{
    cJSON *type = cJSON_GetObjectItemCaseSensitive(property, "propertyType");
    if (type) {
        type->string[strlen("property")] = 't';
    }
    const cJSON *value = tbki_json_get(property, "value");
    for (cJSON *item = cJSON_IsArray(value) ? value->child : NULL; item; item = item->next) {
        respell_keys(item);
    }
}

// Whatever else a project says of a member is not for the maps that inherit it.
static void drop_other_keys(cJSON *member)
{
    static const char *const keys[] = {"name", "type", "propertytype", "value"};
    for (cJSON *item = member->child, *next; item; item = next) {
        bool known = false;
        for (size_t i = 0; i < TBKI_COUNT(keys); i++) {
            known |= strcmp(item->string, keys[i]) == 0;
        }
        next = item->next;
        if (!known) {
            cJSON_Delete(cJSON_DetachItemViaPointer(member, item));
        }
    }
}

// A default may become a class member, whose type must show in how its value is written.
static bool forget_spelling(void *user, tbk_node *property)
{
    return tbki_forget_syntax(((tbk_project *)user)->document, property);
}

static bool read_class(tbki_json_reader *in, tbk_project *project, const cJSON *type)
{
    const char *name = cJSON_GetStringValue(tbki_json_get(type, "name"));
    const cJSON *members = tbki_json_get(type, "members");
    if (!name || !name[0] || !cJSON_IsArray(members)) {
        return true; // an enum
    }
    tbk_properties *defaults = tbk_document_alloc(project->document, 1, sizeof *defaults);
    tbki_entry *entry = defaults ? tbki_table_put_text(&project->classes, name) : NULL;
    if (!entry) {
        return tbki_fail_memory(in->reader->error);
    }
    for (cJSON *member = members->child; member; member = member->next) {
        if (!cJSON_IsObject(member)) {
            return tbki_fail(in->reader->error, TBK_ERROR_INVALID,
                             tbki_json_place(&in->json, member), "a member must be an object");
        }
        respell_keys(member);
        drop_other_keys(member);
        tbk_property *property = tbki_json_read_property(in, member, NULL);
        if (!property) {
            return false;
        }
        if (!tbk_each_element(&property->node, TBK_ELEMENT_PROPERTY, forget_spelling, project) ||
            !tbk_list_append(project->document, defaults, property)) {
            return tbki_fail_memory(in->reader->error);
        }
    }
    entry->pointer = defaults;
    return true;
}

static bool read_classes(tbki_json_reader *in, tbk_project *project)
{
    const cJSON *root = in->json.root;
    // Tiled also exports the types alone, as an array.
    const cJSON *types = cJSON_IsArray(root) ? root : tbki_json_get(root, "propertyTypes");
    if (!types && !tbki_json_get(root, "folders")) {
        return tbki_fail(in->reader->error, TBK_ERROR_UNSUPPORTED, tbki_json_place(&in->json, root),
                         "this JSON is not a Tiled project");
    }
    // A default value may be of a class that comes later, so the second pass types those.
    bool ok = true;
    for (int pass = 0; pass < 2; pass++) {
        for (const cJSON *type = types ? types->child : NULL; ok && type; type = type->next) {
            ok = read_class(in, project, type);
        }
    }
    return ok;
}

static bool read_project(tbk_project *project, const tbk_options *options, tbk_error *error)
{
    const char *path = project->document->path;
    tbki_reader reader;
    tbki_reader_start(&reader, project->document, options, error);
    tbki_json_reader in = {.reader = &reader};
    tbki_file file;
    bool ok = tbki_file_read(&file, path, TBK_FILE_OTHER, options, error) &&
              tbki_json_parse(&in.json, file.bytes, path, NULL, options, error) &&
              read_classes(&in, project);
    tbki_json_free(&in.json);
    tbki_file_close(&file);
    tbki_reader_free(&reader);
    return ok;
}

tbk_project *tbk_project_load(const char *path, const tbk_options *options, tbk_error *error)
{
    tbk_document *document = tbki_document_create(path, options, error);
    if (!document) {
        return NULL;
    }
    document->syntax = TBK_SYNTAX_JSON;
    tbk_project *project = tbk_document_alloc(document, 1, sizeof *project);
    tbk_options filled = tbki_options(options);
    filled.project = project;
    if (project) {
        *project = (tbk_project){document, {.arena = tbki_arena_of(document)}};
    }
    if (!(project ? read_project(project, &filled, error) : tbki_fail_memory(error))) {
        tbk_document_free(document);
        return NULL;
    }
    return project;
}
