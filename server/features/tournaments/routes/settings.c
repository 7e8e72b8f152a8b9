/* Making a tournament, and changing its settings.
 *
 * Both lay the request over a record and check the outcome, so that they have one set of rules. For
 * a new tournament that record is NEW_TOURNAMENT, and most is checked before the writer is
 * troubled. A change starts from what is stored, and so is checked on the writer. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "server/features/tournaments/byes.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/routes/dates.h"
#include "server/features/tournaments/routes/line_up.h"
#include "server/features/tournaments/routes/moderating.h"
#include "server/features/tournaments/routes/organisers.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/tables.h"
#include "server/features/tournaments/tournament_view.h"
#include "server/features/tournaments/tournaments.h"
#include "server/site/calls/idempotency.h"
#include "server/site/calls/moderating.h"
#include "server/site/commit/due.h"
#include "server/site/matches/routes/match_fields.h"
#include "server/site/players/accounts.h"

enum { MOST_READINGS = 3 };

/* The state of these routes. */
typedef struct {
    TournamentRecord record; /* as it is to be */
    Openings openings;
    Match refused; /* with PROBLEM_ILLEGAL_MOVE: the position in which an opening went wrong */
    PlayerKey *guests;
    int guest_count;
    LineUp line_up;
    Problem refusal; /* of those two, which is told only after the request's other faults */
    int readings;    /* of those two */
    bool is_stale;   /* the line-up no longer holds, and must be read again */
} Change;

static bool moves_the_end(const Call *call, const TournamentRecord *tournament) {
    return tournament->status == TOURNAMENT_RUNNING && format_of(tournament)->takes_ends_at &&
           field_given(call->body, "ends_at");
}

static bool is_always_open(const char *name) {
    static const char *const NAMES[] = {
        "name",   "invited", "organisers", "games_at_once", "submissions_close_at",
        "hidden", "reason",  NULL};
    for (const char *const *open = NAMES; *open; open++)
        if (strcmp(name, *open) == 0)
            return true;
    return false;
}

/* The first field of the body that cannot change after the start, or NULL. */
static const char *find_fixed_field(const Call *call, const TournamentRecord *tournament) {
    for (const Field *field = call->route->body; field->name; field++)
        if (field_given(call->body, field->name) && !is_always_open(field->name) &&
            !(strcmp(field->name, "ends_at") == 0 && moves_the_end(call, tournament)))
            return field->name;
    return NULL;
}

static bool check_name(Call *call) {
    return field_is_one_line(call->body, "name", "A tournament's name", &call->problem);
}

/* The settings that only some formats take go with the format that had them. */
static void read_format(const json_t *body, TournamentRecord *tournament) {
    int format = field_choice(body, "format", TOURNAMENT_FORMAT_NAMES);
    if (format < 0 || (tournament->key && format == (int)tournament->format))
        return;
    tournament->format = (TournamentFormat)format;
    tournament->rounds = 0;
    tournament->ends_at = 0;
}

/* Their ranges have been checked by the API's description. A null is stored as 0. */
static void read_numbers(const json_t *body, TournamentRecord *tournament) {
    if (field_list_size(body, "openings")) /* chosen ones replace drawn ones */
        tournament->opening_plies = 0;
    tournament->rounds = (int)field_integer(body, "rounds", tournament->rounds);
    for (const Column *setting = TOURNAMENT_SETTINGS; setting->name; setting++)
        if (field_given(body, setting->name))
            column_set_integer(setting, tournament, field_integer(body, setting->name, 0));
}

/* A null gives a setting back to its default. */
static void note_if_given(const json_t *body, const char *name, bool *is_given) {
    if (field_given(body, name))
        *is_given = field_integer(body, name, -1) >= 0;
}

/* Once the format and the clock have been read, since these follow them. */
static void fill_in_defaults(const json_t *body, TournamentRecord *tournament) {
    note_if_given(body, "first_move_ms", &tournament->first_move_is_given);
    note_if_given(body, "round_delay_ms", &tournament->round_delay_is_given);
    /* Those who have a day for a move are not there when the round begins. */
    if (!tournament->first_move_is_given)
        tournament->first_move_ms =
            MAX(USUAL_FIRST_MOVE_MS, tournament->settings.clock.per_move_ms);
    if (!tournament->round_delay_is_given)
        tournament->round_delay_ms = format_of(tournament)->default_round_delay_ms;
}

static bool check_format(Call *call, const TournamentRecord *tournament) {
    const Format *format = format_of(tournament);
    if (!clock_is_timed(&tournament->settings.clock))
        return problem_field(&call->problem, "clock",
                             "A tournament needs a \"clock\", such as {\"per_move_ms\": 5000}, so "
                             "that nobody can stall a round.");
    if (format->takes_ends_at != (tournament->ends_at || field_given(call->body, "ends_at")))
        return problem_field(
            &call->problem, "ends_at",
            format->takes_ends_at
                ? "A ladder needs the time that it \"ends_at\"."
                : "Only a ladder takes \"ends_at\": this format ends with its last round.");
    return format->takes_rounds == (tournament->rounds > 0) ||
           problem_field(&call->problem, "rounds",
                         format->takes_rounds
                             ? "A Swiss needs its number of \"rounds\"."
                             : "Only a Swiss takes \"rounds\": here the entrants decide it.");
}

/* The time for handing in goes with `hosted`. */
static bool read_hosted(Call *call, TournamentRecord *tournament) {
    tournament->hosted = field_bool(call->body, "hosted", tournament->hosted);
    if (!tournament->hosted)
        tournament->submissions_close_at = 0;
    return !tournament->hosted || !tournament->settings.rated ||
           problem_field(&call->problem, "rated",
                         "A \"hosted\" tournament cannot be rated, since whoever runs a host could "
                         "choose the moves.");
}

static bool allows_openings(Call *call, const TournamentRecord *tournament) {
    if (tournament->opening_plies)
        return problem_field(
            &call->problem, "openings",
            "Send either \"openings\" that you choose, or \"opening_plies\" for drawn ones.");
    return !tournament->settings.rated ||
           problem_field(
               &call->problem, "rated",
               "Chosen \"openings\" cannot be rated. Drawn ones, with \"opening_plies\", can.");
}

/* Those that it has are checked again, since its layout may have changed. Drawn ones replace them.
 */
static json_t *lines_of(const Call *call, const Change *change) {
    if (field_given(call->body, "openings") || change->record.opening_plies)
        return json_incref(json_object_get(call->body, "openings"));
    json_t *lines = json_array();
    for (int i = 0; i < change->openings.count; i++) {
        json_t *line = json_array();
        char move[GAME_MOVE_TEXT_SIZE];
        for (const char *moves = change->openings.items[i]; match_next_move_text(&moves, move);)
            json_array_append_new(line, json_string(move));
        json_array_append_new(lines, line);
    }
    return lines;
}

static bool read_openings(Call *call, Change *change) {
    json_t *lines = lines_of(call, change);
    openings_free(&change->openings);
    bool is_good = !json_array_size(lines) ||
                   (allows_openings(call, &change->record) &&
                    openings_read(&change->record.settings, lines, &change->openings,
                                  &change->refused, &call->problem));
    json_decref(lines);
    return is_good;
}

static bool read_settings(Call *call, Change *change) {
    TournamentRecord *tournament = &change->record;
    read_format(call->body, tournament);
    read_numbers(call->body, tournament);
    if (!match_fields_settings(call, &tournament->settings))
        return false;
    fill_in_defaults(call->body, tournament);
    return check_format(call, tournament) && read_hosted(call, tournament) &&
           read_openings(call, change);
}

static bool allows_another(Txn *txn, const TournamentRecord *tournament, PlayerKey organiser) {
    const Format *format = format_of(tournament);
    return !format->allows_another || format->allows_another(txn, organiser);
}

static void clear_change(Call *call) {
    free(CALL_STATE(call, Change)->guests);
    line_up_free(&CALL_STATE(call, Change)->line_up);
    openings_free(&CALL_STATE(call, Change)->openings);
}

static void refuse(Call *call) {
    if (call->problem.code == PROBLEM_ILLEGAL_MOVE)
        match_fields_refuse_move(call, &CALL_STATE(call, Change)->refused);
    else
        answer_problem(call);
}

static Change *begin_change(Call *call) {
    call->on_problem = refuse;
    return CALL_NEW_STATE(call, Change, clear_change);
}

static void read_guests(const Call *call, Store *store, Change *change) {
    size_t count = field_list_size(call->body, "invited");
    change->guests = memory_new(count * sizeof(PlayerKey));
    for (size_t i = 0; i < count; i++) {
        PlayerRecord player;
        if (!account_find_invitee(store, field_list_item(call->body, "invited", i), "invited",
                                  &player, &change->refusal))
            return;
        int place = 0;
        while (place < change->guest_count && change->guests[place] != player.person.key)
            place++;
        if (place == change->guest_count) /* not named twice */
            change->guests[change->guest_count++] = player.person.key;
    }
}

/* On a reader, since the writer has no time for so many names. */
static void read_people(Call *call, Reading *reading) {
    Change *change = CALL_STATE(call, Change);
    change->readings++;
    if (field_given(call->body, "invited") && !change->guests)
        read_guests(call, reading->store, change);
    line_up_free(&change->line_up);
    if (!change->refusal.code)
        line_up_read(call, reading->store, change->record.format, &change->line_up,
                     &change->refusal);
}

static void find_people(Call *call, Step then) {
    if (field_given(call->body, "invited") || line_up_is_given(call))
        call_read(call, read_people, then);
    else
        then(call);
}

static bool people_were_found(Call *call) {
    call->problem = CALL_STATE(call, Change)->refusal;
    return !call->problem.code;
}

static void save_guests(Call *call, Txn *txn, const TournamentRecord *tournament) {
    const Change *change = CALL_STATE(call, Change);
    if (!change->guests)
        return;
    store_replace_guests(txn->store, tournament->key, change->guests, change->guest_count);
    due_save_work(txn, &(Work){WORK_GUESTS, tournament->key, .due_ms = txn->now_ms});
}

static bool line_up_still_holds(Txn *txn, Change *change) {
    change->is_stale = !qualifying_still_holds(&change->line_up.qualifying, txn->store);
    if (change->is_stale && change->readings == MOST_READINGS)
        problem_set(txn->problem, PROBLEM_OVERLOADED,
                    "The tournaments of \"from\" keep changing. Try again shortly.");
    return !change->is_stale;
}

static void write_tournament(Call *call, Txn *txn) {
    Change *change = CALL_STATE(call, Change);
    TournamentRecord *tournament = &change->record;
    NamedOrganisers organisers;
    change->is_stale = false;
    if (idempotency_is_repeat(call, txn)) {
        memcpy(tournament->id, call->receipt->resource, RECORD_ID_SIZE);
    } else if (people_were_found(call) && dates_check(call, tournament, txn->now_at) &&
               dates_read_close(call, tournament, txn->now_at) &&
               allows_another(txn, tournament, call_player(call)) &&
               organisers_read(call, txn->store, NULL, &organisers) &&
               line_up_still_holds(txn, change) &&
               tournament_create(txn, tournament, call_player(call))) {
        save_guests(call, txn, tournament);
        store_replace_openings(txn->store, tournament->key, &change->openings);
        organisers_save(txn, tournament->key, &organisers);
        line_up_save(call, txn, tournament, &change->line_up);
        call->status = 201;
        idempotency_keep(call, txn, tournament->id);
    }
}

static void create(Call *call);

/* Its id is put where a path would have had it, and it is then shown as after any change. */
static void show_created(Call *call) {
    if (CALL_STATE(call, Change)->is_stale) {
        find_people(call, create);
        return;
    }
    memcpy(call->parameters[0], CALL_STATE(call, Change)->record.id, RECORD_ID_SIZE);
    tournaments_show_changed(call);
}

static void create(Call *call) {
    call_write(call, write_tournament, show_created);
}

bool tournaments_check_new(Call *call) {
    Change *change = begin_change(call);
    change->record = NEW_TOURNAMENT;
    snprintf(change->record.name, sizeof change->record.name, "%s", field_text(call->body, "name"));
    return check_name(call) && read_settings(call, change);
}

void tournaments_post(Call *call) {
    find_people(call, create);
}

static bool change_settings(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (tournament->status != TOURNAMENT_OPEN)
        return problem_set(txn->problem, PROBLEM_ALREADY_STARTED,
                           "This tournament has started, so its \"%s\" is fixed. Only \"name\", "
                           "\"invited\", \"organisers\", \"games_at_once\", "
                           "\"submissions_close_at\" and a ladder's \"ends_at\" can still change.",
                           find_fixed_field(call, tournament));
    Change *change = CALL_STATE(call, Change);
    openings_free(&change->openings);
    change->record = *tournament;
    change->openings = store_load_openings(txn->store, tournament->key);
    if (!read_settings(call, change) || !dates_check(call, &change->record, txn->now_at) ||
        !entries_require_room(txn->store, &change->record, 0, txn->problem) ||
        (change->record.format != tournament->format &&
         !allows_another(txn, &change->record, tournament->organiser.key)))
        return false;
    if (change->record.rounds != tournament->rounds) /* as it is when a Swiss changes its format */
        byes_follow_settings(txn, &change->record);
    *tournament = change->record;
    line_up_save(call, txn, tournament, &change->line_up);
    store_replace_openings(txn->store, tournament->key, &change->openings);
    return true;
}

static bool change_the_rest(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (!tournament_require_not_over(tournament, txn->problem) || !people_were_found(call) ||
        (find_fixed_field(call, tournament) && !change_settings(call, txn, tournament)) ||
        !dates_read_close(call, tournament, txn->now_at))
        return false;
    tournament->games_at_once =
        (int)field_integer(call->body, "games_at_once", tournament->games_at_once);
    if (!moves_the_end(call, tournament))
        tournament_save_settings(txn, tournament);
    else if (dates_read_new_end(call, tournament, txn->now_at))
        format_of(tournament)->pace->follow_new_end(txn, tournament);
    else
        return false;
    if (field_given(call->body, "games_at_once"))
        tournament_follow_new_limit(txn, tournament);
    save_guests(call, txn, tournament);
    return true;
}

/* Whether the body has more than these need: a moderator's `name`, `hidden` and `reason`, and
 * `organisers`. Organisers keep their powers after the end, so their list can change then too. */
static bool has_the_rest(const Call *call, const TitleChange *title) {
    size_t others = json_object_size(call->body) - field_given(call->body, "organisers") -
                    field_given(call->body, "hidden") - field_given(call->body, "reason") -
                    (title->is_by_moderator && field_given(call->body, "name"));
    return others || !json_object_size(call->body);
}

/* A setting may be sent with the value that it has, and then the log is to say nothing. So this
 * compares the tournament as it is shown, which has every setting and list. */
static bool change_the_rest_as_admin(Call *call, Txn *txn, TournamentRecord *tournament,
                                     bool *has_changed) {
    Buffer before = {0}, after = {0};
    bool is_done = tournament_require_not_over(tournament, txn->problem) &&
                   tournament_emit(&before, txn->store, tournament, txn->problem) &&
                   change_the_rest(call, txn, tournament);
    if (is_done && tournament_emit(&after, txn->store, tournament, &(Problem){0}))
        *has_changed |= strcmp(before.data, after.data) != 0;
    buffer_free(&before);
    buffer_free(&after);
    return is_done;
}

static bool change_as_organiser(Call *call, Txn *txn, TournamentRecord *tournament,
                                bool changes_the_rest) {
    NamedOrganisers organisers;
    if (!organisers_read(call, txn->store, tournament, &organisers))
        return false;
    bool has_changed = organisers.is_a_change;
    if (changes_the_rest &&
        !(call->is_admin ? change_the_rest_as_admin(call, txn, tournament, &has_changed)
                         : change_the_rest(call, txn, tournament)))
        return false;
    organisers_save(txn, tournament->key, &organisers);
    if (has_changed)
        tournament_log_running(call, txn, tournament, "change", NULL);
    return true;
}

static void write_change(Call *call, Txn *txn) {
    TournamentRecord tournament;
    TitleChange title;
    if (!tournament_find_named(call, txn->store, &tournament) ||
        (!call->moderates && !tournament_require_run_by(call, &tournament)) ||
        !title_change_read(call, txn->store, &tournament, &title))
        return;
    bool changes_the_rest = has_the_rest(call, &title);
    bool is_only_title = !changes_the_rest && !field_given(call->body, "organisers");
    if (is_only_title || (tournament_require_run_by(call, &tournament) &&
                          change_as_organiser(call, txn, &tournament, changes_the_rest)))
        title_change_save(call, txn, tournament.key, &title);
}

static void submit_change(Call *call) {
    call_write(call, write_change, tournaments_show_changed);
}

bool tournaments_check_change(Call *call) {
    return check_name(call) && moderating_check_reason(call);
}

void tournaments_patch(Call *call) {
    begin_change(call);
    find_people(call, submit_change);
}
