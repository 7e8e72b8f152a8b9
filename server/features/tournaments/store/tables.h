/* The feature's tables, and what else the SQL in this folder shares. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_TABLES_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_TABLES_H

#include "db/columns.h"
#include "db/planner.h"
#include "db/schema.h"
#include "db/shares.h"
#include "server/features/tournaments/store/records.h"

/* The settings that are plain numbers or times: each an `int` or an `int64_t`, and a time if its
 * name ends in `_at`. A column has the name of its field, so this list also reads a request and
 * writes the answer. */
extern const Column TOURNAMENT_SETTINGS[];

extern const Schema TOURNAMENTS_SCHEMA;

extern const Table TOURNAMENTS, GUESTS, ROSTERS, ROSTER_MEMBERS, ENTRANTS, PAIRINGS, NEEDY_PAIRINGS,
    LADDER_ENTRANTS, MEETINGS, ABSENTEES;

#define SELECT_TOURNAMENT                                                                          \
    "SELECT {columns} FROM tournaments t JOIN players p ON p.pk = t.organiser "

#define MATCHES_OF_TOURNAMENT " FROM matches WHERE " SET_AND_IS("tournament") "$1"
/* With `board = $3`, PostgreSQL would drop the board from an ORDER BY, and might then walk all
 * matches by their key. As a range it stays, and only matches_by_board gives that order. */
#define MATCHES_OF_PAIRING MATCHES_OF_TOURNAMENT " AND round = $2 AND board >= $3 AND board <= $3"

extern const Share TOURNAMENT_SHARES[];
extern const Withheld TOURNAMENTS_WITHHELD[];

#endif
