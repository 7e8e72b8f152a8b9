#include "server/site/matches/seating.h"

#include <stdlib.h>
#include <string.h>

#include "db/gate.h"
#include "db/matches.h"
#include "db/players.h"
#include "rules/options.h"
#include "server/base/secrets.h"
#include "server/site/matches/aborting.h"
#include "server/site/matches/allowances.h"
#include "server/site/matches/offers.h"
#include "server/site/matches/pestering.h"
#include "server/site/matches/play.h"
#include "server/site/matches/saving.h"
#include "server/site/players/accounts.h"

enum { PROMPT_REMATCH_MS = 3600 * 1000 };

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

/* Before anybody sits down. */
static void set_waiting(const Txn *txn, MatchRecord *record, const Waiting *waiting) {
    record->is_unlisted = waiting->is_unlisted;
    record->match.starter = waiting->host_confirms ? record->people[0].key : 0;
    record->expires_at = waiting->wait_ms ? txn->now_at + waiting->wait_ms : 0;
}

static bool may_invite_all(Txn *txn, const MatchRecord *record) {
    const Match *match = &record->match;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (!seat->taken &&
            !account_passes(store_barrier_to_seat(txn->store, record, seat->player),
                            match_record_person(record, seat->player), txn->problem))
            return false;
    return true;
}

/* Takes over a match that a player has made. NULL sets the problem. */
static Snapshot *save_made(Txn *txn, Snapshot *match) {
    if (!may_invite_all(txn, &match->record) || !allowance_to_make(txn, &match->record)) {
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
    set_waiting(txn, record, &plan->waiting);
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

/* Two who are both invited may have a block between them, which it is not for the creator to learn.
 * The first to join then sits down, and the other's invitation ends. */
static bool may_sit_with_all(Txn *txn, const MatchRecord *record, PlayerKey joiner) {
    bool is_invited = match_seat_of(&record->match, joiner);
    for (const Person *other = record->people; other < record->people + record->person_count;
         other++) {
        const Seat *seat = match_seat_of(&record->match, other->key);
        if (is_invited && seat && !seat->taken)
            continue;
        if (!account_passes(store_block_between(txn->store, joiner, other->key), other,
                            txn->problem))
            return false;
    }
    return true;
}

static bool is_welcome(Txn *txn, const MatchRecord *record, const PlayerRecord *joiner) {
    return !record->refuses_bots || !joiner->bot ||
           problem_set(txn->problem, PROBLEM_FORBIDDEN, "%s is not looking for a bot to play.",
                       record->people[0].name) ||
           problem_name_rule(txn->problem, "no_bots");
}

/* Since it filled, somebody in it may have been cut off, or have blocked another. */
static Snapshot *start(Txn *txn, Snapshot *match) {
    match = offers_review_seats(txn, match);
    if (!play_require_not_over(txn, &match->record.match) ||
        !match_awaits_start(&match->record.match))
        return match;
    Snapshot *after = snapshot_copy(match);
    match_start(&after->record.match, txn->now_ms);
    return saving_change(txn, match, after, NULL);
}

Snapshot *seating_join(Txn *txn, Snapshot *match, PlayerKey player, Side side) {
    const Match *now = &match->record.match;
    if (match_side_of(now, player) != SIDE_NONE)
        return player == now->starter && match_awaits_start(now) ? start(txn, match) : match;
    match = offers_review_seats(txn, match);
    const MatchRecord *record = &match->record;
    PlayerRecord joiner;
    if (!play_require_not_over(txn, &record->match) ||
        !choose_side(txn, &record->match, player, &side) ||
        !may_sit_with_all(txn, record, player) ||
        !account_load_caller(txn->store, player, &joiner, txn->problem) ||
        !is_welcome(txn, record, &joiner) || !allowance_to_sit(txn, player))
        return match;
    Snapshot *after = snapshot_copy(match);
    seating_seat(txn, &after->record, &joiner.person, side);
    return offers_review_seats(txn, saving_change(txn, match, after, NULL));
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

/* Such an offer passes the others' `invitations_from` (db/gate.h), so it must be no lasting way to
 * reach them. An aborted match may be an invitation that they never took up. */
static bool is_prompt_rematch(const Txn *txn, const MatchRecord *old) {
    return old->match.status == MATCH_FINISHED && !*old->rematch &&
           txn->now_at - old->finished_at < PROMPT_REMATCH_MS;
}

static Snapshot *make_rematch(Txn *txn, const MatchRecord *old, const Person *creator,
                              const Waiting *waiting) {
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
    record->is_prompt_rematch = is_prompt_rematch(txn, old);
    set_waiting(txn, record, waiting);
    for (int i = 0; i < was->seat_count; i++) {
        if (!invite_again(txn, record, &was->seats[i])) {
            shared_release(rematch);
            return NULL;
        }
    }
    match_take_seat(&record->match, creator->key, txn->now_ms);
    return save_made(txn, rematch);
}

Snapshot *seating_rematch(Txn *txn, Snapshot *match, PlayerKey player, const Waiting *waiting,
                          bool *created) {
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
        allowance_to_sit(txn, player) ? make_rematch(txn, old, &asker.person, waiting) : NULL;
    if (rematch) {
        Snapshot *after = snapshot_copy(match);
        memcpy(after->record.rematch, rematch->record.id, RECORD_ID_SIZE);
        saving_change(txn, match, after, NULL);
        *created = true;
    }
    return rematch;
}

/* A person's rating is put at stake against a program only if they ask for that. */
static bool refuses_bots(const PlayerRecord *seeker, bool rated, FilterFlag bots) {
    return bots == FILTER_ANY ? rated && !seeker->bot : bots == FILTER_NO;
}

/* NULL if there is none, or if it has set the problem. */
static Snapshot *find_seek(Txn *txn, const MatchRecord *wanted, bool own) {
    char id[RECORD_ID_SIZE];
    return store_find_pooled_match(txn->store, wanted, own, id) ? txn_match_unchecked(txn, id)
                                                                : NULL;
}

/* A repeat asks for the same match once more. So the player's own seek ends if they are now paired
 * elsewhere, or else it would bring them a second. */
static Snapshot *pair(Txn *txn, PlayerKey player, Snapshot *found, Snapshot *own) {
    Snapshot *match = seating_join(txn, found, player, SIDE_NONE);
    if (own && !txn->problem->code)
        aborting_do(txn, own, ABORT_CANCELLED, player, NULL);
    return match;
}

static Snapshot *go_on_seeking(Txn *txn, Snapshot *own, const MatchRecord *wanted) {
    if (own->record.refuses_bots == wanted->refuses_bots)
        return own;
    Snapshot *after = snapshot_copy(own);
    after->record.refuses_bots = wanted->refuses_bots;
    return saving_quietly(txn, own, after);
}

Snapshot *seating_find(Txn *txn, PlayerKey player, const MatchSettings *settings, FilterFlag bots,
                       bool *created) {
    PlayerRecord seeker;
    if (!account_load_caller(txn->store, player, &seeker, txn->problem) ||
        (settings->rated && !pestering_allows_rated_pairing(txn, player)))
        return NULL;
    Snapshot *draft = seating_draft(settings, &seeker.person);
    MatchRecord *wanted = &draft->record;
    wanted->refuses_bots = refuses_bots(&seeker, settings->rated, bots);
    Snapshot *found = find_seek(txn, wanted, false), *own = find_seek(txn, wanted, true);
    if (txn->problem->code || (!found && !own && !allowance_to_sit(txn, player))) {
        shared_release(draft);
        return NULL;
    }
    if (found || own) {
        Snapshot *match = found ? pair(txn, player, found, own) : go_on_seeking(txn, own, wanted);
        shared_release(draft);
        return match;
    }
    wanted->from_matchmaking = *created = true;
    seating_seat(txn, wanted, &seeker.person, side_by_chance());
    return save_made(txn, draft);
}
