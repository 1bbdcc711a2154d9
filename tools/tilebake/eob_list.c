#include "commands.h"

#include "json/emit.h"

#include <tilebake/eob.h>

static void print_table(const tbk_eob_game *game)
{
    cli_print_line("%-13s %-13s %-11s %8s  %-11s %8s", "ARCHIVE", "NAME", "KIND", "SIZE",
                   "COMPRESSION", "UNPACKED");
    for (size_t i = 0; i < game->member_count; i++) {
        const tbk_eob_member *member = &game->members[i];
        cli_print_line("%-13s %-13s %-11s %8zu  %-11s %8zu",
                       member->archive[0] ? member->archive : "-", member->name,
                       tbk_eob_kind_name(member->kind), member->bytes.size,
                       tbk_codec_name(member->codec), member->unpacked_size);
    }
}

static bool print_json(const tbk_eob_game *game, tbk_error *error)
{
    tbki_writer out;
    tbki_writer_start(&out, cli_stdout(), error);
    tbki_json_emitter json = {.out = &out, .style = TBKI_JSON_INDENTED};
    tbki_json_begin_array(&json);
    for (size_t i = 0; i < game->member_count; i++) {
        const tbk_eob_member *member = &game->members[i];
        tbki_json_begin_object(&json);
        tbki_json_string(tbki_json_key(&json, "name"), member->name);
        tbki_json_string(tbki_json_key(&json, "archive"), member->archive);
        tbki_json_string(tbki_json_key(&json, "kind"), tbk_eob_kind_name(member->kind));
        tbki_json_int(tbki_json_key(&json, "size"), (int64_t)member->bytes.size);
        tbki_json_string(tbki_json_key(&json, "compression"), tbk_codec_name(member->codec));
        tbki_json_int(tbki_json_key(&json, "unpacked_size"), (int64_t)member->unpacked_size);
        tbki_json_end_object(&json);
    }
    tbki_json_end_array(&json);
    return tbki_writer_flush(&out);
}

static bool report_damage(const tbk_eob_game *game, tbk_error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < game->member_count; i++) {
        if (game->members[i].damage) {
            cli_report("error", game->members[i].damage);
            count++;
        }
    }
    return count == 0 || tbki_fail(error, TBK_ERROR_INVALID, tbki_in_file(game->path),
                                   "%zu of %zu members cannot be read", count, game->member_count);
}

static int run(cli_call *call)
{
    tbk_eob_game *game = tbk_eob_open(call->operands[0], &call->options, &call->error);
    bool ok = game;
    if (game && cli_has(call, "json")) {
        ok = print_json(game, &call->error);
    } else if (game) {
        print_table(game);
    }
    ok = ok && report_damage(game, &call->error);
    tbk_eob_close(game);
    return cli_status(ok);
}

const cli_command eob_list_command = {
    .name = "eob list",
    .usage = "SRC [--json]",
    .summary = "list the members of an Eye of the Beholder game",
    .description = "Shows each member's archive, kind, size and compression. SRC is a game's "
                   "folder, a PAK archive or one loose file.",
    .examples = "tilebake eob list samples/dungeon\n"
                "tilebake eob list samples/dungeon/DUNGEON.PAK --json",
    .options = (const cli_option[]){{"json", 0, NULL, "print an array of objects"}, {NULL}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
