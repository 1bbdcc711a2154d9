#include "jobs/image/eob/folder.h"

#include "base/assets.h"
#include "base/names.h"
#include "base/options.h"
#include "base/path.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

static const char *find_file(const tbki_eob_folder *folder, const char *stem, const char *ending)
{
    char key[512];
    snprintf(key, sizeof key, "%s%s", stem, ending);
    tbki_fold_case(key);
    const tbki_entry *entry = tbki_table_find_text(&folder->files, key);
    return entry ? entry->pointer : NULL;
}

const char *tbki_eob_folder_find(const tbki_eob_folder *folder, const tbk_eob_member *member,
                                 const char *ending)
{
    return find_file(folder, folder->records[member - folder->game->members]->stem, ending);
}

bool tbki_eob_check_link(const char *top, const char *path, const tbk_options *options,
                         tbk_error *error)
{
    tbki_arena scratch = tbki_arena_start(options);
    const char *real_top = tbki_real_path(&scratch, top);
    const char *target = tbki_real_path(&scratch, path);
    bool ok = (real_top && target) || tbki_fail_memory(error);
    const char *inner = ok ? tbki_path_below(real_top, target) : NULL;
    if (ok && (!inner || inner[0] == '.' || strstr(inner, "/."))) {
        ok = tbki_fail(error, TBK_ERROR_INVALID, tbki_in_file(path),
                       "this links to %s, which is %s; remove the link, or put a copy in its place",
                       target, inner ? "hidden" : "outside the folder");
    }
    tbki_arena_free(&scratch);
    return ok;
}

// An archive is game data wherever it lies, as on a mounted CD.
static bool check_game_links(tbki_eob_folder *folder, tbk_error *error)
{
    const tbki_eob *eob = tbki_eob_of(folder->game);
    bool ok = true;
    for (size_t i = 0; ok && eob->is_folder && i < eob->file_count; i++) {
        const tbki_eob_file *file = &eob->files[i];
        const char *target = tbki_real_path(&folder->arena, file->path);
        ok = (target || tbki_fail_memory(error)) &&
             ((file->pak && tbki_path_has_extension(target, ".PAK")) ||
              tbki_eob_check_link(eob->game.path, file->path, &folder->options, error));
    }
    return ok;
}

static bool protect_game(tbki_eob_folder *folder, tbk_error *error)
{
    if (!tbki_assets_ensure(&folder->options, &folder->own_assets, error)) {
        return false;
    }
    const tbki_eob *eob = tbki_eob_of(folder->game);
    for (size_t i = 0; i < eob->file_count; i++) {
        tbki_file_info info = tbki_file_stat(eob->files[i].path);
        if (info.type == TBKI_REGULAR &&
            !tbki_assets_note(folder->options.assets, eob->files[i].path, true, &info.id)) {
            return tbki_fail_memory(error);
        }
    }
    return true;
}

static bool list_files(tbki_eob_folder *folder, tbk_error *error)
{
    if (tbki_file_stat(folder->path).type == TBKI_FOLDER &&
        !tbki_folder_list(&folder->arena, folder->path, &folder->file_names, error)) {
        return false;
    }
    for (size_t i = 0; i < folder->file_names.count; i++) {
        const char *name = folder->file_names.items[i];
        tbki_entry *entry = tbki_table_put_text(&folder->files, tbki_folded(&folder->arena, name));
        if (!entry) {
            return tbki_fail_memory(error);
        }
        if (entry->pointer) {
            return tbki_fail(error, TBK_ERROR_INVALID, tbki_in_file(folder->path),
                             "\"%s\" and \"%s\" differ only in letter case; remove one of them",
                             (const char *)entry->pointer, name);
        }
        entry->pointer = (void *)name;
    }
    return true;
}

static bool read_manifest(tbki_eob_folder *folder, tbk_error *error)
{
    const char *name = find_file(folder, TBKI_EOB_MANIFEST, "");
    if (!name) {
        return true;
    }
    const char *path = tbki_path_join(&folder->arena, folder->path, name);
    tbki_file file = {0};
    bool ok = (path || tbki_fail_memory(error)) &&
              tbki_file_read(&file, path, TBK_FILE_OTHER, &folder->options, error) &&
              tbki_eob_manifest_read(file.bytes, path, &folder->manifest, &folder->options, error);
    tbki_file_close(&file);
    return ok;
}

// ---- Stems. A name may stand for several members, so content tells them apart.

typedef struct naming {
    tbki_eob_folder *folder;
    tbki_table by_content; // a name in lower case and a checksum, to a record
    tbki_table taken;      // a stem in lower case, to how many members have asked for it
} naming;

static tbki_entry *content_entry(naming *job, const tbki_eob_record *record)
{
    tbki_arena *arena = &job->folder->arena;
    const char *name = tbki_folded(arena, record->name);
    return tbki_table_put_text(
        &job->by_content,
        name ? tbki_arena_format(arena, "%08" PRIx32 "%s", record->checksum, name) : NULL);
}

// Takes the stem or, if another member has it, one that ends in ~2, ~3 and so on.
static const char *take_stem(naming *job, const char *stem)
{
    tbki_arena *arena = &job->folder->arena;
    tbki_entry *first = tbki_table_put_text(&job->taken, tbki_folded(arena, stem));
    const char *free_stem = stem;
    tbki_entry *entry = first;
    while (entry && entry->number) {
        free_stem = tbki_arena_format(arena, "%s~%zu", stem, ++first->number);
        entry = tbki_table_put_text(&job->taken, tbki_folded(arena, free_stem));
    }
    if (entry) {
        entry->number = 1;
    }
    return entry ? free_stem : NULL;
}

static bool name_member(naming *job, size_t index, bool only_if_recorded)
{
    tbki_eob_folder *folder = job->folder;
    const tbk_eob_member *member = &folder->game->members[index];
    tbki_eob_record record = {tbki_path_safe_name(&folder->arena, member->name),
                              (uint32_t)crc32_z(0, member->bytes.data, member->bytes.size)};
    tbki_entry *known = content_entry(job, &record);
    if (known && !known->pointer && !only_if_recorded) {
        record.stem = take_stem(job, record.name);
        // The folder may have been extracted from another version of the member.
        const char *key = tbki_folded(&folder->arena, record.stem);
        const tbki_entry *earlier = key ? tbki_table_find_text(&folder->manifest, key) : NULL;
        record.palette = earlier ? ((const tbki_eob_record *)earlier->pointer)->palette : NULL;
        known->pointer = tbki_arena_copy(&folder->arena, &record, 1, sizeof record);
    } else if (known && known->pointer && only_if_recorded) {
        take_stem(job, ((const tbki_eob_record *)known->pointer)->stem);
    }
    folder->records[index] = known ? known->pointer : NULL;
    return !folder->arena.failed;
}

// False if memory ran out.
static bool name_members(tbki_eob_folder *folder)
{
    const tbk_eob_game *game = folder->game;
    naming job = {folder, {.arena = &folder->arena}, {.arena = &folder->arena}};
    folder->records = tbki_arena_alloc(&folder->arena, game->member_count, sizeof *folder->records);
    bool ok = take_stem(&job, TBKI_EOB_MANIFEST) && folder->records;
    for (const tbki_entry *entry = folder->manifest.first; ok && entry; entry = entry->next) {
        tbki_entry *known = content_entry(&job, entry->pointer);
        ok = known && (known->pointer = entry->pointer);
    }
    // Recorded members keep their stems. Then those that the game uses have the first choice.
    enum { RECORDED, IN_USE, OTHERS };
    for (int round = RECORDED; round <= OTHERS; round++) {
        for (size_t i = 0; ok && i < game->member_count; i++) {
            bool in_use = tbk_eob_find(game, game->members[i].name) == &game->members[i];
            ok = folder->records[i] || (round == IN_USE && !in_use) ||
                 name_member(&job, i, round == RECORDED);
        }
    }
    return ok;
}

bool tbki_eob_folder_open(tbki_eob_folder *folder, const tbk_eob_game *game, const char *path,
                          const tbk_options *options, tbk_error *error)
{
    *folder = (tbki_eob_folder){.arena = tbki_arena_start(options),
                                .game = game,
                                .path = path,
                                .options = tbki_options(options),
                                .files = {.arena = &folder->arena},
                                .manifest = {.arena = &folder->arena}};
    return check_game_links(folder, error) && protect_game(folder, error) &&
           list_files(folder, error) && read_manifest(folder, error) &&
           (name_members(folder) || tbki_fail_memory(error));
}

void tbki_eob_folder_close(tbki_eob_folder *folder)
{
    tbk_assets_free(folder->own_assets);
    tbki_arena_free(&folder->arena);
}
