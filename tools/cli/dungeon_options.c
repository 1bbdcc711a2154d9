#include "cli/dungeon_options.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

// Reads a number and the comma after it, and returns what follows, or null.
static const char *scan_cell(const char *text, int32_t *cell)
{
    int64_t value = 0;
    text = text ? tbki_scan_int(text, &value) : NULL;
    *cell = (int32_t)value;
    return text && *text == ',' && *cell == value ? text + 1 + strspn(text + 1, " ") : NULL;
}

static bool parse_party(cli_call *call, const char *text, tbk_party *party)
{
    static const char *const names[] = {"north", "east", "south", "west"};
    const char *word = scan_cell(scan_cell(text, &party->x), &party->y);
    for (party->facing = TBK_NORTH; word && party->facing <= TBK_WEST; party->facing++) {
        const char *name = names[party->facing];
        if (tbki_equal_nocase(word, name) || (tbki_lower(word[0]) == name[0] && !word[1])) {
            return true;
        }
    }
    return cli_misuse(call, "--at takes X,Y,FACING with FACING one of N, E, S and W, not \"%s\"",
                      text);
}

bool cli_dungeon(cli_call *call, tbk_eob_level_options *level, tbk_party *party)
{
    const char *at = cli_text(call, "at");
    int32_t sub_level = 0;
    *level =
        (tbk_eob_level_options){.wall_set = cli_text(call, "walls"), .ega = cli_has(call, "ega")};
    bool ok = cli_int(call, "level", 1, 9999, &level->level) &&
              cli_int(call, "sub-level", 0, 9999, &sub_level) &&
              (!at || parse_party(call, at, party));
    level->sub_level = (size_t)sub_level;
    return ok;
}
