// Maps of an earlier run into the same folder, whose atlases this run replaces.
#include "base/file.h"
#include "base/options.h"
#include "jobs/image/pack/packer.h"
#include "json/parse.h"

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
    // Without the assets, for which the earlier table would be an input.
    tbk_options disk = {.limits = job->options.limits, .allocator = job->options.allocator};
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
