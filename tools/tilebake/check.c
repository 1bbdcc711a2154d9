#include "commands.h"

#include <tilebake/check.h>

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void print(const tbk_report *report)
{
    for (size_t i = 0; i < report->count; i++) {
        const tbk_problem *problem = &report->problems[i];
        char position[32] = "";
        if (problem->line) {
            snprintf(position, sizeof position, ":%u:%u", problem->line, problem->column);
        }
        cli_print_line("%s%s: %s: %s [%s]", problem->file, position,
                       problem->is_error ? "error" : "warning", problem->message, problem->code);
    }
    cli_print_line("%zu file%s, %zu error%s, %zu warning%s", report->files, plural(report->files),
                   report->errors, plural(report->errors), report->warnings,
                   plural(report->warnings));
}

static int run(cli_call *call)
{
    int engine = -1;
    if (!cli_choice(call, "for", &engine)) {
        return CLI_FAILED;
    }
    tbk_report *report = tbk_check(call->operands, call->operand_count,
                                   &(tbk_check_options){engine == 0}, &call->options, &call->error);
    if (!report) {
        return CLI_FAILED;
    }
    bool found = report->errors > 0 || (report->warnings > 0 && cli_has(call, "strict"));
    int status = found ? CLI_FOUND : CLI_OK;
    if (!cli_has(call, "json")) {
        print(report);
    } else if (!tbk_report_write_json(report, cli_stdout(), &call->error)) {
        status = CLI_FAILED;
    }
    tbk_report_free(report);
    return status;
}

const cli_command check_command = {
    .name = "check",
    .usage = "PATH... [OPTION]...",
    .summary = "find broken references before the game does",
    .description =
        "Checks maps, tilesets and templates, all that lie in and below the given folders, and the "
        "files that they refer to. Each problem is listed with its file and line, and with its "
        "layer, cell or object.\n\n"
        "Errors are missing and unreadable files, paths in the wrong letter case, gids and "
        "animation frames without a tile, overlapping tilesets, duplicate ids, references to "
        "objects that do not exist, and unresolved merge conflicts. With any of them the exit "
        "status is 1.",
    .examples = "tilebake check maps\n"
                "tilebake check build/maps --for phaser --json",
    .options =
        (const cli_option[]){{"json", 0, NULL, "print the report as JSON"},
                             {"for", 0, "phaser", "also find what the engine cannot load or draw"},
                             {"strict", 0, NULL, "exit with 1 for warnings too"},
                             CLI_PROJECT_OPTION,
                             CLI_JOBS_OPTION,
                             {NULL}},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run};
