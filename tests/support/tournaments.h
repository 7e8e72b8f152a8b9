/* Tournaments, as their organiser and entrants see them. */
#ifndef MORPION_TESTS_TOURNAMENTS_H
#define MORPION_TESTS_TOURNAMENTS_H

#include "tests/support/play.h"
#include "tests/support/waiting.h"

typedef struct {
    const char *id;
    Client organiser;
} Tournament;

/* The player pNUMBER, signed up on first use. A test may use one server for these. */
Client entrant(const Server *server, int number);
/* Has pNUMBER follow their events, which makes them present. */
Events entrant_attend(const Server *server, int number);

/* `settings` are members of the request. They are laid over a round robin of Ultimate, with so much
 * time that no flag falls; a null one is left out. */
Reply *tournament_create(Client organiser, const char *settings);
/* A new guest organises it, and p1 to pCOUNT join in that order. */
Tournament tournament_open(const Server *server, int count, const char *settings);
/* The same, started. */
Tournament tournament_start(const Server *server, int count, const char *settings);

/* Posts to /v1/tournaments/ID/ACTION, with these members as the body. */
Reply *tournament_act(Tournament tournament, Client client, const char *action,
                      const char *members);
/* Gets "" (the tournament itself), "rounds" or "standings" as a spectator, and requires 200. */
Reply *tournament_get(Tournament tournament, const char *part);
/* Gets the path again and again, until the value there is this JSON, with ' for ". */
Reply *await_value(const Server *server, const char *path, const char *field, const char *value);
/* The same for a field of the tournament. */
Reply *tournament_await(Tournament tournament, const char *field, const char *value);
Reply *tournament_await_round(Tournament tournament, int round);
Reply *tournament_await_end(Tournament tournament);

/* Waits until pNUMBER has an active match there, against another such player. */
Match tournament_match(Tournament tournament, int number);
/* The opponent of pNUMBER resigns that match, which is returned. */
Match tournament_win(Tournament tournament, int number);
Match tournament_draw(Tournament tournament, int number);
/* In each active match of the round, the player with the higher number resigns. */
void tournament_favourites_win(Tournament tournament, int round);

/* Waits for the round, and requires its pairings and then its byes to be as in "1-4 2-3 5". */
#define expect_round(tournament, round, wanted) expect_round_at(HERE, tournament, round, wanted)
void expect_round_at(Place place, Tournament tournament, int round, const char *wanted);
/* Requires one numeric column of the standings, from the top: "2:1.5 1:0.5" says that p2 has 1.5.
 * Returns the standings. */
#define expect_column(tournament, column, wanted) expect_column_at(HERE, tournament, column, wanted)
Reply *expect_column_at(Place place, Tournament tournament, const char *column, const char *wanted);
/* Requires that each entrant's rounds add up to their totals. Returns the standings. */
Reply *expect_standings_add_up(Tournament tournament);
/* Requires that no two met twice and that nobody had two byes. Returns the rounds. */
Reply *expect_no_repeats(Tournament tournament);
/* The path "items.N" of this player's row. */
const char *standing_of(const Reply *standings, const char *name);

/* As the organiser, to pNUMBER. They require 200. */
Reply *tournament_disqualify_entrant(Tournament tournament, int number);
Reply *tournament_reinstate_entrant(Tournament tournament, int number);

/* A date for a request, that long after the machine's present. */
const char *date_in(long seconds);
/* Changes these members, as the organiser. */
Reply *tournament_change(Tournament tournament, const char *members);

#endif
