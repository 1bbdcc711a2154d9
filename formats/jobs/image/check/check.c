// Checks many files at once, and then those that they refer to.
#include "base/options.h"
#include "base/thread.h"
#include "image/measure.h"
#include "jobs/image/check/paths.h"
#include "jobs/image/check/survey.h"
#include "tiled/load.h"

#include <stdlib.h>
#include <string.h>
#include <tilebake/check.h>

typedef struct check_job {
    tbk_report report;
    tbki_arena arena;
    tbk_options options;
    bool for_phaser;
    tbki_finder found;
    tbki_buffer problems;

    // The files of one round. Those that they refer to make up the next.
    struct file_check *round;
    size_t round_size, done;
} check_job;

typedef struct file_check {
    tbki_checker checker;
    tbki_found_file file; // a copy, since collecting other files may change the finder's
    tbki_arena arena;
    tbki_buffer referred; // paths
    bool is_foreign;
} file_check;

static void add_reader_problem(file_check *one, const tbk_error *found, bool is_error,
                               const char *code)
{
    tbk_problem problem = {
        is_error,    code,          one->file.path,
        found->line, found->column, .message = tbki_words(&one->arena, "%s", found->message)};
    tbki_buffer_append(&one->checker.problems, &problem, sizeof problem);
}

static void hear_warning(void *user, const tbk_error *warning)
{
    add_reader_problem(user, warning, TBKI_WARNING, "format");
}

static void follow_path(tbki_checker *checker, const tbki_item *owner, const char *path,
                        tbk_file_kind kind)
{
    const char *target = tbki_check_path(checker, owner, path, kind);
    if (target && (kind == TBK_FILE_TILESET || kind == TBK_FILE_TEMPLATE)) {
        tbki_buffer_append(&((file_check *)checker)->referred, &target, sizeof target);
    }
}

static bool check_file(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    check_job *job = user;
    file_check *one = &job->round[index];
    tbk_options quiet = job->options;
    quiet.references = TBK_REFERENCES_OPTIONAL;
    quiet.listener.warning = NULL;
    quiet.threads = job->round_size > 1 ? 1 : quiet.threads;
    tbk_options reading = quiet;
    reading.references = TBK_REFERENCES_SKIPPED;
    reading.listener = (tbk_listener){.warning = hear_warning, .user = one};
    one->checker =
        (tbki_checker){NULL,        &quiet,      job->for_phaser,          tbki_measure_image,
                       follow_path, &one->arena, tbki_buffer_start(&quiet)};

    tbk_error cause = {0};
    tbk_document *document;
    if (!tbki_found_load(&job->found, &one->file, &document, &reading, &cause) ||
        (document && !tbki_load_references(document, &quiet, &cause))) {
        add_reader_problem(one, &cause, TBKI_ERROR, "unreadable-file");
    } else if (document) {
        one->checker.document = document;
        tbki_check(&one->checker);
    } else {
        one->is_foreign = true;
    }
    tbk_document_free(document);
    if (cause.kind == TBK_ERROR_MEMORY || one->arena.failed || one->checker.problems.failed ||
        one->referred.failed) {
        return tbki_fail_memory(error);
    }
    return tbki_keep_going(&job->options, error);
}

static int compare_problems(const void *left, const void *right)
{
    const tbk_problem *a = left;
    const tbk_problem *b = right;
    int order = TBKI_COMPARE(a->line, b->line);
    order = order ? order : TBKI_COMPARE(a->column, b->column);
    order = order ? order : TBKI_COMPARE(a->y, b->y);
    order = order ? order : TBKI_COMPARE(a->x, b->x);
    return order ? order : strcmp(a->message, b->message);
}

static void release(file_check *one)
{
    tbki_buffer_free(&one->checker.problems);
    tbki_buffer_free(&one->referred);
    tbki_arena_free(&one->arena);
    *one = (file_check){0};
}

static bool collect(void *user, size_t index, size_t worker, tbk_error *error)
{
    (void)worker;
    check_job *job = user;
    file_check *one = &job->round[index];
    tbk_problem *problems = (tbk_problem *)one->checker.problems.data;
    size_t count = one->is_foreign ? 0 : one->checker.problems.size / sizeof *problems;
    if (count > 0) {
        qsort(problems, count, sizeof *problems, compare_problems);
    }
    for (size_t i = 0; i < count; i++) {
        tbk_problem problem = problems[i];
        problem.file = one->file.path;
        problem.layer = tbki_arena_text(&job->arena, problem.layer);
        problem.message = tbki_arena_text(&job->arena, problem.message);
        *(problem.is_error ? &job->report.errors : &job->report.warnings) += 1;
        tbki_buffer_append(&job->problems, &problem, sizeof problem);
    }
    const char *const *referred = (const char *const *)one->referred.data;
    for (size_t i = 0; i < one->referred.size / sizeof *referred; i++) {
        tbki_finder_add(&job->found, referred[i]);
    }
    job->report.files += !one->is_foreign;
    release(one);
    tbki_progress(&job->options, ++job->done, job->found.files.count);
    return !(job->arena.failed || job->problems.failed) || tbki_fail_memory(error);
}

static bool check_all(check_job *job, tbk_error *error)
{
    bool ok = true;
    for (const tbki_entry *last = NULL; ok && last != job->found.files.last;) {
        size_t count = job->round_size = job->found.files.count - job->done;
        job->round = tbki_arena_alloc(&job->arena, count, sizeof *job->round);
        if (!job->round) {
            return tbki_fail_memory(error);
        }
        for (size_t i = 0; i < count; i++) {
            last = last ? last->next : job->found.files.first;
            job->round[i] = (file_check){.file = *(tbki_found_file *)last->pointer,
                                         .arena = tbki_arena_start(&job->options),
                                         .referred = tbki_buffer_start(&job->options)};
        }
        ok = tbki_parallel_in_order(&job->options, count, check_file, collect, job, error);
        for (size_t i = 0; i < count; i++) {
            release(&job->round[i]);
        }
    }
    job->report.problems = (const tbk_problem *)job->problems.data;
    job->report.count = job->report.errors + job->report.warnings;
    return ok;
}

tbk_report *tbk_check(const char *const *paths, size_t count, const tbk_check_options *check,
                      const tbk_options *options, tbk_error *error)
{
    tbki_arena arena = tbki_arena_start(options);
    check_job *job = tbki_arena_alloc(&arena, 1, sizeof *job);
    if (!job) {
        tbki_fail_memory(error);
        return NULL;
    }
    *job = (check_job){.arena = arena,
                       .options = tbki_options(options),
                       .for_phaser = check && check->for_phaser,
                       .problems = tbki_buffer_start(options)};
    // Its own, so that a second check sees the files as they are by then.
    tbk_assets *assets = job->options.assets = tbk_assets_create(options, error);
    bool ok = assets && tbki_survey_files(&job->found, &job->arena, paths, count, options, error) &&
              check_all(job, error) &&
              (job->report.files > 0 ||
               tbki_fail(error, TBK_ERROR_NOT_FOUND, tbki_in_file(count ? paths[0] : NULL),
                         "there is no map, tileset or template to check"));
    tbk_assets_free(assets);
    if (!ok) {
        tbk_report_free(&job->report);
    }
    return ok ? &job->report : NULL;
}

void tbk_report_free(tbk_report *report)
{
    check_job *job = (check_job *)report;
    if (job) {
        tbki_arena arena = job->arena;
        tbki_buffer_free(&job->problems);
        tbki_arena_free(&arena);
    }
}
