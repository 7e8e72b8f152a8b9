#include "server/features/tournaments/store/queue.h"

#include "server/features/tournaments/store/tables.h"
#include "server/features/tournaments/store/tournaments.h"

/* These are the columns of the index pairings_under_way. */
#define UNDER_WAY " WHERE tournament = $1 AND ended = 0"
#define WAITING UNDER_WAY " AND need = {NEED_PLACE}"
#define IN_ORDER " ORDER BY round, games, board"

/* Sides alternate, so the pairing's x has the side whose number is that of its games, modulo 2. */
#define PLAYER_ON(side)                                                                            \
    "(SELECT player FROM entrants e WHERE e.tournament = $1"                                       \
    " AND e.seed = CASE WHEN games % 2 = " side " THEN x ELSE o END)"
#define LEVEL_ON(side) "(SELECT computer_level FROM players WHERE pk = " PLAYER_ON(side) ")"
_Static_assert(SIDE_X == 0 && SIDE_O == 1, "the SQL for a waiting game has these numbers");

static const Table WAITING_GAMES = {
    .damage = "a waiting game has no entrant",
    .columns = COLUMNS({"round", MEMBER(WaitingGame, round)}, {"board", MEMBER(WaitingGame, board)},
                       {"games", MEMBER(WaitingGame, number)},
                       {PLAYER_ON("0"), MEMBER(WaitingGame, players[SIDE_X]), COMPUTED},
                       {PLAYER_ON("1"), MEMBER(WaitingGame, players[SIDE_O]), COMPUTED},
                       {LEVEL_ON("0"), MEMBER(WaitingGame, computer_levels[SIDE_X]), COMPUTED,
                        WITHIN(0, ENGINE_LEVELS)},
                       {LEVEL_ON("1"), MEMBER(WaitingGame, computer_levels[SIDE_O]), COMPUTED,
                        WITHIN(0, ENGINE_LEVELS)})};

WaitingGames store_load_waiting_games(Store *store, int64_t tournament, int limit) {
    WaitingGames games = {0};
    ROWS_COLLECT(rows_query(store, &WAITING_GAMES,
                            "SELECT {columns} FROM pairings" WAITING IN_ORDER " LIMIT $2",
                            ARGS(INT(tournament), INT(limit))),
                 &games);
    return games;
}

bool store_find_first_waiting(Store *store, int64_t tournament, NeedyPairing *found) {
    return rows_first(rows_query(store, &NEEDY_PAIRINGS,
                                 "SELECT {columns} FROM pairings" WAITING IN_ORDER " LIMIT 1",
                                 ARGS(INT(tournament))),
                      found);
}

bool store_find_waiting(Store *store, int64_t tournament, const WaitingGame *game,
                        NeedyPairing *found) {
    return rows_first(rows_query(store, &NEEDY_PAIRINGS,
                                 "SELECT {columns} FROM pairings"
                                 " WHERE tournament = $1 AND round = $2 AND board = $3",
                                 ARGS(INT(tournament), INT(game->round), INT(game->board))),
                      found) &&
           found->need == NEED_PLACE && found->pairing.games == game->number;
}

int store_count_waiting_games(Store *store, int64_t tournament) {
    return (int)sql_scalar(store, "SELECT count(*) FROM pairings" WAITING, ARGS(INT(tournament)),
                           0);
}

int store_count_games_in_play(Store *store, int64_t tournament) {
    return (int)sql_scalar(store,
                           "SELECT count(*) FROM pairings" UNDER_WAY
                           " AND need IN ({NEED_NOTHING}, {NEED_ENDING})",
                           ARGS(INT(tournament)), 0);
}

bool store_recall_waiting_game(Store *store, int64_t tournament, int seed) {
    NeedyPairing needy;
    if (!rows_first(rows_query(store, &NEEDY_PAIRINGS,
                               "SELECT {columns} FROM pairings" WAITING " AND $2 IN (x, o) LIMIT 1",
                               ARGS(INT(tournament), INT(seed))),
                    &needy))
        return false;
    store_set_need(store, tournament, &needy, NEED_NEXT_GAME);
    return true;
}

void store_set_has_program(Store *store, int64_t tournament, PlayerKey player, bool has_program) {
    sql_write(store,
              has_program ? "INSERT INTO ready_entrants VALUES ($1, $2) ON CONFLICT DO NOTHING"
                          : "DELETE FROM ready_entrants WHERE tournament = $1 AND player = $2",
              ARGS(INT(tournament), INT(player)));
}
