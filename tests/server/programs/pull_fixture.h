/* What the tests of `morpion pull` share. */
#ifndef MORPION_TESTS_SERVER_PROGRAMS_PULL_FIXTURE_H
#define MORPION_TESTS_SERVER_PROGRAMS_PULL_FIXTURE_H

#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

/* A test that runs once for each kind of copy. It is given `server`, and the path `file`. */
#define PULL_TEST(suite, name)                                                                     \
    static void suite##_##name(Server *server, const char *file);                                  \
    SERVER_TEST(suite, name##_in_ndjson) {                                                         \
        suite##_##name(server, scratch_path("copy.ndjson"));                                       \
    }                                                                                              \
    SERVER_TEST(suite, name##_in_sqlite) {                                                         \
        suite##_##name(server, scratch_path("copy.db"));                                           \
    }                                                                                              \
    static void suite##_##name(Server *server, const char *file)

/* pull(server, file), or with further flags. It does not wait. */
#define pull(server, ...) morpion("pull", "--server", (server)->address, "--to", __VA_ARGS__)

/* It succeeds, and its one line of output has this in it. */
#define expect_pulled(process, summary) expect_pulled_at(HERE, process, summary)
Process *expect_pulled_at(Place place, Process *process, const char *summary);
/* It exits with 1, and says this. */
#define expect_failed(process, why) expect_failed_at(HERE, process, why)
void expect_failed_at(Place place, Process *process, const char *why);
/* The same for a pull into `file`, which must be left as it was, with nothing new beside it. */
#define expect_refused(server, file, why) expect_refused_at(HERE, server, file, why)
void expect_refused_at(Place place, const Server *server, const char *file, const char *why);
/* The copy holds what the export gives now, byte for byte. `filters` is "" or begins with &. */
#define expect_fresh(server, file, filters) expect_fresh_at(HERE, server, file, filters)
void expect_fresh_at(Place place, const Server *server, const char *file, const char *filters);

bool is_sqlite_copy(const char *file);
/* Its records, and those that were set aside, as NDJSON. */
const char *copy_records(const char *file);
const char *copy_undone(const char *file);

/* So many matches of two moves, which `o` resigns. Returns the last. */
Match short_matches(Client x, Client o, int count);
void rename_player(Client player, const char *name);
/* Runs a line of bash, in which $1 is the file. */
const char *on_file(const char *file, const char *script);

const char *back_up(const Server *server);
/* Stops the server, and serves the backup. */
Server *restore(Server *server, const char *backup);

#endif
