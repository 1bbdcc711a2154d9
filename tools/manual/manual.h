// Writes the man pages, the completions and the command reference from the programs' commands.
#ifndef MANUAL_H
#define MANUAL_H

#include "cli/cli.h"

typedef struct manual_program {
    const char *name;
    const char *summary;
    const char *description;            // what holds for all of several commands
    const cli_command *const *commands; // ends with null; a lone command has an empty name
} manual_program;

// A piece of a longer text. Print it with "%.*s".
typedef struct manual_span {
    int length;
    const char *text;
} manual_span;

manual_span manual_whole(const char *text);

// Takes the next line off `*text`. Returns false once there is none.
bool manual_next_line(const char **text, manual_span *line);

// Whether the program's first argument names a command.
bool manual_has_commands(const manual_program *program);

// The two words of a name such as "eob list". A command of one word has an empty group.
manual_span manual_group(const cli_command *command);
const char *manual_last_word(const cli_command *command);

// Whether the command is the first of the program's with its group, which is not empty.
bool manual_starts_group(const manual_program *program, const cli_command *command);
bool manual_same_group(const cli_command *a, const cli_command *b);

// Such as "tilebake eob list", with `separator` for each space.
void manual_print_name(const manual_program *program, const cli_command *command, char separator);

// Prints the choices of "a|b|c" with spaces between them.
void manual_print_choices(const cli_option *option);

typedef enum manual_value {
    MANUAL_SWITCH,
    MANUAL_CHOICE,
    MANUAL_FOLDER,
    MANUAL_FILE,
    MANUAL_OTHER
} manual_value;

// Goes by what help calls the option's value.
manual_value manual_value_of(const cli_option *option);

// Each of these writes one file to standard output.
void manual_markdown(const manual_program *programs, size_t count);
void manual_man(const manual_program *program);
void manual_bash(const manual_program *program);
void manual_zsh(const manual_program *program);

#endif
