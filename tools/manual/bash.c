// A program's completion for bash. It needs nothing from the bash-completion package.
#include "manual/manual.h"

// Prints the cases that set `words` or `paths` for the value of an option.
static void print_values(const cli_command *command)
{
    for (const cli_option *option = command->options; option->name; option++) {
        manual_value value = manual_value_of(option);
        if (value == MANUAL_SWITCH) {
            continue;
        }
        printf("        --%s", option->name);
        if (option->letter) {
            printf(" | -%c", option->letter);
        }
        if (value == MANUAL_CHOICE) {
            fputs(") paths='' words='", stdout);
            manual_print_choices(option);
            puts("' ;;");
        } else {
            printf(") paths='%s' ;;\n", value == MANUAL_FOLDER ? "dirnames"
                                        : value == MANUAL_FILE ? "default"
                                                               : "");
        }
    }
}

static void print_command(const cli_command *command)
{
    printf("    '%s%s'*)\n        options='--help", command->name, command->name[0] ? " " : "");
    for (const cli_option *option = command->options; option->name; option++) {
        printf(" --%s", option->name);
    }
    puts("' paths=default\n        case $previous in");
    print_values(command);
    puts("        esac\n        ;;");
}

static void print_group(const manual_program *program, const cli_command *first)
{
    manual_span group = manual_group(first);
    printf("    '%.*s ') options=--help words='", group.length, group.text);
    for (const cli_command *const *command = program->commands; *command; command++) {
        if (manual_same_group(first, *command)) {
            printf("%s ", manual_last_word(*command));
        }
    }
    puts("' ;;");
}

static void print_first_words(const manual_program *program)
{
    fputs("    '') options='--help --version' words='", stdout);
    for (const cli_command *const *command = program->commands; *command; command++) {
        manual_span group = manual_group(*command);
        if (group.length == 0) {
            printf("%s ", (*command)->name);
        } else if (manual_starts_group(program, *command)) {
            printf("%.*s ", group.length, group.text);
        }
    }
    puts("' ;;");
}

void manual_bash(const manual_program *program)
{
    printf("_%s() {\n", program->name);
    puts("    local word=$2 previous=$3 before='' options='' words='' paths='' i\n"
         "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]} # --option=value\n"
         "    for ((i = 1; i < COMP_CWORD; i++)); do before+=\"${COMP_WORDS[i]} \"; done\n"
         "    case $before in");
    for (const cli_command *const *command = program->commands; *command; command++) {
        print_command(*command);
    }
    for (const cli_command *const *command = program->commands; *command; command++) {
        if (manual_starts_group(program, *command)) {
            print_group(program, *command);
        }
    }
    if (manual_has_commands(program)) {
        print_first_words(program);
    }
    puts("    esac\n"
         "    [[ $word == -* ]] && words=$options paths=''\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
         "    [[ -z $paths ]] || compopt -o \"$paths\"\n"
         "}");
    printf("complete -F _%s %s\n", program->name, program->name);
}
