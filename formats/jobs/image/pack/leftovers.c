// What an earlier run has left in the output folder.
#include "base/file.h"
#include "base/options.h"
#include "base/output.h"
#include "jobs/image/pack/packer.h"
#include "json/parse.h"

#include <string.h>

// Every run leaves an id table or a descriptor.
static bool is_trace(const tbki_packer *packer, const char *name)
{
    const char *dash = strrchr(name, '-');
    const char *stem = packer->packing.settings.name;
    const char *ending = strncmp(name, stem, strlen(stem)) == 0 ? name + strlen(stem) : "";
    return (dash && strcmp(dash, "-ids.json") == 0) ||
           (!packer->maps && (strcmp(ending, ".json") == 0 || strcmp(ending, ".atlas") == 0));
}

bool tbki_packer_spare_unless_rerun(tbki_packer *packer)
{
    tbki_job *job = &packer->job;
    tbki_names names;
    if (!tbki_job_list_folder(job, &names)) {
        return false;
    }
    for (size_t i = 0; i < names.count; i++) {
        if (is_trace(packer, names.items[i])) {
            return true;
        }
    }
    tbki_outputs_spare_existing(job->outputs, TBKI_CHOOSE_OR_DELETE);
    return true;
}

static void warn_of_each(tbki_packer *packer, const cJSON *earlier_maps)
{
    tbki_job *job = &packer->job;
    tbki_table packed = {.arena = &job->arena};
    for (size_t i = 0; i < packer->count; i++) {
        tbki_table_put_text(&packed, packer->names[i]);
    }
    for (const cJSON *map = earlier_maps->child; map; map = map->next) {
        const char *path = tbki_job_path(job, map->string);
        if (!job->arena.failed && !tbki_table_find_text(&packed, map->string) &&
            tbki_file_stat(path).type == TBKI_REGULAR) {
            tbki_warn(&job->options, tbki_in_file(path),
                      "this run replaces the atlases that this map was packed with; delete it, or "
                      "give each run its own --name");
        }
    }
}

bool tbki_packer_warn_of_leftovers(tbki_packer *packer, const char *table_name)
{
    tbki_job *job = &packer->job;
    const char *path = tbki_job_path(job, table_name);
    tbk_options disk = tbki_peeking_options(&job->options);
    tbki_file file = {0};
    tbki_json json = {0};
    tbk_error cause = {0};
    bool is_read = path && tbki_file_read(&file, path, TBK_FILE_OTHER, &disk, &cause) &&
                   tbki_json_parse(&json, file.bytes, path, NULL, &disk, &cause);
    const cJSON *maps = is_read ? tbki_json_get(json.root, "maps") : NULL;
    if (maps && cJSON_IsObject(maps)) {
        warn_of_each(packer, maps);
    }
    tbki_json_free(&json);
    tbki_file_close(&file);
    return (path && cause.kind != TBK_ERROR_MEMORY) || tbki_fail_memory(job->error);
}
