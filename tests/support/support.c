#include "support/support.h"

#include "base/file.h"
#include "base/path.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIPPED = 77 };

static tbki_arena kept;
static char scratch_folder[4096];

void fail_at(const char *file, int line)
{
    _fail(file, line);
    abort();
}

static const char *folder_from(const char *variable)
{
    const char *folder = getenv(variable);
    if (!folder) {
        print_error("%s is not set: run this test through ctest\n", variable);
        exit(EXIT_FAILURE);
    }
    return folder;
}

const char *source_path(const char *relative)
{
    return tbki_path_join(&kept, folder_from("TILEBAKE_SOURCE"), relative);
}

const char *shared_path(const char *relative)
{
    const char *folder = folder_from("TILEBAKE_SHARED");
    if (!file_exists(folder)) {
        print_message("skipped: there is no %s\n", folder);
        exit(SKIPPED);
    }
    return tbki_path_join(&kept, folder, relative);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *relative)
{
    if (!scratch_folder[0]) {
        const char *base = getenv("TMPDIR");
        snprintf(scratch_folder, sizeof scratch_folder, "%s/tilebake-XXXXXX", base ? base : "/tmp");
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch);
    }
    return tbki_path_join(&kept, scratch_folder, relative);
}

const char *write_bytes(const char *relative, const void *bytes, size_t size)
{
    tbk_error error;
    tbk_outputs *outputs = tbk_outputs_in_folder(scratch_path("."), NULL, &error);
    assert_ok(outputs, error);
    assert_ok(tbk_outputs_add_bytes(outputs, relative, (tbk_bytes){bytes, size}, &error), error);
    assert_ok(tbk_outputs_commit(outputs, &error), error);
    tbk_outputs_free(outputs);
    return scratch_path(relative);
}

const char *write_text(const char *relative, const char *text)
{
    return write_bytes(relative, text, strlen(text));
}

tbk_bytes read_bytes(const char *path)
{
    tbk_error error;
    tbki_file file;
    assert_ok(tbki_file_read(&file, path, TBK_FILE_OTHER, NULL, &error), error);
    const char *copy = tbki_arena_slice(&kept, (const char *)file.bytes.data, file.bytes.size);
    tbk_bytes bytes = {(const uint8_t *)copy, file.bytes.size};
    tbki_file_close(&file);
    return bytes;
}

const char *read_text(const char *path)
{
    return (const char *)read_bytes(path).data;
}

bool file_exists(const char *path)
{
    return tbki_file_stat(path).type != TBKI_MISSING;
}

uint32_t random_below(uint64_t *state, uint32_t bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * bound >> 32);
}

static void log_warning(void *user, const tbk_error *warning)
{
    warning_log *log = user;
    char line[sizeof *warning];
    size_t used = strlen(log->text);
    snprintf(log->text + used, sizeof log->text - used, "%s\n",
             tbk_error_format(warning, "warning", line, sizeof line));
    log->count++;
}

tbk_listener collect_warnings(warning_log *log)
{
    *log = (warning_log){0};
    return (tbk_listener){.warning = log_warning, .user = log};
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part)) {
        print_error("\"%s\" is not in:\n%s\n", part, text);
        fail_at(file, line);
    }
}

void check_real_equal(double a, double b, const char *file, int line)
{
    if (a != b) {
        print_error("%.17g != %.17g\n", a, b);
        fail_at(file, line);
    }
}
