/* PostgreSQL for tests. `./run` starts one for all of them, and names it in TEST_POSTGRESQL_URL;
 * without that, each test that needs one starts its own. */
#ifndef MORPION_TESTS_POSTGRES_H
#define MORPION_TESTS_POSTGRES_H

#include "tests/support/process.h"

/* Whether TEST_DATABASE=postgresql asks that servers use it unless told otherwise. */
bool on_postgresql(void);
/* On PostgreSQL, ends the test as skipped and says why. */
void only_on_sqlite(const char *reason);
/* For harness.h, so that a test which never met PostgreSQL does not count as passing on it. */
void postgres_skip_if_unused(void);

/* The URL of a new, empty schema. Its connections have an application_name of their own. */
const char *postgres_new_site(void);

/* Runs statements, and returns the last one's rows: a line each, with | between the values. */
const char *postgres_ask(const char *url, const char *sql);
/* The same, returning how many rows the last one changed. */
int postgres_change(const char *url, const char *sql);
/* Asks until the rows are these. */
void postgres_await(const char *url, const char *sql, const char *rows);

/* A connection that holds the site's write lock, so that no server can write. */
typedef struct pg_conn WriteLock;
WriteLock *postgres_lock(const char *url);
void postgres_run_locked(WriteLock *lock, const char *sql);
/* Runs the statements, and commits. */
void postgres_unlock(WriteLock *lock, const char *sql);

/* One of the test's own, which it may stop. */
typedef struct {
    const char *url, *password, *directory;
    int port;
    Process *process; /* NULL while stopped */
} Postgres;

Postgres *postgres_start(void);
/* SIGINT is an orderly stop, and SIGQUIT a crash. */
void postgres_stop(Postgres *postgres, int signal_number);
void postgres_resume(Postgres *postgres);

#endif
