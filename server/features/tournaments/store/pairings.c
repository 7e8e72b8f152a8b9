#include "server/features/tournaments/store/tables.h"
#include "server/features/tournaments/store/tournaments.h"

#define SELECT_PAIRING "SELECT {columns} FROM pairings WHERE tournament = $1 "

bool store_load_pairing(Store *store, int64_t tournament, int round, int board, Pairing *pairing) {
    return rows_first(rows_query(store, &PAIRINGS, SELECT_PAIRING "AND round = $2 AND board = $3",
                                 ARGS(INT(tournament), INT(round), INT(board))),
                      pairing);
}

Pairings store_load_pairings(Store *store, int64_t tournament, Rounds rounds) {
    Pairings pairings = {0};
    SqlRows rows = rows_query(
        store, &PAIRINGS, SELECT_PAIRING "AND round >= $2 AND round <= $3 ORDER BY round, board",
        ARGS(INT(tournament), INT(rounds.first), INT(rounds.last)));
    ROWS_COLLECT(rows, &pairings);
    return pairings;
}

bool store_find_neediest_pairing(Store *store, int64_t tournament, NeedyPairing *found) {
    return rows_first(rows_query(store, &NEEDY_PAIRINGS,
                                 SELECT_PAIRING
                                 "AND need > {NEED_NOTHING} ORDER BY need, board LIMIT 1",
                                 ARGS(INT(tournament))),
                      found);
}

void store_add_pairing(Store *store, int64_t tournament, int board, const Pairing *pairing) {
    bool is_bye = pairing->entrants[1] == NO_ENTRANT;
    PairingNeed need = is_bye ? NEED_NOTHING : NEED_FIRST_GAME;
    rows_write(store, &PAIRINGS, "{insert}", pairing,
               ARGS(INT(tournament), INT(board), INT(is_bye), INT(need)));
}

void store_save_pairing(Store *store, int64_t tournament, int board, const Pairing *pairing,
                        PairingNeed need) {
    bool has_ended = pairing->state == PAIRING_CLOSED;
    rows_write(store, &PAIRINGS,
               "UPDATE pairings SET {changes}, need = CASE WHEN $3 = 1 THEN {NEED_NOTHING}"
               " WHEN need = {NEED_NOTHING} THEN $4 ELSE need END WHERE {key}",
               pairing, ARGS(INT(tournament), INT(board), INT(has_ended), INT(need)));
    store_touch_tournament(store, tournament);
}

bool store_has_pairing_under_way(Store *store, int64_t tournament) {
    return sql_scalar(store, "SELECT 1 FROM pairings WHERE tournament = $1 AND ended = 0 LIMIT 1",
                      ARGS(INT(tournament)), 0);
}

void store_set_need(Store *store, int64_t tournament, const NeedyPairing *needy, PairingNeed need) {
    sql_write_one(
        store, "UPDATE pairings SET need = $4 WHERE tournament = $1 AND round = $2 AND board = $3",
        ARGS(INT(tournament), INT(needy->pairing.round), INT(needy->board), INT(need)));
    store_touch_tournament(store, tournament);
}

/* The inner query changes nothing in the result. It reads only the index of those under way, so
 * that the update does not walk all the rounds of an old ladder. */
void store_ask_for_endings(Store *store, int64_t tournament, int seed) {
    sql_write(store,
              "UPDATE pairings SET need = $2 WHERE tournament = $1 AND round IN"
              " (SELECT round FROM pairings WHERE tournament = $1 AND ended = 0)"
              " AND ended = 0 AND $3 IN (x, o, $4)",
              ARGS(INT(tournament), INT(NEED_ENDING), INT(seed), INT(NO_ENTRANT)));
}

/* Few tournaments have work at any moment, so it walks those; its subqueries are no joins, which
 * the planner could turn around. */
bool store_owes_endings(Store *store, PlayerKey player) {
    return sql_scalar(
        store,
        "SELECT 1 FROM work w WHERE kind = {WORK_GAMES} AND (SELECT 1 FROM pairings"
        " WHERE tournament = w.subject AND " SET_AND_IS(
            "need") "{NEED_ENDING} LIMIT 1)"
                    " = 1 AND $1 IN ((SELECT organiser FROM tournaments WHERE pk = w.subject),"
                    " (SELECT player FROM co_organisers WHERE tournament = w.subject AND player = "
                    "$1),"
                    " (SELECT player FROM entrants WHERE tournament = w.subject AND player = $1)) "
                    "LIMIT 1",
        ARGS(INT(player)), 0);
}

bool store_find_last_game(Store *store, int64_t tournament, int round, int board,
                          char id[RECORD_ID_SIZE]) {
    return sql_scalar_text(store,
                           "SELECT id" MATCHES_OF_PAIRING " ORDER BY board DESC, pk DESC LIMIT 1",
                           ARGS(INT(tournament), INT(round), INT(board)), id, RECORD_ID_SIZE);
}

/* A game that is played again takes the number of the one that its host lost. */
#define NOT_PLAYED_AGAIN " AND abort_reason <> {ABORT_HOST_LOST}"

static const Table PAIRING_MATCHES = {
    .columns = COLUMNS({"round", MEMBER(PairingMatch, round)},
                       {"board", MEMBER(PairingMatch, board)}, {"id", MEMBER(PairingMatch, id)},
                       {"corrected_at", MEMBER(PairingMatch, corrected_at)},
                       {"annulled_at", MEMBER(PairingMatch, annulled_at)})};

PairingMatches store_load_pairing_matches(Store *store, int64_t tournament, Rounds rounds) {
    PairingMatches matches = {0};
    ROWS_COLLECT(rows_query(store, &PAIRING_MATCHES,
                            "SELECT {columns}" MATCHES_OF_TOURNAMENT
                            " AND round BETWEEN $2 AND $3" NOT_PLAYED_AGAIN
                            " ORDER BY round, board, pk",
                            ARGS(INT(tournament), INT(rounds.first), INT(rounds.last))),
                 &matches);
    return matches;
}

PairingMatches store_load_games(Store *store, int64_t tournament, int round, int board) {
    PairingMatches matches = {0};
    ROWS_COLLECT(rows_query(store, &PAIRING_MATCHES,
                            "SELECT {columns}" MATCHES_OF_PAIRING NOT_PLAYED_AGAIN
                            " ORDER BY board, pk",
                            ARGS(INT(tournament), INT(round), INT(board))),
                 &matches);
    return matches;
}
