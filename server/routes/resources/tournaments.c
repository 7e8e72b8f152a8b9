/* Making, entering and running tournaments. */
#include "server/site/tournaments/tournaments.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/tournament_view.h"
#include "common/memory.h"
#include "db/tournaments.h"
#include "rules/engine/engine.h"
#include "server/routes/calls/answer.h"
#include "server/routes/calls/idempotency.h"
#include "server/routes/calls/limits.h"
#include "server/routes/resources/match_fields.h"
#include "server/routes/resources/tournament_showing.h"
#include "server/site/matches/deadlines.h"
#include "server/site/players/accounts.h"

enum { MAX_GUESTS = 2048, DEFAULT_FIRST_MOVE_MS = 60000 };

typedef void (*Action)(Call *call, Txn *txn, TournamentRecord *tournament);

/* The scratch of these routes. */
typedef struct {
    Action action;
    TournamentRecord made;
    PlayerKey *guests;
    int guest_count;
    Problem refusal; /* of the guests, which is told only after the request's other faults */
} Change;

static void clear_change(void *change) {
    free(((Change *)change)->guests);
}

static Change *begin_change(Call *call) {
    return call_scratch(call, sizeof(Change), clear_change);
}

static bool read_name(Call *call, TournamentRecord *tournament) {
    const char *name = field_text(call->body, "name");
    if (!match_fields_one_line(call, "name", "A tournament's name"))
        return false;
    if (name)
        snprintf(tournament->name, sizeof tournament->name, "%s", name);
    return true;
}

/* On a reader, since the writer has no time for so many names. */
static void read_guests(Call *call, Reading *reading) {
    Change *change = call->scratch;
    size_t count = field_list_size(call->body, "invited");
    change->guests = memory_new(count * sizeof(PlayerKey));
    for (size_t i = 0; i < count; i++) {
        PlayerRecord player;
        if (!account_find_invitee(reading->store, field_list_item(call->body, "invited", i),
                                  "invited", &player, &change->refusal))
            return;
        int place = 0;
        while (place < change->guest_count && change->guests[place] != player.person.key)
            place++;
        change->guests[place] = player.person.key;
        change->guest_count += place == change->guest_count;
    }
}

static void find_guests(Call *call, Step then) {
    if (field_given(call->body, "invited"))
        call_read(call, read_guests, then);
    else
        then(call);
}

static bool guests_were_found(Call *call) {
    call->problem = ((const Change *)call->scratch)->refusal;
    return !call->problem.code;
}

static void save_guests(Call *call, Txn *txn, const TournamentRecord *tournament) {
    const Change *change = call->scratch;
    if (change->guests)
        tournament_invite(txn, tournament, change->guests, change->guest_count);
}

static const Field CREATE_BODY[] = {
    {"name", FIELD_TEXT, 1, TOURNAMENT_NAME_CHARACTERS, .required = true},
    {"format", FIELD_CHOICE, .required = true, .choices = TOURNAMENT_FORMAT_NAMES},
    SETTINGS_FIELDS,
    {"rounds", FIELD_INTEGER, 1, 100},
    {"games_per_pairing", FIELD_INTEGER, 1, 100},
    {"invited", FIELD_LIST, .max = MAX_GUESTS},
    {"first_move_ms", FIELD_INTEGER, SHORTEST_CLOCK_MS, LONGEST_CLOCK_MS},
    {"round_delay_ms", FIELD_INTEGER, 0, LONGEST_CLOCK_MS},
    {0},
};

static bool read_plan(Call *call, TournamentRecord *tournament) {
    tournament->format =
        (TournamentFormat)field_choice(call->body, "format", TOURNAMENT_FORMAT_NAMES);
    tournament->rounds = (int)field_integer(call->body, "rounds", 0);
    tournament->games_per_pairing = (int)field_integer(call->body, "games_per_pairing", 1);
    tournament->first_move_ms = field_integer(call->body, "first_move_ms", DEFAULT_FIRST_MOVE_MS);
    tournament->round_delay_ms = field_integer(call->body, "round_delay_ms", 0);
    if (!read_name(call, tournament) || !match_fields_settings(call, &tournament->settings))
        return false;
    if (!clock_is_timed(&tournament->settings.clock))
        return problem_field(&call->problem, "clock",
                             "A tournament needs a \"clock\", such as {\"per_move_ms\": 5000}, so "
                             "that nobody can stall a round.");
    return (tournament->format == FORMAT_SWISS) == (tournament->rounds > 0) ||
           problem_field(&call->problem, "rounds",
                         tournament->rounds
                             ? "Only a Swiss takes \"rounds\": here the entrants decide it."
                             : "A Swiss needs its number of \"rounds\".");
}

static void write_tournament(Call *call, Txn *txn) {
    TournamentRecord *tournament = &((Change *)call->scratch)->made;
    if (idempotency_is_repeat(call, txn)) {
        memcpy(tournament->id, call->receipt->resource, RECORD_ID_SIZE);
    } else if (guests_were_found(call) && tournament_create(txn, tournament, call_player(call))) {
        save_guests(call, txn, tournament);
        call->status = 201;
        idempotency_keep(call, txn, tournament->id);
    }
}

static void show_created(Call *call) {
    tournament_show_changed(call, ((Change *)call->scratch)->made.id);
}

static void create(Call *call) {
    call_write(call, write_tournament, show_created);
}

static void post_tournament(Call *call) {
    if (read_plan(call, &begin_change(call)->made) && limits_spend(call, RATE_TOURNAMENTS, NULL, 1))
        find_guests(call, create);
    else
        answer_problem(call);
}

/* The routes below each do one thing to the path's tournament, and then show it. */

static void write_action(Call *call, Txn *txn) {
    TournamentRecord tournament;
    if (tournament_find(txn->store, call->parameters[0], &tournament, &call->problem))
        ((Change *)call->scratch)->action(call, txn, &tournament);
}

static void show_changed(Call *call) {
    tournament_show_changed(call, call->parameters[0]);
}

static void submit_action(Call *call) {
    call_write(call, write_action, show_changed);
}

static void act(Call *call, Action action) {
    begin_change(call)->action = action;
    find_guests(call, submit_action);
}

static PlayerKey actor(const Call *call) {
    return call->is_admin ? TOURNAMENT_ADMIN : call_player(call);
}

static bool is_organiser(Call *call, Txn *txn, const TournamentRecord *tournament) {
    return tournament_require_organiser(txn, tournament, actor(call));
}

static bool require_own_player(Call *call, const char *field) {
    return call->caller ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       "The admin token is no player's, and so cannot be an entrant. Send \"%s\".",
                       field);
}

static const Field CHANGE_BODY[] = {
    {"name", FIELD_TEXT, 1, TOURNAMENT_NAME_CHARACTERS},
    {"invited", FIELD_LIST, .max = MAX_GUESTS},
    {0},
};

static void change(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (!is_organiser(call, txn, tournament) || !tournament_require_not_over(txn, tournament) ||
        !read_name(call, tournament) || !guests_were_found(call))
        return;
    store_save_tournament(txn->store, tournament);
    save_guests(call, txn, tournament);
}

static void patch_tournament(Call *call) {
    act(call, change);
}

static const Field JOIN_BODY[] = {{"computer", FIELD_INTEGER, 1, ENGINE_LEVELS}, {0}};

static void join(Call *call, Txn *txn, TournamentRecord *tournament) {
    int level = (int)field_integer(call->body, "computer", 0);
    PlayerRecord player;
    if (level ? is_organiser(call, txn, tournament) && account_find_computer(txn, level, &player)
              : require_own_player(call, "computer") &&
                    account_load_caller(txn->store, call_player(call), &player, &call->problem))
        tournament_enter(txn, tournament, &player.person);
}

static void post_join(Call *call) {
    act(call, join);
}

static const Field WITHDRAW_BODY[] = {{"player", FIELD_TEXT}, {0}};

static void withdraw(Call *call, Txn *txn, TournamentRecord *tournament) {
    const char *name = field_text(call->body, "player");
    PlayerRecord player = {call->caller ? call->caller->person : (Person){0}};
    if (name ? !account_find_named(txn->store, name, "player", &player, &call->problem)
             : !require_own_player(call, "player"))
        return;
    if (player.person.key == call_player(call) || is_organiser(call, txn, tournament))
        tournament_withdraw(txn, tournament, &player.person);
}

static void post_withdraw(Call *call) {
    act(call, withdraw);
}

static void start(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (is_organiser(call, txn, tournament))
        tournament_start(txn, tournament);
}

static void post_start(Call *call) {
    act(call, start);
}

static void cancel(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (is_organiser(call, txn, tournament))
        tournament_cancel(txn, tournament, actor(call));
}

static void post_cancel(Call *call) {
    act(call, cancel);
}

static const char *const WINNERS[] = {"x", "o", NULL};
static const Field ADJUDICATE_BODY[] = {
    {"winner", FIELD_CHOICE, .required = true, .nullable = true, .choices = WINNERS},
    {0},
};

static void write_adjudication(Call *call, Txn *txn) {
    Snapshot *match = deadlines_load_and_flag(txn, call->parameters[0]);
    if (match)
        call_set_match(call, tournament_adjudicate(txn, match, actor(call),
                                                   match_fields_side(call->body, "winner")));
}

static void post_adjudicate(Call *call) {
    call_write(call, write_adjudication, answer_match);
}

const Route TOURNAMENT_ROUTES[] = {
    {"POST", "/v1/tournaments", post_tournament, ACCESS_PLAYER, CREATE_BODY},
    {"PATCH", "/v1/tournaments/{id}", patch_tournament, ACCESS_PLAYER_OR_ADMIN, CHANGE_BODY},
    {"POST", "/v1/tournaments/{id}/join", post_join, ACCESS_PLAYER_OR_ADMIN, JOIN_BODY},
    {"POST", "/v1/tournaments/{id}/withdraw", post_withdraw, ACCESS_PLAYER_OR_ADMIN, WITHDRAW_BODY},
    {"POST", "/v1/tournaments/{id}/start", post_start, ACCESS_PLAYER_OR_ADMIN},
    {"POST", "/v1/tournaments/{id}/cancel", post_cancel, ACCESS_PLAYER_OR_ADMIN},
    {"POST", "/v1/matches/{id}/adjudicate", post_adjudicate, ACCESS_PLAYER_OR_ADMIN,
     ADJUDICATE_BODY, FORMAT_QUERY, .is_play = true},
    {0},
};
