// Several threads use the library at once, half of them in a German locale, and get what one thread
// gets alone. helgrind_test.py runs this program too.
#include "fuzz/trial.h"

#include "support/support.h"

#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 4, LARGEST_SEED = 3000 };

typedef struct task {
    const fuzz_target *target;
    tbk_bytes input;
} task;

typedef struct worker {
    locale_t locale;
    tbk_assets *assets;
    const char *sample;
    uint64_t digest;
    bool sample_worked;
} worker;

static tbki_buffer tasks;

static void add_task(const fuzz_target *target, const char *name, tbk_bytes bytes)
{
    (void)name;
    if (bytes.size <= LARGEST_SEED) {
        assert_true(tbki_buffer_append(&tasks, &(task){target, bytes}, sizeof(task)));
    }
}

// With a cache that all workers share, and with threads of the library's own.
static bool use_sample(trial *t, const worker *self)
{
    tbk_options options = {.threads = 2, .assets = self->assets};
    tbk_map *map = tbk_map_load(self->sample, &options, NULL);
    tbk_renderer *renderer = map ? tbk_renderer_create(map, &options, NULL) : NULL;
    bool ok =
        renderer &&
        digest_image(t, tbk_render_image(renderer, &(tbk_render_options){.region = {0, 0, 40, 130}},
                                         NULL)) &&
        tbk_document_write(map->document, NULL, digest_sink(t), NULL, &options, NULL);
    tbk_renderer_free(renderer);
    tbk_map_free(map);
    return ok;
}

static void *work(void *user)
{
    worker *self = user;
    uselocale(self->locale);
    trial all = {0};
    self->sample_worked = use_sample(&all, self);
    for (size_t i = 0; i < tasks.size / sizeof(task); i++) {
        const task *next = (const task *)tasks.data + i;
        trial t = start_trial(next->input);
        run_trial(next->target, &t);
        digest_bytes(&all, &t.digest, sizeof t.digest);
    }
    self->digest = all.digest;
    return NULL;
}

// Built here, since few machines have it installed.
static void use_german_locale(void)
{
    char text[8];
    setenv("LOCPATH", scratch_path("."), 1);
    assert_int_equal(system("localedef -i de_DE -f ISO-8859-1 \"$LOCPATH/de_DE\""), 0);
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    (void)snprintf(text, sizeof text, "%.1f", 0.5);
    assert_string_equal(text, "0,5");
}

static void results_depend_on_neither_threads_nor_locale(void **state)
{
    (void)state;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        each_seed(target, add_task);
    }
    const char *sample = source_path("samples/meadow/meadow.tmx");
    worker alone = {LC_GLOBAL_LOCALE, .sample = sample};
    work(&alone);

    use_german_locale();
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    tbk_assets *assets = tbk_assets_create(NULL, NULL);
    worker workers[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = (worker){i % 2 ? plain : LC_GLOBAL_LOCALE, assets, sample};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    for (size_t i = 0; i < THREADS; i++) {
        assert_true(workers[i].sample_worked);
        assert_int_equal(workers[i].digest, alone.digest);
    }
    tbk_assets_free(assets);
    freelocale(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_depend_on_neither_threads_nor_locale)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
