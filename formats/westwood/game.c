// Opens a game: reads its files, and lists and classifies their members.
#include "westwood/game.h"

#include "base/path.h"
#include "base/text.h"
#include "westwood/codec.h"
#include "westwood/dec.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = 272 }; // room for a file's name and an extension

const char *tbk_eob_kind_name(tbk_eob_kind kind)
{
    static const char *const names[] = {"other",      "picture",     "palette",
                                        "wall-tiles", "wall-codes",  "maze",
                                        "level",      "decorations", "font"};
    return (size_t)kind < TBKI_COUNT(names) ? names[kind] : "unknown";
}

// ---- Finding members

static const tbk_eob_member *find_joined(const tbk_eob_game *game, const char *stem, size_t length,
                                         const char *extension)
{
    char key[NAME_SIZE];
    if (length + strlen(extension) >= sizeof key) {
        return NULL;
    }
    snprintf(key, sizeof key, "%.*s%s", (int)length, stem, extension);
    tbki_fold_case(key);
    const tbki_entry *entry = tbki_table_find_text(&tbki_eob_of(game)->names, key);
    return entry ? entry->pointer : NULL;
}

const tbk_eob_member *tbki_eob_find_stem(const tbk_eob_game *game, const char *stem,
                                         const char *extension)
{
    return find_joined(game, stem, strlen(stem), extension);
}

const tbk_eob_member *tbk_eob_find(const tbk_eob_game *game, const char *name)
{
    return tbki_eob_find_stem(game, name, "");
}

const tbk_eob_member *tbki_eob_find_sibling(const tbk_eob_game *game, const tbk_eob_member *member,
                                            const char *extension)
{
    size_t length = strlen(member->name) - strlen(tbki_path_extension(member->name));
    return find_joined(game, member->name, length, extension);
}

const tbk_eob_member *tbki_eob_find_sheet(const tbk_eob_game *game, const char *stem, bool ega)
{
    static const char *const endings[] = {".CPS", "1.CPS", ".EGA", "1.EGA"};
    for (size_t i = 0; *stem && i < TBKI_COUNT(endings); i++) {
        const tbk_eob_member *sheet = tbki_eob_find_stem(game, stem, endings[ega ? i ^ 2 : i]);
        if (sheet && sheet->kind == TBK_EOB_PICTURE) {
            return sheet;
        }
    }
    return NULL;
}

const tbk_eob_member *tbki_eob_find_tiles(const tbk_eob_game *game, const char *stem, bool ega)
{
    const tbk_eob_member *preferred = tbki_eob_find_stem(game, stem, ega ? ".ECN" : ".VCN");
    return preferred ? preferred : tbki_eob_find_stem(game, stem, ega ? ".VCN" : ".ECN");
}

bool tbki_eob_is_ega(const tbk_eob_member *member)
{
    return tbki_path_has_extension(member->name, ".ECN") ||
           tbki_path_has_extension(member->name, ".EMP") ||
           (tbki_path_has_extension(member->name, ".EGA") && member->kind == TBK_EOB_PICTURE);
}

const tbk_eob_member *tbki_eob_find_partner(const tbk_eob_game *game, const tbk_eob_member *member)
{
    static const char *const extensions[2][2] = {{".VCN", ".VMP"}, {".ECN", ".EMP"}};
    return tbki_eob_find_sibling(
        game, member, extensions[tbki_eob_is_ega(member)][member->kind == TBK_EOB_WALL_TILES]);
}

// ---- Classifying members

static tbk_eob_kind kind_of(const char *name, tbk_bytes bytes)
{
    static const struct {
        const char *extension;
        tbk_eob_kind kind;
    } kinds[] = {
        {".CPS", TBK_EOB_PICTURE},    {".CMP", TBK_EOB_PICTURE},    {".PAL", TBK_EOB_PALETTE},
        {".COL", TBK_EOB_PALETTE},    {".VCN", TBK_EOB_WALL_TILES}, {".ECN", TBK_EOB_WALL_TILES},
        {".VMP", TBK_EOB_WALL_CODES}, {".EMP", TBK_EOB_WALL_CODES}, {".MAZ", TBK_EOB_MAZE},
        {".FNT", TBK_EOB_FONT},       {".DEC", TBK_EOB_DECORATIONS}};
    static const char *const level_extensions[] = {".INF", ".DRO", ".ELO", ".JOT"};
    // Westwood's later games mark their own kind of font.
    if (tbki_path_has_extension(name, ".FNT") && bytes.size >= 4 &&
        memcmp(bytes.data + 2, "\x00\x05", 2) == 0) {
        return TBK_EOB_OTHER;
    }
    for (size_t i = 0; i < TBKI_COUNT(kinds); i++) {
        if (tbki_path_has_extension(name, kinds[i].extension)) {
            return kinds[i].kind;
        }
    }
    // Other programs in a game's folder have files of these extensions too.
    for (size_t i = 0; i < TBKI_COUNT(level_extensions); i++) {
        if (tbki_path_has_extension(name, level_extensions[i])) {
            bool is_text = bytes.size > 0 && !memchr(bytes.data, 0, bytes.size);
            return is_text ? TBK_EOB_OTHER : TBK_EOB_LEVEL;
        }
    }
    if (tbki_path_has_extension(name, ".DAT") && tbki_looks_like_decorations(bytes)) {
        return TBK_EOB_DECORATIONS;
    }
    if (tbki_path_has_extension(name, ".EGA")) {
        return bytes.size == TBK_PAL_SIZE ? TBK_EOB_PALETTE : TBK_EOB_PICTURE;
    }
    return TBK_EOB_OTHER;
}

// The 12 of "LEVEL12.INF", or 0.
static int32_t level_number(const char *name)
{
    const char *prefix = "level";
    while (*prefix && tbki_lower(*name) == *prefix) {
        name++;
        prefix++;
    }
    int32_t number = 0;
    while (!*prefix && tbki_is_digit(*name) && number < 1000) {
        number = number * 10 + (*name++ - '0');
    }
    return *name == '.' ? number : 0;
}

static void classify(tbk_eob_member *member)
{
    tbk_eob_kind kind = member->kind = kind_of(member->name, member->bytes);
    bool packed = kind == TBK_EOB_PICTURE ||
                  (kind == TBK_EOB_WALL_TILES && tbki_vcn_is_packed(member->bytes)) ||
                  (kind == TBK_EOB_LEVEL && tbki_inf_is_packed(member->bytes));
    tbki_container_header header;
    packed = packed && tbki_container_header_read(member->bytes, NULL, &header, NULL);
    member->codec = packed ? header.codec : TBK_CODEC_NONE;
    member->unpacked_size = packed ? header.unpacked_size : member->bytes.size;
    member->level = kind == TBK_EOB_LEVEL ? level_number(member->name) : 0;
}

// ---- Opening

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

static bool index_member(tbki_eob *eob, tbk_eob_member *member, const tbk_options *options)
{
    classify(member);
    char key[NAME_SIZE];
    snprintf(key, sizeof key, "%s", member->name);
    tbki_fold_case(key);
    tbki_entry *entry = tbki_table_put_text(&eob->names, key);
    if (!entry) {
        return false;
    }
    const tbk_eob_member *rival = entry->pointer;
    if (!rival || (rival->archive[0] && !member->archive[0])) {
        entry->pointer = member;
    }
    tbk_error fault = {0};
    if (member->level) {
        tbki_eob_notes_of(&eob->game, member)->inf =
            tbki_result_adopt(eob, tbk_inf_read(member->bytes, member->path, options, &fault));
    }
    return fault.kind != TBK_ERROR_MEMORY;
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
static bool index_members(tbki_eob *eob, const tbk_options *options)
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
        ok = index_member(eob, &game->members[i], options);
    }
    if (ok) {
        list_levels(eob);
    }
    return ok && tbki_eob_choose_palettes(eob, options);
}

tbk_eob_game *tbk_eob_open(const char *path, const tbk_options *options, tbk_error *error)
{
    tbki_eob *eob = tbki_result_create(sizeof *eob, options, error);
    if (!eob) {
        return NULL;
    }
    eob->game.path = tbki_path_join(tbki_result_arena(eob), ".", path);
    if (!(eob->game.path || tbki_fail_memory(error)) || !read_files(eob, options, error) ||
        !(index_members(eob, options) || tbki_fail_memory(error))) {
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
