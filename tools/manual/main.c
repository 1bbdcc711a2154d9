// Writes the whole manual into a folder.
#include "manual/manual.h"

#include "base/memory.h"
#include "tilebake-view/command.h"
#include "tilebake/commands.h"

#include <stdlib.h>
#include <unistd.h>

static const manual_program programs[] = {
    {"tilebake", "convert, pack, draw and check 2D game maps and their art",
     "Results go to standard output, and messages to standard error as "
     "`file:line:column: error: cause`. Outputs appear whole or not at all, an input is replaced "
     "only when it is named as the output, and missing output folders are created.\n\n"
     "The exit status is 0 for success, 1 when a command found errors, differences or conflicts, "
     "and 2 when it could not do its job.\n\n"
     "`tilebake COMMAND --help` gives a command's options and examples, and `tilebake --version` "
     "the version.",
     tilebake_commands},
    {"tilebake-view", "preview 2D game maps and their art in a window", NULL,
     (const cli_command *const[]){&view_command, NULL}},
};

static void check(bool succeeded, const char *name)
{
    if (!succeeded) {
        perror(name);
        exit(CLI_FAILED);
    }
}

static void write_file(const char *prefix, const manual_program *program, const char *suffix,
                       void (*print)(const manual_program *program))
{
    char name[64];
    snprintf(name, sizeof name, "%s%s%s", prefix, program->name, suffix);
    check(freopen(name, "w", stdout), name);
    print(program);
    check(fflush(stdout) == 0 && !ferror(stdout), name);
}

static void print_reference(const manual_program *first)
{
    manual_markdown(first, TBKI_COUNT(programs));
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("usage: tilebake-manual FOLDER\n", stderr);
        return CLI_FAILED;
    }
    check(chdir(arguments[1]) == 0, arguments[1]);
    write_file("", programs, ".md", print_reference);
    for (size_t i = 0; i < TBKI_COUNT(programs); i++) {
        write_file("", &programs[i], ".1", manual_man);
        write_file("", &programs[i], ".bash", manual_bash);
        write_file("_", &programs[i], "", manual_zsh);
    }
    return CLI_OK;
}
