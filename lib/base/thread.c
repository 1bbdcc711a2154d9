#include "base/thread.h"

#include "base/error.h"
#include "base/options.h"

#include <sched.h>
#include <unistd.h>

enum { MOST_WORKERS = 256 };

void tbki_lock_start(tbki_lock *lock)
{
    pthread_mutex_init(lock, NULL);
}

void tbki_lock_free(tbki_lock *lock)
{
    pthread_mutex_destroy(lock);
}

void tbki_lock_take(tbki_lock *lock)
{
    pthread_mutex_lock(lock);
}

void tbki_lock_release(tbki_lock *lock)
{
    pthread_mutex_unlock(lock);
}

unsigned tbk_processor_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (unsigned)CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

size_t tbki_worker_count(const tbk_options *options, size_t tasks)
{
    size_t count = options && options->threads < tasks ? options->threads : tasks;
    if (!options || count == 0) {
        return 1;
    }
    return TBKI_MIN(count, MOST_WORKERS);
}

typedef struct crew {
    const tbk_options *options;
    tbki_task_fn *task, *finish;
    void *user;
    tbk_error *error;
    tbki_lock lock;
    pthread_cond_t turn_changed;
    size_t workers;
    size_t next; // the first task that has not started
    size_t turn; // the task that may finish now
    size_t end;  // the lowest task that failed, or else their count
} crew;

// Runs without the lock, and returns with it.
static bool run_task(crew *team, size_t index, size_t worker, tbk_error *error)
{
    bool ok = tbki_keep_going(team->options, error) && team->task(team->user, index, worker, error);
    tbki_lock_take(&team->lock);
    while (ok && team->finish && team->turn != index && index < team->end) {
        pthread_cond_wait(&team->turn_changed, &team->lock);
    }
    if (ok && team->finish && index < team->end) {
        tbki_lock_release(&team->lock);
        ok = team->finish(team->user, index, worker, error);
        tbki_lock_take(&team->lock);
        team->turn++;
    }
    return ok;
}

static void *work(void *argument)
{
    crew *team = argument;
    tbki_lock_take(&team->lock);
    size_t worker = team->workers++;
    while (team->next < team->end) {
        size_t index = team->next++;
        tbk_error error;
        tbki_lock_release(&team->lock);
        if (!run_task(team, index, worker, &error) && index < team->end) {
            team->end = index;
            tbki_fail_with(team->error, &error);
        }
        pthread_cond_broadcast(&team->turn_changed);
    }
    tbki_lock_release(&team->lock);
    return NULL;
}

bool tbki_parallel_in_order(const tbk_options *options, size_t count, tbki_task_fn *task,
                            tbki_task_fn *finish, void *user, tbk_error *error)
{
    crew team = {.options = options,
                 .task = task,
                 .finish = finish,
                 .user = user,
                 .error = error,
                 .end = count};
    tbki_lock_start(&team.lock);
    pthread_cond_init(&team.turn_changed, NULL);

    // A thread that cannot be started leaves its share to the others.
    pthread_t threads[MOST_WORKERS];
    size_t started = 0;
    for (size_t i = 1; i < tbki_worker_count(options, count); i++) {
        started += pthread_create(&threads[started], NULL, work, &team) == 0;
    }
    work(&team);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }

    pthread_cond_destroy(&team.turn_changed);
    tbki_lock_free(&team.lock);
    return team.end == count;
}

bool tbki_parallel(const tbk_options *options, size_t count, tbki_task_fn *task, void *user,
                   tbk_error *error)
{
    return tbki_parallel_in_order(options, count, task, NULL, user, error);
}
