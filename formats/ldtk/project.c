// A project's worlds and levels, and Tiled's file for a world.
#include "ldtk/import.h"

#include "base/file.h"
#include "base/lines.h"
#include "base/number.h"
#include "base/options.h"
#include "base/path.h"
#include "json/emit.h"

#include <string.h>

// Bulk data is parsed an item at a time, and the editor's rules not at all.
static const tbki_json_rule layer_rules[] = {
    {"intGridCsv", TBKI_JSON_CUT_FLAT},      {"autoLayerTiles", TBKI_JSON_CUT_ITEMS},
    {"gridTiles", TBKI_JSON_CUT_ITEMS},      {"entityInstances", TBKI_JSON_CUT_ITEMS},
    {"autoRuleGroups", TBKI_JSON_CUT_ITEMS}, {NULL}};
static const tbki_json_rule level_rules[] = {{"layerInstances", TBKI_JSON_KEEP, layer_rules},
                                             {"layers", TBKI_JSON_KEEP, layer_rules},
                                             {NULL}};
static const tbki_json_rule project_rules[] = {{"levels", TBKI_JSON_CUT_ITEMS, level_rules},
                                               {"worlds", TBKI_JSON_KEEP, project_rules},
                                               {"defs", TBKI_JSON_KEEP, level_rules},
                                               {NULL}};

typedef struct world_reader {
    tbki_ldtk_project *project;
    tbki_ldtk_file *in;
    const char *layout;
    tbki_namer names;
    tbki_buffer levels;
    tbk_rect previous; // the last level's area
} world_reader;

static tbk_map *read_external_level(world_reader *job, const char *source, const char *name)
{
    tbki_ldtk_project *project = job->project;
    tbki_ldtk_file in = {.error = job->in->error};
    const char *path = tbki_path_resolve(&project->arena, project->path, source);
    tbki_entry *uses = tbki_table_put_text(&project->level_files, path);
    if (uses && uses->number++ > 0) {
        // Or a small project could stand for any amount of data.
        tbki_ldtk_fail(job->in, TBK_ERROR_INVALID, job->in->json.root,
                       "two levels name the file %s", source);
        return NULL;
    }
    tbki_file file = {0};
    bool ok = tbki_ldtk_made(&in, uses) &&
              tbki_file_read(&file, path, TBK_FILE_MAP, &project->options, in.error) &&
              tbki_json_parse(&in.json, file.bytes, path, level_rules, &project->options, in.error);
    tbk_map *map = ok ? tbki_ldtk_read_level(project, &in, in.json.root, name) : NULL;
    tbki_json_free(&in.json);
    tbki_file_close(&file);
    return map;
}

// In the two linear layouts a level states no position, and follows the one before.
static tbk_rect place_level(world_reader *job, const cJSON *json)
{
    tbki_ldtk_file *in = job->in;
    tbk_rect area = {(int32_t)tbki_ldtk_number(in, json, "worldX", 0),
                     (int32_t)tbki_ldtk_number(in, json, "worldY", 0),
                     tbki_ldtk_int(in, json, "pxWid", 1, TBKI_LDTK_FAR),
                     tbki_ldtk_int(in, json, "pxHei", 1, TBKI_LDTK_FAR)};
    if (strcmp(job->layout, "LinearHorizontal") == 0) {
        area.x = job->previous.x + job->previous.width;
        area.y = 0;
    } else if (strcmp(job->layout, "LinearVertical") == 0) {
        area.x = 0;
        area.y = job->previous.y + job->previous.height;
    }
    if (area.x > TBKI_LDTK_FAR || area.y > TBKI_LDTK_FAR) {
        tbki_ldtk_fail(in, TBK_ERROR_LIMIT, json, "the world is longer than 2^28 pixels");
    }
    return job->previous = area;
}

static const char *take_name(tbki_namer *names, const char *identifier)
{
    return tbki_namer_take(names, tbki_path_safe_name(names->taken.arena, identifier), "");
}

static bool read_level(void *user, cJSON *json)
{
    world_reader *job = user;
    tbki_ldtk_file *in = job->in;
    tbk_ldtk_level level = {take_name(&job->names, tbki_ldtk_text(in, json, "identifier"))};
    level.area = place_level(job, json);
    const char *external = tbki_ldtk_get(json, "layerInstances")
                               ? ""
                               : tbki_ldtk_optional_text(in, json, "externalRelPath");
    if (!tbki_ldtk_made(in, level.name)) {
        return false;
    }
    level.map = external[0] ? read_external_level(job, external, level.name)
                            : tbki_ldtk_read_level(job->project, in, json, level.name);
    return level.map && tbki_ldtk_made(in, tbki_buffer_append(&job->levels, &level, sizeof level));
}

static bool read_world(tbki_ldtk_project *project, tbki_ldtk_file *in, const cJSON *json,
                       const char *name)
{
    world_reader job = {project, in, tbki_ldtk_optional_text(in, json, "worldLayout"),
                        .names.taken.arena = &project->arena,
                        .levels = tbki_buffer_start(&project->options)};
    bool ok = tbki_ldtk_each(in, json, "levels", read_level, &job);
    tbk_ldtk_world *world = &project->visible.worlds[project->visible.world_count++];
    world->name = name;
    world->level_count = job.levels.size / sizeof *world->levels;
    world->levels = tbki_arena_copy(&project->arena, job.levels.data, world->level_count,
                                    sizeof *world->levels);
    tbki_buffer_free(&job.levels);
    return ok && tbki_ldtk_made(in, name && world->levels);
}

static bool read_worlds(tbki_ldtk_project *project, tbki_ldtk_file *in)
{
    const cJSON *root = in->json.root;
    const cJSON *first = tbki_ldtk_first(in, root, "worlds");
    size_t count = first ? (size_t)cJSON_GetArraySize(tbki_json_get(root, "worlds")) : 1;
    project->visible.worlds = tbki_arena_alloc(&project->arena, count, sizeof(tbk_ldtk_world));
    if (!tbki_ldtk_made(in, project->visible.worlds)) {
        return false;
    }
    if (count == 1) {
        return read_world(project, in, first ? first : root,
                          tbki_path_stem(&project->arena, project->path));
    }
    tbki_namer names = {.taken.arena = &project->arena};
    bool ok = true;
    for (const cJSON *world = first; ok && world; world = world->next) {
        ok = read_world(project, in, world,
                        take_name(&names, tbki_ldtk_text(in, world, "identifier")));
    }
    return ok;
}

static bool check_version(tbki_ldtk_file *in)
{
    const cJSON *root = in->json.root;
    const char *version = cJSON_GetStringValue(tbki_json_get(root, "jsonVersion"));
    if (!version || !tbki_json_get(root, "defs")) {
        return tbki_ldtk_fail(in, TBK_ERROR_UNSUPPORTED, root, "this JSON is not an LDtk project");
    }
    int64_t minor = 0;
    return strncmp(version, "0.", 2) != 0 || (tbki_scan_int(version + 2, &minor) && minor >= 8) ||
           tbki_ldtk_fail(in, TBK_ERROR_UNSUPPORTED, root,
                          "this is a project of LDtk %s; save it with 0.8 or later", version);
}

bool tbk_file_is_ldtk(const char *path, const tbk_options *options)
{
    if (!tbki_path_has_extension(path, ".json")) {
        return tbki_path_has_extension(path, ".ldtk");
    }
    tbk_options glancing = tbki_options(options);
    glancing.assets = NULL; // asking makes no file an input
    uint8_t start[128];
    size_t size = sizeof start;
    return tbki_file_peek(path, TBK_FILE_MAP, &glancing, start, &size) &&
           tbki_mentions((tbk_bytes){start, size}, "\"LDtk Project JSON\"");
}

tbk_ldtk *tbk_ldtk_load_memory(const void *bytes, size_t size, const char *path,
                               const tbk_options *options, tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    tbki_ldtk_project *project = tbki_arena_alloc(&arena, 1, sizeof *project);
    path = tbki_arena_text(&arena, path ? path : "(memory)");
    if (!project || !path) {
        tbki_arena_free(&arena);
        tbki_fail_memory(error);
        return NULL;
    }
    *project = (tbki_ldtk_project){{0}, arena, tbki_options(options), path};
    project->documents = tbki_buffer_start(options);
    project->level_files = project->atlases = project->layer_defs = project->entity_defs =
        (tbki_table){.arena = &project->arena};
    project->tileset_names.taken.arena = &project->arena;

    tbki_ldtk_file in = {.error = error};
    bool ok =
        tbki_file_size_allowed(size, path, &project->options, error) &&
        tbki_json_parse(&in.json, (tbk_bytes){bytes, size}, path, project_rules, options, error) &&
        check_version(&in) && tbki_ldtk_read_definitions(project, &in) && read_worlds(project, &in);
    tbki_json_free(&in.json);
    if (!ok) {
        tbk_ldtk_free(&project->visible);
        return NULL;
    }
    return &project->visible;
}

tbk_ldtk *tbk_ldtk_load(const char *path, const tbk_options *options, tbk_error *error)
{
    tbki_file file;
    tbk_ldtk *project = NULL;
    if (tbki_file_read(&file, path, TBK_FILE_MAP, options, error)) {
        project = tbk_ldtk_load_memory(file.bytes.data, file.bytes.size, path, options, error);
    }
    tbki_file_close(&file);
    return project;
}

void tbk_ldtk_free(tbk_ldtk *project)
{
    tbki_ldtk_project *inside = (tbki_ldtk_project *)project;
    if (!inside) {
        return;
    }
    tbk_document **documents = (tbk_document **)inside->documents.data;
    for (size_t i = 0; i < inside->documents.size / sizeof(tbk_document *); i++) {
        tbk_document_free(documents[i]);
    }
    tbki_buffer_free(&inside->documents);
    tbki_arena_free(&inside->arena);
}

bool tbk_ldtk_write_world(const tbk_ldtk_world *world, const char *extension, tbk_sink sink,
                          const tbk_options *options, tbk_error *error)
{
    tbki_arena scratch = tbki_arena_start(options);
    tbki_writer out;
    tbki_writer_start(&out, sink, error);
    tbki_json_emitter json = {.out = &out};
    tbki_json_begin_object(&json);
    tbki_json_begin_array(tbki_json_key(&json, "maps"));
    for (size_t i = 0; i < world->level_count; i++) {
        const tbk_ldtk_level *level = &world->levels[i];
        const char *file = tbki_arena_format(&scratch, "%s%s", level->name, extension);
        tbki_json_begin_object(&json);
        tbki_json_string(tbki_json_key(&json, "fileName"), file ? file : "");
        tbki_json_int(tbki_json_key(&json, "x"), level->area.x);
        tbki_json_int(tbki_json_key(&json, "y"), level->area.y);
        tbki_json_int(tbki_json_key(&json, "width"), level->area.width);
        tbki_json_int(tbki_json_key(&json, "height"), level->area.height);
        tbki_json_end_object(&json);
    }
    tbki_json_end_array(&json);
    tbki_json_bool(tbki_json_key(&json, "onlyShowAdjacentMaps"), false);
    tbki_json_string(tbki_json_key(&json, "type"), "world");
    tbki_json_end_object(&json);
    tbki_write_char(&out, '\n');
    bool ok = tbki_writer_flush(&out) && (!scratch.failed || tbki_fail_memory(error));
    tbki_arena_free(&scratch);
    return ok;
}
