// Finds a game's members by their names, in any letter case.
#include "base/path.h"
#include "base/text.h"
#include "westwood/game.h"

#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 272 }; // room for a file's name and an extension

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
    static const char *const vga_first[] = {".CPS", "1.CPS", ".EGA", "1.EGA"};
    static const char *const ega_first[] = {".EGA", "1.EGA", ".CPS", "1.CPS"};
    for (size_t i = 0; *stem && i < TBKI_COUNT(vga_first); i++) {
        const tbk_eob_member *sheet =
            tbki_eob_find_stem(game, stem, ega ? ega_first[i] : vga_first[i]);
        if (sheet && sheet->kind == TBK_EOB_PICTURE) {
            return sheet;
        }
    }
    return NULL;
}

const tbk_eob_member *tbki_eob_find_tiles(const tbk_eob_game *game, const char *stem, bool ega)
{
    const tbk_eob_member *preferred = tbki_eob_find_stem(game, stem, ega ? ".ECN" : ".VCN");
    const tbk_eob_member *tiles =
        preferred ? preferred : tbki_eob_find_stem(game, stem, ega ? ".VCN" : ".ECN");
    // With an empty stem, the name has no extension at all.
    return tiles && tiles->kind == TBK_EOB_WALL_TILES ? tiles : NULL;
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

const tbk_inf *tbki_eob_level_in(const tbk_eob_game *game, size_t index, const tbk_eob_member *maze)
{
    const tbk_inf *inf = tbki_eob_level(game, index);
    return inf && tbki_equal_nocase(inf->sub_levels[0].maze, maze->name) ? inf : NULL;
}
