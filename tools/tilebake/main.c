// Finds the command that the arguments name.
#include "commands.h"

#include <string.h>

static void print_overview(FILE *out, const char *group)
{
    fputs("usage: tilebake COMMAND [ARGUMENT]...\n\nCommands:\n", out);
    for (const cli_command *const *command = tilebake_commands; *command; command++) {
        if (strncmp((*command)->name, group, strlen(group)) == 0) {
            fprintf(out, "  %-13s %s\n", (*command)->name, (*command)->summary);
        }
    }
    fputs("\n`tilebake COMMAND --help` gives a command's options and examples.\n", out);
}

// Whether `word` is the first word of `name`.
static bool starts_name(const char *name, const char *word)
{
    size_t length = strcspn(name, " ");
    return strlen(word) == length && strncmp(name, word, length) == 0;
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

int main(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "--version") == 0) {
        printf("tilebake %s\n", tbk_version());
        return CLI_OK;
    }
    bool help_first = count > 1 && asks_for_help(arguments[1]);
    int at = 1 + help_first;
    const char *group = "";
    for (const cli_command *const *command = tilebake_commands; at < count && *command; command++) {
        if (!starts_name((*command)->name, arguments[at])) {
            continue;
        }
        const char *second = strchr((*command)->name, ' ');
        int last = at + (second != NULL);
        group = arguments[at];
        if (second && (last >= count || strcmp(second + 1, arguments[last]) != 0)) {
            continue;
        }
        if (help_first) {
            cli_print_help(stdout, "tilebake", *command);
            return CLI_OK;
        }
        cli_hold_warnings();
        return cli_run("tilebake", *command, count - last, arguments + last);
    }

    at += group[0] != '\0';
    bool helps = at < count ? asks_for_help(arguments[at]) : help_first;
    if (!helps && at < count) {
        tbk_error error;
        tbki_fail(&error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE, "unknown command \"%s\"",
                  arguments[at]);
        cli_report("error", &error);
    }
    print_overview(helps ? stdout : stderr, group);
    return cli_status(helps);
}
