#include "jobs/depfile.h"

#include "base/file.h"
#include "base/options.h"
#include "base/output.h"
#include "base/path.h"
#include "base/table.h"
#include "base/writer.h"

typedef struct rule {
    const char *const *targets;
    size_t target_count;
    const tbk_options *options;
    tbki_arena arena;
    tbki_table inputs; // a path, to whether the rule lists it
} rule;

// Make and Ninja share no escape for these letters, and Make runs what follows a ';'.
static bool can_be_named(const char *path)
{
    for (const char *at = path; *at; at++) {
        if ((uint8_t)*at < ' ' || strchr(";=|\\*?%<>^`", *at)) {
            return false;
        }
    }
    bool is_special_target = path[0] == '.' && path[1] >= 'A' && path[1] <= 'Z';
    // To Make, these are a home folder, a library, an archive's member and a group of targets.
    return path[0] && !is_special_target && path[0] != '~' && strncmp(path, "-l", 2) != 0 &&
           !strchr(")&: ", path[strlen(path) - 1]);
}

static void write_path(tbki_writer *out, const char *path)
{
    for (const char *at = path; *at; at++) {
        if (strchr(" #:$", *at)) {
            tbki_write_char(out, *at == '$' ? '$' : '\\');
        }
        tbki_write_char(out, *at);
    }
}

static void note_input(void *user, const char *path, bool found)
{
    rule *job = user;
    const char *input = tbki_path_join(&job->arena, ".", path);
    input = found ? input : tbki_path_folder(&job->arena, input);
    if (input && (found || tbki_file_stat(input).type == TBKI_FOLDER)) {
        tbki_entry *entry = tbki_table_put_text(&job->inputs, input);
        if (entry) {
            entry->number = can_be_named(input);
        }
        if (entry && !entry->number) {
            tbki_warn(job->options, tbki_in_file(input),
                      "a depfile cannot hold this name, so a change here rebuilds nothing");
        }
    }
}

static bool produce(void *user, const char *path, tbk_sink sink, tbk_error *error)
{
    rule *job = user;
    tbki_writer out;
    tbki_writer_start(&out, sink, error);
    for (size_t i = 0; i < job->target_count; i++) {
        const char *target = tbki_path_join(&job->arena, ".", job->targets[i]);
        if (!target || !can_be_named(target)) {
            return target ? tbki_fail(error, TBK_ERROR_UNSUPPORTED, tbki_in_file(path),
                                      "a depfile cannot hold the name \"%s\"", target)
                          : tbki_fail_memory(error);
        }
        tbki_write_text(&out, i > 0 ? " \\\n  " : "");
        write_path(&out, target);
        tbki_entry *itself = tbki_table_find_text(&job->inputs, target);
        if (itself) {
            itself->number = false;
        }
    }
    tbki_write_char(&out, ':');
    for (const tbki_entry *input = job->inputs.first; input; input = input->next) {
        if (input->number) {
            tbki_write_text(&out, " \\\n  ");
            write_path(&out, input->key);
        }
    }
    tbki_write_char(&out, '\n');
    // Without an empty rule of its own, a file that is deleted later would stop Make.
    for (const tbki_entry *input = job->inputs.first; input; input = input->next) {
        if (input->number) {
            write_path(&out, input->key);
            tbki_write_text(&out, ":\n");
        }
    }
    return tbki_writer_flush(&out);
}

// Each line that `produce` writes goes on, continues another, or ends in a colon.
static bool is_only_rules(tbk_bytes text)
{
    bool continues = false;
    for (size_t at = 1; at < text.size; at++) {
        if (text.data[at] == '\n') {
            bool goes_on = text.data[at - 1] == '\\';
            if (!goes_on && !continues && text.data[at - 1] != ':') {
                return false;
            }
            continues = goes_on;
        }
    }
    return text.size == 0 || text.data[text.size - 1] == '\n';
}

bool tbki_depfile_check_path(const char *path, const tbk_options *options, tbk_error *error)
{
    if (tbki_path_has_extension(path, ".d") || tbki_file_stat(path).type != TBKI_REGULAR) {
        return true;
    }
    tbk_options peeking = tbki_peeking_options(options);
    tbki_file old;
    bool ok = tbki_file_read(&old, path, TBK_FILE_OTHER, &peeking, error) &&
              (is_only_rules(old.bytes) ||
               tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(path),
                         "this is no depfile, and would be replaced by one; --depfile names a file "
                         "to write, such as maps.d"));
    tbki_file_close(&old);
    return ok;
}

bool tbk_depfile_save(const char *path, const char *const *targets, size_t target_count,
                      const tbk_options *options, tbk_error *error)
{
    if (!options || !options->assets || target_count == 0) {
        return tbki_fail(error, TBK_ERROR_ARGUMENT, tbki_in_file(path),
                         "a depfile needs a target, and the assets that a job has used");
    }
    rule job = {targets, target_count, options, tbki_arena_start(options)};
    job.inputs.arena = &job.arena;
    tbk_assets_each_file(options->assets, note_input, &job);
    bool ok = (!job.arena.failed || tbki_fail_memory(error)) &&
              tbki_depfile_check_path(path, options, error) &&
              tbki_output_derived_file(path, produce, &job, options, error);
    tbki_arena_free(&job.arena);
    return ok;
}
