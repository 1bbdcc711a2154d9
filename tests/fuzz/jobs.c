// The target for the jobs that work on a map or tileset that has loaded. Its input is as in maps.c.
#include "fuzz/trial.h"

#include "base/table.h"
#include "base/text.h"
#include "base/writer.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

typedef struct versions {
    tbk_file_source parts;
    tbk_bytes ours, theirs, merged;
} versions;

static bool open_version(void *user, const char *path, tbk_file_kind kind, tbk_bytes *bytes)
{
    const versions *files = user;
    if (strcmp(path, "ours") != 0 && strcmp(path, "theirs") != 0 && strcmp(path, "merged") != 0) {
        return files->parts.open(files->parts.user, path, kind, bytes);
    }
    *bytes = path[0] == 'o' ? files->ours : path[0] == 't' ? files->theirs : files->merged;
    return true;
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

static bool compare(trial *t, const char *a, const char *b, const char *law)
{
    tbk_diff *diff = tbk_diff_files(a, b, NULL, &t->options, &t->error);
    if (diff && law && diff->count > 0 && !t->short_of_memory) {
        (void)fprintf(stderr, "differs: %s\n", diff->changes[0].text);
        insist(t, false, law);
    }
    bool ok = diff ? must(t, tbk_diff_write_json(diff, digest_sink(t), &t->error), "a diff prints")
                   : tolerate(t, false);
    tbk_diff_free(diff);
    return ok;
}

static bool fits_its_map(void *user, tbk_layer *layer)
{
    const tbk_map *map = user;
    return !layer->cells || (layer->width == map->width && layer->height == map->height);
}

static bool is_first_of_its_name(void *user, tbk_node *element)
{
    tbki_table *seen = user;
    const tbk_object *object = element->kind == TBK_ELEMENT_OBJECT ? (void *)element : NULL;
    const tbk_layer *layer = (tbk_layer *)element;
    uint32_t id = object ? object->id : layer->id;
    tbki_entry *entry =
        tbki_table_put_text(seen, tbki_arena_format(seen->arena, "%d %u %s\n%s", element->kind, id,
                                                    object ? object->name : layer->name,
                                                    object ? object->class_name : ""));
    return entry && (entry->number++ == 0 || id == 0);
}

static bool has_twins(tbk_map *map)
{
    tbki_arena arena = {0};
    tbki_table seen = {.arena = &arena};
    bool distinct = tbk_each_element(&map->node, TBK_ELEMENT_LAYER, is_first_of_its_name, &seen) &&
                    tbk_each_element(&map->node, TBK_ELEMENT_OBJECT, is_first_of_its_name, &seen);
    tbki_arena_free(&arena);
    return !distinct;
}

// A merge has to put right layers of another size than their map, and tilesets that start together.
// It cannot tell twins apart, which have one id and one name.
static bool is_regular(trial *t, const char *path)
{
    tbk_document *document = tbk_document_load(path, &t->options, &t->error);
    const tbk_map *map = document ? document->map : NULL;
    bool regular = document && !may_change(t, document, document->syntax) &&
                   (!map || (tbk_map_each_layer(map, fits_its_map, document->map) &&
                             !has_twins(document->map)));
    for (size_t i = 1; map && i < map->tilesets.count; i++) {
        regular &= map->tilesets.items[i - 1]->first_gid < map->tilesets.items[i]->first_gid;
    }
    tbk_document_free(document);
    return regular;
}

static bool obeys(trial *t, const tbk_merge *merge, const char *expected, const char *law)
{
    versions *files = t->options.files.user;
    tbki_buffer text = {0};
    bool ok = must(t,
                   tbk_document_write(merge->document, NULL, tbki_buffer_sink(&text), NULL,
                                      &t->options, &t->error),
                   "a merged file can be saved");
    t->saved = files->merged = tbki_buffer_bytes(&text);
    insist(t, merge->conflict_count == 0, law);
    ok = ok && compare(t, expected, "merged", law);
    t->saved = files->merged = (tbk_bytes){0};
    tbki_buffer_free(&text);
    return ok;
}

// Where there is a `law`, the result has no conflict and does not differ from `expected`.
static bool merge(trial *t, const char *ours, const char *theirs, const char *expected,
                  const char *law)
{
    tbk_merge *merged = tbk_merge_files("input", ours, theirs, NULL, &t->options, &t->error);
    if (!merged) {
        return tolerate(t, false);
    }
    // Each side may have added as much as a limit allows, and conflicts take room too.
    tbk_limits limits = t->options.limits;
    t->options.limits = (tbk_limits){0};
    bool ok = save_and_reload(t, merged->document, merged->document->syntax) &&
              (!law || !is_regular(t, "input") || !is_regular(t, expected) ||
               obeys(t, merged, expected, law));
    t->options.limits = limits;
    tbk_merge_free(merged);
    return ok;
}

static bool review(trial *t)
{
    tbki_arena arena = {0};
    versions files = {t->options.files, edited(&arena, part_of(t->input, 0), t->input.size),
                      edited(&arena, part_of(t->input, 0), ~t->input.size)};
    t->options.files = (tbk_file_source){open_version, NULL, &files};
    bool ok = (!arena.failed || tbki_fail_memory(&t->error)) &&
              compare(t, "input", "input", "a file does not differ from itself") &&
              compare(t, "input", "theirs", NULL) && merge(t, "ours", "theirs", NULL, NULL) &&
              merge(t, "ours", "input", "ours", "if they changed nothing, a merge gives ours") &&
              merge(t, "input", "theirs", "theirs", "if we changed nothing, it gives theirs") &&
              merge(t, "ours", "ours", "ours", "what both sides changed alike is there once");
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
