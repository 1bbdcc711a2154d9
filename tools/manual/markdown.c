// The command reference, docs/commands.md.
#include "manual/manual.h"

#include <string.h>

// What stands between backticks is code, where only a table's bars need care.
static void print_text(const char *text, bool in_table)
{
    bool in_code = false;
    for (const char *at = text; *at; at++) {
        in_code ^= *at == '`';
        bool breaks_line = *at == '\n' && at > text && at[-1] != '\n' && at[1] != '\n' && at[1];
        if (*at == '\n' && in_table) {
            fputs("<br>", stdout);
            continue;
        }
        if (breaks_line || (*at == '|' ? in_table : !in_code && strchr("\\*_<[", *at))) {
            putchar('\\');
        }
        putchar(*at);
    }
}

static void print_options(const cli_option *options)
{
    puts("| Option | Meaning |\n|---|---|");
    for (const cli_option *option = options; option->name; option++) {
        char form[256];
        snprintf(form, sizeof form, "`--%s%s%s`", option->name, option->value ? " " : "",
                 option->value ? option->value : "");
        fputs("| ", stdout);
        if (option->letter) {
            printf("`-%c`, ", option->letter);
        }
        print_text(form, true);
        fputs(" | ", stdout);
        print_text(option->help, true);
        puts(" |");
    }
    putchar('\n');
}

static void print_command(const manual_program *program, const cli_command *command)
{
    fputs("\n## ", stdout);
    manual_print_name(program, command, ' ');
    puts("\n\n```text");
    manual_span line;
    for (const char *rest = command->usage; manual_next_line(&rest, &line);) {
        manual_print_name(program, command, ' ');
        printf(" %.*s\n", line.length, line.text);
    }
    puts("```\n");
    print_text(command->description, false);
    puts("\n");
    if (command->options->name) {
        print_options(command->options);
    }
    printf("Examples:\n\n```text\n%s\n```\n", command->examples);
}

static void print_contents_row(const manual_program *program, const cli_command *command)
{
    fputs("| [", stdout);
    manual_print_name(program, command, ' ');
    fputs("](#", stdout);
    manual_print_name(program, command, '-');
    fputs(") | ", stdout);
    print_text(command->summary, true);
    puts(" |");
}

static void print_each(const manual_program *programs, size_t count,
                       void (*print)(const manual_program *program, const cli_command *command))
{
    for (size_t i = 0; i < count; i++) {
        for (const cli_command *const *command = programs[i].commands; *command; command++) {
            print(&programs[i], *command);
        }
    }
}

void manual_markdown(const manual_program *programs, size_t count)
{
    puts("<!-- Generated from the commands' own texts. To refresh it:\n"
         "     cmake --build build --target reference -->\n\n"
         "# Commands\n\n| Command | Job |\n|---|---|");
    print_each(programs, count, print_contents_row);
    putchar('\n');
    print_text(programs->description, false);
    putchar('\n');
    print_each(programs, count, print_command);
}
