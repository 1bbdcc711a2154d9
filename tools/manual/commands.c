// What the manual's formats ask about commands and options.
#include "manual/manual.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>

manual_span manual_whole(const char *text)
{
    return (manual_span){(int)strlen(text), text};
}

bool manual_next_line(const char **text, manual_span *line)
{
    line->text = *text;
    *text = cli_next_line(*text, &line->length);
    return *text != line->text;
}

bool manual_has_commands(const manual_program *program)
{
    return program->commands[0]->name[0] != '\0';
}

manual_span manual_group(const cli_command *command)
{
    const char *space = strchr(command->name, ' ');
    return (manual_span){space ? (int)(space - command->name) : 0, command->name};
}

const char *manual_last_word(const cli_command *command)
{
    const char *space = strchr(command->name, ' ');
    return space ? space + 1 : command->name;
}

bool manual_same_group(const cli_command *a, const cli_command *b)
{
    int length = manual_group(a).length;
    return length == manual_group(b).length && strncmp(a->name, b->name, (size_t)length) == 0;
}

bool manual_starts_group(const manual_program *program, const cli_command *command)
{
    const cli_command *const *first = program->commands;
    while (!manual_same_group(*first, command)) {
        first++;
    }
    return *first == command && manual_group(command).length > 0;
}

void manual_print_name(const manual_program *program, const cli_command *command, char separator)
{
    fputs(program->name, stdout);
    if (command->name[0]) {
        putchar(separator);
    }
    for (const char *at = command->name; *at; at++) {
        putchar(*at == ' ' ? separator : *at);
    }
}

void manual_print_choices(const cli_option *option)
{
    for (const char *at = option->value; *at; at++) {
        putchar(*at == '|' ? ' ' : *at);
    }
}

manual_value manual_value_of(const cli_option *option)
{
    static const char *const file_words[] = {"FILE", "PATH", "MAP", "SRC", "OUT", "SHEET"};
    if (!option->value) {
        return MANUAL_SWITCH;
    }
    if (strchr(option->value, '|') || islower((unsigned char)option->value[0])) {
        return MANUAL_CHOICE;
    }
    if (strstr(option->value, "DIR")) {
        return MANUAL_FOLDER;
    }
    for (size_t i = 0; i < TBKI_COUNT(file_words); i++) {
        if (strstr(option->value, file_words[i])) {
            return MANUAL_FILE;
        }
    }
    return MANUAL_OTHER;
}
