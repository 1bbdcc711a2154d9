// The target for the jobs that work on a map or tileset that has loaded. Its input is as in maps.c.
#include "fuzz/trial.h"

#include "base/text.h"
#include "base/writer.h"
#include "support/support.h"

#include <string.h>

typedef struct versions {
    tbk_file_source parts;
    tbk_bytes ours, theirs;
} versions;

static bool open_version(void *user, const char *path, tbk_file_kind kind, tbk_bytes *bytes)
{
    const versions *files = user;
    if (strcmp(path, "ours") == 0 || strcmp(path, "theirs") == 0) {
        *bytes = path[0] == 'o' ? files->ours : files->theirs;
        return true;
    }
    return files->parts.open(files->parts.user, path, kind, bytes);
}

// A version in which about one digit in eight is another.
static tbk_bytes edited(tbki_arena *arena, tbk_bytes text, uint64_t random)
{
    char *copy = tbki_arena_copy(arena, text.data, text.size, 1);
    for (size_t i = 1; copy && i < text.size; i++) {
        if (tbki_is_digit(copy[i]) && strchr("\",:[", copy[i - 1]) &&
            random_below(&random, 8) == 0) {
            copy[i] = (char)('1' + random_below(&random, 3));
        }
    }
    return (tbk_bytes){(uint8_t *)copy, text.size};
}

static bool compare(trial *t, const char *other)
{
    tbk_diff *diff = tbk_diff_files("input", other, NULL, &t->options, &t->error);
    insist(t, !diff || strcmp(other, "input") != 0 || diff->count == 0 || t->short_of_memory,
           "a file does not differ from itself");
    bool ok = diff ? must(t, tbk_diff_write_json(diff, digest_sink(t), &t->error), "a diff prints")
                   : tolerate(t, false);
    tbk_diff_free(diff);
    return ok;
}

static bool check_merged(trial *t, const tbk_document *merged)
{
    tbki_buffer text = {0};
    bool saved =
        tbk_document_write(merged, NULL, tbki_buffer_sink(&text), NULL, &t->options, &t->error);
    tbk_document *again =
        saved ? tbk_document_load_memory(text.data, text.size, NULL, &t->options, &t->error) : NULL;
    // Each side may have added as much as a limit allows.
    bool ok = must(t, again || t->error.kind == TBK_ERROR_LIMIT, "a merged file saves and loads");
    tbk_document_free(again);
    tbki_buffer_free(&text);
    return ok;
}

static bool review(trial *t)
{
    tbki_arena arena = {0};
    versions files = {t->options.files, edited(&arena, part_of(t->input, 0), t->input.size),
                      edited(&arena, part_of(t->input, 0), ~t->input.size)};
    t->options.files = (tbk_file_source){open_version, NULL, &files};
    bool ok = (!arena.failed || tbki_fail_memory(&t->error)) && compare(t, "input") &&
              compare(t, "theirs");
    tbk_merge *merge =
        ok ? tbk_merge_files("input", "ours", "theirs", NULL, &t->options, &t->error) : NULL;

    ok = ok && (merge ? check_merged(t, merge->document) : tolerate(t, false));
    tbk_merge_free(merge);
    t->options.files = files.parts;
    tbki_arena_free(&arena);
    return ok;
}

static bool check(trial *t)
{
    tbk_report *report =
        tbk_check((const char *[]){"input"}, 1, &(tbk_check_options){.for_phaser = true},
                  &t->options, &t->error);
    bool ok = report ? must(t, tbk_report_write_json(report, digest_sink(t), &t->error), "a report")
                     : tolerate(t, false);
    tbk_report_free(report);
    return ok;
}

// As the previewer does.
static bool walk(trial *t, const tbk_map *map)
{
    tbk_padded_scene *padded = tbk_padded_scene_create(map, &t->options, &t->error);
    tbk_solids *solids =
        padded ? tbk_solids_create(padded->scene, NULL, &t->options, &t->error) : NULL;
    bool ok = solids;
    if (ok) {
        tbk_walker walker = tbk_walker_start(solids, (tbk_point){0, 0});
        ok = tbk_walker_move(&walker, solids, (tbk_point){5, 3}, &t->error);
    }
    tbk_solids_free(solids);
    tbk_padded_scene_free(padded);
    return tolerate(t, ok);
}

static bool cut_art(trial *t, bool is_map)
{
    static const char *folder, *map, *tileset;
    if (!folder) {
        folder = scratch_path("out");
        map = scratch_path("out/a.tmj");
        tileset = scratch_path("out/a.tsj");
    }
    tbk_pack_options pack = {{.border = 1}, .mixed_sizes = t->input.size % 2};
    tbk_split_options split = {.tileset = "a.tsx"};
    const tbk_options *options = &t->options;
    return tolerate(t, tbk_extrude_file("input.xml", is_map ? map : tileset, 1, NULL, options,
                                        &t->error)) &&
           tolerate(t, is_map
                           ? tbk_pack_files((const char *[]){"input.tmx"}, 1, folder, &pack, NULL,
                                            options, &t->error)
                           : tbk_split_file("input.tsx", folder, &split, NULL, options, &t->error));
}

bool try_jobs(trial *t)
{
    serve_parts(t);
    tbk_document *document = tbk_document_load("input", &t->options, &t->error);
    bool ok = document && review(t) && check(t) && (!document->map || walk(t, document->map)) &&
              cut_art(t, document->map);
    tbk_document_free(document);
    return ok;
}
