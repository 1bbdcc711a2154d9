// A program's completion for zsh.
#include "manual/manual.h"

#include <string.h>

// Prints text for use between single quotes, in a specification where `special` have a meaning.
static void print_quoted(const char *text, const char *special)
{
    for (const char *at = text; *at; at++) {
        if (*at == '\'') {
            fputs("'\\'", stdout);
        } else if (strchr(special, *at)) {
            putchar('\\');
        }
        putchar(*at == '\n' ? ' ' : *at);
    }
}

// Every option may be repeated, which the star says.
static void print_option(const cli_option *option)
{
    manual_value value = manual_value_of(option);
    const char *equals = option->value ? "=" : "";
    if (option->letter) {
        printf("            '*'{-%c%s,--%s%s}'[", option->letter, option->value ? "+" : "",
               option->name, equals);
    } else {
        printf("            '*--%s%s[", option->name, equals);
    }
    print_quoted(option->help, "\\[]:");
    putchar(']');
    if (option->value) {
        putchar(':');
        print_quoted(option->value, "\\:");
        putchar(':');
    }
    if (value == MANUAL_CHOICE) {
        putchar('(');
        manual_print_choices(option);
        putchar(')');
    }
    printf("%s' \\\n", value == MANUAL_FOLDER  ? "_files -/"
                       : value == MANUAL_FILE  ? "_files"
                       : value == MANUAL_OTHER ? " "
                                               : "");
}

static void print_command(const cli_command *command)
{
    int words = (command->name[0] != '\0') + (manual_group(command).length > 0);
    printf("    '%s%s'*)\n        shift %d words; ((CURRENT -= %d))\n        _arguments -s -S \\\n",
           command->name, words ? " " : "", words, words);
    for (const cli_option *option = command->options; option->name; option++) {
        print_option(option);
    }
    puts("            '(- *)'{-h,--help}'[show the help]' '*:file:_files'\n        ;;");
}

// Lists the commands of `first`'s group, or with a null `first` all first words.
static void print_words(const manual_program *program, const cli_command *first)
{
    puts("        names=(");
    for (const cli_command *const *command = program->commands; *command; command++) {
        manual_span group = manual_group(*command);
        if (first ? manual_same_group(first, *command) : group.length == 0) {
            printf("            '%s:", manual_last_word(*command));
            print_quoted((*command)->summary, "\\");
            puts("'");
        } else if (!first && manual_starts_group(program, *command)) {
            printf("            '%.*s:a group of commands'\n", group.length, group.text);
        }
    }
    puts("        )\n        _describe command names\n        ;;");
}

void manual_zsh(const manual_program *program)
{
    printf("#compdef %s\n\n", program->name);
    puts("local -a names\n"
         "local before=\"${words[2,CURRENT-1]}\"\n"
         "case ${before:+$before } in");
    for (const cli_command *const *command = program->commands; *command; command++) {
        print_command(*command);
    }
    for (const cli_command *const *command = program->commands; *command; command++) {
        if (manual_starts_group(program, *command)) {
            printf("    '%.*s ')\n", manual_group(*command).length, (*command)->name);
            print_words(program, *command);
        }
    }
    if (manual_has_commands(program)) {
        puts("    '')\n        [[ $PREFIX == -* ]] && compadd -- --help --version");
        print_words(program, NULL);
    }
    puts("esac");
}
