/* What other features hear of a tournament. */
#include "rules/options.h"
#include "server/features/blocks/store.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/rounds.h"
#include "server/features/tournaments/store/parts.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/tournaments.h"
#include "server/site/matches/play.h"
#include "server/site/players/accounts.h"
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

static TournamentRecord open_swiss(Txn *txn, PlayerKey organiser) {
    TournamentRecord swiss = NEW_TOURNAMENT;
    swiss.settings =
        (MatchSettings){game_at(0), options_default(game_at(0)), {.per_move_ms = 60000}};
    swiss.format = FORMAT_SWISS;
    swiss.rounds = 2;
    tournament_create(txn, &swiss, organiser);
    return swiss;
}

static void hold_a_swiss(Step *step, Txn *txn) {
    (void)step;
    Person ann = probe_add_player(txn, "ann").person, bob = probe_add_player(txn, "bob").person;
    TournamentRecord swiss = open_swiss(txn, ann.key);
    tournament_enter(txn, &swiss, &ann, false);
    tournament_enter(txn, &swiss, &bob, false);
    tournament_enter(txn, &swiss, &bob, false);
    tournament_start(txn, &swiss);
    EXPECT_HEARD(EVENT_ENTRY_CHANGED, EVENT_ENTRY_CHANGED, EVENT_ROUND_BEGAN);

    forfeit_round(txn, &swiss, ann.key);
    rounds_run_due(txn);
    EXPECT_HEARD(EVENT_MATCH_ENDED, EVENT_ROUND_SCHEDULED, EVENT_ROUND_BEGAN);

    forfeit_round(txn, &swiss, ann.key);
    cr_expect_eq(heard[1].player, bob.key, "a second forfeit withdraws him");
    EXPECT_HEARD(EVENT_MATCH_ENDED, EVENT_ENTRY_CHANGED, EVENT_TOURNAMENT_ENDED);

    tournament_disqualify(txn, &swiss, &bob);
    EXPECT_HEARD(EVENT_TOURNAMENT_REVISED);
    tournament_reinstate(txn, &swiss, &bob);
    tournament_reinstate(txn, &swiss, &bob);
    EXPECT_HEARD(EVENT_TOURNAMENT_REVISED);
}

Test(tournament_events, come_in_order_from_the_first_entry_to_a_late_ruling) {
    probe_run(hold_a_swiss);
    fixture_close();
}

static void invite(Txn *txn, const TournamentRecord *swiss, const PlayerKey *guests, int count) {
    store_replace_guests(txn->store, swiss->key, guests, count);
    for (Work work = {WORK_GUESTS, swiss->key}; tournament_store_guests(txn, &work);)
        continue;
}

static void invite_again_and_again(Step *step, Txn *txn) {
    (void)step;
    PlayerKey ann = probe_add_player(txn, "ann").person.key,
              bob = probe_add_player(txn, "bob").person.key,
              blocker = probe_add_player(txn, "cy").person.key,
              late = probe_add_player(txn, "di").person.key;
    PlayerRecord suspended = probe_add_player(txn, "ed");
    account_set_suspended(txn, &suspended, true);
    EXPECT_HEARD(EVENT_PLAYER_SUSPENDED);
    store_set_blocked(txn->store, blocker, ann, true);
    TournamentRecord swiss = open_swiss(txn, ann);
    invite(txn, &swiss, (PlayerKey[]){ann, blocker, suspended.person.key, bob}, 4);
    cr_expect_eq(heard[0].player, bob);
    EXPECT_HEARD(EVENT_TOURNAMENT_INVITED);
    invite(txn, &swiss, &ann, 1);
    invite(txn, &swiss, (PlayerKey[]){bob, late}, 2);
    cr_expect_eq(heard[0].player, late);
    EXPECT_HEARD(EVENT_TOURNAMENT_INVITED);
}

Test(tournament_events, an_invitation_is_told_once_to_those_who_may_be_reached) {
    probe_run(invite_again_and_again);
    fixture_close();
}

static void come_and_go(Step *step, Txn *txn) {
    (void)step;
    Person ann = probe_add_player(txn, "ann").person, bob = probe_add_player(txn, "bob").person;
    TournamentRecord swiss = open_swiss(txn, ann.key);
    cr_expect(store_has_part(txn->store, swiss.key, ann.key));
    tournament_enter(txn, &swiss, &bob, false);
    cr_expect(store_has_part(txn->store, swiss.key, bob.key));
    tournament_withdraw(txn, &swiss, &bob, WITHDRAWN_BY_OWN_WILL);
    cr_expect_not(store_has_part(txn->store, swiss.key, bob.key));
}

Test(tournament_events, one_who_withdraws_before_the_start_has_no_part) {
    probe_run(come_and_go);
    fixture_close();
}

static void restore(Step *step, Txn *txn) {
    (void)step;
    TournamentRecord swiss = open_swiss(txn, probe_add_player(txn, "ann").person.key);
    swiss.starts_at = txn->now_at - 1;
    tournament_save_settings(txn, &swiss);
    features_tell(txn, (Event){EVENT_SITE_RESTORED});
    cr_assert(store_load_tournament(txn->store, swiss.key, &swiss));
    cr_expect(swiss.overdue);
    cr_expect_gt(swiss.version, txn->now_at);
}

Test(tournament_events, a_restore_holds_what_is_overdue_and_passes_all_versions) {
    probe_run(restore);
    fixture_close();
}
