#include "server/site/matches/seating.h"

#include <stdlib.h>
#include <string.h>

#include "db/matches.h"
#include "db/players.h"
#include "db/schema.h"
#include "rules/options.h"
#include "server/base/secrets.h"
#include "server/site/matches/allowances.h"
#include "server/site/matches/pestering.h"
#include "server/site/matches/play.h"
#include "server/site/matches/saving.h"
#include "server/site/players/accounts.h"

Snapshot *seating_draft(const MatchSettings *settings, const Person *creator) {
    GameOptions options = settings->options;
    options_complete(settings->game, &options, secret_draw, NULL);
    MatchRecord record = {.match = match_new(settings->game, &options, settings->clock),
                          .asked_options = settings->options,
                          .rated = settings->rated};
    match_record_add_person(&record, creator);
    return snapshot_new(record);
}

static void reserve(MatchRecord *record, const Person *person, Side side) {
    match_record_add_person(record, person);
    match_reserve(&record->match, person->key, side);
}

void seating_seat(const Txn *txn, MatchRecord *record, const Person *person, Side side) {
    if (!match_seat_of(&record->match, person->key))
        reserve(record, person, side);
    match_take_seat(&record->match, person->key, txn->now_ms);
}

/* Whether anybody who has taken a seat, or else anybody who is invited, has blocked the player. */
static bool require_unblocked(Txn *txn, const MatchRecord *record, bool taken, PlayerKey player) {
    const Match *match = &record->match;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (seat->taken == taken && store_is_shut_out(txn->store, seat->player, player))
            return problem_set(txn->problem, PROBLEM_FORBIDDEN,
                               "%s does not take matches with you.",
                               match_record_person(record, seat->player)->name) ||
                   problem_name_rule(txn->problem, "blocked");
    return true;
}

/* Takes over a match that a player has made. NULL sets the problem. */
static Snapshot *save_made(Txn *txn, Snapshot *match) {
    if (!require_unblocked(txn, &match->record, false, match->record.people[0].key) ||
        !allowance_to_make(txn, &match->record)) {
        shared_release(match);
        return NULL;
    }
    saving_new(txn, match);
    allowance_trim_invitations(txn, &match->record);
    return match;
}

static Side side_by_chance(void) {
    return (Side)secret_draw(NULL, 2);
}

static bool invite(Txn *txn, MatchRecord *record, const Invitees *invitees, Side side) {
    for (int i = 0; i < invitees->count; i++) {
        PlayerRecord player;
        if (!account_find_invitee(txn->store, invitees->names[i], invitees->field, &player,
                                  txn->problem))
            return false;
        if (match_seat_of(&record->match, player.person.key))
            return problem_field(txn->problem, invitees->field,
                                 player.person.key == record->people[0].key
                                     ? "\"%s\" is you, and you have a seat already."
                                     : "\"%s\" is named twice, and can have only one seat.",
                                 player.person.name);
        reserve(record, &player.person, side);
    }
    return true;
}

static bool seat_computer(Txn *txn, MatchRecord *record, int level, Side side) {
    PlayerRecord computer;
    if (!account_find_computer(txn, level, &computer))
        return false;
    record->match.places[side] = 1;
    seating_seat(txn, record, &computer.person, side);
    return true;
}

Snapshot *seating_create(Txn *txn, PlayerKey creator, const MatchPlan *plan) {
    PlayerRecord player;
    if (!account_load_caller(txn->store, creator, &player, txn->problem) ||
        !allowance_to_sit(txn, creator))
        return NULL;
    Snapshot *match = seating_draft(&plan->settings, &player.person);
    MatchRecord *record = &match->record;
    if (plan->opening)
        match_record_set_opening(record, plan->opening);
    Side side = plan->side == SIDE_NONE ? side_by_chance() : plan->side;
    record->match.places[SIDE_X] = record->match.places[SIDE_O] = plan->team_size;
    record->match.rotate = plan->rotate;
    seating_seat(txn, record, &player.person, side);
    if (invite(txn, record, &plan->teammates, side) &&
        (plan->computer_level ? seat_computer(txn, record, plan->computer_level, side_other(side))
                              : invite(txn, record, &plan->opponents, side_other(side))))
        return save_made(txn, match);
    shared_release(match);
    return NULL;
}

static bool has_reservation(const Match *match, Side side) {
    for (int i = 0; i < match->seat_count; i++)
        if (!match->seats[i].taken && (side == SIDE_NONE || match->seats[i].side == side))
            return true;
    return false;
}

/* Settles the side on which the player will sit. Left open, it is the emptier one. */
static bool choose_side(Txn *txn, const Match *match, PlayerKey player, Side *side) {
    const Seat *reserved = match_seat_of(match, player);
    if (reserved)
        return *side != side_other(reserved->side) ||
               problem_set(txn->problem, PROBLEM_MATCH_FULL,
                           "Your seat is reserved on side %s. Leave \"side\" out to take it.",
                           side_name(reserved->side));
    Side asked = *side;
    if (asked == SIDE_NONE)
        *side =
            match_open_places(match, SIDE_X) > match_open_places(match, SIDE_O) ? SIDE_X : SIDE_O;
    if (match_open_places(match, *side) > 0)
        return true;
    if (has_reservation(match, asked))
        return problem_set(txn->problem, PROBLEM_NOT_INVITED,
                           "The seats left%s are reserved for invited players.",
                           asked == SIDE_NONE ? "" : " on that side");
    return problem_set(txn->problem, PROBLEM_MATCH_FULL, "%s",
                       match->status == MATCH_WAITING
                           ? "That side is full. Leave \"side\" out to take any open seat."
                           : "Every seat in this match is taken.");
}

Snapshot *seating_join(Txn *txn, Snapshot *match, PlayerKey player, Side side) {
    const Match *now = &match->record.match;
    PlayerRecord joiner;
    if (match_side_of(now, player) != SIDE_NONE || !play_require_not_over(txn, now) ||
        !choose_side(txn, now, player, &side) ||
        !require_unblocked(txn, &match->record, true, player) ||
        !account_load_caller(txn->store, player, &joiner, txn->problem) ||
        !allowance_to_sit(txn, player))
        return match;
    Snapshot *after = snapshot_copy(match);
    seating_seat(txn, &after->record, &joiner.person, side);
    return saving_change(txn, match, after, NULL);
}

static bool require_rematchable(Txn *txn, const MatchRecord *record) {
    if (record->tournament)
        return problem_set(
            txn->problem, PROBLEM_FORBIDDEN,
            "A tournament's match has no rematch. Invite your opponent to a new one.");
    return match_is_over(&record->match) ||
           problem_set(txn->problem, PROBLEM_MATCH_NOT_OVER,
                       "This match is not over. Ask for a rematch once it is.");
}

static bool invite_again(Txn *txn, MatchRecord *record, const Seat *old_seat) {
    PlayerRecord player;
    if (!store_load_player(txn->store, old_seat->player, &player) || player.deleted)
        return problem_set(txn->problem, PROBLEM_FORBIDDEN,
                           "One of the players has left the site, so there can be no rematch.");
    reserve(record, &player.person, side_other(old_seat->side));
    if (player.person.computer_level)
        match_take_seat(&record->match, player.person.key, txn->now_ms);
    return true;
}

static Snapshot *make_rematch(Txn *txn, const MatchRecord *old, const Person *creator) {
    const Match *was = &old->match;
    Snapshot *rematch = seating_draft(
        &(MatchSettings){was->game, was->opening_plies ? was->options : old->asked_options,
                         was->clock.control, old->rated},
        creator);
    MatchRecord *record = &rematch->record;
    char *opening = match_record_opening(old);
    match_record_set_opening(record, opening);
    free(opening);
    record->match.places[SIDE_X] = was->places[SIDE_O];
    record->match.places[SIDE_O] = was->places[SIDE_X];
    record->match.rotate = was->rotate;
    for (int i = 0; i < was->seat_count; i++) {
        if (!invite_again(txn, record, &was->seats[i])) {
            shared_release(rematch);
            return NULL;
        }
    }
    match_take_seat(&record->match, creator->key, txn->now_ms);
    return save_made(txn, rematch);
}

Snapshot *seating_rematch(Txn *txn, Snapshot *match, PlayerKey player, bool *created) {
    const MatchRecord *old = &match->record;
    PlayerRecord asker;
    if (!play_require_player(txn, &old->match, player) || !require_rematchable(txn, old) ||
        !account_load_caller(txn->store, player, &asker, txn->problem))
        return match;
    if (*old->rematch) {
        /* One that was declined, or has expired, may be offered afresh. */
        Snapshot *offered = txn_match_unchecked(txn, old->rematch);
        if (!offered || offered->record.match.status != MATCH_ABORTED)
            return offered ? seating_join(txn, offered, player, SIDE_NONE) : NULL;
    }
    Snapshot *rematch =
        allowance_to_sit(txn, player) ? make_rematch(txn, old, &asker.person) : NULL;
    if (rematch) {
        Snapshot *after = snapshot_copy(match);
        memcpy(after->record.rematch, rematch->record.id, RECORD_ID_SIZE);
        saving_change(txn, match, after, NULL);
        *created = true;
    }
    return rematch;
}

Snapshot *seating_find(Txn *txn, PlayerKey player, const MatchSettings *settings, bool *created) {
    PlayerRecord seeker;
    if (!account_load_caller(txn->store, player, &seeker, txn->problem) ||
        (settings->rated && !pestering_allows_rated_pairing(txn, player)))
        return NULL;
    Snapshot *wanted = seating_draft(settings, &seeker.person);
    char id[RECORD_ID_SIZE];
    bool is_pooled = store_find_pooled_match(txn->store, &wanted->record, false, id) ||
                     store_find_pooled_match(txn->store, &wanted->record, true, id);
    if (is_pooled || !allowance_to_sit(txn, player)) {
        shared_release(wanted);
        Snapshot *found = is_pooled ? txn_match_unchecked(txn, id) : NULL;
        return found ? seating_join(txn, found, player, SIDE_NONE) : NULL;
    }
    wanted->record.from_matchmaking = *created = true;
    seating_seat(txn, &wanted->record, &seeker.person, side_by_chance());
    return save_made(txn, wanted);
}
