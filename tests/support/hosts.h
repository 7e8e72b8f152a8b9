/* A test in the place of `morpion host`: it takes tasks and reports on them, and runs nothing. */
#ifndef MORPION_TESTS_HOSTS_H
#define MORPION_TESTS_HOSTS_H

#include "tests/support/tournaments.h"

#define HOSTED "'hosted': true"

typedef struct {
    const char *id;
    Client owner;
} Host;

/* `members` are laid over one place, and the language "python". */
Host host_start(Client owner, const char *members);
/* Asks once, and requires 200. */
Reply *host_tasks(Host host);
/* Asks until it holds so many. */
Reply *host_await_tasks(Host host, int count);
/* Post these members about a program or a match. */
Reply *host_report_trial(Host host, const char *program, const char *members);
Reply *host_report_game(Host host, const char *match, const char *members);
/* The members of a report of these moves, which are separated by spaces, and take 10 ms each. */
const char *host_moves(int ply, const char *moves);

/* pNUMBER hands in a Python file with this text. Requires 202. */
Reply *host_hand_in(Tournament tournament, int number, const char *source);
/* p1 to pCOUNT each hand in a file of their own, which a host that then leaves finds ready. */
void host_make_ready(Tournament tournament, int count);
/* As tournament_start, but hosted, and with a ready program for everybody. */
Tournament hosted_start(const Server *server, int count, const char *settings);

#endif
