/* Reading tournaments. */
#include <stdlib.h>

#include "api/tournament_view.h"
#include "db/tournaments.h"
#include "server/routes/calls/csv_answer.h"
#include "server/routes/calls/paging.h"
#include "server/routes/resources/tournament_steps.h"
#include "server/site/tournaments/tournaments.h"

bool call_find_tournament(Call *call, Store *store, TournamentRecord *tournament) {
    return tournament_find(store, call->parameters[0], tournament, &call->problem);
}

void call_emit_tournament(Call *call, Store *store, const TournamentRecord *tournament) {
    Entrants entrants = store_load_entrants(store, tournament->key);
    Entrants guests = store_load_guests(store, tournament->key);
    tournament_emit(&call->out, tournament, &entrants, &guests);
    free(entrants.items);
    free(guests.items);
}

static void read_tournament(Call *call, Reading *reading) {
    TournamentRecord tournament;
    if (call_find_tournament(call, reading->store, &tournament))
        call_emit_tournament(call, reading->store, &tournament);
}

static void get_tournament(Call *call) {
    call_read(call, read_tournament, answer_json);
}

static const Field LIST_QUERY[] = {
    {"game", FIELD_GAME},
    {"status", FIELD_CHOICE, .choices = TOURNAMENT_STATUS_NAMES},
    PAGING_FIELDS,
    {0},
};

static void read_list(Call *call, Reading *reading) {
    Page page;
    if (!page_begin(call, "tournaments", &page))
        return;
    TournamentFilter filter = {field_game(call->query, "game"),
                               field_choice(call->query, "status", TOURNAMENT_STATUS_NAMES)};
    Cursor last = {{page.resumed ? page.after.keys[0] : INT64_MAX}};
    TournamentRecord tournament;
    bool more;
    for (size_t count = 0; (more = store_load_previous_tournament(reading->store, &filter,
                                                                  last.keys[0], &tournament)) &&
                           count < page.limit;
         count++) {
        call_emit_tournament(call, reading->store, &tournament);
        last.keys[0] = tournament.key;
    }
    page_end(call, &page, more ? &last : NULL);
}

static void get_list(Call *call) {
    call_read(call, read_list, answer_json);
}

static void clear_crosstable(void *crosstable) {
    crosstable_free(crosstable);
}

static const Crosstable *load_crosstable(Call *call, Store *store) {
    TournamentRecord tournament;
    if (!call_find_tournament(call, store, &tournament))
        return NULL;
    if (store_load_crosstable(store, &tournament,
                              call_scratch(call, sizeof(Crosstable), clear_crosstable)))
        return call->scratch;
    problem_set(&call->problem, PROBLEM_INTERNAL, "This tournament's stored pairings are damaged.");
    return NULL;
}

static void read_rounds(Call *call, Reading *reading) {
    const Crosstable *crosstable = load_crosstable(call, reading->store);
    if (!crosstable)
        return;
    PairingMatches matches = store_load_pairing_matches(reading->store, crosstable->record.key);
    tournament_emit_rounds(&call->out, crosstable, &matches);
    free(matches.items);
}

static void get_rounds(Call *call) {
    call_read(call, read_rounds, answer_json);
}

static const char *const STANDINGS_FORMATS[] = {"json", "csv", NULL};
static const Field STANDINGS_QUERY[] = {
    {"format", FIELD_CHOICE, .choices = STANDINGS_FORMATS},
    DELIMITER_FIELD,
    {0},
};

static void read_standings(Call *call, Reading *reading) {
    const Crosstable *crosstable = load_crosstable(call, reading->store);
    Standings standings;
    if (!crosstable)
        return;
    if (!standings_compute(&crosstable->value, &standings)) {
        problem_set(&call->problem, PROBLEM_OVERLOADED,
                    "The server is short of memory. Try again shortly.");
        return;
    }
    Csv csv = csv_for(call);
    if (csv_is_wanted(call))
        standings_write_csv(&csv, crosstable, &standings);
    else
        standings_emit(&call->out, crosstable, &standings);
    standings_free(&standings);
}

static void answer_spreadsheet(Call *call) {
    Headers headers = csv_headers("attachment; filename=standings.csv");
    answer_with(call, &headers);
}

static void get_standings(Call *call) {
    call_read(call, read_standings, csv_is_wanted(call) ? answer_spreadsheet : answer_json);
}

const Route TOURNAMENT_VIEW_ROUTES[] = {
    {"GET", "/v1/tournaments", get_list, .query = LIST_QUERY},
    {"GET", "/v1/tournaments/{id}", get_tournament},
    {"GET", "/v1/tournaments/{id}/rounds", get_rounds},
    {"GET", "/v1/tournaments/{id}/standings", get_standings, .query = STANDINGS_QUERY},
    {0},
};
