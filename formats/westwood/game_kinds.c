// Tells what a member is, by its extension and, where that is shared, by its bytes.
#include "base/path.h"
#include "base/text.h"
#include "westwood/codec.h"
#include "westwood/dec.h"
#include "westwood/game.h"

#include <string.h>

const char *tbk_eob_kind_name(tbk_eob_kind kind)
{
    static const char *const names[] = {"other",      "picture",     "palette",
                                        "wall-tiles", "wall-codes",  "maze",
                                        "level",      "decorations", "font"};
    return (size_t)kind < TBKI_COUNT(names) ? names[kind] : "unknown";
}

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

void tbki_eob_classify(tbk_eob_member *member)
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
