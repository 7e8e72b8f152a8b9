#include "tests/support/postgres.h"

#include "db/postgres_link.h"
#include "tests/support/files.h"
#include "tests/support/raw.h"

#include <criterion/criterion.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { PATIENCE_MS = 60000, POLL_INTERVAL_MS = 10 };

static bool used;

bool on_postgresql(void) {
    const char *kind = getenv("TEST_DATABASE");
    return kind && strcmp(kind, "postgresql") == 0;
}

void only_on_sqlite(const char *reason) {
    if (!on_postgresql())
        return;
    fprintf(stderr, "skipped: %s\n", reason);
    cr_skip_test("%s", reason);
}

void postgres_skip_if_unused(void) {
    if (!used)
        only_on_sqlite("it uses a SQLite file of its own, or no database");
}

static const char *random_word(void) {
    unsigned long long bits = 0;
    require(getrandom(&bits, sizeof bits, 0) == sizeof bits, "no random bytes");
    return text("%016llx", bits);
}

static void clear_result(void *result) {
    PQclear(result);
}

static PGresult *execute(PGconn *link, const char *sql, bool then_close) {
    PGresult *result = PQexec(link, sql);
    scope_defer(clear_result, result);
    const char *error = text("%s", PQerrorMessage(link));
    bool done =
        PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK;
    if (then_close || !done)
        PQfinish(link);
    require(done, "%s: %s", sql, error);
    return result;
}

const char *postgres_ask(const char *url, const char *sql) {
    const PGresult *result = execute(PQconnectdb(url), sql, true);
    const char *rows = "";
    for (int row = 0; row < PQntuples(result); row++) {
        const char *line = PQgetvalue(result, row, 0);
        for (int column = 1; column < PQnfields(result); column++)
            line = text("%s|%s", line, PQgetvalue(result, row, column));
        rows = row ? text("%s\n%s", rows, line) : line;
    }
    return rows;
}

int postgres_change(const char *url, const char *sql) {
    return (int)strtol(PQcmdTuples(execute(PQconnectdb(url), sql, true)), NULL, 10);
}

void postgres_await(const char *url, const char *sql, const char *rows) {
    long start_ms = now_ms();
    for (const char *found; strcmp(found = postgres_ask(url, sql), rows) != 0;
         sleep_ms(POLL_INTERVAL_MS))
        require(now_ms() - start_ms < PATIENCE_MS, "%s gives %s, never %s", sql, found, rows);
}

WriteLock *postgres_lock(const char *url) {
    PGconn *link = PQconnectdb(url);
    execute(link, "BEGIN; SELECT pg_advisory_xact_lock(" POSTGRES_WRITE_LOCK ")", false);
    return link;
}

void postgres_run_locked(WriteLock *lock, const char *sql) {
    execute(lock, sql, false);
}

void postgres_unlock(WriteLock *lock, const char *sql) {
    execute(lock, text("%s; COMMIT", sql), true);
}

const char *postgres_new_site(void) {
    static const char *url;
    if (!url)
        url = getenv("TEST_POSTGRESQL_URL");
    if (!url)
        url = postgres_start()->url;
    used = true;
    const char *name = text("site_%s", random_word());
    postgres_ask(url, text("CREATE SCHEMA %s", name));
    return text("%s?options=-csearch_path%%3D%s&application_name=%s", url, name, name);
}

/* Its children leave its process group, so only it can end them. */
static void end_with_children(void *resource) {
    Process *process = resource;
    if (!process->ended && kill(process->pid, SIGQUIT) == 0 && kill(process->pid, SIGCONT) == 0)
        waitid(P_PID, (id_t)process->pid, &(siginfo_t){0}, WEXITED | WNOWAIT);
}

void postgres_resume(Postgres *postgres) {
    Process *process = process_start(WORDS(SOURCE_DIR "/tests/support/postgres.sh",
                                           postgres->directory, text("%d", postgres->port)),
                                     WORDS(text("PGPASSWORD=%s", postgres->password)));
    scope_defer(end_with_children, process);
    for (long start_ms = now_ms(); PQping(postgres->url) != PQPING_OK; sleep_ms(POLL_INTERVAL_MS)) {
        require(!process_has_ended(process), "PostgreSQL does not start:\n%s", process->err);
        require(now_ms() - start_ms < PATIENCE_MS, "PostgreSQL does not answer");
    }
    postgres->process = process;
}

Postgres *postgres_start(void) {
    /* The port stays held, so that no other test is given it during a restart. */
    struct sockaddr_in address = {0};
    require(getsockname(raw_hold_port(0), (struct sockaddr *)&address,
                        &(socklen_t){sizeof address}) == 0,
            "no port is free");
    require(chmod(scratch_directory(), 0711) == 0, "cannot open the way for PostgreSQL's user");
    Postgres *postgres = scope_alloc(sizeof *postgres);
    postgres->password = random_word();
    postgres->directory = scratch_path("postgresql");
    postgres->port = ntohs(address.sin_port);
    postgres->url =
        text("postgresql://morpion:%s@127.0.0.1:%d/postgres", postgres->password, postgres->port);
    postgres_resume(postgres);
    return postgres;
}

void postgres_stop(Postgres *postgres, int signal_number) {
    kill(postgres->process->pid, signal_number);
    process_wait(postgres->process);
    postgres->process = NULL;
}
