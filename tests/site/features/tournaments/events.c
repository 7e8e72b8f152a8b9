/* What other features hear of a tournament. */
#include "rules/options.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/rounds.h"
#include "server/features/tournaments/tournaments.h"
#include "server/site/matches/play.h"
#include "tests/site/probe.h"

TestSuite(tournament_events, .timeout = SITE_TIMEOUT_S);

/* Makes the one game of the round, which the first player wins by forfeit. */
static void forfeit_round(Txn *txn, const TournamentRecord *swiss, PlayerKey winner) {
    txn_make_room(txn, INT32_MAX);
    games_make(txn, &(Work){WORK_GAMES, swiss->key});
    Snapshot *game = heard[0].match;
    EXPECT_HEARD(EVENT_MATCH_MADE, EVENT_TURN_BEGAN);
    play_end(txn, game, 0, match_side_of(&game->record.match, winner), MATCH_BY_FORFEIT);
}

static void hold_a_swiss(Step *step, Txn *txn) {
    (void)step;
    Person ann = probe_add_player(txn, "ann").person, bob = probe_add_player(txn, "bob").person;
    TournamentRecord swiss = NEW_TOURNAMENT;
    swiss.settings =
        (MatchSettings){game_at(0), options_default(game_at(0)), {.per_move_ms = 60000}};
    swiss.format = FORMAT_SWISS;
    swiss.rounds = 2;
    tournament_create(txn, &swiss, ann.key);
    tournament_enter(txn, &swiss, &ann, false);
    tournament_enter(txn, &swiss, &bob, false);
    tournament_enter(txn, &swiss, &bob, false);
    tournament_start(txn, &swiss);
    EXPECT_HEARD(EVENT_ENTRY_CHANGED, EVENT_ENTRY_CHANGED, EVENT_ROUND_BEGAN);

    forfeit_round(txn, &swiss, ann.key);
    rounds_run_due(txn);
    EXPECT_HEARD(EVENT_MATCH_ENDED, EVENT_ROUND_BEGAN);

    forfeit_round(txn, &swiss, ann.key);
    cr_expect_eq(heard[1].player, bob.key, "a second forfeit withdraws him");
    EXPECT_HEARD(EVENT_MATCH_ENDED, EVENT_ENTRY_CHANGED, EVENT_TOURNAMENT_ENDED);

    tournament_disqualify(txn, &swiss, &bob);
    EXPECT_HEARD(EVENT_TOURNAMENT_REVISED);
}

Test(tournament_events, come_in_order_from_the_first_entry_to_a_late_ruling) {
    probe_run(hold_a_swiss);
    fixture_close();
}
