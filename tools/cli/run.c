// Parses a command's arguments and runs it.
#include "cli/cli.h"

#include "base/file.h"
#include "base/memory.h"

#include <getopt.h>
#include <signal.h>
#include <string.h>
#include <tilebake/project.h>

enum { OPERAND = 1, FIRST_LONG = 256 };

static volatile sig_atomic_t received_signal;

static void note_signal(int number)
{
    received_signal = number;
}

static bool was_interrupted(void *user)
{
    (void)user;
    return received_signal != 0;
}

// The first signal lets the job remove its temporary files. A second one ends the program at once.
static void catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < TBKI_COUNT(numbers); i++) {
        struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
        struct sigaction inherited;
        if (sigaction(numbers[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
            sigaction(numbers[i], &action, NULL);
        }
    }
    signal(SIGXFSZ, SIG_IGN); // a file size limit then fails the write, as a full disk does
}

static const cli_option *option_for(const cli_command *command, int code)
{
    if (code >= FIRST_LONG) {
        return &command->options[code - FIRST_LONG];
    }
    for (const cli_option *option = command->options; option->name; option++) {
        if (option->letter && option->letter == code) {
            return option;
        }
    }
    return NULL;
}

static bool refuse_option(cli_call *call, int code, const char *argument)
{
    const cli_option *known = option_for(call->command, optopt);
    if (known) {
        return cli_misuse(call, "--%s %s value", known->name, code == ':' ? "needs a" : "takes no");
    }
    if (optopt) {
        return cli_misuse(call, "unknown option -%c", optopt);
    }
    size_t length = strcspn(argument + 2, "=");
    for (const cli_option *option = call->command->options; option->name; option++) {
        if (strncmp(option->name, argument + 2, length) == 0) {
            return cli_misuse(call, "%s is short for several options, such as --%s", argument,
                              option->name);
        }
    }
    return cli_misuse(call, "unknown option %s", argument);
}

// A command's options as getopt_long takes them.
typedef struct getopt_tables {
    const char *shorts;
    const struct option *longs;
} getopt_tables;

// A member is null if memory ran out.
static getopt_tables tables_for(const cli_option *options, tbki_arena *arena)
{
    size_t option_count = 0;
    while (options[option_count].name) {
        option_count++;
    }
    struct option *longs = tbki_arena_alloc(arena, option_count + 2, sizeof *longs);
    const char *shorts = "-:h";
    for (size_t i = 0; longs && shorts && i < option_count; i++) {
        longs[i] =
            (struct option){options[i].name, options[i].value != NULL, NULL, FIRST_LONG + (int)i};
        if (options[i].letter) {
            shorts = tbki_arena_format(arena, "%s%c%s", shorts, options[i].letter,
                                       options[i].value ? ":" : "");
        }
    }
    if (longs) {
        longs[option_count] = (struct option){"help", no_argument, NULL, 'h'};
    }
    return (getopt_tables){shorts, longs};
}

// `arguments[0]` is the command's name. Sets `wants_help` and stops if it meets --help.
static bool parse(cli_call *call, tbki_arena *arena, int count, char **arguments, bool *wants_help)
{
    size_t most = (size_t)count;
    for (int i = 0; i < count; i++) {
        most += strlen(arguments[i]); // short switches can share an argument
    }
    call->operands = tbki_arena_alloc(arena, (size_t)count, sizeof *call->operands);
    call->given = tbki_arena_alloc(arena, most, sizeof *call->given);
    getopt_tables tables = tables_for(call->command->options, arena);
    if (!tables.longs || !tables.shorts || !call->operands || !call->given) {
        return tbki_fail_memory(&call->error);
    }
    for (int code;
         (code = getopt_long(count, arguments, tables.shorts, tables.longs, NULL)) != -1;) {
        if (code == 'h') {
            *wants_help = true;
            return true;
        }
        if (code == '?' || code == ':') {
            return refuse_option(call, code, arguments[optind - 1]);
        }
        if (code == OPERAND) {
            call->operands[call->operand_count++] = optarg;
        } else {
            const cli_option *option = option_for(call->command, code);
            call->given[call->given_count++] = (cli_given){option, option->value ? optarg : ""};
        }
    }
    while (optind < count) {
        call->operands[call->operand_count++] = arguments[optind++];
    }
    if (call->operand_count > call->command->max_operands) {
        return cli_misuse(call, "unexpected argument \"%s\"",
                          call->operands[call->command->max_operands]);
    }
    return call->operand_count >= call->command->min_operands ||
           cli_misuse(call, "too few arguments");
}

static int run_parsed(cli_call *call)
{
    int32_t threads = (int32_t)tbk_processor_count();
    if (!cli_int(call, "jobs", 1, 256, &threads)) {
        return CLI_FAILED;
    }
    catch_signals();
    call->options.threads = (unsigned)threads;
    call->options.listener = cli_listener();
    call->options.listener.cancelled = was_interrupted;
    tbk_assets *assets = tbk_assets_create(NULL, &call->error);
    call->options.assets = assets;
    const char *project_path = assets ? cli_text(call, "project") : NULL;
    tbk_project *project =
        project_path ? tbk_project_load(project_path, &call->options, &call->error) : NULL;
    call->options.project = project;
    int status = assets && (project || !project_path) ? call->command->run(call) : CLI_FAILED;
    tbk_project_free(project);
    tbk_assets_free(assets);
    cli_clear_progress();
    return status;
}

int cli_run(const char *program, const cli_command *command, int count, char **arguments)
{
    tbki_arena arena = tbki_arena_start(NULL);
    cli_call call = {.command = command};
    cli_name_program(program);
    bool wants_help = false;
    int status = cli_status(parse(&call, &arena, count, arguments, &wants_help));
    if (wants_help) {
        cli_print_help(stdout, program, command);
    } else if (status == CLI_OK) {
        status = run_parsed(&call);
    }
    cli_release_warnings(status == CLI_FAILED ? &call.error : NULL);
    if (status != CLI_FAILED && (fflush(stdout) != 0 || ferror(stdout))) {
        status = cli_status(tbki_fail_system(&call.error, NULL, "write to standard output"));
    }
    if (status == CLI_FAILED && call.error.kind != TBK_ERROR_NONE && !received_signal) {
        cli_report("error", &call.error);
        if (call.error.kind == TBK_ERROR_ARGUMENT && !call.error.file[0]) {
            cli_print_usage(stderr, program, command);
        }
    }
    tbki_arena_free(&arena);
    if (received_signal) {
        raise(received_signal); // so that the shell or make sees why it ended
    }
    return status;
}
