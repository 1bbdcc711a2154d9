// Messages, progress and results on the terminal.
#include "cli/cli.h"

#include "base/file.h"
#include "base/table.h"
#include "base/text.h"
#include "base/thread.h"

#include <time.h>
#include <unistd.h>

enum { QUIET_MS = 300, REDRAW_MS = 100 };

static tbki_lock terminal_lock = TBKI_LOCK_INIT;
static const char *program_name = "tilebake";
static int64_t next_progress_ms;
static bool progress_shown;
static tbki_arena held_memory;
static tbki_table held; // a warning's text, to whether it has become an error; unused without arena

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void erase_progress(void)
{
    if (progress_shown) {
        fputs("\r\033[K", stderr);
        progress_shown = false;
    }
}

void cli_clear_progress(void)
{
    tbki_lock_take(&terminal_lock);
    erase_progress();
    tbki_lock_release(&terminal_lock);
}

static void show_progress(void *user, size_t done, size_t total)
{
    (void)user;
    tbki_lock_take(&terminal_lock);
    if (total > 0 && now_ms() >= next_progress_ms) {
        fprintf(stderr, "\r%3zu%% (%zu of %zu)\033[K", done * 100 / total, done, total);
        progress_shown = true;
        next_progress_ms = now_ms() + REDRAW_MS;
    }
    tbki_lock_release(&terminal_lock);
}

void cli_name_program(const char *name)
{
    program_name = name;
}

typedef struct message {
    char text[sizeof(tbk_error) + 64];
} message;

static message word(const char *severity, const tbk_error *error)
{
    tbk_error named = *error;
    if (!named.file[0]) {
        snprintf(named.file, sizeof named.file, "%s", program_name);
    }
    message worded;
    tbk_error_format(&named, severity, worded.text, sizeof worded.text);
    return worded;
}

static void drop_held_warning(const tbk_error *error)
{
    tbki_entry *entry = tbki_table_find_text(&held, word("warning", error).text);
    if (entry) {
        entry->number = true;
    }
}

void cli_report(const char *severity, const tbk_error *error)
{
    tbki_lock_take(&terminal_lock);
    drop_held_warning(error);
    erase_progress();
    fprintf(stderr, "%s\n", word(severity, error).text);
    tbki_lock_release(&terminal_lock);
}

// A warning that has a kind is a failure which the job may yet get by with.
static void show_warning(void *user, const tbk_error *warning)
{
    (void)user;
    tbki_lock_take(&terminal_lock);
    bool is_held = held.arena && warning->kind != TBK_ERROR_NONE &&
                   tbki_table_put_text(&held, word("warning", warning).text);
    tbki_lock_release(&terminal_lock);
    if (!is_held) {
        cli_report("warning", warning);
    }
}

void cli_hold_warnings(void)
{
    held_memory = tbki_arena_start(NULL);
    held = (tbki_table){.arena = &held_memory};
}

void cli_release_warnings(const tbk_error *failure)
{
    if (failure) {
        drop_held_warning(failure);
    }
    tbki_table_sort(&held); // threads have added them in any order
    for (const tbki_entry *entry = held.first; entry; entry = entry->next) {
        if (!entry->number) {
            fprintf(stderr, "%s\n", entry->key);
        }
    }
    held = (tbki_table){0};
    tbki_arena_free(&held_memory);
}

tbk_listener cli_listener(void)
{
    next_progress_ms = now_ms() + QUIET_MS;
    return (tbk_listener){.warning = show_warning,
                          .progress = isatty(STDERR_FILENO) ? show_progress : NULL};
}

void cli_print_line(const char *format, ...)
{
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    tbki_make_printable(line);
    cli_clear_progress();
    puts(line);
}

static bool write_stdout(void *user, const void *bytes, size_t size, tbk_error *error)
{
    (void)user;
    cli_clear_progress();
    return fwrite(bytes, 1, size, stdout) == size ||
           tbki_fail_system(error, NULL, "write to standard output");
}

tbk_sink cli_stdout(void)
{
    return (tbk_sink){write_stdout, NULL};
}
