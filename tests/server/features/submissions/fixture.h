/* Handing in files, and standing in for the host that tries them. */
#ifndef MORPION_TESTS_SUBMISSIONS_FIXTURE_H
#define MORPION_TESTS_SUBMISSIONS_FIXTURE_H

#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/hosts.h"

enum { KIB = 1024, MIB = 1024 * KIB };

const char *programs_path(Tournament tournament, const char *query);
Reply *hand_in(Tournament tournament, Client client, const char *query, const char *body);
Reply *list_programs(Tournament tournament, Client client, const char *query);
/* Of the version that an answer tells of. */
Reply *show_program(Client client, const Reply *version);
Reply *download(Client client, const Reply *version);

/* Letters that hardly compress, and differ with the seed. */
char *noise(int size, unsigned seed);
/* The real curl sends a file of any bytes. `argument` is as "@PATH" or "file=@PATH". */
Reply *hand_in_by_curl(Tournament tournament, Client client, const char *query, const char *flag,
                       const char *argument);

/* A host comes, is given this version among those that wait, reports on it, and leaves. */
void settle(Tournament tournament, const Reply *version, const char *members);
void make_ready(Tournament tournament, const Reply *version);
/* A host takes the next game, in which x crashes at once. Returns its id. */
const char *play_crash(Host host, const char *x_log, const char *o_log);

void await_sql(const Server *server, const char *sql, long wanted);

#endif
