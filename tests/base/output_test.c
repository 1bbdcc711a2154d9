// What a set of outputs promises.
#include "support/support.h"

#include "base/error.h"

#include <sys/stat.h>

static tbk_outputs *outputs_in(const char *folder, const tbk_options *options)
{
    tbk_error error;
    tbk_outputs *outputs = tbk_outputs_in_folder(scratch_path(folder), options, &error);
    assert_ok(outputs, error);
    return outputs;
}

static bool add(tbk_outputs *outputs, const char *name, tbk_error *error)
{
    return tbk_outputs_add_bytes(outputs, name, (tbk_bytes){(const uint8_t *)"new", 3}, error);
}

static void names_stay_inside_and_apart(void **state)
{
    (void)state;
    tbk_error error;
    tbk_outputs *outputs = outputs_in("names", NULL);
    const char *const outside[] = {".", "..", "../a", "a/../../b", "C:/a", scratch_path("a")};
    for (size_t i = 0; i < TBKI_COUNT(outside); i++) {
        assert_false(add(outputs, outside[i], &error));
        assert_contains(error.message, "does not name a file in this folder");
    }
    assert_ok(add(outputs, "sub/Map", &error), error);
    assert_false(add(outputs, "sub/./mAP", &error));
    assert_contains(error.message, "another output has this name");
    tbk_outputs_free(outputs);
    assert_false(file_exists(scratch_path("names")));
}

static void what_is_in_the_way_stays(void **state)
{
    (void)state;
    tbk_error error;
    const char *old = write_text("busy/folder/old", "old");
    tbk_outputs *outputs = outputs_in("busy", NULL);
    assert_false(add(outputs, "folder", &error));
    assert_contains(error.message, "in place of this folder");
    assert_false(add(outputs, "folder/old/deep/new", &error));
    assert_contains(error.message, "this is a file, and a folder is needed");

    // An obstacle that appears later is found before any file is replaced.
    assert_ok(add(outputs, "folder/old", &error) && add(outputs, "late", &error), error);
    assert_int_equal(mkdir(scratch_path("busy/late"), 0777), 0);
    assert_false(tbk_outputs_commit(outputs, &error));
    assert_int_equal(error.kind, TBK_ERROR_IO);
    tbk_outputs_free(outputs);
    assert_string_equal(read_text(old), "old");
}

static void a_branch_commits_or_fails_alone(void **state)
{
    (void)state;
    tbk_error error;
    tbk_outputs *outputs = outputs_in("tree", NULL);
    tbk_outputs *kept = tbk_outputs_branch(outputs, &error);
    tbk_outputs *dropped = tbk_outputs_branch(outputs, &error);
    assert_ok(kept && dropped && add(kept, "b", &error) && add(dropped, "c", &error) &&
                  add(outputs, "a", &error) && tbk_outputs_commit(kept, &error),
              error);
    tbk_outputs_free(kept);
    tbk_outputs_free(dropped);
    assert_string_equal(read_text(scratch_path("tree/b")), "new");
    assert_false(file_exists(scratch_path("tree/a")));
    assert_ok(tbk_outputs_commit(outputs, &error), error);
    assert_string_equal(read_text(scratch_path("tree/a")), "new");
    tbk_outputs_free(outputs);
    assert_false(file_exists(scratch_path("tree/c")));
}

static bool is_cancelled(void *user)
{
    return *(const bool *)user;
}

static void cancelling_replaces_nothing(void **state)
{
    (void)state;
    tbk_error error;
    bool cancelled = false;
    const char *old = write_text("cancelled/a", "old");
    tbk_outputs *outputs = outputs_in(
        "cancelled", &(tbk_options){.listener = {.cancelled = is_cancelled, .user = &cancelled}});
    assert_ok(add(outputs, "a", &error), error);
    cancelled = true;
    assert_false(add(outputs, "b", &error));
    assert_int_equal(error.kind, TBK_ERROR_CANCELLED);
    assert_false(tbk_outputs_commit(outputs, &error));
    tbk_outputs_free(outputs);
    assert_string_equal(read_text(old), "old");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_stay_inside_and_apart),
                                       cmocka_unit_test(what_is_in_the_way_stays),
                                       cmocka_unit_test(a_branch_commits_or_fails_alone),
                                       cmocka_unit_test(cancelling_replaces_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
