/* A server in the test's own process, with a handler for each way to answer:
 *
 *   /later    echoes from a posted task         /park    waits for site_release
 *   /poll     likewise, or 503 if interrupted   /big     SITE_BIG_SIZE bytes
 *   /events   an endless stream; site_release sends "tick"
 *   /export   the same, but not endless         /flood   a stream that never waits
 *   /count    streams "3", "2", "1" and ends    /fail    streams "1" and fails
 *   /custom   site.custom
 *
 * With "?soon", it expects to answer soon. Anything else echoes "METHOD|path|query|body". A fault
 * gets 413 or 400. */
#ifndef MORPION_TESTS_HTTP_SITE_H
#define MORPION_TESTS_HTTP_SITE_H

#include <criterion/criterion.h>
#include <stdatomic.h>
#include <unistd.h>

#include "server/http/http.h"
#include "tests/http/client.h"

enum { SITE_MAX_BODY_SIZE = 10000, SITE_BIG_SIZE = 32 << 20 };

typedef struct {
    HttpServer *server;
    void (*custom)(HttpExchange *exchange); /* set before the start */
    atomic_int handled_count, waiting_count, interrupted_count, closed_count;
} Site;

extern Site site;

/* Ends a test that hangs. Criterion's own timeout leaks, which fails a sanitized run. */
void site_limit_time(void);
/* Fields left at zero get values that keep out of the way. */
HttpConfig site_complete_config(HttpConfig config);
void site_start(HttpConfig config);
/* Harmless if it is not running. */
void site_stop(void);
int site_connect(void);
/* Connects and sends a GET. */
int site_get(const char *target);
/* Answers what is parked or polling, and sends a tick down each open stream. */
void site_release(void);
void site_answer(HttpExchange *exchange, int status, const char *text);

#define EVENTUALLY(condition)                                                                      \
    for (int waited_ms = 0; !(condition); waited_ms++) {                                           \
        if (waited_ms > PATIENCE_MS)                                                               \
            cr_assert_fail("never came true: %s", #condition);                                     \
        usleep(1000);                                                                              \
    }

#endif
