#include "commands.h"

#include <tilebake/review.h>

// git passes the path, then a file, hash and mode for each version, and for a renamed file the new
// path and a header. For a file with conflicts it passes the path alone.
enum { GIT_OLD = 1, GIT_NEW = 4, GIT_COUNT = 7, GIT_NEW_PATH = 7, GIT_RENAME_COUNT = 9 };

static bool show(cli_call *call, const tbk_diff *diff)
{
    const char *picture = cli_text(call, "picture");
    if (cli_has(call, "json")) {
        if (!tbk_diff_write_json(diff, cli_stdout(), &call->error)) {
            return false;
        }
    } else {
        for (size_t i = 0; i < diff->count; i++) {
            cli_print_line("%s", diff->changes[i].text);
        }
    }
    return !picture || tbk_diff_save_picture(diff, picture, &call->options, &call->error);
}

static int compare(cli_call *call, const char *before, const char *after, const char *path)
{
    tbk_diff *diff =
        tbk_diff_files(before, after, &(tbk_review_options){path}, &call->options, &call->error);
    int status = !diff || !show(call, diff) ? CLI_FAILED : diff->count ? CLI_FOUND : CLI_OK;
    tbk_diff_free(diff);
    return status;
}

// git stops at the first driver that fails, so nothing here does.
static int run_for_git(cli_call *call)
{
    const char **words = call->operands;
    size_t count = call->operand_count;
    if (count == 1) {
        cli_print_line("* Unmerged path %s", words[0]);
        return CLI_OK;
    }
    if (count < GIT_COUNT) {
        return cli_status(cli_misuse(call, "--git takes the arguments that git gives its driver"));
    }
    const char *path = words[count > GIT_NEW_PATH ? GIT_NEW_PATH : 0];
    cli_print_line("diff --tilebake a/%s b/%s", words[0], path);
    int status = compare(call, words[GIT_OLD], words[GIT_NEW], path);
    if (status == CLI_FAILED) {
        cli_print_line("cannot be compared (%s); try `git diff --no-ext-diff`",
                       call->error.message);
    } else if (status == CLI_OK) {
        cli_print_line("the same, but for %s",
                       count > GIT_NEW_PATH ? "its name" : "how it is stored");
    }
    return CLI_OK;
}

static int run(cli_call *call)
{
    if (cli_has(call, "git")) {
        return run_for_git(call);
    }
    return call->operand_count == 2
               ? compare(call, call->operands[0], call->operands[1], cli_text(call, "path"))
               : cli_status(cli_misuse(call, "name two files"));
}

const cli_command diff_command = {
    .name = "diff",
    .usage = "A B [OPTION]...",
    .summary = "show what changed between two maps or tilesets",
    .description =
        "Compares two maps, tilesets or templates by what they mean: cells as regions, layers and "
        "objects by id, and properties by name. Their syntax, encoding, chunks and gid numbering "
        "do not count. The exit status is 1 if they differ.",
    .examples = "tilebake diff old/level.tmx level.tmx --picture changes.png\n"
                "git config diff.tilebake.command 'tilebake diff --git --'",
    .options =
        (const cli_option[]){
            {"picture", 'o', "OUT.png", "also draw both maps, with the changes marked"},
            {"json", 0, NULL, "print the changes as JSON"},
            {"path", 0, "FILE", "the file that A and B are copies of, where relative paths start"},
            CLI_PROJECT_OPTION,
            {"git", 0, NULL, "take the arguments that git gives a diff driver, and exit with 0"},
            CLI_JOBS_OPTION,
            {NULL}},
    .min_operands = 1,
    .max_operands = GIT_RENAME_COUNT,
    .run = run};
