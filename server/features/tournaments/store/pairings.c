#include <stdlib.h>

#include "common/memory.h"
#include "db/columns.h"
#include "db/work.h"
#include "server/features/tournaments/store/tournaments.h"

#define PAIRING_COLUMNS                                                                            \
    "round, x, o, games, x_won, o_won, drawn, x_forfeited, o_forfeited, x_withdrawn, "             \
    "o_withdrawn, ended"
#define SELECT_PAIRING "SELECT " PAIRING_COLUMNS " FROM pairings WHERE tournament = $1 "

static Pairing read_pairing(SqlRows *rows) {
    Pairing pairing;
    int *const columns[] = {&pairing.round,        &pairing.entrants[0],  &pairing.entrants[1],
                            &pairing.games,        &pairing.won[0],       &pairing.won[1],
                            &pairing.drawn,        &pairing.forfeited[0], &pairing.forfeited[1],
                            &pairing.withdrawn[0], &pairing.withdrawn[1]};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        *columns[i] = (int)sql_integer(rows);
    pairing.state = sql_integer(rows) ? PAIRING_CLOSED : PAIRING_OPEN;
    return pairing;
}

void store_add_pairing(Store *store, int64_t tournament, int board, const Pairing *pairing) {
    bool is_bye = pairing->entrants[1] == NO_ENTRANT;
    sql_write_one(
        store,
        "INSERT INTO pairings (tournament, round, board, x, o, ended, need, x_withdrawn, games,"
        " x_won, o_won, drawn, x_forfeited, o_forfeited)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 0, 0, 0, 0, 0, 0)",
        ARGS(INT(tournament), INT(pairing->round), INT(board), INT(pairing->entrants[0]),
             INT(pairing->entrants[1]), INT(is_bye), INT(is_bye ? NEED_NOTHING : NEED_FIRST_GAME),
             INT(pairing->withdrawn[0])));
}

bool store_load_pairing(Store *store, int64_t tournament, int round, int board, Pairing *pairing) {
    SqlRows rows = sql_query(store, SELECT_PAIRING "AND round = $2 AND board = $3",
                             ARGS(INT(tournament), INT(round), INT(board)));
    if (!sql_next(&rows))
        return false;
    *pairing = read_pairing(&rows);
    sql_finish(&rows);
    return true;
}

static void save(Store *store, int64_t tournament, int board, const Pairing *pairing,
                 PairingNeed need) {
    sql_write_one(
        store,
        "UPDATE pairings SET games = $4, x_won = $5, o_won = $6, drawn = $7,"
        " x_forfeited = $8, o_forfeited = $9, ended = $10, x_withdrawn = $12, o_withdrawn = $13,"
        " need = CASE WHEN $10 = 1 THEN 0 WHEN need = 0 THEN $11 ELSE need END"
        " WHERE tournament = $1 AND round = $2 AND board = $3",
        ARGS(INT(tournament), INT(pairing->round), INT(board), INT(pairing->games),
             INT(pairing->won[0]), INT(pairing->won[1]), INT(pairing->drawn),
             INT(pairing->forfeited[0]), INT(pairing->forfeited[1]),
             INT(pairing->state == PAIRING_CLOSED), INT(need), INT(pairing->withdrawn[0]),
             INT(pairing->withdrawn[1])));
    store_touch_tournament(store, tournament);
}

void store_save_pairing(Store *store, int64_t tournament, int board, const Pairing *pairing) {
    save(store, tournament, board, pairing, NEED_NEXT_GAME);
}

void store_save_pairing_totals(Store *store, int64_t tournament, int board,
                               const Pairing *pairing) {
    save(store, tournament, board, pairing, NEED_NOTHING);
}

bool store_has_pairing_under_way(Store *store, int64_t tournament) {
    return sql_scalar(store, "SELECT 1 FROM pairings WHERE tournament = $1 AND ended = 0 LIMIT 1",
                      ARGS(INT(tournament)), 0);
}

bool store_find_neediest_pairing(Store *store, int64_t tournament, NeedyPairing *found) {
    SqlRows rows = sql_query(store,
                             "SELECT " PAIRING_COLUMNS ", board, need FROM pairings"
                             " WHERE tournament = $1 AND need > 0 ORDER BY need, board LIMIT 1",
                             ARGS(INT(tournament)));
    if (!sql_next(&rows))
        return false;
    found->pairing = read_pairing(&rows);
    found->board = (int)sql_integer(&rows);
    found->need = (PairingNeed)sql_integer(&rows);
    sql_finish(&rows);
    return true;
}

void store_set_need(Store *store, int64_t tournament, const NeedyPairing *needy, PairingNeed need) {
    sql_write_one(
        store, "UPDATE pairings SET need = $4 WHERE tournament = $1 AND round = $2 AND board = $3",
        ARGS(INT(tournament), INT(needy->pairing.round), INT(needy->board), INT(need)));
    store_touch_tournament(store, tournament);
}

/* The inner query reads only the index of those under way, however old a ladder is. */
void store_ask_for_endings(Store *store, int64_t tournament, int seed) {
    sql_write(store,
              "UPDATE pairings SET need = $2 WHERE tournament = $1 AND round IN"
              " (SELECT round FROM pairings WHERE tournament = $1 AND ended = 0)"
              " AND ended = 0 AND $3 IN (x, o, $4)",
              ARGS(INT(tournament), INT(NEED_ENDING), INT(seed), INT(NO_ENTRANT)));
}

bool store_owes_endings(Store *store, PlayerKey player) {
    return sql_scalar(
        store,
        "SELECT 1 FROM work w WHERE kind = $2 AND (SELECT need FROM pairings WHERE tournament ="
        " w.subject AND need > 0 AND need = $3 LIMIT 1) > 0 AND $1 IN ((SELECT organiser FROM "
        "tournaments"
        " WHERE pk = w.subject), (SELECT player FROM entrants WHERE tournament = w.subject"
        " AND player = $1)) LIMIT 1",
        ARGS(INT(player), INT(WORK_GAMES), INT(NEED_ENDING)), 0);
}

bool store_find_last_game(Store *store, int64_t tournament, int round, int board,
                          char id[RECORD_ID_SIZE]) {
    return sql_scalar_text(store,
                           "SELECT id FROM matches WHERE tournament > 0 AND tournament = $1"
                           " AND round = $2 AND board >= $3 AND board <= $3"
                           " ORDER BY board DESC, pk DESC LIMIT 1",
                           ARGS(INT(tournament), INT(round), INT(board)), id, RECORD_ID_SIZE);
}

PairingMatches store_load_pairing_matches(Store *store, int64_t tournament, Rounds rounds) {
    SqlRows rows =
        sql_query(store,
                  "SELECT round, board, id FROM matches WHERE tournament > 0"
                  " AND tournament = $1 AND round BETWEEN $2 AND $3 ORDER BY round, board, pk",
                  ARGS(INT(tournament), INT(rounds.first), INT(rounds.last)));
    PairingMatches matches = {0};
    while (sql_next(&rows)) {
        matches.items = columns_grow(matches.items, (size_t)matches.count, sizeof(PairingMatch));
        PairingMatch *match = &matches.items[matches.count++];
        match->round = (int)sql_integer(&rows);
        match->board = (int)sql_integer(&rows);
        sql_copy_text(&rows, match->id, sizeof match->id);
    }
    return matches;
}

Pairing *store_load_pairings(Store *store, int64_t tournament, Rounds rounds, int *count) {
    Pairing *pairings = NULL;
    SqlRows rows =
        sql_query(store, SELECT_PAIRING "AND round >= $2 AND round <= $3 ORDER BY round, board",
                  ARGS(INT(tournament), INT(rounds.first), INT(rounds.last)));
    for (*count = 0; sql_next(&rows); ++*count) {
        pairings = columns_grow(pairings, (size_t)*count, sizeof *pairings);
        pairings[*count] = read_pairing(&rows);
    }
    return pairings;
}
