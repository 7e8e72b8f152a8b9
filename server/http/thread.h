#ifndef MORPION_SERVER_HTTP_THREAD_H
#define MORPION_SERVER_HTTP_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* Starts a thread that takes no signal but its own crashes. Sets errno on failure. */
bool thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument);

#endif
