// Threads and locks.
#ifndef TBKI_BASE_THREAD_H
#define TBKI_BASE_THREAD_H

#include <pthread.h>
#include <tilebake/options.h>

typedef pthread_mutex_t tbki_lock;
#define TBKI_LOCK_INIT PTHREAD_MUTEX_INITIALIZER

void tbki_lock_start(tbki_lock *lock);
void tbki_lock_free(tbki_lock *lock);
void tbki_lock_take(tbki_lock *lock);
void tbki_lock_release(tbki_lock *lock);

// `worker` is below tbki_worker_count, and no two running tasks share one: it indexes scratch
// space.
typedef bool tbki_task_fn(void *user, size_t index, size_t worker, tbk_error *error);

size_t tbki_worker_count(const tbk_options *options, size_t tasks);

// Runs `task` for each index below `count`. After a failure no task starts, and the error is that
// of the lowest index, whatever the number of threads.
bool tbki_parallel(const tbk_options *options, size_t count, tbki_task_fn *task, void *user,
                   tbk_error *error);

// The same, but each task is followed on its thread by `finish`, and those run one at a time in
// order of index: compute a band in `task`, and write it in `finish`.
bool tbki_parallel_in_order(const tbk_options *options, size_t count, tbki_task_fn *task,
                            tbki_task_fn *finish, void *user, tbk_error *error);

#endif
