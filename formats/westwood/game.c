// Opens a game: reads its files, and lists their members and its levels.
#include "westwood/game.h"

#include "base/names.h"
#include "base/path.h"
#include "base/text.h"

#include <stdlib.h>

// Each is kept unpacked, at up to a thousand times its size. The games have 12 and 16.
enum { MOST_LEVELS = 100 };

static bool read_file(tbki_eob *eob, const char *path, const tbk_options *options, tbk_error *error)
{
    tbki_eob_file *file = &eob->files[eob->file_count++];
    *file = (tbki_eob_file){tbki_path_name(path), path, .first_member = eob->game.member_count};
    if (!tbki_file_read(&file->content, path, TBK_FILE_OTHER, options, error)) {
        return false;
    }
    // The first game's CD has an EYE.PAK in some other format.
    tbk_error fault = {0};
    if (tbki_path_has_extension(path, ".PAK")) {
        file->pak =
            tbki_result_adopt(eob, tbk_pak_read(file->content.bytes, path, options, &fault));
    }
    if (fault.kind == TBK_ERROR_MEMORY || (fault.kind && !eob->is_folder)) {
        return tbki_fail_with(error, &fault);
    }
    if (fault.kind && !tbki_equal_nocase(file->name, "EYE.PAK")) {
        file->damage = tbki_arena_copy(tbki_result_arena(eob), &fault, 1, sizeof fault);
    }
    eob->game.member_count += file->pak ? file->pak->count : 1;
    return true;
}

static bool read_files(tbki_eob *eob, const tbk_options *options, tbk_error *error)
{
    tbki_arena *arena = tbki_result_arena(eob);
    const char *source = eob->game.path;
    eob->is_folder = tbki_file_stat(source).type == TBKI_FOLDER;
    if (!eob->is_folder) {
        eob->files = tbki_result_alloc(eob, 1, sizeof *eob->files, error);
        return eob->files && read_file(eob, source, options, error);
    }
    tbki_names names;
    if (!tbki_folder_list(arena, source, &names, error)) {
        return false;
    }
    eob->files = tbki_result_alloc(eob, names.count, sizeof *eob->files, error);
    if (!eob->files) {
        return false;
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *path = tbki_arena_format(arena, "%s/%s", source, names.items[i]);
        if (!path) {
            return tbki_fail_memory(error);
        }
        if (names.items[i][0] != '.' && tbki_file_stat(path).type == TBKI_REGULAR &&
            !read_file(eob, path, options, error)) {
            return false;
        }
    }
    return eob->file_count > 0 || tbki_fail(error, TBK_ERROR_NOT_FOUND, tbki_in_file(source),
                                            "this folder has no files; name the one that holds "
                                            "the game's PAK or CPS files");
}

static void list_members(tbki_eob *eob, const tbki_eob_file *file)
{
    tbki_arena *arena = tbki_result_arena(eob);
    tbk_eob_member *members = eob->game.members + file->first_member;
    if (!file->pak) {
        *members = (tbk_eob_member){file->name, "", file->path, .bytes = file->content.bytes,
                                    .damage = file->damage};
        return;
    }
    for (size_t i = 0; i < file->pak->count; i++) {
        const tbk_pak_entry *entry = &file->pak->entries[i];
        const char *path = tbki_arena_format(arena, "%s(%s)", file->path, entry->name);
        tbk_error *damage = entry->damaged ? tbki_arena_alloc(arena, 1, sizeof *damage) : NULL;
        tbki_fail(damage, TBK_ERROR_INVALID, tbki_at_offset(path, entry->offset),
                  "the member does not fit at this offset of the archive, which is cut short or "
                  "has a damaged directory");
        members[i] = (tbk_eob_member){entry->name, file->name, path, .bytes = entry->bytes,
                                      .damage = damage};
    }
}

static bool index_member(tbki_eob *eob, tbk_eob_member *member)
{
    tbki_eob_classify(member);
    tbki_entry *entry =
        tbki_table_put_text(&eob->names, tbki_folded(eob->names.arena, member->name));
    if (!entry) {
        return false;
    }
    const tbk_eob_member *rival = entry->pointer;
    if (!rival || (rival->archive[0] && !member->archive[0])) {
        entry->pointer = member;
    }
    return true;
}

// By number. Of several for one level, a translation comes after the INF.
static int compare_descriptions(const void *left, const void *right)
{
    const tbk_eob_member *a = *(const tbk_eob_member *const *)left;
    const tbk_eob_member *b = *(const tbk_eob_member *const *)right;
    if (a->level != b->level) {
        return a->level - b->level;
    }
    int order = tbki_path_has_extension(b->name, ".INF") - tbki_path_has_extension(a->name, ".INF");
    return order ? order : TBKI_COMPARE(a, b);
}

static void list_levels(tbki_eob *eob)
{
    tbk_eob_game *game = &eob->game;
    size_t count = 0;
    for (const tbki_entry *entry = eob->names.first; entry; entry = entry->next) {
        const tbk_eob_member *member = entry->pointer;
        if (member->level) {
            eob->descriptions[count++] = member;
        }
    }
    qsort(eob->descriptions, count, sizeof *eob->descriptions, compare_descriptions);
    for (size_t i = 0; i < count; i++) {
        if (game->level_count == 0 ||
            game->levels[game->level_count - 1] != eob->descriptions[i]->level) {
            game->levels[game->level_count] = eob->descriptions[i]->level;
            eob->descriptions[game->level_count++] = eob->descriptions[i];
        }
    }
}

// False if memory ran out.
static bool index_members(tbki_eob *eob)
{
    tbki_arena *arena = tbki_result_arena(eob);
    tbk_eob_game *game = &eob->game;
    eob->names.arena = arena;
    game->members = tbki_arena_alloc(arena, game->member_count, sizeof *game->members);
    game->levels = tbki_arena_alloc(arena, game->member_count, sizeof *game->levels);
    eob->notes = tbki_arena_alloc(arena, game->member_count, sizeof *eob->notes);
    eob->descriptions = tbki_arena_alloc(arena, game->member_count, sizeof *eob->descriptions);
    for (size_t i = 0; !arena->failed && i < eob->file_count; i++) {
        list_members(eob, &eob->files[i]);
    }
    bool ok = !arena->failed;
    for (size_t i = 0; ok && i < game->member_count; i++) {
        ok = index_member(eob, &game->members[i]);
    }
    return ok;
}

// A damaged description stays null. Whoever needs it is told why.
static bool read_levels(tbki_eob *eob, const tbk_options *options, tbk_error *error)
{
    list_levels(eob);
    if (eob->game.level_count > MOST_LEVELS) {
        return tbki_fail(error, TBK_ERROR_LIMIT, tbki_in_file(eob->game.path),
                         "the game has more levels than the limit of %d", MOST_LEVELS);
    }
    tbk_error fault = {0};
    for (size_t i = 0; i < eob->game.level_count && fault.kind != TBK_ERROR_MEMORY; i++) {
        const tbk_eob_member *member = eob->descriptions[i];
        tbki_eob_notes_of(&eob->game, member)->inf =
            tbki_result_adopt(eob, tbk_inf_read(member->bytes, member->path, options, &fault));
    }
    return fault.kind != TBK_ERROR_MEMORY || tbki_fail_memory(error);
}

tbk_eob_game *tbk_eob_open(const char *path, const tbk_options *options, tbk_error *error)
{
    tbki_eob *eob = tbki_result_create(sizeof *eob, options, error);
    if (!eob) {
        return NULL;
    }
    eob->game.path = tbki_path_join(tbki_result_arena(eob), ".", path);
    if (!(eob->game.path || tbki_fail_memory(error)) || !read_files(eob, options, error) ||
        !(index_members(eob) || tbki_fail_memory(error)) || !read_levels(eob, options, error) ||
        !(tbki_eob_choose_palettes(eob, options) || tbki_fail_memory(error))) {
        tbk_eob_close(&eob->game);
        return NULL;
    }
    return &eob->game;
}

void tbk_eob_close(tbk_eob_game *game)
{
    for (size_t i = 0; game && i < tbki_eob_of(game)->file_count; i++) {
        tbki_file_close(&tbki_eob_of(game)->files[i].content);
    }
    tbk_westwood_free(game);
}
