/* Starting threads, and waiting for a while. */
#ifndef MORPION_SERVER_BASE_THREAD_H
#define MORPION_SERVER_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* Starts a thread that takes no signal but its own crashes. Sets errno on failure. */
bool thread_try_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument);
/* The same while the server is starting, when a failure may end the process with a message. */
void thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument);

/* A condition whose timeouts ignore jumps of the date. */
void thread_condition_init(pthread_cond_t *condition);
void thread_condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t timeout_ms);

/* An eventfd. As with thread_start, a failure ends the process. */
int thread_new_event(void);

#endif
