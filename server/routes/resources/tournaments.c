/* Making, entering and running tournaments. */
#include "server/site/tournaments/tournaments.h"

#include <stdio.h>

#include "api/tournament_view.h"
#include "db/tournaments.h"
#include "rules/engine/engine.h"
#include "server/routes/calls/answer.h"
#include "server/routes/calls/idempotency.h"
#include "server/routes/calls/limits.h"
#include "server/routes/resources/match_fields.h"
#include "server/routes/resources/tournament_steps.h"
#include "server/site/matches/deadlines.h"
#include "server/site/players/accounts.h"

enum { MAX_GUESTS = 2048, DEFAULT_FIRST_MOVE_MS = 60000 };

/* As it is after the change, which may have gone on to end a round or the tournament. */
static void show(Call *call, Txn *txn, const char *id) {
    TournamentRecord tournament;
    if (!call->problem.code && tournament_find(txn->store, id, &tournament, &call->problem))
        call_emit_tournament(call, txn->store, &tournament);
}

static bool read_name(Call *call, TournamentRecord *tournament) {
    const char *name = field_text(call->body, "name");
    for (const char *c = name; c && *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            return problem_field(&call->problem, "name",
                                 "A tournament's name is one line, without control characters.");
    if (name)
        snprintf(tournament->name, sizeof tournament->name, "%s", name);
    return true;
}

/* Returns their number, or -1 after a refusal. */
static int find_guests(Call *call, Txn *txn, PlayerKey guests[MAX_GUESTS]) {
    int count = (int)field_list_size(call->body, "invited");
    for (int i = 0; i < count; i++) {
        PlayerRecord player;
        if (!account_find_invitee(txn, field_list_item(call->body, "invited", (size_t)i), "invited",
                                  &player))
            return -1;
        guests[i] = player.person.key;
    }
    return count;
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
    TournamentRecord *tournament = call->scratch;
    if (idempotency_is_repeat(call, txn)) {
        memcpy(tournament->id, call->receipt->resource, RECORD_ID_SIZE);
    } else {
        PlayerKey guests[MAX_GUESTS];
        int guest_count = find_guests(call, txn, guests);
        if (guest_count < 0 || !tournament_create(txn, tournament, call_player(call)))
            return;
        store_replace_guests(txn->store, tournament->key, guests, guest_count);
        call->status = 201;
        idempotency_keep(call, txn, tournament->id);
    }
    show(call, txn, tournament->id);
}

static void answer_created(Call *call) {
    answer_json_at(call, "/v1/tournaments/", ((TournamentRecord *)call->scratch)->id);
}

static void post_tournament(Call *call) {
    if (read_plan(call, call_scratch(call, sizeof(TournamentRecord), NULL)) &&
        limits_spend(call, RATE_TOURNAMENTS, NULL, 1))
        call_write(call, write_tournament, answer_created);
    else
        answer_problem(call);
}

/* The routes below each do one thing to the path's tournament, and then show it. */
typedef void (*Action)(Call *call, Txn *txn, TournamentRecord *tournament);

static void write_action(Call *call, Txn *txn) {
    TournamentRecord tournament;
    if (call_find_tournament(call, txn->store, &tournament))
        (*(Action *)call->scratch)(call, txn, &tournament);
    show(call, txn, call->parameters[0]);
}

static void act(Call *call, Action action) {
    *(Action *)call_scratch(call, sizeof action, NULL) = action;
    call_write(call, write_action, answer_json);
}

static bool is_organiser(Call *call, Txn *txn, const TournamentRecord *tournament) {
    return tournament_require_organiser(txn, tournament, call_player(call));
}

static const Field CHANGE_BODY[] = {
    {"name", FIELD_TEXT, 1, TOURNAMENT_NAME_CHARACTERS},
    {"invited", FIELD_LIST, .max = MAX_GUESTS},
    {0},
};

static void change(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (!is_organiser(call, txn, tournament) || !tournament_require_not_over(txn, tournament) ||
        !read_name(call, tournament))
        return;
    PlayerKey guests[MAX_GUESTS];
    int guest_count = find_guests(call, txn, guests);
    if (guest_count < 0)
        return;
    store_save_tournament(txn->store, tournament);
    if (field_given(call->body, "invited"))
        store_replace_guests(txn->store, tournament->key, guests, guest_count);
}

static void patch_tournament(Call *call) {
    act(call, change);
}

static const Field JOIN_BODY[] = {{"computer", FIELD_INTEGER, 1, ENGINE_LEVELS}, {0}};

static void join(Call *call, Txn *txn, TournamentRecord *tournament) {
    int level = (int)field_integer(call->body, "computer", 0);
    PlayerRecord player;
    if (level ? is_organiser(call, txn, tournament) && account_find_computer(txn, level, &player)
              : account_load_caller(txn->store, call_player(call), &player, &call->problem))
        tournament_enter(txn, tournament, &player.person);
}

static void post_join(Call *call) {
    act(call, join);
}

static const Field WITHDRAW_BODY[] = {{"player", FIELD_TEXT}, {0}};

static void withdraw(Call *call, Txn *txn, TournamentRecord *tournament) {
    const char *name = field_text(call->body, "player");
    PlayerRecord player = {call->caller->person};
    if (name && !account_find_named(txn, name, "player", &player))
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
        tournament_cancel(txn, tournament);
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
        call_set_match(call, tournament_adjudicate(txn, match, call_player(call),
                                                   match_fields_side(call->body, "winner")));
}

static void post_adjudicate(Call *call) {
    call_write(call, write_adjudication, answer_match);
}

const Route TOURNAMENT_ROUTES[] = {
    {"POST", "/v1/tournaments", post_tournament, ACCESS_PLAYER, CREATE_BODY},
    {"PATCH", "/v1/tournaments/{id}", patch_tournament, ACCESS_PLAYER, CHANGE_BODY},
    {"POST", "/v1/tournaments/{id}/join", post_join, ACCESS_PLAYER, JOIN_BODY},
    {"POST", "/v1/tournaments/{id}/withdraw", post_withdraw, ACCESS_PLAYER, WITHDRAW_BODY},
    {"POST", "/v1/tournaments/{id}/start", post_start, ACCESS_PLAYER},
    {"POST", "/v1/tournaments/{id}/cancel", post_cancel, ACCESS_PLAYER},
    {"POST", "/v1/matches/{id}/adjudicate", post_adjudicate, ACCESS_PLAYER, ADJUDICATE_BODY,
     FORMAT_QUERY},
    {0},
};
