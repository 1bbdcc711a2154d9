#include "commands.h"

#include "base/memory.h"
#include "base/text.h"
#include "cli/engine_option.h"

#include <tilebake/pack.h>

static bool read_names(cli_call *call, tbki_arena *arena, const char *option, tbk_pack_names *names)
{
    const char **items = tbki_arena_alloc(arena, call->given_count + 1, sizeof *items);
    while (items && (items[names->count] = cli_text_at(call, option, names->count))) {
        names->count++;
    }
    names->items = items;
    return items || tbki_fail_memory(&call->error);
}

static bool read_options(cli_call *call, tbki_arena *arena, tbk_pack_options *pack)
{
    static const char *const extensions[] = {".tmx", ".tmj", ".json"};
    *pack =
        (tbk_pack_options){.layout = {.border = 1, .power_of_two = cli_has(call, "power-of-two")},
                           .mixed_sizes = cli_has(call, "mixed"),
                           .name = cli_text(call, "name"),
                           .embed_tilesets = cli_has(call, "embed-tilesets"),
                           .texture_packer = cli_has(call, "texturepacker"),
                           .libgdx = cli_has(call, "libgdx"),
                           .verify = cli_has(call, "verify")};
    const char *to = cli_text(call, "to");
    for (size_t i = 0; to && i < TBKI_COUNT(extensions); i++) {
        if (tbki_equal_nocase(to + (to[0] == '.'), extensions[i] + 1)) {
            pack->extension = extensions[i];
        }
    }
    if (to && !pack->extension) {
        return cli_misuse(call, "--to takes tmx, tmj or json, not \"%s\"", to);
    }
    return cli_require(call, "output") && cli_engine(call, &pack->engine) &&
           cli_int(call, "extrude", 0, TBK_MAX_BORDER, &pack->layout.border) &&
           cli_int(call, "max-size", 1, TBK_MAX_ATLAS_SIZE, &pack->layout.max_size) &&
           read_names(call, arena, "keep", &pack->keep_tilesets) &&
           read_names(call, arena, "keep-class", &pack->keep_classes);
}

static void print_totals(const char *when, const tbk_pack_totals *totals)
{
    cli_print_line("%-7s %zu tile%s in %zu texture%s, %llu bytes", when, totals->tiles,
                   totals->tiles == 1 ? "" : "s", totals->textures,
                   totals->textures == 1 ? "" : "s", (unsigned long long)totals->texture_bytes);
}

static int run(cli_call *call)
{
    tbki_arena arena = tbki_arena_start(NULL);
    tbk_pack_options pack;
    tbk_pack_report report;
    bool ok = read_options(call, &arena, &pack) &&
              tbk_pack_files(call->operands, call->operand_count, cli_text(call, "output"), &pack,
                             &report, &call->options, &call->error);
    tbki_arena_free(&arena);
    if (ok) {
        print_totals("before:", &report.before);
        print_totals("after:", &report.after);
    }
    if (ok && pack.verify && report.maps > 0) {
        cli_print_line("verified: %zu map%s as before", report.maps,
                       report.maps == 1 ? " draws" : "s draw");
    }
    return cli_status(ok);
}

static const cli_option options[] = {
    {"output", 'o', "DIR", "the folder for the maps and atlases"},
    {"to", 0, "tmx|tmj|json", "the format of the maps (default: each keeps its own)"},
    CLI_ENGINE_OPTION,
    {"extrude", 0, "N", "repeat each tile's edge pixels N times (default: 1)"},
    {"max-size", 0, "N", "the longest side of an atlas, in pixels (default: 4096)"},
    {"power-of-two", 0, NULL, "make both sides of each atlas a power of two"},
    {"mixed", 0, NULL, "put tiles of all sizes in one atlas, which needs Tiled 1.9"},
    {"keep", 0, "TILESET", "keep the tileset of this name whole, with its ids; may be repeated"},
    {"keep-class", 0, "CLASS", "keep all tiles and tilesets of this class; may be repeated"},
    {"embed-tilesets", 0, NULL, "put the tilesets inside every map"},
    {"texturepacker", 0, NULL, "describe each atlas in TexturePacker's JSON"},
    {"libgdx", 0, NULL, "describe the atlases in a libGDX .atlas file"},
    {"name", 0, "NAME", "start new files' names so (default: a lone map's name, or atlas)"},
    {"verify", 0, NULL, "draw each map before and after, and fail on any difference"},
    CLI_JOBS_OPTION,
    {0},
};

const cli_command pack_command = {
    .name = "pack",
    .usage = "MAP... -o DIR\nPICTURE... -o DIR",
    .summary = "write maps with atlases of just their tiles",
    .description =
        "Writes the maps to a folder that needs nothing outside itself. Unused tiles are dropped, "
        "identical ones are folded, and the rest go into extruded atlases, one for each tile size "
        "and offset. Flips, properties, classes, animations and collision shapes stay, and "
        "NAME-ids.json lists each tile's new gid.\n"
        "A folder stands for the maps in it or, if it has none, for its pictures. Loose pictures "
        "go into one atlas of mixed sizes, with TexturePacker's JSON unless --libgdx is given.",
    .examples = "tilebake pack levels -o build/levels --verify\n"
                "tilebake pack town.tmx cave.tmx -o build --to tmj --keep items\n"
                "tilebake pack sprites -o build --name sprites --libgdx",
    .options = options,
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run,
};
