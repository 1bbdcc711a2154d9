// The C interface of check, repair, diff and merge, also when memory runs out.
#include "support/documents.h"

#include <stdlib.h>

#define SHEET(first, name, id)                                                                     \
    "<tileset firstgid='" first "' name='" name "' tilewidth='16' tileheight='16' columns='2'>"    \
    "<image source='sheet.png' width='32' height='32'/><tile id='" id "' type='" name              \
    "'/></tileset>"
#define TILESET(first, name) SHEET(first, name, "3")
#define DATA(gids) "<data encoding='csv'>" gids "</data>"
#define CELLS(gids) "<layer id='1' name='Ground' width='2' height='2'>" DATA(gids) "</layer>"
#define THINGS(objects) "<objectgroup id='2' name='Things'>" objects "</objectgroup>"
#define THING(id, hp)                                                                              \
    "<object id='" id "' own='" hp "'><properties><property name='hp' value='" hp "'/>"            \
    "<property name='self' type='object' value='" id "'/></properties></object>"

static const char *paths[6];

static int write_versions(void **state)
{
    (void)state;
    paths[0] =
        write_text("base.tmx", XML_MAP(TILESET("1", "a") CELLS("1,1,1,1") THINGS(THING("1", "1"))));
    paths[1] = write_text("ours.tmx", XML_MAP(TILESET("1", "a") CELLS("2,1,4,1")
                                                  THINGS(THING("1", "2") THING("2", "4"))));
    paths[2] = write_text("theirs.tmx",
                          XML_MAP(TILESET("1", "b") TILESET("9", "a") CELLS("11,2,9,9")
                                      THINGS(THING("1", "3") THING("2", "5")) "<!-- theirs -->"));
    paths[3] = write_text("old.tmx", XML_MAP(TILESET("1", "a") CELLS("4,0,0,0")));
    paths[4] = write_text("painted.tmx", XML_MAP(TILESET("1", "a") CELLS("4,4,2,0")));
    paths[5] = write_text("new.tmx", XML_MAP(SHEET("1", "a", "0") CELLS("1,0,0,0")));
    tbk_image *sheet = tbk_image_create(48, 32, NULL, NULL, NULL);
    bool saved = sheet && tbk_image_save(sheet, scratch_path("sheet.png"), NULL, NULL);
    tbk_image_free(sheet);
    return !saved;
}

static void edits_in_memory_are_compared(void **state)
{
    (void)state;
    tbk_error error;
    tbk_document *before = tbk_document_load(paths[0], NULL, &error);
    assert_ok(before, error);
    tbk_document *after = tbk_document_copy(before, NULL, &error);
    assert_ok(after, error);
    after->map->layers.items[0]->cells[1] = after->map->layers.items[0]->cells[3] = 0;
    after->map->layers.items[1]->objects.items[0]->rotation = 90;

    tbk_diff *diff = tbk_diff_documents(before, after, NULL, &error);
    assert_ok(diff, error);
    assert_int_equal(diff->count, 2);
    const tbk_change *cells = &diff->changes[0];
    assert_int_equal(cells->kind, TBK_CHANGE_CELLS);
    assert_memory_equal(&cells->region.bounds, (&(tbk_rect){1, 0, 1, 2}), sizeof(tbk_rect));
    assert_int_equal(cells->region.run_count, 2);
    assert_string_equal(cells->layers[1]->name, "Ground");
    const tbk_change *turn = &diff->changes[1];
    assert_string_equal(turn->field, "rotation");
    assert_string_equal(turn->after, "90");
    assert_real_equal(turn->objects[0]->rotation, 0);
    tbk_diff_free(diff);
    tbk_document_free(after);
    tbk_document_free(before);
}

static void a_merged_map_is_as_if_it_was_loaded(void **state)
{
    (void)state;
    write_text("bush.tx", "<template><object name='bush'/></template>");
    const char *base = write_text("a.tmx", XML_MAP(TILESET("1", "a") THINGS("")));
    const char *theirs = write_text("b.tmx", XML_MAP(THINGS("<object template='bush.tx'/>")));
    tbk_error error;
    tbk_merge *merge = tbk_merge_files(base, base, theirs, NULL, NULL, &error);
    assert_ok(merge, error);
    const tbk_map *map = merge->document->map;
    assert_int_equal(map->tilesets.count, 0);
    assert_string_equal(map->layers.items[0]->objects.items[0]->name, "bush");
    tbk_merge_free(merge);
}

// Each job checks its result, if it gets one.

static bool diff_job(const tbk_options *options, tbk_error *error)
{
    tbk_diff *diff = tbk_diff_files(paths[0], paths[2], NULL, options, error);
    bool ok = diff && tbk_diff_save_picture(diff, scratch_path("diff.png"), options, error);
    if (diff) {
        assert_int_equal(diff->count, 6);
        assert_string_equal(diff->changes[1].text, "tileset \"b\": added");
    }
    tbk_diff_free(diff);
    return ok;
}

static bool merge_job(const tbk_options *options, tbk_error *error)
{
    tbk_merge *merge = tbk_merge_files(paths[0], paths[1], paths[2], NULL, options, error);
    bool ok = merge && tbk_merge_save(merge, scratch_path("merged.tmx"), options, error);
    if (merge) {
        const tbk_layers *layers = &merge->document->map->layers;
        assert_int_equal(merge->conflict_count, 3);
        assert_int_equal(merge->conflicts[0].region.cell_count, 1);
        assert_string_equal(merge->conflicts[1].place,
                            "layer \"Things\", object 1, property \"hp\"");
        assert_memory_equal(layers->items[0]->cells, ((uint32_t[]){2, 6, 4, 1}), 16);
        assert_int_equal(layers->items[1]->objects.items[2]->properties.items[1]->integer, 3);
        assert_string_equal(layers->items[2]->name, TBK_CONFLICT_MARK);
    }
    tbk_merge_free(merge);
    return ok;
}

static bool renumbering_job(const tbk_options *options, tbk_error *error)
{
    tbk_merge *merge = tbk_merge_files(paths[3], paths[4], paths[5], NULL, options, error);
    if (merge) {
        assert_int_equal(merge->conflict_count, 1);
        assert_contains(merge->conflicts[0].text, "theirs renumbered \"a\" (3 became 0)");
        assert_memory_equal(merge->document->map->layers.items[0]->cells,
                            ((uint32_t[]){1, 1, 2, 0}), 16);
    }
    tbk_merge_free(merge);
    return merge != NULL;
}

static bool check_job(const tbk_options *options, tbk_error *error)
{
    tbk_report *report = tbk_check(paths, 3, &(tbk_check_options){true}, options, error);
    if (report) {
        assert_int_equal(report->files, 3);
        assert_int_equal(report->errors, 3);
        assert_int_equal(report->warnings, 4);
        assert_string_equal(report->problems[1].code, "image-size");
    }
    tbk_report_free(report);
    return report != NULL;
}

static void count_file(void *user, const char *path, const char *change)
{
    (void)path;
    assert_contains(change, "from 4 tiles in 2 columns to 6 in 3");
    ++*(int *)user;
}

static bool repair_job(const tbk_options *options, tbk_error *error)
{
    int files = 0;
    bool ok = tbk_repair(paths, 3, &(tbk_repair_options){.report = count_file, .user = &files},
                         options, error);
    assert_int_equal(files, ok ? 3 : 0);
    return ok;
}

typedef struct budget {
    long until_failure, live;
} budget;

static void *resize(void *user, void *block, size_t size)
{
    budget *memory = user;
    if (size == 0) {
        memory->live -= block != NULL;
        free(block);
        return NULL;
    }
    if (memory->until_failure-- == 0) {
        return NULL;
    }
    memory->live += !block;
    return realloc(block, size);
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    bool (*const jobs[])(const tbk_options *, tbk_error *) = {diff_job, merge_job, renumbering_job,
                                                              check_job, repair_job};
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        budget memory = {-1};
        for (long failing = 0; memory.until_failure < 0; failing++) {
            memory = (budget){failing};
            tbk_error error = {0};
            bool ok = jobs[i](&(tbk_options){.allocator = {resize, &memory}}, &error);
            assert_ok(ok || (memory.until_failure < 0 && error.kind == TBK_ERROR_MEMORY), error);
            assert_int_equal(memory.live, 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(edits_in_memory_are_compared),
                                       cmocka_unit_test(a_merged_map_is_as_if_it_was_loaded),
                                       cmocka_unit_test(each_allocation_may_fail)};
    return cmocka_run_group_tests(tests, write_versions, NULL);
}
