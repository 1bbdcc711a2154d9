// A program's man page.
#include "manual/manual.h"

// Plain characters that roff would obey, or would set as ones that cannot be pasted into a shell.
static const char *escape_for(char letter)
{
    switch (letter) {
    case '\\':
        return "\\e";
    case '-':
        return "\\-";
    case '\'':
        return "\\(aq";
    case '`':
        return "\\(ga";
    case '"':
        return "\\(dq";
    case '~':
        return "\\(ti";
    case '^':
        return "\\(ha";
    default:
        return NULL;
    }
}

// What stands between backticks in prose is set in bold.
static void print_text(manual_span span, bool is_prose)
{
    bool bold = false;
    if (span.text[0] == '.') {
        fputs("\\&", stdout);
    }
    for (int i = 0; i < span.length; i++) {
        const char *escape = escape_for(span.text[i]);
        if (is_prose && span.text[i] == '`') {
            bold = !bold;
            escape = bold ? "\\fB" : "\\fR";
        }
        escape ? fputs(escape, stdout) : putchar(span.text[i]);
    }
}

static void print_prose(const char *text)
{
    manual_span line;
    while (manual_next_line(&text, &line)) {
        print_text(line, true);
        puts(line.length == 0 ? ".PP" : *text && *text != '\n' ? "\n.br" : "");
    }
}

static void print_usage(const manual_program *program, const cli_command *command)
{
    manual_span line;
    for (const char *rest = command->usage; manual_next_line(&rest, &line);) {
        fputs("\\fB", stdout);
        print_text(manual_whole(program->name), false);
        printf("%s%s\\fR ", command->name[0] ? " " : "", command->name);
        print_text(line, false);
        puts(*rest ? "\n.br" : "");
    }
}

static void print_options(const cli_command *command)
{
    for (const cli_option *option = command->options; option->name; option++) {
        puts(".TP");
        if (option->letter) {
            printf("\\fB\\-%c\\fR, ", option->letter);
        }
        fputs("\\fB\\-\\-", stdout);
        print_text(manual_whole(option->name), false);
        if (option->value) {
            fputs("\\fR \\fI", stdout);
            print_text(manual_whole(option->value), false);
        }
        puts("\\fR");
        print_prose(option->help);
    }
}

static void print_examples(const cli_command *command)
{
    puts(".EX");
    manual_span line;
    for (const char *rest = command->examples; manual_next_line(&rest, &line);) {
        print_text(line, false);
        putchar('\n');
    }
    puts(".EE");
}

static void print_lone_command(const manual_program *program, const cli_command *command)
{
    print_usage(program, command);
    puts(".SH DESCRIPTION");
    print_prose(command->description);
    puts(".SH OPTIONS");
    print_options(command);
    puts(".SH EXAMPLES");
    print_examples(command);
    puts(".SH SEE ALSO\n.BR tilebake (1)");
}

static void print_commands(const manual_program *program)
{
    printf("\\fB%s\\fR COMMAND [ARGUMENT]...\n.SH DESCRIPTION\n", program->name);
    print_prose(program->description);
    puts(".PD 0\n.sp");
    for (const cli_command *const *command = program->commands; *command; command++) {
        printf(".TP 14\n\\fB%s\\fR\n", (*command)->name);
        print_prose((*command)->summary);
    }
    puts(".PD\n.SH COMMANDS");
    for (const cli_command *const *command = program->commands; *command; command++) {
        printf(".SS %s\n", (*command)->name);
        print_usage(program, *command);
        puts(".PP");
        print_prose((*command)->description);
        print_options(*command);
        puts(".PP\nExamples:\n.RS 2");
        print_examples(*command);
        puts(".RE");
    }
    puts(".SH SEE ALSO\n.BR tilebake\\-view (1)");
}

void manual_man(const manual_program *program)
{
    // Hyphenation would split the names of options and files.
    printf(".TH %s 1 \"\" \"tilebake %s\"\n", program->name, tbk_version());
    puts(".nr HY 0\n.nh\n.ds AD l\n.ad l\n.SH NAME");
    printf("%s \\- %s\n.SH SYNOPSIS\n", program->name, program->summary);
    if (manual_has_commands(program)) {
        print_commands(program);
    } else {
        print_lone_command(program, program->commands[0]);
    }
}
