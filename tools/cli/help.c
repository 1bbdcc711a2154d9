// A command's --help.
#include "cli/cli.h"

#include <string.h>

enum { PAGE_WIDTH = 80, HELP_COLUMN = 26 };

// Continues a line that has reached `indent`.
static void print_wrapped(FILE *out, const char *text, int indent)
{
    int column = indent;
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > PAGE_WIDTH) {
            column = fprintf(out, "\n%*s", indent, "") - 1;
        }
        column += fprintf(out, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n') {
            column = fprintf(out, "\n%*s", indent, "") - 1;
        }
        text += *text != '\0';
    }
    fputc('\n', out);
}

const char *cli_next_line(const char *text, int *length)
{
    *length = (int)strcspn(text, "\n");
    return text + *length + (text[*length] == '\n');
}

void cli_print_usage(FILE *out, const char *program, const cli_command *command)
{
    const char *label = "usage:";
    for (const char *line = command->usage; *line; label = "") {
        int length;
        const char *next = cli_next_line(line, &length);
        fprintf(out, "%-6s %s %s%s%.*s\n", label, program, command->name,
                command->name[0] ? " " : "", length, line);
        line = next;
    }
}

static void print_option(FILE *out, const cli_option *option)
{
    int column = option->letter ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "  ");
    column += fprintf(out, "--%s%s%s", option->name, option->value ? " " : "",
                      option->value ? option->value : "");
    if (column + 2 > HELP_COLUMN) {
        fputc('\n', out);
        column = 0;
    }
    fprintf(out, "%*s", HELP_COLUMN - column, "");
    print_wrapped(out, option->help, HELP_COLUMN);
}

void cli_print_help(FILE *out, const char *program, const cli_command *command)
{
    cli_print_usage(out, program, command);
    fputc('\n', out);
    print_wrapped(out, command->description, 0);
    fputs("\nOptions:\n", out);
    for (const cli_option *option = command->options; option->name; option++) {
        print_option(out, option);
    }
    print_option(out, &(cli_option){"help", 'h', NULL, "show this help"});
    fputs("\nExamples:\n", out);
    for (const char *line = command->examples; *line;) {
        int length;
        const char *next = cli_next_line(line, &length);
        fprintf(out, "  %.*s\n", length, line);
        line = next;
    }
}
