// What both programs share: one description of a command gives its parser, its help and its manual.
#ifndef CLI_H
#define CLI_H

#include "base/error.h"

#include <stdio.h>
#include <tilebake/output.h>

enum { CLI_OK = 0, CLI_FOUND = 1, CLI_FAILED = 2 }; // FOUND: errors, differences or conflicts

typedef struct cli_option {
    const char *name;  // without its dashes
    char letter;       // the short form, or 0
    const char *value; // what help calls its value, such as "WxH" or "csv|zlib"; null for a switch
    const char *help;
} cli_option;

#define CLI_JOBS_OPTION                                                                            \
    {                                                                                              \
        "jobs", 'j', "N", "use N cores (default: all)"                                             \
    }

// Like the jobs, it goes into `cli_call.options` before the command runs.
#define CLI_PROJECT_OPTION                                                                         \
    {                                                                                              \
        "project", 0, "FILE", "the .tiled-project that defines the custom classes"                 \
    }

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;          // such as "convert" or "eob list"
    const char *usage;         // what follows the name, a line for each form
    const char *summary;       // a few words, for the list of commands
    const char *description;   // paragraphs, wrapped when they are shown
    const char *examples;      // a command on each line
    const cli_option *options; // ends with a null name
    size_t min_operands, max_operands;
    int (*run)(cli_call *call); // returns the exit status; with CLI_FAILED, `call->error` is shown
} cli_command;

typedef struct cli_given {
    const cli_option *option;
    const char *value;
} cli_given;

struct cli_call {
    const cli_command *command;
    const char **operands;
    size_t operand_count;
    cli_given *given;
    size_t given_count;
    tbk_options options; // with threads, shared assets, and warnings and progress on standard error
    tbk_error error;
};

// Parses `arguments`, of which the first is passed over, runs the command, and returns the exit
// status. A program with one command gives it an empty name.
int cli_run(const char *program, const cli_command *command, int count, char **arguments);

void cli_print_usage(FILE *out, const char *program, const cli_command *command);
void cli_print_help(FILE *out, const char *program, const cli_command *command);

// Measures the first line of `text`, and returns the start of the next.
const char *cli_next_line(const char *text, int *length);

// ---- Options. Of a repeated one the last counts. An absent one leaves `value` as it is.

bool cli_has(const cli_call *call, const char *name);
const char *cli_text(const cli_call *call, const char *name); // null if absent

// Every value of a repeatable option: null once `index` is past the last.
const char *cli_text_at(const cli_call *call, const char *name, size_t index);

// These fail with a message in `call->error`.
bool cli_require(cli_call *call, const char *name);
bool cli_int(cli_call *call, const char *name, int32_t min, int32_t max, int32_t *value);
bool cli_real(cli_call *call, const char *name, double min, double max, double *value);
bool cli_size(cli_call *call, const char *name, int32_t *width, int32_t *height); // WxH, or N
bool cli_reals(cli_call *call, const char *name, size_t count, double *values);   // X,Y,...

// The index of the value among those of the option's "a|b|c".
bool cli_choice(cli_call *call, const char *name, int *value);

// Fails because of how the command was called.
#define cli_misuse(call, ...)                                                                      \
    tbki_fail(&(call)->error, TBK_ERROR_ARGUMENT, TBKI_NOWHERE, __VA_ARGS__)

static inline int cli_status(bool succeeded)
{
    return succeeded ? CLI_OK : CLI_FAILED;
}

// ---- Printing

// Sets what stands before a message about no file. It is "tilebake" at first.
void cli_name_program(const char *name);

// A message on standard error. `severity` is "error", "warning" or "note".
void cli_report(const char *severity, const tbk_error *error);

// One line on standard output, with control characters made harmless.
void cli_print_line(const char *format, ...) TBKI_PRINTF(1);

tbk_sink cli_stdout(void);

// Shows warnings, and on a terminal the progress of long work.
tbk_listener cli_listener(void);
void cli_clear_progress(void);

// A file that cannot be loaded is a warning at first, and an error once the job needs it. So that
// it is said once, such warnings can be held back. Releasing shows those that were no error since.
void cli_hold_warnings(void);
void cli_release_warnings(const tbk_error *failure); // the error that is to follow, or null

#endif
