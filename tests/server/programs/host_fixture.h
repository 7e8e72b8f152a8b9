/* `morpion host` with real programs. */
#ifndef MORPION_TESTS_SERVER_PROGRAMS_HOST_FIXTURE_H
#define MORPION_TESTS_SERVER_PROGRAMS_HOST_FIXTURE_H

#include <signal.h>

#include "tests/server/programs/bot_fixture.h"
#include "tests/support/tournaments.h"

/* Ample for any program that is not meant to lose on time. */
#define HOSTED_AT_LEISURE "'hosted': true, 'clock': {'per_move_ms': 20000}"

/* The path of a new file for --languages. */
const char *languages_file(const char *members);

/* Hosts for that client, with these further flags. It may not have a lease yet. Unless it is given
 * --languages it knows only Python, since looking for the others takes time. */
Process *hosting_start_at(const char *url, Client client, const char *const flags[],
                          const char *const environment[]);
/* The same on the client's own server, once it has a lease. */
Process *hosting_start(Client client, const char *const flags[]);
/* Whether its first line names that language. */
bool hosting_can_build(Process *host, const char *language);
/* Waits until its standard error has this text. */
void hosting_await_log(const Process *host, const char *part);
/* Sends the signal, and requires exit status 0. */
Process *hosting_stop(Process *host, int signal_number);

/* pupil.py with that habit. */
const char *pupil_source(const char *habit);
/* Each returns the new version's id. `query` has at least a filename. */
const char *hand_in_text(Tournament cup, Client entrant, const char *query, const char *source);
const char *hand_in_file(Tournament cup, Client entrant, const char *path);
/* Returns the version with its log, once it no longer waits. */
Reply *await_trial(Tournament cup, const char *program);

/* A hosted round robin of two, who have handed in pupil.py. It has not started. */
typedef struct {
    Tournament cup;
    Client first, second;
} Duel;

/* The first has that name, by which pupil.py may go. */
Duel duel_open(const Server *server, const char *name);
/* Starts it, and returns the id of its game once some of the moves have been reported. */
const char *duel_start(const Duel *duel);
/* Requires that the tournament ends with one game, which was played out. */
void duel_expect_played_out(const Duel *duel);

/* Waits until that player has an active match with a move of each side, and returns its id. */
const char *await_game_under_way(Tournament cup, const char *name);
/* Waits until that match is aborted, and requires that this was for the loss of its host. */
void expect_host_lost(const Server *server, const char *match);
void take_name(Client player, const char *name);

#endif
